"""Every built-in, declared once: the checker, editors and the reference all read these entries."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

from rulekit import limits
from rulekit.check import build
from rulekit.check.context import Context, Mention
from rulekit.check.expressions import (
    best_groups,
    facing,
    generators,
    known,
    names,
    operators,
    places,
    typecheck,
)
from rulekit.check.expressions.convert import (
    as_int,
    as_kind,
    as_list,
    as_one,
    as_ordered,
    of_one_kind,
    present,
    read_faces,
)
from rulekit.check.values import Scope, TypedExpr, item_of, sound
from rulekit.diagnostics import Span
from rulekit.program import expr as e
from rulekit.program.steps import Audience
from rulekit.program.types import NONE, Kind, ListOf, Scalar
from rulekit.syntax.expr import ast

Checker = TypeVar("Checker", bound=Callable[..., TypedExpr])


@dataclass(frozen=True)
class Builtin(Generic[Checker]):
    """`forms` show how it is written; a function takes as many arguments as any of them has."""

    forms: tuple[str, ...]
    meaning: str
    check: Checker

    @property
    def mention(self) -> Mention:
        return Mention(", ".join(self.forms), self.meaning, None)

    def accept(self, ctx: Context, call: ast.Call) -> None:
        ctx.mentions[call.name.span] = self.mention
        count = len(call.arguments)
        if not any(count == f.count(",") + 1 or (count > 1 and "..." in f) for f in self.forms):
            message = f"`{call.name.text}` does not take {count} argument{'s' * (count != 1)}"
            hint = "write " + " or ".join(f"`{form}`" for form in self.forms)
            raise ctx.mistake("wrong-argument-count", message, call.span, hint)


def _me(ctx: Context, span: Span) -> TypedExpr:
    places.needs_state(ctx, span)
    return TypedExpr(e.Register(ctx.type_of(Kind.PLAYER), "player"), span, side=Audience.OWNER)


def _mover(ctx: Context, span: Span) -> TypedExpr:
    me = _me(ctx, span)
    if not ctx.in_pause:
        return me
    return TypedExpr(e.Cell(me.item, build.number(ctx.control.mover)), span)


def _others(ctx: Context, span: Span) -> TypedExpr:
    seats, me = ctx.type_of(Kind.PLAYER), _me(ctx, span).expr
    count = ctx.new_local(Scalar(Kind.INT, 1, ctx.players - 1))
    ctx.loop_spans[count.slot] = span

    def seat(places: e.Expr) -> e.Expr:
        direction = e.Register(Scalar(Kind.INT, -1, 1), "direction")
        moved = build.arithmetic("+", me, build.arithmetic("*", places, direction, span), span)
        return build.arithmetic("%", moved, build.number(ctx.players), span, Kind.PLAYER)

    # A seat is in if it is next after the seat before it.
    before = seat(build.arithmetic("-", count, build.number(1), span))
    is_in = build.compare("==", _next_seat(ctx, before, span).expr, seat(count))
    clauses = e.Each(count.slot, build.every(item_of(count.type))), e.Only(is_in)
    listed = e.Fold(ListOf(seats, ctx.players - 1), "list", clauses, seat(count), None, None)
    return TypedExpr(listed, span, not_me=True)


def _next_seat(ctx: Context, seat: e.Expr, span: Span) -> TypedExpr:
    places.needs_state(ctx, span)
    if ctx.next_reads is None:
        message = "`sits_out` cannot ask who is next, as that depends on who sits out"
        raise ctx.mistake("recursion", message, span, "`left_of(player)` counts every seat")
    ctx.reads.include(ctx.next_reads)
    return TypedExpr(e.NextSeat(ctx.type_of(Kind.PLAYER), seat), span)


def _next(ctx: Context, span: Span) -> TypedExpr:
    return replace(_next_seat(ctx, _me(ctx, span).expr, span), not_me=not ctx.next_may_be_me)


def _every(kind: Kind, ctx: Context, span: Span) -> TypedExpr:
    if kind not in ctx.labels and not (kind is Kind.PLAYER or (kind is Kind.TEAM and ctx.teams)):
        raise ctx.mistake("recursion", f"`{span.text}` is not known yet at this point", span)
    return TypedExpr(build.every(ctx.type_of(kind)), span)


def _counter(name: Any, low: int, high: int, ctx: Context, span: Span) -> TypedExpr:
    places.needs_state(ctx, span)
    return TypedExpr(e.Register(Scalar(Kind.INT, low, high), name), span)


def _team(ctx: Context, player: TypedExpr, span: Span) -> TypedExpr:
    teams = tuple(seat % (ctx.teams or ctx.players) for seat in range(ctx.players))
    side = Audience.NOBODY if player.side is Audience.NOBODY else Audience.TEAM
    if ctx.teams == ctx.players:
        return TypedExpr(build.cast(player.expr, Kind.TEAM), span, side=side, not_me=player.not_me)
    return TypedExpr(build.lookup(Kind.TEAM, teams, player.expr), span, side=side)


def _seat(ctx: Context, player: TypedExpr, span: Span) -> TypedExpr:
    return TypedExpr(build.cast(player.expr, Kind.INT), span)


def _members(ctx: Context, team: TypedExpr, span: Span) -> TypedExpr:
    if ctx.teams == ctx.players:
        return TypedExpr(
            build.items([build.cast(present(team).expr, Kind.PLAYER)]), span, side=team.side
        )
    bound: list[tuple[int, e.Expr]] = []
    wanted, seats = ctx.share(present(team), bound), ctx.type_of(Kind.PLAYER)
    seat = ctx.new_local(seats)
    ctx.loop_spans[seat.slot] = span
    belongs = build.compare("==", _team(ctx, TypedExpr(seat, span), span).expr, wanted.expr)
    clauses = e.Each(seat.slot, build.every(seats)), e.Only(belongs)
    members = e.Fold(ListOf(seats, -(-ctx.players // ctx.teams)), "list", clauses, seat, None, None)
    return TypedExpr(build.let(bound, members), span, side=team.side)


def _top(ctx: Context, zone: TypedExpr, span: Span) -> TypedExpr:
    return names.item_at(ctx, zone, build.number(-1), span)


def _of_face(kind: Kind, ctx: Context, card: TypedExpr, span: Span) -> TypedExpr:
    read_faces(ctx, card.at(span))
    deck = ctx.deck
    if card.kind is Kind.CARD:
        table = deck.card_ranks if kind is Kind.RANK else deck.card_suits
    else:
        table = tuple(face.rank if kind is Kind.RANK else face.suit for face in deck.faces)
    return TypedExpr(build.lookup(kind, table, card.expr), span)


def _lies(face_up: bool, ctx: Context, card: TypedExpr, span: Span) -> TypedExpr:
    return facing.of_card(ctx, card, span, face_up)


def _lying(face_up: bool, ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    return facing.of_cards(ctx, _arguments(ctx, call, scope)[0], call.span, face_up)


def _arguments(ctx: Context, call: ast.Call, scope: Scope) -> list[TypedExpr]:
    values = [typecheck.check(ctx, argument, scope) for argument in call.arguments]
    sound(*values)
    return values


def _reduce(reducer: e.Reducer, ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    return generators.reduce(ctx, reducer, call.arguments[0], scope, call.span)


def _size(ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    if isinstance(call.arguments[0], ast.Generator):
        return generators.count(ctx, call.arguments[0], scope, call.span)
    return TypedExpr(build.size(as_list(ctx, _arguments(ctx, call, scope)[0]).expr), call.span)


def _extreme(which: Any, ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    if len(call.arguments) == 1:
        return _reduce(which, ctx, call, scope)
    first, *others = of_one_kind(ctx, [as_ordered(ctx, v) for v in _arguments(ctx, call, scope)])
    best = first.expr
    for other in others:
        best = build.arithmetic(which, best, other.expr, call.span, first.kind)
    return TypedExpr(best, call.span)


def _slice(operator: Any, ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    given, wanted = _arguments(ctx, call, scope)
    items, count = as_list(ctx, given), as_int(ctx, wanted)
    longest = build.max_length(items.expr)
    if operator.startswith("take"):
        longest = max(0, min(longest, item_of(count.type).high))
    part = e.Slice(ListOf(items.item, longest), operator, items.expr, count)
    return items.with_expr(build.folded(part)).at(call.span)


def _rearranged(
    node: type[e.Reversed | e.Distinct], ctx: Context, call: ast.Call, scope: Scope
) -> TypedExpr:
    items = as_list(ctx, _arguments(ctx, call, scope)[0])
    if node is e.Distinct:
        read_faces(ctx, items)
    type_ = ListOf(items.item, build.max_length(items.expr))
    return items.with_expr(build.folded(node(type_, items.expr))).at(call.span)


def _index(ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    among = typecheck.check(ctx, call.arguments[0], scope)
    wanted = typecheck.check(ctx, call.arguments[1], scope, among.kind)
    bound: list[tuple[int, e.Expr]] = []
    # Bound first, so that the arguments are evaluated in the order written.
    found = operators.position_in(ctx, wanted, ctx.share(among, bound))
    return TypedExpr(build.maybe(build.let(bound, found)), call.span)


def _order(ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    value = typecheck.check(ctx, call.arguments[0], scope, Kind.RANK)
    kind = value.kind if value.is_a(Kind.SUIT, Kind.PLAYER, Kind.TEAM) else Kind.RANK
    return TypedExpr(build.cast(as_one(ctx, value, kind), Kind.INT), call.span)


def _number(ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    rank = as_kind(ctx, typecheck.check(ctx, call.arguments[0], scope, Kind.RANK), Kind.RANK)
    labels = ctx.labels.get(Kind.RANK, ())
    table = tuple(int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else NONE for text in labels)
    return TypedExpr(build.maybe(build.lookup(Kind.INT, table, rank.expr)), call.span)


def _face_with(ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    span = call.span
    if Kind.FACE not in ctx.labels:
        raise ctx.mistake("recursion", "the cards are not known yet at this point", span)
    rank, suit = (
        as_one(ctx, typecheck.check(ctx, argument, scope, kind), kind)
        for argument, kind in zip(call.arguments, (Kind.RANK, Kind.SUIT), strict=True)
    )
    ranks, suits = range(len(ctx.labels[Kind.RANK])), range(len(ctx.labels[Kind.SUIT]))
    faces = {(face.rank, face.suit): number for number, face in enumerate(ctx.deck.faces)}
    table = tuple(faces.get((r, s), NONE) for r in ranks for s in suits)
    row = build.arithmetic("*", rank, build.number(len(suits)), span)
    place = build.arithmetic("+", row, suit, span)
    return TypedExpr(build.maybe(build.lookup(Kind.FACE, table, place)), span)


def _abs(ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    bound: list[tuple[int, e.Expr]] = []
    given = _arguments(ctx, call, scope)[0]
    n, zero = ctx.share(given.with_expr(as_int(ctx, given)), bound).expr, build.number(0)
    larger = build.arithmetic("max", n, build.arithmetic("-", zero, n, call.span), call.span)
    return TypedExpr(build.let(bound, build.arithmetic("max", larger, zero, call.span)), call.span)


def _left_of(ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    player, *count = _arguments(ctx, call, scope)
    seat, seats = as_one(ctx, player, Kind.PLAYER), build.number(ctx.players)
    steps = as_int(ctx, count[0]) if count else build.number(1)
    moved = build.arithmetic("+", seat, build.arithmetic("%", steps, seats, call.span), call.span)
    found = build.arithmetic("%", moved, seats, call.span, Kind.PLAYER)
    away = isinstance(steps, e.Const) and steps.value % ctx.players != 0
    return TypedExpr(found, call.span, not_me=away and player.side is Audience.OWNER)


def _next_after(ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    return _next_seat(ctx, as_one(ctx, _arguments(ctx, call, scope)[0], Kind.PLAYER), call.span)


def _subsets(ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    hint = "as in `any(size(s) == 2 for s in subsets(pile, 1..3))`"
    if ctx.choosing == call.span:
        hint = "to let the player pick several cards, write `{some: 2..3, from: me.hand}`"
    raise ctx.mistake("misplaced", "`subsets` can only follow `for ... in`", call.span, hint)


def _best_groups(ctx: Context, call: ast.Call, scope: Scope) -> TypedExpr:
    message = "`best_groups` can only follow `for ... in` or `-`"
    raise ctx.mistake("misplaced", message, call.name.span, best_groups.HINT)


NAMES: dict[str, Builtin[Callable[[Context, Span], TypedExpr]]] = {
    name: Builtin((name,), meaning, check)
    for name, meaning, check in (
        ("me", "The player whose turn it is or, in an answer, the player who answers", _me),
        ("mover", "The player whose turn it is, also in an answer", _mover),
        ("others", "The players still in, from `next` round to the one before `me`", _others),
        ("next", "The next player in the direction of play who does not sit out", _next),
        ("players", "All players, by seat", partial(_every, Kind.PLAYER)),
        ("teams", "All teams", partial(_every, Kind.TEAM)),
        ("ranks", "All ranks, low to high", partial(_every, Kind.RANK)),
        ("suits", "All suits", partial(_every, Kind.SUIT)),
        (
            "turns",
            "How many turns have ended in this phase",
            partial(_counter, "turns", 0, limits.MAX_INT),
        ),
        (
            "direction",
            "1 while play runs clockwise, else -1",
            partial(_counter, "direction", -1, 1),
        ),
    )
}

ATTRIBUTES: dict[tuple[Kind, str], Builtin[Callable[[Context, TypedExpr, Span], TypedExpr]]] = {
    (kind, name): Builtin((f"{kind.value}.{name}",), meaning, check)
    for kind, name, meaning, check in (
        (Kind.PLAYER, "team", "A player's team", _team),
        (Kind.PLAYER, "seat", "A player's seat number, from 0", _seat),
        (Kind.TEAM, "players", "A team's players, by seat", _members),
        (Kind.ZONE, "top", "A zone's top card, or `none`", _top),
        (Kind.CARD, "rank", "A card's rank", partial(_of_face, Kind.RANK)),
        (Kind.CARD, "suit", "A card's suit; `none` for a joker", partial(_of_face, Kind.SUIT)),
        (Kind.CARD, "face_up", "Whether everyone sees its face", partial(_lies, True)),
        (Kind.CARD, "face_down", "Whether no player sees its face", partial(_lies, False)),
    )
}

FUNCTIONS: dict[str, Builtin[Callable[[Context, ast.Call, Scope], TypedExpr]]] = {
    forms.partition("(")[0]: Builtin(tuple(forms.split("; ")), meaning, check)
    for forms, meaning, check in (
        ("size(xs)", "How many items there are", _size),
        ("list(xs)", "The items as a list; of a zone, a snapshot", partial(_reduce, "list")),
        ("any(xs)", "Whether some item is true", partial(_reduce, "any")),
        ("all(xs)", "Whether every item is true", partial(_reduce, "all")),
        ("sum(xs)", "The total", partial(_reduce, "sum")),
        (
            "min(xs); min(a, b, ...)",
            "The lowest, the first of equals, or `none`. Cards go by rank, then suit",
            partial(_extreme, "min"),
        ),
        ("max(xs); max(a, b, ...)", "The highest, in the same way", partial(_extreme, "max")),
        (
            "sorted(xs)",
            "From lowest to highest; equals keep their order",
            partial(_reduce, "sorted"),
        ),
        ("first(xs)", "The first item, or `none`", partial(_reduce, "first")),
        ("last(xs)", "The last item, or `none`", partial(_reduce, "last")),
        ("take(xs, n)", "The first n items: a zone's bottom cards", partial(_slice, "take")),
        ("take_last(xs, n)", "The last n items: a zone's top cards", partial(_slice, "take_last")),
        ("drop(xs, n)", "All but the first n items", partial(_slice, "drop")),
        ("drop_last(xs, n)", "All but the last n items", partial(_slice, "drop_last")),
        ("reversed(xs)", "The items, last first", partial(_rearranged, e.Reversed)),
        ("distinct(xs)", "The items without repeats", partial(_rearranged, e.Distinct)),
        (
            "face_up(cards)",
            "Those whose faces everyone sees, which rules may read in any zone",
            partial(_lying, True),
        ),
        ("face_down(cards)", "Those whose faces no player sees", partial(_lying, False)),
        ("index(xs, x)", "Where x first stands, from 0, or `none`", _index),
        ("order(x)", "The place of a rank, suit, player or team, from 0", _order),
        (
            "number(rank)",
            "The number that a rank is written as; `none` for one such as `J`",
            _number,
        ),
        (
            "face_with(rank, suit)",
            "The card of that rank and suit, as a literal; `none` if the deck declares none",
            _face_with,
        ),
        (
            "known(zone)",
            "The cards that `me` knows to be there, by rank, then suit; for `advice` and labels",
            known.check,
        ),
        ("abs(n)", "A number without its sign", _abs),
        (
            "left_of(p); left_of(p, n)",
            "The player one or n seats clockwise from p, whoever sits out",
            _left_of,
        ),
        ("next_after(p)", "Who would be `next` if it were p's turn", _next_after),
        (
            "subsets(xs, sizes)",
            "After `for ... in`: every sublist of one size, or of each of a list of sizes",
            _subsets,
        ),
        (
            "best_groups(groups); best_groups(groups, groups, ...)",
            "After `for ... in` or `-`: "
            "the groups of cards that share no card and are worth the most together",
            _best_groups,
        ),
    )
}


def reference_table() -> str:
    """The table of built-ins in docs/language.md."""
    entries: list[Builtin[Any]] = [*NAMES.values(), *ATTRIBUTES.values(), *FUNCTIONS.values()]
    rows = [f"| {', '.join(f'`{form}`' for form in b.forms)} | {b.meaning} |" for b in entries]
    return "\n".join(["| built-in | meaning |", "| --- | --- |", *rows])
