"""What each seat has witnessed since the game began."""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from itertools import islice

import numpy as np

from rulekit.adapters.encoding import Tensor
from rulekit.adapters.openspiel.frames import Frames
from rulekit.adapters.text import event_line, view_lines
from rulekit.engine.events import Chose
from rulekit.game import Event, Events, Move, State

_STORED = np.dtype("<f4")
# Among a million million keys, the chance that any two collide is below one in 10^14.
_KEY_BYTES = 16


@dataclass(frozen=True, slots=True)
class Memory:
    """A seat's history as plain data: its text and packed rows, its view's `lines` and the `phase`
    at their last entry, and the events that it has been `told` since.
    """

    text: str
    rows: bytes
    lines: list[str]
    phase: str
    told: list[Event]


class Moment:
    """An immutable state, with the history that led to it.

    A seat's recall is its first view, then for each move the events masked for it and the lines
    of its view that changed: the cards of a deal, or a newly exposed top card, are in no event.
    The text and the tensor are made only when they are asked for, so playouts never pay for them.

    An action of which the seat is told nothing makes no entry. Nor does waiting for another seat
    to answer an invitation, which would show that it could: those events join the next entry.
    """

    __slots__ = (
        "_before", "_entries", "_events", "_keys", "_lines", "_memories", "_move", "_rows", "_told",
        "returns", "state",
    )  # fmt: skip

    def __init__(
        self,
        state: State,
        events: Events | None = None,
        before: "Moment | None" = None,
        move: Move | None = None,
    ) -> None:
        self.state = state
        self.returns: list[float] | None = None
        self._events, self._before, self._move = events, before, move
        self._memories: Mapping[int, Memory] | None = None
        self._told: dict[int, list[Event]] = {}
        self._entries: dict[int, str] = {}
        self._keys: dict[int, str] = {}
        self._lines: dict[int, list[str]] = {}
        self._rows: dict[int, Tensor] = {}

    @classmethod
    def remembering(cls, state: State, memories: Mapping[int, Memory]) -> "Moment":
        """A moment whose history is given, by seat. A seat left out starts from its view."""
        past = cls(state)
        past._memories = memories
        past._entries = {seat: memory.text for seat, memory in memories.items()}
        past._lines = {seat: memory.lines for seat, memory in memories.items()}
        moment = cls(state, None, past)
        moment._told = {seat: memory.told for seat, memory in memories.items()}
        return moment

    def memory(self, seat: int, frames: Frames) -> Memory:
        last, told = self._since(seat) if self._waits(seat) else (self, [])
        if last is None:
            return Memory("", zlib.compress(b""), [], self.state.phase, told)
        rows = last.rows(seat, frames).astype(_STORED).tobytes() if frames.count else b""
        text, lines = last.recall(seat), last.observation(seat)
        return Memory(text, zlib.compress(rows, 1), lines, last._phase(seat), told)

    def observation(self, seat: int) -> list[str]:
        if seat not in self._lines:
            self._lines[seat] = view_lines(self.state.view(seat))
        return self._lines[seat]

    def recall(self, seat: int) -> str:
        """The seat's information state. It costs time in proportion to the moves made."""
        entries = [moment._entry(seat) for moment in self._history(seat)]
        return "\n".join(filter(None, reversed(entries)))

    def key(self, seat: int) -> str:
        """A digest of `recall`, chained over its lines so that each is hashed only once."""
        if seat not in self._keys:
            key, fresh = "", []
            for moment in self._history(seat):
                if seat in moment._keys:
                    key = moment._keys[seat]
                    break
                fresh.append(moment)
            for moment in reversed(fresh):
                for line in filter(None, moment._entry(seat).split("\n")):
                    data = f"{key}\n{line}".encode(errors="surrogatepass")
                    key = blake2b(data, digest_size=_KEY_BYTES).hexdigest()
                moment._keys[seat] = key
            self._keys[seat] = key
        return self._keys[seat]

    def rows(self, seat: int, frames: Frames) -> Tensor:
        """The rows of the seat's information state tensor that are in use."""
        latest = islice(self._history(seat), frames.count)
        return np.concatenate([moment._row(seat, frames) for moment in latest])[: frames.count]

    def _history(self, seat: int) -> Iterator["Moment"]:
        """The moments that make an entry, the newest first."""
        moment: Moment | None = self
        while moment is not None:
            last, told = moment._since(seat)
            if told or last is None:
                yield moment
            moment = last

    def _since(self, seat: int) -> tuple["Moment | None", list[Event]]:
        """The last moment at which the seat was not waiting, and the events after it."""
        last, told = self._before, self._seen_by(seat)
        while last is not None and last._waits(seat):
            told = last._seen_by(seat) + told
            last = last._before
        return last, told

    def _waits(self, seat: int) -> bool:
        question = self._memories is None and seat != self.state.player and self.state.question
        return bool(question and question.manner == "invite")

    def _seen_by(self, seat: int) -> list[Event]:
        if seat not in self._told:
            events = [] if self._events is None else self._events.seen_by(seat)
            # The engine tells of a choice only if it must wait, for another who can answer.
            told: list[Event] = [event for event in events if event.kind != "choose"]
            move, chooser = self._move, self._before and self._before.state.player
            game = self.state.game
            # No event says which twin a move named.
            is_untold = move and (
                game.tables.moves.actions[move.id].silent or game.program.tells_twins_apart
            )
            if move and seat == chooser and is_untold:
                told.insert(0, Chose(seat, move.action, move.arguments))
            self._told[seat] = told
        return self._told[seat]

    def _phase(self, seat: int) -> str:
        memory = self._memories and self._memories.get(seat)
        return memory.phase if memory else self.state.phase

    def _row(self, seat: int, frames: Frames) -> Tensor:
        if seat in self._rows:
            return self._rows[seat]
        if self._memories and seat in self._memories:
            packed = zlib.decompress(self._memories[seat].rows)
            row: Tensor = np.frombuffer(packed, _STORED)
        else:
            last, told = self._since(seat)
            row = frames.row(self.state.view(seat), told, (last or self)._phase(seat))
        return self._rows.setdefault(seat, row.reshape(-1, frames.width))

    def _entry(self, seat: int) -> str:
        if seat not in self._entries:
            (last, told), seen = self._since(seat), self.observation(seat)
            if last is not None and (earlier := last.observation(seat)):
                seen = [line for line, old in zip(seen, earlier, strict=True) if line != old]
            self._entries[seat] = "; ".join(map(event_line, told)) + " | " + "; ".join(seen)
        return self._entries[seat]
