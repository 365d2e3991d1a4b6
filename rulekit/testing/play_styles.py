"""Random policies for testing. Most are biased, since uniform play rarely reaches edge cases."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rulekit.game import Move, State
from rulekit.program import Program
from rulekit.program.chance import Chance

Taste = Literal["random", "advised", "first", "last"]
_TASTES: tuple[Taste, ...] = ("random", "advised", "first", "last")

KINDS = ("advised", "random", "lopsided", "mixed")

# A lopsided player makes one move in this many at random, which breaks most cycles.
_LAPSE = 12


@dataclass(frozen=True, slots=True)
class PlayStyle:
    """Takes its `favourite` action when it can, and chooses among moves by its `taste`."""

    taste: Taste
    favourite: str | None = None

    def choose(self, state: State, chance: Chance) -> Move:
        moves: Sequence[Move] = state.moves()
        if self.favourite is not None and not chance.pick(_LAPSE):
            return moves[chance.pick(len(moves))]
        if favoured := [move for move in moves if move.action == self.favourite]:
            moves = favoured
        elif self.taste == "advised":
            advice = state.advice()
            best = max(advice)
            moves = [move for move, liking in zip(moves, advice, strict=True) if liking == best]
        if self.taste in ("first", "last"):
            return moves[0 if self.taste == "first" else -1]
        return moves[chance.pick(len(moves))]


def seat_styles(kind: str, program: Program, chance: Chance) -> list[PlayStyle]:
    """A style for each seat, for a game of one of the KINDS."""
    if kind == "mixed":
        return [
            seat_styles(KINDS[chance.pick(3)], program, chance)[0] for _ in range(program.players)
        ]
    if kind == "lopsided":
        actions = [action.name for phase in program.phases for action in phase.actions] or [""]
        style = PlayStyle(_TASTES[chance.pick(len(_TASTES))], actions[chance.pick(len(actions))])
    else:
        style = PlayStyle("advised" if kind == "advised" else "random")
    return [style] * program.players
