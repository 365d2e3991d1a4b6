"""Counts an action's move ids, and says how to do with fewer if there are too many."""

from collections.abc import Iterator
from math import prod

from rulekit import limits
from rulekit.check.context import Context
from rulekit.diagnostics import Note, Span
from rulekit.program.board import VarFamily
from rulekit.program.machine import Parameter
from rulekit.program.types import Kind
from rulekit.syntax import model

# A parameter with more values is an amount, for which a cap is natural.
_AMOUNT = 100


def id_count(
    ctx: Context, action: model.Action, parameters: tuple[Parameter, ...], first_id: int
) -> int:
    # A set has an id for picking each card, and one for being done.
    sizes = [parameter.size + bool(parameter.some) for parameter in parameters]
    count, room = prod(sizes), limits.MOVE_IDS - first_id
    if count <= room:
        return count
    name, widest = action.name.text, max(parameters, key=lambda p: p.size, default=None)
    message = f"with `{name}` the game has more than {limits.MOVE_IDS:,} possible moves"
    span, notes = (widest or action.name).span, list[Note]()
    amount = widest if widest and widest.kind is Kind.INT and widest.size > _AMOUNT else None
    if count <= first_id and first_id > limits.MOVE_IDS // 2:
        hint = f"the actions before it have {first_id:,}: narrow what the widest of them chooses"
    elif amount and (loose := _unbounded(ctx, amount)):
        hint = "give " + " and ".join(f"`{var.name.text}` a `{key}`" for var, key in loose)
        notes = [Note(f"it has no `{key}`", var.name.span) for var, key in loose]
    elif amount and (left := room // (count // amount.size)) > 1:
        hint, notes = _narrowing(ctx, amount, left)
    else:
        factors = " x ".join(f"{size:,}" for size in sizes)
        hint = f"it has {factors} of them: choose one thing at a time, in several moves"
    ctx.diagnostics.error("too-many-moves", message, span, hint, tuple(notes))
    return 0


def _unbounded(ctx: Context, amount: Parameter) -> list[tuple[model.Var, str]]:
    """The vars behind an amount that lack a bound on a side where it is wide."""
    read = [*_int_vars(ctx, amount.span, set())]
    high = amount.low + amount.size - 1
    loose = [(var, "min") for var in read if not var.minimum and amount.low < -_AMOUNT]
    loose += [(var, "max") for var in read if not var.maximum and high > _AMOUNT]
    # What is taken away widens it through its `min`.
    return loose or [(var, "min") for var in read if not var.minimum and high > limits.MAX_INT // 2]


def _narrowing(ctx: Context, amount: Parameter, room: int) -> tuple[str, list[Note]]:
    read = [*_int_vars(ctx, amount.span, set())]
    low, high = amount.low, amount.low + amount.size - 1
    # A round number leaves some ids for the actions that follow.
    unit = 10 ** (len(str(room - 1)) - 1)
    cap = (room - 1) // unit * unit + min(low, 0)
    hint = f"`{amount.name}` can be {low:,} to {high:,}, but there is room for {room:,} values: "
    if names := " and ".join(f"`{var.name.text}`" for var in read):
        hint += f"lower the `max` of {names}, or "
    hint += f"cap it, as with `min(..., {cap})`" if cap > low else "count in larger units"
    return hint, [Note("its `max` is here", var.maximum.span) for var in read if var.maximum]


def _int_vars(ctx: Context, within: Span, seen: set[Span]) -> Iterator[model.Var]:
    """Those that an expression reads, itself or through definitions."""
    declared: list[model.Var | model.Definition] = [*ctx.rules.vars, *ctx.rules.define]
    entries = {entry.name.span: entry for entry in declared}
    for span, mention in [*ctx.mentions.items()]:
        is_inside = span.source is within.source and within.start <= span.start < within.end
        if not is_inside or mention.declared not in entries or mention.declared in seen:
            continue
        seen.add(mention.declared)
        entry = entries[mention.declared]
        family = ctx.families.get(entry.name.text)
        if isinstance(entry, model.Definition):
            yield from _int_vars(ctx, entry.value.span, seen)
        elif isinstance(family, VarFamily) and family.type.kind is Kind.INT:
            yield entry
