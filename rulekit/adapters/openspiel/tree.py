"""The game tree. A chance node is a `pick(n)` or, with lazy chance, a card that is read."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from rulekit.adapters.openspiel.frames import Frames
from rulekit.adapters.openspiel.lazy_chance import Chances, Dealer, Draw, Pool, Undecided
from rulekit.adapters.openspiel.recall import Memory, Moment
from rulekit.adapters.text import view_lines
from rulekit.errors import IllegalMove, UsageError
from rulekit.game import Event, Game, Move, State
from rulekit.program.machine import Program
from rulekit.program.steps import Pick
from rulekit.program.traverse import descendants, roots

# Solvers walk the same tree again and again, so with lazy chance up to this much of it is kept.
_KEPT_BYTES = 1 << 28


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """Immutable, so copies of a state share it.

    At a chance node, `move` (or the deal, if there is no `moment` yet) is under way: it has made
    `picks` and waits for one of `width` outcomes. Elsewhere `width` is 0.

    With lazy chance, `pools` are the open cards of `moment`, and the outcomes may be a `draw`'s.
    `children` are those that have been made, if the tree keeps this node.
    """

    frames: Frames
    moment: Moment | None
    move: int | None = None
    picks: Chances = ()
    width: int = 0
    pools: tuple[Pool, ...] = ()
    draw: Draw | None = None
    children: dict[int, "Node"] | None = None

    def outcomes(self) -> list[tuple[int, float]]:
        if self.draw:
            return self.draw.outcomes(_pool(self, self.draw))
        return [(outcome, 1 / self.width) for outcome in range(self.width)]

    def __deepcopy__(self, memo: object) -> "Node":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        position, block, memories = None, None, []
        if (moment := self.moment) is not None:
            position, seats = moment.state.position(), range(moment.state.game.players)
            memories = [moment.memory(seat, self.frames) for seat in seats]
            if self.pools or any(isinstance(each, Pool) for each in self.picks):
                block = moment.state.game.tables.layout.pack(moment.state.snapshot())
        recalls, rows = [each.text for each in memories], [each.rows for each in memories]
        since = [(each.lines, each.phase, each.told) for each in memories]
        under_way = self.move, self.picks, self.width
        return StoredNode, (
            position,
            recalls,
            rows,
            *under_way,
            since,
            self.pools,
            self.draw,
            block,
        )


@dataclass(frozen=True, slots=True)
class StoredNode:
    """What a node is pickled as: plain data, without the game."""

    position: dict[str, Any] | None
    recalls: list[str]
    rows: list[bytes]
    move: int | None
    picks: Chances
    width: int
    # The rest of each seat's Memory. The first release did not store it.
    since: list[tuple[list[str], str, list[Event]]] | None = None
    pools: tuple[Pool, ...] = ()
    draw: Draw | None = None
    # Pools have cards by number, and a position has only faces.
    block: bytes | None = None

    def restore(self, game: Game, frames: Frames) -> Node:
        moment = None
        if self.position is not None:
            state, seats = self._state(game), range(game.players)
            since = self.since or [(view_lines(state.view(s)), state.phase, []) for s in seats]
            rows = self.rows or [b""] * game.players
            moment = Moment.remembering(
                state, {s: Memory(self.recalls[s], rows[s], *since[s]) for s in seats}
            )
        return Node(frames, moment, self.move, self.picks, self.width, self.pools, self.draw)

    def _state(self, game: Game) -> State:
        if self.block is None:
            return game.new(0, self.position)
        layout = game.tables.layout
        snapshot = layout.unpack(self.block) if len(self.block) == layout.size else None
        if not (snapshot and snapshot.fits(game.program)):
            raise UsageError("this state is of another game, or was stored by another release")
        return game.resume(snapshot)


class Tree:
    """Makes the nodes of one game. With lazy chance it keeps the first ones, up to a bound."""

    def __init__(self, game: Game, frames: Frames, *, lazy: bool) -> None:
        self._game, self._dealer = game, Dealer(game) if lazy else None
        self._room = _KEPT_BYTES // _node_bytes(game, frames) if lazy else 0
        self.root = self._kept(self._attempt(Node(frames, None), None, ()))

    def outcome_name(self, node: Node, outcome: int) -> str:
        cards = self._game.tables.labels.cards
        if node.draw is None or outcome not in range(len(cards)):
            return f"pick {outcome}"
        if node.draw.locates:
            return f"{cards[_pool(node, node.draw).cards[node.draw.place]]} at {outcome}"
        twins_before = cards[:outcome].count(cards[outcome])
        return f"card {cards[outcome]}" + f" (copy {twins_before + 1})" * bool(twins_before)

    def child(self, node: Node, action: int) -> Node:
        """The node after a chance outcome or a move's id. Raises UsageError or IllegalMove."""
        if node.children is None or not (self._room or action in node.children):
            return self._child(node, action)
        if action not in node.children:
            node.children[action] = self._kept(self._child(node, action))
        return node.children[action]

    def _kept(self, node: Node) -> Node:
        if not self._room:
            return node
        self._room = max(0, self._room - 1)
        return replace(node, children={})

    def _child(self, node: Node, action: int) -> Node:
        if not node.width:
            if node.moment and self._dealer:
                _check_legal(node.moment.state, self._game.move(action))
            return self._attempt(node, action, node.pools)
        if not node.draw:
            if not 0 <= action < node.width:
                last = node.width - 1
                raise UsageError(f"this chance node has outcomes 0 to {last}, not {action}")
            return self._attempt(node, node.move, (*node.picks, action))
        if action not in (possible := [outcome for outcome, _ in node.outcomes()]):
            raise UsageError(f"this chance node has the outcomes {possible}, not {action}")
        picks = list(node.picks)
        picks[node.draw.pool] = node.draw.answered(_pool(node, node.draw), action)
        return self._attempt(node, node.move, tuple(picks))

    def _attempt(self, node: Node, move: int | None, picks: Chances) -> Node:
        """Runs the move from its start, as far as `picks` take it: the engine cannot be paused."""
        before = node.moment.state if node.moment else None
        try:
            if self._dealer is None:
                return self._made(node, before, move, picks)
            if not picks:
                # With every card in its place, only a move that draws on chance needs a dry run.
                with suppress(Undecided):
                    return self._made(node, before, move, ())
            settled = self._dealer.settle(before, move, picks, len(node.pools))
        except Undecided as undecided:
            wanted = undecided.wanted
            waiting = Node(node.frames, node.moment, move, undecided.chances, pools=node.pools)
            if isinstance(wanted, int):
                return replace(waiting, width=wanted)
            waiting = replace(waiting, draw=wanted)
            return replace(waiting, width=len(waiting.outcomes()))
        return self._made(node, settled.before, move, settled.picks, settled.pools)

    def _made(
        self,
        node: Node,
        before: State | None,
        move: int | None,
        picks: Sequence[Pool | int],
        pools: tuple[Pool, ...] = (),
    ) -> Node:
        if before is None or move is None:
            state = self._game.new(0, chance=_replaying(picks))
            return Node(node.frames, Moment(state, state.opening), pools=pools)
        state, made = before.copy(), self._game.move(move)
        events = state.apply(made, chance=_replaying(picks))
        return Node(node.frames, Moment(state, events, node.moment, made), pools=pools)


def _check_legal(state: State, move: Move) -> None:
    """A dry run takes it on trust."""
    if move not in state.moves():
        if refusal := state.why_not(move):
            raise IllegalMove(str(move), refusal)
        raise UsageError(f"`{move}` has another id here than {move.id}")


def _pool(node: Node, draw: Draw) -> Pool:
    pool = node.picks[draw.pool]
    assert isinstance(pool, Pool)
    return pool


def _replaying(picks: Sequence[Pool | int]) -> Callable[[int], int]:
    waiting = [each for each in reversed(picks) if isinstance(each, int)]

    def pick(width: int) -> int:
        if width <= 1:
            return 0
        if not waiting:
            raise Undecided(picks, width)
        return waiting.pop()

    return pick


def _node_bytes(game: Game, frames: Frames) -> int:
    """A generous estimate for a node of which every seat has asked everything."""
    program = game.program
    view = 1_500 + 100 * (len(program.zones) + len(program.cells)) + 8 * len(program.deck.cards)
    row = 4 * frames.width * bool(frames.count)
    return 4_000 + 2 * game.tables.layout.size + game.players * (view + row)


def widest_pick(program: Program) -> int:
    """The most outcomes that a chance node can have: a shuffle's, or a `pick` step's."""
    lists = [node.items.type for node in descendants(*roots(program)) if isinstance(node, Pick)]
    return max([len(program.deck.cards), *(getattr(kind, "max_length", 1) for kind in lists)])
