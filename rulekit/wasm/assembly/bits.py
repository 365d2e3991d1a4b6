"""Sets of small numbers, held as bits in one or more 64-bit words."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial, reduce

from rulekit.wasm.assembly.function import Function
from rulekit.wasm.assembly.memory import WORD_BYTES, Array, Memory
from rulekit.wasm.assembly.values import I32, I64

WORD = 64
_FULL = (1 << WORD) - 1
# A set of more words is worked on in memory, so that the code does not grow with the deck.
_MOST_IN_LOCALS = 4


def words_for(size: int) -> int:
    """How many words hold a set of the numbers below `size`."""
    return max(1, -(-size // WORD))


def _split(mask: int, width: int) -> list[int]:
    return [mask >> WORD * place & _FULL for place in range(width)]


@dataclass(frozen=True, slots=True)
class Bits:
    """Like a value, it is code that runs wherever it is used. The lowest word comes first.

    A wide set that lies in memory has its `place`: an array, and the index of its first word. One
    that a loop can work out has `word_at`, which takes an index that is known only at run time.
    """

    words: tuple[I64, ...]
    place: tuple[Array[I64], I32] | None = None
    word_at: Callable[[I32], I64] | None = None

    @staticmethod
    def of(mask: int, width: int) -> Bits:
        words = tuple(map(I64.of, _split(mask, width)))
        return Bits(words, None, None if mask else lambda _: I64.of(0))

    @staticmethod
    def at(array: Array[I64], row: I32, width: int) -> Bits:
        """The place of one set in an array of sets."""
        start = row * width
        words = tuple(array.after(place)[start] for place in range(width))
        if width <= _MOST_IN_LOCALS:
            return Bits(words)
        return Bits(words, (array, start), lambda index: array[start + index])

    @staticmethod
    def from_table(memory: Memory, masks: Sequence[int], row: I32, width: int) -> Bits:
        """`masks[row]`."""
        if len(set(masks)) == 1:
            if width <= _MOST_IN_LOCALS or not masks[0]:
                return Bits.of(masks[0], width)
            masks, row = masks[:1], I32.of(0)
        table = memory.word_table([word for mask in masks for word in _split(mask, width)])
        return Bits.at(table, row, width)

    @staticmethod
    def single(member: I32, width: int) -> Bits:
        bit = I64.of(1) << member.unsigned()
        if width == 1:
            return Bits((bit,))
        return Bits(tuple(I64.select((member >> 6).eq(n), bit, 0) for n in range(width)))

    @staticmethod
    def below(limit: I32, width: int) -> Bits:
        """The numbers from 0 to `limit` - 1, where `limit` is not negative."""
        some = (I64.of(1) << limit.unsigned()) - 1
        words = []
        for place in range(width):
            word = I64.select(limit >= WORD * (place + 1), -1, some)
            words.append(I64.select(limit < WORD * place, 0, word) if place else word)
        return Bits(tuple(words))

    @property
    def width(self) -> int:
        return len(self.words)

    @property
    def is_wide(self) -> bool:
        return self.width > _MOST_IN_LOCALS

    def _combined(self, other: Bits, join: Callable[[I64, I64], I64]) -> Bits:
        words = tuple(join(a, b) for a, b in zip(self.words, other.words, strict=True))
        ours, theirs = self.word_at, other.word_at
        return Bits(words, None, ours and theirs and (lambda at: join(ours(at), theirs(at))))

    def __and__(self, other: Bits) -> Bits:
        return self._combined(other, operator.and_)

    def __or__(self, other: Bits) -> Bits:
        return self._combined(other, operator.or_)

    def __sub__(self, other: Bits) -> Bits:
        return self._combined(other, lambda a, b: a & ~b)

    def if_else(self, condition: I32, other: Bits | None = None) -> Bits:
        """This set if the condition holds, and otherwise `other`, by default the empty one."""
        return self._combined(other or Bits.of(0, self.width), partial(I64.select, condition))

    def has(self, member: I32) -> I32:
        if self.place:
            (array, start), fits = self.place, member.below(WORD * self.width)
            word = array[start + I32.select(fits, member >> 6, 0)]
            return fits & (word >> member.unsigned()).narrowed() & 1
        return (self & Bits.single(member, self.width)).any()

    def any(self) -> I32:
        return reduce(operator.or_, self.words).ne(0)

    def count(self) -> I32:
        return reduce(operator.add, (word.count_ones() for word in self.words)).narrowed()

    def lowest(self) -> I32:
        """The least member. Without any it is 64 times the width."""
        found = self.words[-1].trailing_zeros() + WORD * (self.width - 1)
        for place in reversed(range(self.width - 1)):
            word = self.words[place]
            found = I64.select(word.ne(0), word.trailing_zeros() + WORD * place, found)
        return found.narrowed()

    def highest(self) -> I32:
        """The greatest member. Without any it is -1."""
        found = I64.of(WORD - 1) - self.words[0].leading_zeros()
        for place, word in enumerate(self.words[1:], 2):
            found = I64.select(word.ne(0), I64.of(WORD * place - 1) - word.leading_zeros(), found)
        return found.narrowed()

    def kept(self, f: Function) -> Bits:
        if self.is_wide and not all(word.settled for word in self.words):
            return self.variable(f)
        return Bits(tuple(map(f.keep, self.words)))

    def variable(self, f: Function) -> Bits:
        if not self.is_wide:
            return Bits(tuple(map(f.variable, self.words)))
        address = f.scratch(self.width * WORD_BYTES, 1).address
        copy = Bits.at(Array(I64, address, WORD_BYTES, self.width), I32.of(0), self.width)
        copy.assign(f, self)
        return copy

    def assign(self, f: Function, value: Bits) -> None:
        """Sets a variable or a place, word by word."""
        if self.place and value.word_at:
            array, start = self.place
            with f.count(self.width) as index:
                f.set(array[start + index], value.word_at(index))
            return
        for place, word in zip(self.words, value.words, strict=True):
            f.set(place, word)

    def insert(self, f: Function, member: I32) -> None:
        member = f.keep(member)
        if not self.place:
            self.assign(f, self | Bits.single(member, self.width))
            return
        array, start = self.place
        with f.when(member.below(WORD * self.width)):
            word = array[start + (member >> 6)]
            f.set(word, word | I64.of(1) << member.unsigned())

    @contextmanager
    def each(self, f: Function) -> Iterator[I32]:
        """Loops over the members in ascending order."""
        rest = self.variable(f)
        word = rest.words[0]
        if self.width == 1:
            with f.repeat_while(word.ne(0)):
                yield f.keep(word.trailing_zeros().narrowed())
                f.set(word, word & word - 1)
            return
        with f.count(WORD * self.width, step=WORD) as base:
            if rest.place:
                word = f.variable(rest.place[0][base >> 6])
            with f.repeat_while(word.ne(0)):
                yield f.keep(base + word.trailing_zeros().narrowed())
                f.set(word, word & word - 1)
            if not rest.place:
                rest.assign(f, Bits((*rest.words[1:], I64.of(0))))

    def nth(self, f: Function, index: I32) -> I32:
        """The member that has `index` others below it. There must be one."""
        word, index, base = f.keep(self.words[0]), f.keep(index), I32.of(0)
        for place, later in enumerate(self.words[1:], 1):
            here = f.keep(word.count_ones().narrowed())
            past = f.keep(index >= here)
            word = f.keep(I64.select(past, later, word))
            index = f.keep(I32.select(past, index - here, index))
            base = f.keep(I32.select(past, WORD * place, base))
        return base + _nth_bit(f, word, index)


_EACH_BYTE = 0x0101010101010101
_NTH_IN_BYTE = [
    ([bit for bit in range(8) if byte >> bit & 1] + [0] * 8)[index]
    for byte in range(256)
    for index in range(8)
]


def _nth_bit(f: Function, word: I64, index: I32) -> I32:
    """Finds the byte from running counts of all eight at once, then the bit from a table.

    Clearing bits in a loop is shorter, but a random index makes its exit unpredictable.
    """
    pairs = f.keep(word - (word >> 1 & 0x55 * _EACH_BYTE))
    nibbles = f.keep((pairs & 0x33 * _EACH_BYTE) + (pairs >> 2 & 0x33 * _EACH_BYTE))
    totals = f.keep((nibbles + (nibbles >> 4) & 0x0F * _EACH_BYTE) * _EACH_BYTE)
    tops = 0x80 * _EACH_BYTE
    passed = (index.unsigned() * _EACH_BYTE | tops) - totals & tops
    shift = f.keep(passed.count_ones() << 3)
    rest = index - (totals << 8 >> shift & 0xFF).narrowed()
    byte = (word >> shift & 0xFF).narrowed()
    return shift.narrowed() + f.memory.int_table(_NTH_IN_BYTE)[(byte << 3) + rest]
