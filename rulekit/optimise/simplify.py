"""Bottom-up peephole rewrites of constants, conditions, tables and `let`."""

from dataclasses import replace
from functools import partial
from itertools import repeat
from typing import Any

from rulekit.optimise import fusion
from rulekit.optimise.const_eval import evaluate, operands
from rulekit.optimise.rewrite import (
    DEEPEST,
    FALSE,
    TRUE,
    PassContext,
    constant,
    is_trivial,
    read_once,
    substitute,
)
from rulekit.program import expr
from rulekit.program.expr import Expr
from rulekit.program.facts import fits, scalar_type
from rulekit.program.traverse import N, rebuild
from rulekit.program.types import BOOL, NONE, Kind, Scalar

_OPPOSITES: dict[str, Any] = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def simplify(ctx: PassContext, node: N) -> N:
    result: N = tidy(ctx, rebuild(node, partial(simplify, ctx)))
    return result


def tidy(ctx: PassContext, node: Any) -> Any:
    """Simplifies a node whose children are simple already."""
    inner = operands(node)
    if inner and all(isinstance(operand, expr.Const) for operand in inner):
        (value,) = evaluate(node, [], [])
        return node if value is None else constant(node.type, value)
    match node:
        case expr.Lookup(index=expr.Lookup() as first):
            table = tuple(map(dict(enumerate(node.table)).get, first.table, repeat(NONE)))
            return expr.Lookup(node.type, table, first.index)
        case expr.Ensure() | expr.Cast() if fits(node.operand, node.type):
            same_kind = scalar_type(node.operand).kind is node.type.kind
            return node.operand if same_kind else expr.Cast(node.type, node.operand)
        case expr.Not():
            return negated(node.operand)
        case expr.Logical():
            return _logical(ctx, node)
        case expr.If():
            return _conditional(ctx, node)
        case expr.Table() if not ctx.counting:
            return _table(ctx, node)
        case expr.Let():
            return _let(ctx, node)
        case expr.Arithmetic(operator="+" | "-", right=expr.Const(value=0)):
            return _as(node.left, node.type)
        case expr.Arithmetic(operator="+", left=expr.Const(value=0)):
            return _as(node.right, node.type)
    return fusion.tidy(ctx, node, partial(tidy, ctx))


def _as(node: Expr, kind: Scalar) -> Expr:
    """The same int under a type that it is known to have."""
    given = scalar_type(node)
    return node if given.kind is kind.kind else expr.Cast(replace(given, kind=kind.kind), node)


def negated(node: Expr) -> Expr:
    match node:
        case expr.Const():
            return FALSE if node.value else TRUE
        case expr.Not():
            return node.operand
        case expr.Compare():
            return replace(node, operator=_OPPOSITES[node.operator])
    return expr.Not(BOOL, node)


def _logical(ctx: PassContext, node: expr.Logical) -> Expr:
    neutral = int(node.operator == "and")
    kept: list[Expr] = []
    for operand in node.operands:
        if isinstance(operand, expr.Logical) and operand.operator == node.operator:
            kept += operand.operands
        elif not isinstance(operand, expr.Const):
            kept.append(operand)
        elif operand.value != neutral:
            while kept and ctx.facts(kept[-1]).pure:
                kept.pop()
            kept.append(operand)
            break
    if len(kept) < 2:
        return kept[0] if kept else constant(BOOL, neutral)
    return replace(node, operands=tuple(kept))


def _conditional(ctx: PassContext, node: expr.If) -> Expr:
    condition, then, otherwise = node.condition, node.then, node.otherwise
    if isinstance(condition, expr.Const):
        return then if condition.value else otherwise
    if isinstance(node.type, Scalar) and node.type.kind is Kind.BOOL:
        for side, other, chosen in (
            (then, otherwise, condition),
            (otherwise, then, negated(condition)),
        ):
            if isinstance(side, expr.Const) and side.value:
                return _logical(ctx, expr.Logical(BOOL, "or", (chosen, other)))
            if isinstance(side, expr.Const):
                return _logical(ctx, expr.Logical(BOOL, "and", (negated(chosen), other)))
    return node


def _table(ctx: PassContext, node: expr.Table) -> Expr:
    if ctx.facts(node).depth + len(node.rows) > DEEPEST:
        return node
    result = node.rows[0].value
    for row in node.rows[1:]:
        result = _conditional(ctx, expr.If(node.type, row.when, row.value, result))
    return result


def _let(ctx: PassContext, node: expr.Let) -> Expr:
    facts = ctx.facts
    value, body = facts(node.value), facts(node.body)
    if isinstance(node.body, expr.Local) and node.body.slot == node.slot:
        return node.value
    if not value.pure:
        return node
    if node.slot not in body.reads:
        return node.body
    shallow = value.depth + body.depth <= DEEPEST
    if is_trivial(node.value) or (shallow and read_once(facts, node.body, node.slot)):
        return substitute(facts, node.body, {node.slot: node.value}, partial(tidy, ctx))
    return node
