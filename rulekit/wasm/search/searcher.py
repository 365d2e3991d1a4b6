"""One game's rules, compiled for search."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

from rulekit.program import Program
from rulekit.program.chance import MASK
from rulekit.wasm.generate.context import Unit
from rulekit.wasm.instance import Instance
from rulekit.wasm.search import playing
from rulekit.wasm.search.evaluation import Judge
from rulekit.wasm.search.lstd import Study
from rulekit.wasm.search.rollouts import Trials

# Python sees Ctrl-C only between calls.
_EFFORT_IN_A_CALL = 100_000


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
        self._instance, self._players = Instance(program, _Exports), program.players
        self._places, self._view = self._instance.exports, self._instance.view
        trials = self._places.trials
        self._moves, self._totals = self._view(trials.moves), self._instance.reals(trials.totals)
        self._noise = self._instance.reals(trials.noise)
        self._seat = self._count = 0

    def adopt(self, outlook: Outlook) -> None:
        places, instance = self._places, self._instance
        self._view(places.manner.stray)[0] = round(outlook.stray * playing.STRAY_SCALE)
        self._view(places.trials.horizon)[:] = array("i", (outlook.turns, outlook.moves))
        settings = outlook.sense, outlook.spread, outlook.par, outlook.winning
        instance.reals(places.judge.settings)[:] = array("d", settings)
        weights = outlook.weights or [0] * places.judge.features.count
        instance.reals(places.judge.weights)[:] = array("d", weights)

    def practise(self, effort: int) -> Survey:
        """Plays deals until about `effort` legal moves have been weighed since it was made."""
        study, instance = self._places.study, self._instance
        while (spent := self._view(self._places.manner.effort)[0]) < effort:
            instance.call("practise", min(effort, spent + _EFFORT_IN_A_CALL))
        deals, moves = self._view(study.counts)
        samples = max(1, deals * self._players)
        standing, gain, square = (total / samples for total in instance.reals(study.results))
        vector, columns = list(instance.reals(study.vector)), list(instance.reals(study.matrix))
        matrix = [columns[row :: len(vector)] for row in range(len(vector))]
        variance = max(0.0, square - gain * gain)
        return Survey(deals, moves / max(1, deals), standing, variance, matrix, vector)

    def pose(self, view: bytes, seat: int, seed: int) -> None:
        """Sets the decision to be made, from the block of the view of the seat on turn."""
        self._view(self._places.trials.sampling.view.block)[:] = view
        self._instance.call("read_view")
        self._view(self._places.trials.seed)[0] = seed & MASK
        self._seat = seat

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
