"""Code that reads zones and moves cards between them."""

from dataclasses import dataclass

from rulekit.program import expr
from rulekit.program.expr import Expr
from rulekit.program.facts import scalar_type
from rulekit.wasm.assembly import I32, I64, Bits
from rulekit.wasm.generate import card_vars, chance, scalars
from rulekit.wasm.generate.context import Code, routine
from rulekit.wasm.generate.sequences import Ascending, Builder, Sequence, Stored


@dataclass(frozen=True, slots=True)
class ZoneRef:
    """A zone's run-time number, and the zones that it may be. Fewer give better code."""

    number: I32
    candidates: tuple[int, ...]

    @staticmethod
    def known(number: int) -> "ZoneRef":
        return ZoneRef(I32.of(number), (number,))

    @staticmethod
    def unknown(c: Code, number: I32) -> "ZoneRef":
        return ZoneRef(c.f.keep(number), tuple(range(len(c.program.zones))))

    def is_ordered(self, c: Code) -> I32:
        ordered = [int(not zone.family.sorted) for zone in c.program.zones]
        answers = {ordered[number] for number in self.candidates}
        if len(answers) <= 1:
            return I32.of(max(answers, default=0))
        return c.unit.memory.int_table(ordered)[self.number]

    def start(self, c: Code) -> I32:
        """Where its row of `Layout.order` begins, if it has one."""
        starts, length = c.layout.order_starts, c.layout.row_length
        rows = [number for number in self.candidates if not c.program.zones[number].family.sorted]
        if len(rows) <= 1:
            return I32.of(starts[rows[0]] if rows else 0)
        if len(offsets := {starts[number] - number * length for number in rows}) == 1:
            return self.number * length + offsets.pop()
        return c.unit.memory.int_table(starts)[self.number]


def _candidates(node: Expr) -> set[int]:
    match node:
        case expr.If():
            return _candidates(node.then) | _candidates(node.otherwise)
        case expr.Let():
            return _candidates(node.body)
        case expr.Const():
            return {node.value}
    kind = scalar_type(node)
    return set(range(kind.low, kind.high + 1))


def zone(c: Code, node: Expr) -> ZoneRef:
    numbers = _candidates(node).intersection(range(len(c.program.zones)))
    return ZoneRef(scalars.kept(c, node), tuple(sorted(numbers)))


def cards(c: Code, zone: ZoneRef) -> Sequence:
    f, layout = c.f, c.layout
    members, ordered = layout.cards_in(zone.number), zone.is_ordered(c)
    by_vars = c.program.tells_twins_apart
    if ordered.constant == 0:
        return (
            card_vars.in_order(c, members, zone.number) if by_vars else Ascending(members.kept(f))
        )
    row = Stored(layout.order, f.keep(zone.start(c)), layout.sizes[zone.number], True, members)
    if ordered.constant == 1:
        return row
    result = Builder(f, len(c.program.deck.cards))
    with f.either(ordered):
        result.extend(row)
        f.otherwise()
        result.extend(
            card_vars.in_order(c, members, zone.number) if by_vars else Ascending(members)
        )
    return result.built()


def _flip(c: Code, zone: ZoneRef, card: I32) -> None:
    """Adds a card to a zone's bit set, or takes it out."""
    width = c.layout.card_words
    word = c.layout.sets[zone.number * width + (card >> 6) if width > 1 else zone.number]
    c.f.set(word, word ^ I64.of(1) << card.unsigned())


def put(c: Code, card: I32, zone: ZoneRef) -> None:
    """Puts a card that is in no zone on top of one."""
    f, layout = c.f, c.layout
    size = f.keep(layout.sizes[zone.number])
    f.set(layout.home[card], zone.number)
    f.set(layout.sizes[zone.number], size + 1)
    _flip(c, zone, card)
    with f.when(zone.is_ordered(c)):
        f.set(layout.order[zone.start(c) + size], card)


def put_under(c: Code, card: I32, zone: ZoneRef) -> None:
    put(c, card, zone)
    with c.f.when(zone.is_ordered(c)):
        row, carried = c.layout.order, c.f.variable(card)
        start = c.f.keep(zone.start(c))
        with c.f.count(start + c.layout.sizes[zone.number], start) as place:
            c.f.swap(row[place], carried)


def take(c: Code, card: I32) -> None:
    """Takes a card out of whatever zone it is in."""
    f, layout = c.f, c.layout
    home = ZoneRef.unknown(c, layout.home[card])
    size = f.keep(layout.sizes[home.number] - 1)
    f.set(layout.sizes[home.number], size)
    _flip(c, home, card)
    with f.when(home.is_ordered(c)):
        # From the top down, each card drops one place until the one that leaves is met.
        place = f.counter(home.start(c) + size)
        carried = f.counter(layout.order[place])
        with f.repeat_while(carried.ne(card)):
            f.add(place, -1)
            c.f.swap(layout.order[place], carried)


def top(c: Code, zone: ZoneRef) -> I32:
    """The top card of a zone that has one."""
    f, layout = c.f, c.layout
    ordered, card = f.keep(zone.is_ordered(c)), f.counter()
    with f.when(ordered):
        f.set(card, layout.order[zone.start(c) + layout.sizes[zone.number] - 1])
    with f.when(ordered.is_zero()):
        if c.program.tells_twins_apart:
            row = card_vars.in_order(c, layout.cards_in(zone.number), zone.number)
            f.set(card, row.at(f, row.length - 1))
        else:
            f.set(card, layout.cards_in(zone.number).highest())
    return card


def take_top(c: Code, zone: ZoneRef, card: I32) -> None:
    c.f.add(c.layout.sizes[zone.number], -1)
    _flip(c, zone, card)


def copies_of(c: Code, face: I32) -> Bits:
    deck = c.program.deck
    table = [0] * len(deck.faces)
    for card, its_face in enumerate(deck.cards):
        table[its_face] |= 1 << card
    return Bits.from_table(c.unit.memory, table, c.f.keep(face), c.layout.card_words)


def face_of(c: Code, card: I32) -> I32:
    faces = c.program.deck.cards
    return card if faces == tuple(range(len(faces))) else c.unit.memory.int_table(faces)[card]


def move_all(c: Code, source: ZoneRef, target: ZoneRef) -> None:
    """Moves a whole zone onto another."""
    f, layout = c.f, c.layout
    with f.when(source.number.ne(target.number)):
        size = f.keep(layout.sizes[target.number])
        place = f.counter(target.start(c) + size)
        with cards(c, source).each(f) as card:
            card_vars.reset(c, card)
            f.set(layout.home[card], target.number)
            with f.when(target.is_ordered(c)):
                f.set(layout.order[place], card)
                f.add(place)
        moved, held = layout.cards_in(source.number), layout.cards_in(target.number)
        held.assign(f, held | moved)
        moved.assign(f, Bits.of(0, moved.width))
        f.set(layout.sizes[target.number], size + layout.sizes[source.number])
        f.set(layout.sizes[source.number], 0)


@routine(1)
def shuffle(c: Code) -> None:
    """Takes a zone's number."""
    zone = ZoneRef.unknown(c, c.f.parameters[0])
    with c.f.when(zone.is_ordered(c)):
        chance.shuffle(c, c.layout.order, zone.start(c), c.layout.sizes[zone.number])


def gather(c: Code, number: int) -> None:
    f, layout, zone = c.f, c.layout, ZoneRef.known(number)
    count = len(c.program.deck.cards)
    card_vars.reset_all(c)
    f.clear(layout.sizes)
    f.clear(layout.sets)
    f.set(layout.sizes[number], count)
    layout.cards_in(zone.number).assign(f, Bits.of((1 << count) - 1, layout.card_words))
    homes = c.unit.memory.int_table([number] * count, layout.home.width)
    f.copy(layout.home.address, homes.address, count * homes.width)
    if zone.is_ordered(c).constant:
        pack = c.unit.memory.int_table(range(count), layout.card_width)
        row = layout.order.after(layout.order_starts[number])
        f.copy(row.address, pack.address, count * pack.width)


def deal_rounds(c: Code, count: I32, source: int, targets: tuple[int, ...]) -> None:
    """Deals `count` cards in all, which the source has, to the targets in turn.

    It serves one target after another, so that each one's size and set are written just once.
    """
    f, layout = c.f, c.layout
    row, pack = layout.order.after(layout.order_starts[source]), layout.cards_in(I32.of(source))
    top = f.keep(layout.sizes[source] - 1)
    undealt_top = f.keep(top - count)
    with f.count(len(targets)) as turn:
        target = ZoneRef(f.keep(c.unit.memory.int_table(targets)[turn]), targets)
        size, held = f.counter(layout.sizes[target.number]), layout.cards_in(target.number)
        dealt = Bits.of(0, layout.card_words).variable(f)
        with f.count(undealt_top, top - turn, -len(targets)) as place:
            card = f.keep(row[place])
            f.set(layout.home[card], target.number)
            dealt.insert(f, card)
            with f.when(target.is_ordered(c)):
                f.set(layout.order[target.start(c) + size], card)
            f.add(size)
        f.set(layout.sizes[target.number], size)
        held.assign(f, held | dealt)
        pack.assign(f, pack - dealt)
    f.set(layout.sizes[source], undealt_top + 1)
