"""What each expression means. A scalar is an int, and a list is a tuple of ints."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations
from typing import Any, Self, assert_never

from rulekit import limits
from rulekit.interpreter.best_groups import best_groups
from rulekit.interpreter.card_vars import is_in_sight
from rulekit.interpreter.facing import lies
from rulekit.interpreter.known import known_faces
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program.facts import belongs, list_type
from rulekit.program.machine import SeatExpr
from rulekit.program.snapshot import Snapshot
from rulekit.program.types import NONE, Kind, ListOf

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "min": min,
    "max": max,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def constant(node: e.Expr) -> Any:
    """The value of an expression that reads no state and no slot. Raises RuleError."""
    return Evaluator().value(node)


def _fail_if(failed: bool, fault: e.Fault | None) -> None:
    if failed and fault:
        raise fault.error()


def _without(items: Iterable[int], keys: Iterable[int], owed: Counter[int]) -> tuple[int, ...]:
    """Drops each item whose key is still owed, and counts it off."""
    kept = []
    for item, key in zip(items, keys, strict=True):
        if owed[key]:
            owed[key] -= 1
        else:
            kept.append(item)
    return tuple(kept)


class OutOfPatience(Exception):
    """More work has been charged than the caller would wait for. It is no fault of the rules."""


class Evaluator:
    """`fired` lists the rules that have fired, and `work` is what has been charged.

    Only one made by `of` has a program and a state, and can evaluate what reads the state.
    """

    program: Program
    state: Snapshot

    def __init__(self) -> None:
        self.slots: dict[int, Any] = {}
        self.fired: list[int] = []
        self.work = 0
        self.patience = limits.WORK_PER_MOVE
        self._counting = True

    @classmethod
    def of(cls, program: Program, state: Snapshot) -> Self:
        evaluator = cls()
        evaluator.program, evaluator.state = program, state
        return evaluator

    @contextmanager
    def uncounted(self) -> Iterator[None]:
        """Meanwhile no row fires and no work is charged: for what an engine need not evaluate."""
        self._counting = False
        yield
        self._counting = True

    def value(self, node: e.Expr) -> Any:
        """Raises RuleError. The commonest nodes come first."""
        match node:
            case e.Local():
                return self.slots[node.slot]
            case e.Const():
                return node.value
            case e.Compare():
                return int(OPERATORS[node.operator](self.value(node.left), self.value(node.right)))
            case e.Lookup():
                index = self.value(node.index)
                return NONE if index == NONE else node.table[index]
            case e.Arithmetic():
                left, right = self.value(node.left), self.value(node.right)
                _fail_if(right == 0 and node.operator in ("//", "%"), node.fault)
                result = OPERATORS[node.operator](left, right)
                _fail_if(abs(result) > limits.MAX_INT, node.fault)
                return result
            case e.Cast():
                return self.value(node.operand)
            case e.Cards():
                return tuple(self.state.zones[self.value(node.zone)])
            case e.Logical():
                if node.operator == "and":
                    return int(all(self.value(operand) for operand in node.operands))
                return int(any(self.value(operand) for operand in node.operands))
            case e.Register():
                return getattr(self.state, node.name)
            case e.Let():
                self.slots[node.slot] = self.value(node.value)
                return self.value(node.body)
            case e.Size():
                return len(self.value(node.items))
            case e.Item():
                items, index = self.value(node.items), self.value(node.index)
                return items[index] if -len(items) <= index < len(items) else NONE
            case e.If():
                return self.value(node.then if self.value(node.condition) else node.otherwise)
            case e.Not():
                return 1 - self.value(node.operand)
            case e.Ensure():
                result = self.value(node.operand)
                _fail_if(not belongs(result, node.type), node.fault)
                return result
            case e.Cell():
                return self.state.cells[self.value(node.index)]
            case e.CardVar():
                card, column = self.value(node.card), self.value(node.column)
                if node.fault and not is_in_sight(self.program, self.state, card):
                    raise node.fault.error()
                return self.state.card_vars[card * self.program.card_vars.width + column]
            case e.Fold():
                return self._fold(node)
            case e.Table():
                row = self.deciding_row(node)
                if self._counting:
                    self.fired.append(row.rule)
                return self.value(row.value)
            case e.Find():
                wanted, items = self.value(node.value), self.value(node.items)
                return items.index(wanted) if wanted in items else NONE
            case e.Items():
                return tuple(self.value(item) for item in node.items)
            case e.Range():
                numbers = range(self.value(node.low), self.value(node.high) + 1)
                _fail_if(len(numbers) > limits.LIST_LENGTH, node.fault)
                return tuple(numbers)
            case e.Concat():
                joined = self.value(node.left) + self.value(node.right)
                _fail_if(len(joined) > limits.LIST_LENGTH, node.fault)
                return joined
            case e.Difference():
                return self._difference(node)
            case e.Slice():
                items = self.value(node.items)
                count = max(0, min(self.value(node.count), len(items)))
                cut = len(items) - count if node.operator.endswith("last") else count
                return items[:cut] if node.operator in ("take", "drop_last") else items[cut:]
            case e.Reversed():
                return self.value(node.items)[::-1]
            case e.Distinct():
                firsts: dict[int, int] = {}
                for item in self.value(node.items):
                    is_card = node.type.item.kind is Kind.CARD and item != NONE
                    firsts.setdefault(self.program.deck.cards[item] if is_card else item, item)
                return tuple(firsts.values())
            case e.Known():
                return known_faces(self.program, self.state, self.value(node.place))
            case e.NextSeat():
                return self._next_seat(self.value(node.seat))
            case e.ZoneOf():
                return self.state.zone_of(self.value(node.card))
            case e.Lies():
                card = self.value(node.card)
                return int(card != NONE and lies(self.program, self.state, card, node.face_up))
            case e.Charge():
                if self._counting:
                    self.work += node.amount
                    _fail_if(self.work > limits.WORK_PER_MOVE, node.fault)
                    if self.work > self.patience:
                        raise OutOfPatience
                return 1
            case _:
                assert_never(node)

    def _difference(self, node: e.Difference) -> tuple[int, ...]:
        items, unwanted = self.value(node.left), self.value(node.right)
        owed = Counter(unwanted)
        if node.type.item.kind is not Kind.CARD:
            return _without(items, items, owed)
        if list_type(node.right).item.kind is Kind.CARD:
            items = _without(items, items, owed)
            owed = Counter(map(self._face, owed.elements()))
        return _without(items, map(self._face, items), owed)

    def _face(self, card: int) -> int:
        return NONE if card == NONE else self.program.deck.cards[card]

    def listed(self, node: e.Expr) -> list[int]:
        """One value or a list, as a list without none."""
        value = self.value(node)
        return [item for item in (value if isinstance(value, tuple) else [value]) if item != NONE]

    def about(self, question: SeatExpr, seat: int) -> int:
        self.slots[question.slot] = seat
        return int(self.value(question.value))

    def sits_out(self, seat: int) -> bool:
        question = self.program.phases[self.state.phase].sits_out
        return bool(question and self.about(question, seat))

    def _next_seat(self, seat: int) -> int:
        for _ in range(self.program.players):
            seat = (seat + self.state.direction) % self.program.players
            if not self.sits_out(seat):
                break
        return seat

    def deciding_row(self, table: e.Table) -> e.Row:
        return next(row for row in reversed(table.rows) if self.value(row.when))

    def rounds(self, clauses: Sequence[e.Clause]) -> Iterator[None]:
        """Yields once for each round of the nested loops, with the clauses' slots bound."""
        if not clauses:
            yield
            return
        clause, inner = clauses[0], clauses[1:]
        match clause:
            case e.Only():
                if self.value(clause.condition):
                    yield from self.rounds(inner)
            case e.Each():
                for item in self.value(clause.items):
                    self.slots[clause.slot] = item
                    yield from self.rounds(inner)
            case e.EachSubset():
                items = self.value(clause.items)
                for size in self.value(clause.sizes):
                    subsets = combinations(items, size) if 0 <= size <= len(items) else ()
                    for subset in subsets:
                        self.slots[clause.slot] = subset
                        yield from self.rounds(inner)
            case e.EachBestGroup():
                for group in best_groups(self.value(clause.items), lambda: self.value(clause.step)):
                    self.slots[clause.slot] = group
                    yield from self.rounds(inner)
            case _:
                assert_never(clause)

    def _elements(self, node: e.Fold) -> Iterator[int]:
        for _ in self.rounds(node.clauses):
            yield self.value(node.element)

    def _fold(self, node: e.Fold) -> Any:
        elements, by_key = self._elements(node), operator.itemgetter(1)
        match node.reducer:
            case "any":
                return int(any(elements))
            case "all":
                return int(all(elements))
            case "first":
                return next(elements, NONE)
            case "last":
                return [NONE, *elements][-1]
            case "sum":
                total = 0
                for element in elements:
                    total += element
                    _fail_if(abs(total) > limits.MAX_INT, node.fault)
                return total
            case "list":
                return tuple(element for element, _ in self._keyed(node, elements))
            case "sorted":
                return tuple(pair[0] for pair in sorted(self._keyed(node, elements), key=by_key))
            case "min" | "max":
                best = min if node.reducer == "min" else max
                nothing = () if isinstance(node.type, ListOf) else NONE
                return best(self._keyed(node, elements), key=by_key, default=(nothing, 0))[0]
            case _:
                assert_never(node.reducer)

    def _keyed(self, node: e.Fold, elements: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
        for count, element in enumerate(elements, 1):
            key = element if node.key is None else self.value(node.key)
            _fail_if(count > limits.LIST_LENGTH, node.fault)
            yield element, key
