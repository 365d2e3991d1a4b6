"""Replaces expressions of a few small inputs, such as a card and a suit, by lookup tables."""

from functools import partial
from math import prod
from typing import Any

from rulekit.optimise.const_eval import evaluate, inputs_of, operands
from rulekit.optimise.rewrite import PassContext, constant
from rulekit.program import expr
from rulekit.program.expr import Expr
from rulekit.program.facts import scalar_type, value_count, values_of
from rulekit.program.traverse import rebuild
from rulekit.program.types import BOOL, INT, NONE, Kind, Scalar

_MOST_ENTRIES = 4_096
_MOST_NODES = 300
# What it costs, in nodes, to index a table by one more value.
_NODES_PER_INPUT = 4


def tabulate(ctx: PassContext, node: Any) -> Any:
    """Tabulates the largest parts of an expression that are worth it."""
    if operands(node) and (table := _table(ctx, node)):
        return table
    return rebuild(node, partial(tabulate, ctx))


def _table(ctx: PassContext, node: Expr) -> Expr | None:
    facts = ctx.facts
    if facts(node).size > _MOST_NODES:
        return None
    inputs = inputs_of(node, lambda part: operands(part) is None)
    if not inputs or not all(facts(part).movable and not facts(part).loops for part in inputs):
        return None
    kinds = [scalar_type(part) for part in inputs]
    entries = prod(map(value_count, kinds))
    work = _work(node, inputs)
    if not 0 < entries <= _MOST_ENTRIES or entries * work > ctx.table_budget:
        return None
    # A condition on several values is left open, so that an engine can turn it into bit masks.
    if len(inputs) > 1 and (
        scalar_type(node).kind is Kind.BOOL or work < _NODES_PER_INPUT * len(inputs)
    ):
        return None
    if work < 2 or any(kind.high == INT.high for kind in kinds):
        return None
    ctx.table_budget -= entries * work
    # With the card first, the rest of the index is the same all through a loop over cards.
    inputs.sort(key=lambda part: scalar_type(part).kind is not Kind.CARD)
    column = evaluate(node, inputs, [values_of(scalar_type(part)) for part in inputs])
    answers = {int(answer) for answer in column if answer is not None}
    if not answers or (facts(node).fails and None in column):
        return None
    if len(answers) == 1:
        return constant(scalar_type(node), answers.pop())
    # Entries that have no value are unreachable.
    table = [max(answers) if answer is None else int(answer) for answer in column]
    present = answers - {NONE}
    kind = Scalar(scalar_type(node).kind, min(present), max(present), NONE in answers)
    inputs = [tabulate(ctx, part) for part in inputs]
    if len(inputs) == 1 and (direct := _by_value(kind, table, inputs[0])):
        return direct
    if work < _NODES_PER_INPUT * len(inputs):
        return None
    return expr.Lookup(kind, tuple(table), _index(inputs))


def _work(node: Expr, inputs: list[Expr]) -> int:
    """How many operations there are above the inputs."""
    if node in inputs or isinstance(node, expr.Const):
        return 0
    own = 3 if isinstance(node, expr.Find | expr.Item) else 1
    return own + sum(_work(operand, inputs) for operand in operands(node) or ())


def _by_value(kind: Scalar, table: list[int], only: Expr) -> Expr | None:
    """A lookup by the value itself, which gives none for none."""
    given = scalar_type(only)
    if not 0 <= given.low <= _MOST_ENTRIES:
        return None
    entries = (*[table[0]] * given.low, *(table[:-1] if given.optional else table))
    if not given.optional or table[-1] == NONE:
        return expr.Lookup(kind, entries, only)
    if kind.kind is not Kind.BOOL:
        return None
    found = expr.Lookup(Scalar(Kind.INT, 0, 1, optional=True), entries, only)
    return expr.Compare(BOOL, "!=" if table[-1] else "==", found, constant(INT, 1 - table[-1]))


def _below(count: int) -> Scalar:
    return Scalar(Kind.INT, 0, count - 1)


def _index(inputs: list[Expr]) -> Expr:
    """The place of the inputs' values in a table where the last input changes fastest."""
    first, *rest = inputs
    kind = scalar_type(first)
    count = value_count(kind)
    place: Expr = first
    if kind.optional:
        after = Scalar(Kind.INT, kind.low, kind.low + count - 1)
        is_none = expr.Compare(BOOL, "==", first, constant(kind, NONE))
        place = expr.If(after, is_none, constant(INT, after.high), place)
    if kind.low:
        place = expr.Arithmetic(_below(count), "-", place, constant(INT, kind.low), None)
    if not rest:
        return place
    later = prod(value_count(scalar_type(part)) for part in rest)
    row = expr.Arithmetic(_below(count * later), "*", place, constant(INT, later), None)
    return expr.Arithmetic(_below(count * later), "+", row, _index(rest), None)
