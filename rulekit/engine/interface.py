"""What `Game`, `State` and `View` ask of an engine."""

from collections.abc import Callable, Sequence
from operator import index
from typing import Protocol

from rulekit.engine.moves import Move
from rulekit.errors import UsageError
from rulekit.program.machine import Check

# A state's block, and its legal moves.
Turn = tuple[bytes, list[Move]]
# How often each of Program.rules has fired. An engine adds to it once a call has succeeded.
Counts = list[int]


class Picks:
    """A caller's picks for one move, in place of the generator's. `made` lets it be run again."""

    def __init__(self, source: Callable[[int], int] | None, made: Sequence[int] = ()) -> None:
        self.made = list(made)
        self._source = source

    def ask(self, n: int) -> int:
        assert self._source
        picked = self._source(n)
        if not hasattr(picked, "__index__") or not 0 <= picked < n:
            raise UsageError(f"pick({n}) must give an int from 0 to {n - 1}, not {picked!r}")
        self.made.append(index(picked))
        return self.made[-1]

    def from_the_start(self) -> Callable[[int], int]:
        """A `pick(n)` that gives those already made, and then asks for more."""
        again = self.made[::-1]
        return lambda n: again.pop() if again else self.ask(n)


class Engine(Protocol):
    """It keeps no game between calls, so threads may share it. Any call may raise RuleError."""

    def start(self, seed: int, picks: Picks | None = None, counts: Counts | None = None) -> Turn:
        """Deals, and plays up to the first decision."""

    def play(
        self, block: bytes, move_id: int, picks: Picks | None = None, counts: Counts | None = None
    ) -> Turn:
        """Makes a move, which must be legal."""

    def resume(self, block: bytes, counts: Counts | None = None) -> Turn:
        """Takes up a live state that was made from outside, such as a position or a sample."""

    def advice(self, block: bytes, moves: Sequence[Move]) -> list[int]:
        """An int for each of `moves`, which are legal."""

    def usual(self, block: bytes, legal: Sequence[Move]) -> list[Move]:
        """Those of a live state's `legal` moves that have usual amounts."""

    def scores(self, block: bytes) -> list[int]:
        """The scores of a live state."""

    def view(self, block: bytes, seat: int) -> bytes:
        """What the seat sees and remembers, as `ViewLayout` has it."""

    def holds(self, block: bytes, check: Check) -> bool:
        """Whether one of the program's invariants is true."""
