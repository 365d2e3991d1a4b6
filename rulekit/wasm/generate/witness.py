"""Code that holds a replay to the evidence: what one seat saw happen, as a list of items.

Steps call the hooks here, which add no code to a module that is not `replaying`. The evidence is
masked already, so they need not know who sees which card: a card that it leaves out may be any.
A step that does not fit only sets the mode, and the move runs on to its end.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import IntEnum
from zlib import crc32

from rulekit.program import steps
from rulekit.program.expr import Expr
from rulekit.program.facts import list_type, scalar_type
from rulekit.program.types import NONE, Kind, ListOf
from rulekit.wasm.assembly import I32, Bits
from rulekit.wasm.generate import chance, lists, scalars, world, zones
from rulekit.wasm.generate.context import Code, Unit, routine
from rulekit.wasm.generate.sequences import Sequence
from rulekit.wasm.generate.world import Draw, Mode, no_cards

EVIDENCE_INTS = 1 << 18
# An item is its kind, its length, A, B, a count, how many faces it names, those, and then the rest.
KIND, LENGTH, A, B, COUNT, NAMED, FACES = range(7)
_FACTOR = 1_000_003


class Item(IntEnum):
    """The comments give A, B and the rest."""

    END = 0
    ACT = 1  # the seat; whether a step announces it; patterns
    MOVE = 2  # the source; the target
    SHOW = 3  # the zone
    SET = 4  # the cell; its value
    SAY = 5  # `text_code`; 0; for each value, whether it was told, and its `list_code`
    SHUFFLE = 6  # the zone
    ASK = 7  # the `list_code` of the players
    PHASE = 8  # the phase
    TURN = 9  # the seat
    REVERSE = 10
    VIEW = 11  # 0; 0; its block
    INVARIANTS = 12
    # The rest are for a move that is under way: it begins, it has paused, the seat took a step.
    PATIENT = 13  # whether a question of its own is open already
    PAUSED = 14  # whether it goes on after the next item
    OWN = 15  # the move's id


def text_code(parts: Iterable[object], headline: bool) -> int:
    literal = [part if isinstance(part, str) else None for part in parts]
    return crc32(ascii((literal, headline)).encode()) >> 1


def list_code(values: Iterable[int]) -> int:
    code = 1
    for value in values:
        code = code * _FACTOR + value
        code = (code + 2**31) % 2**32 - 2**31
    return code


class Witness:
    """`cards` has those of the step under way, and `source` where each of them was."""

    def __init__(self, unit: Unit) -> None:
        memory, width = unit.memory, unit.layout.card_words
        self.evidence, self.seat = memory.ints(EVIDENCE_INTS), memory.ints(1)
        self.cards = Bits.at(memory.words(width), I32.of(0), width)
        self.source = memory.ints(len(unit.program.deck.cards), 2)


def of(c: Code) -> Witness:
    return c.unit.shared(Witness)


def field(c: Code, index: int, item: I32 | None = None) -> I32:
    """Of the next item, unless another is given."""
    return of(c).evidence.after(index)[world.of(c).cursor if item is None else item]


def advance(c: Code) -> None:
    c.f.add(world.of(c).cursor, field(c, LENGTH))


@contextmanager
def _checking(c: Code) -> Iterator[None]:
    with c.scope(), c.f.when(world.of(c).mode.eq(Mode.CHECKING)):
        yield


@contextmanager
def _each_named(c: Code) -> Iterator[Bits]:
    """For each face that the next item names, all of the deck's copies of it."""
    first = c.f.keep(world.of(c).cursor + FACES)
    with c.f.count(first + field(c, NAMED), first) as place:
        yield zones.copies_of(c, of(c).evidence[place]).kept(c.f)


@contextmanager
def _each_value(c: Code, node: Expr) -> Iterator[I32]:
    c = replace(c, quiet=True)
    if isinstance(node.type, ListOf):
        with lists.items(c, node).each(c.f) as item:
            yield item
    else:
        yield scalars.kept(c, node)


def first_of(c: Code, cards: Bits) -> Bits:
    """The set of just the lowest, if there is one."""
    cards = cards.kept(c.f)
    return (cards & Bits.single(c.f.keep(cards.lowest()), cards.width)).kept(c.f)


def seen_only_by(c: Code, actor: I32) -> Bits:
    """The cards of the zones that this seat sees and the witness does not."""
    f, cards = c.f, no_cards(c).variable(c.f)
    with f.count(len(c.program.zones)) as zone:
        viewers = f.keep(c.table((each.viewers for each in c.program.zones), zone))
        with f.when(viewers >> actor & ~viewers >> of(c).seat[0] & 1):
            cards.assign(f, cards | c.layout.cards_in(zone))
    return cards


@routine(1)
def miss(c: Code) -> None:
    """Takes a shortfall to start from. Fails at the next item, and notes which cards to blame."""
    f, found, kind = c.f, world.of(c), c.f.keep(field(c, KIND))
    came, nearby = of(c).cards.variable(f), no_cards(c).variable(f)
    with f.either(kind.eq(Item.MOVE) | kind.eq(Item.SHOW)):
        nearby.assign(f, c.layout.cards_in(f.keep(field(c, A))))
        f.otherwise()
        actor = f.keep(I32.select(kind.eq(Item.ACT), field(c, A), c.layout.player))
        nearby.assign(f, seen_only_by(c, actor))
    nearby.assign(f, nearby | came)
    absent, stayed = no_cards(c).variable(f), no_cards(c).variable(f)
    shortfall, any_came = f.counter(f.parameters[0]), f.keep(came.any())
    with _each_named(c) as copies, f.when((copies & came).any().is_zero()):
        is_absent = f.keep((copies & nearby).any().is_zero())
        absent.assign(f, absent | copies.if_else(is_absent))
        stayed.assign(f, stayed | copies.if_else(any_came))
        f.add(shortfall, is_absent + 1)
    with _each_named(c) as copies:
        right = first_of(c, (copies & came).if_else(f.keep((copies & came).any()), copies & nearby))
        came.assign(f, came - right)
        nearby.assign(f, nearby - right)
    found.wanted.assign(f, absent.if_else(f.keep(absent.any()), stayed))
    found.suspects.assign(f, came)
    found.nearby.assign(f, nearby)
    f.set(found.shortfall, shortfall + came.count())
    f.set(found.mode, Mode.FAILED)


@routine(3)
def _expect(c: Code) -> None:
    """Takes the kind, A and B that the next item must have."""
    kind, a, b = c.f.parameters
    with _checking(c), c.f.either(field(c, KIND).eq(kind) & field(c, A).eq(a) & field(c, B).eq(b)):
        advance(c)
        c.f.otherwise()
        c.call(miss(c.unit), 0)


def expect(c: Code, kind: Item, a: I32 | int = 0, b: I32 | int = 0) -> None:
    if c.unit.wanted.replaying:
        c.call(_expect(c.unit), kind, a, b)


# Cards


def leaving(c: Code, card: I32) -> None:
    if c.unit.wanted.replaying:
        # A card that is listed twice has moved once already.
        source = of(c).source[card]
        c.f.set(source, I32.select(of(c).cards.has(card), source, c.layout.home[card]))
        of(c).cards.insert(c.f, card)


def all_leaving(c: Code, zone: I32) -> None:
    if c.unit.wanted.replaying:
        with c.layout.cards_in(zone).each(c.f) as card:
            leaving(c, card)


def arrived(c: Code, target: I32) -> None:
    if c.unit.wanted.replaying:
        c.call(_match_cards(c.unit), Item.MOVE, target)


@routine(2)
def _match_cards(c: Code) -> None:
    """Takes a kind and a B. The next items must account for `Witness.cards`, a source each."""
    f, witness, found, (kind, target) = c.f, of(c), world.of(c), c.f.parameters
    with _checking(c), f.block() as done:
        with f.block() as wrong, f.loop():
            f.jump(done, witness.cards.any().is_zero())
            f.jump(wrong, field(c, KIND).ne(kind) | field(c, B).ne(target))
            source, run = f.keep(field(c, A)), no_cards(c).variable(f)
            with witness.cards.each(f) as card, f.when(witness.source[card].eq(source)):
                run.insert(f, card)
            f.jump(wrong, run.count() < field(c, COUNT))
            named = no_cards(c).variable(f)
            with _each_named(c) as copies:
                one = first_of(c, copies & run - named)
                f.jump(wrong, one.any().is_zero())
                named.assign(f, named | one)
            found.seen_lately.assign(f, found.seen_lately | named)
            witness.cards.assign(f, witness.cards - named)
            with f.count(field(c, COUNT) - field(c, NAMED)):
                card = f.keep((witness.cards & run).lowest())
                witness.cards.assign(f, witness.cards - Bits.single(card, run.width))
                f.set(found.route[card], (found.route[card] + found.cursor) * _FACTOR)
                f.set(found.hideout[card], target)
            advance(c)
        c.call(miss(c.unit), 0)
    witness.cards.assign(f, no_cards(c))


def show(c: Code, step: steps.Show) -> None:
    if not c.unit.wanted.replaying:
        return
    f, seat = c.f, of(c).seat[0]
    with _checking(c):
        told = f.counter()
        with _each_value(c, step.players) as player:
            f.set(told, told | player.eq(seat))
        with _each_value(c, step.cards) as card, f.when(card.ne(NONE)):
            sees_zone = c.table(c.unit.visibility.zones, c.layout.home[card]) >> seat & 1
            with f.when(told | sees_zone):
                leaving(c, card)
        c.call(_match_cards(c.unit), Item.SHOW, 0)


def shuffled(c: Code, zone: I32) -> None:
    if c.unit.wanted.replaying:
        is_ordered = zones.ZoneRef.unknown(c, zone).is_ordered(c)
        with _checking(c), c.f.when(c.layout.sizes[zone].ne(0) & is_ordered):
            expect(c, Item.SHUFFLE, zone)
            with c.layout.cards_in(zone).each(c.f) as card:
                c.f.set(world.of(c).hideout[card], zone)


def dealing(c: Code) -> None:
    """The evidence has no deal but the one that it begins with."""
    if c.unit.wanted.replaying:
        mode = world.of(c).mode
        with _checking(c):
            c.call(miss(c.unit), 0)
        c.f.set(mode, I32.select(mode.eq(Mode.BEFORE_THE_DEAL), Mode.DEALING, mode))


def dealt(c: Code) -> None:
    if c.unit.wanted.replaying:
        f, found = c.f, world.of(c)
        with f.when(found.mode.eq(Mode.DEALING)):
            f.set(found.mode, Mode.CHECKING)
            with f.count(len(c.program.deck.cards)) as card:
                f.set(found.hideout[card], c.layout.home[card])
                f.set(found.route[card], ~c.layout.home[card] * _FACTOR)


def pick(c: Code, node: Expr, items: Sequence) -> I32:
    """One of a list that is not empty, as the world has it."""
    f, found, kind = c.f, world.of(c), list_type(node).item
    picked = f.counter(items.at(f, I32.of(0)))
    with f.when(items.length > 1):
        row = c.call(world.next_row(c.unit), Draw.PICK)
        if kind.kind is Kind.CARD and not kind.optional:
            pool = no_cards(c).variable(f)
            with items.each(f) as card:
                pool.insert(f, card)
                is_first = found.key(row, card) < found.key(row, picked)
                f.set(picked, I32.select(is_first, card, picked))
            world.note_pool(c, row, pool)
        else:
            index = chance.pick_of_several(f, f.variable(found.salt(row)), items.length)
            f.set(picked, items.at(f, index))
    return picked


# Vars, words and questions


def assign(c: Code, step: steps.Assign) -> None:
    """It also runs the step."""
    f, count, bounds = c.f, len(c.program.cells), scalar_type(step.cell)
    cell, value = scalars.kept(c, step.cell), scalars.kept(c, step.value)
    if bounds.low < count:
        watchers = [*c.unit.visibility.cells, *[0] * len(c.program.hidden_cells)]
        sees = c.table(watchers, cell) >> of(c).seat[0] & 1
        with f.when(sees & value.ne(c.layout.cells[cell])):
            names_a_card = scalar_type(step.value).kind is Kind.FACE
            if names_a_card:
                with f.when(value.ne(NONE)):
                    of(c).cards.assign(f, zones.copies_of(c, value))
            expect(c, Item.SET, cell, value)
            if names_a_card:
                of(c).cards.assign(f, no_cards(c))
    f.set(c.layout.cells[cell], value)


def _code_of(c: Code, node: Expr) -> I32:
    """The `list_code` of a value, with cards as faces. It adds those to `Witness.cards`."""
    f, code = c.f, c.f.counter(1)
    kind = node.type.item.kind if isinstance(node.type, ListOf) else node.type.kind
    with _each_value(c, node) as item:
        value = f.counter(item)
        if kind is Kind.CARD:
            with f.when(item.ne(NONE)):
                of(c).cards.insert(f, item)
                f.set(value, zones.face_of(c, item))
        f.set(code, code * _FACTOR + value)
    return code


def say(c: Code, step: steps.Say) -> None:
    """Only a value that comes from cards can be news: a seat could work out any other."""
    if not c.unit.wanted.replaying:
        return
    f, values = c.f, [part for part in step.parts if not isinstance(part, str)]
    code = text_code(step.parts, step.headline)
    if not any(part.witness for part in values):
        expect(c, Item.SAY, code)
        return
    with _checking(c):
        fits = f.counter(field(c, KIND).eq(Item.SAY) & field(c, A).eq(code))
        with f.when(fits):
            rest = f.keep(world.of(c).cursor + field(c, NAMED))
            for index, part in enumerate(values):
                if part.witness:
                    with c.scope(), f.when(field(c, FACES + 2 * index, rest)):
                        told = field(c, FACES + 2 * index + 1, rest)
                        f.set(fits, _code_of(c, part.value).eq(told) & fits)
        with f.either(fits):
            advance(c)
            f.otherwise()
            c.call(miss(c.unit), 0)
        of(c).cards.assign(f, no_cards(c))


def commentary(c: Code, run: Callable[[Code], None]) -> None:
    """A failure only ends it, and its work is counted apart."""
    with _checking(c):
        work = c.f.keep(c.layout.work)
        c.restart_work()
        with c.f.block() as ended:
            run(replace(c, retreat=ended, literal=True))
        c.f.set(c.layout.work, work)


def asked(c: Code, step: steps.Open) -> None:
    if c.unit.wanted.replaying:
        expect(c, Item.ASK, _code_of(c, step.players))


# The course of the game


def announced(c: Code) -> None:
    expect(c, Item.ACT, c.layout.player, 1)


def entered(c: Code) -> None:
    expect(c, Item.PHASE, c.layout.phase)


def turn_began(c: Code) -> None:
    expect(c, Item.TURN, c.layout.player)


def reversed_(c: Code) -> None:
    expect(c, Item.REVERSE)
