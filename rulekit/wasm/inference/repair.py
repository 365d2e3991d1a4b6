"""Code that changes a world until it fits the evidence, by local search.

Each try swaps a card that the last replay blamed for one that it lacked, or for any other. The
change is kept if the replay gets as far as before.
"""

from rulekit.wasm.assembly import I32, Bits
from rulekit.wasm.generate import world
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.generate.world import no_cards, roll
from rulekit.wasm.inference import replay

# After this many tries without progress, times 1, 2, 1, 4, 1, 2, 1, 8..., it takes a step back, to
# get out of a corner. After so many of those in one corner, it starts from a new world.
_TRIES_BEFORE_A_RETREAT, _RETREATS_BEFORE_A_RESTART = 100, 12
_ATTEMPTS_AT_A_PAIR = 8


class Kept:
    """A copy of the world to go back to, and the `furthest` item that a search has failed at.

    `fetched` is the wanted card that the last try moved, or -1. If that broke an earlier step and
    the search goes back there, it is `pinned`, so that the step is mended in some other way.
    """

    def __init__(self, unit: Unit) -> None:
        self.block = unit.memory.ints(unit.shared(world.World).block.length, 1)
        self.size, self.furthest = unit.memory.ints(1)[0], unit.memory.ints(1)
        self.fetched, self.pinned = unit.memory.ints(1)[0], unit.memory.ints(1)[0]


@routine()
def keep(c: Code) -> None:
    kept = c.unit.shared(Kept)
    c.f.set(kept.size, world.of(c).size)
    c.f.copy(kept.block.address, world.of(c).start, kept.size)


@routine()
def undo(c: Code) -> None:
    kept = c.unit.shared(Kept)
    c.f.copy(world.of(c).start, kept.block.address, kept.size)


def one_in(c: Code, count: int) -> I32:
    return roll(c, count).is_zero()


def any_of(c: Code, cards: Bits) -> I32:
    """One of a set that is not empty, at random."""
    cards = cards.kept(c.f)
    return c.f.keep(cards.nth(c.f, roll(c, cards.count())))


def pair(c: Code, one: I32, other: I32) -> Bits:
    width = c.layout.card_words
    return (Bits.single(one, width) | Bits.single(other, width)).kept(c.f)


@routine(3)
def swap(c: Code) -> None:
    """Takes a row and two cards, which change parts from that draw until either is seen."""
    f, found, (first, one, other) = c.f, world.of(c), c.f.parameters
    both = pair(c, one, other)
    with f.block() as done, f.count(found.filled, first) as row:
        f.swap(found.key(row, one), found.key(row, other))
        f.jump(done, (row < found.used) & (found.seen(row) & both).any())


@routine(2)
def _swap_at_a_draw(c: Code) -> None:
    """Takes two cards, and gives whether they were ever in one draw. A late one is more likely."""
    f, found, (one, other) = c.f, world.of(c), c.f.parameters
    both, chosen, count = pair(c, one, other), f.counter(-1), f.counter()
    takes_last = f.keep(one_in(c, 2))
    with f.count(found.used) as row, f.when((both - found.pool(row)).any().is_zero()):
        f.add(count)
        f.set(chosen, I32.select(takes_last | roll(c, count).is_zero(), row, chosen))
    pinned = c.unit.shared(Kept).pinned
    with f.when((chosen >= 0) & one.ne(other) & one.ne(pinned) & other.ne(pinned)):
        c.call(swap(c.unit), chosen, one, other)
        f.give(1)


def recent_row(c: Code, count: I32) -> I32:
    """A row below `count`, which is not 0, and more often a late one."""
    reach = I32.of(2) << roll(c, 4) * 2
    return c.f.keep(count - 1 - roll(c, I32.select(reach < count, reach, count)))


def _prefer(c: Code, cards: Bits, better: Bits, but_one_in: int) -> None:
    better = better.kept(c.f)
    cards.assign(c.f, better.if_else(c.f.keep(better.any() & roll(c, but_one_in).ne(0)), cards))


def _housemates(c: Code, card: I32) -> Bits:
    f, hideout, cards = c.f, world.of(c).hideout, no_cards(c).variable(c.f)
    with f.count(hideout.length) as other, f.when(hideout[other].eq(hideout[card])):
        cards.insert(f, other)
    return cards


@routine()
def _let_go(c: Code) -> None:
    """Has a wanted card chosen where it was passed over, since it was last seen. Gives 1 if so."""
    f, found, card = c.f, world.of(c), any_of(c, world.of(c).wanted)
    chosen, count = f.counter(), f.counter()
    with f.block() as done, f.count(-1, found.used - 1, -1) as row:
        f.jump(done, found.seen(row).has(card))
        with f.when(found.kind(row).eq(world.Draw.CHOICE) & found.pool(row).has(card)):
            f.add(count)
            f.set(chosen, I32.select(roll(c, count).is_zero(), row, chosen))
    with f.when(count):
        first = f.counter(card)
        with found.pool(chosen).each(f) as other:
            f.set(
                first, I32.select(found.key(chosen, other) < found.key(chosen, first), other, first)
            )
        c.call(
            swap(c.unit),
            chosen,
            card,
            I32.select(first.eq(card), any_of(c, found.pool(chosen)), first),
        )
        f.give(1)


@routine()
def _propose(c: Code) -> None:
    f, found, count = c.f, world.of(c), len(c.program.deck.cards)
    fetched = c.unit.shared(Kept).fetched
    f.set(fetched, -1)
    deck = Bits.of((1 << count) - 1, c.layout.card_words)
    with f.when(found.wanted.any() & one_in(c, 4)), f.when(c.call(_let_go(c.unit))):
        f.give()
    with f.when(roll(c, 12).ne(0)), f.count(_ATTEMPTS_AT_A_PAIR):
        ones, others = deck.variable(f), deck.variable(f)
        _prefer(c, ones, found.unseen, 4)
        _prefer(c, ones, found.nearby, 8)
        _prefer(c, ones, found.suspects, 3)
        _prefer(c, ones, ones & found.unseen, 4)
        one = any_of(c, ones)
        with f.either(one_in(c, 5)):
            # Which of a hand's cards came first decides what each of them can be.
            others.assign(f, _housemates(c, one))
            f.otherwise()
            _prefer(c, others, found.unseen - found.nearby, 8)
            _prefer(c, others, found.wanted, 4)
            _prefer(c, others, others & found.unseen, 4)
        other = any_of(c, others)
        with f.when(c.call(_swap_at_a_draw(c.unit), one, other)):
            f.set(fetched, I32.select(found.wanted.has(other), other, -1))
            with f.when(one_in(c, 3)):
                # The card that made way may not fit where the other one was.
                others.assign(f, deck)
                _prefer(c, others, found.unseen, 8)
                c.call(_swap_at_a_draw(c.unit), one, any_of(c, others))
            f.give()
    row = recent_row(c, found.used)
    with f.either(one_in(c, 2)):
        world.new_salt(c, row)
        f.otherwise()
        f.set(found.filled, row)


@routine(1)
def repair(c: Code) -> None:
    """Takes the effort that it may spend, and gives whether the world now fits."""
    f, found, effort = c.f, world.of(c), world.of(c).effort[0]
    stop, furthest = f.keep(effort + f.parameters[0].unsigned()), c.unit.shared(Kept).furthest[0]
    cursor, shortfall, stalled = f.counter(-1), f.counter(), f.counter()
    # The number of the next retreat; the best cursor since the last restart, and retreats from it.
    number, peak, cornered = f.counter(1), f.counter(), f.counter()
    kept = c.unit.shared(Kept)
    f.set(furthest, 0)
    f.set(kept.pinned, -1)
    with f.loop() as tries:
        with f.when(c.call(replay.replay(c.unit))):
            c.call(keep(c.unit))
            f.give(1)
        with f.when((effort >= stop) | found.used.eq(world.MOST_DRAWS)):
            f.give(0)
        f.set(furthest, I32.select(found.cursor > furthest, found.cursor, furthest))
        with f.when(found.cursor > peak):
            f.set(peak, found.cursor)
            f.set(cornered, 0)
            f.set(kept.pinned, -1)
        f.set(stalled, I32.select(found.cursor > cursor, 0, stalled + 1))
        is_stuck = stalled > (number & -number) * _TRIES_BEFORE_A_RETREAT
        with f.when(is_stuck & (found.cursor < cursor) & ((kept.fetched >= 0) | one_in(c, 8))):
            f.set(kept.pinned, kept.fetched)
            f.add(number)
            f.add(cornered)
            f.set(stalled, 0)
            f.set(cursor, -1)
            with f.when(cornered > _RETREATS_BEFORE_A_RESTART):
                f.set(found.filled, 0)
                f.set(peak, 0)
                f.jump(tries.again)
        as_near = (found.shortfall <= shortfall) | one_in(c, 10)
        with f.either((found.cursor > cursor) | found.cursor.eq(cursor) & as_near):
            f.set(cursor, found.cursor)
            f.set(shortfall, found.shortfall)
            c.call(keep(c.unit))
            f.otherwise()
            c.call(undo(c.unit))
        c.call(_propose(c.unit))
