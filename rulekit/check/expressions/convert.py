"""Implicit conversions of a value to the type that is expected, and their error messages."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rulekit.check import build
from rulekit.check.context import Context, is_constant
from rulekit.check.expressions.none_hints import why_none
from rulekit.check.values import Reported, SecretRead, TypedExpr, in_words, quoted, sound
from rulekit.diagnostics import Note, Span, did_you_mean
from rulekit.interpreter.expressions import constant
from rulekit.program import expr as e
from rulekit.program.steps import Audience
from rulekit.program.types import NONE, Kind, ListOf

_HINTS = {
    (Kind.CARD, Kind.RANK): "add `.rank`",
    (Kind.CARD, Kind.SUIT): "add `.suit`",
    (Kind.CARD, Kind.INT): "`number(card.rank)` is the number on a card",
    (Kind.ZONE, Kind.CARD): "add `.top` for its top card",
    (Kind.ZONE, Kind.RANK): "add `.top.rank` for the rank of its top card",
    (Kind.ZONE, Kind.SUIT): "add `.top.suit` for the suit of its top card",
    (Kind.ZONE, Kind.INT): "`size(...)` counts its cards",
    (
        Kind.RANK,
        Kind.INT,
    ): "`number(...)` is the number on the card; `order(...)` is its place, from 0",
    (Kind.INT, Kind.RANK): "`ranks[n]` is the rank in place n, from 0",
    (Kind.PLAYER, Kind.INT): "add `.seat`",
    (Kind.INT, Kind.PLAYER): "`players[n]` is the player in seat n",
    (Kind.INT, Kind.TEAM): "`teams[n]` is team n",
    (Kind.TEAM, Kind.PLAYER): "`.players` lists a team's players",
    (Kind.PLAYER, Kind.TEAM): "add `.team`",
    (Kind.PLAYER, Kind.ZONE): "name one of that player's zones after a dot",
    (Kind.BOOL, Kind.INT): "write `1 if ... else 0`",
}


def _plain(kind: Kind) -> Kind:
    return Kind.CARD if kind is Kind.FACE else kind


def _hint(value: TypedExpr, wanted: Kind) -> str | None:
    if value.is_list:
        return "`size(...)` counts its items" if wanted is Kind.INT else None
    return _HINTS.get((_plain(value.kind), _plain(wanted)))


def mismatch(
    ctx: Context, value: TypedExpr, wanted: str | Kind, hint: str | None = None
) -> Reported:
    if isinstance(wanted, Kind):
        hint = hint or _hint(value, wanted)
        wanted = in_words(wanted)
    if value.lists_joined and value.is_a(Kind.BOOL):
        return _not_a_list(ctx, value.lists_joined, value.span)
    message = f"{quoted(value.span)} is {in_words(value.type)}, but {wanted} is needed here"
    return ctx.mistake("wrong-type", message, value.span, hint)


def _not_a_list(ctx: Context, joined: Note, used: Span) -> Reported:
    """The mistake is the `or`, however far from it the value is used."""
    message = "between lists or zones, `or` gives true or false, and not one of them"
    notes = () if used == joined.span else (Note("so this is true or false", used),)
    ctx.diagnostics.error("wrong-type", message, joined.span, joined.message, notes)
    return Reported()


def present(value: TypedExpr) -> TypedExpr:
    """The scalar, with a run-time check that it is not none."""
    if not value.item.optional:
        return value
    message = f"{quoted(value.span)} is none here"
    fault = e.Fault("none-value", message, value.span, why_none(value.expr))
    return value.with_expr(build.ensure(value.expr, value.item.required(), fault))


def as_kind(ctx: Context, value: TypedExpr, kind: Kind) -> TypedExpr:
    """One value of `kind`, which may be none."""
    sound(value)
    if kind is Kind.BOOL:
        return TypedExpr(as_condition(ctx, value), value.span)
    if value.is_a(Kind.NOTHING):
        return value.with_expr(build.cast(value.expr, kind))
    if not value.is_list:
        value = adapted(ctx, value, kind)
    if not value.is_a(kind):
        raise mismatch(ctx, value, kind)
    return value


def as_one(ctx: Context, value: TypedExpr, kind: Kind) -> e.Expr:
    """One value of `kind`, never none."""
    if value.is_a(Kind.NOTHING) and not value.broken:
        raise mismatch(ctx, value, kind)
    return present(as_kind(ctx, value, kind)).expr


def as_int(ctx: Context, value: TypedExpr) -> e.Expr:
    return as_one(ctx, value, Kind.INT)


def as_condition(ctx: Context, value: TypedExpr) -> e.Expr:
    sound(value)
    if value.is_a(Kind.BOOL):
        return value.expr
    if value.is_list and value.kind is Kind.BOOL:
        hint = "put it in `any(...)` or `all(...)`: as a list it would be true whatever it holds"
        raise mismatch(ctx, value, "one condition", hint)
    if value.is_list:
        return _has_items(value.expr)
    if value.kind is Kind.ZONE:
        return unless_none(ctx, value, lambda zone: _has_items(as_list(ctx, zone).expr))
    if value.kind is Kind.INT and not value.item.optional and not _looked_up(value):
        hint = "compare it with something, as in `> 0`"
        raise mismatch(ctx, value, "a condition", hint)
    return build.is_some(value.expr)


def _looked_up(value: TypedExpr) -> bool:
    """Whether it indexes a list. That is a valid condition even if it is always in range here."""
    return value.span.text.endswith("]")


def _has_items(items: e.Expr) -> e.Expr:
    return build.compare(">", build.size(items), build.number(0))


def unless_none(ctx: Context, value: TypedExpr, use: Callable[[TypedExpr], e.Expr]) -> e.Expr:
    """`use(value)`; but none, or false, when the value is none."""
    if not value.item.optional:
        return use(value)
    bound: list[tuple[int, e.Expr]] = []
    shared = ctx.share(value, bound)
    result = use(shared.with_expr(e.Cast(value.item.required(), shared.expr)))
    missing = build.FALSE if result.type == build.TRUE.type else build.NO_VALUE
    return build.let(bound, build.choice(build.is_some(shared.expr), result, missing))


def as_list(ctx: Context, value: TypedExpr) -> TypedExpr:
    """A list as it is, or the cards of a zone."""
    sound(value)
    if value.is_list:
        return value
    if value.kind is not Kind.ZONE:
        hint = "`1..n` lists the numbers up to n" if value.kind is Kind.INT else "put it in `[...]`"
        raise mismatch(ctx, value, "a list or zone", hint)
    cards = e.Cards(ListOf(ctx.type_of(Kind.CARD), len(ctx.deck.cards)), present(value).expr)
    return TypedExpr(cards, value.span, replace(value.sight, holder=cards))


def as_list_of(ctx: Context, value: TypedExpr, kind: Kind) -> TypedExpr:
    """A list of `kind` with no none in it. A single value is a list of one, or of nothing."""
    sound(value)
    if value.is_a(kind) or value.is_a(Kind.NOTHING):
        value = value.with_expr(build.items([value.expr]))
    elif value.is_a(Kind.ZONE) and kind is Kind.CARD:
        value = as_list(ctx, value)
    if value.kind is Kind.FACE and kind is Kind.CARD:
        raise only_a_face(ctx, value)
    if not value.is_list or value.kind not in (kind, Kind.NOTHING):
        wanted = in_words(ListOf(replace(value.item, kind=kind), 0))
        raise mismatch(ctx, value, f"{in_words(kind)} or {wanted}", _hint(value, kind))
    if value.kind is Kind.NOTHING:
        return value.with_expr(build.items([], kind))
    return without_none(ctx, value)


def only_a_face(ctx: Context, value: TypedExpr) -> Reported:
    return ctx.mistake(
        "only-a-face",
        f"{quoted(value.span)} names a face, not a card that lies somewhere",
        value.span,
        "find the card in a zone, as in `first(c for c in me.hand if c == QS)`",
    )


def without_none(ctx: Context, items: TypedExpr) -> TypedExpr:
    if not items.item.optional:
        return items
    item = ctx.new_local(items.item)
    ctx.loop_spans[item.slot] = items.span
    clauses = e.Each(item.slot, items.expr), e.Only(build.is_some(item))
    type_ = ListOf(items.item.required(), build.max_length(items.expr))
    return items.with_expr(e.Fold(type_, "list", clauses, e.Cast(type_.item, item), None, None))


def looked_up(ctx: Context, value: TypedExpr, kind: Kind, table: tuple[int, ...]) -> TypedExpr:
    """A scalar, or each item of a list, replaced by its entry in `table`."""
    if not value.is_list:
        return TypedExpr(build.lookup(kind, table, value.expr), value.span)
    if is_constant(value.expr):
        keys = constant(value.expr)
        entries = [build.const(kind, NONE if key == NONE else table[key]) for key in keys]
        return TypedExpr(build.items(entries, kind), value.span)
    item = ctx.new_local(value.item)
    ctx.loop_spans[item.slot] = value.span
    entry = TypedExpr(build.lookup(kind, table, item), value.span)
    type_ = ListOf(entry.item, build.max_length(value.expr))
    fold = e.Fold(type_, "list", (e.Each(item.slot, value.expr),), entry.expr, None, None)
    return TypedExpr(fold, value.span)


def read_faces(ctx: Context, cards: TypedExpr) -> None:
    """Notes that the faces of these cards are looked at."""
    sight = cards.sight
    if cards.kind is Kind.CARD and sight.faces < Audience.ALL:
        what = f"a card in `{sight.zone}`"
        ctx.reads.secrets.append(
            SecretRead(sight.faces, what, cards.span, sight.holder, sight.named_at)
        )


def as_faces(ctx: Context, value: TypedExpr) -> TypedExpr:
    """Cards as their faces, which is how they compare. Anything else is left as it is."""
    if value.kind is not Kind.CARD:
        return value
    read_faces(ctx, value)
    return looked_up(ctx, value, Kind.FACE, ctx.deck.cards)


def adapted(ctx: Context, value: TypedExpr, kind: Kind) -> TypedExpr:
    """Literal numbers as ranks, cards as faces, and a joker's rank as its card, if wanted."""
    if kind is Kind.FACE and value.kind is Kind.RANK and is_constant(value.expr):
        bare = {face.rank: n for n, face in enumerate(ctx.deck.faces) if face.suit == NONE}
        if all(rank in bare for rank in range(value.item.low, value.item.high + 1)):
            table = tuple(bare.get(rank, NONE) for rank in range(len(ctx.deck.ranks)))
            return looked_up(ctx, value, kind, table)
    if kind is Kind.FACE:
        return as_faces(ctx, value)
    if kind is not Kind.RANK or value.kind is not Kind.INT or value.labels is None:
        return value
    ranks = ctx.labels[Kind.RANK]
    for number in sorted(value.labels):
        if str(number) not in ranks or not 0 <= number <= 10_000:
            if ctx.damaged("ranks", "deck"):
                raise Reported
            hint = did_you_mean("", ranks) or "the ranks are " + " ".join(list(ranks)[:30])
            raise ctx.mistake("unknown-rank", f"there is no rank {number}", value.span, hint)
    # Numbers between the literals never come up, so any rank will do for them.
    spare = ranks[str(min(value.labels))] if value.labels else NONE
    table = tuple(ranks.get(str(n), spare) for n in range(max(value.labels, default=0) + 1))
    return looked_up(ctx, value, kind, table)


def of_one_kind(ctx: Context, values: Sequence[TypedExpr]) -> list[TypedExpr]:
    """The values, or the items of lists, brought to the same kind."""
    sound(*values)
    kinds = [value.kind for value in values if value.kind is not Kind.NOTHING]
    if not kinds:
        return list(values)
    kind = next((k for k in (Kind.FACE, Kind.RANK) if k in kinds), kinds[0])
    fitted = [adapted(ctx, value, kind) for value in values]
    example = next(value for value in fitted if value.kind is kind)
    for value in fitted:
        if value.kind not in (kind, Kind.NOTHING):
            raise _clash(ctx, example, value)
    return fitted


def _refuse_rank_among_numbers(ctx: Context, values: Sequence[TypedExpr]) -> None:
    """In `1 if ace else card.rank` a number is wanted, and the rank is the mistake."""
    ranks = ctx.labels.get(Kind.RANK, {})
    rank = next((v for v in values if v.is_a(Kind.RANK) and not is_constant(v.expr)), None)
    numbers = [n for value in values if value.kind is Kind.INT for n in value.labels or ()]
    if rank and any(str(number) not in ranks for number in numbers):
        raise mismatch(ctx, rank, Kind.INT)


def _clash(ctx: Context, first: TypedExpr, second: TypedExpr) -> Reported:
    for value in (first, second):
        if value.lists_joined and value.is_a(Kind.BOOL):
            return _not_a_list(ctx, value.lists_joined, value.span)
    if _hint(first, second.kind) and first.kind in (Kind.CARD, Kind.FACE, Kind.ZONE):
        first, second = second, first
    message = (
        f"{quoted(second.span)} is {in_words(second.type)}, "
        f"which does not go with {quoted(first.span)}, {in_words(first.type)}"
    )
    numbers_a_card = first.kind is Kind.INT and first.labels and second.kind is not Kind.ZONE
    wanted = Kind.RANK if numbers_a_card else first.kind
    hint = _hint(second, wanted) or _hint(second, first.kind)
    if second.is_list:
        cards_and_rank = _plain(second.kind) is Kind.CARD and wanted is Kind.RANK
        hint = "write `any(c.rank == ... for c in ...)`" if cards_and_rank else None
    return ctx.mistake("wrong-type", message, second.span, hint)


def as_alternatives(ctx: Context, values: Sequence[TypedExpr]) -> list[TypedExpr]:
    """Values of which one will be chosen, brought to one type."""
    sound(*values)
    if any(value.is_a(Kind.BOOL) for value in values):
        return [as_kind(ctx, value, Kind.BOOL) for value in values]
    if any(value.is_list for value in values):
        values = [as_list(ctx, value) for value in values]
    _refuse_rank_among_numbers(ctx, values)
    return of_one_kind(ctx, values)


def as_ordered(ctx: Context, value: TypedExpr) -> TypedExpr:
    """A number or a rank, never none."""
    sound(value)
    if not value.is_a(Kind.INT, Kind.RANK):
        hint = _hint(value, Kind.RANK) if _plain(value.kind) is Kind.CARD else None
        raise mismatch(ctx, value, "a number or a rank", hint or _hint(value, Kind.INT))
    return present(value)
