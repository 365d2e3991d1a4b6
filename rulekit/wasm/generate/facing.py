"""Code for cards that are turned face up or down, as interpreter/facing.py defines it.

In a game that turns no card, the functions that change or copy the marks write nothing.
"""

from rulekit.engine.view_layout import TURNED_DOWN, TURNED_UP, UNPLACED
from rulekit.program import steps
from rulekit.wasm.assembly import I32, Bits
from rulekit.wasm.generate import zones
from rulekit.wasm.generate.context import Code
from rulekit.wasm.generate.layout import ViewBlock
from rulekit.wasm.generate.sequences import Builder, Sequence


def lies(c: Code, card: I32, face_up: bool) -> I32:
    """For a card that is not none."""
    f, every = c.f, c.program.zones
    zone = zones.ZoneRef.unknown(c, c.layout.home[card])
    inside = [z.family.is_open if face_up else not z.viewers for z in every]
    on_top = [z.family.is_open_on_top if face_up else not z.viewers | z.top_viewers for z in every]
    answer = f.counter(c.table(inside, zone.number))
    if inside != on_top:
        with f.when(zones.top(c, zone).eq(card)):
            f.set(answer, c.table(on_top, zone.number))
    if c.program.turns_cards:
        so, otherwise = c.layout.turned_to(face_up), c.layout.turned_to(not face_up)
        f.set(answer, so.has(card) | answer & otherwise.has(card).is_zero())
    return answer


def watchers(c: Code, card: I32, unturned: I32) -> I32:
    """Who sees a card, given who would if it were not turned."""
    if not c.program.turns_cards:
        return unturned
    up, down = (c.layout.turned_to(way).has(card) for way in (True, False))
    return I32.select(up, c.unit.visibility.everyone, I32.select(down, 0, unturned))


def in_sight(c: Code, zone: "zones.ZoneRef", seat: I32) -> Bits:
    """The cards of a zone whose faces the seat sees now."""
    f, layout, visibility = c.f, c.layout, c.unit.visibility
    held = layout.cards_in(zone.number).kept(f)
    seen = held.if_else(c.table(visibility.unturned, zone.number) >> seat & 1).variable(f)
    with f.when(held.any() & c.table(visibility.unturned_tops, zone.number) >> seat):
        seen.insert(f, zones.top(c, zone))
    return (seen - layout.turned_to(False) | held & layout.turned_to(True)).kept(f)


def in_view_order(c: Code, zone: "zones.ZoneRef", hides_order: I32) -> Sequence:
    """A zone's cards. If it `hides_order`, those that are turned up come last."""
    if not c.program.turns_cards:
        return zones.cards(c, zone)
    f, ordered = c.f, Builder(c.f, len(c.program.deck.cards))
    late = c.layout.turned_to(True).if_else(hides_order).kept(f)
    with f.count(2) as part, zones.cards(c, zone).each(f) as card, f.when(late.has(card).eq(part)):
        ordered.append(card)
    return ordered.built()


def lay(c: Code, cards: Bits, zone: I32, turning: steps.Turning | None) -> None:
    """Turns cards in `zone` or, with None, leaves them to the zone."""
    for face_up in (True, False) if c.program.turns_cards else ():
        marked = c.layout.turned_to(face_up)
        if turning and turning.face_up == face_up:
            counts = c.table((each.family.marks(face_up) for each in c.program.zones), zone)
            marked.assign(c.f, marked - cards | cards.if_else(counts))
        else:
            marked.assign(c.f, marked - cards)


def lay_one(c: Code, card: I32, zone: I32, turning: steps.Turning | None) -> None:
    if c.program.turns_cards:
        lay(c, Bits.single(card, c.layout.card_words).kept(c.f), zone, turning)


def shuffled(c: Code, zone: I32) -> None:
    if c.program.turns_cards:
        up = c.layout.turned_to(True)
        with c.f.when(zones.ZoneRef.unknown(c, zone).is_ordered(c)):
            up.assign(c.f, up - c.layout.cards_in(zone))


def clear(c: Code) -> None:
    if c.program.turns_cards:
        c.f.clear(c.layout.turned)


def see(c: Code, zone: "zones.ZoneRef", seat: I32, known: Bits, marks: Bits) -> None:
    """Adds the cards in sight to `known`. Where places are not remembered, each had a mark."""
    f = c.f
    with (in_sight(c, zone, seat) - known).each(f) as card:
        known.insert(f, card)
        alike = (marks & zones.copies_of(c, zones.face_of(c, card))).kept(f)
        marks.assign(f, marks - (alike & Bits.single(f.keep(alike.lowest()), alike.width)))


def write_marks(c: Code, view: ViewBlock, zone: "zones.ZoneRef", seat: I32, end: I32) -> None:
    """Says which of a zone's places are turned. The view has their faces, up to `end`."""
    if not c.program.turns_cards:
        return
    f, up, down = c.f, c.layout.turned_to(True), c.layout.turned_to(False)
    start = f.keep(end - c.layout.sizes[zone.number])
    place, sees = f.counter(start), c.table(c.unit.visibility.zones, zone.number) >> seat & 1
    with f.either(zone.is_ordered(c) | sees):
        with zones.cards(c, zone).each(f) as card:
            f.set(view.turned[place], up.has(card) * TURNED_UP + down.has(card) * TURNED_DOWN)
            f.add(place)
        f.otherwise()
        # Its place in a sorted zone would say how a face-up card ranks among the hidden ones.
        with f.count(end, start) as old, f.when(view.places[old] >= UNPLACED):
            f.set(view.places[place], view.places[old])
            f.set(view.turned[place], 0)
            f.add(place)
        with (up & c.layout.cards_in(zone.number)).each(f) as card:
            f.set(view.places[place], zones.face_of(c, card))
            f.set(view.turned[place], TURNED_UP)
            f.add(place)


def read_mark(c: Code, view: ViewBlock, place: I32, card: I32) -> None:
    """Turns a sample's card as the view's place is turned."""
    for face_up, code in ((True, TURNED_UP), (False, TURNED_DOWN)) if c.program.turns_cards else ():
        with c.f.when(view.turned[place].eq(code)):
            c.layout.turned_to(face_up).insert(c.f, card)
