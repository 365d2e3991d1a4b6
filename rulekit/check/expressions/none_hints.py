"""The hint for a value that turns out to be none: it names what in the expression can be."""

from collections.abc import Iterator

from rulekit.check.values import item_of
from rulekit.program import expr as e
from rulekit.program.types import NONE, Kind

_TOP = "the top of an empty zone is none"
_MOST_REASONS = 2


def why_none(node: e.Expr) -> str:
    reasons = [*dict.fromkeys(_reasons(node, {}))]
    if reasons == [_TOP]:
        return f"{_TOP}, for one: test for that first"
    advice = "test for that first, or give a fallback with `or`"
    if None in reasons or not 0 < len(reasons) <= _MOST_REASONS:
        return advice
    return f"{', and '.join(filter(None, reasons))}: {advice}"


def _reasons(node: e.Expr, bound: dict[int, e.Expr]) -> Iterator[str | None]:
    """None stands for a reason that cannot be seen from here, as in a parameter."""
    if not item_of(node.type).optional:
        return
    inside: list[e.Expr] = []
    match node:
        case e.Let():
            inside, bound = [node.body], bound | {node.slot: node.value}
        case e.Local() if node.slot in bound:
            inside = [bound[node.slot]]
        case e.Cast() | e.Ensure():
            inside = [node.operand]
        case e.If():
            inside = [node.then, node.otherwise]
        case e.Table():
            inside = [row.value for row in node.rows]
        case e.Lookup():
            inside, index = [node.index], item_of(node.index.type)
            if NONE in node.table[max(index.low, 0) : index.high + 1]:
                yield _missing_entry(node)
        case e.Fold():
            inside = [node.element]
            yield f"`{node.reducer}` of no items is none"
        case e.Item():
            yield _missing_item(node)
            if item_of(node.items.type).optional:
                yield None
        case e.Find():
            yield "`index` of an item that is not there is none"
        case e.Cell() | e.CardVar():
            yield "a var that starts as `none` is none until it is set"
        case _:
            yield None
    for part in inside:
        yield from _reasons(part, bound)


def _missing_entry(node: e.Lookup) -> str | None:
    return {
        Kind.SUIT: "a card such as a joker has no suit",
        Kind.INT: "`number` of a rank such as `J` is none",
        Kind.FACE: "`face_with` is none for a card that is not in the deck",
    }.get(node.type.kind)


def _missing_item(node: e.Item) -> str:
    index = node.index.value if isinstance(node.index, e.Const) else None
    if index == -1 and isinstance(node.items, e.Cards):
        return _TOP
    if index in (0, -1):
        return f"an empty list has no {'last' if index else 'first'} item"
    return "an index past the end gives none"
