"""Exported functions that play one move at a time, on a block that is copied in and out."""

from rulekit.program.chance import TABLE_STREAM
from rulekit.wasm.generate import chance, flow, groups, knowledge, policies, scalars, usual_moves
from rulekit.wasm.generate.context import Code, Unit, routine


class Stepping:
    """`start`, `play` and `legal` write the legal moves to `ids`, and give ~(how many there are).

    So a result that is not negative means that the call has failed. `usual` is as `legal`.
    """

    def __init__(self, unit: Unit) -> None:
        self.seed = unit.memory.words(1)
        self.ids = unit.memory.ints(unit.program.move_count, 2)
        unit.export(start=_start(unit, self), play=_play(unit, self), legal=_legal(unit, self))
        if unit.program.has_usual:
            unit.export(usual=_usual(unit, self))


class Advising:
    """`advise` turns the ids in `advice` into their advice, and `score` fills in the scores."""

    def __init__(self, unit: Unit) -> None:
        self.advice = unit.memory.ints(unit.program.move_count)
        unit.export(advise=_advise(unit, self), score=_score(unit))


def checking(unit: Unit) -> None:
    """`holds` takes the index of an invariant."""
    unit.export(holds=_holds(unit))


def _begin(c: Code) -> None:
    knowledge.begin_move(c)
    if c.counting:
        c.f.clear(c.layout.fired)
    if c.unit.wanted.picks:
        c.f.set(c.layout.picks_used, 0)


@routine()
def _start(c: Code, exchange: Stepping) -> None:
    _begin(c)
    c.f.set(c.layout.chance[0], chance.stream_start(c.f, exchange.seed[0], TABLE_STREAM))
    c.call(flow.start(c.unit))
    c.f.give(c.call(_write_ids(c.unit, exchange)))


@routine(1)
def _play(c: Code, exchange: Stepping) -> None:
    _begin(c)
    flow.make_move(c, c.f.parameters[0])
    with c.f.when(c.layout.fault[0].is_zero()):
        c.f.give(c.call(_write_ids(c.unit, exchange)))


@routine()
def _legal(c: Code, exchange: Stepping) -> None:
    _begin(c)
    c.call(flow.resume(c.unit))
    c.f.give(c.call(_write_ids(c.unit, exchange)))


@routine()
def _usual(c: Code, exchange: Stepping) -> None:
    c.call(flow.resume(c.unit))
    usual_moves.narrow(c)
    c.f.give(c.call(_write_ids(c.unit, exchange)))


@routine()
def _write_ids(c: Code, exchange: Stepping) -> None:
    written = c.f.counter()
    with groups.each_move(c) as move:
        c.f.set(exchange.ids[written], move)
        c.f.add(written)
    c.f.give(~written)


@routine(1)
def _advise(c: Code, exchange: Advising) -> None:
    """Takes how many ids there are."""
    c.restart_work()
    with c.f.count(c.f.parameters[0]) as index:
        c.f.set(exchange.advice[index], c.call(policies.advice(c.unit), exchange.advice[index]))


@routine()
def _score(c: Code) -> None:
    c.restart_work()
    c.call(flow.score(c.unit))


@routine(1)
def _holds(c: Code) -> None:
    c.restart_work()
    for index in c.f.switch(c.f.parameters[0], len(c.program.invariants)):
        with c.scope():
            c.f.give(scalars.value(c, c.program.invariants[index].condition))
