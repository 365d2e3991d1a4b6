"""All of a server's tables: opening them, finding them by a seat's token, and closing them."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import replace

from starlette.concurrency import run_in_threadpool

from rulekit.errors import RulekitError, SavedGameError, UsageError
from rulekit.saves import SavedGame
from rulekit.table.catalog import Catalog
from rulekit.table.journal import JournalHeader
from rulekit.table.match import begin, table_bots
from rulekit.table.room import Room
from rulekit.table.seating import NoSuchSeat, first_seats, is_same_key, new_key
from rulekit.table.settings import ServerSettings
from rulekit.table.store import Store
from rulekit.table.table_file import UNRESTORABLE

logger = logging.getLogger(__name__)

_WATCH_SECONDS = 0.4


class LobbyFull(RulekitError):
    pass


class Lobby:
    def __init__(self, store: Store, catalog: Catalog, settings: ServerSettings) -> None:
        """Takes up the stored tables. One that cannot be read is reported and left alone."""
        self.catalog = catalog
        self.settings = settings
        self.rooms: list[Room] = []
        self._store = store
        self._opening = asyncio.Lock()
        self._scan()

    def _scan(self) -> None:
        for header, journal in self._store.scan([(r.header, r.journal) for r in self.rooms]):
            self.rooms.append(Room(header, journal, self.catalog, self.settings))

    async def find(self, token: str) -> Room:
        """Raises NoSuchSeat, or SavedGameError for a seat in a file that cannot be read."""
        return await self._find(token, lambda header: header.tokens, NoSuchSeat())

    async def find_invited(self, key: str) -> Room:
        """The table of an invitation link. Raises as `find` does."""
        missing = NoSuchSeat("There is no such invitation. Its table may have been closed.")
        return await self._find(key, lambda header: [header.join], missing)

    async def _find(
        self, key: str, keys_of: Callable[[JournalHeader], Iterable[str | None]], missing: Exception
    ) -> Room:
        def is_among(keys: Iterable[str | None]) -> bool:
            return any(is_same_key(key, other) for other in keys)

        def search() -> Room | None:
            return next((room for room in self.rooms if is_among(keys_of(room.header))), None)

        if not (room := search()):
            # Its file may have been put back or mended since the start.
            async with self._opening:
                self._scan()
        if room := room or search():
            return room
        if any(map(is_among, self._store.unreadable.values())):
            raise SavedGameError(UNRESTORABLE)
        raise missing

    async def open(self, request: object) -> str:
        """Open the table that a page asks for, and give the host's token. Raises RulekitError."""
        # No table is closed for a request that is then refused.
        header, start = await run_in_threadpool(self._plan, request)
        async with self._opening:
            if len(self.rooms) >= self.settings.max_tables:
                await self._close(await self._oldest_spare())
            match = await run_in_threadpool(
                begin, header, start, self._store.new_journal(header.id)
            )
            self.rooms.append(Room(match.header, match.journal, self.catalog, self.settings, match))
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
        seats = first_seats(wishes, self.settings.bots)
        table_bots(seats, game, 0)  # A bot may not fit the game.
        files = self.catalog.own_files(key, variants)
        position = self.catalog.position_for(key, game.players)
        start = SavedGame(game, self.settings.seed_for(0), [], position)
        start.start()  # The deal may run into a mistake in the rules.
        wait = self.settings.wait
        header = JournalHeader(0, key, tuple(variants), seats, {}, files=files, wait=wait)
        return replace(header, join=new_key(), dealt=int(time.time())), start

    async def close(self, room: Room) -> None:
        async with self._opening:
            await self._close(room)

    async def _close(self, room: Room) -> None:
        # Copies of its file are noted while they are still copies, or they would reopen it.
        self._scan()
        try:
            await room.close()
        except OSError as error:
            raise SavedGameError(f"The table cannot be closed: {error.strerror}.") from None
        self.rooms = [other for other in self.rooms if other is not room]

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
