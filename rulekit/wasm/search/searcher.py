"""One game's rules, compiled for search."""

import atexit
import threading
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from rulekit.program import Program
from rulekit.program.chance import MASK
from rulekit.program.snapshot import Snapshot
from rulekit.wasm.generate.context import Unit
from rulekit.wasm.instance import Instance
from rulekit.wasm.search import playing
from rulekit.wasm.search.judging import Judge
from rulekit.wasm.search.sampling import Unseen
from rulekit.wasm.search.study import Study
from rulekit.wasm.search.trials import Trials
from rulekit.wasm.snapshots import read_state, write_state

# Python sees Ctrl-C only between calls.
_EFFORT_IN_A_CALL = 100_000

_NOTING: WeakKeyDictionary[Program, Program] = WeakKeyDictionary()
_LOCK = threading.Lock()
# These keep compiled modules alive, which must be freed while wasmtime still can.
atexit.register(_NOTING.clear)


@dataclass(frozen=True, slots=True)
class Outlook:
    """How rollouts are played and judged.

    - `stray`: the share of moves that are made at random instead of by advice.
    - `turns`, `moves`: a rollout is cut short at either number, of changes of turn or of moves.
    - `sense`: 1 if a high score is good, -1 if it is bad, 0 if nobody knows.
    - `spread`: a gap in standing that matters.
    - `par`: the standing to measure against when there is no rival.
    - `winning`: how much of a finished game's worth is the win, and not the margin.
    - `weights`: what each feature adds to a standing when a rollout is cut short.
    """

    stray: float
    sense: int
    turns: int
    moves: int
    spread: float = 1.0
    par: float = 0.0
    winning: float = 1.0
    weights: Sequence[float] = ()


@dataclass(frozen=True, slots=True)
class Survey:
    """What all practice deals so far have shown. The means are over deals and seats."""

    deals: int
    mean_moves: float
    mean_standing: float
    gain_variance: float
    matrix: list[list[float]]
    vector: list[float]


class _Exports:
    def __init__(self, unit: Unit) -> None:
        self.manner, self.judge = playing.Manner(unit), Judge(unit)
        self.trials = Trials(unit, self.manner, self.judge)
        self.study = Study(unit, self.manner, self.judge)


class Searcher:
    """Use it from one thread at a time; more of the same Program cost little.

    No rule error leaves it: a deal or a rollout that meets one counts for nothing.
    """

    def __init__(self, program: Program) -> None:
        with _LOCK:
            if program not in _NOTING:
                _NOTING[program] = playing.noting_deals(program)
        self._instance = Instance(_NOTING[program], _Exports)
        self._places, self._view = self._instance.exports, self._instance.view
        trials = self._places.trials
        self._moves, self._totals = self._view(trials.moves), trials.totals.view(self._instance)
        self._noise = trials.noise.view(self._instance)
        self._seat = self._count = 0

    def adopt(self, outlook: Outlook) -> None:
        places, instance = self._places, self._instance
        self._view(places.manner.stray)[0] = round(outlook.stray * playing.STRAY_SCALE)
        self._view(places.trials.horizon)[:] = array("i", (outlook.turns, outlook.moves))
        settings = outlook.sense, outlook.spread, outlook.par, outlook.winning
        places.judge.settings.view(instance)[:] = array("d", settings)
        weights = outlook.weights or [0] * places.judge.features.count
        places.judge.weights.view(instance)[:] = array("d", weights)

    def practise(self, effort: int) -> Survey:
        """Plays deals until about `effort` legal moves have been weighed since it was made."""
        study, instance = self._places.study, self._instance
        while (spent := self._view(self._places.manner.effort)[0]) < effort:
            instance.call("practise", min(effort, spent + _EFFORT_IN_A_CALL))
        deals, moves = self._view(study.counts)
        samples = max(1, deals * instance.program.players)
        standing, gain, square = (total / samples for total in study.results.view(instance))
        vector, columns = list(study.vector.view(instance)), list(study.matrix.view(instance))
        matrix = [columns[row :: len(vector)] for row in range(len(vector))]
        variance = max(0.0, square - gain * gain)
        return Survey(deals, moves / max(1, deals), standing, variance, matrix, vector)

    def pose(self, state: Snapshot, unseen: Sequence[Unseen], seed: int) -> None:
        """Sets the decision to be made, by the seat on turn in a live state.

        The vars that this seat cannot see are guessed anew in each sample too.
        """
        write_state(self._instance, replace(state, cells=(*state.cells, 0)))
        self._places.trials.gaps.lift(self._instance, state.zones, unseen)
        self._view(self._places.trials.seed)[0] = seed & MASK
        self._seat = state.player

    def sample(self, number: int) -> Snapshot:
        """The state that rollouts begin from in one of the samples."""
        self._instance.call("draw_sample", self._seat, number)
        state = read_state(self._instance)
        return replace(state, cells=state.cells[:-1])

    def enter(self, moves: Sequence[int]) -> None:
        """Sets the moves to be tried, which must be legal, and clears their totals."""
        count = self._count = len(moves)
        self._moves[:count] = array("i", moves)
        self._totals[:count] = array("d", bytes(8 * count))
        self._noise[0] = 0

    def try_moves(self, samples: range) -> None:
        """Plays a rollout for each move in each of these samples."""
        self._instance.call("try_moves", self._seat, self._count, samples.start, samples.stop)

    def totals(self) -> tuple[list[float], float]:
        """Summed over the samples since `enter`: each move's worth, and the variance among them."""
        return list(self._totals[: self._count]), max(0.0, self._noise[0])
