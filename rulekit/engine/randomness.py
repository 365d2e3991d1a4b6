"""The table's chance: the generator that a state holds, or the picks that an adapter supplies."""

import struct
from collections.abc import Callable, Sequence
from functools import lru_cache

from rulekit.engine.layout import CHANCE, PICK, Data
from rulekit.program.chance import GAMMA, MASK, MIX_1, MIX_2, Chance, shuffle

_LANE_BITS = 128


def pick(data: Data, n: int) -> int:
    if n <= 1:
        return 0
    if data[PICK] is not None:
        return int(data[PICK](n))
    chance = Chance(data[CHANCE])
    picked = chance.pick(n)
    data[CHANCE] = chance.state
    return picked


def shuffled(data: Data, cards: Sequence[int]) -> tuple[int, ...]:
    """What `chance.shuffle` gives, several times faster.

    All the numbers are drawn at once, side by side in the lanes of one long int.
    """
    items = list(cards)
    top = len(items) - 1
    if data[PICK] is not None or top < 1:
        shuffle(items, data[PICK])
        return tuple(items)
    ones, steps, mask, high_halves = _lanes(top)
    lanes = (data[CHANCE] * ones + steps) & mask
    lanes = ((lanes ^ lanes >> 30) & mask) * MIX_1 & mask
    lanes = ((lanes ^ lanes >> 27) & mask) * MIX_2 & mask
    lanes ^= lanes >> 31
    data[CHANCE] = (data[CHANCE] + top * GAMMA) & MASK
    for number in high_halves(lanes.to_bytes(top * _LANE_BITS // 8, "little")):
        other = number * (top + 1) >> 32
        items[top], items[other] = items[other], items[top]
        top -= 1
    return tuple(items)


@lru_cache(maxsize=128)
def _lanes(count: int) -> tuple[int, int, int, Callable[[bytes], tuple[int, ...]]]:
    ones = sum(1 << lane * _LANE_BITS for lane in range(count))
    steps = sum(((lane + 1) * GAMMA & MASK) << lane * _LANE_BITS for lane in range(count))
    return ones, steps, ones * MASK, struct.Struct("<" + "4xI8x" * count).unpack
