"""Code that sorts a list, or drops its repeats, in time near to its length."""

import operator
from collections.abc import Callable

from rulekit.program.facts import value_count
from rulekit.program.types import Kind, ListOf, Scalar
from rulekit.wasm.assembly import I32, Array, Function
from rulekit.wasm.generate import scalars
from rulekit.wasm.generate.context import Code
from rulekit.wasm.generate.sequences import Builder, Sequence, Stored

HASH_FACTOR = 0x9E3779B1


def precedes(f: Function, one: Stored, other: Stored) -> I32:
    """Whether one list comes strictly before another: by the first difference, or as a prefix."""
    result = f.variable(one.length < other.length)
    with f.block() as decided, f.count(I32.select(result, one.length, other.length)) as index:
        mine, theirs = f.keep(one.at(f, index)), f.keep(other.at(f, index))
        with f.when(mine.ne(theirs)):
            f.set(result, mine < theirs)
            f.jump(decided)
    return result


def sort(
    f: Function, items: Builder, keys: Array[I32], in_order: Callable[[I32, I32], I32] = operator.le
) -> None:
    """A merge sort by key, from runs of 1 upwards. Equal keys keep their order."""
    length, capacity = f.keep(items.length), items.array.length
    spare_items, spare_keys = f.scratch(capacity), f.scratch(capacity)
    run = f.counter(1)
    with f.repeat_while(run < length):
        f.copy(spare_items.address, items.array.address, length * spare_items.width)
        f.copy(spare_keys.address, keys.address, length * keys.width)
        place = f.counter()
        with f.repeat_while(place < length):
            middle = f.keep(I32.select(place + run < length, place + run, length))
            end = f.keep(I32.select(middle + run < length, middle + run, length))
            left, right = f.counter(place), f.counter(middle)
            with f.repeat_while(place < end):
                left_is_next = (right >= end) | in_order(spare_keys[left], spare_keys[right])
                from_left = f.keep((left < middle) & left_is_next)
                taken = f.keep(I32.select(from_left, left, right))
                f.set(items.array[place], spare_items[taken])
                f.set(keys[place], spare_keys[taken])
                f.add(left, from_left)
                f.add(right, from_left.is_zero())
                f.add(place)
        f.add(run, run)


def distinct(c: Code, source: Sequence, kind: ListOf, result: Builder) -> None:
    """Appends the first item of each value, where a card's value is its face."""
    f, deck, item_kind = c.f, c.program.deck, kind.item
    if item_kind.kind is not Kind.CARD and value_count(item_kind) > 8 * kind.max_length:
        _distinct_by_hash(f, source, kind.max_length, result)
        return
    any_card = Scalar(Kind.CARD, 0, len(deck.cards) - 1, item_kind.optional)
    by_face = item_kind.kind is Kind.CARD
    seen = f.scratch(len(deck.faces) + 1 if by_face else value_count(item_kind), 1)
    f.clear(seen)
    with source.each(f) as item:
        key = scalars.ordinal(c, item, any_card if by_face else item_kind)
        if by_face:
            key = c.unit.memory.int_table([*deck.cards, len(deck.faces)])[key]
        was_seen = seen[f.keep(key)]
        f.set(result.array[result.length], item)
        f.add(result.length, was_seen.is_zero())
        f.set(was_seen, 1)


def _distinct_by_hash(f: Function, source: Sequence, capacity: int, result: Builder) -> None:
    """Each entry of an open hash table is 0, or a place in the result plus one."""
    bits = capacity.bit_length() + 1
    table = f.scratch(1 << bits, 2)
    f.clear(table)
    with source.each(f) as item, f.block() as repeated:
        entry = f.counter(item * HASH_FACTOR >> 32 - bits)
        with f.repeat_while(table[entry]):
            f.jump(repeated, result.array[table[entry] - 1].eq(item))
            f.set(entry, entry + 1 & table.length - 1)
        result.append(item)
        f.set(table[entry], result.length)
