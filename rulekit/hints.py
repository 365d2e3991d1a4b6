"""Hints for people, which do not undo each other.

The search bot judges each position afresh. Among moves that are worth much the same, noise would
have it swap a card one way and then back.
"""

from collections import deque
from collections.abc import Hashable
from typing import SupportsIndex

from rulekit.bots import SeatedBot, seat_bots
from rulekit.bots.simple import Dice
from rulekit.errors import RuleError
from rulekit.game import Move, State, View
from rulekit.live import whole_move

# A card may have to go back in the end, as from a column of a patience to its foundation.
_HINTS_HEEDED = 12

# A card, where it came from and where it went.
_Route = tuple[str, str, str]


class Hints:
    """The hints of one game. It must be told of every move, and remembers only one seat's run."""

    def __init__(self) -> None:
        self._given: tuple[View, str] | None = None
        self._seat: int | None = None
        self._followed: deque[tuple[View, str]] = deque(maxlen=_HINTS_HEEDED)

    def note(self, seat: int, move: str) -> None:
        """A move has been made."""
        if seat != self._seat:
            self._seat = seat
            self._followed.clear()
        given, self._given = self._given, None
        if given and (given[0].seat, given[1]) == (seat, move):
            self._followed.append(given)

    def hint(self, view: View) -> str:
        """The search bot's whole move. Its random stream is independent of the game's seed.

        While there is another way on, it carries no card back that a hint of this run has moved,
        and leads to no position in which one was given. It searches twice at most.
        """
        followed = list(self._followed) if view.seat == self._seat else []
        move = _search(view, set())
        if followed and not view.question and not view.picked:
            steady = _Steadiness(view, followed)
            if steady.is_undone_by(move):
                barred = {each for each in view.usual_moves() if steady.is_undone_by(str(each))}
                other = _search(view, barred)
                move = move if steady.is_lost_by(other) else other
        self._given = view, move
        return move


class _Steadiness:
    def __init__(self, view: View, followed: list[tuple[View, str]]) -> None:
        self._seat, self._sample = view.seat, view.stand_in()
        self._positions = {_position(then) for then, _ in followed}
        self._ways_back = {
            (card, target, source)
            for then, move in followed
            for card, source, target in _try(then.stand_in(), view.seat, move)[1]
        }

    def is_undone_by(self, move: str) -> bool:
        after, routes = _try(self._sample, self._seat, move)
        # A move that only passes the turn leaves the cards as they were, too.
        returns = (
            after.player == self._seat and _position(after.view(self._seat)) in self._positions
        )
        return returns or not self._ways_back.isdisjoint(routes)

    def is_lost_by(self, move: str) -> bool:
        after, _ = _try(self._sample, self._seat, move)
        return after.over and self._seat not in after.winners


def _try(sample: State, seat: int, move: str) -> tuple[State, set[_Route]]:
    """The state after a move, and the routes of the cards that the seat chose and could see."""
    after, zones = sample.copy(), sample.view(seat).zones
    try:
        events = after.apply(move, seat=seat).seen_by(seat)
    except RuleError:
        return after, set()
    # Turning a stock over and over is no choice of cards.
    shifts = [event for event in events if event.kind == "move" and " " in move]
    return after, {
        (card, shift.source, shift.target)
        for shift in shifts
        for card in shift.cards
        if card and card in zones[shift.source].cards
    }


def _position(view: View) -> Hashable:
    turned = (*view.face_up.items(),), (*view.face_down.items(),)
    return view.phase, view.question, view.picked, turned, *view.vars.values(), *view.zones.values()


def _search(view: View, barred: set[Move]) -> str:
    """If every move is barred, none is."""
    search = seat_bots("search", view.game, view.moves_made)[view.seat].bot

    def choose(now: View, chance: Dice) -> Move | str | SupportsIndex:
        left = [move for move in now.moves() if move not in barred]
        return search(now.with_moves(left or now.moves()), chance)

    bot = SeatedBot("search", choose, view.seat, view.moves_made)
    return whole_move(view.stand_in().remembering(view.seat, view.observed), view.seat, bot.choose)
