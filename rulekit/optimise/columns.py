"""Evaluates an expression at compile time, for many values of its inputs at once."""

from collections.abc import Callable, Sequence
from itertools import product

from rulekit import limits
from rulekit.optimise.facts import belongs
from rulekit.program import expr
from rulekit.program.evaluate import OPERATORS
from rulekit.program.expr import Expr
from rulekit.program.types import NONE, Scalar
from rulekit.program.walk import Node

# One value for each case. None is a case that fails, or that the types say cannot occur.
Column = Sequence[int | None]

_OPERATORS: dict[str, Callable[[int, int], int | None]] = {
    **OPERATORS,
    "//": lambda a, b: a // b if b else None,
    "%": lambda a, b: a % b if b else None,
}


def constant_items(node: Expr) -> list[int] | None:
    """The items of a list, if they are known."""
    match node:
        case expr.Items(items=items) if all(isinstance(item, expr.Const) for item in items):
            return [item.value for item in items if isinstance(item, expr.Const)]
        case expr.Range(low=expr.Const(value=low), high=expr.Const(value=high)):
            return list(range(low, high + 1)) if high - low < limits.LIST_LENGTH else None
    return None


def operands(node: Node) -> list[Expr] | None:
    """The scalars that `evaluate` needs for this node, or None if it cannot evaluate it."""
    match node:
        case expr.Const():
            return []
        case expr.Lookup(index=only) | expr.Not(operand=only):
            return [only]
        case expr.Ensure(operand=only) | expr.Cast(operand=only):
            return [only]
        case expr.Arithmetic() | expr.Compare():
            return [node.left, node.right]
        case expr.Logical():
            return list(node.operands)
        case expr.If(type=Scalar()):
            return [node.condition, node.then, node.otherwise]
        case expr.Find(value=only) | expr.Item(index=only):
            return None if constant_items(node.items) is None else [only]
    return None


def inputs_of(node: Expr, is_input: Callable[[Expr], bool]) -> list[Expr] | None:
    """The distinct outermost parts that pass `is_input`, if the rest can be evaluated from them."""
    found: list[Expr] = []
    pending = [node]
    while pending:
        part = pending.pop()
        if not isinstance(part, expr.Const) and is_input(part):
            if part not in found:
                found.append(part)
        elif (inner := operands(part)) is None:
            return None
        else:
            pending += reversed(inner)
    return found


def evaluate(node: Expr, inputs: Sequence[Expr], domains: Sequence[Sequence[int]]) -> Column:
    """The value for each combination of the inputs' values, the last input changing fastest."""
    cases = list(product(*domains))
    if not cases:
        return []
    given = list(zip(*cases, strict=True))

    def column(part: Expr) -> Column:
        if isinstance(part, expr.Const):
            return [part.value] * len(cases)
        if part in inputs:
            return given[inputs.index(part)]
        return _combine(part, [column(operand) for operand in operands(part) or ()])

    return column(node)


def _combine(node: Expr, columns: list[Column]) -> Column:
    first = columns[0]
    match node:
        case expr.Compare() | expr.Arithmetic():
            apply = _OPERATORS[node.operator]
            pairs = zip(*columns, strict=True)
            results = [None if a is None or b is None else apply(a, b) for a, b in pairs]
            if isinstance(node, expr.Compare):
                return results
            return [None if v is None or abs(v) > limits.MAX_INT else v for v in results]
        case expr.Logical():
            undecided = int(node.operator == "and")
            for later in columns[1:]:
                first = [b if a == undecided else a for a, b in zip(first, later, strict=True)]
            return first
        case expr.If():
            return [None if c is None else a if c else b for c, a, b in zip(*columns, strict=True)]
    answers = {value: None if value is None else _unary(node, value) for value in set(first)}
    return [answers[value] for value in first]


def _unary(node: Expr, value: int) -> int | None:
    match node:
        case expr.Not():
            return int(not value)
        case expr.Ensure() | expr.Cast():
            return value if belongs(value, node.type) else None
        case expr.Lookup(table=table):
            return NONE if value == NONE else table[value] if 0 <= value < len(table) else None
        case expr.Find():
            items = constant_items(node.items) or []
            return items.index(value) if value in items else NONE
        case expr.Item():
            items = constant_items(node.items) or []
            return items[value] if -len(items) <= value < len(items) else NONE
    raise AssertionError(f"cannot evaluate {type(node).__name__}")
