"""An expression about one card, worked out for the whole deck and remembered."""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from typing import TYPE_CHECKING, Any

from rulekit.engine.memo import Memo
from rulekit.program import expr as e
from rulekit.program.types import Scalar
from rulekit.program.walk import Node, children

if TYPE_CHECKING:
    from rulekit.engine.codegen.lean.expressions import LeanExpressions

Column = list[Any]

_MOST_ENTRIES = 8_192
_MOST_NODES = 300
# A wide int, such as a running total, is taken to have about this many values in play.
_USUAL_SPREAD = 256
_STATE = (e.Cell, e.Cards, e.NextSeat)


def inputs(x: LeanExpressions, node: e.Expr, slot: int) -> list[e.Expr] | None:
    """The scalars that, with the card in `slot`, settle the value of `node`.

    None if there is more to it than that, or if they can take too many values.
    """
    if x.facts(node).size > _MOST_NODES:
        return None
    found: list[e.Expr] = []
    outer = x.facts(node).slots - {slot}
    pending: list[Node] = [node]
    while pending:
        part = pending.pop()
        fact = x.facts(part)
        if fact.constant:
            continue
        if isinstance(part, e.Expr) and isinstance(part.type, Scalar) and fact.slots <= outer:
            found.append(part)
            continue
        is_outer_list = isinstance(part, e.Local) and part.slot in outer
        if is_outer_list or isinstance(part, _STATE) or getattr(part, "fault", None):
            return None
        pending += reversed(children(part))
    spreads = [_spread(key) for key in distinct(x, found)]
    return found if prod(spreads) <= _MOST_ENTRIES else None


def _spread(key: e.Expr) -> int:
    assert isinstance(key.type, Scalar)
    return min(max(key.type.high - key.type.low, 0) + 2, _USUAL_SPREAD)


def distinct(x: LeanExpressions, keys: list[e.Expr]) -> list[e.Expr]:
    return list({x.facts.shape(key): key for key in keys}.values())


def remembered(
    x: LeanExpressions,
    node: e.Expr,
    slot: int,
    keys: list[e.Expr],
    summarise: Callable[[Column], object],
) -> str:
    """Code for a summary of `node`'s value for each card, given its `inputs` as they are now."""
    out, unique = x.out, distinct(x, keys)
    codes = [x.value(key) for key in unique]
    names = {x.facts.shape(key): out.fresh() for key in unique}
    with x.standing_in({id(key): names[x.facts.shape(key)] for key in keys}):
        parameters = ", ".join([x.variable(slot), *names.values()])
        name = out.function(parameters, lambda: out.line(f"return {x.value(node)}"))
    cards, namespace = range(len(x.program.deck.cards)), out.namespace

    def work_out(*values: object) -> object:
        return summarise([_attempt(namespace[name], card, values) for card in cards])

    if not unique:
        return out.computed(work_out)
    if len(unique) == 1:
        return f"{out.constant(Memo(work_out, _MOST_ENTRIES))}[{codes[0]}]"
    memo = Memo(lambda values: work_out(*values), _MOST_ENTRIES)
    return f"{out.constant(memo)}[{', '.join(codes)}]"


def _attempt(function: Callable[..., object], card: int, values: tuple[object, ...]) -> object:
    try:
        return function(None, card, *values)
    except (LookupError, ArithmeticError):
        # The checker has shown that the expression is never asked about this card.
        return 0


def as_mask(column: Column) -> int:
    return sum(1 << card for card, value in enumerate(column) if value)


def as_weights(column: Column) -> tuple[tuple[int, int], ...]:
    """Each value but 0, with the mask of the cards that have it."""
    masks: dict[int, int] = {}
    for card, value in enumerate(column):
        masks[value] = masks.get(value, 0) | 1 << card
    return tuple((value, mask) for value, mask in masks.items() if value)


def projection(x: LeanExpressions, node: e.Expr, slot: int) -> tuple[int, ...] | None:
    """The value for each card, if `node` only looks the card up and never gives none."""
    match node:
        case e.Local() if node.slot == slot:
            return tuple(range(len(x.program.deck.cards)))
        case e.Cast():
            return projection(x, node.operand, slot)
        case e.Lookup() if (inner := projection(x, node.index, slot)) is not None:
            if all(0 <= index < len(node.table) and node.table[index] >= 0 for index in inner):
                return tuple(node.table[index] for index in inner)
    return None


def ascends(column: tuple[int, ...] | None) -> bool:
    return column is not None and list(column) == sorted(column)
