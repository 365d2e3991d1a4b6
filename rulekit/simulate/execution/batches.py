"""Plays a range of games and tallies it. Every kind of worker runs this."""

import pickle
import threading
from dataclasses import dataclass, field
from itertools import chain
from time import perf_counter

import numpy as np

from rulekit.simulate.errors import failed_game
from rulekit.simulate.execution.engines import BatchEngine, GameStopped, SteppedEngine, WasmEngine
from rulekit.simulate.execution.plan import Entry, Plan
from rulekit.simulate.output import csv_rows
from rulekit.simulate.results import game_record
from rulekit.simulate.stats.outcomes import Played
from rulekit.simulate.stats.tally import Tally

# The most games whose columns are in memory at once.
CHUNK = 1 << 15
_MOST_COUNTERS = 1 << 21


@dataclass
class BatchResult:
    """A tally for each entry, and the seconds spent playing and tallying it.

    `busy` is all the time that the batch took, with compiling, counting rules and writing rows.
    """

    games: int
    tallies: list[Tally]
    playing: list[float]
    busy: float = 0.0
    rows: list[bytes] = field(default_factory=list)

    @classmethod
    def empty(cls, plan: Plan) -> "BatchResult":
        return cls(0, [Tally(plan.rotations) for _ in plan.entries], [0.0] * len(plan.entries))

    def merge(self, other: "BatchResult") -> None:
        """Adds the other batch's tallies and times, but not its CSV rows."""
        self.games += other.games
        self.busy += other.busy
        for position, tally in enumerate(other.tallies):
            self.tallies[position].merge(tally)
            self.playing[position] += other.playing[position]


class BatchPlayer:
    """Plays batches of one plan, in one thread. The first batch compiles the games."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._engines: list[BatchEngine] = []
        # Once a block this large has been freed, glibc keeps as much for reuse. Otherwise it gives
        # each chunk's columns back to the system, and the page faults cost more than the sums.
        np.empty(1 << 24, np.uint8)

    def play(self, games: range) -> BatchResult:
        """Raises FailedGame for the first game that fails."""
        started, plan = perf_counter(), self._plan
        if not self._engines:
            self._engines = [
                WasmEngine(entry) if plan.in_wasm else SteppedEngine(entry, plan.wasm_wanted)
                for entry in plan.entries
            ]
        batch = BatchResult.empty(plan)
        probes = [entry.probed.program.hidden_cells for entry in plan.entries if entry.probed]
        chunk = min(CHUNK, max(1, _MOST_COUNTERS // max(map(len, probes), default=1)))
        for start in range(0, len(games), chunk):
            self._play_chunk(games[start : start + chunk], batch)
        batch.games, batch.busy = len(games), perf_counter() - started
        return batch

    def _play_chunk(self, chunk: range, batch: BatchResult) -> None:
        plan = self._plan
        lines = [[""] * len(chunk) for _ in plan.entries] if plan.rows else []
        failures = []
        for offset in range(min(plan.rotations, len(chunk))):
            games = chunk[offset :: plan.rotations]
            rotation = games[0] % plan.rotations
            baseline: tuple[Entry, Played] | None = None
            for position, entry in enumerate(plan.entries):
                try:
                    played = self._play_seating(position, rotation, games, baseline, batch)
                except GameStopped as stop:
                    # An earlier game may yet fail in another seating.
                    failures.append((games[stop.index], position, stop.error))
                    continue
                if position == 0:
                    baseline = entry, played
                if plan.rows:
                    found = csv_rows.lines(plan, entry, rotation, games, played)
                    lines[position][offset :: plan.rotations] = found
        if failures:
            index, position, error = min(failures, key=lambda failure: failure[:2])
            entry = plan.entries[position]
            raise failed_game(error, game_record(plan, entry, index), entry.label) from error
        if plan.rows:
            batch.rows.append(csv_rows.encode(chain.from_iterable(zip(*lines, strict=True))))

    def _play_seating(
        self,
        position: int,
        rotation: int,
        games: range,
        baseline: tuple[Entry, Played] | None,
        batch: BatchResult,
    ) -> Played:
        plan, started = self._plan, perf_counter()
        entry, tally = plan.entries[position], batch.tallies[position]
        sample = len(range(games.start, min(games.stop, plan.rule_sample), games.step))
        played, count_rules = self._engines[position].play(
            plan.seeds(games), entry.seating(rotation), sample
        )
        tally.add(entry, rotation, games, played)
        if baseline:
            tally.add_pair(rotation, [baseline, (entry, played)])
        batch.playing[position] += perf_counter() - started
        if sample:
            tally.rules.merge(count_rules())
        return played


class _Latest(threading.local):
    """A worker thread's cache of the last plan that it compiled."""

    pickled_plan = b""
    player: BatchPlayer


_latest = _Latest()


def play_batch(pickled_plan: bytes, games: range) -> BatchResult:
    """The task that is sent to workers. The plan holds the text of the rule files."""
    started = perf_counter()
    if _latest.pickled_plan != pickled_plan:
        _latest.player = BatchPlayer(pickle.loads(pickled_plan))
        _latest.pickled_plan = pickled_plan
    batch = _latest.player.play(games)
    batch.busy = perf_counter() - started
    return batch
