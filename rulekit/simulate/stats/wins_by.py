"""The wins of the seats, grouped by the value of a measure."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import accumulate, combinations_with_replacement, groupby, product

import numpy as np

from rulekit.lower.probes import MeasureCounters
from rulekit.lower.probes.measures import COUNT, TOTAL
from rulekit.program.types import NONE, Kind
from rulekit.simulate.execution.plan import Entry
from rulekit.simulate.recorded import ValueGroup, WinsBy
from rulekit.simulate.stats.accumulators import ONE, Ints, Products
from rulekit.simulate.stats.intervals import RISK
from rulekit.simulate.stats.outcomes import Played
from rulekit.simulate.stats.own_measures import counters_of
from rulekit.simulate.stats.splits import SPLIT, SplitEstimator, seat_wins

# Every label of a measure has a bin of its own, since a deck has fewer faces than this.
_MOST_BINS = 256
_MOST_GROUPS, _RANGES = 16, 10


class ValuePairs:
    """Sums over each pair of seats of each game, in bounded memory. Bins double in width to fit.

    The key of `sums` is each seat's bin, then whether each is weighted by its win. The products of
    the SPLIT columns follow from that for any group of bins, so groups can be chosen afterwards.
    """

    def __init__(self) -> None:
        self.games = self.shift = 0
        self.extremes: list[int] = []
        self.sums: Counter[tuple[int, int, int, int]] = Counter()

    def add(self, entry: Entry, measure: MeasureCounters, played: Played) -> None:
        wins, counters = seat_wins(entry, played), counters_of(measure, played)
        if measure.labels:
            values = counters.argmax(axis=2)
            values[np.asarray(measure.labels)[values] == "none"] = NONE
        else:
            values = np.where(counters[:, :, COUNT], counters[:, :, TOTAL], NONE)
        values, more = np.broadcast_to(values, wins.shape), ValuePairs()
        more.games = len(wins)
        if len(some := values[values != NONE]):
            more._span([int(some.min()), int(some.max())])
        bins, places = np.unique(
            np.where(values == NONE, NONE, values >> more.shift), return_inverse=True
        )
        places, weights = places.reshape(wins.shape), (np.ones_like(wins), wins)
        for first, second in product((0, 1), repeat=2):
            sums = np.zeros((len(bins), len(bins)), np.int64)
            for seat in range(entry.game.players):
                amounts = weights[first][:, seat, None] * weights[second]
                np.add.at(sums, (places[:, seat, None], places), amounts)
            ones, others = np.nonzero(sums)
            found = (each.tolist() for each in (bins[ones], bins[others], sums[ones, others]))
            more.sums.update({(a, b, first, second): n for a, b, n in zip(*found, strict=True)})
        self.merge(more)

    def _span(self, values: Sequence[int]) -> None:
        if values:
            low, high = self.extremes = [min(values), max(values)]
            while (high >> self.shift) - (low >> self.shift) >= _MOST_BINS:
                self.shift += 1

    def merge(self, other: "ValuePairs") -> None:
        before = self.shift
        self.games += other.games
        self._span(self.extremes + other.extremes)
        self.sums = _widened(self.sums, self.shift - before)
        self.sums.update(_widened(other.sums, self.shift - other.shift))


def _widened(
    sums: Counter[tuple[int, int, int, int]], shift: int
) -> Counter[tuple[int, int, int, int]]:
    if not shift:
        return sums
    wider: Counter[tuple[int, int, int, int]] = Counter()
    for (a, b, first, second), amount in sums.items():
        wider[a if a == NONE else a >> shift, b if b == NONE else b >> shift, first, second] += (
            amount
        )
    return wider


def wins_by(entry: Entry, measure: MeasureCounters, pairs: ValuePairs) -> WinsBy:
    """A number with many values is put into ranges with about as many seats each."""
    seats: Counter[int] = Counter()
    for (one, _, first, second), amount in pairs.sums.items():
        seats[one] += amount * (first == second == 0)
    bins = sorted(seats.keys() - {NONE})
    total = sum(seats[each] for each in bins)
    below = dict(zip(bins, accumulate((seats[each] for each in bins), initial=0), strict=False))
    ranges = [[each] for each in bins]
    if measure.type.kind is Kind.INT and len(bins) > _MOST_GROUPS:
        ranges = [[*same] for _, same in groupby(bins, lambda each: below[each] * _RANGES // total)]
    ranges += [[NONE]] * (NONE in seats)
    estimator = SplitEstimator(entry, RISK / (len(ranges) + 1))

    def group(members: Sequence[int], text: str) -> ValueGroup:
        return ValueGroup(**estimator.fields(_products(entry, pairs, set(members))), value=text)

    upper = None
    if measure.type.kind in (Kind.INT, Kind.RANK) and len(bins) > 2:
        middle = min(bins[1:], key=lambda each: abs(2 * below[each] - total))
        least = _text(measure, middle << pairs.shift)
        upper = group([each for each in bins if each >= middle], f"{least} or more")
    return WinsBy(tuple(group(each, _range_text(measure, pairs, each)) for each in ranges), upper)


def _products(entry: Entry, pairs: ValuePairs, members: Collection[int]) -> Products:
    sums: Ints = np.zeros((len(SPLIT), len(SPLIT)), object)
    for (one, other, first, second), amount in pairs.sums.items():
        sums[2 * (one in members) + first, 2 * (other in members) + second] += amount
    found = Products(pairs.games)
    for a, b in combinations_with_replacement(range(len(SPLIT)), 2):
        found.sums[SPLIT[a], SPLIT[b]] = sums[a, b]
    for a, column in enumerate(SPLIT):
        # The two counts of seats add up to the number of players.
        found.sums[ONE, column] = (sums[a, 0] + sums[a, 2]) // entry.game.players
    return found


def _range_text(measure: MeasureCounters, pairs: ValuePairs, bins: Sequence[int]) -> str:
    if bins[0] == NONE:
        return "none"
    low = max(bins[0] << pairs.shift, pairs.extremes[0])
    high = min((bins[-1] + 1 << pairs.shift) - 1, pairs.extremes[1])
    return _text(measure, low) + f" to {high}" * (high > low)


def _text(measure: MeasureCounters, value: int) -> str:
    if measure.labels:
        return measure.labels[value]
    return str(bool(value)).lower() if measure.type.kind is Kind.BOOL else str(value)
