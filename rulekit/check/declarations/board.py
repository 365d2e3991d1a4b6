"""Declares the zones and vars: their instances, their types and who sees each."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod

from rulekit import limits
from rulekit.check import build
from rulekit.check.context import Context, Function, Mention
from rulekit.check.expressions import typecheck
from rulekit.check.expressions.convert import adapted, as_kind, as_list_of, mismatch
from rulekit.check.expressions.operators import check_choices
from rulekit.check.expressions.places import owner_position
from rulekit.check.values import Binding, Reported, TypedExpr, sound
from rulekit.diagnostics import Span, did_you_mean, nearest
from rulekit.program import expr as e
from rulekit.program.board import Dimension, Family, VarCell, VarFamily, Zone, ZoneFamily
from rulekit.program.steps import Audience
from rulekit.program.types import BOOL, INT, NONE, Kind, Scalar
from rulekit.syntax import model
from rulekit.syntax.expr import ast

_PER = {"player": Kind.PLAYER, "team": Kind.TEAM, "suit": Kind.SUIT, "rank": Kind.RANK}
_VAR_TYPES = {"int": Kind.INT, "bool": Kind.BOOL, "card": Kind.FACE, **_PER}


def _is_card(ctx: Context, node: ast.Expr) -> bool:
    is_a_number = isinstance(ctx.names.get("card"), model.Option | Function)
    return isinstance(node, ast.Name) and node.text == "card" and not is_a_number


def is_per_card(ctx: Context, var: model.Var) -> bool:
    return bool(var.per) and _is_card(ctx, var.per[0])


def dimension(ctx: Context, node: ast.Expr) -> Dimension:
    if isinstance(node, ast.Name) and node.text in _PER:
        kind = _PER[node.text]
        if size := ctx.type_of(kind).high + 1:
            return Dimension(kind, size)
        if ctx.damaged("ranks", "suits"):
            raise Reported
        raise ctx.mistake("bad-per", f"this game has no {node.text}s", node.span)
    if _is_card(ctx, node):
        message = "only a var can be `per: card`, and `card` comes first in a list"
        raise ctx.mistake("bad-per", message, node.span, "as in `per: [card, suit]`")
    if isinstance(node, ast.Name) and node.text not in ctx.names:
        words = [*_PER, "card"]
        hint = did_you_mean(node.text, words) if nearest(node.text, words) else None
        message = "`per` takes `player`, `team`, `suit`, `rank`, a number or, for a var, `card`"
        raise ctx.mistake("bad-per", message, node.span, hint or did_you_mean(node.text, ctx.names))
    return Dimension(Kind.INT, typecheck.constant_int(ctx, node, "`per`", 1, limits.MAX_INT))


def _shape(
    ctx: Context, entry: model.Zone | model.Var, first: int, most: int
) -> tuple[tuple[Dimension, ...], int]:
    dimensions = tuple(dimension(ctx, node) for node in entry.per)
    count = prod(dimension.size for dimension in dimensions)
    if first + count > most:
        what = "zones" if isinstance(entry, model.Zone) else "vars"
        message = f"a game may have at most {most:,} {what}, counting each one of a `per`"
        raise ctx.too_large(message, entry.name.span)
    return dimensions, count


def _audience(
    ctx: Context, entry: model.NamedEntry, seen_by: str, dimensions: tuple[Dimension, ...]
) -> Audience:
    if seen_by in ("owner", "team", "others") and owner_position(dimensions) is None:
        who = "all but its owner" if seen_by == "others" else f"its {seen_by}"
        message = f"`{entry.name.text}` is seen by {who}, but it belongs to nobody"
        raise ctx.mistake("no-owner", message, entry.name.span, "add `per: player` or `per: team`")
    return Audience.NOBODY if seen_by == "others" else Audience[seen_by.upper()]


def _seen_by_others(ctx: Context, zone: model.Zone) -> bool:
    if zone.seen_by != "others":
        return False
    name = zone.name
    if zone.sorted:
        message = f"`{name.text}` is sorted, so its owner could tell its cards from their places"
        raise ctx.mistake("no-positions", message, name.span, "remove `sorted`")
    if zone.top_seen_by not in (None, "nobody"):
        message = f"`{name.text}` is seen by `others`, so it cannot have `top_seen_by`"
        raise ctx.mistake("misplaced", message, name.span, "give the open card a zone of its own")
    return True


def declare_zones(ctx: Context) -> tuple[ZoneFamily, ...]:
    families: list[ZoneFamily] = []
    first = 0
    for zone in ctx.rules.zones:
        with suppress(Reported):
            dimensions, count = _shape(ctx, zone, first, limits.ZONES)
            seen_by = _audience(ctx, zone, zone.seen_by, dimensions)
            top = max(seen_by, _audience(ctx, zone, zone.top_seen_by or "nobody", dimensions))
            if zone.sorted and top > seen_by:
                message = f"`{zone.name.text}` is sorted, so it has no top card to be seen"
                raise ctx.mistake("no-positions", message, zone.name.span, "remove `sorted`")
            lies_on = zone.lies_on.text if zone.lies_on else None
            shared = zone.name.text, zone.about, dimensions, first, count, seen_by
            covered_by = ctx.covered.get(zone.name.text)
            own, others = (top, zone.sorted, zone.layout, lies_on), _seen_by_others(ctx, zone)
            families.append(ZoneFamily(*shared, *own, covered_by, seen_by_others=others))
            ctx.families[zone.name.text] = families[-1]
            first += count
    for zone in ctx.rules.zones:
        with suppress(Reported):
            _check_lies_on(ctx, zone)
    return tuple(families)


def zone_family(ctx: Context, name: ast.Name) -> ZoneFamily:
    entry = ctx.names.get(name.text)
    if isinstance(entry, model.Zone) or ctx.damaged("zones"):
        if entry is None or not isinstance(family := ctx.families.get(name.text), ZoneFamily):
            raise Reported
        ctx.mention(name, entry, f"zone {name.text}")
        return family
    hint = did_you_mean(name.text, (zone.name.text for zone in ctx.rules.zones))
    raise ctx.mistake("unknown-zone", f"there is no zone called `{name.text}`", name.span, hint)


def _check_lies_on(ctx: Context, zone: model.Zone) -> None:
    if zone.lies_on is None or (upper := ctx.families.get(zone.name.text)) is None:
        return
    lower = zone_family(ctx, zone.lies_on)
    if lower.dimensions != upper.dimensions or lower.lies_on:
        message = "a zone can only lie on another with the same `per`, which lies on none itself"
        raise ctx.mistake("bad-layout", message, zone.lies_on.span)


def declare_vars(ctx: Context) -> tuple[VarFamily, ...]:
    families: list[VarFamily] = []
    first = 0
    for var in ctx.rules.vars:
        if is_per_card(ctx, var):
            continue
        if var.keep:
            message = f"`{var.name.text}` has `keep`, which is only for a var that is `per: card`"
            ctx.diagnostics.error(
                "bad-var", message, var.name.span, "others always keep their value"
            )
        with suppress(Reported):
            dimensions, count = _shape(ctx, var, first, limits.VAR_CELLS)
            seen_by = _audience(ctx, var, var.seen_by, dimensions)
            shared = var.name.text, var.about, dimensions, first, count, seen_by
            families.append(VarFamily(*shared, *contents(ctx, var), var.aside))
            families[-1] = replace(families[-1], seen_by_others=var.seen_by == "others")
            ctx.families.setdefault(var.name.text, families[-1])
            first += count
    return tuple(families)


def _declared_kind(ctx: Context, var: model.Var) -> Kind | None:
    if not isinstance(var.type, ast.Name):
        return None if var.type is None else Kind.CHOICE
    if var.type.text not in _VAR_TYPES:
        message, hint = (
            f"a var cannot be a `{var.type.text}`",
            did_you_mean(var.type.text, _VAR_TYPES),
        )
        raise ctx.mistake("bad-var", message, var.type.span, hint)
    ctx.mentions[var.type.span] = Mention(f"type {var.type.text}", None, None)
    return _VAR_TYPES[var.type.text]


def contents(ctx: Context, var: model.Var) -> tuple[Scalar, int, tuple[int, ...]]:
    """A var's type, its first value and its named choices."""
    kind, span = _declared_kind(ctx, var), var.name.span
    written = var.start or ast.Constant(span, None)
    start = typecheck.constant_value(ctx, written, "`start`", kind)
    sound(start)
    if start.is_list:
        raise mismatch(ctx, start, "a single value", "a var holds one value; use `per` for several")
    kind = kind or (Kind.INT if var.minimum or var.maximum else start.kind)
    if kind is Kind.NOTHING:
        message = f"nothing says what `{var.name.text}` holds"
        raise ctx.mistake("bad-var", message, span, "give it a `start` value or a `type`")
    if kind in (Kind.PLAYER, Kind.TEAM) and start.kind is Kind.INT:
        start = start.with_expr(build.cast(start.expr, kind))
    choices = _choices(ctx, var, start) if kind is Kind.CHOICE else ()
    value = typecheck.worked_out(ctx, as_kind(ctx, adapted(ctx, start, kind), kind).expr, written)
    type_ = _var_type(ctx, var, kind, choices)
    if value != NONE and not type_.low <= value <= type_.high:
        message = f"`start` must be from {type_.low:,} to {type_.high:,}, but is {value:,}"
        raise ctx.mistake("out-of-range", message, start.span)
    return type_.or_none() if value == NONE else type_, value, choices


def _choices(ctx: Context, var: model.Var, start: TypedExpr) -> tuple[int, ...]:
    if not isinstance(var.type, tuple):
        if start.labels and len(start.labels) > 1:
            return tuple(sorted(start.labels))
        message = f"nothing says which choices `{var.name.text}` may hold"
        raise ctx.mistake("bad-var", message, var.name.span, "list them: `type: [one, other]`")
    choices = tuple(dict.fromkeys(ctx.choices[name.text] for name in var.type))
    if not choices:
        raise Reported
    holder = TypedExpr(
        build.const(Kind.CHOICE, choices[0]), var.name.span, labels=frozenset(choices)
    )
    if start.kind is Kind.CHOICE:
        check_choices(ctx, holder, start, always=True)
    return choices


def _var_type(ctx: Context, var: model.Var, kind: Kind, choices: tuple[int, ...]) -> Scalar:
    if kind is Kind.INT:
        low, high = INT.low, INT.high
        if var.minimum:
            low = typecheck.constant_int(ctx, var.minimum, "`min`", low, high)
        if var.maximum:
            high = typecheck.constant_int(ctx, var.maximum, "`max`", low, high)
        return Scalar(kind, low, high)
    if bound := var.minimum or var.maximum:
        raise ctx.mistake("bad-var", "only a number can have `min` and `max`", bound.span)
    if kind is Kind.CHOICE:
        return Scalar(kind, min(choices), max(choices))
    return BOOL if kind is Kind.BOOL else ctx.type_of(kind)


def instances(ctx: Context, family: Family) -> Iterator[tuple[str, tuple[int, ...]]]:
    labels = [
        list(ctx.labels[d.kind]) if d.kind in ctx.labels else list(map(str, range(d.size)))
        for d in family.dimensions
    ]
    for subscripts in product(*(range(dimension.size) for dimension in family.dimensions)):
        parts = [texts[subscript] for texts, subscript in zip(labels, subscripts, strict=True)]
        yield ".".join([family.name, *parts]), subscripts


def viewers(ctx: Context, family: Family, subscripts: tuple[int, ...], seen_by: Audience) -> int:
    position = owner_position(family.dimensions)
    if position is None or seen_by in (Audience.ALL, Audience.NOBODY):
        return (1 << ctx.players) - 1 if seen_by is Audience.ALL else 0
    owner = subscripts[position]
    if seen_by is Audience.OWNER and family.dimensions[position].kind is Kind.PLAYER:
        return 1 << owner
    return sum(1 << seat for seat in range(owner % ctx.teams, ctx.players, ctx.teams))


def _watchers(ctx: Context, family: Family, subscripts: tuple[int, ...], seen_by: Audience) -> int:
    """As `viewers`, for what the family itself declares."""
    if family.seen_by_others:
        return (1 << ctx.players) - 1 - viewers(ctx, family, subscripts, Audience.OWNER)
    return viewers(ctx, family, subscripts, seen_by)


def zone_instances(ctx: Context, families: Sequence[ZoneFamily]) -> tuple[Zone, ...]:
    entries = {zone.name.text: zone for zone in ctx.rules.zones}
    return tuple(
        Zone(
            name,
            family,
            subscripts,
            _watchers(ctx, family, subscripts, family.seen_by),
            _watchers(ctx, family, subscripts, family.top_seen_by),
            _restock(ctx, entries[family.name].restock, family, subscripts),
        )
        for family in families
        for name, subscripts in instances(ctx, family)
    )


def _restock(
    ctx: Context, node: ast.Expr | None, family: ZoneFamily, subscripts: tuple[int, ...]
) -> e.Expr | None:
    if node is None:
        return None
    scope = {
        dimension.kind.value: _given(dimension.kind, subscript, node.span)
        for dimension, subscript in reversed(list(zip(family.dimensions, subscripts, strict=True)))
        if dimension.kind is not Kind.INT
    }
    cards = typecheck.converted(ctx, node, scope, partial(as_list_of, kind=Kind.CARD), None)
    return cards.expr if cards else None


def _given(kind: Kind, value: int, span: Span) -> Binding:
    return Binding(TypedExpr(build.const(kind, value), span), None)


def var_cells(ctx: Context, families: Sequence[VarFamily]) -> tuple[VarCell, ...]:
    return tuple(
        VarCell(name, family, subscripts, _watchers(ctx, family, subscripts, family.seen_by))
        for family in families
        for name, subscripts in instances(ctx, family)
    )
