"""Runs a plan from its settings to its results."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from rulekit.engine.labels import quoted, read_int
from rulekit.errors import UsageError
from rulekit.game import State
from rulekit.game.game import seed_number
from rulekit.program.chance import MASK
from rulekit.simulate.errors import FailedByRules, Interrupted, Stopped, WorkerError
from rulekit.simulate.execution.asked import with_recording, with_start
from rulekit.simulate.execution.batches import BatchResult
from rulekit.simulate.execution.cluster import on_cluster
from rulekit.simulate.execution.entries import Bots, GameSpec, entries
from rulekit.simulate.execution.interrupts import interrupts_held
from rulekit.simulate.execution.plan import Plan
from rulekit.simulate.execution.recording import Measures
from rulekit.simulate.execution.scheduling import Batches, in_processes, in_this_process
from rulekit.simulate.output.files import WriteRows, csv_file
from rulekit.simulate.results import Comparison
from rulekit.simulate.stats.summary import summarise

DEFAULT_GAMES = 10_000
DEFAULT_GAMES_WITH_THOUGHT = 200
_RANGES = {"games": (1, 10**12), "seed": (0, MASK), "jobs": (1, 1_024), "rule_sample": (0, 10**12)}


@dataclass
class RunSettings:
    """How to play. Raises UsageError for a value that makes no sense."""

    games: int | None = None
    bots: Bots = "advised"
    seed: int | None = None
    rotate: bool = True
    engine: str = "wasm"
    jobs: int = 1
    cluster: str | None = None
    rule_sample: int = 1_000
    csv: str | os.PathLike[str] | None = None
    progress: Callable[[int, int], object] | None = None
    measures: Measures = ()
    wins_by: str | Sequence[str] = ()
    cards: bool | str | None = None
    card_uses: str | Sequence[str] = ()
    position: Mapping[str, Any] | State | None = None
    position_name: str | None = None
    reshuffle: str | int | None = None

    def __post_init__(self) -> None:
        for name, (low, high) in _RANGES.items():
            value = getattr(self, name)
            if value is None and name in ("games", "seed"):
                continue
            number = read_int(value)
            if number is None or not low <= number <= high:
                raise UsageError(
                    f"{name} must be a whole number from {low} to {high:,}, not {quoted(value)}"
                )
            setattr(self, name, number)
        if self.engine not in ("wasm", "python"):
            raise UsageError(f"the engine is `wasm` or `python`, not `{self.engine}`")
        if self.cluster is not None and self.jobs != 1:
            raise UsageError(
                "give jobs or a cluster, not both: all of a cluster's workers are used"
            )


def run(
    choices: Sequence[GameSpec], settings: RunSettings, sweep: Sequence[str] = ()
) -> Comparison:
    """Plays every spec on the same seeds. If it raises Stopped, `result` is a Comparison."""
    played = entries(choices, settings.bots)
    ranks = {rank for entry in played for rank in entry.game.program.deck.ranks}
    named = dict.fromkeys(name.strip().partition(".")[0] for name in sweep if "." in name)
    swept_cards = tuple(name for name in named if name in ranks and settings.cards is not False)
    cards = settings.cards or ("rank" if swept_cards else bool(settings.card_uses))
    played = with_recording(played, settings.measures, settings.wins_by, cards, settings.card_uses)
    plan = Plan(
        with_start(played, settings.position, settings.reshuffle, settings.position_name),
        seed=seed_number(settings.seed),
        rotate=settings.rotate,
        wasm_wanted=settings.engine == "wasm",
        rule_sample=settings.rule_sample,
        rows=settings.csv is not None,
        swept_cards=swept_cards,
    )
    games = settings.games or (
        DEFAULT_GAMES if plan.entries[0].quick else DEFAULT_GAMES_WITH_THOUGHT
    )
    total = _Total(plan)
    stop: Stopped | None = None
    try:
        with csv_file(plan, settings.csv) as write:
            try:
                _gather(_batches(plan, games, settings), total, write, games, settings.progress)
            except (KeyboardInterrupt, WorkerError) as error:
                stop = error if isinstance(error, WorkerError) else Interrupted()
                if not total.batch.games:
                    # An empty file must not replace an older one.
                    raise stop from None
    except (KeyboardInterrupt, Stopped) as error:
        stop = error if isinstance(error, Stopped) else Interrupted()
    except FailedByRules as failure:
        failure.relocate(part.source for entry in plan.entries for part in entry.game.bundle.parts)
        raise
    result = summarise(plan, games, total.batch.tallies, total.seconds())
    if stop is None:
        return result
    stop.result = result
    raise stop


class _Total:
    """The batches so far, and the time that they took."""

    def __init__(self, plan: Plan) -> None:
        self.batch = BatchResult.empty(plan)
        self._started = self._latest = 0.0

    def add(self, batch: BatchResult) -> None:
        self._latest = perf_counter()
        if not self.batch.games:
            # Whatever came before the first batch began was start-up.
            self._started = self._latest - batch.busy
        self.batch.merge(batch)

    def seconds(self) -> list[float]:
        """For each entry, the wall time multiplied by the share of the work spent playing it."""
        elapsed = self._latest - self._started
        return [playing and elapsed * playing / self.batch.busy for playing in self.batch.playing]


def _batches(plan: Plan, games: int, settings: RunSettings) -> Batches:
    if settings.cluster is not None:
        return on_cluster(plan, games, settings.cluster)
    return (
        in_processes(plan, games, settings.jobs)
        if settings.jobs > 1
        else in_this_process(plan, games)
    )


def _gather(
    batches: Batches,
    total: _Total,
    write: WriteRows,
    games: int,
    progress: Callable[[int, int], object] | None,
) -> None:
    if progress:
        progress(0, games)
    with closing(batches):
        for batch in batches:
            with interrupts_held():
                total.add(batch)
                write(batch.rows)
            if progress:
                progress(total.batch.games, games)
