"""Code for a Metropolis chain over the worlds that fit the evidence.

Every proposal is as likely as its reverse, and is kept if its replay fits, so in the long run each
world is as likely as the next. Most of the way is made by reshuffling many unseen cards at once.
For those to fit, `study` first learns which cards can take which routes.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from rulekit.wasm.assembly import I32, Array, Bits
from rulekit.wasm.generate import world
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.generate.world import Draw, no_cards, roll
from rulekit.wasm.inference import repair, replay
from rulekit.wasm.inference.repair import any_of, one_in

_MOST_SHUFFLES = 6
_SLOT_BITS = 9
# A whole reshuffle is tried so many times, or until it has failed so many times.
_TRIALS, _FAILURES = 20, 4
_TUNING_TRIALS = 6
_PASSES = 2
# Of the pairs whose swap seldom matters or seldom fits, one in so many is tried.
_SELDOM = 24
BATCH = 64
# Whatever it costs, a batch has a sweep for every so many states that are wanted.
_MOST_SHARED = 16


class Chain:
    """What `study` finds, which stays fixed while the chain runs, and the `state` that it is at.

    - `shuffles`: the rows of the shuffles that have cards which were not seen again.
    - `swaps`: for each, how many guided swaps make one proposal, or 0 for a whole reshuffle.
    - `fits`: by a hash of a route, the cards that have been found able to take it.
    - `rows`: how many draws there are, and `others`: how many are picks or choices.
    - `free`: how many cards are unseen, and `refused`: how many whole reshuffles did not fit.
    """

    def __init__(self, unit: Unit) -> None:
        memory, width = unit.memory, unit.layout.card_words
        self.numbers = memory.ints(6)
        self.rows, self.others, self.choices, self.free, self.refused, self.shuffle_count = (
            self.numbers[n] for n in range(6)
        )
        self.shuffles, self.swaps = memory.ints(_MOST_SHUFFLES), memory.ints(_MOST_SHUFFLES)
        self.fits = memory.words(width << _SLOT_BITS)
        self.state = memory.ints(unit.layout.block.length, 1)
        self.batch = memory.ints(BATCH * unit.layout.size, 1)


def of(c: Code) -> Chain:
    return c.unit.shared(Chain)


def _slot(c: Code, card: I32) -> I32:
    return c.f.keep((world.of(c).route[card] + 1) * 0x9E3779B1 >> 32 - _SLOT_BITS)


def _fits(c: Code, slot: I32) -> Bits:
    return Bits.at(of(c).fits, slot, c.layout.card_words)


def _free_cards(c: Code, first: I32) -> Bits:
    """The cards of a draw that the seat has not seen since."""
    found = world.of(c)
    cards = found.pool(first).if_else(first < found.used).variable(c.f)
    with c.f.count(found.used, first) as row:
        cards.assign(c.f, cards - found.seen(row))
    return cards


@routine()
def accept(c: Code) -> None:
    c.call(repair.keep(c.unit))
    c.call(replay.tidy(c.unit))
    c.f.copy(of(c).state.address, c.layout.start, c.layout.block.length)


def _settle(c: Code, fits: I32) -> I32:
    fits = c.f.keep(fits)
    with c.f.either(fits):
        c.call(accept(c.unit))
        c.f.otherwise()
        c.call(repair.undo(c.unit))
    return fits


@routine()
def _try(c: Code) -> None:
    c.f.give(_settle(c, c.call(replay.replay(c.unit))))


@routine(2)
def _reshuffle(c: Code) -> None:
    """Takes a row and a number of guided swaps, or 0. Gives whether the world has moved on."""
    f, found, (first, swaps), most = c.f, world.of(c), c.f.parameters, len(c.program.deck.cards)
    cards, labels, slots, keys, routes = (f.scratch(most) for _ in range(5))
    count = f.counter()
    with _free_cards(c, first).each(f) as card:
        for array, value in ((cards, card), (labels, card), (slots, _slot(c, card))):
            f.set(array[count], value)
        f.set(routes[count], found.route[card])
        f.add(count)
    with f.when(count < 2):
        f.give(0)
    with f.either(swaps):
        _guided_swaps(c, labels, slots, count, swaps)
        f.otherwise()
        with f.count(count) as index:
            f.swap(labels[index], labels[roll(c, index + 1)])
    with f.count(found.filled, first) as row:
        with f.count(count) as index:
            f.set(keys[index], found.key(row, cards[index]))
        with f.count(count) as index:
            f.set(found.key(row, labels[index]), keys[index])
    fits = f.counter(c.call(replay.replay(c.unit)))
    if not c.program.deck.has_twins:
        # If the routes depend on the faces, the guided swaps might not lead back.
        with f.when(fits & swaps.ne(0)), f.count(count) as index:
            f.set(fits, fits & found.route[labels[index]].eq(routes[index]))
    f.give(_settle(c, fits))


def _guided_swaps(c: Code, labels: Array[I32], slots: Array[I32], count: I32, swaps: I32) -> None:
    f = c.f
    with f.count(swaps):
        both = roll(c, count * count)
        here, there = f.keep(both // count), f.keep(both % count)
        one, other = f.keep(labels[here]), f.keep(labels[there])
        able = _fits(c, f.keep(slots[here])) & _fits(c, f.keep(slots[there]))
        stays = f.keep((repair.pair(c, one, other) - able).any())
        f.set(labels[here], I32.select(stays, one, other))
        f.set(labels[there], I32.select(stays, other, one))


@routine()
def _swap_a_pair(c: Code) -> None:
    """Swaps two cards of a draw, seen or not, or three in a ring. Gives whether it fits."""
    f, found = c.f, world.of(c)
    row = f.counter(roll(c, of(c).rows))
    with f.when(of(c).shuffle_count.ne(0) & roll(c, 4).ne(0)):
        f.set(row, of(c).shuffles[roll(c, of(c).shuffle_count)])
    with f.when((row >= found.used) | (found.pool(row).count() < 2)):
        f.give(0)
    one, other = (any_of(c, found.pool(row)) for _ in range(2))
    # Reshuffles never change which of a hand's cards came first, or which a seat put down.
    matters = found.hideout[one].eq(found.hideout[other]) & found.route[one].ne(found.route[other])
    matters |= found.kind(row).ne(Draw.SHUFFLE) & one_in(c, 4)
    with f.when(one.eq(other) | (matters | one_in(c, _SELDOM)).is_zero()):
        f.give(0)
    c.call(repair.swap(c.unit), row, one, other)
    with f.when(one_in(c, 4)):
        c.call(repair.swap(c.unit), row, one, any_of(c, found.pool(row)))
    f.give(c.call(_try(c.unit)))


@routine()
def _redraw(c: Code) -> None:
    """Makes a pick or a choice anew, or all the draws from one on. Gives whether that fits."""
    f, found, row = c.f, world.of(c), repair.recent_row(c, of(c).rows)
    with f.when(row >= found.used):
        f.give(0)
    for way in f.switch(roll(c, 3), 3):
        if way == 0:
            f.give(c.call(_reshuffle(c.unit), row, 0))
        elif way == 1:
            world.new_salt(c, row)
        else:
            f.set(found.filled, row)
    f.give(c.call(_try(c.unit)))


@routine(2)
def sweep(c: Code) -> None:
    """Takes how many pairs and how many redraws to try. Gives whether the world has moved on."""
    f, chain, moved = c.f, of(c), c.f.counter()
    with f.count(f.parameters[0]):
        f.set(moved, c.call(_swap_a_pair(c.unit)) | moved)
    with f.count(f.parameters[1]):
        f.set(moved, c.call(_redraw(c.unit)) | moved)
    with f.count(chain.shuffle_count) as index:
        reshuffled = c.call(_reshuffle(c.unit), chain.shuffles[index], chain.swaps[index])
        f.set(moved, reshuffled | moved)
    f.give(moved)


@routine(3)
def walk(c: Code) -> None:
    """Takes a number of sweeps, and their arguments. The state is then a sample."""
    f = c.f
    c.call(repair.keep(c.unit))
    with f.count(f.parameters[0]):
        c.call(sweep(c.unit), *f.parameters[1:])
    f.copy(c.layout.start, of(c).state.address, c.layout.block.length)
    c.call(replay.recall(c.unit))


@routine(3)
def fill_batch(c: Code) -> None:
    """Takes how many states are wanted, the effort that it may spend, and how many pairs to try.

    It gives how many it has put in `Chain.batch`, which is at least 1.
    """
    f, chain, effort, (wanted, allowed, pairs) = c.f, of(c), world.of(c).effort[0], c.f.parameters
    stop, count = f.keep(effort + allowed.widened()), f.counter()
    owed = f.counter(wanted // _MOST_SHARED)
    with f.loop() as loop:
        moved = f.counter()
        with f.when((effort < stop) | (owed > 0)):
            f.add(owed, -1)
            world.spend(c, world.MOVE)
            redraws = chain.others.ne(0) & (chain.shuffle_count.is_zero() | one_in(c, 4))
            f.set(moved, c.call(sweep(c.unit), pairs, redraws))
        is_last = f.keep((effort >= stop) & (owed <= 0))
        with f.when(moved | is_last & count.is_zero()):
            f.copy(count * c.layout.size + chain.batch.address, chain.state.address, c.layout.size)
            f.add(count)
        f.jump(loop.done, is_last | count.eq(wanted))
    f.give(count)


# Studying the worlds near the first one


@routine(1)
def study(c: Code) -> None:
    """Takes the effort that it may spend on learning routes. The world must have just fitted."""
    f, found, chain = c.f, world.of(c), of(c)
    f.clear(chain.numbers)
    c.call(accept(c.unit))
    f.set(chain.rows, found.used)
    f.set(chain.free, found.unseen.count())
    with f.count(-1, found.used - 1, -1) as row:
        f.add(chain.others, found.kind(row).ne(Draw.SHUFFLE) & (row > 0))
        f.add(chain.choices, found.kind(row).eq(Draw.CHOICE))
        is_live = found.kind(row).eq(Draw.SHUFFLE) & (_free_cards(c, row).count() > 1)
        with f.when(is_live & (chain.shuffle_count < _MOST_SHUFFLES)):
            f.set(chain.shuffles[chain.shuffle_count], row)
            f.add(chain.shuffle_count)
    f.clear(chain.fits)
    stop = f.keep(world.of(c).effort[0] + f.parameters[0].unsigned())
    with f.count(chain.shuffle_count) as index:
        row, passed, failed = f.keep(chain.shuffles[index]), f.counter(), f.counter()
        in_time = (world.of(c).effort[0] < stop) | (passed + failed < _FAILURES)
        with f.repeat_while((passed + failed < _TRIALS) & (failed < _FAILURES) & in_time):
            c.call(_note_routes(c.unit), row)
            fits = c.call(_reshuffle(c.unit), row, 0)
            f.add(passed, fits)
            f.add(failed, fits.is_zero())
        f.add(chain.refused, failed)
        f.set(chain.swaps[index], 0)
        with f.when(passed < failed * 2):
            c.call(_learn_routes(c.unit), row, (stop - world.of(c).effort[0]).narrowed())
            f.set(chain.swaps[index], c.call(_tune(c.unit), row, f.parameters[0]))


@routine(1)
def _note_routes(c: Code) -> None:
    with _free_cards(c, c.f.parameters[0]).each(c.f) as card:
        _fits(c, _slot(c, card)).insert(c.f, card)


@contextmanager
def _each_route(c: Code, free: Bits) -> Iterator[I32]:
    f, slots, count = c.f, c.f.scratch(len(c.program.deck.cards)), c.f.counter()
    with free.each(f) as card, f.block() as repeated:
        slot = _slot(c, card)
        with f.count(count) as index:
            f.jump(repeated, slots[index].eq(slot))
        f.set(slots[count], slot)
        f.add(count)
    with f.count(count) as index:
        yield f.keep(slots[index])


@routine(2)
def _learn_routes(c: Code) -> None:
    """Takes a row and an effort. Tries each unseen card on each route that it has not taken yet."""
    f, effort, row = c.f, world.of(c).effort[0], c.f.parameters[0]
    stop, free = f.keep(effort + f.parameters[1].widened()), _free_cards(c, row)
    c.call(_note_routes(c.unit), row)
    with f.count(_PASSES), free.each(f) as card, _each_route(c, free) as slot:
        with f.when(effort >= stop):
            f.give()
        with f.when(_fits(c, slot).has(card).is_zero()):
            takers = no_cards(c).variable(f)
            with free.each(f) as other, f.when(_slot(c, other).eq(slot)):
                takers.insert(f, other)
            # With one that is sure to fit on the card's own route, a failure is the card's.
            sure = (takers & _fits(c, _slot(c, card))).kept(f)
            with f.when(takers.any()):
                other = any_of(c, sure.if_else(sure.any(), takers))
                c.call(repair.swap(c.unit), row, card, other)
                with f.when(c.call(_try(c.unit))):
                    c.call(_note_routes(c.unit), row)


@routine(2)
def _tune(c: Code) -> None:
    """Takes a row and an effort. Gives the most guided swaps that fit about a third of the time."""
    f, row = c.f, c.f.parameters[0]
    swaps = f.counter(_free_cards(c, row).count() * 3)
    stop = f.keep(world.of(c).effort[0] + f.parameters[1].unsigned())
    with f.repeat_while((swaps > 3) & (world.of(c).effort[0] < stop)):
        passed, trials = f.counter(), f.counter()
        with f.repeat_while((trials < _TUNING_TRIALS) & (passed < 2)):
            f.add(passed, c.call(_reshuffle(c.unit), row, swaps))
            f.add(trials)
        with f.when(passed.eq(2)):
            f.give(swaps)
        f.set(swaps, swaps >> 1)
    f.give(3)
