"""The two bots that need only the legal moves and their advice."""

from typing import Protocol

from rulekit.game import Move


class Dice(Protocol):
    """A seat's own stream of chance. A bot that uses no other can be replayed from the seed."""

    def pick(self, n: int) -> int:
        """A number from 0 to n - 1."""


class MoveSource(Protocol):
    def usual_moves(self) -> list[Move]: ...
    def advice(self, *, usual: bool) -> list[int]: ...


def random(view: MoveSource, chance: Dice) -> Move:
    """Any usual move, each as likely as the next."""
    moves = view.usual_moves()
    return moves[chance.pick(len(moves))]


def advised(view: MoveSource, chance: Dice) -> Move:
    """One of the usual moves with the highest `advice`, at random."""
    moves, advice = view.usual_moves(), view.advice(usual=True)
    highest = max(advice)
    best = [move for move, liked in zip(moves, advice, strict=True) if liked == highest]
    return best[chance.pick(len(best))]
