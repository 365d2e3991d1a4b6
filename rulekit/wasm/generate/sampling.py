"""Determinization: code that deals a whole state from one seat's view, and from nothing else."""

from bisect import bisect_left

from rulekit.engine.view_layout import UNKNOWN, UNPLACED
from rulekit.program.board import VarFamily
from rulekit.wasm.assembly import I32
from rulekit.wasm.generate import card_var_views, chance, facing, hidden_cells, knowledge, zones
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.generate.layout import ViewBlock
from rulekit.wasm.generate.zones import ZoneRef


class Sampling:
    """Put a view in `view` and call `read_view`. Each `deal` then makes the state a fresh sample.

    It draws on the generator in `Layout.chance`. With knowledge, the view's seat knows what it did,
    and the others what they see.
    """

    def __init__(self, unit: Unit) -> None:
        memory, cards = unit.memory, len(unit.program.deck.cards)
        self.view = ViewBlock(unit.program, memory)
        # A card for each of the view's places that names a face, and the cards that are left over.
        self.named, self.unseen = memory.ints(cards, 2), memory.ints(cards, 2)
        self.unseen_count = memory.ints(1)[0]
        unit.export(read_view=_read_view(unit, self), deal=deal(unit, self))


@routine()
def _read_view(c: Code, sampling: Sampling) -> None:
    """Hands out the lowest copies of each face: first to the known places, then to the others."""
    f, deck, places = c.f, c.program.deck, sampling.view.places
    firsts = [bisect_left(deck.cards, face) for face in range(len(deck.faces))]
    next_copy = f.scratch(len(firsts))
    f.copy(next_copy.address, c.unit.memory.int_table(firsts, 4).address, 4 * len(firsts))
    for base in (0, UNPLACED):
        with f.count(places.length) as place:
            face = f.keep(places[place] - base)
            with f.when(face.below(len(firsts))):
                f.set(sampling.named[place], next_copy[face])
                f.add(next_copy[face])
    count = f.counter()
    with f.count(places.length) as card, f.when(card >= next_copy[zones.face_of(c, card)]):
        f.set(sampling.unseen[count], card)
        f.add(count)
    f.set(sampling.unseen_count, count)


@routine()
def deal(c: Code, sampling: Sampling) -> None:
    f, layout, view = c.f, c.layout, sampling.view
    for array in (layout.registers, layout.notes, layout.sizes, layout.sets):
        f.clear(array)
    for name in ("status", "phase", "direction", "turns", "moves_made"):
        f.set(getattr(layout, name), view.header[name])
    f.set(layout.player, I32.select(layout.status, 0, view.header["player"]))
    if c.unit.wanted.knowledge:
        f.clear(layout.places)
        f.clear(layout.among)
        f.set(layout.winners[0], view.header["winners"])
        f.copy(layout.scores.address, view.scores.address, 4 * c.program.players)
        f.copy(layout.payoffs.address, view.payoffs.address, 4 * c.program.players)
    facing.clear(c)
    _deal_cards(c, sampling)
    f.copy(layout.cells.address, view.cells.address, 4 * view.cells.length)
    for family in c.program.var_families:
        _guess_secrets(c, family, view.header["seat"])
    if c.program.card_vars:
        card_var_views.sample(c, view, view.header["seat"])
    if c.program.pauses:
        hidden_cells.sample(c, view, view.header["seat"])
    if c.unit.wanted.knowledge:
        knowledge.look_around(c)


def _deal_cards(c: Code, sampling: Sampling) -> None:
    f, view = c.f, sampling.view
    unseen, gaps = f.scratch(view.places.length, 2), f.scratch(view.places.length, 2)
    f.copy(unseen.address, sampling.unseen.address, sampling.unseen_count * 2)
    chance.shuffle(c, unseen, I32.of(0), sampling.unseen_count)
    drawn, start = f.counter(), f.counter()
    with f.count(view.sizes.length) as number, f.when(view.sizes[number]):
        zone, end = ZoneRef.unknown(c, number), f.keep(start + view.sizes[number])
        count, some_known = f.counter(), f.counter()
        with f.count(end, start) as place, f.when(view.places[place] >= UNPLACED):
            unknown = f.keep(view.places[place].eq(UNKNOWN))
            f.set(gaps[count], I32.select(unknown, unseen[drawn], sampling.named[place]))
            f.set(some_known, some_known | unknown.is_zero())
            f.add(drawn, unknown)
            f.add(count)
        # To a replay, shuffling cards that are then sorted is a draw that decides nothing.
        with f.when(some_known & zone.is_ordered(c) if c.unit.wanted.replaying else some_known):
            chance.shuffle(c, gaps, I32.of(0), count)
        f.set(count, 0)
        with f.count(end, start) as place:
            in_gap = f.keep(view.places[place] >= UNPLACED)
            card = f.keep(I32.select(in_gap, gaps[count], sampling.named[place]))
            zones.put(c, card, zone)
            facing.read_mark(c, view, place, card)
            f.add(count, in_gap)
            if c.unit.wanted.knowledge:
                _remember(c, sampling, number, place)
        f.set(start, end)


def _remember(c: Code, sampling: Sampling, zone: I32, place: I32) -> None:
    f, visibility, code = c.f, c.unit.visibility, sampling.view.places[place]
    seat = sampling.view.header["seat"]
    places, among = c.layout.known_to(seat)
    hidden = ~c.table(visibility.zones, zone) >> seat & 1
    with (
        f.when(hidden & code.ne(UNKNOWN)),
        f.either(c.table(visibility.placed, zone) & (code < UNPLACED)),
    ):
        places.insert(f, sampling.named[place])
        f.otherwise()
        among.insert(f, sampling.named[place])


def _guess_secrets(c: Code, family: VarFamily, seat: I32) -> None:
    f, viewers = c.f, c.unit.visibility.cells[family.first :][: family.count]
    if all(watchers == c.unit.visibility.everyone for watchers in viewers):
        return
    with f.count(family.count) as cell, f.when(~c.table(viewers, cell) >> seat & 1):
        f.set(c.layout.cells[cell + family.first], card_var_views.guess(c, family))
