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
# One move in this many pays no heed to `usual`, as people may not.
_UNUSUAL = 8


@dataclass(frozen=True, slots=True)
class PlayStyle:
    """Takes its `favourite` action when it can, and chooses among moves by its `taste`."""

    taste: Taste
    favourite: str | None = None

    def choose(self, state: State, chance: Chance) -> Move:
        moves: Sequence[Move] = state.usual_moves()
        if state.game.program.has_usual and not chance.pick(_UNUSUAL):
            return _with_any_amount(state, moves[chance.pick(len(moves))].action, chance)
        if self.favourite is not None and not chance.pick(_LAPSE):
            return moves[chance.pick(len(moves))]
        if favoured := [move for move in moves if move.action == self.favourite]:
            moves = favoured
        elif self.taste == "advised":
            advice = state.advice(usual=True)
            best = max(advice)
            moves = [move for move, liking in zip(moves, advice, strict=True) if liking == best]
        if self.taste in ("first", "last"):
            return moves[0 if self.taste == "first" else -1]
        return moves[chance.pick(len(moves))]


def _with_any_amount(state: State, action: str, chance: Chance) -> Move:
    """One of an action's legal moves. Faults gather at the ends of a range, so it leans to them."""
    moves = [move for move in state.moves() if move.action == action]
    depth = chance.pick(max(1, len(moves) >> chance.pick(len(moves).bit_length())))
    return moves[depth if chance.pick(2) else -1 - depth]


def seat_styles(kind: str, program: Program, chance: Chance) -> list[PlayStyle]:
    """A style for each seat, for a game of one of the KINDS."""
    if kind == "mixed":
        return [
            seat_styles(KINDS[chance.pick(3)], program, chance)[0] for _ in range(program.players)
        ]
    if kind == "lopsided":
        actions = [action.name for action in program.actions] or [""]
        style = PlayStyle(_TASTES[chance.pick(len(_TASTES))], actions[chance.pick(len(actions))])
    else:
        style = PlayStyle("advised" if kind == "advised" else "random")
    return [style] * program.players
