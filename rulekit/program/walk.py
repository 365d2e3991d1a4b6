"""Visiting and rebuilding trees of expressions and steps, whatever their node types."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from typing import Any, TypeVar, get_args

from rulekit.program import expr, steps

Node = expr.Expr | expr.Clause | expr.Row | steps.Step | steps.Placeholder
N = TypeVar("N", bound=Node)

_NODE_WORDS = ("Expr", "Clause", "Row", "Step", "Placeholder")
_BRANCHES: dict[type, tuple[str, ...]] = {
    kind: tuple(f.name for f in fields(kind) if any(word in str(f.type) for word in _NODE_WORDS))
    for kind in get_args(Node)
}


def children(node: Node) -> list[Node]:
    """The nodes directly inside `node`, in field order."""
    found: list[Node] = []
    for name in _BRANCHES[type(node)]:
        value = getattr(node, name)
        if type(value) is tuple:
            found += [item for item in value if type(item) is not str]
        elif value is not None:
            found.append(value)
    return found


def descendants(*roots: Node) -> Iterator[Node]:
    """The roots and every node inside them, parents first."""
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(children(node))


def rebuild(node: N, change: Callable[[Any], Any]) -> N:
    """`node` with `change` applied to each of its children."""
    changed: dict[str, Any] = {}
    for name in _BRANCHES[type(node)]:
        value = getattr(node, name)
        if type(value) is tuple:
            changed[name] = tuple(item if type(item) is str else change(item) for item in value)
        elif value is not None:
            changed[name] = change(value)
    return replace(node, **changed) if changed else node


def can_fail(node: Node) -> bool:
    """Whether evaluating `node` may raise a rule error or charge work."""
    return any(
        isinstance(inner, expr.NextSeat) or getattr(inner, "fault", None) is not None
        for inner in descendants(node)
    )
