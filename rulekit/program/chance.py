"""The project's random number generator: SplitMix64, as docs/semantics.md specifies it.

Saved games depend on every detail here, so none of it may ever change.
"""

from collections.abc import Callable, MutableSequence
from typing import TypeVar

from rulekit.errors import UsageError

T = TypeVar("T")

MASK = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15
MIX_1 = 0xBF58476D1CE4E5B9
MIX_2 = 0x94D049BB133111EB

TABLE_STREAM = 0
FIRST_SEAT_STREAM = 1
BATCH_STREAM = 64
RESHUFFLE_STREAM = 65
SAMPLE_STREAM = 66


def mix(value: int) -> int:
    value = (value ^ value >> 30) * MIX_1 & MASK
    value = (value ^ value >> 27) * MIX_2 & MASK
    return value ^ value >> 31


def output(state: int, index: int) -> int:
    """The number that a generator in `state` gives after `index` others."""
    return mix((state + (index + 1) * GAMMA) & MASK)


def stream_start(seed: int, stream: int) -> int:
    """The first state of one of a seed's independent streams."""
    return output(mix(seed & MASK), stream)


def batch_seed(seed: int, index: int) -> int:
    """The seed of game `index` in a batch. It has 48 bits, so spreadsheets keep every digit."""
    return output(stream_start(seed, BATCH_STREAM), index) >> 16


class Chance:
    """One stream of random numbers."""

    __slots__ = ("state",)

    def __init__(self, state: int) -> None:
        self.state = state

    @classmethod
    def for_seat(cls, seed: int, seat: int) -> "Chance":
        return cls(stream_start(seed, FIRST_SEAT_STREAM + seat))

    def next64(self) -> int:
        self.state = (self.state + GAMMA) & MASK
        return mix(self.state)

    def pick(self, n: int) -> int:
        """A number from 0 to n - 1. With nothing to choose between, it draws nothing."""
        if n < 1:
            raise UsageError(f"pick({n}) has nothing to choose from")
        return (self.next64() >> 32) * n >> 32 if n > 1 else 0


def shuffle(items: MutableSequence[T], pick: Callable[[int], int]) -> None:
    """Fisher-Yates from the top card down."""
    for top in range(len(items) - 1, 0, -1):
        other = pick(top + 1)
        items[top], items[other] = items[other], items[top]
