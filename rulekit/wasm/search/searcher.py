"""One game's rules, compiled for search."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

from rulekit.program import Program
from rulekit.program.chance import MASK, mix
from rulekit.wasm.generate.context import Unit
from rulekit.wasm.inference import Sampler
from rulekit.wasm.inference.mixing import BATCH
from rulekit.wasm.instance import Instance
from rulekit.wasm.search import rollout_policy
from rulekit.wasm.search.evaluation import LeafEvaluator
from rulekit.wasm.search.lstd import Lstd
from rulekit.wasm.search.rollouts import RolloutRunner

# Python sees Ctrl-C only between calls.
_EFFORT_IN_A_CALL = 100_000
# A sampler's effort for each of the rollouts'. That gives it about a third of the time.
_SAMPLING_SHARE = 0.75


@dataclass(frozen=True, slots=True)
class RolloutConfig:
    """How rollouts are played and evaluated.

    - `epsilon`: the share of moves that are made at random instead of by advice.
    - `turns`, `moves`: a rollout is cut short at either number, of changes of turn or of moves.
    - `sense`: 1 if a high score is good, -1 if it is bad, 0 if nobody knows.
    - `spread`: a gap in standing that matters.
    - `par`: the standing to measure against when there is no rival.
    - `winning`: how much of a finished game's worth is the win, and not the margin.
    - `weights`: what each feature adds to a standing when a rollout is cut short.
    """

    epsilon: float
    sense: int
    turns: int
    moves: int
    spread: float = 1.0
    par: float = 0.0
    winning: float = 1.0
    weights: Sequence[float] = ()


@dataclass(frozen=True, slots=True)
class SelfPlayStats:
    """The statistics of all self-play so far. The means are over deals and seats."""

    deals: int
    mean_moves: float
    mean_standing: float
    gain_variance: float
    matrix: list[list[float]]
    vector: list[float]


class _Exports:
    def __init__(self, unit: Unit) -> None:
        self.policy, self.evaluator = rollout_policy.RolloutPolicy(unit), LeafEvaluator(unit)
        self.runner = RolloutRunner(unit, self.policy, self.evaluator)
        self.lstd = Lstd(unit, self.policy, self.evaluator)


class Searcher:
    """Use it from one thread at a time; more of the same Program cost little.

    No rule error leaves it: a deal or a rollout that meets one counts for nothing.
    """

    def __init__(self, program: Program) -> None:
        self._instance, self._players = Instance(program, _Exports), program.players
        self._places, self._view = self._instance.exports, self._instance.view
        runner = self._places.runner
        self._moves, self._totals = self._view(runner.moves), self._instance.reals(runner.totals)
        self._noise = self._instance.reals(runner.noise)
        self._seat = self._count = 0
        self._sampler: Sampler | None = None
        self._credit = 0.0

    def configure(self, config: RolloutConfig) -> None:
        places, instance = self._places, self._instance
        self._view(places.policy.epsilon)[0] = round(config.epsilon * rollout_policy.EPSILON_SCALE)
        self._view(places.runner.horizon)[:] = array("i", (config.turns, config.moves))
        settings = config.sense, config.spread, config.par, config.winning
        instance.reals(places.evaluator.settings)[:] = array("d", settings)
        weights = config.weights or [0] * places.evaluator.features.count
        instance.reals(places.evaluator.weights)[:] = array("d", weights)

    def self_play(self, effort: int) -> SelfPlayStats:
        """Plays deals until this Searcher has listed about `effort` legal moves in all."""
        lstd, instance = self._places.lstd, self._instance
        while (spent := self._view(self._places.policy.effort)[0]) < effort:
            instance.call("self_play", min(effort, spent + _EFFORT_IN_A_CALL))
        deals, moves = self._view(lstd.counts)
        samples = max(1, deals * self._players)
        standing, gain, square = (total / samples for total in instance.reals(lstd.results))
        vector, columns = list(instance.reals(lstd.vector)), list(instance.reals(lstd.matrix))
        matrix = [columns[row :: len(vector)] for row in range(len(vector))]
        variance = max(0.0, square - gain * gain)
        return SelfPlayStats(deals, moves / max(1, deals), standing, variance, matrix, vector)

    def set_root(self, view: bytes, seat: int, seed: int, sampler: Sampler | None = None) -> None:
        """Sets the root of the search, from the block of the view of the seat on turn.

        Samples come from the sampler, which has been prepared for that view, or else are plain.
        """
        self._sampler, self._credit = sampler, 0.0
        self._view(self._places.runner.samples.count)[0] = 0
        if sampler:
            sampler.seed(mix(seed & MASK))
        self._view(self._places.runner.samples.sampling.view.block)[:] = view
        self._instance.call("read_view")
        self._view(self._places.runner.samples.seed)[0] = seed & MASK
        self._seat = seat

    def set_candidates(self, moves: Sequence[int]) -> None:
        """Sets the moves to be tried, which must be legal, and clears their totals."""
        count = self._count = len(moves)
        self._moves[:count] = array("i", moves)
        self._totals[:count] = array("d", bytes(8 * count))
        self._noise[0] = 0

    def try_moves(self, samples: range) -> None:
        """Plays a rollout for each move in each of these samples.

        Where a sampler is slow, several samples are one state, played on with different luck.
        """
        call, runner, sampler = self._instance.call, self._places.runner, self._sampler
        if not sampler:
            call("try_moves", self._seat, self._count, samples.start, samples.stop)
            return
        effort, first = self._view(self._places.policy.effort), samples.start
        while first < samples.stop:
            # The first few earn the credit for those that follow.
            stop = min(samples.stop, first + min(BATCH, max(1, first)))
            played, sampled = effort[0], sampler.effort
            runner.samples.fill(self._instance, sampler.batch(stop - first, int(self._credit)))
            call("try_moves", self._seat, self._count, first, stop)
            self._credit += _SAMPLING_SHARE * (effort[0] - played) - (sampler.effort - sampled)
            first = stop

    def totals(self) -> tuple[list[float], float]:
        """Each candidate's worth, and the variance among them, summed over the samples so far."""
        return list(self._totals[: self._count]), max(0.0, self._noise[0])
