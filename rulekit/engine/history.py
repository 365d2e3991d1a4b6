"""Events and knowledge, worked out on demand by running moves again with a recorder."""

from collections.abc import Iterator, Sequence
from typing import Any, overload

from rulekit.engine.events import Event
from rulekit.engine.knowledge import Knowledge
from rulekit.engine.labels import read_int
from rulekit.engine.layout import Data
from rulekit.engine.machine import Machine
from rulekit.engine.moves import Move
from rulekit.engine.notes import Note
from rulekit.errors import UsageError

# A move, None for the start of the game, or either with the picks that an adapter supplied.
Entry = Move | tuple[Move | None, tuple[int, ...]] | None


def _parts(entry: Entry) -> tuple[Move | None, tuple[int, ...] | None]:
    return entry if isinstance(entry, tuple) else (entry, None)


def seat_number(seat: object, players: int) -> int:
    number = seat if type(seat) is int else read_int(seat)
    if number is None or not 0 <= number < players:
        raise UsageError(f"a seat is a number from 0 to {players - 1}, not {seat!r}")
    return number


class Events(Sequence[Event]):
    """What happened in one move, as the referee sees it. It costs nothing until it is read."""

    # There is no __init__, whose call would be a twentieth of the cost of a move.
    __slots__ = ("_all", "_before", "_entry", "_machine", "_notes")
    _machine: Machine
    _before: Data | None
    _entry: Entry
    _notes: list[Note]
    _all: list[Event]

    @classmethod
    def of(cls, machine: Machine, before: Data | None, entry: Entry) -> "Events":
        """Without data from before, nothing happened."""
        events = cls()
        events._machine, events._before, events._entry = machine, before, entry
        return events

    def seen_by(self, seat: int | None) -> list[Event]:
        """The events masked for a seat, or for a spectator. They hold no reference to a secret."""
        sight = self._machine.sight
        return self._told(
            sight.spectator if seat is None else 1 << seat_number(seat, sight.players)
        )

    def _told(self, watcher: int) -> list[Event]:
        if not hasattr(self, "_notes"):
            machine, before, entry = self._machine, self._before, self._entry
            self._notes = machine.trace(before, *_parts(entry), None)[1].notes if before else []
        return [event for note in self._notes for event in note.tell(watcher)]

    def _unmasked(self) -> list[Event]:
        if not hasattr(self, "_all"):
            self._all = self._told(self._machine.sight.referee)
        return self._all

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | Sequence[Event]:
        return self._unmasked()[index]

    def __len__(self) -> int:
        return len(self._unmasked())

    def __iter__(self) -> Iterator[Event]:
        return iter(self._unmasked())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Events | list) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"Events({self._unmasked()!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self._unmasked(),)


class Past:
    """A point in a game. Copies of a state share it, so that catching up is done once for all.

    It is an earlier Past, or data with what was known then, and the moves made since. Without
    knowledge, the seats knew what they could see.
    """

    __slots__ = ("_link",)

    def __init__(
        self, since: "Past | tuple[Data, Knowledge | None]", entries: Sequence[Entry] = ()
    ) -> None:
        self._link = since, entries

    def knowledge(self, machine: Machine) -> Knowledge:
        """It is shared, and must not be changed."""
        waiting = []
        past = self
        while True:
            since, entries = past._link
            waiting.append((past, entries))
            if not isinstance(since, Past):
                break
            past = since
        data, known = since
        if known is None:
            known = Knowledge(machine.sight)
            known.look_around(data)
        for past, entries in reversed(waiting):
            if entries:
                known = known.copy()
            for entry in entries:
                data = machine.trace(data, *_parts(entry), known)[0]
            past._link = (data, known), ()
        return known
