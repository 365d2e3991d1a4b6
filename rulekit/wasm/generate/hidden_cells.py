"""Code that puts a paused move's cells in a view, and back in a sample, as `HiddenCell` says."""

from rulekit.engine.view_layout import FACE_STEP, PLACE_STEP
from rulekit.program.pauses import HiddenCell
from rulekit.program.types import NONE
from rulekit.wasm.assembly import I32
from rulekit.wasm.generate import chance, zones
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
                    f.set(shown, _location(c, f.keep(value - 1), seat, f.keep(face)))
                f.otherwise()
                f.set(shown, I32.select(watches, value, 0))


def _location(c: Code, card: I32, seat: I32, names_face: I32) -> I32:
    f, visibility, zone = c.f, c.unit.visibility, ZoneRef.unknown(c, c.layout.home[card])
    sees = c.table(visibility.zones, zone.number) >> seat & 1
    place = f.counter()
    has_place = sees | c.table(visibility.placed, zone.number) & names_face.is_zero()
    with f.when(has_place), f.block() as found, zones.cards(c, zone).each(f) as other:
        f.add(place)
        f.jump(found, other.eq(card))
    face = I32.select(names_face, zones.face_of(c, card) + 1, 0)
    return zone.number + 1 + place * PLACE_STEP + face * FACE_STEP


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
        with f.count(len(cells)) as index:
            cell = layout.cells.after(first)[index]
            is_card = f.keep(c.table((bool(each.card) for each in cells), index))
            with f.either(is_card & cell.ne(0)):
                f.set(cell, _card_at(c, f.keep(cell - 1), turned + index) + 1)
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


def _card_at(c: Code, code: I32, anywhere: I32) -> I32:
    """Neighbouring values of `anywhere` give different cards, where the place is not known."""
    f, zone = c.f, ZoneRef.unknown(c, code % PLACE_STEP)
    place, face = f.keep(code % FACE_STEP // PLACE_STEP), f.keep(code // FACE_STEP)
    index = I32.select(place, place - 1, anywhere % c.layout.sizes[zone.number])
    card = f.counter(zones.cards(c, zone).at(f, f.keep(index)))
    with f.when(face.ne(0) & place.is_zero()):
        copies = zones.copies_of(c, face - 1).kept(f)
        here = (copies & c.layout.cards_in(zone.number)).kept(f)
        f.set(card, here.if_else(here.any(), copies).kept(f).lowest())
    return card
