"""A move's events, worked out when they are first read by having the interpreter make it again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

from rulekit.engine.events import Event
from rulekit.engine.interface import Picks
from rulekit.engine.labels import read_int
from rulekit.errors import UsageError
from rulekit.game.view import View
from rulekit.interpreter.event_masking import EndOfDeal, Entry, events_for

if TYPE_CHECKING:
    from rulekit.game.game import Game

# The block before a move and the move's id, or a seed and None; then any picks that were supplied.
Cause = tuple[bytes | int, int | None, Sequence[int] | None]


def seat_number(seat: object, players: int) -> int:
    number = seat if type(seat) is int else read_int(seat)
    if number is None or not 0 <= number < players:
        raise UsageError(f"a seat is a number from 0 to {players - 1}, not {seat!r}")
    return number


class Events(Sequence[Event]):
    """What happened in one move, as the referee sees it. It costs nothing until it is read."""

    # There is no __init__, whose call would be a twentieth of the cost of a move.
    __slots__ = ("_all", "_cause", "_game", "_record")
    _game: Game
    _cause: Cause | None
    _record: list[Entry]
    _all: list[Event]

    @classmethod
    def of(cls, game: Game, cause: Cause | None) -> Events:
        """Without a cause, nothing happened."""
        events = cls()
        events._game, events._cause = game, cause
        return events

    def seen_by(self, seat: int | None) -> list[Event]:
        """The events masked for a seat, or for a spectator. They hold no reference to a secret."""
        if seat is None:
            return self._told(self._game.tables.visibility.spectator)
        return self._told(1 << seat_number(seat, self._game.players))

    def by_deal(self, seat: int) -> tuple[list[tuple[list[Event], View]], list[Event]]:
        """Internal: `seen_by`, cut where each deal ends, with the view then; and the rest."""
        game, endings, seen = self._game, [], list[Event]()
        for entry in self._entries():
            seen += entry.tell(1 << seat)
            if isinstance(entry, EndOfDeal):
                endings.append(
                    (seen, View(game, seat, game.interpreter.view(entry.block, seat), []))
                )
                seen = []
        return endings, seen

    def _told(self, watcher: int) -> list[Event]:
        return events_for(self._entries(), watcher)

    def _entries(self) -> list[Entry]:
        if self._cause is None:
            return []
        if not hasattr(self, "_record"):
            before, move_id, made = self._cause
            picks = None if made is None else Picks(None, made)
            self._record = self._game.interpreter.run(before, move_id, picks).recorder.record
        return self._record

    def _unmasked(self) -> list[Event]:
        if not hasattr(self, "_all"):
            self._all = self._told(self._game.tables.visibility.referee)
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
