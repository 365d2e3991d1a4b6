"""A table on a simulated clock, so that tests can compare when each message is sent."""

import asyncio
import json
import selectors

from rulekit.table import autoplay, room
from rulekit.table.catalog import Catalog
from rulekit.table.page import Page
from rulekit.table.settings import ServerSettings

# Anyone may match the card that is turned up. With advice, seat 2 never does.
SNAP = """\
rulekit: 1
name: Snap
players: 4
ranks: [1, 2, 3, 4, 5, 6]
suits: [C, D, H, S]
zones:
  stock: {seen_by: nobody}
  spare: {seen_by: nobody, layout: aside}
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner}
deal: {from: stock, each_player: {hand: 3}}
answers:
  match:
    about: Lay a card of the same rank.
    choose: {card: me.hand}
    require: {same: {about: The ranks differ., is: card.rank == pile.top.rank}}
    advice: -1 if me == players[2] else 1
    do: move card to pile
phases:
  play:
    actions:
      flip:
        do:
          - deal 1 from stock to pile
          - invite others to match
ending: {when: not stock, score: 0}
"""


def snap_position(stock, *hands):
    zones = {f"hand.{seat}": hand for seat, hand in enumerate(hands)}
    return {"phase": "play", "zones": {"stock": stock, **zones}, "rest": "spare"}


class _Clock(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "everything is waiting, and for no timer"
        self.now += timeout
        return []


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.clock = _Clock()
        super().__init__(self.clock)

    def time(self):
        return self.clock.now


def run_simulated(monkeypatch, scenario):
    """Runs a coroutine. Work for threads takes no time, and sleeping only seems to."""

    async def at_once(work, *arguments, **keywords):
        return work(*arguments, **keywords)

    monkeypatch.setattr(room, "run_in_threadpool", at_once)
    monkeypatch.setattr(room, "think", at_once)
    monkeypatch.setattr(autoplay, "think", at_once)
    with asyncio.Runner(loop_factory=_Loop) as runner:
        return runner.run(scenario)


def room_for(match, pace=1):
    return room.Room(
        match.header, match.journal, Catalog(None, ()), ServerSettings(pace=pace), match
    )


class Guest:
    """A seat at a simulated table. `heard` has each message with the time at which it came."""

    def __init__(self, table, seat):
        self.table, self.seat, self.heard, self.page = table, seat, [], None

    async def join(self):
        """As opening the page again."""
        token = self.table.header.seats[self.seat].token
        old, self.page = self.page, await self.table.join(token)
        while not self.page.outbox.empty():
            self._hear(json.loads(self.page.outbox.get_nowait()))
        self.page.send = self._hear
        if isinstance(old, Page):
            old.send = lambda _: None
            self.table.leave(old)
        return self

    def _hear(self, message):
        self.heard.append((round(asyncio.get_running_loop().time(), 6), message))

    def last(self, kind):
        return next(message for _, message in reversed(self.heard) if message["type"] == kind)

    @property
    def moves(self):
        return [gesture["move"] for gesture in self.last("frame")["gestures"]]

    async def send(self, kind, **fields):
        """Gives the last message that it has heard by then."""
        now = {"number": self.last("table")["number"], "at": self.last("frame")["at"]}
        await self.table.handle(self.page, {"type": kind, **now, **fields})
        return self.heard[-1][1]
