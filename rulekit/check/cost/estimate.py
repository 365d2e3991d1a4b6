"""Estimates the worst-case cost of expressions and steps, in operations."""

from collections.abc import Sequence
from math import comb, prod
from typing import assert_never

from rulekit import limits
from rulekit.check.values import item_of
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.traverse import Node, children
from rulekit.program.types import ListOf

CONSTANT_BUDGET = 1_000_000
# A list operation handles this many items in about the time of one other operation.
_ITEMS_PER_OPERATION = 16
# A step that emits an event costs far more than evaluating an expression.
_STEP = 20
_BEYOND_ANY_LIMIT = 10**12


def depth(root: Node) -> int:
    level, count = [root], 0
    while level:
        count += 1
        level = [child for node in level for child in children(node)]
    return count


def _length(items: e.Expr) -> int:
    return items.type.max_length if isinstance(items.type, ListOf) else 1


def rounds(clauses: Sequence[e.Clause]) -> int:
    """The most times that the innermost loop can run."""
    return min(prod(map(_repeats, clauses)), _BEYOND_ANY_LIMIT)


def _repeats(clause: e.Clause) -> int:
    if isinstance(clause, e.Only):
        return 1
    length = _length(clause.items)
    if isinstance(clause, e.Each):
        return length
    if isinstance(clause, e.EachBestGroup):
        return min(length // 3, limits.CARDS)
    sizes = item_of(clause.sizes.type)
    commonest = max(0, min(max(length // 2, sizes.low), sizes.high, length))
    return min(_length(clause.sizes) * comb(length, commonest), _BEYOND_ANY_LIMIT)


def _own_cost(node: Node) -> int:
    match node:
        case e.Range() | e.Concat() | e.Slice() | e.Reversed() | e.Cards():
            return 1 + _length(node) // _ITEMS_PER_OPERATION
        case e.Known():
            return 1 + _length(node)
        case e.Difference():
            return 1 + (_length(node.left) + _length(node.right)) // _ITEMS_PER_OPERATION
        case e.Find() | e.Distinct():
            return 1 + _length(node.items) // _ITEMS_PER_OPERATION
    return _step_cost(node) if isinstance(node, s.Step) else 1


def _step_cost(step: s.Step) -> int:
    match step:
        case s.MoveCards() | s.TurnCards():
            return _STEP + _length(step.cards)
        case s.Draw():
            return _STEP * (10 + max(0, item_of(step.count.type).high))
        case s.Shuffle() | s.Redeal() | s.Show():
            return 10 * _STEP
        case s.Assign() | s.SetCardVar() | s.Say() | s.Reverse() | s.Fire():
            return _STEP
        case s.Bind() | s.Pick() | s.Gather() | s.DealRounds() | s.When() | s.Loop() | s.While():
            return 1
        case s.Skip() | s.KeepTurn() | s.GiveTurn() | s.Goto() | s.EndGame() | s.ActAs():
            return 1
        case s.Open() | s.Announce() | s.Ask() | s.Later():
            return _STEP
        case _:
            assert_never(step)


def loop_body(loop: e.Fold | s.Loop) -> list[Node]:
    return children(loop)[len(loop.clauses) :]


def cost(node: Node, looping: bool = True) -> int:
    """The worst case in operations. Without `looping`, loops are counted up to their start."""
    if isinstance(node, s.Clearance):
        return 0
    if isinstance(node, e.Size | e.Item) and isinstance(node.items, e.Cards):
        return (
            2 + cost(node.items.zone, looping) + sum(cost(c, looping) for c in children(node)[1:])
        )
    if isinstance(node, s.While):
        one_round = 1 + sum(map(cost, children(node))) if looping else 0
        return min(1 + (limits.WHILE_ROUNDS + 1) * one_round, _BEYOND_ANY_LIMIT)
    if not isinstance(node, e.Fold | s.Loop):
        total = _own_cost(node)
        for child in children(node):
            total += cost(child, looping)
        return total
    if not looping:
        return 1 + cost(node.clauses[0], looping)
    total = 1 + sum(cost(part) for part in loop_body(node))
    for clause in reversed(node.clauses):
        total = cost(clause) + _repeats(clause) * total
    return min(total, _BEYOND_ANY_LIMIT)
