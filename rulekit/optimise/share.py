"""Works a value out once, in a new slot, where it was worked out many times."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import fields
from functools import partial
from typing import Any, get_args

from rulekit.optimise.columns import constant_items
from rulekit.optimise.facts import Summary
from rulekit.optimise.rewrite import DEEPEST, Workshop, changed, is_trivial, substitute
from rulekit.program import expr
from rulekit.program.expr import Expr
from rulekit.program.types import Scalar
from rulekit.program.walk import Node, children

_EXPRESSIONS = get_args(Expr)
_SHARED_NODES = 5
_MOST_NODES = 5_000


def hoist(shop: Workshop, node: Any) -> Any:
    """Moves out of each generator whatever is the same in all of its rounds."""
    if isinstance(node, expr.Fold) and shop.facts(node).size <= _MOST_NODES:
        inside = children(node)[1:]
        parts = _candidates(shop, node, inside, lambda _: True, outermost=True)
        if groups := _alike(parts):
            bound = _bind(shop, node, groups)
            if bound is not node:
                return _under_lets(bound, lambda part: changed(part, partial(hoist, shop)))
    return changed(node, partial(hoist, shop))


def _under_lets(node: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(node, expr.Let):
        return expr.Let(node.type, node.slot, change(node.value), _under_lets(node.body, change))
    return change(node)


def share(shop: Workshop, node: Expr, *, loops_only: bool = False) -> Expr:
    """Binds the parts that occur more than once ahead of the whole expression, largest first."""

    def worth_it(facts: Summary) -> bool:
        return facts.loops or (not loops_only and facts.size >= _SHARED_NODES)

    if shop.facts(node).size > _MOST_NODES:
        return node
    while True:
        parts = _candidates(shop, node, children(node), worth_it, outermost=False)
        repeated = [group for group in _alike(parts) if len(group) > 1]
        if not repeated:
            return node
        bound = _bind(shop, node, [max(repeated, key=lambda group: shop.facts(group[0]).size)])
        if bound is node:
            return node
        node = bound


def without_aliases(shop: Workshop, node: Expr) -> Expr:
    """Drops each `Let` that only renames a slot, as sharing what was hoisted leaves behind."""
    while isinstance(node, expr.Let) and isinstance(node.value, expr.Local):
        node = substitute(shop.facts, node.body, {node.slot: node.value})
    return changed(node, partial(without_aliases, shop)) if shop.facts(node).binds else node


def _candidates(
    shop: Workshop,
    whole: Node,
    within: Sequence[Node],
    worth_it: Callable[[Summary], bool],
    *,
    outermost: bool,
) -> Iterator[Expr]:
    """The parts that could be worked out ahead of `whole`."""
    in_scope = shop.facts(whole).reads
    pending: list[Any] = list(reversed(within))
    while pending:
        part = pending.pop()
        facts = shop.facts(part)
        if isinstance(part, _EXPRESSIONS) and facts.movable and facts.reads <= in_scope:
            if is_trivial(part) or constant_items(part) is not None:
                continue
            if worth_it(facts) and (isinstance(part.type, Scalar) or facts.loops):
                yield part
                if outermost:
                    continue
        pending += reversed(children(part))


def _alike(parts: Iterator[Expr]) -> list[list[Expr]]:
    groups: dict[Hashable, list[Expr]] = defaultdict(list)
    for part in parts:
        groups[_form(part, {})].append(part)
    return list(groups.values())


_LABELS = {
    kind: tuple(f.name for f in fields(kind) if f.name in ("operator", "reducer", "name", "table"))
    for kind in get_args(Node)
}


def _form(node: Node, renamed: dict[int, int]) -> Hashable:
    """Equal for pure nodes that differ only in the slots that they bind."""
    if isinstance(node, expr.Const):
        return node.value, node.type.kind
    if isinstance(node, expr.Local):
        return renamed.get(node.slot, node.slot)
    if isinstance(node, expr.Let | expr.Each | expr.EachSubset):
        renamed[node.slot] = -1 - len(renamed)
    labels = [getattr(node, name) for name in _LABELS[type(node)]]
    inner = [_form(child, renamed) for child in children(node)]
    return (type(node).__name__, getattr(node, "type", None), *labels, *inner)


def _bind(shop: Workshop, node: Expr, groups: list[list[Expr]]) -> Expr:
    """`node` inside a `Let` for each group of equal parts, or as it is if that is too deep."""
    if shop.facts(node).depth + len(groups) > DEEPEST:
        return node
    slots = [expr.Local(group[0].type, shop.new_slot()) for group in groups]
    readers = {id(part): slot for group, slot in zip(groups, slots, strict=True) for part in group}

    def visit(part: Any) -> Any:
        return readers.get(id(part)) or changed(part, visit)

    result: Expr = changed(node, visit)
    for group, slot in zip(groups, slots, strict=True):
        result = expr.Let(node.type, slot.slot, group[0], result)
    return result
