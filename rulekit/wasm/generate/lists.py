"""Code for expressions whose value is a list."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import assert_never

from rulekit import limits
from rulekit.program import expr
from rulekit.program.expr import Expr, constant_items
from rulekit.program.facts import list_type, scalar_type
from rulekit.program.types import Kind
from rulekit.wasm.assembly import I32, Bits, Fragment
from rulekit.wasm.generate import folds, known, rearrange, scalars, split_function, zones
from rulekit.wasm.generate.context import Code
from rulekit.wasm.generate.difference import difference
from rulekit.wasm.generate.sequences import Ascending, Builder, IntRange, Sequence, Stored, stored


def items(c: Code, node: Expr) -> Sequence:
    """Writes the code for a list. The result is good until the next step."""
    if (known := constant_items(node)) is not None:
        return _constant(c, known)
    if split_function.is_due(c) and c.facts(node).size >= split_function.SMALLEST_PART:
        return _built_elsewhere(c, node)
    return _items(c, node)


def _built_elsewhere(c: Code, node: Expr) -> Stored:
    array = c.f.scratch(list_type(node).max_length)

    def write(there: Code) -> I32:
        length = there.f.counter()
        with _items(there, node).each(there.f) as item:
            there.f.set(array[length], item)
            there.f.add(length)
        return length

    return Stored(array, I32.of(0), split_function.elsewhere(c, c.facts(node).reads, write))


def _items(c: Code, node: Expr) -> Sequence:
    assert not isinstance(node, expr.ScalarExpr)
    match node:
        case expr.Local():
            return c.lists[node.slot]
        case expr.Let():
            scalars.bind(c, node.slot, node.value)
            return items(c, node.body)
        case expr.If():
            return _conditional(c, node)
        case expr.Cards():
            return zones.cards(c, zones.zone(c, node.zone))
        case expr.Range():
            return run_of(c, node)
        case expr.Slice():
            return _slice(c, node)
        case expr.Difference():
            return difference(c, node, items(c, node.left), items(c, node.right))
        case expr.Fold(reducer="min" | "max"):
            return folds.best(c, node)
        case expr.Fold():
            return folds.collected(c, node)
        case _:
            result = Builder(c.f, list_type(node).max_length)
            with c.scope():
                _build(c, node, result)
            return result.built()


def _build(
    c: Code,
    node: expr.Items | expr.Table | expr.Concat | expr.Reversed | expr.Distinct | expr.Known,
    result: Builder,
) -> None:
    f = c.f
    match node:
        case expr.Items():
            for item in node.items:
                with c.scope():
                    result.append(scalars.value(c, item))
        case expr.Table():
            scalars.decide(c, node, lambda chosen: result.extend(items(c, chosen)))
        case expr.Concat():
            left, right = items(c, node.left), items(c, node.right)
            if node.fault:
                c.fail(node.fault, left.length + right.length > limits.LIST_LENGTH)
            result.extend(left)
            result.extend(right)
        case expr.Reversed():
            source = stored(f, items(c, node.items), node.type.max_length)
            with f.count(-1, source.length - 1, -1) as index:
                result.append(source.at(f, index))
        case expr.Distinct():
            rearrange.distinct(c, items(c, node.items), node.type, result)
        case expr.Known():
            known.faces(c, node, result)
        case _:
            assert_never(node)


@contextmanager
def each(c: Code, node: Expr) -> Iterator[I32]:
    """Loops over a list, without building it if it can. The body must not fail or leave."""
    if isinstance(node, expr.Fold) and node.reducer == "list" and not node.fault:
        with folds.rounds(c, node.clauses):
            yield scalars.kept(c, node.element)
    else:
        with items(c, node).each(c.f) as item:
            yield item


def _constant(c: Code, values: list[int]) -> Sequence:
    first, length = values[0] if values else 0, I32.of(len(values))
    if values == list(range(first, first + len(values))):
        return IntRange(I32.of(first), length)
    return Stored(c.unit.memory.int_table(values), I32.of(0), length)


def run_of(c: Code, node: expr.Range) -> IntRange:
    low, high = scalars.kept(c, node.low), scalars.kept(c, node.high)
    if node.fault:
        c.fail(node.fault, high.widened() - low.widened() >= limits.LIST_LENGTH)
    return IntRange(low, c.f.keep(I32.select(high < low, 0, high - low + 1)))


def _conditional(c: Code, node: expr.If) -> Sequence:
    f = c.f
    condition = scalars.kept(c, node.condition)
    sides: list[tuple[Fragment, Sequence]] = []
    for side in (node.then, node.otherwise):
        with f.aside() as code:
            sides.append((code, items(c, side)))
    (then_code, then), (other_code, other) = sides
    sets = [_as_set(c, side) for side in (then, other)]
    if sets[0] and sets[1] and list_type(node).item.kind is Kind.CARD:
        if scalars.is_cheap(then_code) and scalars.is_cheap(other_code):
            f.paste(then_code)
            f.paste(other_code)
            return Ascending(sets[0].if_else(condition, sets[1]).kept(f))
        chosen = Bits.of(0, c.layout.card_words).variable(f)
        with f.aside(then_code):
            chosen.assign(f, sets[0])
        with f.aside(other_code):
            chosen.assign(f, sets[1])
        _branch(c, condition, then_code, other_code)
        return Ascending(chosen)
    result = Builder(f, list_type(node).max_length)
    for code, side_items in sides:
        with f.aside(code):
            # The side's own code may have used the same local.
            f.set(result.length, 0)
            result.extend(side_items)
    _branch(c, condition, then_code, other_code)
    return result.built()


def _branch(c: Code, condition: I32, then: Fragment, other: Fragment) -> None:
    with c.f.either(condition):
        c.f.paste(then)
        c.f.otherwise()
        c.f.paste(other)


def _as_set(c: Code, sequence: Sequence) -> Bits | None:
    if isinstance(sequence, Ascending):
        return sequence.members
    return Bits.of(0, c.layout.card_words) if sequence.length.constant == 0 else None


def _slice(c: Code, node: expr.Slice) -> Sequence:
    f = c.f
    source, count = items(c, node.items), scalars.kept(c, node.count)
    length = f.keep(source.length)
    if scalar_type(node.count).low < 0:
        count = f.keep(I32.select(count < 0, 0, count))
    count = f.keep(I32.select(count < length, count, length))
    cut = count if node.operator in ("take", "drop") else f.keep(length - count)
    front = node.operator in ("take", "drop_last")
    match source:
        case Ascending(members=cards):
            before = Bits.of(0, cards.width).variable(f)
            before.assign(f, cards)
            with f.when(cut < length):
                before.assign(f, cards & Bits.below(f.keep(cards.nth(f, cut)), cards.width))
            return Ascending(before if front else (cards - before).kept(f))
        case IntRange():
            return (
                IntRange(source.first, cut) if front else IntRange(source.first + cut, length - cut)
            )
        case Stored() if front:
            return replace(source, length=cut, members=None)
        case Stored():
            start = f.keep(source.start + cut)
            return replace(source, start=start, length=length - cut, members=None)
