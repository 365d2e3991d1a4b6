"""Code that takes one list away from another, in time near to their lengths."""

from collections.abc import Callable

from rulekit.program import expr
from rulekit.program.facts import list_type
from rulekit.program.types import NONE, Kind
from rulekit.wasm.assembly import I32, Bits, Function
from rulekit.wasm.generate.context import Code
from rulekit.wasm.generate.rearrange import HASH_FACTOR
from rulekit.wasm.generate.sequences import Ascending, Builder, Sequence


class _Tally:
    """How often each of up to `capacity` values is still owed, in an open hash table."""

    def __init__(self, f: Function, capacity: int) -> None:
        self._f, self._bits = f, capacity.bit_length() + 1
        # A count is stored plus one, so that 0 marks a free entry.
        self._keys, self._counts = f.scratch(1 << self._bits), f.scratch(1 << self._bits)
        f.clear(self._counts)

    def _entry(self, key: I32) -> I32:
        entry = self._f.counter(key * HASH_FACTOR >> 32 - self._bits)
        with self._f.repeat_while(self._counts[entry].ne(0) & self._keys[entry].ne(key)):
            self._f.set(entry, entry + 1 & self._keys.length - 1)
        return entry

    def owe(self, key: I32) -> None:
        entry = self._entry(key)
        self._f.set(self._keys[entry], key)
        self._f.add(self._counts[entry], self._counts[entry].is_zero() + 1)

    def pay(self, key: I32) -> I32:
        """Counts one off, if any is owed, and says whether one was."""
        count = self._counts[self._entry(key)]
        owed = self._f.keep(count > 1)
        self._f.set(count, count - owed)
        return owed


def difference(c: Code, node: expr.Difference, left: Sequence, right: Sequence) -> Sequence:
    f, deck, taken = c.f, c.program.deck, list_type(node.right)
    has_twins = len(set(deck.cards)) < len(deck.cards)
    cards, by_card = node.type.item.kind is Kind.CARD, taken.item.kind is Kind.CARD
    if isinstance(left, Ascending) and by_card and not has_twins:
        return Ascending((left.members - _members(c, right)).kept(f))

    def face(card: I32) -> I32:
        place = I32.select(card.eq(NONE), len(deck.cards), card)
        return f.keep(c.unit.memory.int_table([*deck.cards, NONE])[place])

    def unpaid(items: Sequence, owed: _Tally, key: Callable[[I32], I32], into: Builder) -> None:
        with items.each(f) as item, f.when(owed.pay(key(item)).is_zero()):
            into.append(item)

    result = Builder(f, node.type.max_length)
    with c.scope():
        owed = _Tally(f, taken.max_length)
        with right.each(f) as item:
            owed.owe(item)
        if cards and by_card:
            others, faces = Builder(f, node.type.max_length), _Tally(f, taken.max_length)
            unpaid(left, owed, f.keep, others)
            with right.each(f) as card, f.when(owed.pay(card)):
                faces.owe(face(card))
            left, owed = others.built(), faces
        unpaid(left, owed, face if cards else f.keep, result)
    return result.built()


def _members(c: Code, cards: Sequence) -> Bits:
    if cards.members is not None:
        return cards.members
    members = Bits.of(0, c.layout.card_words).variable(c.f)
    with cards.each(c.f) as card, c.f.when(card.ne(NONE)):
        members.insert(c.f, card)
    return members
