"""Raises the length limit of a `choose` list from LIST_LENGTH to MOVE_IDS."""

from dataclasses import replace

from rulekit import limits
from rulekit.check import build
from rulekit.check.cost import estimate
from rulekit.program import expr as e
from rulekit.program.facts import list_type
from rulekit.program.types import ListOf


def with_room_for_amounts(options: e.Expr) -> e.Expr:
    """The same list, without its run-time length check if it is sure to fit in MOVE_IDS."""
    item = list_type(options).item

    def sized(node: e.Range | e.Concat | e.Fold, longest: int) -> e.Expr:
        if not limits.LIST_LENGTH < longest <= limits.MOVE_IDS:
            return options
        return replace(node, type=ListOf(item, longest), fault=None)

    def either(*sides: e.Expr) -> ListOf:
        return ListOf(item, max(map(build.max_length, sides)))

    match options:
        case e.Range():
            return sized(options, item.high - item.low + 1)
        case e.Concat():
            left, right = map(with_room_for_amounts, (options.left, options.right))
            longest = build.max_length(left) + build.max_length(right)
            return sized(replace(options, left=left, right=right), longest)
        case e.Fold(reducer="list" | "sorted"):
            clauses = tuple(
                replace(each, items=with_room_for_amounts(each.items))
                if isinstance(each, e.Each)
                else each
                for each in options.clauses
            )
            return sized(replace(options, clauses=clauses), estimate.rounds(clauses))
        case e.Reversed():
            items = with_room_for_amounts(options.items)
            return e.Reversed(either(items), items)
        case e.Difference():
            left = with_room_for_amounts(options.left)
            return replace(options, type=either(left), left=left)
        case e.Let():
            body = with_room_for_amounts(options.body)
            return replace(options, type=either(body), body=body)
        case e.If():
            then, otherwise = map(with_room_for_amounts, (options.then, options.otherwise))
            return e.If(either(then, otherwise), options.condition, then, otherwise)
        case e.Table():
            rows = tuple(
                replace(row, value=with_room_for_amounts(row.value)) for row in options.rows
            )
            return e.Table(either(*(row.value for row in rows)), rows)
    return options
