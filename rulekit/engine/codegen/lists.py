"""Expressions that make or read lists. A list is a tuple."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rulekit import limits
from rulekit.program import expr as e
from rulekit.program.types import NONE, Kind

if TYPE_CHECKING:
    from rulekit.engine.codegen.expressions import Expressions


def span(x: Expressions, node: e.Range) -> str:
    """Code for a Python range or a tuple."""
    if isinstance(node.low, e.Const) and isinstance(node.high, e.Const) and not node.fault:
        return x.out.constant(tuple(range(node.low.value, node.high.value + 1)))
    low, high = x.value(node.low), x.value(node.high)
    if node.fault:
        low, high = x.out.atom(low), x.out.atom(high)
        x.fail_if(f"{high} - {low} >= {limits.LIST_LENGTH}", node.fault)
    return f"range({low}, {high} + 1)"


def _cards(x: Expressions, node: e.Cards) -> str:
    held = f"s[{x.zone(node.zone)}]"
    return {True: f"members({held})", False: held, None: f"cards_in({held})"}[
        x.is_sorted(node.zone)
    ]


def _items(x: Expressions, node: e.Items) -> str:
    values = tuple(item.value for item in node.items if isinstance(item, e.Const))
    if len(values) == len(node.items):
        return x.out.constant(values)
    return "(" + "".join([f"{x.value(item)}, " for item in node.items]) + ")"


def _concat(x: Expressions, node: e.Concat) -> str:
    joined = f"({x.value(node.left)} + {x.value(node.right)})"
    if node.fault:
        joined = x.out.store(joined)
        x.fail_if(f"len({joined}) > {limits.LIST_LENGTH}", node.fault)
    return joined


def _slice(x: Expressions, node: e.Slice) -> str:
    items, cut = x.atom(node.items), x.value(node.count)
    if node.operator.endswith("_last"):
        cut = f"len({items}) - {cut}"
    cut = x.out.atom(cut)
    cut = f"({cut} if {cut} > 0 else 0)"
    return f"{items}[:{cut}]" if node.operator in ("take", "drop_last") else f"{items}[{cut}:]"


def _distinct(x: Expressions, node: e.Distinct) -> str:
    if node.type.item.kind is Kind.CARD:
        return f"distinct_cards({x.each(node.items)}, faces)"
    return f"tuple(dict.fromkeys({x.each(node.items)}))"


def _size(x: Expressions, node: e.Size) -> str:
    if isinstance(node.items, e.Cards) and x.is_sorted(node.items.zone):
        return f"s[{x.zone(node.items.zone)}].bit_count()"
    return f"len({x.each(node.items)})"


def _item(x: Expressions, node: e.Item) -> str:
    items, index = x.atom(node.items), x.atom(node.index)
    if isinstance(node.index, e.Const):
        at = node.index.value
        there = items if at in (0, -1) else f"len({items}) > {at if at > 0 else -at - 1}"
    else:
        there = f"-len({items}) <= {index} < len({items})"
    return f"({items}[{index}] if {there} else {NONE})"


def _find(x: Expressions, node: e.Find) -> str:
    value, items = x.atom(node.value), x.atom(node.items)
    return f"({items}.index({value}) if {value} in {items} else {NONE})"


FORMS: dict[type, Callable[[Expressions, Any], str]] = {
    e.Cards: _cards,
    e.Items: _items,
    e.Range: lambda x, node: f"(*{span(x, node)},)",
    e.Concat: _concat,
    e.Slice: _slice,
    e.Reversed: lambda x, node: f"{x.value(node.items)}[::-1]",
    e.Distinct: _distinct,
    e.Size: _size,
    e.Item: _item,
    e.Find: _find,
}
