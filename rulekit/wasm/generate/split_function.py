"""Splits a function that has grown long, by outlining code into a new one.

The time to compile a function grows faster than its length, and WebAssembly limits both its length
and its locals. No bundled game comes near this.
"""

from collections.abc import Callable, Collection
from dataclasses import replace

from rulekit.wasm.assembly import I32, Bits
from rulekit.wasm.generate.context import Code, Routine
from rulekit.wasm.generate.sequences import Ascending, IntRange, Sequence

MOST_STATEMENTS = 4_000
MOST_ACTIONS = 32
# A smaller expression takes less code than a call.
SMALLEST_PART = 16


def is_due(c: Code) -> bool:
    return c.f.statements > MOST_STATEMENTS


def elsewhere(c: Code, reads: Collection[int], write: Callable[[Code], I32 | None]) -> I32:
    """Calls a new function with the body that `write` writes, and gives what that returns.

    Nothing is recursive, so the slots that it reads can be handed over at fixed addresses.
    """
    scalars = {slot: carried(c, c.scalars[slot]) for slot in reads if slot in c.scalars}
    lists = {slot: _list(c, c.lists[slot]) for slot in reads if slot in c.lists}
    with c.unit.module.function(f"split_{next(c.unit.serial)}") as function:
        routine = Routine(function)
        result = write(replace(c, routine=routine, scalars=scalars, lists=lists, retreat=None))
        function.give(0 if result is None else result)
    return c.call(routine)


def carried(c: Code, value: I32) -> I32:
    """The value as it is now, in a form that any function can read."""
    if value.constant is not None:
        return value
    place = c.unit.memory.ints(1)[0]
    c.f.set(place, value)
    return place


def _bits(c: Code, value: Bits) -> Bits:
    places = Bits.at(c.unit.memory.words(value.width), I32.of(0), value.width)
    places.assign(c.f, value)
    return places


def _list(c: Code, items: Sequence) -> Sequence:
    if isinstance(items, Ascending):
        return Ascending(_bits(c, items.members))
    if isinstance(items, IntRange):
        return IntRange(carried(c, items.first), carried(c, items.length))
    members = items.members and _bits(c, items.members)
    return replace(
        items, start=carried(c, items.start), length=carried(c, items.length), members=members
    )
