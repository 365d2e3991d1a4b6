"""What one seat has observed since the deal, a whole move at a time. There is no secret in it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from rulekit.engine.events import Chose, Event

# A view is kept after so many moves, for a replay to begin from.
VIEW_EVERY = 8

Opening = Literal["start", "phase", "view"]


@dataclass(eq=False, repr=False, slots=True)
class Observation:
    """One whole move, with its answers and picks, as a link of a list. Only `memo` ever changes.

    The first link has no events, and its `opening` says where a replay begins: at the `start` of
    the game, on entering the `phase` of its `view`, which then deals, or just at its `view`.

    - `view`: the seat's view after the move, if it is kept. It is `news` if it may show a card
      that no event names, as after a deal.
    - `under_way`: the move has paused, or the seat is picking a set. No link follows such a one.
    - `own`: the ids of the seat's picks, answers and declines since anything else happened.
    - `waiting`: the event of its answer, if that waits for the others.
    - `asks`: it ends where a question has just been put. Some games are all questions, so a link
      also ends there, but never at an invitation: whether that waits is a secret.
    """

    previous: Observation | None
    events: tuple[Event, ...] = ()
    view: bytes | None = None
    news: bool = False
    under_way: bool = False
    own: tuple[int, ...] = ()
    waiting: Chose | None = None
    opening: Opening | None = None
    asks: bool = False
    number: int = 0
    memo: Any = None

    def __post_init__(self) -> None:
        self.number = self.previous.number + 1 if self.previous else 0

    def backwards(self) -> Iterator[Observation]:
        link: Observation | None = self
        while link:
            yield link
            link = link.previous

    def links(self) -> list[Observation]:
        """All of them, from the first to this one."""
        return [*self.backwards()][::-1]
