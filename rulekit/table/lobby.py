"""All of a server's tables: opening them, finding them by a seat's token, and closing them."""

import asyncio
import hashlib
import itertools
import logging
import secrets
import unicodedata
from collections.abc import Sequence

from starlette.concurrency import run_in_threadpool

from rulekit.diagnostics import printable
from rulekit.errors import RulekitError, SavedGameError, UsageError
from rulekit.saves import SavedGame
from rulekit.table.catalog import Catalog
from rulekit.table.journal import JournalHeader, Seat
from rulekit.table.match import begin
from rulekit.table.room import Room
from rulekit.table.settings import NAME_LENGTH, ServerSettings
from rulekit.table.store import Store
from rulekit.table.table_file import UNRESTORABLE

logger = logging.getLogger(__name__)

_WATCH_SECONDS = 0.4
_BOT_NAMES = (
    *("Oak", "Birch", "Cedar", "Maple", "Pine", "Spruce", "Larch", "Elm"),
    *("Ash", "Yew", "Fir", "Hazel", "Teak", "Rowan", "Willow", "Juniper"),
)


class NoSuchSeat(RulekitError):
    pass


class LobbyFull(RulekitError):
    pass


class Lobby:
    def __init__(self, store: Store, catalog: Catalog, settings: ServerSettings) -> None:
        """Takes up the stored tables. One that cannot be read is reported and left alone."""
        self.catalog = catalog
        self.settings = settings
        self.rooms: list[Room] = []
        self._store = store
        self._seats: dict[bytes, tuple[Room, int]] = {}
        self._opening = asyncio.Lock()
        self._scan()

    def _scan(self) -> None:
        for header, journal in self._store.scan([(r.header, r.journal) for r in self.rooms]):
            self._add(Room(header, journal, self.catalog, self.settings))

    def _add(self, room: Room) -> None:
        self.rooms.append(room)
        for number, seat in enumerate(room.header.seats):
            if seat.token:
                self._seats[_digest(seat.token)] = room, number

    async def find(self, token: str) -> tuple[Room, int]:
        """Raises NoSuchSeat, or SavedGameError for a seat in a file that cannot be read."""
        if (key := _digest(token)) not in self._seats:
            # Its file may have been put back or mended since the start.
            async with self._opening:
                self._scan()
        if found := self._seats.get(key):
            return found
        if any(key in map(_digest, tokens) for tokens in self._store.unreadable.values()):
            raise SavedGameError(UNRESTORABLE)
        raise NoSuchSeat("There is no such seat. Its table may have been closed.")

    async def open(self, request: object) -> str:
        """Open the table that a page asks for, and give the host's token. Raises RulekitError."""
        # No table is closed for a request that is then refused.
        header, start = await run_in_threadpool(self._plan, request)
        async with self._opening:
            if len(self.rooms) >= self.settings.max_tables:
                await self._close(await self._oldest_spare())
            match = await run_in_threadpool(begin, header, start, self._store.new_journal())
            self._add(Room(match.header, match.journal, self.catalog, self.settings, match))
        return header.tokens[0]

    def _plan(self, request: object) -> tuple[JournalHeader, SavedGame]:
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
        seats, files = _seats(wishes, self.settings.bots), self.catalog.own_files(key, variants)
        position = self.catalog.position_for(key, game.players)
        start = SavedGame(game, self.settings.seed_for(0), [], position)
        start.start()  # The deal may run into a mistake in the rules.
        wait = self.settings.wait
        return JournalHeader(0, key, tuple(variants), seats, {}, files=files, wait=wait), start

    async def close(self, room: Room) -> None:
        async with self._opening:
            await self._close(room)

    async def _close(self, room: Room) -> None:
        # Copies of its file are noted while they are still copies, or they would reopen it.
        self._scan()
        try:
            await room.close()
        except OSError as error:
            raise SavedGameError(f"The table cannot be deleted: {error.strerror}.") from None
        self.rooms = [other for other in self.rooms if other is not room]
        self._seats = {key: found for key, found in self._seats.items() if found[0] is not room}

    async def _oldest_spare(self) -> Room:
        for room in sorted(self.rooms, key=lambda room: room.last_move):
            if await room.is_spare():
                return room
        raise LobbyFull(f"All {self.settings.max_tables} tables are in use. Close one first.")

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
