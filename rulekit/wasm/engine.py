"""The compiled rules as an `Engine`: a call copies a block into a module, runs, and copies out.

Each job has a module of its own, compiled when it is first needed.
"""

from array import array
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import TypeVar

from rulekit.engine.interface import Counts, Picks, Turn
from rulekit.engine.moves import Move
from rulekit.engine.tables import Tables
from rulekit.interpreter.engine import Interpreter
from rulekit.program.chance import MASK
from rulekit.program.machine import Check
from rulekit.wasm.generate.context import Instrumentation, Unit
from rulekit.wasm.generate.layout import MOST_PICKS, ViewBlock
from rulekit.wasm.generate.stepping import Advising, Stepping, checking
from rulekit.wasm.generate.views import viewing
from rulekit.wasm.instance import Instance, OutOfPicks, Pool

T = TypeVar("T")

_KNOWING = Instrumentation(knowledge=True)


class _Stepper(Instance[Stepping]):
    def __init__(self, tables: Tables, counting: bool, picks: bool) -> None:
        wanted = _KNOWING._replace(counting=counting, picks=picks)
        super().__init__(tables.program, Stepping, wanted, brief=True)
        self.ids, self.seed = self.view(self.exports.ids), self.view(self.exports.seed)
        self.fired = self.view(self.layout.fired)
        self.play, self.values = self.functions["play"].run, self.functions["play"].values


class _Viewer(Instance[ViewBlock]):
    def __init__(self, tables: Tables) -> None:
        super().__init__(tables.program, viewing, _KNOWING, brief=True)
        self.seen = self.view(self.exports.block)
        self.look, self.values = self.functions["view"].run, self.functions["view"].values


class CompiledEngine:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._move = tables, tables.moves.__getitem__
        self._steppers = {
            kind: Pool(partial(_Stepper, tables, *kind))
            for kind in product((False, True), repeat=2)
        }
        self._plain = self._steppers[False, False]
        self._viewers = Pool(partial(_Viewer, tables))
        self._advisers = self._pool(Advising, _KNOWING)
        self._checkers = self._pool(checking, Instrumentation(invariants=True))
        self._invariants = {id(check): n for n, check in enumerate(tables.program.invariants)}

    def _pool(self, exports: Callable[[Unit], T], wanted: Instrumentation) -> Pool[Instance[T]]:
        return Pool(partial(Instance, self._tables.program, exports, wanted, brief=True))

    def start(self, seed: int, picks: Picks | None = None, counts: Counts | None = None) -> Turn:
        return self._turn("start", seed, 0, picks, counts)

    def play(
        self, block: bytes, move_id: int, picks: Picks | None = None, counts: Counts | None = None
    ) -> Turn:
        if picks is None and counts is None:
            # This is `_turn` written out, since every Python call adds a tenth to a move.
            idle = self._plain
            try:
                stepper = idle.pop()
            except IndexError:
                stepper = idle.make()
            stepper.block[:] = block
            stepper.values[0] = move_id
            stepper.play()
            if (count := ~stepper.values[0]) >= 0:
                turn = stepper.block.tobytes(), [*map(self._move, stepper.ids[:count])]
                idle.append(stepper)
                return turn
        return self._turn("play", block, move_id, picks, counts)

    def resume(self, block: bytes, counts: Counts | None = None) -> Turn:
        return self._turn("legal", block, 0, None, counts)

    def _turn(
        self, name: str, before: bytes | int, move: int, picks: Picks | None, counts: Counts | None
    ) -> Turn:
        """A module cannot wait for picks, so it starts again each time that it is given more."""
        idle = self._steppers[counts is not None, picks is not None]
        stepper = idle.take()
        try:
            while not picks or len(picks.made) <= MOST_PICKS:
                if isinstance(before, int):
                    stepper.seed[0] = before & MASK
                else:
                    stepper.block[:] = before
                if picks:
                    stepper.view(stepper.layout.picks)[: len(picks.made)] = array("H", picks.made)
                    stepper.view(stepper.layout.picks_given)[0] = len(picks.made)
                try:
                    count = ~stepper.call(name, move)
                except OutOfPicks:
                    assert picks
                    widest, in_a_row = stepper.view(stepper.layout.picks_wanted)
                else:
                    if counts is not None:
                        counts[:] = map(int.__add__, counts, stepper.fired)
                    return stepper.block.tobytes(), [*map(self._move, stepper.ids[:count])]
                for width in range(widest, widest - in_a_row, -1):
                    picks.ask(width)
        finally:
            idle.append(stepper)
        # There is no room for so many picks.
        if isinstance(before, int):
            return Interpreter(self._tables).start(before, picks, counts)
        return Interpreter(self._tables).play(before, move, picks, counts)

    def view(self, block: bytes, seat: int) -> bytes:
        # As in `play`, `take` is written out.
        try:
            viewer = self._viewers.pop()
        except IndexError:
            viewer = self._viewers.make()
        viewer.block[:] = block
        viewer.values[0] = seat
        viewer.look()
        assert viewer.values[0] < 0
        seen = viewer.seen.tobytes()
        self._viewers.append(viewer)
        return seen

    def advice(self, block: bytes, moves: Sequence[Move]) -> list[int]:
        adviser = self._advisers.take()
        advice = adviser.view(adviser.exports.advice)[: len(moves)]
        adviser.block[:], advice[:] = block, array("i", [move.id for move in moves])
        try:
            adviser.call("advise", len(moves))
            return advice.tolist()
        finally:
            self._advisers.append(adviser)

    def usual(self, block: bytes, legal: Sequence[Move]) -> list[Move]:
        return self._turn("usual", block, 0, None, None)[1]

    def scores(self, block: bytes) -> list[int]:
        adviser = self._advisers.take()
        adviser.block[:] = block
        try:
            adviser.call("score")
            return adviser.view(adviser.layout.scores).tolist()
        finally:
            self._advisers.append(adviser)

    def holds(self, block: bytes, check: Check) -> bool:
        if id(check) not in self._invariants:
            return Interpreter(self._tables).holds(block, check)
        checker = self._checkers.take()
        checker.block[:] = block
        try:
            return bool(checker.call("holds", self._invariants[id(check)]))
        finally:
            self._checkers.append(checker)
