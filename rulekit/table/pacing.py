"""Runs a table's bots in threads, paces their moves, and words their failures."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from itertools import groupby
from typing import Any, TypeVar

from rulekit.diagnostics import printable
from rulekit.errors import BotError, RuleError, RulekitError, SavedGameError
from rulekit.game import Events

T = TypeVar("T")
logger = logging.getLogger(__name__)


async def think(work: Callable[[Any], T], subject: object) -> T:
    """Run a bot in a thread of its own, so that slow ones can use up no pool and delay no exit."""
    result: Future[T] = Future()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work(subject))
            except RulekitError as error:
                result.set_exception(error)
            except Exception as error:
                logger.exception("a bot broke down")
                result.set_exception(BotError(f"the bot raised {type(error).__name__}"))

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)


def beats(events: Events) -> float:
    """A move's delay, as a multiple of the pace. It reads only what every seat sees."""
    seen = events.seen_by(None)
    flights = len(list(groupby((e.source, e.target) for e in seen if e.kind == "move")))
    # The end of an invitation that nobody took up needs no time to sink in.
    least = 0.6 if any(e.kind == "action" for e in seen) else 0.1
    least += 0.5 * any(e.kind == "flip" for e in seen)
    return min(4.0, least + 0.45 * flights + sum(e.kind in ("deal", "show") for e in seen))


def unstored(error: OSError) -> str:
    return f"The server cannot store it: {error.strerror}."


def bot_failure(error: RulekitError | OSError) -> str:
    if isinstance(error, RuleError | SavedGameError):
        return str(error)
    if isinstance(error, OSError):
        return f"A bot's move was not made. {unstored(error)} Reload to try again."
    # A bot's error message may reveal its cards.
    logger.error("%s", printable(str(error)))
    return "A bot has failed; the server's terminal says how. Reload to try again."
