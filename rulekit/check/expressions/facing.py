"""Checks `face_up` and `face_down`, and what a test of one proves about a card.

Inside `card.face_up and ...` the card's face is no secret. A proof holds for one state, so none
outlives the expression, or the action's conditions, in which it was made.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from rulekit.check import build
from rulekit.check.context import Context, Proofs
from rulekit.check.expressions import generators, typecheck
from rulekit.check.expressions.convert import as_list_of, only_a_face, read_faces
from rulekit.check.values import Scope, SecretRead, TypedExpr
from rulekit.diagnostics import Span
from rulekit.program import expr as e
from rulekit.program.steps import Audience
from rulekit.program.traverse import structure
from rulekit.program.types import BOOL, Kind, ListOf
from rulekit.syntax import model
from rulekit.syntax.expr import ast


def of_card(ctx: Context, card: TypedExpr, span: Span, face_up: bool) -> TypedExpr:
    if card.kind is Kind.FACE:
        raise only_a_face(ctx, card)
    _read_places(ctx, card.at(span), face_up)
    return TypedExpr(e.Lies(BOOL, card.expr, face_up), span)


def of_cards(ctx: Context, given: TypedExpr, span: Span, face_up: bool) -> TypedExpr:
    cards = as_list_of(ctx, given, Kind.CARD)
    if not isinstance(cards.expr, e.Cards):
        _read_places(ctx, cards.at(span), face_up)
    each, card = generators.each_item(ctx, cards)
    clauses = each, e.Only(e.Lies(BOOL, card.expr, face_up))
    type_ = ListOf(cards.item, build.max_length(cards.expr))
    chosen = cards.with_expr(e.Fold(type_, "list", clauses, card.expr, None, None)).at(span)
    return _in_the_open(chosen) if face_up else chosen


def _read_places(ctx: Context, cards: TypedExpr, face_up: bool) -> None:
    """All know how each place lies, but not always which place a card has."""
    spot = cards.sight.spot
    is_lost = ctx.as_the_mover and spot is None
    if is_lost and not face_up:
        what = "whether a card that was passed on lies face down"
        ctx.reads.secrets.append(SecretRead(Audience.NOBODY, what, cards.span))
    elif is_lost or (spot.place < Audience.ALL if spot else cards.sight.placeless):
        read_faces(ctx, cards)


def _in_the_open(cards: TypedExpr) -> TypedExpr:
    spot = cards.sight.spot and cards.sight.spot._replace(place=Audience.ALL)
    return replace(cards, sight=replace(cards.sight.opened(), spot=spot))


def proofs(condition: e.Expr, holds: bool = True) -> Proofs:
    """What is known of some cards if the condition holds, or if it does not."""
    return tuple((structure(card, faults=False), up) for card, up in _tested(condition, holds))


def _tested(condition: e.Expr, holds: bool) -> Iterator[tuple[e.Expr, bool]]:
    match condition:
        case e.Lies() if condition.face_up == holds:
            yield condition.card, holds
        case e.Not():
            yield from _tested(condition.operand, not holds)
        case e.Logical() if (condition.operator == "and") == holds:
            for operand in condition.operands:
                yield from _tested(operand, holds)
        case e.Let():
            for card, face_up in _tested(condition.body, holds):
                is_bound = isinstance(card, e.Local) and card.slot == condition.slot
                yield condition.value if is_bound else card, face_up


@contextmanager
def assuming(ctx: Context, more: Proofs = ()) -> Iterator[None]:
    """These, and any that are added to `ctx.proofs` inside, last to the end of the block."""
    outer = ctx.proofs
    ctx.proofs += more
    try:
        yield
    finally:
        ctx.proofs = outer


def narrowed(ctx: Context, card: TypedExpr) -> TypedExpr:
    """The value, less secret if it is a card that has been tested."""
    if not (ctx.proofs and card.is_a(Kind.CARD)):
        return card
    key = structure(card.expr, faults=False)
    if (key, True) in ctx.proofs:
        return _in_the_open(card)
    if (key, False) in ctx.proofs and (faces := card.sight.unless_down) > card.sight.faces:
        return replace(card, sight=replace(card.sight, faces=faces))
    return card


def sifted(ctx: Context, clause: ast.Clause, each: e.Clause, card: TypedExpr) -> TypedExpr:
    """`for c in ZONE if c.face_up` is `for c in face_up(ZONE)`, whatever the zone's order hides."""
    test = clause.condition
    if isinstance(test, ast.Logical) and test.operator == "and":
        test = test.operands[0]
    is_shadowed = "face_up" in ctx.attributes or isinstance(ctx.names.get("face_up"), model.Var)
    match test, each:
        case (
            ast.Attribute(subject=ast.Name(text=name), name=ast.Name(text="face_up")),
            e.Each(items=e.Cards()),
        ) if name == clause.name.text and not is_shadowed:
            return _in_the_open(card)
    return card


def row_conditions(
    ctx: Context, rows: Sequence[model.RuleRow], scope: Scope
) -> dict[int, tuple[e.Expr, Proofs]]:
    """By row: its `when`, and what is proved if it decides. Empty unless cards are turned."""
    found = {}
    with assuming(ctx):
        for number in reversed(range(len(rows) * ctx.turns_cards)):
            when = typecheck.condition(ctx, rows[number].when, scope)
            found[number] = when, ctx.proofs + proofs(when)
            ctx.proofs += proofs(when, holds=False)
    return found
