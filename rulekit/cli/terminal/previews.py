"""Which cards a move would put where, for moves whose arguments do not say: `from_stock 0 1`.

The moves are tried on samples of the view, so nothing hidden can come out.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from rulekit.engine.events import Moved
from rulekit.errors import RuleError
from rulekit.game import Move, State, View

_MOST_TRIED = 100
_SAMPLES = 3


class Previews:
    def __init__(self, view: View) -> None:
        self.view = view

    def of(self, moves: Sequence[Move]) -> dict[Move, Moved]:
        """The first cards that each move would shift; nothing unless that is plain for all."""
        if len(moves) > _MOST_TRIED:
            return {}
        found = {}
        for move in moves:
            try:
                outcomes = {self._first_shift(sample, move) for sample in self._samples}
            except RuleError:
                return {}
            shift = outcomes.pop()
            if outcomes or shift is None or not self._is_in_sight(shift):
                return {}
            found[move] = shift
        return found

    @cached_property
    def _samples(self) -> list[State]:
        return [self.view.sample(seed) for seed in range(_SAMPLES)]

    def _first_shift(self, sample: State, move: Move) -> Moved | None:
        events = sample.copy().apply(move).seen_by(self.view.seat)
        return next((event for event in events if event.kind == "move"), None)

    def _is_in_sight(self, shift: Moved) -> bool:
        there = self.view.zones[shift.source].cards
        return None not in shift.cards and Counter(shift.cards) <= Counter(there)
