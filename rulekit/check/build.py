"""Constructors of program nodes, which infer cheap value bounds and fold constants."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any, Literal

from rulekit import limits
from rulekit.check.context import is_constant
from rulekit.check.values import item_of, quoted
from rulekit.diagnostics import Span
from rulekit.errors import RuleError
from rulekit.interpreter.expressions import constant
from rulekit.program import expr as e
from rulekit.program.traverse import children
from rulekit.program.types import BOOL, NONE, NOTHING, Kind, ListOf, Scalar, Type

TRUE = e.Const(BOOL, 1)
FALSE = e.Const(BOOL, 0)
NO_VALUE = e.Const(NOTHING, NONE)
NO_ITEMS = e.Items(ListOf(NOTHING.required(), 0), ())


def const(kind: Kind, value: int) -> e.Const:
    if kind is Kind.BOOL and value != NONE:
        return TRUE if value else FALSE
    return e.Const(
        Scalar(kind, 0, -1, True) if value == NONE else Scalar(kind, value, value), value
    )


def number(value: int) -> e.Const:
    return const(Kind.INT, value)


def max_length(items: e.Expr) -> int:
    assert isinstance(items.type, ListOf)
    return items.type.max_length


def join(first: Type, second: Type) -> Type:
    """The narrowest type that holds both, which are of one kind or none."""
    a, b = item_of(first), item_of(second)
    filled = [t for t in (a, b) if t.low <= t.high] or [a]
    item = Scalar(
        b.kind if a.kind is Kind.NOTHING else a.kind,
        min(t.low for t in filled),
        max(t.high for t in filled),
        a.optional or b.optional,
    )
    if isinstance(first, ListOf) and isinstance(second, ListOf):
        return ListOf(item, max(first.max_length, second.max_length))
    return item


def folded(node: e.Expr) -> e.Expr:
    """Folds the node if all operands are constant. A failure is left to happen at run time."""
    operands: list[Any] = children(node)
    if not all(map(is_constant, operands)):
        return node
    try:
        value = constant(node)
    except RuleError:
        return node
    kind = item_of(node.type).kind
    if isinstance(node.type, Scalar):
        return const(kind, value)
    return items([const(kind, item) for item in value], kind)


def let(bound: Sequence[tuple[int, e.Expr]], body: e.Expr) -> e.Expr:
    for slot, value in reversed(bound):
        body = e.Let(body.type, slot, value, body)
    return body


def cast(operand: e.Expr, kind: Kind) -> e.Expr:
    was = item_of(operand.type)
    return folded(e.Cast(Scalar(kind, was.low, was.high, was.optional), operand))


def ensure(operand: e.Expr, wanted: Scalar, fault: e.Fault) -> e.Expr:
    """`operand`, checked at run time only if it might not belong to `wanted`."""
    was = item_of(operand.type)
    in_bounds = was.low > was.high or wanted.low <= was.low <= was.high <= wanted.high
    if in_bounds and (wanted.optional or not was.optional):
        return operand
    low, high = max(was.low, wanted.low), min(was.high, wanted.high)
    if low > high:
        low, high = wanted.low, wanted.high
    narrowed = Scalar(wanted.kind, low, high, was.optional and wanted.optional)
    return folded(e.Ensure(narrowed, operand, fault))


def lookup(kind: Kind, table: tuple[int, ...], index: e.Expr) -> e.Expr:
    key = item_of(index.type)
    entries = set(table[max(key.low, 0) : key.high + 1])
    optional = key.optional or NONE in entries
    entries.discard(NONE)
    type_ = Scalar(kind, min(entries, default=0), max(entries, default=-1), optional)
    return folded(e.Lookup(type_, table, index))


ArithmeticOperator = Literal["+", "-", "*", "//", "%", "min", "max"]


def arithmetic(
    operator: ArithmeticOperator, left: e.Expr, right: e.Expr, span: Span, kind: Kind = Kind.INT
) -> e.Expr:
    a, b = item_of(left.type), item_of(right.type)
    low, high = _bounds(operator, a, b)
    fault = None
    if operator in ("//", "%") and b.low <= 0 <= b.high:
        fault = e.Fault("division-by-zero", f"{quoted(span)} divides by zero", span)
    elif low < limits.MIN_INT or high > limits.MAX_INT:
        fault = overflow(span)
    return folded(e.Arithmetic(clamped(kind, low, high), operator, left, right, fault))


def overflow(span: Span) -> e.Fault:
    message = f"{quoted(span)} is too large: numbers stop at {limits.MAX_INT:,} either way"
    return e.Fault("overflow", message, span)


def clamped(kind: Kind, low: int, high: int) -> Scalar:
    low, high = (max(limits.MIN_INT, min(bound, limits.MAX_INT)) for bound in (low, high))
    return Scalar(kind, low, high)


def _bounds(operator: ArithmeticOperator, a: Scalar, b: Scalar) -> tuple[int, int]:
    match operator:
        case "+":
            corners = [a.low + b.low, a.high + b.high]
        case "-":
            corners = [a.low - b.high, a.high - b.low]
        case "*":
            corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
        case "//":
            divisors = [y for y in (b.low, -1, 1, b.high) if y and b.low <= y <= b.high]
            corners = [x // y for x in (a.low, a.high) for y in divisors] or [0]
        case "%":
            corners = [min(0, b.low + 1), max(0, b.high - 1)]
        case "min":
            corners = [min(a.low, b.low), min(a.high, b.high)]
        case "max":
            corners = [max(a.low, b.low), max(a.high, b.high)]
    return min(corners), max(corners)


def compare(operator: Any, left: e.Expr, right: e.Expr) -> e.Expr:
    return folded(e.Compare(BOOL, operator, left, right))


def is_some(operand: e.Expr) -> e.Expr:
    return compare("!=", operand, const(item_of(operand.type).kind, NONE))


def negate(operand: e.Expr) -> e.Expr:
    if isinstance(operand, e.Not):
        return operand.operand
    if isinstance(operand, e.Compare) and operand.operator in ("==", "!="):
        return compare("!=" if operand.operator == "==" else "==", operand.left, operand.right)
    return folded(e.Not(BOOL, operand))


def logical(operator: Literal["and", "or"], operands: Iterable[e.Expr]) -> e.Expr:
    neutral = TRUE if operator == "and" else FALSE
    kept: list[e.Expr] = []
    for operand in operands:
        if not isinstance(operand, e.Const):
            kept.append(operand)
        elif operand.value != neutral.value:
            kept.append(operand)
            break
    if len(kept) < 2:
        return kept[0] if kept else neutral
    return e.Logical(BOOL, operator, tuple(kept))


def choice(condition: e.Expr, then: e.Expr, otherwise: e.Expr) -> e.Expr:
    type_ = join(then.type, otherwise.type)
    if not isinstance(condition, e.Const):
        return e.If(type_, condition, then, otherwise)
    taken, kind = then if condition.value else otherwise, item_of(type_).kind
    if item_of(taken.type).kind is kind:
        return taken
    # `none` or `[]` keeps the kind of the side not taken, so that options never change a type.
    if isinstance(taken, e.Const):
        return const(kind, NONE)
    return items([], kind) if taken == NO_ITEMS else e.If(type_, condition, then, otherwise)


def items(members: Sequence[e.Expr], kind: Kind = Kind.NOTHING) -> e.Expr:
    empty: Type = Scalar(kind, 0, -1)
    item = item_of(reduce(join, (member.type for member in members), empty))
    return e.Items(ListOf(item, len(members)), tuple(members))


def every(type_: Scalar) -> e.Expr:
    """The list of all values of a type."""
    ends = const(type_.kind, type_.low), const(type_.kind, type_.high)
    return e.Range(ListOf(type_, type_.high - type_.low + 1), *ends, None)


def bounded_list(item: Scalar, longest: int, span: Span) -> tuple[ListOf, e.Fault | None]:
    if longest <= limits.LIST_LENGTH:
        return ListOf(item, max(0, longest)), None
    message = f"{quoted(span)} makes a list of more than {limits.LIST_LENGTH:,} items"
    return ListOf(item, limits.LIST_LENGTH), e.Fault("list-too-long", message, span)


def between(low: e.Expr, high: e.Expr, span: Span) -> e.Expr:
    item = Scalar(item_of(low.type).kind, item_of(low.type).low, item_of(high.type).high)
    type_, fault = bounded_list(item, item.high - item.low + 1, span)
    return e.Range(type_, low, high, fault)


def concat(left: e.Expr, right: e.Expr, span: Span) -> e.Expr:
    item = item_of(join(left.type, right.type))
    type_, fault = bounded_list(item, max_length(left) + max_length(right), span)
    return folded(e.Concat(type_, left, right, fault))


def size(of: e.Expr) -> e.Expr:
    return folded(e.Size(Scalar(Kind.INT, 0, max_length(of)), of))


def item_at(of: e.Expr, index: e.Expr) -> e.Expr:
    item, place = item_of(of.type), item_of(index.type)
    in_range = -max_length(of) <= place.low <= place.high < max_length(of)
    certain = in_range and is_constant(of)
    if certain and isinstance(of, e.Range) and item.low == 0 <= place.low:
        return cast(index, item.kind)
    return never_none_if_bool(folded(e.Item(item if certain else item.or_none(), of, index)))


def maybe(operand: e.Expr) -> e.Expr:
    """Keeps a folded int optional, so that its use as a condition is valid under any options."""
    was = item_of(operand.type)
    return e.Cast(was.or_none(), operand) if was.kind is Kind.INT and not was.optional else operand


def never_none_if_bool(operand: e.Expr) -> e.Expr:
    """A missing bool is false."""
    was = item_of(operand.type)
    return compare("==", operand, TRUE) if was.kind is Kind.BOOL and was.optional else operand


def find(value: e.Expr, among: e.Expr) -> e.Expr:
    return folded(e.Find(Scalar(Kind.INT, 0, max_length(among) - 1, True), value, among))
