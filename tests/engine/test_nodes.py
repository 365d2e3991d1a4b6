"""What the rest of the compiler takes on trust from the declarations of nodes."""

from dataclasses import fields
from typing import get_args, get_type_hints

import pytest

from rulekit.program import expr
from rulekit.program.node import DECLARED
from rulekit.program.traverse import Node, structure
from rulekit.program.types import INT, ListOf

KINDS = get_args(Node)


def holds_nodes(hint):
    return hint in KINDS or any(map(holds_nodes, get_args(hint)))


def test_every_declared_node_is_in_the_unions():
    assert set(DECLARED) == set(KINDS)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_a_node_declares_all_its_children_in_order(kind):
    hints = get_type_hints(kind)
    held = tuple(field.name for field in fields(kind) if holds_nodes(hints[field.name]))
    assert DECLARED[kind].children == held


def test_structure_ignores_only_the_numbers_of_bound_slots():
    def total(slot, reducer="sum", source=9):
        loop = expr.Each(slot, expr.Local(ListOf(INT, 3), source))
        return structure(expr.Fold(INT, reducer, (loop,), expr.Local(INT, slot), None, None))

    assert total(1) == total(2)
    assert len({total(1), total(1, "max"), total(1, source=8)}) == 3
