"""Who is at a table, who has been gone for long enough to count as away, and who hosts it."""

import asyncio
from collections.abc import Callable, Sequence

from rulekit.table.journal import JournalHeader
from rulekit.table.layout import Json
from rulekit.table.page import Page


class Presence:
    """A person is away after `grace` seconds without a page, so that a reload costs nothing.

    While the host is away, whoever has been here longest hosts. `on_change` is called when
    somebody's grace runs out. People are told apart by token, since their seats may change.
    """

    def __init__(self, grace: float, on_change: Callable[[], None]) -> None:
        self.away: list[int] = []
        self.deputy: str | None = None
        self._grace = grace
        self._on_change = on_change
        self._away_from: dict[str, float] = {}
        self._timer: asyncio.TimerHandle | None = None

    def may_host(self, header: JournalHeader, seat: int) -> bool:
        return seat == header.host or header.seats[seat].token == self.deputy

    def tell(self, header: JournalHeader, pages: Sequence[Page], reading: list[int]) -> None:
        """Works out who is away and who hosts, and sends that to the pages."""
        here = [page.token for page in pages]
        away = self._away(header, here)
        self.away = [n for n, seat in enumerate(header.seats) if seat.open or seat.token in away]
        owner = header.seats[header.host].token
        if owner in here or self.deputy not in header.tokens:
            self.deputy = None
        if here and (self.deputy or owner) in away:
            self.deputy = here[0]
        message: Json = {
            "type": "present",
            "seats": sorted({page.seat for page in pages}),
            "reading": reading,
            "away": self.away,
            "open": [n for n, seat in enumerate(header.seats) if seat.open],
            "stand_ins": [n for n, seat in enumerate(header.seats) if seat.stand_in],
            "host": [seat.token for seat in header.seats].index(self.deputy or owner),
        }
        for page in pages:
            page.send(message | {"join": header.join if page.seat == message["host"] else None})

    def _away(self, header: JournalHeader, here: Sequence[str]) -> set[str]:
        loop = asyncio.get_running_loop()
        now = loop.time()
        # Somebody who has just claimed a seat gets the same time to open its page.
        gone = [s.token for s in header.seats if s.token and s.token not in here and not s.open]
        self._away_from = {token: self._away_from.get(token, now + self._grace) for token in gone}
        if self._timer:
            self._timer.cancel()
        if here and (later := [when for when in self._away_from.values() if when > now]):
            self._timer = loop.call_at(min(later), self._on_change)
        return {token for token, when in self._away_from.items() if when <= now}
