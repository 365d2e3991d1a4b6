"""Avoids building lists, by fusing generators and unrolling short ones."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rulekit.optimise.rewrite import DEEPEST, TRUE, PassContext, constant, is_trivial, substitute
from rulekit.program import expr
from rulekit.program.expr import Expr, constant_items
from rulekit.program.facts import list_type, scalar_type
from rulekit.program.traverse import rebuild
from rulekit.program.types import BOOL, INT, NONE, Kind, Scalar

Tidy = Callable[[Expr], Expr]

_COPIED_NODES = 12
_UNROLLED_NODES = 160
_MOST_CLAUSES = 8


def tidy(ctx: PassContext, node: Any, again: Tidy) -> Any:
    """`again` simplifies a new node whose children are simple."""
    match node:
        case expr.Size(items=expr.Let() as let) | expr.Item(items=expr.Let() as let):
            return again(replace(let, type=node.type, body=again(replace(node, items=let.body))))
        case expr.Size() if (known := constant_items(node.items)) is not None:
            return constant(INT, len(known))
        case expr.Size(items=expr.Fold() as fold) if _is_lazy(ctx, fold):
            return again(expr.Fold(node.type, "sum", fold.clauses, constant(INT, 1), None, None))
        case expr.Item(items=expr.Fold() as fold, index=expr.Const(value=0 | -1 as end)):
            if _is_lazy(ctx, fold):
                return again(replace(fold, type=node.type, reducer="last" if end else "first"))
        case expr.Compare(left=expr.Let() as let, right=expr.Const()):
            return again(replace(let, type=BOOL, body=again(replace(node, left=let.body))))
        case expr.Compare(right=expr.Const()):
            return _asks_for_any(ctx, node, again)
        case expr.Fold():
            return _fold(ctx, node, again)
    return node


def _is_lazy(ctx: PassContext, fold: expr.Fold) -> bool:
    """Whether it makes a list whose items can be evaluated late, or never, to no effect."""
    return fold.reducer == "list" and ctx.facts(fold).pure


def _asks_for_any(ctx: PassContext, node: expr.Compare, again: Tidy) -> Expr:
    """Rewrites a count against 0, or a search against none, to stop at the first match."""
    assert isinstance(node.right, expr.Const)
    found: Expr
    match node.left, node.operator, node.right.value:
        case expr.Fold(reducer="sum", element=expr.Const(value=1)) as count, _, 0:
            if node.operator not in ("==", "<=", "!=", ">") or not ctx.facts(count).pure:
                return node
            found = again(expr.Fold(BOOL, "any", count.clauses, TRUE, None, None))
        case expr.Find() as search, "==" | "!=", wanted if wanted == NONE:
            if constant_items(search.items) is not None:
                return node
            value = expr.Local(search.value.type, ctx.new_slot())
            item = expr.Local(list_type(search.items).item, ctx.new_slot())
            loop, same = (
                (expr.Each(item.slot, search.items),),
                expr.Compare(BOOL, "==", item, value),
            )
            found = again(expr.Fold(BOOL, "any", loop, same, None, None))
            found = again(expr.Let(BOOL, value.slot, search.value, found))
        case _:
            return node
    return found if node.operator in ("!=", ">") else again(expr.Not(BOOL, found))


def _fold(ctx: PassContext, node: expr.Fold, again: Tidy) -> Expr:
    clauses = tuple(
        clause
        for clause in node.clauses
        if not (
            isinstance(clause, expr.Only)
            and isinstance(clause.condition, expr.Const)
            and clause.condition.value
        )
    )
    if not clauses or not isinstance(first := clauses[0], expr.Each):
        return node
    if len(clauses) < len(node.clauses):
        node = replace(node, clauses=clauses)
    if isinstance(let := first.items, expr.Let):
        inner = replace(node, clauses=(replace(first, items=let.body), *clauses[1:]))
        return again(replace(let, type=node.type, body=again(inner)))
    return _fused(ctx, node, again) or _unrolled(ctx, node, again) or _direct(node, again) or node


def _fused(ctx: PassContext, node: expr.Fold, again: Tidy) -> Expr | None:
    """`f(y) for y in (g(x) for x in xs)` becomes `f(g(x)) for x in xs`."""
    facts = ctx.facts
    for place, clause in enumerate(node.clauses):
        if not (isinstance(clause, expr.Each) and isinstance(inner := clause.items, expr.Fold)):
            continue
        element = facts(inner.element)
        if not _is_lazy(ctx, inner) or element.binds or element.size > _COPIED_NODES:
            continue
        if len(node.clauses) + len(inner.clauses) > _MOST_CLAUSES or facts(node).depth > DEEPEST:
            continue

        values = {clause.slot: inner.element}
        put = partial(substitute, facts, values=values, then=again)
        rest = rebuild(replace(node, clauses=node.clauses[place + 1 :]), put)
        return again(replace(rest, clauses=(*node.clauses[:place], *inner.clauses, *rest.clauses)))
    return None


def _unrolled(ctx: PassContext, node: expr.Fold, again: Tidy) -> Expr | None:
    """`any`, `all` or `sum` over a few plain items, such as the players, without the loop."""
    facts = ctx.facts
    first, *rest = node.clauses
    conditions = [clause.condition for clause in rest if isinstance(clause, expr.Only)]
    if not isinstance(first, expr.Each) or len(conditions) < len(rest):
        return None
    items = _plain_items(first.items)
    if items is None or node.reducer not in ("any", "all", "sum"):
        return None
    if any(facts(part).binds for part in (*conditions, node.element)):
        return None
    if len(items) * facts(node).size > _UNROLLED_NODES or len(items) + facts(node).depth > DEEPEST:
        return None
    result: Expr = constant(scalar_type(node), int(node.reducer == "all"))
    for item in items:
        values = {first.slot: item}
        element = substitute(facts, node.element, values, again)
        for condition in reversed(conditions):
            idle = constant(scalar_type(node), int(node.reducer == "all"))
            kind = _with(scalar_type(element), idle.value)
            element = again(
                expr.If(kind, substitute(facts, condition, values, again), element, idle)
            )
        if node.reducer == "sum":
            total = _sum_type(scalar_type(result), scalar_type(element))
            result = again(expr.Arithmetic(total, "+", result, element, node.fault))
        else:
            result = again(
                expr.Logical(BOOL, "or" if node.reducer == "any" else "and", (result, element))
            )
    return result


def _plain_items(node: Expr) -> Sequence[Expr] | None:
    if (known := constant_items(node)) is not None:
        return [constant(list_type(node).item, item) for item in known[:_UNROLLED_NODES]]
    return node.items if isinstance(node, expr.Items) and all(map(is_trivial, node.items)) else None


def _with(kind: Scalar, value: int) -> Scalar:
    return replace(kind, low=min(kind.low, value), high=max(kind.high, value))


def _sum_type(left: Scalar, right: Scalar) -> Scalar:
    low, high = left.low + right.low, left.high + right.high
    return Scalar(Kind.INT, max(INT.low, low), min(INT.high, high))


def _direct(node: expr.Fold, again: Tidy) -> Expr | None:
    """A generator without conditions whose result can be read off its source."""
    result: Expr | None = None
    match node.clauses, node.reducer, node.element:
        case (expr.Each(slot, items),), "list", expr.Local(slot=read) if read == slot:
            result = None if node.fault else items
        case (expr.Each(_, items),), "sum", expr.Const(value=1):
            result = again(expr.Size(Scalar(Kind.INT, 0, list_type(items).max_length), items))
        case (expr.Each(_, items),), "any", expr.Const(value=1):
            size = again(expr.Size(Scalar(Kind.INT, 0, list_type(items).max_length), items))
            result = expr.Compare(BOOL, ">", size, constant(INT, 0))
        case (expr.Each(slot, items),), "first" | "last", element:
            read_item = element.index if isinstance(element, expr.Lookup) else element
            if isinstance(read_item, expr.Local) and read_item.slot == slot:
                end = constant(INT, -(node.reducer == "last"))
                result = expr.Item(list_type(items).item.or_none(), items, end)
                if isinstance(element, expr.Lookup):
                    result = expr.Lookup(scalar_type(node), element.table, result)
    return result
