"""Declares the vars that are `per: card`, and lays them out as columns."""

from contextlib import suppress
from dataclasses import replace
from math import prod

from rulekit import limits
from rulekit.check.context import Context
from rulekit.check.declarations import board
from rulekit.check.expressions import builtins
from rulekit.check.expressions.places import owner_position
from rulekit.check.values import Reported
from rulekit.program.board import Dimension, Zone
from rulekit.program.card_vars import CardVarFamily, CardVars, Column
from rulekit.program.steps import Audience
from rulekit.program.types import Kind
from rulekit.syntax import model

_AUDIENCES = ("all", "team", "owner", "nobody")


def declare_card_vars(ctx: Context) -> None:
    """Adds them to `ctx.families`. Call it after the zones."""
    first = 0
    for var in ctx.rules.vars:
        if var.seen_by == "others" and board.is_per_card(ctx, var):
            message = f"`{var.name.text}` lies on cards, so it cannot be seen by `others`"
            ctx.mistake("bad-var", message, var.name.span, "use `all`, `owner`, `team` or `nobody`")
    for seen_by in _AUDIENCES:
        for var in ctx.rules.vars:
            if var.seen_by == seen_by and board.is_per_card(ctx, var):
                with suppress(Reported):
                    family = _family(ctx, var, first)
                    ctx.families.setdefault(family.name, family)
                    first += family.count


def _family(ctx: Context, var: model.Var, first: int) -> CardVarFamily:
    name = var.name
    if name.text in ctx.attributes or (Kind.CARD, name.text) in builtins.ATTRIBUTES:
        message = f"`card.{name.text}` already means something else"
        raise ctx.mistake("duplicate-name", message, name.span, "rename the var")
    dimensions = (Dimension(Kind.CARD, 1), *(board.dimension(ctx, node) for node in var.per[1:]))
    count = prod(dimension.size for dimension in dimensions)
    if (first + count) * max(1, len(ctx.deck.cards)) > limits.CARD_VAR_CELLS:
        message = f"the cards of a game may hold at most {limits.CARD_VAR_CELLS:,} values in all"
        raise ctx.too_large(message, name.span)
    shared = name.text, var.about, dimensions, first, count, Audience[var.seen_by.upper()]
    return CardVarFamily(*shared, *board.contents(ctx, var), var.aside, var.keep)


def card_vars(ctx: Context, zones: tuple[Zone, ...]) -> CardVars:
    families = tuple(each for each in ctx.families.values() if isinstance(each, CardVarFamily))
    if not families:
        return CardVars()
    columns = tuple(
        Column(name, family, subscripts)
        for family in families
        for name, subscripts in board.instances(
            ctx, replace(family, dimensions=family.dimensions[1:])
        )
    )

    def seen(zone: Zone, seat: int) -> int:
        owned = owner_position(zone.family.dimensions) is not None
        return sum(
            family.count
            for family in families
            if (owned or family.seen_by is Audience.ALL)
            and board.viewers(ctx, zone.family, zone.subscripts, family.seen_by) >> seat & 1
        )

    seats = range(ctx.players)
    return CardVars(families, columns, tuple(tuple(seen(z, s) for s in seats) for z in zones))
