"""The moves that no person makes: those of bots and stand-ins, and declines when time is up."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from rulekit.live import DECLINE, is_invited
from rulekit.table.layout import Json
from rulekit.table.match import Match
from rulekit.table.pacing import think
from rulekit.table.page import Page

_OPENING_BEATS = 2.0


class Step(NamedTuple):
    """A moment of a game, and the seats that bots play in it."""

    match: Match
    at: int
    bot_seats: frozenset[int]


class Autoplay:
    """`pages` is the room's own list. `beats` is how long the last move takes to show, in paces."""

    def __init__(self, pace: float, pages: Sequence[Page]) -> None:
        self.beats = _OPENING_BEATS
        self._pace = pace
        self._pages = pages
        self._stepped_at = self._lapses_at = 0.0

    def start_clock(self, match: Match, beats: float = _OPENING_BEATS) -> None:
        """The time to answer begins once the last move has been shown."""
        self.beats, self._stepped_at = beats, asyncio.get_running_loop().time()
        self._lapses_at = self._stepped_at + self._pace * beats + (match.header.wait or 0)

    def countdown(self, match: Match) -> Json:
        running = is_invited(match.state) and not self.readers(match)
        return {"seconds": round(self._seconds_left(), 1)} if running else {}

    def readers(self, match: Match | None) -> list[int]:
        """The people present for whom the result of a deal is still waiting."""
        awaited = match.sheet.awaited if match else set()
        return sorted({page.seat for page in self._pages if page.reads} & awaited)

    def step(self, match: Match | None) -> Step | None:
        """Bots play, and invitations lapse, only while somebody watches and nobody reads."""
        if not (match and self._pages) or self.readers(match):
            return None
        here, seats = {page.seat for page in self._pages}, enumerate(match.header.seats)
        bots = frozenset(n for n, seat in seats if seat.bot or (seat.stand_in and n not in here))
        return Step(match, match.at, bots)

    async def attend(self, step: Step, play: Callable[[dict[int, str]], Awaitable[bool]]) -> None:
        """Gives `play` the step's moves, by seat, for as long as it says that more are awaited.

        Raises BotError, RuleError, and what `play` does.
        """
        match, at, bot_seats = step
        state = match.state
        # Whoever plays alone keeps no secret from anyone who could feel the wait.
        alone = len(match.header.tokens) == 1
        acting = [s for s in state.actors if s in bot_seats or (alone and not match.may_move(s))]
        delay = self._pace * (max(1, self.beats) if state.question else self.beats)
        if is_invited(state):
            # How long the frames took to make depends on who can answer.
            spent = asyncio.get_running_loop().time() - self._stepped_at
            delay = max(delay - spent, delay / 4)
        if acting:
            bots = [think(partial(match.bots[s].move, seconds=delay), state) for s in acting]
            moves, _ = await asyncio.gather(asyncio.gather(*bots), asyncio.sleep(delay))
            if not await play(dict(zip(acting, moves, strict=True))):
                return
        if is_invited(state):
            while match.at == at and (seconds := self._seconds_left()):
                await asyncio.sleep(seconds)
            await play(dict.fromkeys(state.actors, DECLINE))

    def _seconds_left(self) -> float:
        return max(0.0, self._lapses_at - asyncio.get_running_loop().time())
