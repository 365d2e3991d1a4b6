"""Code for the vars on cards: reading, resetting, ordering twins, and telling them apart.

In a game without such vars, the functions that steps call write nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from rulekit.program import expr
from rulekit.program.machine import Parameter
from rulekit.program.types import NONE
from rulekit.wasm.assembly import I32, Array, Bits
from rulekit.wasm.assembly.bits import words_for
from rulekit.wasm.generate import facing, lists, scalars, zones
from rulekit.wasm.generate.context import Code, routine
from rulekit.wasm.generate.sequences import Stored

_UNROLLED_COLUMNS = 16


def cell(c: Code, card: I32, column: I32 | int) -> I32:
    return c.layout.card_vars[card * c.program.card_vars.width + column]


def read(c: Code, node: expr.CardVar) -> I32:
    card, column = scalars.kept(c, node.card), scalars.value(c, node.column)
    if node.fault:
        c.fail(node.fault, _is_in_sight(c, card).is_zero())
    return cell(c, card, column)


def _is_in_sight(c: Code, card: I32) -> I32:
    if c.program.turns_cards:
        home = zones.ZoneRef.unknown(c, c.layout.home[card])
        return facing.in_sight(c, home, c.layout.player).has(card)
    return c.table(c.unit.visibility.zones, c.layout.home[card]) >> c.layout.player & 1


def seen_columns(c: Code, zone: I32, seat: I32) -> I32:
    seen = [count for row in c.program.card_vars.seen for count in row]
    return c.f.keep(c.table(seen, zone * c.program.players + seat))


def start(c: Code) -> None:
    """Puts every card's vars at their start."""
    if table := c.program.card_vars:
        starts = c.unit.memory.int_table(table.starts * len(c.program.deck.cards), 4)
        c.f.copy(c.layout.card_vars.address, starts.address, 4 * starts.length)


def reset(c: Code, card: I32) -> None:
    """For a card that changes zone."""
    table = c.program.card_vars
    columns = [n for n, column in enumerate(table.columns) if not column.family.keep]
    if len(columns) <= _UNROLLED_COLUMNS:
        for number in columns:
            c.f.set(cell(c, card, number), table.starts[number])
        return
    with c.f.count(len(columns)) as index:
        column = c.f.keep(c.table(columns, index))
        c.f.set(cell(c, card, column), c.table(table.starts, column))


def reset_all(c: Code) -> None:
    if c.program.card_vars:
        with c.f.count(len(c.program.deck.cards)) as card:
            reset(c, card)


def moving(c: Code, card: I32, target: I32) -> None:
    """For a card that is about to go to a zone, which may be the one that it is in."""
    if c.program.card_vars:
        with c.f.when(c.layout.home[card].ne(target)):
            reset(c, card)


def follows(c: Code, values: Array[I32], one: I32, other: I32) -> I32:
    """Whether one row of a table of card vars comes strictly after another."""
    f, width, result = c.f, c.program.card_vars.width, c.f.counter()
    with f.block() as decided, f.count(width) as column:
        mine, theirs = (f.keep(values[row * width + column]) for row in (one, other))
        f.set(result, mine > theirs)
        f.jump(decided, mine.ne(theirs))
    return result


def in_order(c: Code, members: Bits, zone: I32) -> Stored:
    """The cards of a sorted zone: by face, and twins by their vars."""
    row = c.f.scratch(len(c.program.deck.cards))
    size = c.call(_write_in_order(c.unit), zone, row.address // row.width)
    return Stored(row, I32.of(0), size, members=members.kept(c.f))


@routine(2)
def _write_in_order(c: Code) -> None:
    """Takes a zone and where to list its cards, and gives their number. An insertion sort."""
    f, (zone, first) = c.f, c.f.parameters
    row, end = Array(I32, 0, 4, 0), f.counter(first)
    with c.layout.cards_in(zone).each(f) as card:
        place = f.counter(end)
        with f.loop() as sinking:
            f.jump(sinking.done, place.eq(first))
            below = f.keep(row[place - 1])
            f.jump(sinking.done, zones.face_of(c, below).ne(zones.face_of(c, card)))
            after = follows(c, c.layout.card_vars, below, card)
            if c.program.turns_cards:
                up = c.layout.turned_to(True)
                after = I32.select(up.has(below).eq(up.has(card)), after, up.has(below))
            f.jump(sinking.done, after.is_zero())
            f.set(row[place], below)
            f.add(place, -1)
        f.set(row[place], card)
        f.add(end)
    f.give(end - first)


def offered(c: Code, parameter: Parameter) -> tuple[Bits, Array[I32]]:
    """The arguments on offer, and the card for each, as interpreter/card_vars.py defines them."""
    f, deck = c.f, c.program.deck
    cards, options = f.scratch(parameter.size), lists.items(c, parameter.options)
    met = Bits.of(0, c.layout.card_words).variable(f)
    found, taken = Bits.of(0, words_for(parameter.size)).variable(f), _taken(c, parameter)
    with options.each(f) as card, f.block() as passed_over:
        f.jump(passed_over, card.eq(NONE))
        f.jump(passed_over, met.has(card))
        face = f.keep(zones.face_of(c, card))
        first = f.keep(c.table(deck.first_twin, face))
        argument = f.keep(first + (met & zones.copies_of(c, face)).count())
        met.insert(f, card)
        f.set(cards[argument], card)
        if taken:
            f.jump(passed_over, taken.has(argument))
        if not parameter.every_twin:
            with f.count(argument, first) as earlier, f.when(found.has(earlier)):
                same = c.call(_look_alike(c.unit, parameter.located), cards[earlier], card)
                f.jump(passed_over, same)
        found.insert(f, argument)
    return found, cards


def _taken(c: Code, parameter: Parameter) -> Bits | None:
    """The arguments of the picks that the mover has made."""
    if not (parameter.is_a_pick and (pauses := c.program.pauses)):
        return None
    f, cells, seat = c.f, c.layout.cells, c.layout.player
    taken = Bits.of(0, words_for(parameter.size)).variable(f)
    with f.count(cells[c.table((row[0] for row in pauses.picked), seat)]) as index:
        taken.insert(f, cells[c.table(pauses.picked_twins, seat) + index])
    return taken


@routine(2)
def _look_alike(c: Code, located: bool) -> None:
    """Takes two twins, and gives whether the mover cannot tell them apart."""
    f, home, (one, other) = c.f, c.layout.home, c.f.parameters
    if not located:
        with f.when((f.keep(_is_in_sight(c, one)) | _is_in_sight(c, other)).is_zero()):
            f.give(1)
    differ = home[one].ne(home[other])
    if c.program.turns_cards:
        differ |= c.layout.turned_to(True).has(one).ne(c.layout.turned_to(True).has(other))
    with f.when(differ):
        f.give(0)
    if c.program.card_vars:
        seen = seen_columns(c, home[one], c.layout.player)
        with f.count(seen) as column, f.when(cell(c, one, column).ne(cell(c, other, column))):
            f.give(0)
    f.give(1)


@contextmanager
def each_argument(c: Code, parameter: Parameter) -> Iterator[I32]:
    arguments, cards = offered(c, parameter)
    with arguments.each(c.f) as argument:
        c.scalars[parameter.slot] = c.f.keep(cards[argument])
        yield argument
