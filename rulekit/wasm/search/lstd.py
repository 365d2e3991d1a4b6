"""The exported function that plays deals by self-play, and sums the statistics to fit weights.

The sums are those of least-squares temporal-difference learning, LSTD(lambda): the weights that
solve `matrix * weights = vector` turn a seat's features into its gain over the rest of the deal.
"""

from rulekit.wasm.assembly import I32
from rulekit.wasm.assembly.reals import Real, Reals
from rulekit.wasm.generate import flow, policies
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.search import rollout_policy
from rulekit.wasm.search.evaluation import LeafEvaluator, fill_standings
from rulekit.wasm.search.features import measure

_TRACE = Real.of(0.7)
# A little below 1, so that a deal that never ends has a finite worth.
_DISCOUNT = Real.of(0.998)
_STRETCH_MOVES = 24
_MOST_STRETCHES = 200


class Lstd:
    """`counts` has the deals played and their moves. `results` has three sums over deals and seats:
    of the last standing, of its gain in the deal, and of that gain's square.
    """

    def __init__(
        self, unit: Unit, policy: rollout_policy.RolloutPolicy, evaluator: LeafEvaluator
    ) -> None:
        memory, players, size = unit.memory, unit.program.players, evaluator.features.count
        self.policy, self.evaluator = policy, evaluator
        self.counts, self.results = memory.ints(2), Reals.reserve(memory, 3)
        self.matrix, self.vector = Reals.reserve(memory, size * size), Reals.reserve(memory, size)
        # For each seat: its standing at the deal's start and after the previous stretch, its
        # features after that stretch, and its eligibility traces.
        self.opening, self.earlier = (Reals.reserve(memory, players) for _ in range(2))
        self.features = memory.ints(players * size)
        self.traces = Reals.reserve(memory, players * size)
        unit.export(self_play=_self_play(unit, self))


@routine(1)
def _self_play(c: Code, lstd: Lstd) -> None:
    """Plays whole deals, from a new game, until `RolloutPolicy.effort` reaches the number given."""
    f, layout, effort = c.f, c.layout, lstd.policy.effort[0]
    going_on = f.counter()
    with f.repeat_while(effort < f.parameters[0].unsigned()):
        f.add(effort, len(c.program.deck.cards))
        with f.when(going_on.is_zero()):
            policies.seed_streams(c, effort)
            f.call(flow.start(c.unit).function)
        f.set(layout.dealt, 0)
        with f.when(layout.fault[0].is_zero()):
            f.call(_play_deal(c.unit, lstd).function)
        f.set(going_on, layout.dealt & (layout.status | layout.fault[0]).is_zero())
        f.set(layout.fault[0], 0)


@routine()
def _play_deal(c: Code, lstd: Lstd) -> None:
    f, layout, players, standings = c.f, c.layout, c.program.players, lstd.evaluator.standings
    outset = f.keep(layout.moves_made)
    f.clear(lstd.traces.words)
    f.clear(lstd.features)
    c.call(_learn(c.unit, lstd))
    f.copy(lstd.opening.words.address, standings.words.address, players * 8)
    with f.block() as done, f.count(_MOST_STRETCHES):
        # One turn more than a round, so that each stretch ends with another seat on turn.
        f.call(
            rollout_policy.play_stretch(c.unit, lstd.policy).function, players + 1, _STRETCH_MOVES
        )
        with f.when(layout.fault[0]):
            f.give()
        c.call(_learn(c.unit, lstd))
        f.jump(done, rollout_policy.deal_is_over(c))
    f.add(lstd.counts[0])
    f.add(lstd.counts[1], layout.moves_made - outset)
    with f.count(players) as seat:
        gain = f.keep(standings[seat] - lstd.opening[seat])
        for place, amount in enumerate((standings[seat], gain, gain * gain)):
            f.add(lstd.results[place], amount)


@routine()
def _learn(c: Code, lstd: Lstd) -> None:
    """Adds the transition from the previous stretch's state to this one, weighted by the traces."""
    f, evaluator, size = c.f, lstd.evaluator, lstd.evaluator.features.count
    c.call(fill_standings(c.unit, evaluator))
    with f.count(c.program.players) as seat:
        c.call(measure(c.unit, evaluator.features), seat)
        gain, row = f.keep(evaluator.standings[seat] - lstd.earlier[seat]), f.keep(seat * size)
        f.set(lstd.earlier[seat], evaluator.standings[seat])
        with f.count(size) as column:
            now = f.keep(
                I32.select(rollout_policy.deal_is_over(c), 0, evaluator.features.values[column])
            )
            before = f.keep(lstd.features[row + column])
            f.set(lstd.features[row + column], now)
            f.add(lstd.vector[column], lstd.traces[row + column] * gain)
            with f.when(now | before):
                drop = f.keep(Real.from_int(before) - Real.from_int(now) * _DISCOUNT)
                start = f.keep(column * size)
                with f.count(size) as index:
                    f.add(lstd.matrix[start + index], lstd.traces[row + index] * drop)
        with f.count(row + size, row) as place:
            fresh = Real.from_int(lstd.features[place])
            f.set(lstd.traces[place], lstd.traces[place] * _TRACE + fresh)
