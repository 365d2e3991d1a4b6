"""The exported function that rolls out candidate moves, with common random numbers."""

from rulekit.wasm.assembly.reals import Real, Reals, at_least_one
from rulekit.wasm.generate import flow
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.search import rollout_policy
from rulekit.wasm.search.evaluation import LeafEvaluator, evaluate
from rulekit.wasm.search.samples import Samples, load_sample

# Of two rollouts that end alike, the shorter is better. So nothing is gained by waiting.
_COST_OF_A_MOVE = Real.of(1e-6)


class RolloutRunner:
    """The caller fills in `samples`, `horizon` and `moves`, and calls `try_moves`.

    Each sample adds a rollout's worth to each move's entry in `totals`, and the variance among
    those worths to `noise`.
    """

    def __init__(
        self, unit: Unit, policy: rollout_policy.RolloutPolicy, evaluator: LeafEvaluator
    ) -> None:
        memory, most = unit.memory, unit.program.move_count
        self.policy, self.evaluator, self.samples = policy, evaluator, Samples(unit)
        # In changes of turn, and in moves.
        self.horizon = memory.ints(2)
        self.moves = memory.ints(most)
        self.totals, self.noise = Reals.reserve(memory, most), Reals.reserve(memory, 1)
        self.sample = memory.ints(unit.layout.size, 1)
        self.streams = memory.words(unit.program.players)
        unit.export(try_moves=_try_moves(unit, self))


@routine(4)
def _try_moves(c: Code, runner: RolloutRunner) -> None:
    """Takes a seat, how many moves there are, and the numbers of the samples as a range."""
    f, layout = c.f, c.layout
    seat, count, first, stop = f.parameters
    failed, streams_size = f.scratch(c.program.move_count, 1), layout.streams.length * 8
    with f.count(stop, first) as number:
        load_sample(c, runner.samples, number, first, stop)
        f.copy(runner.sample.address, layout.start, layout.size)
        f.copy(runner.streams.address, layout.streams.address, streams_size)
        total, squares, played = f.variable(Real.of(0)), f.variable(Real.of(0)), f.counter()
        with f.count(count) as index:
            f.copy(layout.start, runner.sample.address, layout.size)
            f.copy(layout.streams.address, runner.streams.address, streams_size)
            f.call(_roll_out(c.unit, runner).function, seat, runner.moves[index])
            f.set(failed[index], layout.fault[0].ne(0))
            f.set(layout.fault[0], 0)
            with f.when(failed[index].is_zero()):
                worth = f.keep(runner.evaluator.worth)
                f.add(runner.totals[index], worth)
                f.add(total, worth)
                f.add(squares, worth * worth)
                f.add(played)
        mean = f.keep(total / at_least_one(played))
        f.add(runner.noise[0], (squares - total * mean) / at_least_one(played - 1))
        # A sample may be a state that could never arise. A rule error in it says nothing of a move.
        with f.when(played < count), f.count(count) as index, f.when(failed[index]):
            f.add(runner.totals[index], mean)


@routine(2)
def _roll_out(c: Code, runner: RolloutRunner) -> None:
    """Takes a seat and its move, and sets `LeafEvaluator.worth` or `Layout.fault`."""
    f, layout, (seat, move) = c.f, c.layout, c.f.parameters
    outset = f.keep(layout.moves_made)
    if c.program.pauses:
        # In this sample, some of those who were asked may have no answer.
        c.call(flow.resume(c.unit))
    mover = f.keep(rollout_policy.on_turn(c))
    f.call(rollout_policy.make_move(c.unit).function, move)
    turns = runner.horizon[0] - rollout_policy.on_turn(c).ne(mover)
    f.call(rollout_policy.play_stretch(c.unit, runner.policy).function, turns, runner.horizon[1])
    with f.when(layout.fault[0].is_zero()):
        c.call(evaluate(c.unit, runner.evaluator), seat)
        length = Real.from_int(layout.moves_made - outset)
        f.set(runner.evaluator.worth, runner.evaluator.worth - length * _COST_OF_A_MOVE)
