"""Which actions, rows, effects and exits have fired, over every setting."""

from collections.abc import Iterator
from itertools import compress

from rulekit.program import Program
from rulekit.program.expr import Row
from rulekit.program.machine import Rule, SeatExpr
from rulekit.program.steps import Say
from rulekit.program.walk import Node, children, descendants


class Coverage:
    """Rows that only advice, `say` text or tests read are left out: play does not count them."""

    def __init__(self) -> None:
        self._counts: dict[Program, list[int]] = {}
        self._fired: set[Rule] = set()
        self._aside: set[Rule] = set()

    def counts(self, program: Program) -> list[int] | None:
        """The tally for a game of `program` to add to, or None if nothing is left to learn.

        Games that count nothing run several times as fast.
        """
        if program not in self._counts:
            self._counts[program] = [0] * len(program.rules)
            if not self._fired.issuperset(program.rules):
                self._aside |= _rows_aside(program)
        self._take_stock()
        known = self._fired | self._aside
        return None if known.issuperset(program.rules) else self._counts[program]

    def rules(self) -> dict[Rule, bool]:
        """Whether each rule has fired, in the order of the files."""
        self._take_stock()
        rules = dict.fromkeys(rule for program in self._counts for rule in program.rules)
        listed = (rule for rule in rules if rule in self._fired or rule not in self._aside)
        return {rule: rule in self._fired for rule in sorted(listed, key=_place)}

    def _take_stock(self) -> None:
        for program, counts in self._counts.items():
            self._fired.update(compress(program.rules, counts))
            counts[:] = [0] * len(counts)


def _place(rule: Rule) -> tuple[str, int]:
    return rule.span.file, rule.span.start


def _rows_aside(program: Program) -> set[Rule]:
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
