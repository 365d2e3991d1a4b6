"""Which actions, rows, effects and exits have fired, over every setting."""

from rulekit.program import Program
from rulekit.program.machine import Rule


class Coverage:
    def __init__(self) -> None:
        self._counts: dict[Program, list[int]] = {}

    def counts(self, program: Program) -> list[int]:
        """The tally for the states of `program` to add to."""
        return self._counts.setdefault(program, [0] * len(program.rules))

    def rules(self) -> dict[Rule, bool]:
        """Whether each rule has fired, in the order of the files."""
        fired: dict[Rule, bool] = {}
        for program, counts in self._counts.items():
            for rule, count in zip(program.rules, counts, strict=True):
                fired[rule] = count > 0 or fired.get(rule, False)
        return dict(sorted(fired.items(), key=lambda item: (item[0].span.file, item[0].span.start)))
