"""The exported function that steps many games for a learner, and observes each through its view."""

from enum import IntEnum

from rulekit.engine.layout import WORD_BYTES, Field, Record, StateLayout
from rulekit.program import Program
from rulekit.program.chance import BATCH_STREAM
from rulekit.wasm.assembly import I32, I64, Array
from rulekit.wasm.assembly.bits import words_for
from rulekit.wasm.assembly.reals import Real
from rulekit.wasm.generate import chance, flow, groups, knowledge, policies, tensors, views
from rulekit.wasm.generate.context import Code, Unit, routine

# So many games in a row may end before a learner has a move.
MOST_PASSED_OVER = 1_000
# What one call reads and writes should stay in the processor's cache.
_CHUNK_BYTES = 1 << 19


class Seated(IntEnum):
    LEARNER = 0
    RANDOM = 1
    ADVISED = 2


class Stop(IntEnum):
    DONE = 0
    ILLEGAL = 1
    NO_TURN = 2


class EpisodeRecord(Record):
    """All that is kept of one game between calls. The caller owns these, and copies them in.

    - `dealt`: 0 asks for a deal. `number` is the next deal's index in the series of seeds.
    - `seat`: who observes. `shift` is how many seats the line-up has moved round.
    - `action`: the id to play. `legal` is a bit set of ids, and `drawn` one of them at random.
    - `ended`: the Status with which this step ended a game, or 0. The rewards are float32s.
    """

    def __init__(self, program: Program) -> None:
        self.seed, self.number, self.action, self.passed_over = (
            self.field("Q", 1) for _ in range(4)
        )
        self.dealt, self.seat, self.shift, self.drawn, self.ended, self.own_reward = (
            self.field("i", 1) for _ in range(6)
        )
        self.rewards = self.field("i", program.players)
        self.streams = self.field("Q", program.players)
        self.legal = self.field("Q", words_for(program.move_count))
        self.block = self.field("B", StateLayout(program).size)


class Episodes(tensors.Encoding):
    """`advance` takes how many `records` there are, updates them, and gives a Stop.

    For each it fills a row of `observations` and of `masks`, which the caller has zeroed. After a
    Stop or a rule error, `current` is the record at fault, and all of them are invalid.

    - `acting`: if 0, live games are only observed again. If 1, a game that is over is dealt anew.
    - `autoreset`: whether that happens in the very step that ends it.
    - `series`: the seed that all deals come from, and how many games there are in all.
    - `line_up`: each seat's Seated, twice over. If `moving`, it is shifted by each deal's seed.
    - `places`: for each seat, where each entry of its tensor goes.
    """

    def __init__(self, unit: Unit) -> None:
        super().__init__(unit)
        memory, program, size = unit.memory, unit.program, self.tensor.length
        self.record = EpisodeRecord(program)
        self.capacity = max(1, _CHUNK_BYTES // (self.record.size + 4 * size + program.move_count))
        self.acting, self.autoreset, self.skip_forced, self.moving, self.current = (
            memory.ints(1) for _ in range(5)
        )
        self.series, self.line_up = memory.words(2), memory.ints(2 * program.players)
        self.places = memory.ints(program.players * size)
        self.records = memory.ints(self.capacity * self.record.size, 1)
        self.observations = memory.ints(self.capacity * size)
        self.masks = memory.ints(self.capacity * program.move_count, 1)
        self.row, self.places_row = memory.ints(1)[0], memory.ints(1)[0]
        unit.export(advance=_advance(unit, self))

    def at(self, name: str, index: I32 | int = 0) -> I32:
        place = self.places.after(self.blocks[name].start)[self.places_row + index]
        return self.observations[self.row + place]

    def clear(self, c: Code) -> None:
        """The caller clears all rows at once, which is faster."""


class _Game:
    """The places of the fields of the record that a routine's first parameter names."""

    def __init__(self, c: Code, out: Episodes) -> None:
        self.index, self._start = c.f.parameters[0], out.records.address
        self._bytes = c.f.keep(self.index * out.record.size)

    def address(self, field: Field) -> I32:
        return self._bytes + (self._start + field.offset)

    def number(self, field: Field, index: I32 | int = 0) -> I32:
        return Array(I32, self._start + field.offset, 4, 0)[(self._bytes >> 2) + index]

    def word(self, field: Field, index: I32 | int = 0) -> I64:
        return Array(I64, self._start + field.offset, WORD_BYTES, 0)[(self._bytes >> 3) + index]


@routine(1)
def _advance(c: Code, out: Episodes) -> None:
    f = c.f
    with f.count(f.parameters[0]) as index:
        f.set(out.current[0], index)
        with f.when(stop := c.call(_step(c.unit, out), index)):
            f.give(stop)


@routine(1)
def _step(c: Code, out: Episodes) -> None:
    f, layout, record, game = c.f, c.layout, out.record, _Game(c, out)
    seats = range(c.program.players)
    f.copy_block(layout.start, game.address(record.block), record.block.length)
    for seat in seats:
        f.set(layout.streams[seat], game.word(record.streams, seat))
        f.set(game.number(record.rewards, seat), 0)
    f.set(game.number(record.ended), 0)
    f.set(game.number(record.own_reward), 0)

    deals = f.counter(game.number(record.dealt).is_zero() | out.acting[0] & layout.status.ne(0))
    with f.when((deals | layout.status).is_zero()), f.either(out.acting[0]):
        action = f.keep(game.word(record.action))
        with f.when(action.below(c.program.move_count).is_zero()):
            f.give(Stop.ILLEGAL)
        with f.when((game.word(record.legal, action.narrowed() >> 6) >> action & 1).eq(0)):
            f.give(Stop.ILLEGAL)
        c.call(_play_on(c.unit, out), game.number(record.shift), action.narrowed())
        with f.when(layout.status):
            _pay(c, out, game)
            f.set(deals, out.autoreset[0])
        f.otherwise()
        knowledge.begin_move(c)
        c.call(flow.resume(c.unit))
    with f.when(deals):
        _deal(c, out, game)
    with f.when(layout.status.is_zero()):
        _offer(c, out, game)

    # Making a view disturbs the state, so the game is saved first.
    f.copy_block(game.address(record.block), layout.start, record.block.length)
    for seat in seats:
        f.set(game.word(record.streams, seat), layout.streams[seat])
    observer = f.keep(game.number(record.seat))
    f.set(out.row, game.index * out.tensor.length)
    f.set(out.places_row, observer * out.tensor.length)
    c.call(views.write_view(c.unit, out.view), observer)
    c.call(tensors.encode(c.unit, out))


@routine(2)
def _play_on(c: Code, out: Episodes) -> None:
    """Takes the line-up's shift, and a move to make first or -1. Plays until a learner must."""
    f, layout, move = c.f, c.layout, c.f.counter(c.f.parameters[1])
    c.routine.fails = True
    with f.loop() as loop:
        with f.when(move >= 0):
            knowledge.begin_move(c)
            flow.make_move(c, move)
        f.jump(loop.done, layout.fault[0] | layout.status)
        seated = f.keep(out.line_up[layout.player + c.program.players - f.parameters[0]])
        with f.either(seated.eq(Seated.LEARNER)):
            f.jump(loop.done, (out.skip_forced[0] & layout.move_count.eq(1)).is_zero())
            f.set(move, groups.nth_move(c, I32.of(0)))
            f.otherwise()
            f.set(layout.advised[layout.player], seated.eq(Seated.ADVISED))
            f.set(move, policies.choose(c))


def _deal(c: Code, out: Episodes, game: _Game) -> None:
    """Deals until a game reaches a learner's move."""
    f, record = c.f, out.record
    series, tries = f.keep(chance.stream_start(f, out.series[0], BATCH_STREAM)), f.counter()
    f.set(game.number(record.dealt), 1)
    with f.loop() as loop:
        seed = f.keep(chance.output(f, series, game.word(record.number)) >> 16)
        f.add(game.word(record.number), out.series[1])
        f.set(game.word(record.seed), seed)
        shift = f.keep(I32.select(out.moving[0], (seed % c.program.players).narrowed(), 0))
        f.set(game.number(record.shift), shift)
        knowledge.begin_move(c)
        policies.seed_streams(c, seed)
        c.call(flow.start(c.unit))
        c.call(_play_on(c.unit, out), shift, -1)
        f.jump(loop.done, c.layout.status.is_zero())
        f.add(game.word(record.passed_over))
        f.add(tries)
        with f.when(tries.eq(MOST_PASSED_OVER)):
            f.give(Stop.NO_TURN)


def _pay(c: Code, out: Episodes, game: _Game) -> None:
    f, layout, record = c.f, c.layout, out.record
    f.set(game.number(record.ended), layout.status)
    for seat in range(c.program.players):
        reward = Real.from_int(layout.payoffs[seat])
        if not c.program.ending.payoff:
            share = Real.of(1) / Real.from_int(layout.winners[0].count_ones())
            reward = Real.select(layout.winners[0] >> seat & 1, share, Real.of(0))
        f.set(game.number(record.rewards, seat), reward.float32())
    f.set(game.number(record.own_reward), game.number(record.rewards, game.number(record.seat)))


def _offer(c: Code, out: Episodes, game: _Game) -> None:
    """Notes the listed moves, and draws one of them from the mover's stream."""
    f, layout, record = c.f, c.layout, out.record
    f.set(game.number(record.seat), layout.player)
    with f.count(record.legal.length) as word:
        f.set(game.word(record.legal, word), 0)
    row = f.keep(game.index * c.program.move_count)
    with groups.each_move(c) as move:
        f.set(out.masks[row + move], 1)
        legal = game.word(record.legal, move >> 6)
        f.set(legal, legal | I64.of(1) << move.unsigned())
    drawn = chance.pick(f, layout.streams[layout.player], layout.move_count)
    f.set(game.number(record.drawn), groups.nth_move(c, drawn))
