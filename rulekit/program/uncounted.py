"""Which of Program.rules play cannot count."""

from rulekit.program.expr import Row
from rulekit.program.machine import Program, Rule
from rulekit.program.steps import Say
from rulekit.program.traverse import CHECKS, children, descendants, roots


def uncounted_rows(program: Program) -> set[Rule]:
    """The rows that only advice, `usual`, `say` text, invariants or expectations read."""
    pending, in_play = roots(program, without=("advice", "usual", *CHECKS)), set()
    while pending:
        node = pending.pop()
        if isinstance(node, Row):
            in_play.add(node.rule)
        if not isinstance(node, Say):
            pending += children(node)
    rows = {node.rule for node in descendants(*roots(program, ())) if isinstance(node, Row)}
    return {program.rules[row] for row in rows - in_play}
