"""Repetition detection: the moves that a seat has already made in each position."""

from collections import Counter
from collections.abc import Hashable

from rulekit.game import View


class History:
    """It is reset by a view of a new game, or of an earlier point in this one."""

    def __init__(self) -> None:
        self._moves_made = self._last_advance = 0
        self._played: dict[Hashable, Counter[int]] = {}
        self._tallies: set[Hashable] = set()
        # Picks and declines leave `moves_made` as it is. These have been met since it changed.
        self._pauses: set[Hashable] = set()

    def visit(self, view: View) -> Counter[int]:
        """How often each move has been made in this position, at any count of turns.

        The caller counts its own.
        """
        pause = view.question, view.picked
        again = view.moves_made == self._moves_made and pause in self._pauses
        if again or view.moves_made < self._moves_made:
            self._tallies.clear()
        if again or view.moves_made != self._moves_made:
            self._pauses.clear()
        self._pauses.add(pause)
        self._moves_made = view.moves_made
        tally = tuple(view.vars.values() if view.scores is None else view.scores)
        if tally not in self._tallies:
            self._tallies.add(tally)
            self._last_advance = view.moves_made
            self._played.clear()
        position = pause, view.phase, view.direction, *view.vars.values(), *view.zones.values()
        return self._played.setdefault(position, Counter())

    @property
    def idle_moves(self) -> int:
        """The moves since the scores (or, if those are secret, the vars) last took new values."""
        return self._moves_made - self._last_advance
