"""Plain rollouts, which give the game's own results, for a search that someone else writes."""

from collections.abc import Sequence

from rulekit.program import Program
from rulekit.program.chance import MASK
from rulekit.wasm.assembly import I32
from rulekit.wasm.generate import flow, policies
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.inference.mixing import BATCH
from rulekit.wasm.instance import Instance
from rulekit.wasm.search.samples import Samples, load_sample

# A row of results has the state's status or FAILED, its winners, its scores and its payoffs.
FAILED = -1


class _Exports:
    def __init__(self, unit: Unit) -> None:
        self.samples, self.width = Samples(unit), 2 + 2 * unit.program.players
        self.rows, self.limits = unit.memory.ints(BATCH * self.width), unit.memory.ints(2)
        unit.export(play=_play(unit, self))


@routine(3)
def _play(c: Code, places: _Exports) -> None:
    """Takes a move, and the numbers of the samples as a range."""
    f, layout, players, (move, first, stop) = c.f, c.layout, c.program.players, c.f.parameters
    with f.count(stop, first) as number:
        load_sample(c, places.samples, number, first, stop)
        f.call(_play_out(c.unit, places).function, move)
        row, is_over = f.keep((number - first) * places.width), f.keep(layout.status)
        f.set(places.rows[row], I32.select(layout.fault[0], FAILED, is_over))
        f.set(places.rows[row + 1], I32.select(is_over, layout.winners[0], 0))
        with f.count(players) as seat:
            f.set(places.rows[row + seat + 2], layout.scores[seat])
            payoff = I32.select(is_over, layout.payoffs[seat], 0)
            f.set(places.rows[row + seat + (2 + players)], payoff)
        f.set(layout.fault[0], 0)


@routine(1)
def _play_out(c: Code, places: _Exports) -> None:
    f, layout, most_moves, one_deal = c.f, c.layout, places.limits[0], places.limits[1]
    outset, move = f.keep(layout.moves_made), f.counter(f.parameters[0])
    if c.program.pauses:
        c.call(flow.resume(c.unit))
    with f.loop() as loop:
        flow.make_move(c, f.keep(move))
        with f.when(layout.fault[0] | layout.status):
            f.give()
        f.jump(loop.done, layout.dealt & one_deal | (layout.moves_made - outset >= most_moves))
        f.set(move, policies.choose(c))
    c.restart_work()
    c.call(flow.score(c.unit))


class Playouts:
    """Use it from one thread at a time."""

    def __init__(self, program: Program) -> None:
        self._instance = Instance(program, _Exports)
        self._places, self._view = self._instance.exports, self._instance.view

    def begin(
        self, view: bytes, seed: int, advised: Sequence[bool], most_moves: int, one_deal: bool
    ) -> None:
        samples = self._places.samples
        self._view(samples.sampling.view.block)[:] = view
        self._instance.call("read_view")
        self._view(samples.seed)[0], self._view(samples.count)[0] = seed & MASK, 0
        limits, seats = self._view(self._places.limits), self._view(self._instance.layout.advised)
        limits[0], limits[1] = most_moves, one_deal
        for seat, follows_advice in enumerate(advised):
            seats[seat] = follows_advice

    def use(self, states: "memoryview[int]") -> None:
        self._places.samples.fill(self._instance, states)

    def play(self, move: int, samples: range) -> "memoryview[int]":
        """A row of results for each of up to BATCH samples, good until the next call."""
        self._instance.call("play", move, samples.start, samples.stop)
        return self._view(self._places.rows)[: len(samples) * self._places.width]
