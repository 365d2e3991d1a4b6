"""Code that puts a paused move's cells in a view, and back in a sample, as `HiddenCell` says."""

from rulekit.engine.view_layout import FACE_STEP, OUT_OF_SIGHT, PLACE_STEP
from rulekit.program.pauses import HiddenCell
from rulekit.program.types import NONE
from rulekit.wasm.assembly import I32
from rulekit.wasm.assembly.bits import Bits
from rulekit.wasm.generate import chance, facing, zones
from rulekit.wasm.generate.context import Code
from rulekit.wasm.generate.layout import ViewBlock
from rulekit.wasm.generate.zones import ZoneRef

# A type with more values than this has, in a sample, the one that is nearest to 0.
_MOST_GUESSED = 1 << 20


def _watches(c: Code, index: I32, seat: I32) -> I32:
    cells = c.program.hidden_cells
    at = c.f.keep(c.table((cell.watchers_at or 0 for cell in cells), index))
    watchers = I32.select(at, c.layout.cells[at], c.table((cell.watchers for cell in cells), index))
    return c.f.keep(watchers >> seat & 1)


def write(c: Code, view: ViewBlock, seat: I32) -> None:
    f, cells, first = c.f, c.program.hidden_cells, len(c.program.cells)
    f.copy(view.notes.address, c.layout.notes.address, 4 * view.notes.length)
    with f.count(len(cells)) as index:
        value, shown = f.keep(c.layout.cells.after(first)[index]), view.cells.after(first)[index]
        f.set(shown, 0)
        with f.when(value):
            watches = _watches(c, index, seat)
            with f.either(c.table((bool(cell.card) for cell in cells), index)):
                with f.when(watches | c.table((cell.card == "located" for cell in cells), index)):
                    face = watches & c.table((cell.names_face for cell in cells), index)
                    f.set(shown, _location(c, index, f.keep(value - 1), seat, f.keep(face)))
                f.otherwise()
                f.set(shown, I32.select(watches, value, 0))


def _location(c: Code, index: I32, card: I32, seat: I32, names_face: I32) -> I32:
    f, zone = c.f, ZoneRef.unknown(c, c.layout.home[card])
    code = f.counter(I32.of(OUT_OF_SIGHT))
    seen = facing.in_sight(c, zone, seat) if c.program.turns_cards else None
    placed = seen.has(card) if seen else _sees(c, zone.number, seat)
    for number, cell in enumerate(c.program.hidden_cells):
        if cell.followed_in:
            there = c.table(
                (n in cell.followed_in for n in range(len(c.program.zones))), zone.number
            )
            remembered = names_face.is_zero() | c.layout.known_to(seat)[0].has(card)
            placed = f.keep(placed | (index.eq(number) & there & remembered))
    with f.when(placed):
        f.set(code, zone.number + 1)
        with f.block() as found, zones.cards(c, zone).each(f) as other:
            f.jump(found, other.eq(card))
            # In a sorted zone, places are counted among the cards that the seat sees.
            counts = zone.is_ordered(c) | seen.has(other) if seen else None
            f.add(code, PLACE_STEP if counts is None else counts * PLACE_STEP)
    return code + I32.select(names_face, zones.face_of(c, card) + 1, 0) * FACE_STEP


def _sees(c: Code, zone: I32, seat: I32) -> I32:
    return c.table(c.unit.visibility.zones, zone) >> seat & 1


def _guesses(cell: HiddenCell) -> tuple[int, int]:
    """The least value that a sample may give an unknown cell, and how many there are."""
    low, high = cell.type.low, cell.type.high
    if not cell.guessed or low > high:
        return (NONE if cell.guessed else 0), 1
    if high - low >= _MOST_GUESSED:
        return min(max(0, low), high), 1
    return low + bool(cell.card), high - low + 1


def sample(c: Code, view: ViewBlock, seat: I32) -> None:
    """The state has its cards and the view's cells. All others who were asked are yet to answer."""
    f, layout, cells, first = c.f, c.layout, c.program.hidden_cells, len(c.program.cells)
    assert c.program.pauses
    control = c.program.pauses.control
    f.copy(layout.notes.address, view.notes.address, 4 * view.notes.length)
    with f.when(layout.cells[control.question] | layout.cells.after(control.picking[0])[seat]):
        turned = chance.pick_of_several(f, layout.chance[0], I32.of(len(c.program.deck.cards)))
        out_of_sight = Bits.of(0, layout.card_words).variable(f)
        with f.count(len(c.program.zones)) as zone, f.when(_sees(c, zone, seat).is_zero()):
            out_of_sight.assign(f, out_of_sight | layout.cards_in(zone))
            if c.program.turns_cards:
                seen = facing.in_sight(c, ZoneRef.unknown(c, zone), seat)
                out_of_sight.assign(f, out_of_sight - seen)
        with f.count(len(cells)) as index:
            cell = layout.cells.after(first)[index]
            is_card = f.keep(c.table((bool(each.card) for each in cells), index))
            with f.either(is_card & cell.ne(0)):
                f.set(cell, _card_at(c, f.keep(cell), seat, out_of_sight, turned + index) + 1)
                f.otherwise()
                located = c.table((each.card == "located" for each in cells), index)
                with f.when(
                    layout.cells[control.question].ne(0)
                    & (_watches(c, index, seat) | located).is_zero()
                ):
                    lows, counts = zip(*map(_guesses, cells), strict=True)
                    f.set(
                        cell,
                        c.table(lows, index)
                        + chance.pick(f, layout.chance[0], c.table(counts, index)),
                    )
        for asked in control.asked:
            other = f.keep(layout.cells[asked] - 1)
            with f.when((other >= 0) & other.ne(seat)):
                f.set(layout.cells.after(control.pending[0])[other], 1)


def _card_at(c: Code, code: I32, seat: I32, out_of_sight: Bits, anywhere: I32) -> I32:
    """Neighbouring values of `anywhere` give different cards, where the place is not known."""
    f, card = c.f, c.f.counter()
    with f.either(code % PLACE_STEP):
        zone = ZoneRef.unknown(c, f.keep(code % PLACE_STEP - 1))
        f.set(card, zones.cards(c, zone).at(f, f.keep(code % FACE_STEP // PLACE_STEP)))
        if c.program.turns_cards:
            with f.when(zone.is_ordered(c).is_zero()):
                place = f.keep(code % FACE_STEP // PLACE_STEP)
                hidden = _sees(c, zone.number, seat).is_zero()
                unseen = c.layout.cards_in(zone.number) - facing.in_sight(c, zone, seat)
                row = facing.in_view_order(c, zone, f.keep(hidden))
                f.set(card, row.at(f, f.keep(unseen.count() + place)))
        f.otherwise()
        fitting = out_of_sight.variable(f)
        with f.when(code // FACE_STEP):
            fitting.assign(f, out_of_sight & zones.copies_of(c, code // FACE_STEP - 1))
        f.set(card, fitting.nth(f, f.keep(anywhere % fitting.count())))
    return card
