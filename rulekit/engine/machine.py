"""Runs a program on a state's data. It keeps nothing between calls, so threads may share it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from operator import index
from typing import Any, TypeVar

from rulekit.engine.codegen.unit import Unit
from rulekit.engine.flow import Moves
from rulekit.engine.knowledge import Knowledge
from rulekit.engine.layout import CHANCE, PHASE, PICK, RECORDER, WORK, Data, blank
from rulekit.engine.moves import Move
from rulekit.engine.recorder import Recorder
from rulekit.engine.tables import Tables
from rulekit.errors import RuleError, UsageError
from rulekit.program import Program
from rulekit.program.chance import TABLE_STREAM, stream_start
from rulekit.program.expr import Expr

T = TypeVar("T")

# When lean code raises one of these, traced code has the last word.
SETBACKS = (RuleError, LookupError, ArithmeticError)


class Picks:
    """An adapter's picks for one move, kept so that the move can be run again."""

    def __init__(self, source: Callable[[int], int] | None, made: Sequence[int] = ()) -> None:
        self.made = list(made)
        self.source_failed = False
        self._source = source
        self._used = 0

    def rewind(self) -> "Picks":
        self._used = 0
        return self

    def __call__(self, n: int) -> int:
        if self._used == len(self.made):
            assert self._source is not None
            self.source_failed = True
            picked = self._source(n)
            if not hasattr(picked, "__index__") or not 0 <= picked < n:
                raise UsageError(f"pick({n}) must give an int from 0 to {n - 1}, not {picked!r}")
            self.source_failed = False
            self.made.append(index(picked))
        self._used += 1
        return self.made[self._used - 1]


class Machine(Tables):
    """No method changes the data that it is given. Code is generated when it is first needed."""

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self._blank = blank(program)

    @cached_property
    def lean(self) -> Unit:
        return Unit(self.program, self.moves, traced=False)

    @cached_property
    def traced(self) -> Unit:
        return Unit(self.program, self.moves, traced=True)

    def undealt(self, seed: int) -> Data:
        data = self._blank[:]
        data[CHANCE] = stream_start(seed, TABLE_STREAM)
        return data

    def step(
        self, before: Data, move: Move | None, picks: Picks | None, counts: list[int] | None
    ) -> tuple[Data, Moves]:
        """Makes a legal move or, without one, starts the game. Raises RuleError."""
        return self._run(before, lambda unit, data: _play(unit, data, move), picks, counts)

    def legal(self, data: Data, counts: list[int] | None = None) -> Moves:
        return self._run(data, lambda u, d: u.flow.phases[d[PHASE]].legal(d), None, counts)[1]

    def finished(self, data: Data, finished: bool) -> Data:
        """The data with the outcome of a game that is over."""
        return self._run(data, lambda unit, copy: unit.flow.finish(copy, finished))[0]

    def scores(self, data: Data) -> tuple[int, ...]:
        return self._run(data, lambda unit, copy: unit.flow.scores(copy))[1]

    def advice(self, data: Data, moves: Moves) -> list[int]:
        def advise(unit: Unit, copy: Data) -> list[int]:
            advice = unit.advice
            return [advice[move.id](copy, move.id) for move in moves]

        return self._run(data, advise)[1]

    def evaluate(self, node: Expr, data: Data, slots: Mapping[int, object] | None = None) -> Any:
        """The value of one of the program's expressions, given those of the slots that it reads."""
        return self._run(data, lambda unit, copy: unit.evaluate(node, copy, slots or {}))[1]

    def trace(
        self, before: Data, move: Move | None, made: Sequence[int] | None, known: Knowledge | None
    ) -> tuple[Data, Recorder]:
        """Runs a step that has succeeded once more, to update `known` or else to take notes."""
        data, recorder = before[:], Recorder(self, known, tells=known is None)
        data[PICK], data[RECORDER] = None if made is None else Picks(None, made), recorder
        _play(self.traced, data, move)
        data[WORK], data[PICK], data[RECORDER] = 0, None, None
        return data, recorder

    def _run(
        self,
        before: Data,
        task: Callable[[Unit, Data], T],
        picks: Picks | None = None,
        counts: list[int] | None = None,
    ) -> tuple[Data, T]:
        if counts is None:
            data = before[:]
            data[WORK], data[PICK] = 0, picks
            try:
                result = task(self.lean, data)
            except SETBACKS:
                if picks and picks.source_failed:
                    raise
            else:
                data[PICK] = None
                return data, result
        data, recorder = before[:], Recorder(self, lists_moves=True)
        data[WORK], data[PICK], data[RECORDER] = 0, picks and picks.rewind(), recorder
        result = task(self.traced, data)
        data[PICK] = data[RECORDER] = None
        if counts is not None:
            for rule in recorder.fired:
                counts[rule] += 1
        return data, result


def _play(unit: Unit, data: Data, move: Move | None) -> Moves:
    return unit.plays[move.id](data, move.id) if move else unit.flow.start(data)
