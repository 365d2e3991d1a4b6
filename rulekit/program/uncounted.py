"""Which of Program.rules play cannot count."""

from collections.abc import Iterator

from rulekit.program.expr import Expr, Row
from rulekit.program.machine import Program, Rule
from rulekit.program.steps import Say, When
from rulekit.program.traverse import CHECKS, children, descendants, roots


def uncounted_rows(program: Program) -> set[Rule]:
    """The rows that only advice, `usual`, a `say` or `refusal`, invariants or expectations read."""
    pending, in_play = roots(program, without=("advice", "usual", *CHECKS)), set()
    while pending:
        node = pending.pop()
        if isinstance(node, Row):
            in_play.add(node.rule)
        if not (isinstance(node, Say) or (isinstance(node, When) and node.commentary)):
            pending += children(node)
    everything = descendants(*roots(program, ()), *_refusals(program))
    rows = {node.rule for node in everything if isinstance(node, Row)}
    return {program.rules[row] for row in rows - in_play}


def _refusals(program: Program) -> Iterator[Expr]:
    for action in program.written.actions:
        yield from (check.worded for check in action.require if check.worded)
        for entry in (action.when, *action.require):
            yield from (part for part in entry.refusal if not isinstance(part, str))
        for choice in action.parameters:
            yield from (part for part in choice.refusal if not isinstance(part, str))
