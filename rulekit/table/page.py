"""One open page, as a queue of what is to be sent to it."""

import asyncio
import json

from rulekit.table.layout import Json
from rulekit.table.settings import WAITING_MESSAGES

# Close codes. After one from 4000, the page does not connect again.
TRY_AGAIN = 1013
GONE = 4404
REPLACED = 4409
DAMAGED = 4500


class Page:
    """`outbox` has texts, and at last a close code and its reason. `seat` follows the `token`.

    Play waits after a deal for a page that `reads` the result, and says when it has.
    """

    def __init__(self, seat: int, token: str, reads: bool = False) -> None:
        self.token = token
        self.seat = seat
        self.reads = reads
        self.outbox: asyncio.Queue[str | tuple[int, str]] = asyncio.Queue()

    def send(self, message: Json) -> None:
        if self.outbox.qsize() < WAITING_MESSAGES:
            self.outbox.put_nowait(json.dumps(message, separators=(",", ":")))
        elif self.outbox.qsize() == WAITING_MESSAGES:
            self.close(TRY_AGAIN, "This page fell too far behind.")

    def close(self, code: int, reason: str) -> None:
        self.outbox.put_nowait((code, reason))
