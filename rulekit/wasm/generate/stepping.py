"""Exported functions that play one move at a time."""

from rulekit.wasm.generate import flow, groups, listing, policies
from rulekit.wasm.generate.context import Code, Unit, routine


class Stepping:
    """Adds the functions to a module. They read `seed`, and write `ids` and `advice`."""

    def __init__(self, unit: Unit) -> None:
        self.seed = unit.memory.words(1)
        self.ids = unit.memory.ints(unit.program.move_count)
        self.advice = unit.memory.ints(unit.program.move_count)
        unit.export(
            new_game=_new_game(unit, self),
            resume=resume(unit),
            apply=_apply(unit, self),
            score=_score_now(unit),
            write_ids=_write_ids(unit, self),
            write_advice=_write_advice(unit, self),
        )


@routine()
def _new_game(c: Code, exchange: Stepping) -> None:
    policies.seed_streams(c, exchange.seed[0])
    c.call(flow.start(c.unit))


@routine(1)
def _apply(c: Code, exchange: Stepping) -> None:
    """Makes a move, and then does as `write_ids`."""
    flow.make_move(c, c.f.parameters[0])
    with c.f.when(c.layout.fault[0].is_zero()):
        c.f.give(c.call(_write_ids(c.unit, exchange)))


@routine()
def resume(c: Code) -> None:
    """Takes up a state that was copied in: lists its moves or, if it is over, gives its result."""
    with c.f.either(c.layout.status):
        c.restart_work()
        c.call(flow.conclude(c.unit), c.layout.status)
        c.f.otherwise()
        for number in flow.live_phases(c):
            c.call(listing.list_moves(c.unit, number))


@routine()
def _score_now(c: Code) -> None:
    c.restart_work()
    c.call(flow.score(c.unit))


@routine()
def _write_ids(c: Code, exchange: Stepping) -> None:
    written = c.f.counter()
    with groups.each_move(c) as move:
        c.f.set(exchange.ids[written], move)
        c.f.add(written)
    c.f.give(written)


@routine()
def _write_advice(c: Code, exchange: Stepping) -> None:
    c.restart_work()
    written = c.f.counter()
    with groups.each_move(c) as move:
        c.f.set(exchange.advice[written], c.call(policies.advice(c.unit), move))
        c.f.add(written)
    c.f.give(written)
