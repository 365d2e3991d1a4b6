"""Checks `for` clauses, and the functions that reduce a generator or a list."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulekit import limits
from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.cost import estimate
from rulekit.check.expressions import best_groups, builtins, facing, names, places, typecheck
from rulekit.check.expressions.convert import (
    as_condition,
    as_faces,
    as_int,
    as_list,
    as_list_of,
    as_ordered,
    mismatch,
)
from rulekit.check.values import Binding, Reported, Scope, TypedExpr, broken, item_of, quoted, sound
from rulekit.diagnostics import Span
from rulekit.program import expr as e
from rulekit.program.steps import Audience
from rulekit.program.types import BOOL, Kind, ListOf
from rulekit.syntax.expr import ast

_KEYED = ("min", "max", "sorted")
_ORDERLESS = ("any", "all", "sum")


@dataclass(frozen=True, slots=True)
class Loops:
    """Checked clauses and the scope inside them. `broken` if any had a mistake."""

    clauses: tuple[e.Clause, ...]
    scope: Scope
    broken: bool


def source(ctx: Context, node: ast.Expr, scope: Scope, expected: Kind | None = None) -> TypedExpr:
    """What a `for` or a `choose` runs over: a list, a zone's cards, or a row of zones."""
    try:
        found = names.resolve(ctx, node, scope, expected)
        if isinstance(found, places.Place) and (zones := places.all_zones(ctx, found)):
            return zones
        return as_list(ctx, names.read(ctx, found))
    except Reported:
        return broken(node.span)


def loops(
    ctx: Context,
    written: Sequence[ast.Clause],
    scope: Scope,
    in_steps: bool = False,
    in_any_order: bool = False,
) -> Loops:
    """With `in_steps`, each loop variable outlives the expression and keeps its list's reads.

    With `in_any_order`, a loop over a whole zone cannot tell where each card lies in it.
    """
    clauses: list[e.Clause] = []
    inner, failed = dict(scope), False
    for clause in written:
        with ctx.watching() as reads:
            try:
                each, item = _each(ctx, clause.source, inner)
                clauses.append(each)
                if in_any_order and (spot := item.sight.spot) and _is_over_a_zone(each):
                    item = item.at_spot(spot._replace(place=Audience.ALL))
                item = item if in_steps else facing.sifted(ctx, clause, each, item)
            except Reported:
                item, failed = broken(clause.name.span), True
        ctx.reads.include(reads)
        inner[clause.name.text] = Binding(item, clause.name.span)
        if in_steps:
            ctx.note_secrecy(item.expr, reads, item.sight.faces)
            remembered = reads.remembered(item.expr)
            inner[clause.name.text] = Binding(item.named(), clause.name.span, remembered)
        if clause.condition is not None:
            try:
                test = typecheck.check(ctx, clause.condition, inner)
                clauses.append(e.Only(as_condition(ctx, test)))
                if _leaves_me_out(test.expr, item.expr):
                    name = inner[clause.name.text]
                    inner[clause.name.text] = replace(name, value=replace(name.value, not_me=True))
                ctx.proofs += () if in_steps else facing.proofs(test.expr)
            except Reported:
                failed = True
    return Loops(tuple(clauses), inner, failed)


def _is_over_a_zone(clause: e.Clause) -> bool:
    return isinstance(clause, e.Each) and isinstance(clause.items, e.Cards)


def _leaves_me_out(test: e.Expr, player: e.Expr) -> bool:
    match test:
        case e.Logical(operator="and"):
            return any(_leaves_me_out(operand, player) for operand in test.operands)
        case e.Compare(operator="!=", left=other, right=e.Register(name="player")):
            return other == player
    return False


def _each(ctx: Context, node: ast.Expr, scope: Scope) -> tuple[e.Clause, TypedExpr]:
    if isinstance(node, ast.Call) and node.name.text == "subsets" not in ctx.functions:
        return _each_subset(ctx, node, scope)
    if best_groups.is_call(node, ctx):
        return best_groups.each_group(ctx, node, scope)
    return each_item(ctx, source(ctx, node, scope))


def each_item(ctx: Context, items: TypedExpr) -> tuple[e.Clause, TypedExpr]:
    sound(items)
    item = ctx.new_local(items.item)
    ctx.loop_spans[item.slot] = items.span
    return e.Each(item.slot, items.expr), items.with_expr(item)


def _each_subset(ctx: Context, node: ast.Call, scope: Scope) -> tuple[e.Clause, TypedExpr]:
    builtins.FUNCTIONS["subsets"].accept(ctx, node)
    items, wanted = source(ctx, node.arguments[0], scope), node.arguments[1]
    sizes = as_list_of(ctx, typecheck.check(ctx, wanted, scope), Kind.INT)
    sound(items)
    longest = max(0, min(build.max_length(items.expr), sizes.item.high))
    subset = ctx.new_local(ListOf(items.item, longest))
    ctx.loop_spans[subset.slot] = node.span
    return e.EachSubset(subset.slot, items.expr, sizes.expr), items.with_expr(subset)


def reduce(ctx: Context, reducer: e.Reducer, node: ast.Expr, scope: Scope, span: Span) -> TypedExpr:
    """Applies `reducer` to a generator, or to the items of a list or zone."""
    if not isinstance(node, ast.Generator):
        items = as_list(ctx, typecheck.check(ctx, node, scope))
        if reducer == "list":
            return items.at(span)
        if reducer in ("first", "last"):
            return names.item_at(ctx, items, build.number(0 if reducer == "first" else -1), span)
        each, element = each_item(ctx, items)
        if reducer in _KEYED and element.kind in (Kind.CARD, Kind.FACE):
            return _fold(ctx, reducer, (each,), element, _face_order(ctx, element), span)
        return _fold(ctx, reducer, (each,), element, None, span)
    inside, element, key = parts(ctx, node, scope, reducer in _KEYED, reducer in _ORDERLESS)
    if reducer in _KEYED and key is None and element.is_a(Kind.CARD, Kind.FACE):
        key = _face_order(ctx, element)
    return _fold(ctx, reducer, inside.clauses, element, key, span)


def count(ctx: Context, node: ast.Generator, scope: Scope, span: Span) -> TypedExpr:
    """The number of a generator's items. Its element may be a subset, as it is never stored."""
    inside, _, _ = parts(ctx, node, scope, keyed=False, in_any_order=True)
    return _fold(ctx, "sum", inside.clauses, TypedExpr(build.number(1), span), None, span)


def _face_order(ctx: Context, card: TypedExpr) -> TypedExpr:
    return TypedExpr(build.cast(as_faces(ctx, card).expr, Kind.INT), card.span)


def parts(
    ctx: Context, node: ast.Generator, scope: Scope, keyed: bool, in_any_order: bool = False
) -> tuple[Loops, TypedExpr, TypedExpr | None]:
    """A generator's clauses, element and key."""
    with facing.assuming(ctx):
        inside = loops(ctx, node.clauses, scope, in_any_order=in_any_order)
        element = typecheck.check(ctx, node.element, inside.scope)
        key = None if node.key is None else _written_key(ctx, node.key, inside.scope)
    if key and not keyed:
        message = "`by` works only in `min`, `max`, `sorted` and `best_groups`"
        raise ctx.mistake("misplaced", message, key.span)
    if inside.broken:
        raise Reported
    sound(element)
    return inside, element, key


def _written_key(ctx: Context, node: ast.Expr, scope: Scope) -> TypedExpr:
    """Unlike other lists, a key in `[...]` may mix numbers, ranks and conditions."""
    if not isinstance(node, ast.ListDisplay):
        return typecheck.check(ctx, node, scope)
    parts = [typecheck.check(ctx, item, scope) for item in node.items]
    numbers = [build.cast(_single_key(ctx, part), Kind.INT) for part in parts]
    return TypedExpr(build.items(numbers, Kind.INT), node.span)


def _fold(
    ctx: Context,
    reducer: e.Reducer,
    clauses: tuple[e.Clause, ...],
    element: TypedExpr,
    key: TypedExpr | None,
    span: Span,
) -> TypedExpr:
    rounds = estimate.rounds(clauses)
    if reducer in ("any", "all"):
        return TypedExpr(
            e.Fold(BOOL, reducer, clauses, as_condition(ctx, element), None, None), span
        )
    if reducer == "sum":
        term = as_int(ctx, element)
        low, high = (
            min(0, item_of(term.type).low) * rounds,
            max(0, item_of(term.type).high) * rounds,
        )
        total = build.clamped(Kind.INT, low, high)
        fault = None if (total.low, total.high) == (low, high) else build.overflow(span)
        return TypedExpr(e.Fold(total, reducer, clauses, term, None, fault), span)
    if element.is_list and reducer in ("min", "max"):
        if key is None:
            hint = "to find the best of several lists, say what makes one better with `by`"
            raise mismatch(ctx, element, "a single item", hint)
        best = e.Fold(element.type, reducer, clauses, element.expr, _key(ctx, key), None)
        return replace(element, expr=best, span=span)
    if element.is_list:
        raise mismatch(ctx, element, "a single item", "lists are flat: add another `for` clause")
    if reducer in _KEYED and key is None:
        element = as_ordered(ctx, element)
    by = None if key is None else _key(ctx, key)
    if reducer in ("list", "sorted"):
        type_, fault = build.bounded_list(element.item, rounds, span)
        if key and key.is_list and type_.max_length * build.max_length(key.expr) > limits.SORT_KEYS:
            message = f"the keys of {quoted(span)} may have over {limits.SORT_KEYS:,} items in all"
            raise ctx.mistake("list-too-long", message, key.span, "shorten the key with `take`")
        result: e.Expr = e.Fold(type_, reducer, clauses, element.expr, by, fault)
    else:
        found = e.Fold(element.item.or_none(), reducer, clauses, element.expr, by, None)
        result = build.never_none_if_bool(found)
    return replace(element, expr=result, span=span)


def _key(ctx: Context, key: TypedExpr) -> e.Expr:
    if not key.is_list:
        return _single_key(ctx, key)
    if key.kind not in (Kind.INT, Kind.RANK, Kind.BOOL):
        hint = "list their ranks: `[c.rank for c in ...]`" if key.kind is Kind.CARD else None
        raise mismatch(ctx, key, "a list of numbers or ranks", hint)
    if not key.item.optional:
        return key.expr
    each, item = each_item(ctx, key)
    fault = e.Fault("none-value", f"{quoted(key.span)} has an item that is none here", key.span)
    type_ = ListOf(key.item.required(), build.max_length(key.expr))
    return e.Fold(type_, "list", (each,), e.Ensure(type_.item, item.expr, fault), None, None)


def _single_key(ctx: Context, key: TypedExpr) -> e.Expr:
    return key.expr if key.is_a(Kind.BOOL) else as_ordered(ctx, key).expr
