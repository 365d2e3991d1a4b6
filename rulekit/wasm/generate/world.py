"""A world: all that a seat could not see being decided, in a form that is easy to change a little.

Each shuffle, `pick` and unseen choice of a replay is a *draw*, and takes the world's next row. A
row has a random order of all the cards, as a key for each, and a random salt. A shuffle sorts by
key, and a choice takes the card with the lowest. So any rows give a fair deal, and swapping two
cards' keys in a run of rows swaps the parts that they play.
"""

from enum import IntEnum

from rulekit.program.chance import GAMMA
from rulekit.wasm.assembly import I32, I64, Array, Bits
from rulekit.wasm.assembly.memory import WORD_BYTES
from rulekit.wasm.generate import chance
from rulekit.wasm.generate.context import Code, Unit, routine

MOST_DRAWS = 256
# The effort of a plain move. Trying one subset of some cards is 1.
MOVE = 4


class Draw(IntEnum):
    PICK = 0
    SHUFFLE = 1
    CHOICE = 2


class Mode(IntEnum):
    """What a replay is doing. Only while it is `CHECKING` do its steps meet the evidence."""

    CHECKING = 0
    DEALING = 1
    BEFORE_THE_DEAL = 2
    FAILED = 3


class World:
    """The rows, and what the last replay of them found. `size` bytes from `start` are a copy of it.

    - `filled`, `used`: how many rows there are, and how many draws the replay made.
    - `cursor`, `shortfall`: the item of evidence at which it failed, and by roughly how much.
    - `wanted`, `suspects`, `nearby`: cards that were missing there, that came instead, and that lay
      where the missing ones should have.
    - `unseen`: the cards that the seat has not seen since they were last in a draw.
    - `route`, `hideout`: for each card, a hash of its unseen moves since it was last shuffled, and
      the zone to which they led.

    The replay also notes in each row its `kind`, the `pool` of cards that it decided between, and
    those that were `seen` before the next draw.
    """

    def __init__(self, unit: Unit) -> None:
        memory, cards, self.width = (
            unit.memory,
            len(unit.program.deck.cards),
            unit.layout.card_words,
        )
        # Outside the copy: the sampler's generator, and its work so far.
        self.dice, self.effort = memory.words(1), memory.words(1)
        self.numbers = memory.ints(5)
        self.filled, self.used, self.cursor, self.shortfall, self.mode = (
            self.numbers[n] for n in range(5)
        )
        sets = memory.words(5 * self.width)
        self.wanted, self.suspects, self.nearby, self.unseen, self.seen_lately = (
            Bits.at(sets, I32.of(n), self.width) for n in range(5)
        )
        self.route, self.hideout = memory.ints(cards), memory.ints(cards, 2)
        self._keys_at = 2 + 2 * self.width
        self.row_words = self._keys_at + -(-cards // 4)
        self._rows = memory.words(MOST_DRAWS * self.row_words)
        self.start = self.numbers.address
        self.head_size = self._rows.address - self.start
        self.block = Array(I32, self.start, 1, self._rows.end - self.start)

    @property
    def size(self) -> I32:
        return self.filled * (self.row_words * WORD_BYTES) + self.head_size

    def salt(self, row: I32) -> I64:
        return self._rows[row * self.row_words]

    def kind(self, row: I32) -> I32:
        return Array(I32, self._rows.address + WORD_BYTES, 4, 0)[row * (2 * self.row_words)]

    def _set(self, row: I32, first: int) -> Bits:
        words = (self._rows.after(first + n)[row * self.row_words] for n in range(self.width))
        return Bits(tuple(words))

    def pool(self, row: I32) -> Bits:
        return self._set(row, 2)

    def seen(self, row: I32) -> Bits:
        return self._set(row, 2 + self.width)

    def key(self, row: I32, card: I32) -> I32:
        keys = Array(I32, self._rows.after(self._keys_at).address, 2, 0)
        return keys[row * (4 * self.row_words) + card]


def of(c: Code) -> World:
    return c.unit.shared(World)


def no_cards(c: Code) -> Bits:
    return Bits.of(0, c.layout.card_words)


def roll(c: Code, sides: I32 | int) -> I32:
    """A number below `sides`, or 0, from the sampler's own generator."""
    return chance.pick_of_several(c.f, of(c).dice[0], c.f.keep(I32.of(sides)))


def spend(c: Code, effort: I32 | int = 1) -> None:
    """Counts work, the same on any machine. Other modules count nothing."""
    if c.unit.wanted.replaying:
        c.f.add(of(c).effort[0], I32.of(effort).unsigned())


def new_salt(c: Code, row: I32) -> None:
    c.f.add(of(c).dice[0], GAMMA)
    c.f.set(of(c).salt(row), chance.mix(c.f, of(c).dice[0]))


@routine()
def close_row(c: Code) -> None:
    f, world = c.f, of(c)
    with f.when(world.used):
        world.seen(f.keep(world.used - 1)).assign(f, world.seen_lately)
    world.unseen.assign(f, world.unseen - world.seen_lately)
    world.seen_lately.assign(f, no_cards(c))


@routine(1)
def next_row(c: Code) -> None:
    """Takes a kind of draw, and gives its row, which is made if there is none yet."""
    f, world = c.f, of(c)
    c.call(close_row(c.unit))
    with f.when(world.used.eq(MOST_DRAWS)):
        f.set(world.mode, Mode.FAILED)
        f.give(MOST_DRAWS - 1)
    row = f.keep(world.used)
    f.add(world.used)
    with f.when(row.eq(world.filled)):
        f.add(world.filled)
        new_salt(c, row)
        with f.count(len(c.program.deck.cards)) as card:
            other = roll(c, card + 1)
            f.set(world.key(row, card), world.key(row, other))
            f.set(world.key(row, other), card)
    f.set(world.kind(row), f.parameters[0])
    world.pool(row).assign(f, no_cards(c))
    f.give(row)


def note_pool(c: Code, row: I32, cards: Bits) -> None:
    of(c).pool(row).assign(c.f, cards)
    of(c).unseen.assign(c.f, of(c).unseen | cards)


def shuffle(c: Code, items: Array[I32], start: I32, length: I32) -> None:
    """In place of `chance.shuffle`, for a stretch of cards."""
    f, world = c.f, of(c)
    start, length = f.keep(start), f.keep(length)
    with c.scope(), f.when((length > 1) & (world.mode <= Mode.DEALING)):
        row = c.call(next_row(c.unit), Draw.SHUFFLE)
        by_key = f.scratch(len(c.program.deck.cards), 2)
        keys, pool = no_cards(c).variable(f), no_cards(c).variable(f)
        with f.count(start + length, start) as place:
            card = f.keep(items[place])
            key = f.keep(world.key(row, card))
            f.set(by_key[key], card)
            f.set(world.route[card], row)
            keys.insert(f, key)
            pool.insert(f, card)
        note_pool(c, row, pool)
        place = f.counter(start)
        with keys.each(f) as key:
            f.set(items[place], by_key[key])
            f.add(place)
