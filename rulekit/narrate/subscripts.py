"""Which of the numbers in a move pick one of several piles, as `spot` does in `meld[spot]`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from rulekit.engine.events import Said, Value
from rulekit.program import Program, expr, steps
from rulekit.program.board import Zone
from rulekit.program.traverse import descendants, roots
from rulekit.program.types import Kind

# A `say` as events have it, with None in the place of each value.
_Shape = tuple[str | None, ...]


@lru_cache(maxsize=16)
def subscripted_by(program: Program) -> Mapping[int, Zone]:
    """By the slot of each int that serves as a zone's subscript: one of the zones that it picks."""
    return {
        slot: program.zones[node.type.low]
        for node in descendants(*roots(program.written))
        if isinstance(node, expr.Arithmetic) and node.type.kind is Kind.ZONE
        for slot in _slots(node)
    }


def _slots(index: expr.Expr) -> Iterator[int]:
    """An index is a family's first, plus each subscript times its stride."""
    while isinstance(index, expr.Arithmetic) and index.operator == "+":
        term, index = index.right, index.left
        if isinstance(term, expr.Arithmetic) and term.operator == "*":
            term = term.left
        while isinstance(term, expr.Ensure):
            term = term.operand
        if isinstance(term, expr.Local) and getattr(term.type, "kind", None) is Kind.INT:
            yield term.slot


def renumbered(said: Said, program: Program, first: int) -> Said:
    """The `say`, with the subscripts that it quotes counting from `first`."""
    shape = tuple(part if isinstance(part, str) else None for part in said.parts)
    parts = list(said.parts)
    for index in _quoted_subscripts(program).get(shape, ()) if first else ():
        match parts[index]:
            case Value("int", (str(text),)) if text.isdecimal():
                parts[index] = Value("int", (str(int(text) + first),))
    return replace(said, parts=tuple(parts))


@lru_cache(maxsize=16)
def _quoted_subscripts(program: Program) -> Mapping[_Shape, set[int]]:
    # A choice that does not start at 0 has numbers that mean something to its author.
    chosen = {p.slot for action in program.written.actions for p in action.parameters if not p.low}
    slots, found = chosen & set(subscripted_by(program)), dict[_Shape, set[int]]()
    for say in descendants(*roots(program.written)):
        if isinstance(say, steps.Say):
            shape = tuple(part if isinstance(part, str) else None for part in say.parts)
            quoted = {
                index
                for index, part in enumerate(say.parts)
                if not isinstance(part, str)
                and isinstance(part.value, expr.Local)
                and part.value.slot in slots
            }
            found[shape] = found.get(shape, quoted) & quoted
    return found
