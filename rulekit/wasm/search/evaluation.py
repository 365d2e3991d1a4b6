"""Code that evaluates the state at the end of a rollout, for one seat."""

from rulekit.wasm.assembly import I32
from rulekit.wasm.assembly.reals import Real, Reals, at_least_one
from rulekit.wasm.generate import scalars
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.search.features import Features, measure


class LeafEvaluator:
    """A seat's *standing* is its payoff if the game has one, or else its score times `sense`.

    `RolloutConfig` explains the settings.
    """

    def __init__(self, unit: Unit) -> None:
        memory = unit.memory
        self.features = Features(unit)
        self.weights = Reals.reserve(memory, self.features.count)
        self.settings = Reals.reserve(memory, 4)
        self.sense, self.spread, self.par, self.winning = (self.settings[n] for n in range(4))
        self.standings = Reals.reserve(memory, unit.program.players)
        self.worth = Reals.reserve(memory, 1)[0]


@routine(1)
def _ask(c: Code) -> None:
    """Takes a seat, and gives its payoff or score as if the game ended now."""
    ending = c.program.ending
    question = ending.payoff.amount if ending.payoff else ending.score
    c.restart_work()
    c.scalars[question.slot] = c.f.parameters[0]
    c.f.give(scalars.value(c, question.value))


@routine()
def fill_standings(c: Code, evaluator: LeafEvaluator) -> None:
    """Fills in the standings. One that makes sense only at the end is 0 until then."""
    f, layout = c.f, c.layout
    final = layout.payoffs if c.program.ending.payoff else layout.scores
    with f.count(c.program.players) as seat:
        amount = f.counter(final[seat])
        with f.when(layout.status.is_zero()):
            answer = f.call(_ask(c.unit).function, seat)
            f.set(amount, I32.select(layout.fault[0], 0, answer))
            f.set(layout.fault[0], 0)
        f.set(evaluator.standings[seat], Real.from_int(amount) * evaluator.sense)


@routine(1)
def evaluate(c: Code, evaluator: LeafEvaluator) -> None:
    """Takes a seat, and sets `evaluator.worth`. Within a deal it adds the forecast."""
    f, layout, seat = c.f, c.layout, c.f.parameters[0]
    c.call(fill_standings(c.unit, evaluator))
    with f.when((layout.status | layout.dealt).is_zero()), f.count(c.program.players) as other:
        c.call(measure(c.unit, evaluator.features), other)
        expected = f.variable(evaluator.standings[other])
        with f.count(evaluator.features.count) as index:
            f.add(
                expected, evaluator.weights[index] * Real.from_int(evaluator.features.values[index])
            )
        f.set(evaluator.standings[other], expected)
    f.set(evaluator.worth, worth_to(c, evaluator, seat))


def worth_to(c: Code, evaluator: LeafEvaluator, seat: I32) -> Real:
    if c.program.ending.payoff:
        return evaluator.standings[seat] / evaluator.spread
    f, layout = c.f, c.layout
    prospect, winners = f.keep(_prospect(c, evaluator, seat)), f.keep(layout.winners[0])
    share = Real.from_int(winners >> seat & 1) / at_least_one(winners.count_ones())
    return Real.select(layout.status, prospect + (share - prospect) * evaluator.winning, prospect)


def _prospect(c: Code, evaluator: LeafEvaluator, seat: I32) -> Real:
    """A soft win probability, which grows with the seat's standing against the others'.

    It fades only with the square of the gap, so a seat far ahead or behind still tries.
    """
    f, players = c.f, c.program.players
    standings = [evaluator.standings[other] for other in range(players)]
    if c.program.teams == 1:
        standings.append(evaluator.par)
    best = standings[0]
    for standing in standings[1:]:
        best = best.larger(standing)
    best = f.keep(best)

    def claim(standing: Real) -> Real:
        nearness = f.keep(evaluator.spread / (evaluator.spread + best - standing))
        return nearness * nearness

    claims = [claim(standing) for standing in standings]
    return claim(evaluator.standings[seat]) / sum(claims[1:], claims[0])
