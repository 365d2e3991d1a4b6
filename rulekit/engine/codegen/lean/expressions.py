"""Expressions that keep a list of cards as a bit set for as long as they can."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulekit.engine.codegen.expressions import NO, Expressions
from rulekit.engine.codegen.lean import folds
from rulekit.engine.codegen.writer import Writer
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program.types import NONE, ListOf
from rulekit.program.walk import descendants

_CHEAP_NODES = 12


class LeanExpressions(Expressions):
    """A list *is bits* if it is known to hold cards in ascending order, each at most once."""

    def __init__(self, program: Program, out: Writer) -> None:
        super().__init__(program, out, traced=False)
        # The list that a slot was given, or that it is an item of.
        self.sources: dict[int, e.Expr] = {}
        self._bit_slots: set[int] = set()
        self._stand_ins: dict[int, str] = {}

    @contextmanager
    def standing_in(self, codes: dict[int, str]) -> Iterator[None]:
        """Meanwhile the nodes with these ids have this code."""
        outer, self._stand_ins = self._stand_ins, self._stand_ins | codes
        try:
            yield
        finally:
            self._stand_ins = outer

    def is_cheap(self, node: e.Expr) -> bool:
        """Whether it may as well be worked out before it is known to be needed."""
        if self.facts(node).fails:
            return False
        for count, inner in enumerate(descendants(node)):
            if count > _CHEAP_NODES or isinstance(inner, e.NextSeat | e.Cast):
                return False
            if isinstance(inner, e.Fold) and not folds.is_end_of_list(self, inner):
                return False
        return True

    def is_bits(self, node: e.Expr) -> bool:
        if not isinstance(node.type, ListOf):
            return False
        match node:
            case e.Cards():
                return self.is_sorted(node.zone) is True
            case e.Local():
                return node.slot in self._bit_slots
            case e.Let():
                self._note(node.slot, node.value)
                return self.is_bits(node.body)
            case e.If():
                return self.is_bits(node.then) and self.is_bits(node.otherwise)
            case e.Table():
                return all(self.is_bits(row.value) for row in node.rows)
            case e.Slice(operator="take"):
                return self.is_bits(node.items)
            case e.Fold(reducer="list", element=e.Local(slot=slot)):
                found = folds.selection(self, node)
                return found is not None and found.slot == slot
        return False

    def bits(self, node: e.Expr) -> str:
        """The bit set of a list that is bits."""
        return self.bounded(self._bits, node)

    def _bits(self, node: e.Expr) -> str:
        match node:
            case e.Cards():
                return f"s[{self.zone(node.zone)}]"
            case e.Local():
                return self.slots[node.slot]
            case e.Let():
                return self.let(node, self.bits)
            case e.If():
                return self.conditional(node, self.bits)
            case e.Table():
                return self.table(node, self.bits)
            case e.Slice():
                return f"lowest({self.bits(node.items)}, {self.value(node.count)})"
        found = folds.selection(self, node)
        assert found is not None
        return found.cards()

    def _note(self, slot: int, value: e.Expr) -> bool:
        self.sources[slot] = value
        is_bits = self.is_bits(value)
        (self._bit_slots.add if is_bits else self._bit_slots.discard)(slot)
        return is_bits

    def bind(self, slot: int, value: e.Expr) -> None:
        self.slots[slot] = self.out.atom(
            self.bits(value) if self._note(slot, value) else self.value(value)
        )

    def variable(self, slot: int, items: e.Expr | None = None) -> str:
        self._bit_slots.discard(slot)
        self.sources.pop(slot, None)
        if items is not None:
            self.sources[slot] = items
        return super().variable(slot)

    def form(self, node: e.Expr) -> str:
        if id(node) in self._stand_ins:
            return self._stand_ins[id(node)]
        if self.is_bits(node):
            return f"members({self.bits(node)})"
        match node:
            case e.Size() if (cards := self._cards_behind(node.items)) is not None:
                return f"{cards}.bit_count()"
            case e.Item(index=e.Const(value=0 | -1 as at)) if self.is_bits(node.items):
                cards = self.out.atom(self.bits(node.items))
                return f"({folds.end_card(cards, at == 0)} if {cards} else {NO})"
            case e.Fold() if (code := folds.fold(self, node)) is not None:
                return code
        return super().form(node)

    def test_form(self, node: e.Expr) -> str:
        if id(node) in self._stand_ins:
            return self._stand_ins[id(node)]
        if isinstance(node, e.Compare) and any(
            id(n) in self._stand_ins for n in (node.left, node.right)
        ):
            return self.form(node)
        return super().test_form(node)

    def compare(self, node: e.Compare) -> str:
        if id(node.left) in self._stand_ins:
            return f"({self.value(node.left)} {node.operator} {self.value(node.right)})"
        match node:
            case e.Compare(left=e.Find() as find, right=e.Const(value=value)) if value == NONE:
                if (cards := folds.equal_to(self, find)) is not None:
                    return f"({cards} {node.operator} 0)"
        return super().compare(node)

    def filled(self, items: e.Expr) -> str:
        return self._cards_behind(items) or super().filled(items)

    def _cards_behind(self, items: e.Expr) -> str | None:
        """A bit set with one card for each item of the list, if there is such a thing."""
        if self.is_bits(items):
            return self.out.atom(self.bits(items))
        found = folds.listed(self, items)
        return self.out.atom(found.cards()) if found else None
