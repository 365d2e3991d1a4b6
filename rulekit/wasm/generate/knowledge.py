"""Code that keeps track of what each seat knows, as interpreter/knowledge.py defines it.

The public functions write nothing in a module without `Instrumentation.knowledge`. A step calls
`leaving` for each card before it moves, and `arrived` once when all have.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from rulekit.program import steps
from rulekit.program.expr import Expr
from rulekit.program.types import NONE, Scalar
from rulekit.wasm.assembly import I32, Bits
from rulekit.wasm.generate import facing, lists, scalars, zones
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.generate.zones import ZoneRef

EVERYONE = I32.of(-1)


class _Traffic:
    """The cards that the current step moves, and those that the current move has shown."""

    def __init__(self, unit: Unit) -> None:
        memory, width = unit.memory, unit.layout.card_words
        cards, zone_count = len(unit.program.deck.cards), len(unit.program.zones)
        self.moved, self.seen = (Bits.at(memory.words(width), I32.of(0), width) for _ in range(2))
        self.source, self.watchers = memory.ints(cards), memory.ints(cards)
        # The zones that the step has touched. For each: its top card at first, plus 2, or else 0;
        # and the cards that have left it.
        self.touched, self.touched_count = memory.ints(zone_count), memory.ints(1)[0]
        self.old_top, self.left = memory.ints(zone_count), memory.words(zone_count * width)
        self.face_up, self.showing = memory.ints(cards, 2), memory.ints(1)[0]


def _traffic(c: Code) -> _Traffic:
    return c.unit.shared(_Traffic)


def _showing(c: Code) -> I32:
    return _traffic(c).showing if c.unit.wanted.rules and c.unit.has(steps.Show) else I32.of(0)


def _placed(c: Code, zone: I32) -> I32:
    return c.table(c.unit.visibility.placed, zone)


def _seen_lying(c: Code, card: I32, zone: I32, on_top: I32) -> I32:
    tops, others = c.unit.visibility.unturned_tops, c.unit.visibility.unturned
    return facing.watchers(c, card, I32.select(on_top, c.table(tops, zone), c.table(others, zone)))


def _top_or_none(c: Code, zone: I32) -> I32:
    """-1 for an empty zone."""
    card = c.f.counter(-1)
    with c.f.when(c.layout.sizes[zone]):
        c.f.set(card, zones.top(c, ZoneRef.unknown(c, zone)))
    return card


@contextmanager
def _each_present(c: Code, node: Expr) -> Iterator[I32]:
    """Loops over one value or a list, without none, and counts nothing."""
    c = replace(c, quiet=True, counting=False)
    if isinstance(node.type, Scalar):
        with c.f.when((item := scalars.kept(c, node)).ne(NONE)):
            yield item
    else:
        with lists.items(c, node).each(c.f) as item, c.f.when(item.ne(NONE)):
            yield item


# What steps call


def begin_move(c: Code) -> None:
    if c.unit.wanted.knowledge:
        with c.f.when(_showing(c)):
            c.f.clear(_traffic(c).face_up)
            c.f.set(_traffic(c).showing, 0)


def dealt(c: Code) -> None:
    if c.unit.wanted.knowledge:
        begin_move(c)
        c.f.clear(c.layout.places)
        c.f.clear(c.layout.among)
        look_around(c)


def look_around(c: Code) -> None:
    """Adds to each seat's knowledge the top cards that it sees."""
    if c.unit.visibility.tops != c.unit.visibility.zones or c.program.turns_cards:
        with c.f.count(len(c.program.zones)) as zone:
            c.call(_look(c.unit), zone)


def show(c: Code, step: steps.Show) -> None:
    if c.unit.wanted.knowledge:
        f, traffic, seats = c.f, _traffic(c), c.f.counter()
        with _each_present(c, step.players) as seat:
            f.set(seats, seats | I32.of(1) << seat)
        f.set(traffic.showing, 1)
        with _each_present(c, step.cards) as card:
            f.set(traffic.face_up[card], traffic.face_up[card] | seats)
            c.call(_touch(c.unit), c.layout.home[card])
        c.call(_look_at_touched(c.unit))


def shuffled(c: Code, zone: I32) -> None:
    if c.unit.wanted.knowledge:
        c.call(_shuffled(c.unit), zone)


def turned(c: Code, zone: I32) -> None:
    if c.unit.wanted.knowledge:
        c.call(_look(c.unit), zone)


def cleared(c: Code, clearances: Sequence[steps.Clearance]) -> I32:
    """The seats that know all these secrets in the current state."""
    f, visibility, aware = c.f, c.unit.visibility, EVERYONE
    for clearance in clearances if c.unit.wanted.knowledge else ():
        by_mover = [visibility.audience(clearance.audience, s) for s in range(c.program.players)]
        seats = c.table(by_mover, c.layout.player)
        if clearance.witness:
            saw_all, any_card = f.counter(-1), f.counter()
            with _each_present(c, clearance.witness) as card:
                home = f.keep(c.layout.home[card])
                lying = _seen_lying(c, card, home, _top_or_none(c, home).eq(card))
                f.set(saw_all, saw_all & (lying | _traffic(c).face_up[card]))
                f.set(any_card, -1)
            seats |= saw_all & any_card
        aware = f.keep(aware & seats)
    return aware


def leaving(c: Code, card: I32, target: ZoneRef) -> None:
    if c.unit.wanted.knowledge:
        c.call(_leaving(c.unit), card, target.number)


def all_leaving(c: Code, source: ZoneRef, target: ZoneRef) -> None:
    if c.unit.wanted.knowledge:
        with c.layout.cards_in(source.number).each(c.f) as card:
            leaving(c, card, target)


def arrived(c: Code, target: ZoneRef, aware: I32 = EVERYONE) -> None:
    """`aware` is the seats that could work out which cards have moved, and in what order."""
    if c.unit.wanted.knowledge:
        with c.f.when(_traffic(c).touched_count):
            c.call(_arrived(c.unit), target.number, aware)


# Who sees the cards move


@routine(1)
def _touch(c: Code) -> None:
    f, traffic, zone = c.f, _traffic(c), c.f.parameters[0]
    with f.when(traffic.old_top[zone].is_zero()):
        f.set(traffic.old_top[zone], _top_or_none(c, zone) + 2)
        f.set(traffic.touched[traffic.touched_count], zone)
        f.add(traffic.touched_count)


@routine(2)
def _leaving(c: Code) -> None:
    f, traffic, (card, target) = c.f, _traffic(c), c.f.parameters
    source = f.keep(c.layout.home[card])
    c.call(_touch(c.unit), source)
    c.call(_touch(c.unit), target)
    with f.when(traffic.moved.has(card).is_zero()):
        traffic.moved.insert(f, card)
        Bits.at(traffic.left, source, c.layout.card_words).insert(f, card)
        f.set(traffic.source[card], source)
        on_top = traffic.old_top[source].eq(card + 2)
        f.set(traffic.watchers[card], _seen_lying(c, card, source, on_top))


@routine(2)
def _arrived(c: Code) -> None:
    f, traffic, (target, aware) = c.f, _traffic(c), c.f.parameters
    moved, new_top = traffic.moved.kept(f), _top_or_none(c, target)
    saw_all, followers = f.counter(-1), f.counter(aware)
    with moved.each(f) as card:
        watchers = traffic.watchers[card]
        f.set(watchers, watchers | _seen_lying(c, card, target, new_top.eq(card)))
        with f.when(_showing(c)):
            _take_the_shown_copy(c, card)
            f.set(watchers, watchers | traffic.face_up[card])
            f.set(saw_all, saw_all & watchers)
            f.set(followers, I32.select(_placed(c, traffic.source[card]), followers, 0))
    knows_order = f.keep(I32.select(moved.count().eq(1), -1, aware))
    with f.when(_showing(c)):
        with f.when(_placed(c, target)):
            _turn_down(c, moved, followers | saw_all & knows_order)
        with _each_source(c) as (zone, _), f.when(_placed(c, zone)):
            _turn_down(c, c.layout.cards_in(zone) - moved, aware)
    with f.count(c.program.players) as seat:
        c.call(_follow(c.unit), seat, target, aware >> seat & 1, knows_order >> seat & 1)
    traffic.moved.assign(f, Bits.of(0, moved.width))
    c.call(_look_at_touched(c.unit))


def _take_the_shown_copy(c: Code, card: I32) -> None:
    """Cards of one face in a sorted zone are alike, so the one that leaves is the shown one."""
    f, face_up = c.f, _traffic(c).face_up
    source = ZoneRef.unknown(c, _traffic(c).source[card])
    twins = c.layout.cards_in(source.number) & zones.copies_of(c, zones.face_of(c, card))
    with f.when(source.is_ordered(c).is_zero()), twins.each(f) as twin:
        both = f.keep(face_up[card] & face_up[twin])
        f.set(face_up[card], face_up[card] | face_up[twin])
        f.set(face_up[twin], both)


def _turn_down(c: Code, cards: Bits, but_for: I32) -> None:
    face_up = _traffic(c).face_up
    with cards.each(c.f) as card:
        c.f.set(face_up[card], face_up[card] & but_for)


@contextmanager
def _each_source(c: Code) -> Iterator[tuple[I32, Bits]]:
    """Each zone that cards have left, and those cards."""
    f, traffic = c.f, _traffic(c)
    with f.count(traffic.touched_count) as index:
        zone = f.keep(traffic.touched[index])
        left = Bits.at(traffic.left, zone, c.layout.card_words).kept(f)
        with f.when(left.any()):
            yield zone, left


# Updating one seat's knowledge


@contextmanager
def _each_face(c: Code, cards: Bits) -> Iterator[Bits]:
    """For each face among the cards, all of the deck's copies of it."""
    rest = cards.variable(c.f)
    with c.f.repeat_while(rest.any()):
        copies = zones.copies_of(c, zones.face_of(c, rest.lowest())).kept(c.f)
        rest.assign(c.f, rest - copies)
        yield copies


def _mark(c: Code, among: Bits, candidates: Bits, count: I32) -> None:
    f, rest = c.f, candidates.variable(c.f)
    with f.count(count):
        card = Bits.single(f.keep(rest.lowest()), rest.width).kept(f)
        among.assign(f, among | card & rest)
        rest.assign(f, rest - card)


def _lose_places(c: Code, seat: I32, cards: Bits) -> None:
    places, among = c.layout.known_to(seat)
    among.assign(c.f, among | places & cards)
    places.assign(c.f, places - cards)


@routine(4)
def _follow(c: Code) -> None:
    """Takes a seat, the target, whether the seat is aware, and whether it knows the order."""
    f, traffic, (seat, target, aware, knows_order) = c.f, _traffic(c), c.f.parameters
    (places, among), moved = c.layout.known_to(seat), traffic.moved.kept(f)
    seen, followed = (Bits.of(0, moved.width).variable(f) for _ in range(2))
    keeps_places = f.counter(knows_order & _placed(c, target))
    if any(zone.has_places and zone.viewers for zone in c.program.zones):
        f.set(keeps_places, keeps_places & ~c.table(c.unit.visibility.zones, target) >> seat)
    with moved.each(f) as card, f.when(traffic.watchers[card] >> seat & 1):
        seen.insert(f, card)
    with _each_source(c) as (zone, left):
        before = (c.layout.cards_in(zone) - moved | left).kept(f)
        with f.when(aware.is_zero()):
            _lose_places(c, seat, before)
        with f.when(zone.ne(target)):
            unseen = (left - seen - places).kept(f)
            followed.assign(f, followed | left - unseen)
            f.set(keeps_places, keeps_places & (_placed(c, zone) | unseen.any().is_zero()))
            marks, staying = (among & before).kept(f), (before - left - places).kept(f)
            affected = marks.if_else(unseen.any(), left)
            with f.when(marks.any()), _each_face(c, affected) as copies:
                known = f.keep((marks & copies).count() - (left - places & seen & copies).count())
                among.assign(f, among - (before & copies))
                # Pigeonhole, for m known copies: at least m - staying left, and m - unseen stayed.
                _mark(c, among, unseen & copies, known - staying.count())
                _mark(c, among, staying & copies, known - unseen.count())
    places.assign(f, places - followed | followed.if_else(keeps_places))
    sees_target = c.table(c.unit.visibility.zones, target) >> seat & 1
    among.assign(f, (among | followed.if_else(keeps_places.is_zero())) - moved.if_else(sees_target))


@routine()
def _look_at_touched(c: Code) -> None:
    f, traffic, width = c.f, _traffic(c), c.layout.card_words
    with f.count(traffic.touched_count) as index:
        zone = f.keep(traffic.touched[index])
        c.call(_look(c.unit), zone)
        f.set(traffic.old_top[zone], 0)
        Bits.at(traffic.left, zone, width).assign(f, Bits.of(0, width))
    f.set(traffic.touched_count, 0)


@routine(1)
def _look(c: Code) -> None:
    """Takes a zone. The seats that do not see all of it see its top card and its face-up ones."""
    f, traffic, zone, width = c.f, _traffic(c), c.f.parameters[0], c.layout.card_words
    viewers = f.keep(c.table(c.unit.visibility.zones, zone))
    tops = EVERYONE if c.program.turns_cards else c.table(c.unit.visibility.tops, zone)
    peekers = f.keep(tops & ~viewers)
    anything = c.layout.sizes[zone].ne(0) & (peekers | _showing(c)).ne(0)
    with f.when(anything), f.count(c.program.players) as seat, f.when(~viewers >> seat & 1):
        with f.when(peekers >> seat & 1):
            if c.program.turns_cards:
                traffic.seen.assign(f, facing.in_sight(c, ZoneRef.unknown(c, zone), seat))
            else:
                traffic.seen.assign(f, Bits.single(zones.top(c, ZoneRef.unknown(c, zone)), width))
            c.call(_see(c.unit), seat, zone)
        with f.when(_showing(c)):
            traffic.seen.assign(f, Bits.of(0, width))
            with c.layout.cards_in(zone).each(f) as card, f.when(traffic.face_up[card] >> seat & 1):
                traffic.seen.insert(f, card)
            c.call(_see(c.unit), seat, zone)


@routine(2)
def _see(c: Code) -> None:
    """Takes a seat and a zone that is hidden from it, in which it sees `_Traffic.seen` together."""
    f, (seat, zone) = c.f, c.f.parameters
    (places, among), placed = c.layout.known_to(seat), f.keep(_placed(c, zone))
    fresh = (_traffic(c).seen - places).kept(f)
    places.assign(f, places | fresh.if_else(placed))
    with _each_face(c, fresh) as copies:
        here = (c.layout.cards_in(zone) & copies).kept(f)
        known, now = f.keep((among & here).count()), f.keep((fresh & copies).count())
        among.assign(f, among - here)
        count = I32.select(placed, known - now, I32.select(known > now, known, now))
        _mark(c, among, here - places, count)


@routine(1)
def _shuffled(c: Code) -> None:
    f, zone = c.f, ZoneRef.unknown(c, c.f.parameters[0])
    cards = c.layout.cards_in(zone.number).kept(f)
    with f.when(zone.is_ordered(c)):
        with f.when(_showing(c)):
            _turn_down(c, cards, I32.of(0))
        with f.count(c.program.players) as seat:
            _lose_places(c, seat, cards)
        c.call(_look(c.unit), zone.number)
