"""Which vars matter to a listener, and sentences about their changes."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby

from rulekit.narrate import english
from rulekit.narrate.lines import Line, Phrase, joined, phrase, sentence
from rulekit.narrate.wording import Wording, owner_of
from rulekit.program import Program, expr
from rulekit.program.board import VarCell
from rulekit.program.traverse import Node, descendants
from rulekit.program.types import Kind, Scalar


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

    With `named`, also for those that hold a suit, a player or the like, and for the score's
    flags. Other counters and flags are taken for bookkeeping.
    """
    scoring = scoring_vars(wording.program)
    cells = [c for c in wording.program.cells if changes.get(c.name) is not None]
    lines = []
    for family, group in groupby(cells, key=lambda cell: cell.family):
        kind = family.type.kind
        if family.aside or not (family.name in scoring or is_naming(kind)):
            continue
        if kind is Kind.BOOL:
            lines += [_flag(cell, bool(changes[cell.name]), wording) for cell in group if named]
        elif named or family.name in scoring:
            told = joined((_entry(cell, changes[cell.name], wording) for cell in group), ", ")
            lines.append(sentence("detail", english.words(family.name), ": now ", told))
    return lines


def is_naming(kind: Kind) -> bool:
    return kind not in (Kind.INT, Kind.BOOL)


def _flag(cell: VarCell, value: bool, wording: Wording) -> Line:
    """ "Seat 1 is marked as out"."""
    owner = owner_of(cell)
    who = wording.holder(*owner) if owner else phrase("the game")
    plural = len(who) > 1 or (owner is not None and who[0].seat == wording.you)
    mark = joined(
        filter(None, [phrase(english.words(cell.family.name)), wording.subscripts(cell)]), " "
    )
    state = " marked as " if value else " no longer marked as "
    return sentence("detail", who, " are" if plural else " is", state, mark)


def _entry(cell: VarCell, value: object, wording: Wording) -> Phrase:
    owner = owner_of(cell)
    labels = [wording.holder(*owner) if owner else [], wording.subscripts(cell)]
    label = joined(filter(None, labels), " ")
    return phrase(var_value(cell, value, wording), " for " * bool(label), label)
