"""The interpreter as an `Engine`: it unpacks a block, walks the rules, and packs the result."""

from collections.abc import Sequence

from rulekit import limits
from rulekit.engine.interface import Counts, Picks, Turn
from rulekit.engine.moves import Move
from rulekit.engine.tables import Tables
from rulekit.interpreter.event_masking import Entry
from rulekit.interpreter.expressions import Evaluator
from rulekit.interpreter.flow import Referee
from rulekit.interpreter.legal_moves import action_of, bind, legal_moves
from rulekit.interpreter.usual_moves import usual_moves
from rulekit.interpreter.views import view_block
from rulekit.program.chance import TABLE_STREAM, stream_start
from rulekit.program.machine import Check
from rulekit.program.recursion import room_to_recurse
from rulekit.program.snapshot import Knowledge, Snapshot


class Interpreter:
    """A call raises OutOfPatience once it has been charged more work than `patience`."""

    def __init__(self, tables: Tables, patience: int = limits.WORK_PER_MOVE) -> None:
        self._patience = patience
        self._tables, self._program, self._layout = tables, tables.program, tables.layout

    def undealt(self, seed: int) -> Snapshot:
        return Snapshot.undealt(self._program, stream_start(seed, TABLE_STREAM))

    @room_to_recurse()
    def run(self, before: bytes | int, move_id: int | None, picks: Picks | None = None) -> Referee:
        """Makes a move on a block, or starts a game from a seed. It lists no moves.

        The referee that it gives has the state afterwards, and the record of events.
        """
        state = self.undealt(before) if isinstance(before, int) else self._layout.unpack(before)
        referee = Referee(self._tables, state, picks.from_the_start() if picks else None)
        referee.evaluator.patience = self._patience
        if move_id is None:
            referee.start()
        else:
            referee.play(move_id)
        return referee

    @room_to_recurse()
    def retell(self, state: Snapshot, move_id: int, picks: Picks | None) -> list[Entry]:
        """Makes a move in place, for its record alone. The seats are left knowing nothing."""
        state.known = [Knowledge() for _ in state.known]
        referee = Referee(self._tables, state, picks.from_the_start() if picks else None)
        referee.recorder.leave_knowledge()
        referee.play(move_id)
        return referee.recorder.record

    def start(
        self, seed: int | bytes, picks: Picks | None = None, counts: Counts | None = None
    ) -> Turn:
        """In place of a seed, it takes an `undealt` state as a block."""
        return self._turn(self.run(seed, None, picks).evaluator, counts)

    def play(
        self, block: bytes, move_id: int, picks: Picks | None = None, counts: Counts | None = None
    ) -> Turn:
        return self._turn(self.run(block, move_id, picks).evaluator, counts)

    @room_to_recurse()
    def resume(self, block: bytes, counts: Counts | None = None) -> Turn:
        referee = Referee(self._tables, self._layout.unpack(block))
        referee.reopen()
        return self._turn(referee.evaluator, counts)

    @room_to_recurse()
    def _turn(self, evaluator: Evaluator, counts: Counts | None) -> Turn:
        ids = [] if evaluator.state.status else legal_moves(evaluator)
        if counts is not None:
            for rule in evaluator.fired:
                counts[rule] += 1
        return self._layout.pack(evaluator.state), [self._tables.moves[each] for each in ids]

    def _evaluator(self, block: bytes) -> Evaluator:
        evaluator = Evaluator.of(self._program, self._layout.unpack(block))
        evaluator.patience = self._patience
        return evaluator

    @room_to_recurse()
    def advice(self, block: bytes, moves: Sequence[Move]) -> list[int]:
        evaluator, advice = self._evaluator(block), []
        for move in moves:
            action = action_of(evaluator, move.id)
            bind(evaluator, action, move.id)
            advice.append(evaluator.value(action.advice))
        return advice

    @room_to_recurse()
    def usual(self, block: bytes, legal: Sequence[Move]) -> list[Move]:
        ids = usual_moves(self._evaluator(block), [move.id for move in legal])
        return [self._tables.moves[each] for each in ids]

    @room_to_recurse()
    def scores(self, block: bytes) -> list[int]:
        return Referee(self._tables, self._layout.unpack(block)).scores()

    @room_to_recurse()
    def holds(self, block: bytes, check: Check) -> bool:
        return bool(self._evaluator(block).value(check.condition))

    @room_to_recurse()
    def view(self, block: bytes, seat: int) -> bytes:
        return view_block(self._tables, self._layout.unpack(block), seat)
