"""The game tree, in which every `pick(n)` is a chance node with n equally likely outcomes."""

from dataclasses import dataclass
from typing import Any

from rulekit.adapters.openspiel.recall import Moment
from rulekit.game import Game
from rulekit.program.machine import Program
from rulekit.program.steps import Pick
from rulekit.program.walk import descendants


class _OutcomeNeeded(Exception):
    def __init__(self, width: int) -> None:
        self.width = width


@dataclass(frozen=True, slots=True)
class Node:
    """Immutable, so copies of a state share it.

    At a chance node, `move` (or the deal, if there is no `moment` yet) is under way: it has made
    `picks` and waits for one of `width` outcomes. Elsewhere `width` is 0.
    """

    moment: Moment | None
    move: int | None = None
    picks: tuple[int, ...] = ()
    width: int = 0

    def __deepcopy__(self, memo: object) -> "Node":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        position, recalls = None, []
        if self.moment is not None:
            position = self.moment.state.position()
            recalls = [self.moment.recall(seat) for seat in range(self.moment.state.game.players)]
        return StoredNode, (position, recalls, self.move, self.picks, self.width)


@dataclass(frozen=True, slots=True)
class StoredNode:
    """What a node is pickled as: plain data, without the game."""

    position: dict[str, Any] | None
    recalls: list[str]
    move: int | None
    picks: tuple[int, ...]
    width: int

    def restore(self, game: Game) -> Node:
        moment = None
        if self.position is not None:
            moment = Moment.remembering(game.new(0, self.position), self.recalls)
        return Node(moment, self.move, self.picks, self.width)


def root(game: Game) -> Node:
    return _attempt(game, None, None, ())


def child(game: Game, node: Node, action: int) -> Node:
    """The node after a chance outcome or a move's id. Raises IllegalMove for a wrong move."""
    if node.width:
        return _attempt(game, node.moment, node.move, (*node.picks, action))
    return _attempt(game, node.moment, action, ())


def _attempt(game: Game, before: Moment | None, move: int | None, picks: tuple[int, ...]) -> Node:
    """Runs the move from its start, as far as `picks` take it: the engine cannot be paused."""
    waiting = list(reversed(picks))

    def pick(width: int) -> int:
        if width <= 1:
            return 0
        if not waiting:
            raise _OutcomeNeeded(width)
        return waiting.pop()

    try:
        if before is None or move is None:
            state = game.new(0, chance=pick)
            return Node(Moment(state, state.opening))
        state = before.state.copy()
        return Node(Moment(state, state.apply(game.move(move), chance=pick), before))
    except _OutcomeNeeded as needed:
        return Node(before, move, picks, needed.width)


def widest_pick(program: Program) -> int:
    """The most outcomes that a chance node can have: a shuffle's, or a `pick` step's."""
    steps = [*program.deal]
    for phase in program.phases:
        steps += [*phase.enter, *phase.turn_start]
        for action in phase.actions:
            steps += action.body
    lists = [node.items.type for node in descendants(*steps) if isinstance(node, Pick)]
    return max([len(program.deck.cards), *(getattr(kind, "max_length", 1) for kind in lists)])
