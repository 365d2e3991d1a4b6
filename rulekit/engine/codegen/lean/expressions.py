"""Expressions that keep a list of cards as a bit set for as long as they can."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from rulekit.engine.codegen.expressions import NO, Expressions
from rulekit.engine.codegen.lean import folds, rewrites
from rulekit.engine.codegen.writer import Writer
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program.types import NONE, ListOf, Scalar
from rulekit.program.walk import Node, children, descendants

_CHEAP_NODES = 24
_KEPT_NODES = 60
_KEPT = (e.Cards, e.Item, e.Lookup, e.Size, e.Fold, e.If, e.Table, e.Slice, e.Ensure, e.Compare)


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
        return self.facts(node).size <= _CHEAP_NODES and not any(
            isinstance(inner, e.NextSeat)
            or _narrows(inner)
            or (isinstance(inner, e.Fold) and not folds.is_end_of_list(self, inner))
            for inner in descendants(node)
        )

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
            case e.Fold(reducer="list", element=e.Local()) if found := folds.selection(self, node):
                return isinstance(found.element, e.Local) and found.element.slot == found.slot
        return False

    def bits(self, node: e.Expr) -> str:
        """The bit set of a list that is bits."""
        return self._once(self._bits, node)

    def value(self, node: e.Expr) -> str:
        return self._once(self.form, node)

    def test(self, node: e.Expr) -> str:
        is_compound = isinstance(node, e.Fold | e.Table | e.Compare)
        return self._once(self.test_form, node) if is_compound else super().test(node)

    def _once(self, form: Callable[[e.Expr], str], node: e.Expr) -> str:
        """`form(node)`, unless a local already holds it. Definitions are inlined at every use."""
        fact = self.facts(node)
        if not self._is_worth_keeping(node) or fact.charges:
            return self.bounded(form, node)
        key = form.__name__, self.facts.shape(node, self.slots)
        for held in self.out.held:
            if key in held:
                return held[key]
        code = self.out.held[-1][key] = self.out.atom(self.bounded(form, node))
        return code

    def _is_worth_keeping(self, node: e.Expr) -> bool:
        if not isinstance(node, _KEPT) or not self.facts(node).reads_state:
            return False
        if isinstance(node, e.Compare):
            return isinstance(node.left, e.Size) and getattr(node.right, "value", 0) != 0
        return self.facts(node).size <= _KEPT_NODES

    def state_changes(self) -> None:
        for held in self.out.held:
            held.clear()

    def before_loop(self, loop: e.Fold) -> None:
        outer, pending = self.facts(loop).slots, children(loop)[1:]
        while pending:
            part = pending.pop()
            if id(part) in self._stand_ins:
                continue
            is_fixed = isinstance(part, e.Expr) and self.facts(part).slots <= outer
            if not (
                is_fixed and isinstance(part, e.Item | e.Lookup | e.Fold | e.Table | e.If | e.Size)
            ):
                pending += children(part)
            elif self._is_worth_keeping(part) and self.is_cheap(part) and not self.is_bits(part):
                self.value(part)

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
            case e.Ensure(operand=e.Lookup() as lookup) if _only_none_fails(node, lookup):
                index = self.atom(lookup.index)
                self.fail_if(f"{index} < 0", node.fault)
                return f"{self.out.constant(lookup.table)}[{index}]"
            case e.Fold() if (plain := rewrites.unrolled(self.facts, node)) is not None:
                return self.value(plain)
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
        match node:
            case e.Fold() if (plain := rewrites.unrolled(self.facts, node)) is not None:
                return self.test(plain)
            case e.Compare(left=e.Fold() as fold, right=e.Const()) if isinstance(
                plain := rewrites.unrolled(self.facts, fold), e.Let
            ):
                # Seeing what is compared may spare counting a zone.
                self.bind(plain.slot, plain.value)
                return self.test(replace(node, left=plain.body))
            case e.Compare() if not self._stand_ins and not self.facts(node).fails:
                if (plain := rewrites.all_zero(node)) is not None:
                    return self.test(plain)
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
        if isinstance(items, e.Cards):
            return super().filled(items)
        return self._cards_behind(items) or super().filled(items)

    def _cards_behind(self, items: e.Expr) -> str | None:
        """A bit set with one card for each item of the list, if there is such a thing."""
        if self.is_bits(items):
            return f"({self.bits(items)})"
        found = folds.listed(self, items)
        return f"({found.cards()})" if found else None


def _only_none_fails(node: e.Ensure, lookup: e.Lookup) -> bool:
    wanted = node.type
    return not wanted.optional and all(wanted.low <= item <= wanted.high for item in lookup.table)


def _narrows(node: Node) -> bool:
    """Whether the node is right only under a condition that the checker has seen."""
    if not isinstance(node, e.Cast) or not isinstance(given := node.operand.type, Scalar):
        return False
    wanted = node.type
    return given.optional > wanted.optional or given.low < wanted.low or given.high > wanted.high
