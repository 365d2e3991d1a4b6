"""What each seat has witnessed since the game began."""

from collections.abc import Mapping

import numpy as np

from rulekit.adapters.encoding import Tensor
from rulekit.adapters.openspiel.frames import Frames
from rulekit.adapters.text import event_line, view_lines
from rulekit.game import Events, State


class Moment:
    """An immutable state, with the history that led to it.

    A seat's recall is its first view, then for each move the events masked for it and the lines
    of its view that changed: the cards of a deal, or a newly exposed top card, are in no event.
    The text and the tensor are made only when they are asked for, so playouts never pay for them.
    """

    __slots__ = ("_before", "_entries", "_events", "_lines", "_rows", "state")

    def __init__(
        self, state: State, events: Events | None = None, before: "Moment | None" = None
    ) -> None:
        self.state = state
        self._events = events
        self._before = before
        self._entries: dict[int, str] = {}
        self._lines: dict[int, list[str]] = {}
        self._rows: dict[int, Tensor] = {}

    @classmethod
    def remembering(
        cls, state: State, recalls: Mapping[int, str], rows: Mapping[int, Tensor]
    ) -> "Moment":
        """A moment whose history is given as text, by seat.

        A seat left out starts from its view.
        """
        moment = cls(state)
        moment._entries, moment._rows = dict(recalls), dict(rows)
        return moment

    def observation(self, seat: int) -> list[str]:
        if seat not in self._lines:
            self._lines[seat] = view_lines(self.state.view(seat))
        return self._lines[seat]

    def recall(self, seat: int) -> str:
        """The seat's information state. It costs time in proportion to the moves made."""
        entries = []
        moment: Moment | None = self
        while moment is not None:
            entries.append(moment._entries.get(seat) or moment._write_entry(seat))
            moment = moment._before
        return "\n".join(reversed(entries))

    def rows(self, seat: int, frames: Frames) -> Tensor:
        """The rows of the seat's information state tensor that are in use."""
        found: list[Tensor] = []
        moment: Moment | None = self
        while moment is not None and len(found) < frames.count:
            if seat not in moment._rows:
                moment._write_row(seat, frames)
            found.append(moment._rows[seat])
            moment = moment._before
        return np.concatenate(found)[: frames.count]

    def _write_row(self, seat: int, frames: Frames) -> None:
        told = [] if self._events is None else self._events.seen_by(seat)
        phase = (self._before or self).state.phase
        self._rows[seat] = frames.row(self.state.view(seat), told, phase)[np.newaxis]

    def _write_entry(self, seat: int) -> str:
        seen = self.observation(seat)
        if self._before is not None:
            earlier = self._before.observation(seat)
            seen = [line for line, old in zip(seen, earlier, strict=True) if line != old]
        told = [] if self._events is None else self._events.seen_by(seat)
        entry = self._entries[seat] = "; ".join(map(event_line, told)) + " | " + "; ".join(seen)
        return entry
