"""The queue of `later` steps: the order in which they wait, and the values that each has kept."""

from dataclasses import replace

from rulekit import limits
from rulekit.check import build
from rulekit.lower.pauses.storage import Storage, switch, when
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.machine import Deferred
from rulekit.program.types import INT

# One more than can wait, so that shifting the rows down brings in zeros.
_ROWS = limits.LATER_WAITING + 1


class Queue:
    def __init__(self, storage: Storage, deferred: tuple[Deferred, ...]) -> None:
        self._storage, self._deferred, most = storage, deferred, limits.LATER_WAITING
        self._length, self._total = (
            storage.public("later.waiting", most),
            storage.public("later.total", limits.LATER_STEPS),
        )
        self._order = storage.public("later.order", len(deferred) - 1, _ROWS)
        self._counts = [storage.public(f"later.{n}.waiting", most) for n in range(len(deferred))]
        self._seats = [
            storage.public(f"later.{n}.me", storage.seat.high, _ROWS) for n in range(len(deferred))
        ]
        # Any value may be read by the legal moves of an answer.
        self._stores = [
            [
                storage.store(f"later.{n}.value.{k}", slot, _ROWS, True)
                for k, slot in enumerate(each.slots)
            ]
            for n, each in enumerate(deferred)
        ]

    def _count(self, cell: int) -> e.Expr:
        return self._storage.get(cell, high=limits.LATER_WAITING)

    def push(self, step: s.Later) -> list[s.Step]:
        storage, number = self._storage, step.deferred
        length, row = self._count(self._length), self._count(self._counts[number])

        def one_more(cell: int, most: int) -> s.Step:
            allowed = replace(INT, low=0, high=most)
            return storage.set(
                cell, build.ensure(storage.plus(storage.get(cell), 1), allowed, step.fault)
            )

        pairs = zip(self._stores[number], step.values, strict=True)
        return [
            *(saving for store, value in pairs for saving in storage.save(store, value, row)),
            storage.set(self._seats[number], storage.me, row),
            storage.set(self._order, number, length),
            one_more(self._total, limits.LATER_STEPS),
            one_more(self._length, limits.LATER_WAITING),
            one_more(self._counts[number], limits.LATER_WAITING),
        ]

    def _drop_first(self, count: int, rows: list[tuple[int, int]]) -> list[s.Step]:
        storage, waiting = self._storage, self._count(count)
        shifts = [storage.shift_down(*each, waiting, limits.LATER_WAITING) for each in rows]
        return [*shifts, storage.set(count, storage.plus(waiting, -1))]

    def pop(self, number: int) -> list[s.Step]:
        """Takes the first entry, which is of this step, and binds its slots."""
        storage, stores = self._storage, self._stores[number]
        pairs = zip(self._deferred[number].slots, stores, strict=True)
        rows = [(self._seats[number], 1), *((store.first, store.width) for store in stores)]
        return [
            s.ActAs(e.Cell(storage.seat, build.number(self._seats[number]))),
            *(s.Bind(slot.slot, storage.load(store)) for slot, store in pairs),
            *self._drop_first(self._counts[number], rows),
            *self._drop_first(self._length, [(self._order, 1)]),
        ]

    def next_step(self, jumps: list[s.Step], when_empty: s.Step) -> s.Step:
        cases = switch(self._storage.get(self._order), [(jump,) for jump in jumps])
        return when(self._storage.holds(self._length, "==", 0), when_empty, otherwise=cases)
