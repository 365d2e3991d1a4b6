"""The result of each deal, the score sheet of the match, and who has yet to read them.

A seat's sheet is made of its masked events, and of its view as the deal ended.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rulekit.game import Event, Events, State, View
from rulekit.live import news_for
from rulekit.narrate import Line
from rulekit.program.steps import Redeal
from rulekit.program.traverse import Node, descendants, roots
from rulekit.table.layout import Json

Scores = list[int] | None


@dataclass(frozen=True, slots=True)
class _LastMove:
    """The move that ended the latest deals. It has several `steps` if it paused.

    `deals` has their numbers, by their place among the last step's endings.
    """

    before: State
    steps: tuple[Events, ...]
    after: State
    deals: dict[int, int]

    def final_round(self) -> Sequence[Events]:
        """The steps before the last, since the move came round to its first phase again.

        A draft is one long move, whose earlier picks are no part of the result.
        """
        again = (
            index + 1
            for index, step in enumerate(self.steps[:-1])
            if any(event.kind == "phase" and event.name == self.before.phase for event in step)
        )
        return self.steps[max(again, default=0) : -1]


class ScoreSheet:
    """`totals` has the scores at the start and after each deal, or None while they are secret.

    The `unread` seats have not put the latest result away, and play waits for the `awaited`.
    """

    def __init__(self, start: State) -> None:
        self.totals: list[Scores] = [start.view(0).scores]
        self.unread: set[int] = set()
        self.awaited: set[int] = set()
        program = start.game.program.written
        self._several = _redeals(*roots(program)) or any(p.starts_deal for p in program.phases)
        self._deals_by_hand = any(p.starts_deal and not _redeals(*p.enter) for p in program.phases)
        self._before, self._steps = start, list[Events]()
        self._last: _LastMove | None = None

    def record(self, before: State, seat: int, events: Events, after: State) -> None:
        """Takes note of a seat's step. Its events are read only if it may have ended a deal."""
        if not before.question:
            self._before, self._steps = before, []
            self.unread.discard(seat)
            self.awaited.discard(seat)
        self._steps.append(events)
        shuffled = self._several and after.drew_on_chance_since(before)
        if not (after.over or shuffled or self._deals_by_hand):
            return
        deals = {}
        for place, (_, view) in enumerate(_endings(events, after, 0)):
            # Cards that are dealt again at once, with nothing scored, were no deal.
            if not place or view.scores != self.totals[-1]:
                deals[place] = len(self.totals)
                self.totals.append(view.scores)
        if deals:
            self._last = _LastMove(self._before, tuple(self._steps), after, deals)
            self._before, self._steps = after, []
            self.unread = set(range(after.game.players))
            self.awaited = set() if after.over else set(self.unread)

    def put_away(self, seat: int, deal: object, for_everyone: bool) -> None:
        """A seat has read this deal's result. `for_everyone` stops the wait for the others."""
        if deal == len(self.totals) - 1:
            self.unread.discard(seat)
            self.awaited = set() if for_everyone else self.awaited - {seat}

    def ends_with(self, events: Events | None) -> bool:
        """Whether this step ended the latest deal."""
        return self._last is not None and self._last.steps[-1] is events

    def forget_old_news(self) -> None:
        """Who has read a result is not stored, so one that play has left behind counts as read."""
        if self._steps:
            self.unread, self.awaited = set(), set()

    def told(
        self,
        seat: int,
        narrate: Callable[[Sequence[Event]], list[Line]],
        picture: Callable[[View], Json],
    ) -> Json:
        """The score sheet, and the result of each deal that the last such move ended."""
        told = {"several": self._several, "totals": [*self.totals], "unread": seat in self.unread}
        if (last := self._last) is None:
            return told | {"deals": []}
        story = [line for step in last.final_round() for line in narrate(news_for(step, seat))]
        scores, deals = last.before.view(seat).scores, []
        for place, (seen, view) in enumerate(_endings(last.steps[-1], last.after, seat)):
            # Commentary passes over what follows a deal, but here that may be all of the next.
            story += narrate([event for event in seen if event.kind != "deal"])
            if place in last.deals:
                deal = {
                    "number": last.deals[place],
                    "log": [ln.to_json() for ln in story if ln.role not in ("heading", "result")],
                    "before_last_move": scores,
                    "view": picture(view) | {"player": None, "question": None},
                }
                deals.append(deal)
            story, scores = [], view.scores
        return told | {"deals": deals}


def _endings(events: Events, after: State, seat: int) -> list[tuple[list[Event], View]]:
    """As `Events.by_deal`, with the end of the game as the end of its last deal."""
    endings, rest = events.by_deal(seat)
    return [*endings, (rest, after.view(seat))] if after.over else endings


def _redeals(*nodes: Node) -> bool:
    return any(isinstance(node, Redeal) for node in descendants(*nodes))


def since_last_turn(told: Sequence[Json], seat: int) -> Sequence[Json]:
    """Of the steps that a seat was told, its own last move and all that came after it."""
    own = (
        index
        for index, step in enumerate(told)
        if any(event["kind"] == "action" and event["player"] == seat for event in step["events"])
    )
    return told[max(own, default=0) :]
