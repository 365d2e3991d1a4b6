"""Exact, mergeable summaries of columns of ints. How the games are batched changes nothing."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
# A column's key: which of the compared games it belongs to, and its name.
Column = tuple[int, str]
ONE: Column = (-1, "one")

_MOST_BINS = 1 << 16


@dataclass
class Products:
    """The sums over games of columns, and of the products of columns that were added together.

    That is enough for the mean and variance of any weighted sum of those columns.
    """

    games: int = 0
    sums: Counter[tuple[Column, Column]] = field(default_factory=Counter)

    def of(self, first: Column, second: Column = ONE) -> int:
        if first == second == ONE:
            return self.games
        return self.sums[min(first, second), max(first, second)]

    def add(self, columns: Mapping[Column, Ints], repeats: Ints | None = None) -> None:
        """Add a row for each game, or for `repeats` games. The caller keeps `games`."""
        exact: dict[Column, NDArray[Any]] = dict(sorted(columns.items()))
        peak = max(max(int(column.max()), -int(column.min())) for column in exact.values())
        games = len(next(iter(exact.values()))) if repeats is None else int(repeats.sum())
        if peak * peak * games >= 2**63:
            exact = {name: column.astype(object) for name, column in exact.items()}
        weighted = exact if repeats is None else {name: c * repeats for name, c in exact.items()}
        for name, column in weighted.items():
            self.sums[ONE, name] += int(column.sum())
        for first, second in combinations_with_replacement(exact, 2):
            self.sums[first, second] += int(weighted[first].dot(exact[second]))

    def merge(self, other: "Products") -> None:
        self.games += other.games
        self.sums.update(other.sums)


class Histogram:
    """How often each value came up, in bounded memory.

    It is exact while the values span fewer than 65,536; beyond that, bins double in width.
    """

    def __init__(self) -> None:
        self.low = self.high = self._shift = 0
        self._bins: Ints = np.zeros(0, np.int64)

    def add(self, values: Ints) -> None:
        more = Histogram()
        more.low, more.high = int(values.min()), int(values.max())
        more._shift = _shift_for(more.low, more.high)
        places = values >> more._shift if more._shift else values
        more._bins = np.bincount(places - (more.low >> more._shift))
        self.merge(more)

    def merge(self, other: "Histogram") -> None:
        parts = [part for part in (self, other) if len(part._bins)]
        if not parts:
            return
        low, high = min(part.low for part in parts), max(part.high for part in parts)
        shift = _shift_for(low, high)
        bins = np.zeros((high >> shift) - (low >> shift) + 1, np.int64)
        for part in parts:
            used = np.flatnonzero(part._bins)
            places = (used + (part.low >> part._shift)) >> (shift - part._shift)
            np.add.at(bins, places - (low >> shift), part._bins[used])
        self.low, self.high, self._shift, self._bins = low, high, shift, bins

    def counts(self) -> dict[int, int]:
        """By ascending value. A wide bin goes by its lowest value, but the extremes are exact."""
        used = np.flatnonzero(self._bins)
        values = ((used + (self.low >> self._shift)) << self._shift).tolist()
        if values:
            values[0], values[-1] = self.low, self.high
        return dict(zip(values, self._bins[used].tolist(), strict=True))


def _shift_for(low: int, high: int) -> int:
    shift = 0
    while (high >> shift) - (low >> shift) >= _MOST_BINS:
        shift += 1
    return shift
