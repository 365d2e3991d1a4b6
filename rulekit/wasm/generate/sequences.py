"""The three forms that a list takes while a module runs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from rulekit.program.types import NONE
from rulekit.wasm.assembly import I32, Array, Bits, Function


@dataclass(frozen=True, slots=True)
class Ascending:
    """Different cards in order of card number: a sorted zone, or some of it."""

    members: Bits

    @property
    def length(self) -> I32:
        return self.members.count()

    def at(self, f: Function, index: I32) -> I32:
        return self.members.nth(f, index)

    @contextmanager
    def each(self, f: Function) -> Iterator[I32]:
        with self.members.each(f) as card:
            yield card


@dataclass(frozen=True, slots=True)
class IntRange:
    """Consecutive ints."""

    first: I32
    length: I32
    members: None = None

    def at(self, f: Function, index: I32) -> I32:
        return self.first + index

    @contextmanager
    def each(self, f: Function) -> Iterator[I32]:
        with f.count(self.length) as index:
            yield f.keep(self.first + index)


@dataclass(frozen=True, slots=True)
class Stored:
    """Items in memory, from `array[start]`.

    A `live` one is a zone's own row, which a step may change. If the items are all the cards of
    a zone, `members` has them too, for questions to which the order does not matter.
    """

    array: Array[I32]
    start: I32
    length: I32
    live: bool = False
    members: Bits | None = None

    def at(self, f: Function, index: I32) -> I32:
        return self.array[self.start + index]

    @contextmanager
    def each(self, f: Function) -> Iterator[I32]:
        with f.count(self.start + self.length, self.start) as index:
            yield f.keep(self.array[index])


Sequence = Ascending | IntRange | Stored


def end_item(f: Function, items: Sequence, *, last: bool) -> I32:
    """The first or the last item, or none."""
    if isinstance(items, Ascending):
        cards = items.members
        return I32.select(cards.any(), cards.highest() if last else cards.lowest(), NONE)
    length = f.keep(items.length)
    return I32.select(length, items.at(f, length - length.ne(0) if last else I32.of(0)), NONE)


class Builder:
    """Collects a new list in scratch memory."""

    def __init__(self, f: Function, capacity: int) -> None:
        self.f = f
        self.array = f.scratch(capacity)
        self.length = f.counter()

    def append(self, item: I32) -> None:
        self.f.set(self.array[self.length], item)
        self.f.add(self.length)

    def extend(self, items: Sequence) -> None:
        with items.each(self.f) as item:
            self.append(item)

    def built(self) -> Stored:
        return Stored(self.array, I32.of(0), self.f.keep(self.length))


def stored(f: Function, items: Sequence, capacity: int) -> Stored:
    if isinstance(items, Stored):
        return items
    builder = Builder(f, capacity)
    builder.extend(items)
    return builder.built()


def detached(f: Function, items: Sequence, capacity: int) -> Sequence:
    """The same list in a form that no step can change."""
    if isinstance(items, Ascending):
        return Ascending(items.members.kept(f))
    if isinstance(items, IntRange):
        return IntRange(f.keep(items.first), f.keep(items.length))
    length, members = f.keep(items.length), items.members and items.members.kept(f)
    if not items.live:
        return replace(items, start=f.keep(items.start), length=length, members=members)
    width = items.array.width
    copy = f.scratch(capacity, width)
    f.copy(copy.address, items.start * width + items.array.address, length * width)
    return Stored(copy, I32.of(0), length, members=members)
