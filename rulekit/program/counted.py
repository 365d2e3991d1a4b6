"""Which of Program.rules play cannot count."""

from collections.abc import Iterator

from rulekit.program.expr import Row
from rulekit.program.machine import Program, Rule, SeatExpr
from rulekit.program.steps import Say
from rulekit.program.walk import Node, children, descendants


def rows_aside(program: Program) -> set[Rule]:
    """The rows that only advice, `say` text, invariants or expectations read."""
    checks = [*program.invariants, *(c for each in program.expectations.values() for c in each)]
    aside: list[Node] = [check.condition for check in checks]
    aside += [action.advice for phase in program.phases for action in phase.actions]
    pending, in_play = [root for root in _roots_of_play(program) if root], set()
    while pending:
        node = pending.pop()
        if isinstance(node, Say):
            aside.append(node)
            continue
        if isinstance(node, Row):
            in_play.add(node.rule)
        pending += children(node)
    rows = {node.rule for node in descendants(*aside) if isinstance(node, Row)}
    return {program.rules[row] for row in rows - in_play}


def _roots_of_play(program: Program) -> Iterator[Node | None]:
    ending = program.ending
    about_seats = [ending.score, ending.winner, ending.payoff and ending.payoff.amount]
    yield from (ending.when, *program.deal, *(zone.restock for zone in program.zones))
    for phase in program.phases:
        about_seats.append(phase.sits_out)
        yield from (phase.first, *phase.enter, *phase.turn_start, *(e.when for e in phase.exits))
        for action in phase.actions:
            yield from (action.last_resort, action.when.condition, *action.body)
            yield from (parameter.options for parameter in action.parameters)
            yield from (check.condition for check in action.require)
    yield from (each.value for each in about_seats if isinstance(each, SeatExpr))
