"""Exported functions that play many games in one call."""

from rulekit.program.chance import BATCH_STREAM
from rulekit.program.snapshot import Status
from rulekit.wasm.assembly import I32
from rulekit.wasm.generate import chance, flow, policies, statements
from rulekit.wasm.generate.context import Code, Unit, routine

CAPACITY = 4_096
# Fewer games fit where each has this much more to keep.
_MOST_BYTES = 1 << 22


class Batches:
    """Adds the functions to a module, with room for the results of `capacity` games.

    The caller sets `seeds` and `wanted`, zeroes `progress`, and calls `play_games` until that many
    are done. With `from_origin`, each game goes on from the state in `origin` instead of a deal,
    for at most `horizon` moves.
    """

    # Whether each game has an origin of its own.
    own_origins = False

    def __init__(self, unit: Unit) -> None:
        memory, program = unit.memory, unit.program
        self.width = len(program.probes.counters) if program.probes else 0
        each = 4 * self.width + unit.layout.size * self.own_origins
        capacity = self.capacity = max(1, min(CAPACITY, _MOST_BYTES // max(1, each)))
        self.wanted, self.from_origin, self.horizon = memory.ints(1), memory.ints(1), memory.ints(1)
        self.origin = memory.ints(unit.layout.size * (capacity if self.own_origins else 1), 1)
        # The seed of a batch, and the index in it of the first game.
        self.series = memory.words(2)
        # How many games are done, whether one is under way, and its `moves_made` at the outset.
        self.progress = memory.ints(3)
        self.seeds = memory.words(capacity)
        self.moves = memory.ints(capacity)
        self.finished = memory.ints(capacity, 1)
        self.winners = memory.ints(capacity, 2)
        self.choices = memory.words(capacity)
        self.scores = memory.ints(capacity * program.players)
        self.payoffs = memory.ints(capacity * program.players)
        self.fired = memory.words(len(program.rules))
        self.games_fired = memory.words(len(program.rules))
        self.counters = memory.ints(capacity * self.width)
        unit.export(fill_seeds=_fill_seeds(unit, self), play_games=_play_games(unit, self))


class BatchesFromOrigins(Batches):
    own_origins = True


@routine()
def _fill_seeds(c: Code, batch: Batches) -> None:
    f = c.f
    state = f.keep(chance.stream_start(f, batch.series[0], BATCH_STREAM))
    with f.count(batch.wanted[0]) as game:
        f.set(batch.seeds[game], chance.output(f, state, batch.series[1] + game.unsigned()) >> 16)


@routine()
def _play_games(c: Code, batch: Batches) -> None:
    """Plays on until the games are done or there is a pause."""
    f, layout = c.f, c.layout
    done, under_way, outset = (batch.progress[index] for index in range(3))
    with f.repeat_while((done < batch.wanted[0]) & layout.pause[0].is_zero()):
        with f.when(under_way.is_zero()):
            _begin(c, batch, done)
            f.set(outset, layout.moves_made)
            f.set(under_way, 1)
        stop = f.keep(outset + batch.horizon[0])
        c.call(policies.play_on(c.unit), stop)
        with f.when(layout.fault[0]):
            f.give()
        with f.when(layout.status | (layout.moves_made >= stop)):
            _record(c, batch, f.keep(done), outset)
            f.set(under_way, 0)
            f.add(done)


def _begin(c: Code, batch: Batches, game: I32) -> None:
    f, layout = c.f, c.layout
    f.set(layout.choices[0], 0)
    if c.counting:
        f.clear(layout.fired)
    with f.when(batch.from_origin[0]):
        offset = (game if batch.own_origins else I32.of(0)) * layout.size
        f.copy(layout.start, offset + batch.origin.address, layout.size)
    policies.seed_streams(c, batch.seeds[game])
    with f.either(batch.from_origin[0]):
        c.call(flow.resume(c.unit))
        f.otherwise()
        c.call(flow.start(c.unit))
    if c.program.probes:
        c.call(_probe(c.unit, "start"))


@routine()
def _probe(c: Code, when: str) -> None:
    c.restart_work()
    statements.run(c, getattr(c.program.probes, when))


def _record(c: Code, batch: Batches, game: I32, outset: I32) -> None:
    f, layout, players = c.f, c.layout, c.program.players
    with f.when(layout.status.is_zero()):
        c.restart_work()
        c.call(flow.conclude(c.unit), Status.UNFINISHED)
    f.set(batch.moves[game], layout.moves_made - outset)
    f.set(batch.finished[game], layout.status.eq(Status.FINISHED))
    f.set(batch.winners[game], layout.winners[0])
    f.set(batch.choices[game], layout.choices[0])
    for seat in range(players):
        f.set(batch.scores.after(seat)[game * players], layout.scores[seat])
        f.set(batch.payoffs.after(seat)[game * players], layout.payoffs[seat])
    if c.program.probes:
        c.call(_probe(c.unit, "end"))
        counters = layout.cells.after(layout.cells.length - batch.width)
        with f.count(batch.width) as index:
            f.set(batch.counters[game * batch.width + index], counters[index])
    if c.counting:
        with f.count(len(c.program.rules)) as rule:
            f.add(batch.fired[rule], layout.fired[rule])
            f.add(batch.games_fired[rule], layout.fired[rule].ne(0).unsigned())
