"""The running totals of the games played. Their size does not grow with the number of games."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from rulekit.simulate.execution.plan import Entry
from rulekit.simulate.stats.accumulators import Column, Histogram, Ints, Products
from rulekit.simulate.stats.cards import CardSums
from rulekit.simulate.stats.outcomes import (
    Played,
    lead_columns,
    outcome_codes,
    outcome_columns,
    score_columns,
)
from rulekit.simulate.stats.own_measures import extremes, own_columns
from rulekit.simulate.stats.wins_by import ValuePairs

# Past this many possible outcomes, sorting the ones that came up is quicker than counting all.
_MOST_COUNTED_OUTCOMES = 1 << 16


@dataclass
class RuleCounts:
    """By index into Program.rules: how often each fired, and in how many of `sample` games."""

    sample: int = 0
    times: Counter[int] = field(default_factory=Counter)
    games: Counter[int] = field(default_factory=Counter)

    def merge(self, other: "RuleCounts") -> None:
        self.sample += other.sample
        self.times.update(other.times)
        self.games.update(other.games)


class Tally:
    """The games of one entry: alone, and paired with those of the run's first entry.

    `alone` and `paired` have a stratum for each seating. `changed` counts the games whose length,
    choices, winners or scores differ from their pair's. `notable` has a sort key and an index
    for the shortest and the longest finished game, and for the first unfinished one. `extremes`
    and `wins_by` are by the names of the game's own measures.
    """

    def __init__(self, rotations: int) -> None:
        self.alone = [Products() for _ in range(rotations)]
        self.paired = [Products() for _ in range(rotations)]
        self.changed = 0
        self.lengths = Histogram()
        self.scores = Histogram()
        self.notable: dict[str, tuple[int, int]] = {}
        self.rules = RuleCounts()
        self.extremes: dict[str, list[int]] = {}
        self.wins_by: defaultdict[str, ValuePairs] = defaultdict(ValuePairs)
        self.cards = CardSums()

    def total(self, name: str) -> int:
        return sum(stratum.of((0, name)) for stratum in self.alone)

    def add(self, entry: Entry, rotation: int, games: range, played: Played) -> None:
        _add_products(self.alone[rotation], rotation, [(entry, played)])
        for name, column in lead_columns(entry, rotation, played.scores):
            self.alone[rotation].add({(0, name): column})
        for measure in entry.measures:
            self._stretch(measure.name, extremes(measure, played))
            if measure.name in entry.recording.wins_by:
                self.wins_by[measure.name].add(entry, measure, played)
        if entry.cards and entry.cards.uses and entry.cards.rows:
            self.cards.add(entry, entry.cards, played)
        self.lengths.add(played.moves)
        self.scores.add(played.scores.ravel())
        finished: Sequence[int] | Ints = range(len(games))
        lengths = played.moves
        if not played.finished.all():
            first = int(played.finished.argmin())
            self._note("unfinished", int(lengths[first]), games[first])
            finished = np.flatnonzero(played.finished)
            lengths = lengths[finished]
        if len(lengths):
            shortest, longest = int(lengths.argmin()), int(lengths.argmax())
            self._note("shortest", int(lengths[shortest]), games[finished[shortest]])
            self._note("longest", -int(lengths[longest]), games[finished[longest]])

    def add_pair(self, rotation: int, sides: Sequence[tuple[Entry, Played]]) -> None:
        _add_products(self.paired[rotation], rotation, sides)
        (_, before), (_, after) = sides
        if before.scores.shape != after.scores.shape:
            self.changed += len(after.moves)
            return
        differs = (before.scores != after.scores).any(axis=0)
        differs |= (before.moves != after.moves) | (before.choices != after.choices)
        differs |= outcome_codes(before) != outcome_codes(after)
        self.changed += int(differs.sum())

    def merge(self, other: "Tally") -> None:
        for mine, theirs in zip(self.alone + self.paired, other.alone + other.paired, strict=True):
            mine.merge(theirs)
        self.changed += other.changed
        self.lengths.merge(other.lengths)
        self.scores.merge(other.scores)
        for name, (key, index) in other.notable.items():
            self._note(name, key, index)
        self.rules.merge(other.rules)
        for name, values in other.extremes.items():
            self._stretch(name, values)
        for name, pairs in other.wins_by.items():
            self.wins_by[name].merge(pairs)
        self.cards.merge(other.cards)

    def _stretch(self, name: str, values: list[int]) -> None:
        if values := values + self.extremes.get(name, []):
            self.extremes[name] = [min(values), max(values)]

    def _note(self, name: str, key: int, index: int) -> None:
        self.notable[name] = min((key, index), self.notable.get(name, (key, index)))


def _add_products(stratum: Products, rotation: int, sides: Sequence[tuple[Entry, Played]]) -> None:
    """Add only the products that some measure's variance needs."""
    pace: dict[Column, Ints] = {}
    outcomes: dict[Column, Ints] = {}
    by_key: defaultdict[str, dict[Column, Ints]] = defaultdict(dict)
    codes, repeats = _distinct_outcomes(sides)
    for side, (entry, played) in enumerate(sides):
        pace[side, "moves"], pace[side, "choices"] = played.moves, played.choices
        for name, column in outcome_columns(entry, rotation, codes[side]).items():
            outcomes[side, name] = column
        for name, column in score_columns(entry, rotation, played.scores):
            by_key[name][side, name] = column
        for key, own in own_columns(entry, rotation, played):
            by_key[key] |= {(side, name): column for name, column in own.items()}
    stratum.games += int(repeats.sum())
    stratum.add(outcomes, repeats)
    for columns in pace, *by_key.values():
        stratum.add(columns)


def _distinct_outcomes(sides: Sequence[tuple[Entry, Played]]) -> tuple[list[Ints], Ints]:
    """Each side's code in each joint outcome that came up, and how often that was."""
    bits = 1 + max(entry.game.players for entry, _ in sides)
    joint = outcome_codes(sides[0][1])
    for side, (_, played) in enumerate(sides[1:], 1):
        joint |= outcome_codes(played) << side * bits
    if 1 << bits * len(sides) <= _MOST_COUNTED_OUTCOMES:
        counts = np.bincount(joint)
        distinct = np.flatnonzero(counts)
        repeats = counts[distinct]
    else:
        distinct, repeats = np.unique(joint, return_counts=True)
    return [distinct >> side * bits & (1 << bits) - 1 for side in range(len(sides))], repeats
