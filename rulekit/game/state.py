"""A game in progress, as the referee sees it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rulekit.engine import layout
from rulekit.engine.flow import Moves
from rulekit.engine.history import Entry, Events, Past, seat_number
from rulekit.engine.knowledge import Knowledge
from rulekit.engine.layout import MOVES_MADE, OUTCOME, PHASE, PLAYER, Data
from rulekit.engine.machine import SETBACKS, Picks
from rulekit.engine.moves import Move
from rulekit.engine.positions import write_position
from rulekit.engine.refusals import judge
from rulekit.errors import IllegalMove, Refusal
from rulekit.game.view import View
from rulekit.program.machine import Check
from rulekit.program.snapshot import Snapshot

if TYPE_CHECKING:
    from rulekit.game.game import Game


class State:
    """It holds every secret: give players and bots a `view`. `Game.new` makes one.

    `player` is the seat to move, or None once the game is `over`. They are not to be set.

    A move costs no more than the rules need. What the seats have learnt is worked out later, when
    a view or a position is asked for, from the moves made since the last time.
    """

    __slots__ = (
        "_counts",
        "_data",
        "_machine",
        "_moves",
        "_opening",
        "_past",
        "_plays",
        "_recent",
        "game",
        "over",
        "player",
        "seed",
    )

    def __init__(
        self,
        game: Game,
        seed: int,
        data: Data,
        moves: Moves,
        past: Past,
        opening: tuple[Data | None, Entry] = (None, None),
        counts: list[int] | None = None,
    ) -> None:
        self.game, self.seed, self._machine = game, seed, game.machine
        # The data is replaced by each move and never changed, so copies and events share it.
        self._data, self._moves, self._past, self._opening = data, moves, past, opening
        self._recent: list[Entry] = []
        self.over = not moves
        self.player: int | None = data[PLAYER] if moves else None
        self._counts = counts
        self._plays = self._machine.lean.plays if counts is None else None

    @classmethod
    def at(
        cls,
        game: Game,
        seed: int,
        data: Data,
        known: Knowledge | None,
        counts: list[int] | None = None,
    ) -> State:
        """A state without a history."""
        moves = () if data[OUTCOME] else game.machine.legal(data, counts)
        return cls(game, seed, data, moves, Past((data, known)), counts=counts)

    @property
    def finished(self) -> bool:
        """Whether the game reached its ending. One that is over otherwise hit `max_moves`."""
        return not self._moves and bool(self._data[OUTCOME].finished)

    @property
    def phase(self) -> str:
        return self._machine.labels.phases.names[self._data[PHASE]]

    @property
    def moves_made(self) -> int:
        return int(self._data[MOVES_MADE])

    @property
    def scores(self) -> list[int]:
        """A score for each seat, also during play. Raises RuleError if the score fails."""
        outcome = self._data[OUTCOME]
        return list(outcome.scores if outcome else self._machine.scores(self._data))

    @property
    def winners(self) -> list[int]:
        """The winning seats: none until the game is finished."""
        return [] if self._moves else list(self._data[OUTCOME].winners)

    @property
    def payoffs(self) -> list[float]:
        """Each seat's `payoff`, or its share of the win. All are 0 during play."""
        return [0.0] * self.game.players if self._moves else list(self._data[OUTCOME].payoffs)

    @property
    def opening(self) -> Events:
        """What happened before the first move: nothing, for a game begun from a position."""
        return Events.of(self._machine, *self._opening)

    def moves(self) -> list[Move]:
        """The legal moves, by ascending id. There is one unless the game is over."""
        return [*self._moves]

    def advice(self) -> list[int]:
        """How much a sensible player likes each of `moves()`. Raises RuleError."""
        return self._machine.advice(self._data, self._moves)

    def why_not(self, move: Move | str) -> Refusal | None:
        """None if the move is legal, or else the rule that refuses it."""
        verdict = judge(self._machine, self._data, self._moves, move)
        return verdict if isinstance(verdict, Refusal) else None

    def apply(self, move: Move | str, chance: Callable[[int], int] | None = None) -> Events:
        """Makes a move. On IllegalMove or RuleError the state is as it was.

        `chance(n)`, if given, supplies the picks. Whatever it raises passes through.
        """
        # This loop is faster than `in`, which would ask each other move whether it is equal.
        for legal in self._moves:
            if legal is move:
                break
        else:
            return self._apply_with_care(move, chance)
        plays = self._plays
        if chance is not None or plays is None:
            return self._apply_with_care(move, chance)
        before = self._data
        data = before.copy()
        try:
            self._moves = moves = plays[legal.id](data, legal.id)
        except SETBACKS:
            pass
        else:
            self._data = data
            if moves:
                self.player = data[PLAYER]
            else:
                self.over, self.player = True, None
            self._recent.append(legal)
            # This is Events.of, without its call.
            events = Events()
            events._machine = self._machine
            events._before = before
            events._entry = legal
            return events
        return self._apply_with_care(move, None)

    def _apply_with_care(self, given: Move | str, chance: Callable[[int], int] | None) -> Events:
        before = self._data
        move = judge(self._machine, before, self._moves, given)
        if isinstance(move, Refusal):
            raise IllegalMove(str(given), move)
        picks = Picks(chance) if chance else None
        self._data, self._moves = self._machine.step(before, move, picks, self._counts)
        self.over = not self._moves
        self.player = None if self.over else self._data[PLAYER]
        entry = (move, tuple(picks.made)) if picks else move
        self._recent.append(entry)
        return Events.of(self._machine, before, entry)

    def copy(self) -> State:
        """An independent state with the same future. It takes constant time."""
        return State(self.game, self.seed, self._data, self._moves, self._now(), self._opening)

    def view(self, seat: int) -> View:
        """All that a seat sees and remembers, and nothing else."""
        seat = seat_number(seat, self.game.players)
        moves = self._moves if seat == self._data[PLAYER] else ()
        return View.of(self.game, seat, self._data, self._knowledge(), moves)

    def position(self) -> dict[str, Any]:
        """JSON data that `Game.new` accepts. It holds every secret, but no seed."""
        return write_position(self._machine, self._data, self._knowledge())

    def _now(self) -> Past:
        if self._recent:
            self._past, self._recent = Past(self._past, self._recent), []
        return self._past

    def _knowledge(self) -> Knowledge:
        return self._now().knowledge(self._machine)

    def snapshot(self) -> Snapshot:
        return layout.pack(self.game.program, self._data)

    def holds(self, check: Check) -> bool:
        """Whether an invariant or an expectation is true now. Raises RuleError."""
        return bool(self._machine.evaluate(check.condition, self._data))

    def count_rules(self, counts: list[int]) -> None:
        """From now on, adds to `counts[rule]` when an entry of `Program.rules` fires.

        That is in a move or in the listing of the moves after it. Copies do not count.
        """
        self._counts, self._plays = counts, None

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        known = self._knowledge()
        return _unpickled, (
            self.game,
            self.seed,
            self._data,
            known.places,
            known.among,
            self._opening,
        )

    def __repr__(self) -> str:
        turn = "over" if self.over else f"seat {self.player} to move"
        return f"<State of {self.game.name!r}: {self.phase}, {self.moves_made} moves made, {turn}>"


def _unpickled(game: Game, seed: int, data: Data, places: Any, among: Any, opening: Any) -> State:
    known = Knowledge(game.machine.sight)
    known.places, known.among = places, among
    state = State.at(game, seed, data, known)
    state._opening = opening
    return state
