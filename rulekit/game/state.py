"""A game in progress, as the referee sees it."""

from __future__ import annotations

from collections.abc import Callable
from struct import Struct
from typing import TYPE_CHECKING, Any

from rulekit.engine.interface import Counts, Picks
from rulekit.engine.layout import MOVES_MADE, PHASE, PLAYER_BYTE, STATUS, members
from rulekit.engine.moves import Move
from rulekit.engine.observations import Observation
from rulekit.engine.questions import OpenQuestion, open_question
from rulekit.errors import IllegalMove, Refusal, UsageError
from rulekit.game.advice import advice
from rulekit.game.events import Cause, Events, seat_number
from rulekit.game.history import (
    PATIENT,
    Digest,
    Log,
    Ticket,
    as_actor,
    branch,
    issue,
    log_of_one_seat,
    made_patient,
    new_log,
    substituted,
)
from rulekit.game.pickles import pickled_state
from rulekit.game.pickles import state_of_version_1 as _unpickled  # noqa: F401
from rulekit.game.positions import write_position
from rulekit.game.view import View, payoffs
from rulekit.interpreter.refusals import GAME_OVER, NOT_YOUR_TURN, judge, text_of
from rulekit.program.machine import Check
from rulekit.program.snapshot import Snapshot, Status

if TYPE_CHECKING:
    from rulekit.game.game import Game

_registers = Struct(f"<{MOVES_MADE + 1}i").unpack_from


class State:
    """It holds every secret: give players and bots a `view`. `Game.new` makes one.

    `player` is the seat to move, or None once the game is `over`. They are not to be set.
    """

    __slots__ = (
        "_block", "_counts", "_log", "_moves", "_opening", "_tickets",
        "game", "over", "player", "seed",
    )  # fmt: skip

    def __init__(
        self,
        game: Game,
        seed: int,
        block: bytes,
        moves: list[Move],
        opening: Cause | None = None,
        counts: Counts | None = None,
        log: Log | None = None,
    ) -> None:
        self.game, self.seed, self._opening, self._counts = game, seed, opening, counts
        # Each move replaces these and never changes them, so copies, views and events share them.
        self._block, self._moves = block, moves
        self._log = log or new_log(opening or Digest(block))
        self._tickets: dict[int, Ticket] = {}
        self.over = not moves
        self.player: int | None = block[PLAYER_BYTE] if moves else None

    @classmethod
    def at(cls, game: Game, seed: int, block: bytes, counts: Counts | None = None) -> State:
        """A state without a history. Raises RuleError if its moves cannot be listed."""
        turn = (block, []) if _registers(block)[STATUS] else game.engine().resume(block, counts)
        return cls(game, seed, *turn, counts=counts)

    def _cells(self) -> list[int]:
        return self.game.tables.layout.cells.read(self._block)

    @property
    def question(self) -> OpenQuestion | None:
        """What a move that has paused is waiting for."""
        program = self.game.program
        return open_question(program, self._cells()) if program.pauses else None

    @property
    def actors(self) -> list[int]:
        """The seats that may move now, `player` first. Who they are may be a secret."""
        pauses, first = self.game.program.pauses, self.player
        if first is None or not (pauses and (question := self.question)):
            return [] if first is None else [first]
        cells, pending = self._cells(), pauses.control.pending
        return [first, *(s for s in question.players if s != first and cells[pending[s]])]

    def for_actor(self, seat: int) -> State:
        """A copy in which this one of the `actors` is `player`."""
        seat = seat_number(seat, self.game.players)
        if seat == self.player:
            return self.copy()
        if seat not in self.actors:
            raise UsageError(f"it is not the turn of seat {seat}")
        turn = self.game.engine().resume(as_actor(self._block, seat))
        return State(self.game, self.seed, *turn, self._opening, None, [*branch(self._log), ~seat])

    def be_patient(self) -> None:
        """Internal: from now on an invitation waits for all whom it names, if who can answer it is
        a secret. A seat that cannot has only `decline`. The game goes just as it would have."""
        if self.game.program.pauses:
            self._block = made_patient(self.game, self._block)
            self._log.append(PATIENT)

    def rearranged(self, instead: dict[int, int]) -> State:
        """Internal: a copy with the same past, in which unread cards have changed places."""
        state = self.copy()
        state._block = substituted(self.game, self._block, instead)
        state._log.append(instead)
        return state

    def remembering(self, seat: int, observed: Observation | None) -> State:
        """Internal: a copy in which this seat has this history, and the others have none."""
        log = log_of_one_seat(self._block, seat, observed)
        return State(self.game, self.seed, self._block, self._moves, None, None, log)

    def drew_on_chance_since(self, earlier: State) -> bool:
        """Internal: whether anything was shuffled or picked in between. It reads no events."""
        chance = self.game.tables.layout.chance
        return chance.read(self._block) != chance.read(earlier._block)

    @property
    def finished(self) -> bool:
        """Whether the game reached its ending. One that is over otherwise hit `max_moves`."""
        return bool(_registers(self._block)[STATUS] == Status.FINISHED)

    @property
    def phase(self) -> str:
        return self.game.tables.labels.phases.names[int(_registers(self._block)[PHASE])]

    @property
    def moves_made(self) -> int:
        made: int = _registers(self._block)[MOVES_MADE]
        return made

    @property
    def scores(self) -> list[int]:
        """A score for each seat, also during play. Raises RuleError if the score fails."""
        if self._moves:
            return self.game.engine().scores(self._block)
        return self.game.tables.layout.scores.read(self._block)

    @property
    def winners(self) -> list[int]:
        """The winning seats: none until the game is finished."""
        return [] if self._moves else members(*self.game.tables.layout.winners.read(self._block))

    @property
    def payoffs(self) -> list[float]:
        """Each seat's `payoff`, or its share of the win. All are 0 during play."""
        if self._moves:
            return [0.0] * self.game.players
        amounts = self.game.tables.layout.payoffs.read(self._block)
        return payoffs(self.game.program, self.winners, amounts)

    @property
    def opening(self) -> Events:
        """What happened before the first move: nothing, for a game begun from a position."""
        return Events.of(self.game, self._opening)

    def moves(self) -> list[Move]:
        """The legal moves, by ascending id. There is one unless the game is over."""
        return [*self._moves]

    def usual_moves(self) -> list[Move]:
        """The `moves()` that bots try: of amounts, only the `usual` ones. Raises RuleError."""
        if self._moves and self.game.program.has_usual:
            return self.game.engine().usual(self._block, self._moves)
        return [*self._moves]

    def advice(self, *, usual: bool = False) -> list[int]:
        """How much a sensible player likes each of `moves()`, or of `usual_moves()`.

        Raises RuleError.
        """
        return advice(self.game, self._block, self._moves, usual) if self._moves else []

    def why_not(self, move: Move | str, *, seat: int | None = None) -> Refusal | None:
        """None if the move is legal, or else the rule that refuses it."""
        verdict = self._judge(move, seat)[1]
        return verdict if isinstance(verdict, Refusal) else None

    def _judge(self, move: Move | str, seat: int | None) -> tuple[State, list[Move] | Refusal]:
        """The state with this seat as its `player`, and the moves that are meant there."""
        text_of(move)
        if self.over:
            return self, GAME_OVER
        if seat is not None and seat_number(seat, self.game.players) not in self.actors:
            return self, NOT_YOUR_TURN
        state = self.copy() if seat is None else self.for_actor(seat)
        decision = self.game.program.decision(_registers(self._block)[PHASE], self._cells())
        return state, judge(self.game.tables, decision, state._moves, move, state.snapshot)

    def _apply_text(
        self, move: Move | str, chance: Callable[[int], int] | None, seat: int | None
    ) -> Events:
        state, verdict = self._judge(move, seat)
        if isinstance(verdict, Refusal):
            raise IllegalMove(str(move), verdict)
        state._counts, picker = self._counts, state.player
        for each in verdict:
            events = state.apply(each, chance)
            # A set that cannot grow is done without saying so.
            if len(verdict) > 1 and not state._is_picking(picker):
                break
        self._block, self._moves = state._block, state._moves
        self.over, self.player = state.over, state.player
        self._log += state._log[1:]
        return events

    def _is_picking(self, seat: int | None) -> bool:
        pauses = self.game.program.pauses
        return bool(pauses and seat is not None and self._cells()[pauses.control.picking[seat]])

    def apply(
        self,
        move: Move | str,
        chance: Callable[[int], int] | None = None,
        *,
        seat: int | None = None,
    ) -> Events:
        """Makes a move, for `player` or for another of the `actors`.

        On IllegalMove or RuleError the state is as it was. `chance(n)`, if given, supplies the
        picks. Whatever it raises passes through.
        """
        # This loop is faster than `in`, which would ask each other move whether it is equal.
        for legal in self._moves:
            if legal is move and seat is None:
                break
        else:
            return self._apply_text(move, chance, seat)
        game, before, picks = self.game, self._block, chance and Picks(chance)
        block, moves = (game.compiled or game.engine()).play(before, legal.id, picks, self._counts)
        self._block = block
        self._moves = moves
        self._log.append((legal.id, picks.made) if picks else legal.id)
        if moves:
            self.player = block[PLAYER_BYTE]
        else:
            self.over, self.player = True, None
        # This is Events.of, without its call.
        events = Events()
        events._game = game
        events._cause = before, legal.id, picks.made if picks else None
        return events

    def copy(self) -> State:
        """An independent state with the same future. It takes constant time."""
        log = branch(self._log)
        return State(self.game, self.seed, self._block, self._moves, self._opening, None, log)

    def view(self, seat: int) -> View:
        """All that a seat sees and remembers, and nothing else."""
        game = self.game
        if type(seat) is not int or not 0 <= seat < game.players:
            seat = seat_number(seat, game.players)
        seen = (game.compiled or game.engine()).view(self._block, seat)
        if (ticket := self._tickets.get(seat)) is None:
            ticket = self._tickets[seat] = issue(self._log, seat)
        if seat == self.player:
            return View(game, seat, seen, self._moves, ticket, len(self._log))
        may_move = game.program.pauses and seat in self.actors
        moves = self.for_actor(seat)._moves if may_move else []
        return View(game, seat, seen, moves, ticket, len(self._log))

    def position(self) -> dict[str, Any]:
        """JSON data that `Game.new` accepts. It holds every secret, but no seed."""
        return write_position(self.game.tables, self.snapshot())

    @property
    def block(self) -> bytes:
        """Internal: as `StateLayout` has it."""
        return self._block

    def snapshot(self) -> Snapshot:
        return self.game.tables.layout.unpack(self._block)

    def holds(self, check: Check) -> bool:
        """Whether an invariant or an expectation is true now. Raises RuleError."""
        return self.game.engine().holds(self._block, check)

    def count_rules(self, counts: Counts) -> None:
        """From now on, adds to `counts[rule]` when an entry of `Program.rules` fires.

        That is in a move or in the listing of the moves after it. Copies do not count.
        """
        self._counts = counts

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return pickled_state(self.game, self.seed, self.snapshot(), self._opening, self._log)

    def __repr__(self) -> str:
        turn = "over" if self.over else f"seat {self.player} to move"
        return f"<State of {self.game.name!r}: {self.phase}, {self.moves_made} moves made, {turn}>"
