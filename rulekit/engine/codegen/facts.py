"""What a node reads and may do, worked out once for each."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as st
from rulekit.program.walk import Node, children, descendants

_NO_SLOTS: frozenset[int] = frozenset()
_DETAILS = ("operator", "reducer", "name", "table", "amount", "fault")
_BINDERS = (e.Let, e.Each, e.EachSubset, st.Bind, st.Pick)


class Fact(NamedTuple):
    """`slots` are those that the node reads and does not bind. `size` counts its nodes."""

    slots: frozenset[int]
    reads_state: bool
    fails: bool
    charges: bool
    size: int = 1

    @property
    def constant(self) -> bool:
        return not (self.slots or self.reads_state or self.fails)


class Facts:
    def __init__(self, program: Program) -> None:
        # The node is kept with its fact, so that its id is not used again.
        self._known: dict[int, tuple[Node, Fact]] = {}
        self._shapes: dict[object, int] = {}
        self._seating = Fact(_NO_SLOTS, True, False, False)
        seating = [self(phase.sits_out.value) for phase in program.phases if phase.sits_out]
        self._seating = Fact(
            _NO_SLOTS, True, any(f.fails for f in seating), any(f.charges for f in seating)
        )

    def __call__(self, node: Node) -> Fact:
        if id(node) not in self._known:
            self._known[id(node)] = node, self._work_out(node)
        return self._known[id(node)][1]

    def shape(self, node: e.Expr, names: Mapping[int, str] | None = None) -> int:
        """A number that expressions share if they differ only in the slots that they bind.

        Slots that they read count as the same if they have the same entry in `names`.
        """
        inner: dict[int, int] = {}
        outer, parts = self(node).slots, list[object]()
        for part in descendants(node):
            details = [getattr(part, name, None) for name in _DETAILS]
            slot: Any = getattr(part, "slot", None)
            if slot in outer:
                slot = names.get(slot, slot) if names else slot
            elif slot is not None:
                slot = -1 - inner.setdefault(slot, len(inner))
            value = part.value if isinstance(part, e.Const) else None
            bounds = part.type if isinstance(part, e.Ensure | e.Distinct) else None
            if isinstance(part, e.Ensure):
                # Lean code may fail at another place, so which fault it has makes no difference.
                details = []
            parts.append((type(part), len(children(part)), slot, value, bounds, *details))
        return self._shapes.setdefault(tuple(parts), len(self._shapes))

    def _work_out(self, node: Node) -> Fact:
        if isinstance(node, e.Local):
            return Fact(frozenset([node.slot]), False, False, False)
        inside = children(node)
        parts = [self(child) for child in inside]
        if isinstance(node, e.NextSeat):
            parts.append(self._seating)
        slots, reads_state = _NO_SLOTS, isinstance(node, e.Register | e.Cell | e.Cards)
        fails, charges = getattr(node, "fault", None) is not None, isinstance(node, e.Charge)
        for part in parts:
            if part.slots:
                slots = slots | part.slots if slots else part.slots
            reads_state |= part.reads_state
            fails |= part.fails
            charges |= part.charges
        if slots:
            bound = [n.slot for n in inside if isinstance(n, _BINDERS) and type(n) is not e.Let]
            if isinstance(node, e.Let):
                bound.append(node.slot)
            slots = slots.difference(bound) if bound else slots
        return Fact(slots, reads_state, fails, charges, 1 + sum(part.size for part in parts))
