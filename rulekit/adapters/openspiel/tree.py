"""The game tree, in which every `pick(n)` is a chance node with n equally likely outcomes."""

from dataclasses import dataclass
from typing import Any

from rulekit.adapters.openspiel.frames import Frames
from rulekit.adapters.openspiel.recall import Memory, Moment
from rulekit.adapters.text import view_lines
from rulekit.game import Event, Game
from rulekit.program.machine import Program
from rulekit.program.steps import Pick
from rulekit.program.traverse import descendants, roots


class _OutcomeNeeded(Exception):
    def __init__(self, width: int) -> None:
        self.width = width


@dataclass(frozen=True, slots=True)
class Node:
    """Immutable, so copies of a state share it.

    At a chance node, `move` (or the deal, if there is no `moment` yet) is under way: it has made
    `picks` and waits for one of `width` outcomes. Elsewhere `width` is 0.
    """

    frames: Frames
    moment: Moment | None
    move: int | None = None
    picks: tuple[int, ...] = ()
    width: int = 0

    def __deepcopy__(self, memo: object) -> "Node":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        position, memories = None, []
        if (moment := self.moment) is not None:
            position, seats = moment.state.position(), range(moment.state.game.players)
            memories = [moment.memory(seat, self.frames) for seat in seats]
        recalls, rows = [each.text for each in memories], [each.rows for each in memories]
        since = [(each.lines, each.phase, each.told) for each in memories]
        return StoredNode, (position, recalls, rows, self.move, self.picks, self.width, since)


@dataclass(frozen=True, slots=True)
class StoredNode:
    """What a node is pickled as: plain data, without the game."""

    position: dict[str, Any] | None
    recalls: list[str]
    rows: list[bytes]
    move: int | None
    picks: tuple[int, ...]
    width: int
    # The rest of each seat's Memory. The first release did not store it.
    since: list[tuple[list[str], str, list[Event]]] | None = None

    def restore(self, game: Game, frames: Frames) -> Node:
        moment = None
        if self.position is not None:
            state, seats = game.new(0, self.position), range(game.players)
            since = self.since or [(view_lines(state.view(s)), state.phase, []) for s in seats]
            rows = self.rows or [b""] * game.players
            moment = Moment.remembering(
                state, {s: Memory(self.recalls[s], rows[s], *since[s]) for s in seats}
            )
        return Node(frames, moment, self.move, self.picks, self.width)


def root(game: Game, frames: Frames) -> Node:
    return _attempt(game, Node(frames, None), None, ())


def child(game: Game, node: Node, action: int) -> Node:
    """The node after a chance outcome or a move's id. Raises IllegalMove for a wrong move."""
    if node.width:
        return _attempt(game, node, node.move, (*node.picks, action))
    return _attempt(game, node, action, ())


def _attempt(game: Game, node: Node, move: int | None, picks: tuple[int, ...]) -> Node:
    """Runs the move from its start, as far as `picks` take it: the engine cannot be paused."""
    frames, before = node.frames, node.moment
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
            return Node(frames, Moment(state, state.opening))
        state, made = before.state.copy(), game.move(move)
        return Node(frames, Moment(state, state.apply(made, chance=pick), before, made))
    except _OutcomeNeeded as needed:
        return Node(frames, before, move, picks, needed.width)


def widest_pick(program: Program) -> int:
    """The most outcomes that a chance node can have: a shuffle's, or a `pick` step's."""
    lists = [node.items.type for node in descendants(*roots(program)) if isinstance(node, Pick)]
    return max([len(program.deck.cards), *(getattr(kind, "max_length", 1) for kind in lists)])
