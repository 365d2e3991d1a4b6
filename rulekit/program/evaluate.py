"""Working out, at compile time, an expression that does not depend on the state."""

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

from rulekit import limits
from rulekit.program import expr as e
from rulekit.program.types import NONE, Kind
from rulekit.program.walk import descendants

Slots = dict[int, Any]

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
READS_STATE = (e.Register, e.NextSeat, e.Cell, e.Cards, e.Charge)


def is_stateless(node: e.Expr) -> bool:
    """Whether `evaluate` can work `node` out, given the slots that it reads."""
    return not any(
        isinstance(inner, READS_STATE)
        or (isinstance(inner, e.Distinct) and inner.type.item.kind is Kind.CARD)
        for inner in descendants(node)
    )


def evaluate(node: e.Expr, slots: Slots) -> Any:
    """The int, or the sequence of ints, that a stateless node stands for. Raises RuleError."""
    match node:
        case e.Const():
            return node.value
        case e.Local():
            return slots[node.slot]
        case e.Let():
            slots[node.slot] = evaluate(node.value, slots)
            return evaluate(node.body, slots)
        case e.Cast():
            return evaluate(node.operand, slots)
        case e.Lookup():
            index = evaluate(node.index, slots)
            return NONE if index == NONE else node.table[index]
        case e.Arithmetic() | e.Compare():
            left, right = evaluate(node.left, slots), evaluate(node.right, slots)
            fault = getattr(node, "fault", None)
            _fail_if(right == 0 and node.operator in ("//", "%"), fault)
            result = int(OPERATORS[node.operator](left, right))
            _fail_if(abs(result) > limits.MAX_INT, fault)
            return result
        case e.Not():
            return 1 - evaluate(node.operand, slots)
        case e.Logical():
            reduce = all if node.operator == "and" else any
            return int(reduce(evaluate(operand, slots) for operand in node.operands))
        case e.If():
            return evaluate(node.then if evaluate(node.condition, slots) else node.otherwise, slots)
        case e.Table():
            row = next(row for row in reversed(node.rows) if evaluate(row.when, slots))
            return evaluate(row.value, slots)
        case e.Ensure():
            value, wanted = evaluate(node.operand, slots), node.type
            fits = wanted.optional if value == NONE else wanted.low <= value <= wanted.high
            _fail_if(not fits, node.fault)
            return value
        case e.Fold():
            return _fold(node, slots)
        case _:
            return _list_operation(node, slots)


def _fail_if(failed: bool, fault: e.Fault | None) -> None:
    if failed and fault:
        raise fault.error()


def _list_operation(node: e.Expr, slots: Slots) -> Any:
    match node:
        case e.Items():
            return tuple(evaluate(item, slots) for item in node.items)
        case e.Range():
            numbers = range(evaluate(node.low, slots), evaluate(node.high, slots) + 1)
            _fail_if(len(numbers) > limits.LIST_LENGTH, node.fault)
            return tuple(numbers)
        case e.Concat():
            joined = evaluate(node.left, slots) + evaluate(node.right, slots)
            _fail_if(len(joined) > limits.LIST_LENGTH, node.fault)
            return joined
        case e.Slice():
            items = evaluate(node.items, slots)
            count = max(0, min(evaluate(node.count, slots), len(items)))
            cut = len(items) - count if node.operator.endswith("last") else count
            return items[:cut] if node.operator in ("take", "drop_last") else items[cut:]
        case e.Reversed():
            return evaluate(node.items, slots)[::-1]
        case e.Distinct():
            return tuple(dict.fromkeys(evaluate(node.items, slots)))
        case e.Size():
            return len(evaluate(node.items, slots))
        case e.Item():
            items, index = evaluate(node.items, slots), evaluate(node.index, slots)
            return items[index] if -len(items) <= index < len(items) else NONE
        case e.Find():
            value, items = evaluate(node.value, slots), evaluate(node.items, slots)
            return items.index(value) if value in items else NONE
    raise TypeError(f"{type(node).__name__} depends on the state")


def _rounds(clauses: Sequence[e.Clause], slots: Slots) -> Iterator[None]:
    if not clauses:
        yield
        return
    clause, rest = clauses[0], clauses[1:]
    if isinstance(clause, e.Only):
        if evaluate(clause.condition, slots):
            yield from _rounds(rest, slots)
        return
    items = evaluate(clause.items, slots)
    if isinstance(clause, e.EachSubset):
        pool, sizes = items, evaluate(clause.sizes, slots)
        items = (s for size in sizes if 0 <= size <= len(pool) for s in combinations(pool, size))
    for slots[clause.slot] in items:
        yield from _rounds(rest, slots)


def _fold(node: e.Fold, slots: Slots) -> Any:
    elements = (evaluate(node.element, slots) for _ in _rounds(node.clauses, slots))
    if node.reducer in ("any", "all"):
        return int(any(elements) if node.reducer == "any" else all(elements))
    if node.reducer == "first":
        return next(elements, NONE)
    if node.reducer == "sum":
        total = 0
        for element in elements:
            total += element
            _fail_if(abs(total) > limits.MAX_INT, node.fault)
        return total
    pairs = []
    for element in elements:
        pairs.append((element, element if node.key is None else evaluate(node.key, slots)))
        _fail_if(len(pairs) > limits.LIST_LENGTH, node.fault)
    by_key = operator.itemgetter(1)
    if node.reducer in ("list", "sorted"):
        ordered = sorted(pairs, key=by_key) if node.reducer == "sorted" else pairs
        return tuple(element for element, _ in ordered)
    if not pairs:
        return NONE
    if node.reducer == "last":
        return pairs[-1][0]
    return (min if node.reducer == "min" else max)(pairs, key=by_key)[0]
