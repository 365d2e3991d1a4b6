"""Expressions in other words that mean the same, and that CPython runs faster."""

from collections.abc import Iterator

from rulekit.engine.codegen.facts import Facts
from rulekit.program import expr as e
from rulekit.program.types import BOOL, ListOf
from rulekit.program.walk import descendants

_UNROLLED_ROUNDS = 6
_UNROLLED_NODES = 40


def constant_span(node: e.Expr) -> range | None:
    match node:
        case e.Range(low=e.Const(value=low), high=e.Const(value=high), fault=None):
            return range(low, high + 1)
    return None


def unrolled(facts: Facts, node: e.Fold) -> e.Expr | None:
    """A small fold over a few known items, without its loop."""
    clause, *rest = node.clauses or (None,)
    if not isinstance(clause, e.Each) or rest or facts(node).size > _UNROLLED_NODES:
        return None
    items, element = clause.items, node.element
    assert isinstance(items.type, ListOf)
    if isinstance(items, e.Items) and len(items.items) == 1:
        gives_element = node.reducer not in ("list", "sorted") and not node.key
        return e.Let(node.type, clause.slot, items.items[0], element) if gives_element else None
    span = constant_span(items)
    if not span or len(span) > _UNROLLED_ROUNDS or node.reducer not in ("any", "all"):
        return None
    inner = (part for part in descendants(element) if isinstance(part, e.Each))
    if any(constant_span(each.items) for each in inner):
        return None
    rounds = tuple(e.Let(BOOL, clause.slot, e.Const(items.type.item, n), element) for n in span)
    return e.Logical(BOOL, "or" if node.reducer == "any" else "and", rounds)


def all_zero(node: e.Compare) -> e.Expr | None:
    """`a + b == 0` as `a == 0 and b == 0`, for sizes, which then need not be counted."""
    zero = node.right
    if node.operator != "==" or not isinstance(zero, e.Const) or zero.value != 0:
        return None
    terms = list(_terms(node.left))
    if len(terms) < 2 or not all(isinstance(term, e.Size) for term in terms):
        return None
    return e.Logical(BOOL, "and", tuple(e.Compare(BOOL, "==", term, zero) for term in terms))


def _terms(node: e.Expr) -> Iterator[e.Expr]:
    if isinstance(node, e.Arithmetic) and node.operator == "+":
        yield from _terms(node.left)
        yield from _terms(node.right)
    else:
        yield node
