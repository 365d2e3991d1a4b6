"""The engine of a game that is not compiled yet."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rulekit.engine.interface import Counts, Engine, Picks, Turn
from rulekit.engine.moves import Move
from rulekit.engine.tables import Tables
from rulekit.interpreter.engine import Interpreter
from rulekit.interpreter.expressions import OutOfPatience
from rulekit.program.machine import Check

T = TypeVar("T")

# The interpreter does this much work in about the time that compiling takes.
_PATIENCE = 200_000
# Advice that is cheap is charged no work, but thousands of amounts add up all the same.
_MOST_MOVES_ADVISED = 2_000


class WarmUp:
    """It interprets each call, but starts a very costly one again on the compiled engine."""

    def __init__(self, tables: Tables, compiled: Callable[[], Engine]) -> None:
        self._interpreter, self._compiled = Interpreter(tables, _PATIENCE), compiled

    def _try(self, call: Callable[[Engine], T]) -> T:
        try:
            return call(self._interpreter)
        except OutOfPatience:
            pass
        return call(self._compiled())

    def start(self, seed: int, picks: Picks | None = None, counts: Counts | None = None) -> Turn:
        return self._try(lambda engine: engine.start(seed, picks, counts))

    def resume(self, block: bytes, counts: Counts | None = None) -> Turn:
        return self._try(lambda engine: engine.resume(block, counts))

    def play(
        self, block: bytes, move_id: int, picks: Picks | None = None, counts: Counts | None = None
    ) -> Turn:
        return self._try(lambda engine: engine.play(block, move_id, picks, counts))

    def advice(self, block: bytes, moves: Sequence[Move]) -> list[int]:
        if len(moves) > _MOST_MOVES_ADVISED:
            return self._compiled().advice(block, moves)
        return self._try(lambda engine: engine.advice(block, moves))

    def usual(self, block: bytes, legal: Sequence[Move]) -> list[Move]:
        return self._try(lambda engine: engine.usual(block, legal))

    def scores(self, block: bytes) -> list[int]:
        return self._try(lambda engine: engine.scores(block))

    def view(self, block: bytes, seat: int) -> bytes:
        return self._try(lambda engine: engine.view(block, seat))

    def holds(self, block: bytes, check: Check) -> bool:
        return self._try(lambda engine: engine.holds(block, check))
