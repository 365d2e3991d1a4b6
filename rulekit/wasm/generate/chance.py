"""The random number generator of rulekit.program.chance, as code."""

from rulekit.program.chance import GAMMA, MIX_1, MIX_2
from rulekit.wasm.assembly import I32, I64, Function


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
