"""Common subexpression elimination, and loop-invariant code motion."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import Any, get_args

from rulekit.optimise.rewrite import DEEPEST, PassContext, is_trivial, substitute
from rulekit.program import expr
from rulekit.program.expr import Expr, constant_items
from rulekit.program.facts import Summary
from rulekit.program.traverse import Node, children, rebuild, structure
from rulekit.program.types import Scalar

_EXPRESSIONS = get_args(Expr)
_SHARED_NODES = 5
_MOST_NODES = 5_000


def hoist(ctx: PassContext, node: Any) -> Any:
    """Moves each generator's loop-invariant subexpressions out of it."""
    if isinstance(node, expr.Fold) and ctx.facts(node).size <= _MOST_NODES:
        inside = children(node)[1:]
        parts = _candidates(ctx, node, inside, lambda _: True, outermost=True)
        if groups := _alike(parts):
            bound = _bind(ctx, node, groups)
            if bound is not node:
                return _under_lets(bound, lambda part: rebuild(part, partial(hoist, ctx)))
    return rebuild(node, partial(hoist, ctx))


def _under_lets(node: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(node, expr.Let):
        return expr.Let(node.type, node.slot, change(node.value), _under_lets(node.body, change))
    return change(node)


def share(ctx: PassContext, node: Expr, *, loops_only: bool = False) -> Expr:
    """Binds repeated subexpressions before the whole expression, largest first."""

    def worth_it(facts: Summary) -> bool:
        return facts.loops or (not loops_only and facts.size >= _SHARED_NODES)

    if ctx.facts(node).size > _MOST_NODES:
        return node
    while True:
        parts = _candidates(ctx, node, children(node), worth_it, outermost=False)
        repeated = [group for group in _alike(parts) if len(group) > 1]
        if not repeated:
            return node
        bound = _bind(ctx, node, [max(repeated, key=lambda group: ctx.facts(group[0]).size)])
        if bound is node:
            return node
        node = bound


def without_aliases(ctx: PassContext, node: Expr) -> Expr:
    """Copy propagation: drops each `Let` that only renames a slot."""
    while isinstance(node, expr.Let) and isinstance(node.value, expr.Local):
        node = substitute(ctx.facts, node.body, {node.slot: node.value})
    return rebuild(node, partial(without_aliases, ctx)) if ctx.facts(node).binds else node


def _candidates(
    ctx: PassContext,
    whole: Node,
    within: Sequence[Node],
    worth_it: Callable[[Summary], bool],
    *,
    outermost: bool,
) -> Iterator[Expr]:
    """The subexpressions that are safe to evaluate before `whole`."""
    in_scope = ctx.facts(whole).reads
    pending: list[Any] = list(reversed(within))
    while pending:
        part = pending.pop()
        facts = ctx.facts(part)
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
        groups[structure(part)].append(part)
    return list(groups.values())


def _bind(ctx: PassContext, node: Expr, groups: list[list[Expr]]) -> Expr:
    """`node` inside a `Let` for each group of equal parts, or as it is if that is too deep."""
    if ctx.facts(node).depth + len(groups) > DEEPEST:
        return node
    slots = [expr.Local(group[0].type, ctx.new_slot()) for group in groups]
    readers = {id(part): slot for group, slot in zip(groups, slots, strict=True) for part in group}

    def visit(part: Any) -> Any:
        return readers.get(id(part)) or rebuild(part, visit)

    result: Expr = rebuild(node, visit)
    for group, slot in zip(groups, slots, strict=True):
        result = expr.Let(node.type, slot.slot, group[0], result)
    return result
