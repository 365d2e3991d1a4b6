"""Which cards a move would put where, for moves whose arguments do not say: `from_stock 0 1`.

The moves are tried on samples of the view, so nothing hidden can come out.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from rulekit.engine.events import Moved
from rulekit.errors import RuleError
from rulekit.game import Move, State, View
from rulekit.narrate.wording import owner_of
from rulekit.program.types import Kind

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
        # Cards that every choice would move alike do not tell the choices apart.
        return {} if len(set(found.values())) == 1 < len(found) else found

    @cached_property
    def _samples(self) -> list[State]:
        return [self.view.stand_in(seed) for seed in range(_SAMPLES)]

    def _first_shift(self, sample: State, move: Move) -> Moved | None:
        events = sample.copy().apply(move).seen_by(self.view.seat)
        shifts = [event for event in events if event.kind == "move"]
        # Clearing the last trick away is not what the move is about.
        if len(shifts) > 1 and self._clears_the_table(shifts[0]) and self._is_own(shifts[1].source):
            return shifts[1]
        return next(iter(shifts), None)

    @cached_property
    def _owners(self) -> dict[str, tuple[Kind, int] | None]:
        return {zone.name: owner_of(zone) for zone in self.view.game.program.zones}

    def _is_own(self, zone: str) -> bool:
        return self._owners[zone] == (Kind.PLAYER, self.view.seat)

    def _clears_the_table(self, shift: Moved) -> bool:
        shared = not self._owners[shift.source] and not self._owners[shift.target]
        return shared and len(shift.cards) == self.view.zones[shift.source].size

    def _is_in_sight(self, shift: Moved) -> bool:
        there = self.view.zones[shift.source].cards
        return None not in shift.cards and Counter(shift.cards) <= Counter(there)
