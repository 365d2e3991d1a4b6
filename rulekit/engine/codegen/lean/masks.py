"""A condition on one card, asked of a whole bit set of cards at once.

Each part of the condition is asked only if some card would have reached it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from rulekit.engine.codegen.choices import all_of
from rulekit.engine.codegen.lean import columns
from rulekit.program import expr as e

if TYPE_CHECKING:
    from rulekit.engine.codegen.lean.expressions import LeanExpressions


class Sieve:
    """`slot` holds the card, and `lets` are the names that depend on it, outermost first."""

    def __init__(self, x: LeanExpressions, slot: int, lets: tuple[e.Let, ...] = ()) -> None:
        self.x, self.out, self.slot, self.lets = x, x.out, slot, lets
        self._varying = {slot, *(let.slot for let in lets)}
        self._never_empty: set[str] = set()

    def _varies(self, node: e.Expr) -> bool:
        return not self._varying.isdisjoint(self.x.facts(node).slots)

    def _closed(self, node: e.Expr) -> e.Expr:
        """`node` inside those of the lets that it needs."""
        for let in reversed(self.lets):
            if let.slot in self.x.facts(node).slots:
                node = e.Let(node.type, let.slot, let.value, node)
        return node

    def _within(self, let: e.Let) -> Sieve:
        return Sieve(self.x, self.slot, (*self.lets, let))

    def suits(self, node: e.Expr) -> bool:
        """Whether no part of the condition has to be asked card by card."""
        if self.x.facts(node).charges:
            return False
        if not self._varies(node):
            return True
        match node:
            case e.Not():
                return self.suits(node.operand)
            case e.Logical():
                return all(map(self.suits, node.operands))
            case e.If():
                return all(map(self.suits, (node.condition, node.then, node.otherwise)))
            case e.Table():
                return all(self.suits(row.when) and self.suits(row.value) for row in node.rows)
            case e.Let() if not self._varies(node.value):
                return self.suits(node.body)
            case e.Let() if not self.x.facts(node.value).fails:
                return self._within(node).suits(node.body)
        return columns.inputs(self.x, self._closed(node), self.slot) is not None

    def select(self, node: e.Expr, cards: str) -> str:
        """Code for those of `cards` that pass. The condition must not charge work."""
        return self.x.bounded(partial(self._select, self.out.atom(cards)), node)

    def _if_any(self, cards: str, needs: Sequence[e.Expr], write: Callable[[], str]) -> str:
        """`write()`, which evaluates `needs`, but not when there is no card to ask about."""
        if cards in self._never_empty or all(map(self.x.is_cheap, needs)):
            return write()
        return self.x.branch(cards, write, lambda: "0")

    def _select(self, cards: str, node: e.Expr) -> str:
        x = self.x
        if isinstance(node, e.Const):
            return cards if node.value else "0"
        if not self._varies(node):
            return self._if_any(cards, [node], lambda: f"({cards} if {x.test(node)} else 0)")
        guard, rest = self._split(node)
        if guard is not None:
            passed = partial(self.select, rest, cards)
            return self._if_any(
                cards, [guard], lambda: x.branch(x.test(guard), passed, lambda: "0")
            )
        closed = self._closed(node)
        keys = columns.inputs(x, closed, self.slot)
        if keys is None or not all(map(x.is_cheap, keys)):
            if (code := self._by_parts(cards, node)) is not None:
                return code
            if keys is None:
                return self._one_by_one(cards, closed)
        mask = partial(columns.remembered, x, closed, self.slot, keys, columns.as_mask)
        return self._if_any(cards, keys, lambda: f"({cards} & {mask()})")

    def _split(self, node: e.Expr) -> tuple[e.Expr | None, e.Expr]:
        """The part of a condition that is the same for all cards and comes first, and the rest."""
        operands = list(_conjuncts(node))
        fixed = list(takewhile(lambda operand: not self._varies(operand), operands))
        return (all_of(fixed), all_of(operands[len(fixed) :])) if fixed else (None, node)

    def _by_parts(self, cards: str, node: e.Expr) -> str | None:
        x = self.x
        match node:
            case e.Not():
                return f"({cards} ^ {self.select(node.operand, cards)})"
            case e.Logical(operator="and"):
                for operand in node.operands:
                    cards = self.select(operand, cards)
                return cards
            case e.Logical():
                return self._any(cards, node.operands)
            case e.If():
                return self._rows(cards, [(node.condition, node.then)], node.otherwise)
            case e.Table():
                rows = [(row.when, row.value) for row in node.rows[:0:-1]]
                return self._rows(cards, rows, node.rows[0].value)
            case e.Let() if not self._varies(node.value):
                body = partial(x.let, node, partial(self.select, cards=cards))
                return self._if_any(cards, [node.value], body)
            case e.Let() if not x.facts(node.value).fails:
                return self._within(node).select(node.body, cards)
        return None

    def _any(self, cards: str, operands: Sequence[e.Expr]) -> str:
        out = self.out
        passed = out.store(self.select(operands[0], cards))
        for operand in operands[1:]:
            with out.block(f"if {passed} != {cards}"):
                if self._varies(operand):
                    left = out.store(f"{cards} ^ {passed}")
                    self._never_empty.add(left)
                    out.line(f"{passed} |= {self.select(operand, left)}")
                else:
                    out.line(f"if {self.x.test(operand)}: {passed} = {cards}")
        return passed

    def _rows(self, cards: str, rows: list[tuple[e.Expr, e.Expr]], otherwise: e.Expr) -> str:
        """The first row whose condition holds for a card decides for it."""
        x, out = self.x, self.out
        left, passed = out.store(cards), out.store("0")
        for when, value in rows:
            guard, rest = self._split(when)
            reached = "1"
            if guard is not None:
                reached = self._if_any(left, [guard], partial(x.test, guard))
            with out.when(reached):
                decided = out.store(self.select(rest, left))
                with out.block(f"if {decided}"):
                    self._never_empty.add(decided)
                    out.line(f"{left} ^= {decided}")
                    out.line(f"{passed} |= {self.select(value, decided)}")
        others = out.atom(self.select(otherwise, left))
        return f"({others} | {passed} if {passed} else {others})"

    def _one_by_one(self, cards: str, node: e.Expr) -> str:
        passed = self.out.store("0")
        with self.out.block(f"for {self.x.variable(self.slot)} in members({cards})"):
            card = self.x.slots[self.slot]
            self.out.line(f"if {self.x.test(node)}: {passed} |= bit[{card}]")
        return passed


def _conjuncts(node: e.Expr) -> Iterator[e.Expr]:
    if isinstance(node, e.Logical) and node.operator == "and":
        for operand in node.operands:
            yield from _conjuncts(operand)
    else:
        yield node
