"""References to zones and vars: the instance that an expression names, and who can see it."""

from dataclasses import dataclass, replace

from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.expressions import card_vars
from rulekit.check.expressions.convert import as_kind, present, unless_none
from rulekit.check.values import (
    CardVisibility,
    Reported,
    SecretRead,
    Spot,
    TypedExpr,
    in_words,
    quoted,
)
from rulekit.diagnostics import Span
from rulekit.program import expr as e
from rulekit.program.board import Dimension, Family, VarFamily, ZoneFamily
from rulekit.program.card_vars import CardVarFamily
from rulekit.program.steps import Audience
from rulekit.program.types import Kind, ListOf, Scalar
from rulekit.syntax import model
from rulekit.syntax.expr import ast

_OWNERS = (Kind.PLAYER, Kind.TEAM)


@dataclass(frozen=True, slots=True)
class Place:
    """A zone or var, with the subscripts given so far."""

    family: ZoneFamily | VarFamily
    subscripts: tuple[TypedExpr | None, ...]
    span: Span

    @property
    def open_dimensions(self) -> list[Dimension]:
        pairs = zip(self.family.dimensions, self.subscripts, strict=True)
        return [dimension for dimension, given in pairs if given is None]

    @property
    def next_dimension(self) -> Dimension | None:
        return next(iter(self.open_dimensions), None)

    def given(self, position: int, subscript: TypedExpr, span: Span) -> "Place":
        before, after = self.subscripts[:position], self.subscripts[position + 1 :]
        return Place(self.family, (*before, subscript, *after), span)


def has_dimension(family: Family, kind: Kind) -> bool:
    return any(dimension.kind is kind for dimension in family.dimensions)


def owner_position(dimensions: tuple[Dimension, ...]) -> int | None:
    return next((n for n, dimension in enumerate(dimensions) if dimension.kind in _OWNERS), None)


def needs_state(ctx: Context, span: Span) -> None:
    if ctx.constant_only:
        message = f"{quoted(span)} changes during play, but {ctx.constant_only} must be a constant"
        hint = "use numbers, options and `size(players)`"
        raise ctx.mistake("not-constant", message, span, hint)


def summary(entry: model.Zone | model.Var) -> str:
    sort = "zone" if isinstance(entry, model.Zone) else "var"
    per = "".join(f", per {dimension.span.text}" for dimension in entry.per)
    return f"{sort} {entry.name.text}{per}, seen by {entry.seen_by}"


def named(ctx: Context, name: ast.Name, entry: model.Zone | model.Var) -> Place:
    ctx.mention(name, entry, summary(entry))
    needs_state(ctx, name.span)
    if (family := ctx.families.get(name.text)) is None:
        raise Reported
    return Place(family, (None,) * len(family.dimensions), name.span)


def owned_by(place: Place, owner: TypedExpr, span: Span) -> Place | None:
    for position, dimension in enumerate(place.family.dimensions):
        if dimension.kind is owner.kind:
            alone = len(place.subscripts) == 1
            return place.given(position, owner if alone else present(owner), span)
    return None


def subscripted(ctx: Context, place: Place, subscript: TypedExpr, span: Span) -> Place:
    position = place.subscripts.index(None)
    dimension = place.family.dimensions[position]
    if isinstance(place.family, CardVarFamily) and dimension.kind is Kind.CARD:
        if subscript.is_a(Kind.FACE, Kind.RANK):
            raise card_vars.refuse_a_face(ctx, place.family, subscript)
        return place.given(position, as_kind(ctx, subscript, Kind.CARD), span)
    subscript = present(as_kind(ctx, subscript, dimension.kind))
    fault = e.Fault(
        "no-such-instance",
        f"there is no such `{place.family.name}`: they are numbered 0 to {dimension.size - 1}",
        subscript.span,
    )
    in_range = build.ensure(subscript.expr, Scalar(dimension.kind, 0, dimension.size - 1), fault)
    if isinstance(in_range, e.Ensure) and subscript.span.text.isdigit():
        raise ctx.mistake(fault.code, fault.message, fault.span)
    return place.given(position, subscript.with_expr(in_range), span)


def audience(place: Place, seen_by: Audience) -> Audience:
    """Who is sure to see this instance, counting the mover as the owner."""
    position = owner_position(place.family.dimensions)
    owner = None if position is None else place.subscripts[position]
    if owner is None or seen_by in (Audience.ALL, Audience.NOBODY):
        return seen_by
    if seen_by is Audience.TEAM or owner.kind is Kind.TEAM:
        return Audience.TEAM if owner.side is not Audience.NOBODY else Audience.NOBODY
    return Audience.OWNER if owner.side is Audience.OWNER else Audience.NOBODY


def _seen(place: Place) -> Audience:
    """As `audience`, for the `seen_by` that it declares."""
    position = owner_position(place.family.dimensions)
    if place.family.seen_by_others and position is not None:
        owner = place.subscripts[position]
        return Audience.OWNER if owner and owner.not_me else Audience.NOBODY
    return audience(place, place.family.seen_by)


def instance(ctx: Context, place: Place) -> e.Expr:
    """The index of a zone or var cell. It is a rule error if its owner is none."""
    if dimension := place.next_dimension:
        raise _incomplete(ctx, place, dimension)
    kind = Kind.ZONE if isinstance(place.family, ZoneFamily) else Kind.INT
    index: e.Expr = build.const(kind, place.family.first)
    stride = place.family.count
    for dimension, subscript in zip(place.family.dimensions, place.subscripts, strict=True):
        assert subscript is not None
        stride //= dimension.size
        offset = present(subscript).expr
        if stride > 1:
            offset = build.arithmetic("*", offset, build.number(stride), place.span)
        index = build.arithmetic("+", index, offset, place.span, kind)
    return index


def _incomplete(ctx: Context, place: Place, dimension: Dimension) -> Reported:
    name, text = place.family.name, place.span.text
    if dimension.kind is Kind.INT:
        message = f"there are {dimension.size} of {quoted(place.span)}: say which"
        hint = f"as in `{text}[0]`"
    else:
        each = in_words(dimension.kind).removeprefix("a ")
        message = f"there is one {quoted(place.span)} for each {each}: say which"
        examples = {Kind.PLAYER: f"me.{name}", Kind.TEAM: f"me.team.{name}"}
        hint = f"as in `{examples.get(dimension.kind, f'{text}[card.{each}]')}`"
    return ctx.mistake("missing-subscript", message, place.span, hint)


def _sight(place: Place, family: ZoneFamily) -> CardVisibility:
    faces = _seen(place)
    top = max(faces, audience(place, family.top_seen_by))
    spot = Spot(faces if family.sorted else Audience.ALL)
    if owner_position(family.dimensions) is not None:
        spot = Spot(spot.place, audience(place, Audience.OWNER), audience(place, Audience.TEAM))
    unless_down, followed = faces, family.seen_by_others
    if family.seen_by is Audience.NOBODY and not family.seen_by_others:
        # Such a card is face up, or else on top and seen as the top is.
        unless_down = top if family.is_seen else Audience.ALL
    if family.covered_by:
        faces, top, followed = Audience.NOBODY, Audience.NOBODY, True
    sight = CardVisibility(faces, top, family.name, family.sorted, named_at=place.span, spot=spot)
    return replace(sight, followed=followed, unless_down=unless_down)


def read(ctx: Context, place: Place) -> TypedExpr:
    family = place.family
    if isinstance(family, CardVarFamily):
        return card_vars.read(ctx, place, family)

    def value_at(where: Place) -> e.Expr:
        index = instance(ctx, where)
        return index if isinstance(family, ZoneFamily) else e.Cell(family.type, index)

    if len(place.subscripts) == 1 and (owner := place.subscripts[0]):
        expr = unless_none(ctx, owner, lambda some: value_at(replace(place, subscripts=(some,))))
    else:
        expr = value_at(place)
    if isinstance(family, ZoneFamily):
        return TypedExpr(expr, place.span, _sight(place, family))
    if (seen_by := _seen(place)) < Audience.ALL:
        ctx.reads.secrets.append(SecretRead(seen_by, f"the var `{family.name}`", place.span))
    return TypedExpr(expr, place.span, labels=frozenset(family.choices) or None)


def all_zones(ctx: Context, place: Place) -> TypedExpr | None:
    """The zones that a partly subscripted place covers, or None if their owner is not given."""
    family, dimensions = place.family, place.open_dimensions
    if not isinstance(family, ZoneFamily) or not dimensions:
        return None
    if any(dimension.kind in _OWNERS for dimension in dimensions):
        return None
    if len(dimensions) == len(family.dimensions):
        zones = build.every(Scalar(Kind.ZONE, family.first, family.first + family.count - 1))
        return TypedExpr(zones, place.span, _sight(place, family))
    clauses, count, filled = [], 1, place
    for dimension in dimensions:
        each = ctx.new_local(Scalar(dimension.kind, 0, dimension.size - 1))
        assert isinstance(each.type, Scalar)
        ctx.loop_spans[each.slot] = place.span
        clauses.append(e.Each(each.slot, build.every(each.type)))
        filled = filled.given(
            filled.subscripts.index(None), TypedExpr(each, place.span), place.span
        )
        count *= dimension.size
    zone = TypedExpr(instance(ctx, filled), place.span)
    fold = e.Fold(ListOf(zone.item, count), "list", tuple(clauses), zone.expr, None, None)
    return TypedExpr(fold, place.span, _sight(place, family))
