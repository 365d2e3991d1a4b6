"""What each seat has witnessed since the game began."""

from collections.abc import Sequence

from rulekit.adapters.text import event_line, view_lines
from rulekit.game import Events, State


class Moment:
    """A state that is never changed again, and the way to it.

    A seat's recall is its first view, then for each move the events masked for it and the lines
    of its view that changed: the cards of a deal, or a newly exposed top card, are in no event.
    The text is made only when it is asked for, so playouts never pay for it.
    """

    __slots__ = ("_before", "_entries", "_events", "_lines", "state")

    def __init__(
        self, state: State, events: Events | None = None, before: "Moment | None" = None
    ) -> None:
        self.state = state
        self._events = events
        self._before = before
        self._entries: dict[int, str] = {}
        self._lines: dict[int, list[str]] = {}

    @classmethod
    def remembering(cls, state: State, recalls: Sequence[str | None]) -> "Moment":
        """A moment whose past is only told. A seat with None starts from its view."""
        moment = cls(state)
        moment._entries = {seat: text for seat, text in enumerate(recalls) if text is not None}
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

    def _write_entry(self, seat: int) -> str:
        seen = self.observation(seat)
        if self._before is not None:
            earlier = self._before.observation(seat)
            seen = [line for line, old in zip(seen, earlier, strict=True) if line != old]
        told = [] if self._events is None else self._events.seen_by(seat)
        entry = self._entries[seat] = "; ".join(map(event_line, told)) + " | " + "; ".join(seen)
        return entry
