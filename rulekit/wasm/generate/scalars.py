"""Code for expressions whose value is one int."""

import operator
from collections.abc import Callable, Sequence
from typing import assert_never

from rulekit import limits
from rulekit.program import expr
from rulekit.program.expr import Expr
from rulekit.program.facts import fits, scalar_type
from rulekit.program.types import BOOL, NONE, Scalar
from rulekit.wasm.assembly import I32, I64, Fragment
from rulekit.wasm.assembly.function import V
from rulekit.wasm.generate import card_vars, facing, folds, lists, seats, split_function
from rulekit.wasm.generate.context import Code
from rulekit.wasm.generate.sequences import Ascending, end_item

# Running this many instructions for nothing costs less than one mispredicted branch.
CHEAP = 150
_SPARE_LOCALS = 8

_COMPARISONS: dict[str, Callable[[I32, I32], I32]] = {
    "==": I32.eq,
    "!=": I32.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def value(c: Code, node: Expr) -> I32:
    """Emits any statements that must run first. The result is valid until the next step."""
    mark = c.f.mark()
    if split_function.is_due(c) and c.facts(node).size >= split_function.SMALLEST_PART:
        result = split_function.elsewhere(c, c.facts(node).reads, lambda there: _value(there, node))
    else:
        result = _value(c, node)
    if c.f.mark() - mark > _SPARE_LOCALS:
        c.f.release(mark)
        result = c.f.keep(I32(result.code))
    return result


def kept(c: Code, node: Expr) -> I32:
    return c.f.keep(value(c, node))


def all_of(c: Code, conditions: Sequence[Expr]) -> I32:
    return value(c, expr.Logical(BOOL, "and", tuple(conditions))) if conditions else I32.of(1)


def bind(c: Code, slot: int, node: Expr) -> None:
    if isinstance(node.type, Scalar):
        c.scalars[slot] = kept(c, node)
    else:
        c.lists[slot] = lists.items(c, node)


def is_cheap(code: Fragment, result: I32 | None = None) -> bool:
    """Whether running some code speculatively is cheaper than branching around it."""
    return (
        code.harmless and code.size + (result.code.count(".") if result is not None else 0) <= CHEAP
    )


def _value(c: Code, node: Expr) -> I32:
    assert not isinstance(node, expr.ListExpr)
    f = c.f
    match node:
        case expr.Const():
            return I32.of(node.value)
        case expr.Local():
            return c.scalars[node.slot]
        case expr.Let():
            bind(c, node.slot, node.value)
            return value(c, node.body)
        case expr.Register():
            register: I32 = getattr(c.layout, node.name)
            return register
        case expr.NextSeat():
            return seats.next_in(c, kept(c, node.seat))
        case expr.Cell():
            return c.layout.cells[value(c, node.index)]
        case expr.CardVar():
            return card_vars.read(c, node)
        case expr.ZoneOf():
            return f.keep(c.layout.home[value(c, node.card)])
        case expr.Lies():
            card, result = kept(c, node.card), f.counter()
            with f.when(card.ne(NONE)):
                f.set(result, facing.lies(c, card, node.face_up))
            return result
        case expr.Lookup():
            return _lookup(c, node)
        case expr.Arithmetic():
            return _arithmetic(c, node)
        case expr.Compare():
            return _COMPARISONS[node.operator](value(c, node.left), value(c, node.right))
        case expr.Not():
            return value(c, node.operand).is_zero()
        case expr.Logical():
            return _logical(c, node)
        case expr.If():
            return _conditional(c, node)
        case expr.Ensure():
            return _ensure(c, node)
        case expr.Cast():
            if not fits(node.operand, node.type):
                f.pin()
            return value(c, node.operand)
        case expr.Table():
            result = f.counter()
            decide(c, node, lambda chosen: f.set(result, value(c, chosen)))
            return result
        case expr.Charge():
            if not c.quiet:
                f.add(c.layout.work, node.amount)
                c.fail(node.fault, c.layout.work > limits.WORK_PER_MOVE)
            return I32.of(1)
        case expr.Size(items=expr.Cards(zone=zone)) if c.program.tells_twins_apart:
            return c.layout.sizes[value(c, zone)]
        case expr.Size():
            return lists.items(c, node.items).length
        case expr.Item():
            return _item(c, node)
        case expr.Find():
            return _find(c, node)
        case expr.Fold():
            return folds.reduced(c, node)
        case _:
            assert_never(node)


def decide(c: Code, table: expr.Table, use: Callable[[Expr], None]) -> None:
    """Runs `use` on the value of the row that decides."""
    with c.f.block() as decided:
        for row in reversed(table.rows):
            with c.scope(), c.f.when(value(c, row.when)):
                c.fire(row.rule)
                use(row.value)
                c.f.jump(decided)


def ordinal(c: Code, number: I32, kind: Scalar) -> I32:
    """A value's place among `values_of(kind)`."""
    place = number - kind.low
    if not kind.optional:
        return place
    count, place = max(0, kind.high - kind.low + 1), c.f.keep(place)
    return I32.select(place.below(count), place, count)


def overflows(number: I64) -> I32:
    return (number - limits.MIN_INT).below(limits.MAX_INT - limits.MIN_INT + 1).is_zero()


def _lookup(c: Code, node: expr.Lookup) -> I32:
    index, table = value(c, node.index), node.table
    if index.constant is not None:
        return I32.of(table[index.constant] if 0 <= index.constant < len(table) else NONE)
    if all(entry == place for place, entry in enumerate(table)):
        return index
    if scalar_type(node.index).optional:
        index = ordinal(c, index, Scalar(node.type.kind, 0, len(table) - 1, optional=True))
        table = (*table, NONE)
    return c.unit.memory.int_table(table)[index]


def _arithmetic(c: Code, node: expr.Arithmetic) -> I32:
    f = c.f
    left, right = value(c, node.left), value(c, node.right)
    if node.operator in ("+", "-", "*"):
        if node.fault is None:
            return _ring(node.operator, left, right)
        wide = f.keep(_ring(node.operator, left.widened(), right.widened()))
        c.fail(node.fault, overflows(wide))
        return wide.narrowed()
    left, right = f.keep(left), f.keep(right)
    if node.operator in ("min", "max"):
        return I32.select(left < right if node.operator == "min" else left > right, left, right)
    if node.fault:
        c.fail(node.fault, right.is_zero())
    return _divide(c, node, left, right)


def _ring(name: str, left: V, right: V) -> V:
    return left + right if name == "+" else left - right if name == "-" else left * right


def _divide(c: Code, node: expr.Arithmetic, left: I32, right: I32) -> I32:
    """WebAssembly rounds towards zero, and the language rounds down."""
    dividend, divisor = scalar_type(node.left), right.constant or 0
    if divisor > 0 and divisor.bit_count() == 1 and node.operator == "%":
        return left & divisor - 1
    if not divisor:
        c.f.pin()
    if dividend.low >= 0 and scalar_type(node.right).low >= 0:
        return left // right if node.operator == "//" else left % right
    remainder = c.f.keep(left.remainder(right))
    rounded_up = remainder.ne(0) & ((remainder ^ right) < 0)
    if node.operator == "//":
        return left.quotient(right) - rounded_up
    return I32.select(rounded_up, remainder + right, remainder)


def _logical(c: Code, node: expr.Logical) -> I32:
    f = c.f
    both = node.operator == "and"
    result = value(c, node.operands[0])
    for operand in node.operands[1:]:
        with f.aside() as code:
            later = value(c, operand)
        if is_cheap(code, later):
            f.paste(code)
            result = result & later if both else result | later
        else:
            result = f.variable(result)
            with f.when(result if both else result.is_zero()):
                f.paste(code)
                f.set(result, later)
    return result


def _conditional(c: Code, node: expr.If) -> I32:
    f = c.f
    condition = value(c, node.condition)
    if condition.constant is not None:
        return value(c, node.then if condition.constant else node.otherwise)
    with f.aside() as then_code:
        then = value(c, node.then)
    with f.aside() as other_code:
        other = value(c, node.otherwise)
    if is_cheap(then_code, then) and is_cheap(other_code, other):
        f.paste(then_code)
        f.paste(other_code)
        return I32.select(condition, then, other)
    result = f.counter()
    with f.either(condition):
        f.paste(then_code)
        f.set(result, then)
        f.otherwise()
        f.paste(other_code)
        f.set(result, other)
    return result


def _ensure(c: Code, node: expr.Ensure) -> I32:
    wanted, operand = node.type, kept(c, node.operand)
    if fits(node.operand, wanted.or_none()):
        allowed = operand.ne(NONE)
    else:
        allowed = (operand - wanted.low).below(max(0, wanted.high - wanted.low + 1))
    if wanted.optional:
        allowed |= operand.eq(NONE)
    c.fail(node.fault, allowed.is_zero())
    return operand


def _item(c: Code, node: expr.Item) -> I32:
    f = c.f
    items, index = lists.items(c, node.items), kept(c, node.index)
    if index.constant in (0, -1):
        return end_item(f, items, last=index.constant == -1)
    length = f.keep(items.length)
    if scalar_type(node.index).low < 0:
        index = f.keep(I32.select(index < 0, index + length, index))
    there = f.keep(index.below(length))
    if not isinstance(items, Ascending):
        return I32.select(there, items.at(f, I32.select(there, index, 0)), NONE)
    result = f.counter(NONE)
    with f.when(there):
        f.set(result, items.at(f, index))
    return result


def _find(c: Code, node: expr.Find) -> I32:
    f = c.f
    wanted, items = kept(c, node.value), lists.items(c, node.items)
    index = f.counter()
    with f.block() as found:
        with items.each(f) as item:
            f.jump(found, item.eq(wanted))
            f.add(index)
        f.set(index, NONE)
    return index
