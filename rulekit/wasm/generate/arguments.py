"""Code for an action's parameters: their legal values, and decoding them from a move's id."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from rulekit.engine.layout import bit_set
from rulekit.program.expr import Expr, Items, Let, Range, constant_items
from rulekit.program.facts import list_type
from rulekit.program.machine import Action, Parameter
from rulekit.program.traverse import Node
from rulekit.program.types import NONE, Kind
from rulekit.wasm.assembly import I32, Bits
from rulekit.wasm.generate import card_vars, lists, scalars
from rulekit.wasm.generate.context import Code
from rulekit.wasm.generate.masks import Domain
from rulekit.wasm.generate.sequences import Ascending, IntRange
from rulekit.wasm.generate.zones import copies_of, face_of

# A wider range of arguments would take too many locals as a bit set.
_SET_SIZE = 256


def domain(c: Code, parameter: Parameter) -> Domain | None:
    """What the bits of `offered` stand for, or None if the options cannot be a bit set."""
    if parameter.mode == "face" and parameter.kind is not Kind.TWIN:
        return Domain.of_cards(c, parameter.slot)
    if parameter.mode == "value" and parameter.size <= _SET_SIZE:
        return Domain(parameter.slot, range(parameter.low, parameter.low + parameter.size))
    return None


def offered(c: Code, parameter: Parameter, within: Domain) -> Bits:
    """The items that a parameter may be bound to. Of cards with one face, only the first."""
    f, options, width = c.f, parameter.options, within.width
    if parameter.mode == "face":
        return _offered_cards(c, parameter)
    if (known := constant_items(options)) is not None:
        return Bits.of(bit_set(item - parameter.low for item in known if item != NONE), width)
    if isinstance(options, Range):
        run = lists.run_of(c, options)
        start = f.keep(I32.select(run.length, run.first - parameter.low, 0))
        return Bits.below(f.keep(start + run.length), width) - Bits.below(start, width)
    found = Bits.of(0, width).variable(f)
    if isinstance(options, Items) and not options.type.item.optional:
        for listed in options.items:
            found.insert(f, scalars.value(c, listed) - parameter.low)
        return found
    with _each_option(c, parameter) as item:
        found.insert(f, item - parameter.low)
    return found


def offered_run(c: Code, options: Expr) -> IntRange | None:
    """Evaluates the options if they are one range. Otherwise it writes no code."""
    inner = options
    while isinstance(inner, Let):
        inner = inner.body
    run = lists.items(c, options) if isinstance(inner, Range) else None
    return run if isinstance(run, IntRange) else None


@contextmanager
def _each_option(c: Code, parameter: Parameter) -> Iterator[I32]:
    optional = list_type(parameter.options).item.optional
    with (
        lists.each(c, parameter.options) as item,
        c.f.when(item.ne(NONE) if optional else I32.of(1)),
    ):
        yield item


def _offered_cards(c: Code, parameter: Parameter) -> Bits:
    f, deck = c.f, c.program.deck
    cards = lists.items(c, parameter.options)
    if cards.members and not deck.has_twins:
        return cards.members
    if isinstance(cards, Ascending) and not cards.members.is_wide:
        return _first_copies(c, cards.members.kept(f))
    found = Bits.of(0, c.layout.card_words).variable(f)
    if found.is_wide:
        met = f.scratch(len(deck.faces), 1)
        f.clear(met)
        with cards.each(f) as card, f.when(card.ne(NONE)), f.when(met[face_of(c, card)].is_zero()):
            f.set(met[face_of(c, card)], 1)
            found.insert(f, card)
        return found
    with cards.each(f) as card, f.when(card.ne(NONE)):
        is_new = f.keep((found & copies_of(c, face_of(c, card))).any().is_zero())
        found.assign(f, found | Bits.single(card, found.width).if_else(is_new))
    return found


def _first_copies(c: Code, cards: Bits) -> Bits:
    """The lowest card of each face, for all faces at once.

    A face's cards are a run of bits. Subtracting 1 at the foot of each run changes just the bits
    up to its lowest member; the run's top bit is set beforehand, so that the borrow stops there.
    """
    f, faces = c.f, c.program.deck.cards
    feet = bit_set(faces.index(face) for face in set(faces))
    tops = Bits.of(feet >> 1 | 1 << len(faces) - 1, cards.width)
    words, borrow = [], I32.of(0)
    for held, top, foot in zip(
        cards.words, tops.words, Bits.of(feet, cards.width).words, strict=True
    ):
        stopped = f.keep(held | top)
        less = f.keep(stopped - foot)
        words.append(f.keep(held & ~(less - borrow.unsigned())))
        borrow = f.keep(stopped.below(foot) | less.below(borrow.unsigned()))
    return Bits(tuple(words))


def digit_of(c: Code, parameter: Parameter, member: I32) -> I32:
    """The argument, less `low`, for a member of what is `offered`."""
    return face_of(c, member) - parameter.low if parameter.mode == "face" else member


@contextmanager
def each_member(c: Code, parameter: Parameter, members: Bits) -> Iterator[I32]:
    """Binds the parameter to each of some `offered` items, and gives its `digit_of`."""
    with members.each(c.f) as bit:
        item = bit if parameter.mode == "face" else bit + parameter.low
        c.scalars[parameter.slot] = c.f.keep(item)
        yield digit_of(c, parameter, bit)


@contextmanager
def each_argument(c: Code, parameter: Parameter) -> Iterator[I32]:
    """As `each_member`, for all that is on offer, whatever the kind of parameter."""
    f = c.f
    if within := domain(c, parameter):
        with each_member(c, parameter, offered(c, parameter, within)) as digit:
            yield digit
    elif parameter.kind is Kind.TWIN:
        with card_vars.each_argument(c, parameter) as digit:
            yield digit
    elif parameter.mode == "position":
        cards = lists.items(c, parameter.options)
        with f.count(cards.length) as position:
            c.scalars[parameter.slot] = f.keep(cards.at(f, position))
            yield position - parameter.low
    elif isinstance(parameter.options, Range):
        with lists.each(c, parameter.options) as item:
            c.scalars[parameter.slot] = item
            yield item - parameter.low
    else:
        seen = f.scratch(parameter.size, 1)
        f.clear(seen)
        with _each_option(c, parameter) as item:
            f.set(seen[item - parameter.low], 1)
        with f.count(parameter.size) as digit, f.when(seen[digit]):
            c.scalars[parameter.slot] = f.keep(digit + parameter.low)
            yield digit


def bind(c: Code, action: Action, move: I32, readers: Iterable[Node]) -> None:
    """Binds the parameters that some nodes read to the arguments of a legal move."""
    f = c.f
    needed = {slot for node in readers for slot in c.facts(node).reads}
    for parameter in reversed(action.parameters):
        if parameter.slot in needed and parameter.mode != "value":
            needed |= c.facts(parameter.options).reads
    # Listing the moves has already paid for the options and counted their rules.
    again = replace(c, quiet=True, counting=False)
    for index, parameter in enumerate(action.parameters):
        if parameter.slot not in needed:
            continue
        digit = (move - action.first_id) // action.stride(index)
        argument = f.keep((digit % parameter.size if index else digit) + parameter.low)
        if parameter.kind is Kind.TWIN:
            argument = card_vars.offered(again, parameter)[1][argument]
        elif parameter.mode == "face":
            argument = _first_with_face(again, parameter, argument)
        elif parameter.mode == "position":
            argument = lists.items(again, parameter.options).at(f, argument)
        c.scalars[parameter.slot] = f.keep(argument)


def _first_with_face(c: Code, parameter: Parameter, face: I32) -> I32:
    f, deck = c.f, c.program.deck
    if deck.cards == tuple(range(len(deck.cards))):
        return face
    if not deck.has_twins:
        numbers = {its_face: card for card, its_face in enumerate(deck.cards)}
        return c.unit.memory.int_table([numbers.get(n, 0) for n in range(len(deck.faces))])[face]
    cards = lists.items(c, parameter.options)
    if isinstance(cards, Ascending):
        return (cards.members & copies_of(c, face)).kept(f).lowest()
    result = f.counter()
    with f.block() as found, cards.each(f) as card, f.when(card.ne(NONE)):
        f.set(result, card)
        f.jump(found, face_of(c, card).eq(face))
    return result
