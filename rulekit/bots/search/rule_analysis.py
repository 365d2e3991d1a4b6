"""Static analysis of a game's rules for the search bot."""

from collections.abc import Iterable

from rulekit.program import Program
from rulekit.program.expr import CardVar, Cell
from rulekit.program.facts import scalar_type
from rulekit.program.traverse import Node, descendants, roots


def advice_remembers(program: Program) -> bool:
    """Whether the advice reads a var that nothing else does, in a game of several players.

    Such a var records what the players have revealed. Determinization ignores it, so rollouts
    cannot show what the advice is worth.
    """
    advice = [action.advice for action in program.actions]
    advising = set(map(id, advice))
    rest = (root for root in roots(program) if id(root) not in advising)
    return program.players > 1 and bool(_cells_read(advice) - _cells_read(rest))


def _cells_read(nodes: Iterable[Node]) -> set[tuple[type, int]]:
    """The indexes of the cells, and of the columns of vars on cards."""
    bounds = {
        (type(node), scalar_type(node.index if isinstance(node, Cell) else node.column))
        for node in descendants(*nodes)
        if isinstance(node, Cell | CardVar)
    }
    return {(sort, n) for sort, bound in bounds for n in range(bound.low, bound.high + 1)}
