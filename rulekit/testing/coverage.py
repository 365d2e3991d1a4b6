"""Which actions, rows, effects and exits have fired, over every setting."""

from itertools import compress

from rulekit.program import Program
from rulekit.program.machine import Rule
from rulekit.program.uncounted import uncounted_rows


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
                self._aside |= uncounted_rows(program)
        self._take_stock()
        known = self._fired | self._aside
        return None if known.issuperset(program.rules) else self._counts[program]

    def never_fired(self) -> tuple[Rule, ...]:
        """In the order of the files."""
        self._take_stock()
        rules = dict.fromkeys(rule for program in self._counts for rule in program.rules)
        known = self._fired | self._aside
        return tuple(sorted((rule for rule in rules if rule not in known), key=_place))

    def _take_stock(self) -> None:
        for program, counts in self._counts.items():
            self._fired.update(compress(program.rules, counts))
            counts[:] = [0] * len(counts)


def _place(rule: Rule) -> tuple[str, int]:
    return rule.span.file, rule.span.start
