"""The random number generator of rulekit.program.chance, as code."""

from rulekit.program.chance import GAMMA, MIX_1, MIX_2
from rulekit.wasm.assembly import I32, I64, Array, Function
from rulekit.wasm.generate import world
from rulekit.wasm.generate.context import Code
from rulekit.wasm.generate.layout import OUT_OF_PICKS


def mix(f: Function, value: I64) -> I64:
    value = f.keep(value)
    value = f.keep((value ^ value >> 30) * MIX_1)
    value = f.keep((value ^ value >> 27) * MIX_2)
    return value ^ value >> 31


def output(f: Function, state: I64, index: I64 | int) -> I64:
    return mix(f, state + (I64.of(index) + 1) * GAMMA)


def stream_start(f: Function, seed: I64, stream: I64 | int) -> I64:
    return output(f, mix(f, seed), stream)


def pick_of_several(f: Function, state: I64, count: I32) -> I32:
    """As `pick`, for a count above 1."""
    f.add(state, GAMMA)
    return f.keep(((mix(f, state) >> 32) * count.unsigned() >> 32).narrowed())


def pick(f: Function, state: I64, count: I32) -> I32:
    """A number below `count` from the generator in the place `state`; 0 if `count` is 0 or 1."""
    count, before = f.keep(count), f.keep(state)
    after = f.keep(before + GAMMA)
    f.set(state, I64.select(count > 1, after, before))
    return f.keep(((mix(f, after) >> 32) * count.unsigned() >> 32).narrowed())


def table_pick(c: Code, count: I32) -> I32:
    """A number below `count` from the table's chance."""
    if not c.unit.wanted.picks:
        return pick(c.f, c.layout.chance[0], count)
    picked = c.f.counter()
    with c.f.when(count > 1):
        c.f.set(picked, _supplied(c, count, I32.of(1)))
    return picked


def shuffle(c: Code, items: Array[I32], start: I32, length: I32) -> None:
    """Shuffles a stretch of an array by the table's chance."""
    f = c.f
    if c.unit.wanted.replaying:
        world.shuffle(c, items, start, length)
        return
    start, state = f.keep(start), f.variable(c.layout.chance[0])
    with f.count(1, length, -1) as count:
        if c.unit.wanted.picks:
            other = _supplied(c, count, count - 1)
        else:
            other = pick_of_several(f, state, count)
        f.swap(items[start + count - 1], items[start + other])
    f.set(c.layout.chance[0], state)


def _supplied(c: Code, count: I32, in_a_row: I32) -> I32:
    """The caller's next pick. If there is none, it asks for all that are now certain to follow."""
    f, layout = c.f, c.layout
    f.set(layout.picks_wanted[0], count)
    f.set(layout.picks_wanted[1], in_a_row)
    c.stop(OUT_OF_PICKS, layout.picks_used.eq(layout.picks_given[0]))
    f.add(layout.picks_used)
    return f.keep(layout.picks[layout.picks_used - 1])
