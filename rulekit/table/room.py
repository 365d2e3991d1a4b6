"""A table while the server runs: the pages that are open on it, and what they ask for.

All engine work runs in threads, one move of a table at a time, so no table holds up another.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool

from rulekit.errors import (
    IllegalMove,
    RuleError,
    RuleFileError,
    RulekitError,
    SavedGameError,
    SettingError,
    UsageError,
)
from rulekit.game import Events
from rulekit.live import DECLINE, is_secret_invitation
from rulekit.table import seating, table_file
from rulekit.table.autoplay import Autoplay, Step
from rulekit.table.catalog import Catalog, in_words
from rulekit.table.evening import Evening
from rulekit.table.journal import Journal, JournalHeader, Seat, Stamp, stamp
from rulekit.table.layout import Json
from rulekit.table.match import Match
from rulekit.table.pacing import beats, bot_failure, think, unstored
from rulekit.table.page import GONE, REPLACED, Page
from rulekit.table.presence import Presence
from rulekit.table.refusals import answer_why
from rulekit.table.rule_watch import UNCHANGED, RuleWatch
from rulekit.table.sets import continuations, hinted_set
from rulekit.table.settings import PAGES_PER_SEAT, WAIT_SECONDS, ServerSettings

_ABANDONED_SECONDS = 30 * 24 * 3600


class Room:
    """A stored game is played again only when somebody first asks for it."""

    def __init__(
        self,
        header: JournalHeader,
        journal: Journal,
        catalog: Catalog,
        settings: ServerSettings,
        match: Match | None = None,
    ) -> None:
        self.journal = journal
        self.evening = Evening(header, journal)
        self.presence = Presence(settings.grace, self._tell_presence)
        self.pages: list[Page] = []
        self.closed = False
        self._stored = header
        self._catalog = catalog
        self._settings = settings
        self._match = match
        self._lock = asyncio.Lock()
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self._rules = RuleWatch(catalog, match) if match else None
        self._autoplay = Autoplay(settings.pace, self.pages)
        self._kept_at: tuple[Stamp, bool] | None = None
        self._found_at = int(self.last_move)

    @property
    def header(self) -> JournalHeader:
        return self._match.header if self._match else self._stored

    @property
    def dealt(self) -> int:
        """For a file that does not say, its age when found. Its age now could tell of a decline."""
        return self.header.dealt or self._found_at

    async def match(self) -> Match:
        """Raises RulekitError if the stored game cannot be played again."""
        async with self._lock:
            return await self._current()

    async def _current(self) -> Match:
        """The game that the file holds. If that was replaced, the pages are shown the new one."""
        if self.closed:
            raise UsageError("The host has closed this table.")
        stored = self.header, self.journal, self._settings.bots
        match = await run_in_threadpool(table_file.resume, *stored, self._match)
        if match is not self._match:
            await self._switch_to(match)
        return match

    async def _switch_to(self, match: Match) -> None:
        self._match, self.journal = match, match.journal
        self._rules = RuleWatch(self._catalog, match)
        self._autoplay.start_clock(match)
        for page in list(self.pages):
            try:
                page.seat = seating.seat_of(match.header, page.token)
            except seating.NoSuchSeat:
                page.close(GONE, "The seats have changed, and this one is no longer yours.")
                self.pages.remove(page)
        for page in list(self.pages):
            await self._greet(page, match)
        self._tell_presence()
        self._wake_bots()

    @property
    def last_move(self) -> float:
        try:
            return self.journal.path.stat().st_mtime
        except OSError:
            return 0

    async def is_spare(self) -> bool:
        """Whether nobody has it open, and its game is over or long abandoned.

        A game is replayed only if the file does not say that it is on, and once for each change.
        """
        abandoned = time.time() - self.last_move > _ABANDONED_SECONDS
        now = stamp(self.journal.path), abandoned
        if self.pages or now == self._kept_at:
            return False
        stored = self.header, self.journal, self._settings.bots
        if now[0] and not await run_in_threadpool(table_file.is_done_with, *stored, abandoned):
            self._kept_at = now
            return False
        return not self.pages and not self.closed and now[0] == stamp(self.journal.path)

    async def join(self, token: str, reads: bool = False) -> Page:
        """Raises RulekitError as `match` does, and NoSuchSeat."""
        async with self._lock:
            match = await self._current()
            page = Page(seat := seating.seat_of(match.header, token), token, reads)
            if stood_in := match.header.seats[seat].stand_in:
                # Even if this cannot be stored, no bot plays for somebody who is here.
                with suppress(OSError):
                    await self._amend(seating.changed(match.header.seats, seat, stand_in=False))
            if not self.pages:
                self._autoplay.start_clock(match, self._autoplay.beats)
            await self._greet(page, match)
            if stood_in:
                page.send({"type": "back"})
            self.pages.append(page)
            for old in [other for other in self.pages if other.seat == seat][:-PAGES_PER_SEAT]:
                old.close(REPLACED, "This seat is open in too many other pages.")
                self.pages.remove(old)
            self._tell_presence()
        self._wake_bots()
        return page

    async def claim(self, number: int, seat: int, name: str) -> str:
        """Gives an open seat's token to whoever asks first. Raises RulekitError."""
        async with self._lock:
            before = (await self._current()).header
            if number != before.number:
                raise UsageError("A new game has been dealt meanwhile. Pick a seat again.")
            try:
                await self._amend(seating.claimed(before, seat, name))
            except OSError as error:
                raise SavedGameError(f"The seat was not taken. {unstored(error)}") from None
        return before.seats[seat].token or ""

    async def _amend(self, seats: tuple[Seat, ...]) -> None:
        """Stores a change to the seats of the game in play, and tells the pages. Raises OSError."""
        match = self._match
        assert match
        renamed = [seat.name for seat in seats] != [seat.name for seat in match.header.seats]
        await run_in_threadpool(match.amend, seats=seats)
        for page in list(self.pages) if renamed else ():
            await self._greet(page, match)
        self._tell_presence()

    async def _greet(self, page: Page, match: Match) -> None:
        last = await run_in_threadpool(self.evening.last_before, match)
        about = {"pace": self._settings.pace, "last": last and last[1].result}
        about["host"] = self.presence.may_host(match.header, page.seat)
        page.send(await run_in_threadpool(match.welcome, page.seat) | about)
        frame = await run_in_threadpool(match.frame, page.seat)
        page.send(frame | self._autoplay.countdown(match))
        if self._rules and self._rules.told != UNCHANGED:
            page.send(self._rules.told)

    def leave(self, page: Page) -> None:
        if page in self.pages:
            held = self._autoplay.readers(self._match)
            self.pages.remove(page)
            self._tell_presence()
            if held:
                self._play_on()

    async def close(self) -> None:
        """Put the table away. Raises OSError and then keeps it."""
        async with self._lock:
            await run_in_threadpool(table_file.archive, self.header, self.journal)
            self.closed = True
            for page in self.pages:
                page.close(GONE, "The host has closed this table.")
            self.pages.clear()

    async def handle(self, page: Page, request: Json) -> None:
        """Answer a page's request, whatever it holds."""
        what = "move" if request.get("type") == "move" else "change"
        try:
            async with self._lock:
                await self._answer(page, request)
        except IllegalMove as error:
            page.send({"type": "error", "text": error.refusal.text})
        except SettingError as error:
            page.send({"type": "error", "text": in_words(error)})
        except (RuleError, RuleFileError) as error:
            page.send({"type": "error", "text": f"That {what} runs into a mistake in the rules."})
            page.send({"type": "fault", "text": str(error)})
        except RulekitError as error:
            page.send({"type": "error", "text": str(error)})
        except OSError as error:
            page.send({"type": "error", "text": f"The {what} was not made. {unstored(error)}"})
        self._wake_bots()

    async def _answer(self, page: Page, request: Json) -> None:
        shown, match = self._match, await self._current()
        if match is not shown:
            raise UsageError("The table's file was replaced. The game goes on from there.")
        if page not in self.pages:
            return  # It has lost its seat, or its connection.
        match request:
            case {"type": "greet"}:
                await self._greet(page, match)
                return self._tell_presence()
            case {"type": "again" | "read", "number": int(n)} if n < match.header.number:
                if "seats" not in request:
                    return  # An earlier press has dealt the next game, so nothing is left to do.
        if request.get("number") != match.header.number:
            raise UsageError("That was meant for an earlier game.")
        match request.get("type"):
            case "again":
                return await self._deal_again(page, match, request.get("seats"))
            case "wait":
                return await self._set_wait(page, match, request.get("seconds"))
            case "read":
                return self._read(page, match, request)
            case "stand_in":
                return await self._stand_in(match, request.get("seat"))
            case "name":
                name = request.get("name")
                return await self._amend(seating.renamed(match.header.seats, page.seat, name))
        at, undone = match.at, match.header.taken_back
        if (request.get("at"), request.get("taken_back", undone)) != (at, undone):
            raise UsageError("The game has moved on since then.")
        match request:
            case {"type": "take_back"}:
                await self._take_back(match, page.seat)
            case {"type": "why"}:
                reason = await run_in_threadpool(answer_why, match.state.view(page.seat), request)
                page.send({"type": "refusal", "at": at, **reason})
            case {"type": "move" | "hint" | "set"} if not match.may_move(page.seat):
                raise UsageError(
                    "The game is over." if match.state.over else "It is not your turn."
                )
            case {"type": "move", "move": str(move), "then": list(more)}:
                for each in move, *more:
                    await self._choose(match, page.seat, str(each))
            case {"type": "move", "move": str(move)}:
                await self._choose(match, page.seat, move)
            case {"type": "set", "cards": list(spots)} if all(type(s) is str for s in spots):
                found = await run_in_threadpool(continuations, match.state.view(page.seat), spots)
                page.send({"type": "set", "at": at, "cards": spots, **found})
            case {"type": "hint"}:
                self._start(("hint", page.seat), lambda: self._hint(page.seat))
            case _:
                raise UsageError("The server does not understand that request.")

    async def _choose(self, match: Match, seat: int, move: str) -> None:
        """Among people, a secret invitation runs its time: an early end would show who could."""
        state = match.state
        if len(match.header.tokens) > 1 and is_secret_invitation(state):
            if refusal := await run_in_threadpool(partial(state.why_not, move, seat=seat)):
                raise IllegalMove(move, refusal)
            if match.game.parse_move(move, state.phase).action == DECLINE:
                match.hold_decline(seat)
                return await self._show(match, None, [seat])
        if not await self._play(match, seat, move):
            await self._show(match, None, [seat])

    async def _take_back(self, match: Match, seat: int) -> None:
        earlier = await run_in_threadpool(match.take_back, seat)
        if match.last_moves.is_secret(seat):
            self._match = earlier
            return await self._show(earlier, None, [seat])
        await self._switch_to(earlier)
        self._tell_all({"type": "taken_back", "seat": seat})

    async def _play(self, match: Match, seat: int, move: str) -> bool:
        """Whether every seat saw the move. If not, nothing has been sent."""
        events = await run_in_threadpool(match.play, seat, move)
        if events is None:
            return False
        self._autoplay.start_clock(match, await run_in_threadpool(beats, events))
        await self._show(match, events, range(match.game.players))
        return True

    async def _show(self, match: Match, events: Events | None, seats: Iterable[int]) -> None:
        countdown = self._autoplay.countdown(match)

        async def show(seat: int) -> None:
            frame = await run_in_threadpool(match.frame, seat, events) | countdown
            for page in (page for page in self.pages if page.seat == seat):
                page.send(frame)

        # A frame with choices takes longer to make, which no other seat should notice.
        await asyncio.gather(*map(show, sorted({page.seat for page in self.pages} & set(seats))))

    async def _set_wait(self, page: Page, match: Match, seconds: object) -> None:
        if not (self.presence.may_host(match.header, page.seat) and match.header.wait):
            raise UsageError("Only the host of a game with invitations can set their time.")
        if type(seconds) is not int or seconds not in WAIT_SECONDS:
            raise UsageError(f"The time to answer is from 1 to {WAIT_SECONDS[-1]} seconds.")
        await run_in_threadpool(match.amend, wait=seconds)
        self._tell_all({"type": "wait", "seconds": seconds})

    async def _hint(self, seat: int) -> None:
        """Thinks again if the seat has moved meanwhile and is still on turn."""
        thought_about = None
        while (
            (match := self._match) and (match, match.at) != thought_about and match.may_move(seat)
        ):
            thought_about, view = (match, match.at), match.state.view(seat)
            try:
                move = await think(match.hints.hint, view)
                answer = {"type": "hint", "at": thought_about[1], "move": move}
                answer |= hinted_set(view, move)
            except RulekitError as error:
                answer = {"type": "error", "text": f"There is no hint: {error}"}
            if self._match is match and match.at == thought_about[1]:
                for page in (page for page in self.pages if page.seat == seat):
                    page.send(answer)

    async def _stand_in(self, match: Match, seat: object) -> None:
        if type(seat) is not int or seat not in self.presence.away:
            raise UsageError("A bot can play only for somebody who is away.")
        await self._amend(seating.changed(match.header.seats, seat, stand_in=True))

    async def _deal_again(self, page: Page, match: Match, wishes: object) -> None:
        seats, hosts = match.header.seats, self.presence.may_host(match.header, page.seat)
        if not (hosts or match.state.over):
            raise UsageError("Only the host can end a game that is still on.")
        if wishes is not None:
            if not hosts:
                raise UsageError("Only the host can change the seats.")
            seats = seating.next_seats(match.header, wishes, self._settings.bots, page.seat)
        assert self._rules
        table = self._rules, self.evening, self._settings
        await self._switch_to(await run_in_threadpool(table_file.deal_next, match, seats, *table))

    async def watch_rules(self) -> None:
        """Tell the pages if the rule files differ from the game's rules in a new way."""
        if rules := self._rules:
            news = await run_in_threadpool(rules.news)
            if rules is self._rules and news != rules.told:
                rules.told = news
                self._tell_all(news)

    def _read(self, page: Page, match: Match, request: Json) -> None:
        held = self._autoplay.readers(self._match)
        match.sheet.put_away(page.seat, request.get("deal"), request.get("everyone") is True)
        self._tell_presence()
        if held:
            self._play_on()

    def _play_on(self) -> None:
        """Once the last reader is done, an open invitation gets its whole time."""
        if (match := self._match) and not self._autoplay.readers(self._match):
            self._autoplay.start_clock(match)
            if countdown := self._autoplay.countdown(match):
                self._tell_all({"type": "countdown", "at": match.at, **countdown})
            self._wake_bots()

    def _wake_bots(self) -> None:
        if step := self._autoplay.step(self._match):
            self._start(step, partial(self._attend, step))

    async def _attend(self, step: Step) -> None:
        try:
            await self._autoplay.attend(step, partial(self._play_for, step))
        except (RulekitError, OSError) as error:
            if self._match is step.match:
                self._tell_all({"type": "fault", "text": bot_failure(error)})

    async def _play_for(self, step: Step, moves: dict[int, str]) -> bool:
        """Makes those of the moves that the step awaits, and says whether it awaits more."""
        async with self._lock:
            match = step.match
            if match.at != step.at or not self.pages or await self._current() is not match:
                return False
            if self._autoplay.step(match) != step:
                self._wake_bots()
                return False
            # A decline that was held for somebody stands, though a bot now plays for them.
            moves = {seat: match.chosen.get(seat, move) for seat, move in moves.items()}
            for seat, move in moves.items():
                if seat in match.state.actors and await self._play(match, seat, move):
                    self._wake_bots()
                    return False
            return True

    def _start(self, key: object, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self._tasks = {other: task for other, task in self._tasks.items() if not task.done()}
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(work())

    def _tell_presence(self) -> None:
        self.presence.tell(self.header, self.pages, self._autoplay.readers(self._match))

    def _tell_all(self, message: Json) -> None:
        for page in self.pages:
            page.send(message)
