"""Which vars matter to a listener, and sentences about their changes."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby

from rulekit.narrate import english
from rulekit.narrate.lines import Line, Phrase, joined, phrase, sentence
from rulekit.narrate.wording import Wording, owner_of
from rulekit.program import Program, expr
from rulekit.program.board import VarCell
from rulekit.program.types import Kind, Scalar
from rulekit.program.walk import Node, descendants


def vars_read(program: Program, *roots: Node) -> frozenset[str]:
    """The names of the vars that expressions or steps read."""
    return frozenset(
        cell.family.name
        for node in descendants(*roots)
        if isinstance(node, expr.Cell) and isinstance(index := node.index.type, Scalar)
        for cell in program.cells[max(0, index.low) : index.high + 1]
    )


@lru_cache(maxsize=16)
def scoring_vars(program: Program) -> frozenset[str]:
    return vars_read(program, program.ending.score.value)


def var_value(cell: VarCell, value: object, wording: Wording) -> Phrase:
    return wording.value(cell.family.type.kind, "none" if value is None else str(value))


def tell_changes(changes: Mapping[str, object], wording: Wording, *, named: bool) -> list[Line]:
    """Sentences for the new values, by cell name, of the vars that make up the score.

    With `named`, also for those that hold a suit, a player or the like. Other counters and flags
    are taken for bookkeeping.
    """
    program = wording.program
    cells = [
        cell
        for cell in program.cells
        if changes.get(cell.name) is not None
        and not cell.family.aside
        and (
            cell.family.name in scoring_vars(program)
            or (named and cell.family.type.kind not in (Kind.INT, Kind.BOOL))
        )
    ]
    lines = []
    for name, group in groupby(cells, key=lambda cell: cell.family.name):
        told = [_entry(cell, changes[cell.name], wording) for cell in group]
        lines.append(sentence("detail", english.words(name), ": now ", joined(told, ", ")))
    return lines


def _entry(cell: VarCell, value: object, wording: Wording) -> Phrase:
    owner = owner_of(cell)
    labels = [wording.holder(*owner) if owner else [], wording.subscripts(cell)]
    label = joined(filter(None, labels), " ")
    return phrase(var_value(cell, value, wording), " for " * bool(label), label)
