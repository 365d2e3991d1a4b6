"""Plays many whole games in one call, by the `random` and `advised` policies."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any, Literal

from rulekit import limits
from rulekit.errors import RuleError, UsageError
from rulekit.program import Program
from rulekit.program.chance import MASK
from rulekit.program.snapshot import Snapshot
from rulekit.wasm.batch import Batch, GameFailed
from rulekit.wasm.generate.batches import Batches, BatchesFromOrigins
from rulekit.wasm.generate.context import Instrumentation
from rulekit.wasm.instance import Instance

Policy = Literal["random", "advised"]
POLICIES: tuple[Policy, ...] = ("random", "advised")

_COLUMNS = ("seeds", "moves", "choices", "finished", "winners", "scores", "payoffs", "counters")


class Machine:
    """Plays one Program. Use it from one thread at a time; more of the same Program cost little.

    With `counting` it also tallies Program.rules, which is slower. It pickles as its program.
    With `origins` it can `play_from` a state for each game. A rule error in any game raises
    GameFailed.
    """

    def __init__(self, program: Program, counting: bool = False, origins: bool = False) -> None:
        self.program = program
        self.counting = counting
        exports = BatchesFromOrigins if origins else Batches
        self._instance = Instance(program, exports, Instrumentation(counting=counting))
        self._layout, self._batches = self._instance.layout, self._instance.exports
        self._view = self._instance.view

    def __reduce__(self) -> tuple[type["Machine"], tuple[Program, bool, bool]]:
        return Machine, (self.program, self.counting, self._batches.own_origins)

    def play_batch(self, seed: int, first: int, count: int, policies: Sequence[str]) -> Batch:
        """Plays the games with the seeds `batch_seed(seed, first + i)`, with a policy a seat."""
        return self._play(count, self._series(seed, first), policies)

    def play_seeds(self, seeds: Any, policies: Sequence[str]) -> Batch:
        """Plays a game for each seed. A buffer of 64-bit ints is read without a Python loop."""
        given = _as_words(seeds)

        def fill(start: int, count: int) -> None:
            self._view(self._batches.seeds)[:count] = given[start : start + count]

        return self._play(len(given), fill, policies)

    def play_from(
        self, origins: Callable[[int, int], bytes], seeds: Any, policies: Sequence[str]
    ) -> Batch:
        """As `play_seeds`, but each game goes on from a live state, which must be of this program.

        `origins(first, count)` gives those of so many games, as the cores of their blocks.
        """
        assert self._batches.own_origins
        given = _as_words(seeds)

        def fill(start: int, count: int) -> None:
            self._view(self._batches.seeds)[:count] = given[start : start + count]
            self._view(self._batches.origin)[: count * self._layout.size] = origins(start, count)

        return self._play(len(given), fill, policies, True)

    def rollouts(
        self,
        state: Snapshot,
        seed: int,
        count: int,
        policies: Sequence[str],
        horizon: int | None = None,
    ) -> Batch:
        """Plays on from one state `count` times, to the end or for `horizon` more moves.

        Rollout i draws all its chance, the table's too, from the streams of `batch_seed(seed, i)`.
        """
        if horizon is not None and horizon < 0:
            raise UsageError(f"a horizon is a number of moves, not {horizon}")
        if not state.fits(self.program):
            raise UsageError(f"the snapshot is not a state of {self.program.name}")
        self._view(self._batches.origin)[:] = self._layout.fields.pack(state)[: self._layout.size]
        return self._play(count, self._series(seed, 0), policies, True, horizon)

    def _series(self, seed: int, first: int) -> Callable[[int, int], None]:
        def fill(start: int, count: int) -> None:
            self._view(self._batches.series)[:] = array("Q", (seed & MASK, first + start & MASK))
            self._instance.call("fill_seeds")

        return fill

    def _play(
        self,
        count: int,
        fill_seeds: Callable[[int, int], None],
        policies: Sequence[str],
        from_origin: bool = False,
        horizon: int | None = None,
    ) -> Batch:
        view, places, players = self._view, self._batches, self.program.players
        if len(policies) != players or any(policy not in POLICIES for policy in policies):
            raise UsageError(f"give each of the {players} seats a policy: random or advised")
        view(self._layout.advised)[:] = array("i", [policy == "advised" for policy in policies])
        view(places.from_origin)[0] = from_origin
        view(places.horizon)[0] = min(
            limits.MAX_MOVES, limits.MAX_MOVES if horizon is None else horizon
        )
        for tally in (places.fired, places.games_fired):
            view(tally)[:] = array("Q", [0] * tally.length)
        batch = Batch()
        with self._instance.pausing():
            for start in range(0, count, places.capacity):
                wanted = view(places.wanted)[0] = min(places.capacity, count - start)
                fill_seeds(start, wanted)
                self._play_chunk(start, wanted)
                for name in _COLUMNS:
                    column = view(getattr(places, name))
                    filled = column[: len(column) // places.capacity * wanted]
                    getattr(batch, name).frombytes(filled.cast("B"))
        if self.counting:
            batch.fired.extend(view(places.fired))
            batch.games_fired.extend(view(places.games_fired))
        return batch

    def _play_chunk(self, start: int, wanted: int) -> None:
        progress = self._view(self._batches.progress)
        progress[:] = array("i", [0] * len(progress))
        while progress[0] < wanted:
            try:
                self._instance.call("play_games")
            except RuleError as error:
                seed = self._view(self._batches.seeds)[progress[0]]
                raise GameFailed(error.diagnostic, start + progress[0], seed) from None


def _as_words(seeds: Any) -> "memoryview[int]":
    try:
        view = memoryview(seeds)
    except TypeError:
        pass
    else:
        if view.ndim == 1 and view.itemsize == 8 and view.format in "QqLl":
            return memoryview(view.tobytes()).cast("Q")
    return memoryview(array("Q", [int(seed) & MASK for seed in seeds]))
