"""A game's own measures as ratios of columns.

A column has one item a game, summed over its seats and deals, since those are not independent.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from rulekit.lower.probes import MeasureCounters
from rulekit.lower.probes.measures import COUNT, LEAST, MISSING, MOST, TOTAL
from rulekit.program.types import Kind
from rulekit.simulate.execution.plan import Entry
from rulekit.simulate.stats.accumulators import Ints
from rulekit.simulate.stats.intervals import Ratio
from rulekit.simulate.stats.outcomes import Played, groups


@dataclass(frozen=True, slots=True)
class _Part:
    """Over these seats, the counter `above` is divided by the sum of those `below`."""

    key: str
    seats: tuple[int, ...]
    above: int
    below: tuple[int, ...]
    share: bool


def _parts(entry: Entry, measure: MeasureCounters, seating: Sequence[str]) -> Iterator[_Part]:
    name, program, everyone = measure.name, entry.game.program, tuple(range(measure.seats))
    if measure.labels:
        every_label = tuple(range(measure.width))
        for place, label in enumerate(measure.labels):
            yield _Part(f"{name}.{label}", everyone, place, every_label, True)
        return
    share = measure.type.kind is Kind.BOOL
    yield _Part(name, everyone, TOTAL, (COUNT,), share)
    for group in groups(program.players, program.teams, seating) if measure.seats > 1 else ():
        yield _Part(group.key(name), group.seats, TOTAL, (COUNT,), share)
    if measure.type.optional:
        yield _Part(f"{name}.none", everyone, MISSING, (COUNT, MISSING), True)


def own_ratios(entry: Entry, measure: MeasureCounters) -> dict[str, Ratio]:
    return {
        part.key: Ratio(part.key, f"{part.key} of", share=part.share, clustered=True)
        for part in _parts(entry, measure, entry.bots)
    }


def counters_of(measure: MeasureCounters, played: Played) -> Ints:
    """By game, seat and counter."""
    own = played.counters[:, measure.first :][:, : measure.seats * measure.width]
    return own.reshape(-1, measure.seats, measure.width).astype(np.int64)


def own_columns(
    entry: Entry, rotation: int, played: Played
) -> Iterator[tuple[str, dict[str, Ints]]]:
    """Each key, and the two columns of its ratio."""
    for measure in entry.measures:
        counters, below = counters_of(measure, played), {}
        for part in _parts(entry, measure, entry.seating(rotation)):
            if (shared := (part.seats, part.below)) not in below:
                below[shared] = counters[:, part.seats][:, :, part.below].sum(axis=(1, 2))
            above = counters[:, part.seats, part.above].sum(axis=1)
            yield part.key, {part.key: above, f"{part.key} of": below[shared]}


def extremes(measure: MeasureCounters, played: Played) -> list[int]:
    """The least and the greatest value of a number, if it had any."""
    if measure.type.kind is not Kind.INT:
        return []
    counters = counters_of(measure, played)
    had = counters[counters[:, :, COUNT] > 0]
    return [int(had[:, LEAST].min()), int(had[:, MOST].max())] if len(had) else []
