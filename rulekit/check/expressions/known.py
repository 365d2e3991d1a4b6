"""Checks `known(zone)`: memory for advice and labels, and shown cards for an answer's moves."""

from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.expressions import generators, typecheck
from rulekit.check.expressions.convert import as_faces, as_list, mismatch
from rulekit.check.values import CardVisibility, Reported, Scope, TypedExpr, item_of, quoted
from rulekit.program import expr as e
from rulekit.program.board import ZoneFamily
from rulekit.program.card_vars import CardVarFamily
from rulekit.program.facts import list_type
from rulekit.program.steps import Audience
from rulekit.program.traverse import descendants
from rulekit.program.types import Kind, ListOf
from rulekit.syntax.expr import ast


def check(ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    given = typecheck.check(ctx, call.arguments[0], scope)
    if given.broken:
        raise Reported
    cards = as_list(ctx, given) if given.is_a(Kind.ZONE) else given
    if (zone := _zone_of(cards.expr)) is None:
        hint = "name the zone, as in `known(next.hand)` or `known(take_last(stock, 3))`"
        raise mismatch(ctx, given, "a zone, or one end of a zone,", hint)
    whole = not any(isinstance(node, e.Slice) for node in _spine(cards.expr))
    is_shown = bool(ctx.reading and ctx.shown and ctx.shown.covers(cards.expr))
    if ctx.shown and is_shown and (whole or _has_places(ctx, zone)):
        ctx.shown.read.append(cards.expr)
        return _by_face(ctx, cards, _has_places(ctx, zone)).at(call.span)
    if ctx.reading != "advice":
        raise _refusal(ctx, call, cards, is_shown)
    faces = ListOf(ctx.type_of(Kind.FACE), build.max_length(cards.expr))
    if not whole:
        return TypedExpr(e.Known(faces, cards.expr), call.span)
    *outer, _ = _spine(cards.expr)
    bound = [(node.slot, node.value) for node in outer if isinstance(node, e.Let)]
    return TypedExpr(build.let(bound, e.Known(faces, zone)), call.span)


def has_shown_cards(ctx: Context, options: e.Expr) -> bool:
    read = ctx.shown.read if ctx.shown else ()
    return any(node is cards for cards in read for node in descendants(options))


def hides_values(ctx: Context, options: TypedExpr) -> bool:
    """Whether these are shown cards with vars, of which no view says which face has which."""
    has_vars = any(isinstance(family, CardVarFamily) for family in ctx.families.values())
    return has_vars and options.sight.spot is None and has_shown_cards(ctx, options.expr)


def _spine(cards: e.Expr) -> list[e.Expr]:
    """The expression, and each list that it is a part of in turn."""
    if isinstance(cards, e.Let | e.Slice):
        return [cards, *_spine(cards.body if isinstance(cards, e.Let) else cards.items)]
    return [cards]


def _zone_of(cards: e.Expr) -> e.Expr | None:
    innermost = _spine(cards)[-1]
    return innermost.zone if isinstance(innermost, e.Cards) else None


def _has_places(ctx: Context, zone: e.Expr) -> bool:
    """Whether a seat remembers where in the zone a shown card lies."""
    bounds = item_of(zone.type)
    return all(
        family.covered_by or (family.seen_by is Audience.NOBODY and not family.sorted)
        for family in ctx.families.values()
        if isinstance(family, ZoneFamily)
        if family.first <= bounds.high and bounds.low < family.first + family.count
    )


def _by_face(ctx: Context, cards: TypedExpr, has_places: bool) -> TypedExpr:
    """Sorted, since the order in which they lie may not be known."""
    seen, zone = Audience.OWNER, cards.sight.zone
    # Without their places, nothing says which face has which vars.
    spot = cards.sight.spot if has_places else None
    sight = CardVisibility(seen, seen, zone, holder=cards.expr, spot=spot, followed=True)
    each, card = generators.each_item(ctx, TypedExpr(cards.expr, cards.span, sight))
    key = build.cast(as_faces(ctx, card).expr, Kind.INT)
    ordered = e.Fold(list_type(cards.expr), "sorted", (each,), card.expr, key, None)
    return card.with_expr(ordered)


def _refusal(ctx: Context, call: ast.Call, cards: TypedExpr, is_shown: bool) -> Reported:
    what = quoted(cards.span)
    if not ctx.reading:
        message = "`known` is for `advice`, labels and an answer's choices"
        hint = f"the rules do not depend on what a player remembers; read {what} itself"
        return ctx.mistake("misplaced", message, call.span, hint)
    if is_shown:
        message = f"a player does not remember which cards of `{cards.sight.zone}` lie where"
        hint = "show the whole zone, or first move these cards to a zone of their own"
        return ctx.mistake("no-positions", message, call.span, hint)
    message = (
        f"`{ctx.reading}` cannot depend on what a player remembers: "
        "the same position must always allow the same moves"
    )
    hint = f"use it in `advice`, or show {what} and then `ask` for an answer that reads it"
    if ctx.shown:
        hint = f"show {what} to the one player who is asked, just before the question"
    return ctx.mistake("hidden-information", message, call.span, hint)
