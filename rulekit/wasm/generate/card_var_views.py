"""Code that puts the vars on cards in a view, by place, and back on the cards of a sample."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulekit import limits
from rulekit.program.board import VarFamily
from rulekit.wasm.assembly import I32
from rulekit.wasm.generate import card_vars, chance, facing
from rulekit.wasm.generate.context import Code
from rulekit.wasm.generate.layout import ViewBlock
from rulekit.wasm.generate.sequences import Builder
from rulekit.wasm.generate.zones import ZoneRef


@contextmanager
def _each_zone(c: Code, seat: I32) -> Iterator[tuple[ZoneRef, I32, I32]]:
    """Each zone, the columns that the seat sees there, and whether its order is a secret."""
    with c.f.count(len(c.program.zones)) as number:
        zone = ZoneRef.unknown(c, number)
        hidden = ~c.table(c.unit.visibility.zones, number) >> seat & 1
        secret = c.f.keep(hidden & zone.is_ordered(c).is_zero())
        yield zone, card_vars.seen_columns(c, number, seat), secret


def write(c: Code, view: ViewBlock, seat: I32) -> None:
    f, table, place = c.f, c.program.card_vars, c.f.counter()
    width = table.width
    with _each_zone(c, seat) as (zone, seen, secret):
        bottom = f.keep(place)
        with facing.in_view_order(c, zone, secret).each(f) as card:
            with f.count(width) as column:
                value, start = card_vars.cell(c, card, column), c.table(table.starts, column)
                shown = I32.select(column < seen, value, start)
                f.set(view.card_vars[place * width + column], shown)
            # Where the order follows faces that the seat does not see, the rows are sorted.
            row = f.counter(place)
            sinks = secret
            if c.program.turns_cards:
                sinks &= c.layout.turned_to(True).has(card).is_zero()
            with f.when(sinks), f.loop() as sinking:
                f.jump(sinking.done, row.eq(bottom))
                f.jump(sinking.done, card_vars.follows(c, view.card_vars, row - 1, row).is_zero())
                with f.count((row + 1) * width, row * width) as index:
                    f.swap(view.card_vars[index], view.card_vars[index - width])
                f.add(row, -1)
            f.add(place)


def sample(c: Code, view: ViewBlock, seat: I32) -> None:
    """The state has its cards. Rows whose cards the seat cannot tell go to them at random."""
    f, table, place = c.f, c.program.card_vars, c.f.counter()
    # So that nothing left from an earlier sample orders the twins.
    card_vars.start(c)
    with _each_zone(c, seat) as (zone, seen, secret):
        cards = Builder(f, len(c.program.deck.cards))
        cards.extend(facing.in_view_order(c, zone, secret))
        with f.when(secret):
            unseen = cards.length
            if c.program.turns_cards:
                unseen = f.keep((c.layout.cards_in(zone.number) - c.layout.turned_to(True)).count())
            chance.shuffle(c, cards.array, I32.of(0), unseen)
        with cards.built().each(f) as card:
            with f.count(seen) as column:
                f.set(card_vars.cell(c, card, column), view.card_vars[place * table.width + column])
            for family in table.families:
                if family.first >= table.public:
                    with f.when(seen <= family.first), f.count(family.count) as index:
                        f.set(card_vars.cell(c, card, index + family.first), guess(c, family))
            f.add(place)


def guess(c: Code, family: VarFamily) -> I32:
    """A hidden var gets any value of its type but none, or its start if it has no bounds."""
    low, high = family.type.low, family.type.high
    if not family.choices and (low > high or low == limits.MIN_INT or high == limits.MAX_INT):
        return I32.of(family.start)
    count, value = len(family.choices) or high - low + 1, I32.of(0)
    if count > 1:
        value = chance.pick_of_several(c.f, c.layout.chance[0], I32.of(count))
    return c.table(family.choices, value) if family.choices else value + low
