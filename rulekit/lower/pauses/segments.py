"""Cuts steps at each wait into segments, which the continuation runs one after another."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeGuard

from rulekit import limits
from rulekit.check import build
from rulekit.lower.pauses.storage import Storage, Store, switch, when
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.facts import Facts, list_type
from rulekit.program.pauses import Stage
from rulekit.program.traverse import Node, descendants
from rulekit.program.types import INT


class Segments:
    """Setting `control.question` marks a wait, and setting `control.stage` abandons the move."""

    def __init__(self, storage: Storage) -> None:
        self._storage, self._control, self._facts = storage, storage.control, Facts()
        self._segments: list[list[s.Step]] = []
        self._stores: dict[int, Store] = {}
        self._counters = 0
        self.exit = self.new()

    def __len__(self) -> int:
        return len(self._segments)

    def new(self) -> int:
        self._segments.append([])
        return len(self._segments)

    def add(self, segment: int, *steps: s.Step) -> None:
        self._segments[segment - 1] += steps

    def jump(self, segment: int) -> s.Step:
        return self._storage.set(self._control.segment, segment)

    def _sets(self, step: Node, cell: int) -> bool:
        return isinstance(step, s.Assign) and step.cell == build.number(cell)

    def _waits(self, step: s.Step) -> bool:
        markers = self._control.question, self._control.stage
        return any(self._sets(node, cell) for node in descendants(step) for cell in markers)

    def cut(self, steps: Sequence[s.Step], at: int) -> int:
        """Adds the steps to a segment and to new ones. Gives the segment in which they end."""
        for place, step in enumerate(steps):
            if isinstance(step, s.Fire) and step.quiet:
                # The effect lasts to the end of its block, which must not grow.
                self.add(at, when(build.TRUE, *steps[place:]))
                break
            if not self._waits(step):
                self.add(at, step)
            elif isinstance(step, s.When):
                then, otherwise, after = self.new(), self.new(), self.new()
                self._branch(at, step.condition, then, otherwise)
                self.add(self.cut(step.then, then), self.jump(after))
                self.add(self.cut(step.otherwise, otherwise), self.jump(after))
                at = after
            elif isinstance(step, s.Loop):
                at = self._loop(step.clauses, step.body, at)
            elif isinstance(step, s.While) and self._sets(step.body[-1], self._control.question):
                at = self._wait(step, at)
            elif isinstance(step, s.While):
                at = self._while(step, at)
            else:
                after = self.new()
                abandons = self._sets(step, self._control.stage)
                self.add(at, step, self.jump(self.exit if abandons else after))
                at = after
        return at

    def _branch(self, at: int, condition: e.Expr, then: int, otherwise: int) -> None:
        self.add(at, when(condition, self.jump(then), otherwise=[self.jump(otherwise)]))

    def _rounds(self, at: int) -> tuple[int, int, int, int]:
        """A cell that counts from 0, and new segments for a loop's test, its body and its end."""
        self._counters += 1
        count, head = (
            self._storage.public(f"round.{self._counters}", limits.WHILE_ROUNDS),
            self.new(),
        )
        self.add(at, self._storage.set(count, 0), self.jump(head))
        return count, head, self.new(), self.new()

    def _loop(self, clauses: Sequence[e.Clause], body: s.Block, at: int) -> int:
        if not clauses:
            return self.cut(body, at)
        clause, storage = clauses[0], self._storage
        inner = s.Loop(tuple(clauses[1:]), body)
        if isinstance(clause, e.Only):
            return self.cut([when(clause.condition, inner)], at)
        assert isinstance(clause, e.Each)
        type_ = list_type(clause.items)
        items = storage.local_like(clause.slot, type_)
        self.add(at, s.Bind(items.slot, clause.items))
        count, head, round_, after = self._rounds(at)
        done = storage.get(count, high=type_.max_length)
        self._branch(head, build.compare("<", done, build.size(items)), round_, after)
        item = e.Cast(type_.item, e.Item(type_.item.or_none(), items, done))
        self.add(round_, s.Bind(clause.slot, item), storage.set(count, storage.plus(done, 1)))
        self.add(self.cut([inner], round_), self.jump(head))
        return after

    def _wait(self, step: s.While, at: int) -> int:
        """The loop that collects answers. A count of its rounds would tell who had declined."""
        head, round_, after = self.new(), self.new(), self.new()
        self.add(at, self.jump(head))
        self._branch(head, step.condition, round_, after)
        self.add(round_, *step.body, self.jump(head))
        return after

    def _while(self, step: s.While, at: int) -> int:
        storage = self._storage
        count, head, round_, after = self._rounds(at)
        self._branch(head, step.condition, round_, after)
        allowed = replace(INT, low=0, high=limits.WHILE_ROUNDS)
        counted = build.ensure(storage.plus(storage.get(count), 1), allowed, step.fault)
        self.add(round_, storage.set(count, counted))
        self.add(self.cut(step.body, round_), self.jump(head))
        return after

    # Values that outlive a segment

    def _free(self, steps: Iterable[Node]) -> list[e.Local]:
        """The slots that are read and not bound, each with its widest type."""
        nodes = tuple(steps)
        wanted = self._facts(s.When(build.TRUE, nodes, ())).reads  # type: ignore[arg-type]
        reads = (n for n in descendants(*nodes) if isinstance(n, e.Local) and n.slot in wanted)
        return list({node.slot: node for node in reads}.values())

    def store_of(self, slot: e.Local, told: bool = False) -> Store:
        if slot.slot not in self._stores:
            self._stores[slot.slot] = self._storage.store(
                f"value.{len(self._stores)}", slot, told=told
            )
        return self._stores[slot.slot]

    def _loads(self, nodes: Iterable[Node], but: Iterable[int], told: bool) -> list[s.Bind]:
        free = [slot for slot in self._free(nodes) if slot.slot not in set(but)]
        return [s.Bind(slot.slot, self._storage.load(self.store_of(slot, told))) for slot in free]

    def standing_alone(self, node: Any, but: Iterable[int] = (), told: bool = False) -> Any:
        """A copy of an expression or a block that loads the slots that it reads, but for these."""
        if isinstance(node, tuple):
            whole = when(build.TRUE, *self._loads(node, but, told), *node)
            return self._storage.copy(whole).then
        bound = [(load.slot, load.value) for load in self._loads([node], but, told)]
        return self._storage.copy(build.let(bound, node))

    def is_at_hand(self, value: e.Expr) -> bool:
        """Whether `standing_alone` would need no new cells for it."""
        return all(slot.slot in self._stores for slot in self._free([value]))

    def saves(self, slot: int) -> list[s.Step]:
        store = self._stores.get(slot)
        return self._storage.save(store, e.Local(store.type, slot)) if store else []

    def continuation(self, fault: e.Fault) -> s.Block:
        """Call it last, when it is known which slots are read outside their own segment."""
        storage, control = self._storage, self._control
        for segment in self._segments:
            for slot in self._free(segment):
                self.store_of(slot)
        blocks = []
        for segment in self._segments[1:]:
            saving = [[step, *(self.saves(step.slot) if _binds(step) else ())] for step in segment]
            blocks.append(self.standing_alone(tuple(step for part in saving for step in part)))
        # A choice that was never used, or a value that is dead, must not tell two states apart.
        loop, cell = storage.each(
            build.every(replace(INT, low=control.segment, high=storage.end - 1))
        )
        leave = s.ActAs(e.Cell(storage.seat, build.number(control.mover)))
        blocks.insert(0, (leave, s.Loop((loop,), (s.Assign(cell, build.number(0)),))))
        going_on = [
            storage.holds(control.segment, "!=", 0),
            storage.holds(control.question, "==", 0),
        ]
        cases = switch(storage.get(control.segment), blocks, first=1)
        return (s.While(build.logical("and", going_on), cases, fault),)

    def entry(self, segment: int, stage: Stage, slots: Iterable[int] = ()) -> s.Block:
        """Steps that hand a root over to the continuation. Call it after `continuation`."""
        storage, control = self._storage, self._control
        saves = [step for slot in slots for step in self.saves(slot)]
        begin = storage.set(control.stage, stage), storage.set(control.mover, storage.me)
        return (*begin, *saves, self.jump(segment))


def _binds(step: s.Step) -> TypeGuard[s.Bind | s.Pick]:
    return isinstance(step, s.Bind | s.Pick)
