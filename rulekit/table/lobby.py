"""All of a server's tables: opening them, finding them by a seat's token, and closing them."""

import asyncio
import hashlib
import itertools
import logging
import secrets
import time
import unicodedata
from collections.abc import Sequence

from starlette.concurrency import run_in_threadpool

from rulekit.diagnostics import printable
from rulekit.errors import RulekitError, SavedGameError, UsageError
from rulekit.saves import SavedGame
from rulekit.table.catalog import Catalog
from rulekit.table.match import Match, begin
from rulekit.table.room import Room
from rulekit.table.settings import NAME_LENGTH, Settings
from rulekit.table.store import Header, Seat, Store

logger = logging.getLogger(__name__)

_WATCH_SECONDS = 0.4
_ABANDONED_SECONDS = 30 * 24 * 3600
_BOT_NAMES = (
    *("Oak", "Birch", "Cedar", "Maple", "Pine", "Spruce", "Larch", "Elm"),
    *("Ash", "Yew", "Fir", "Hazel", "Teak", "Rowan", "Willow", "Juniper"),
)


class NoSuchSeat(RulekitError):
    pass


class LobbyFull(RulekitError):
    pass


class Lobby:
    def __init__(self, store: Store, catalog: Catalog, settings: Settings) -> None:
        """Takes up the stored tables. One that cannot be read is reported and left alone."""
        self.catalog = catalog
        self.settings = settings
        self.rooms: list[Room] = []
        self._store = store
        self._seats: dict[bytes, tuple[Room, int]] = {}
        self._opening = 0
        for journal in store.journals():
            try:
                self._add(Room(journal.read()[0], journal, catalog, settings))
            except SavedGameError as error:
                journal.report(error)

    def _add(self, room: Room) -> None:
        self.rooms.append(room)
        for number, seat in enumerate(room.header.seats):
            if seat.token:
                self._seats[_digest(seat.token)] = room, number

    def find(self, token: str) -> tuple[Room, int]:
        if (found := self._seats.get(_digest(token))) is None:
            raise NoSuchSeat("There is no such seat. Its table may have been closed.")
        return found

    async def open(self, request: object) -> str:
        """Open the table that a page asks for, and give the host's token. Raises RulekitError."""
        if self._is_full():
            await self._clear_one()
        if self._is_full():
            raise LobbyFull(f"All {self.settings.max_tables} tables are in use. Close one first.")
        self._opening += 1
        try:
            match = await run_in_threadpool(self._deal, request)
        finally:
            self._opening -= 1
        self._add(Room(match.header, match.journal, self.catalog, self.settings, match))
        return str(match.header.seats[match.header.host].token)

    def _is_full(self) -> bool:
        return len(self.rooms) + self._opening >= self.settings.max_tables

    def _deal(self, request: object) -> Match:
        match request:
            case {"game": str(key), "seats": list(wishes)} if isinstance(request, dict):
                variants, options = request.get("variants", []), request.get("options", {})
            case _:
                raise UsageError("A table needs a `game` and a list of `seats`.")
        if not (isinstance(variants, list) and all(isinstance(name, str) for name in variants)):
            raise UsageError("`variants` is a list of names.")
        if not (
            isinstance(options, dict) and all(isinstance(v, str | int) for v in options.values())
        ):
            raise UsageError("`options` gives each name a text, a whole number, true or false.")
        game = self.catalog.read(key, variants).configure(len(wishes), options)
        header = Header(0, key, tuple(variants), _seats(wishes, self.settings.bots), {})
        return begin(
            header, SavedGame(game, self.settings.seed_for(0), []), self._store.new_journal()
        )

    async def close(self, room: Room) -> None:
        try:
            await room.close()
        except OSError as error:
            raise SavedGameError(f"The table cannot be deleted: {error.strerror}.") from None
        self.rooms = [other for other in self.rooms if other is not room]
        self._seats = {key: found for key, found in self._seats.items() if found[0] is not room}

    async def _clear_one(self) -> None:
        """Close the oldest empty table whose game is over or long abandoned."""
        for room in sorted(self.rooms, key=_last_move):
            try:
                over = (await room.match()).state.over
            except RulekitError:
                continue
            if (
                not room.pages
                and not room.closed
                and (over or time.time() - _last_move(room) > _ABANDONED_SECONDS)
            ):
                return await self.close(room)

    async def watch_rules(self) -> None:
        """Runs until it is cancelled."""
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            for room in [room for room in self.rooms if room.pages]:
                try:
                    await room.watch_rules()
                except Exception:
                    logger.exception("the rules of a table could not be checked")


def _digest(token: str) -> bytes:
    """Looking a token up by its hash lets no timing tell how much of a guess was right."""
    return hashlib.sha256(token.encode("utf-8", "replace")).digest()


def _last_move(room: Room) -> float:
    try:
        return room.journal.path.stat().st_mtime
    except OSError:
        return 0


def _seats(wishes: Sequence[object], bots: Sequence[str]) -> tuple[Seat, ...]:
    """Seats with different, printable names, and a token for each person."""
    seats: list[Seat] = []
    for number, wish in enumerate(wishes):
        if not isinstance(wish, dict) or not isinstance(wish.get("name", ""), str):
            raise UsageError("A seat has a `name`, and perhaps a `bot`.")
        bot = wish.get("bot")
        if bot is not None and bot not in bots:
            raise UsageError(f"The bots here are {', '.join(bots)}.")
        name = printable(" ".join(unicodedata.normalize("NFC", wish.get("name", "")).split()))
        if len(name) > NAME_LENGTH:
            raise UsageError(f"A name may have {NAME_LENGTH} characters at most.")
        name = name or (
            _BOT_NAMES[(number - 1) % len(_BOT_NAMES)] if bot else f"Player {number + 1}"
        )
        spellings = itertools.chain([name], (f"{name} {n}" for n in itertools.count(2)))
        name = next(text for text in spellings if all(text != seat.name for seat in seats))
        seats.append(Seat(name, None if bot else secrets.token_urlsafe(18), bot))
    if not any(seat.token for seat in seats):
        raise UsageError("Give at least one seat to a person.")
    return tuple(seats)
