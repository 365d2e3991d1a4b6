"""The exported function that plays practice deals, and sums what a forecast is fitted to.

The sums are those of least-squares temporal-difference learning, LSTD(lambda): the weights that
solve `matrix * weights = vector` turn a seat's features into its gain over the rest of the deal.
"""

from rulekit.wasm.assembly import I32
from rulekit.wasm.assembly.reals import Real, Reals
from rulekit.wasm.generate import flow, policies
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.search import playing
from rulekit.wasm.search.evaluation import Judge, rate
from rulekit.wasm.search.features import measure

_TRACE = Real.of(0.7)
# A little below 1, so that a deal that never ends has a finite worth.
_DISCOUNT = Real.of(0.998)
_STRETCH_MOVES = 24
_MOST_STRETCHES = 200


class Study:
    """`counts` has the deals played and their moves. `results` has three sums over deals and seats:
    of the last standing, of its gain in the deal, and of that gain's square.
    """

    def __init__(self, unit: Unit, manner: playing.Manner, judge: Judge) -> None:
        memory, players, size = unit.memory, unit.program.players, judge.features.count
        self.manner, self.judge = manner, judge
        self.counts, self.results = memory.ints(2), Reals.reserve(memory, 3)
        self.matrix, self.vector = Reals.reserve(memory, size * size), Reals.reserve(memory, size)
        # For each seat: its standing when the deal began and a stretch ago, its features a stretch
        # ago, and their fading sum.
        self.opening, self.earlier = (Reals.reserve(memory, players) for _ in range(2))
        self.features = memory.ints(players * size)
        self.traces = Reals.reserve(memory, players * size)
        unit.export(practise=_practise(unit, self))


@routine(1)
def _practise(c: Code, study: Study) -> None:
    """Plays whole deals, from a new game, until `Manner.effort` reaches the number given."""
    f, layout, effort = c.f, c.layout, study.manner.effort[0]
    going_on = f.counter()
    with f.repeat_while(effort < f.parameters[0].unsigned()):
        f.add(effort, len(c.program.deck.cards))
        with f.when(going_on.is_zero()):
            policies.seed_streams(c, effort)
            f.call(flow.start(c.unit).function)
        f.set(layout.dealt, 0)
        with f.when(layout.fault[0].is_zero()):
            f.call(_play_deal(c.unit, study).function)
        f.set(going_on, layout.dealt & (layout.status | layout.fault[0]).is_zero())
        f.set(layout.fault[0], 0)


@routine()
def _play_deal(c: Code, study: Study) -> None:
    f, layout, players, standings = c.f, c.layout, c.program.players, study.judge.standings
    outset = f.keep(layout.moves_made)
    f.clear(study.traces.words)
    f.clear(study.features)
    c.call(_learn(c.unit, study))
    f.copy(study.opening.words.address, standings.words.address, players * 8)
    with f.block() as done, f.count(_MOST_STRETCHES):
        # One turn more than a round, so that each stretch ends with another seat on turn.
        f.call(playing.play_stretch(c.unit, study.manner).function, players + 1, _STRETCH_MOVES)
        with f.when(layout.fault[0]):
            f.give()
        c.call(_learn(c.unit, study))
        f.jump(done, playing.deal_is_over(c))
    f.add(study.counts[0])
    f.add(study.counts[1], layout.moves_made - outset)
    with f.count(players) as seat:
        gain = f.keep(standings[seat] - study.opening[seat])
        for place, amount in enumerate((standings[seat], gain, gain * gain)):
            f.add(study.results[place], amount)


@routine()
def _learn(c: Code, study: Study) -> None:
    """Adds the step from the state a stretch ago to this one. With no traces, it adds nothing."""
    f, judge, size = c.f, study.judge, study.judge.features.count
    c.call(rate(c.unit, judge))
    with f.count(c.program.players) as seat:
        c.call(measure(c.unit, judge.features), seat)
        gain, row = f.keep(judge.standings[seat] - study.earlier[seat]), f.keep(seat * size)
        f.set(study.earlier[seat], judge.standings[seat])
        with f.count(size) as column:
            now = f.keep(I32.select(playing.deal_is_over(c), 0, judge.features.values[column]))
            before = f.keep(study.features[row + column])
            f.set(study.features[row + column], now)
            f.add(study.vector[column], study.traces[row + column] * gain)
            with f.when(now | before):
                drop = f.keep(Real.from_int(before) - Real.from_int(now) * _DISCOUNT)
                start = f.keep(column * size)
                with f.count(size) as index:
                    f.add(study.matrix[start + index], study.traces[row + index] * drop)
        with f.count(row + size, row) as place:
            fresh = Real.from_int(study.features[place])
            f.set(study.traces[place], study.traces[place] * _TRACE + fresh)
