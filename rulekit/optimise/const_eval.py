"""Evaluates an expression at compile time, for many values of its inputs at once."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product

from rulekit import limits
from rulekit.errors import RuleError
from rulekit.interpreter.expressions import Evaluator
from rulekit.program import expr
from rulekit.program.expr import Expr, constant_items
from rulekit.program.facts import belongs
from rulekit.program.traverse import Node, rebuild
from rulekit.program.types import Scalar

# One value for each case. None is a case that fails, or that the types say cannot occur.
Column = Sequence[int | None]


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

    def numbered(part: Expr) -> Expr:
        if isinstance(part, expr.Const):
            return part
        if part in inputs:
            return expr.Local(part.type, inputs.index(part))
        return rebuild(part, numbered)

    return _evaluate(numbered(node), tuple(map(tuple, domains)))


# Inlining copies one expression about a card to many places, and each copy needs the whole deck.
@lru_cache(maxsize=256)
def _evaluate(node: Expr, domains: tuple[tuple[int, ...], ...]) -> Column:
    """As `evaluate`, where input n is slot n."""
    cases = list(product(*domains))
    if not cases:
        return []
    given = list(zip(*cases, strict=True))

    def column(part: Expr) -> Column:
        if isinstance(part, expr.Const):
            return [part.value] * len(cases)
        if isinstance(part, expr.Local):
            return given[part.slot]
        return _combine(part, [column(operand) for operand in operands(part) or ()])

    return column(node)


def _combine(node: Expr, columns: list[Column]) -> Column:
    """Interprets one node once for each distinct row of its operands' columns."""
    slots = {id(operand): slot for slot, operand in enumerate(operands(node) or ())}
    alone = rebuild(node, lambda it: expr.Local(it.type, slots[id(it)]) if id(it) in slots else it)
    evaluator, rows = Evaluator(), list(zip(*columns, strict=True))

    def answer(row: tuple[int | None, ...]) -> int | None:
        # An operand that failed is left unbound, so that it fails again only if it is read.
        evaluator.slots = {slot: value for slot, value in enumerate(row) if value is not None}
        try:
            value: int = evaluator.value(alone)
        except (RuleError, LookupError, ZeroDivisionError):
            return None
        if isinstance(node, expr.Cast) and not belongs(value, node.type):
            return None
        return None if isinstance(node, expr.Arithmetic) and abs(value) > limits.MAX_INT else value

    answers = {row: answer(row) for row in set(rows)}
    return [answers[row] for row in rows]
