"""Checks `best_groups`, which stands after `for ... in` or after `-`."""

from functools import reduce
from typing import TypeGuard

from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.cost import estimate
from rulekit.check.cost.insert_charges import charge
from rulekit.check.expressions import builtins, generators
from rulekit.check.expressions.convert import as_int, as_list_of
from rulekit.check.values import Scope, TypedExpr, one_of
from rulekit.diagnostics import Span
from rulekit.program import expr as e
from rulekit.program.types import INT, Kind
from rulekit.syntax.expr import ast

HINT = "as in `me.hand - best_groups(s for s in subsets(me.hand, 3) if is_meld(s) by points(s))`"
# The operations that one step of the search counts as.
_STEP = 10


def is_call(node: ast.Expr, ctx: Context) -> TypeGuard[ast.Call]:
    return isinstance(node, ast.Call) and node.name.text == "best_groups" not in ctx.functions


def each_group(ctx: Context, call: ast.Call, scope: Scope) -> tuple[e.Clause, TypedExpr]:
    """The clause, and the group that it binds."""
    builtins.FUNCTIONS["best_groups"].accept(ctx, call)
    kinds = [_candidates(ctx, argument, scope) for argument in call.arguments]
    listed = reduce(lambda a, b: build.concat(a, b, call.span), (listed for listed, _ in kinds))
    group = ctx.new_local(reduce(build.join, (cards.type for _, cards in kinds)))
    ctx.loop_spans[group.slot] = call.span
    clause = e.EachBestGroup(group.slot, listed, charge(_STEP, call.span))
    return clause, one_of(group, call.span, (cards for _, cards in kinds))


def grouped_cards(ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    """The cards of all the best groups."""
    clause, group = each_group(ctx, call, scope)
    each, card = generators.each_item(ctx, group)
    type_, fault = build.bounded_list(card.item, estimate.rounds((clause, each)), call.span)
    return group.with_expr(e.Fold(type_, "list", (clause, each), card.expr, None, fault))


def _candidates(ctx: Context, node: ast.Expr, scope: Scope) -> tuple[e.Expr, TypedExpr]:
    """One argument's groups in the form that `EachBestGroup` reads, and one of those groups."""
    if not isinstance(node, ast.Generator):
        message = "`best_groups` takes the groups that are allowed, each kind as a generator"
        raise ctx.mistake("wrong-type", message, node.span, HINT)
    inside, element, key = generators.parts(ctx, node, scope, keyed=True)
    bound: list[tuple[int, e.Expr]] = []
    cards = ctx.share(as_list_of(ctx, element, Kind.CARD), bound)
    size = build.size(cards.expr)
    heading = build.items([size if key is None else as_int(ctx, key), size])
    entry = build.let(bound, build.concat(heading, cards.expr, node.span))
    return _joined(ctx, inside.clauses, entry, node.span), cards


def _joined(ctx: Context, clauses: tuple[e.Clause, ...], entry: e.Expr, span: Span) -> e.Expr:
    """The value of a list in each round, end to end."""
    each, item = generators.each_item(ctx, TypedExpr(entry, span))
    type_, fault = build.bounded_list(INT, estimate.rounds((*clauses, each)), span)
    return e.Fold(type_, "list", (*clauses, each), item.expr, None, fault)
