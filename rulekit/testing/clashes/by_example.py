"""Runs the house rules' examples on the stack, and finds who is to blame when one fails."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rulekit.diagnostics import Diagnostic, Note, Span
from rulekit.syntax.model import Example
from rulekit.syntax.yaml.tree import MappingNode, Pair
from rulekit.testing.clashes.acceptances import Acceptances
from rulekit.testing.clashes.pasting import how_to_accept
from rulekit.testing.clashes.results import Clash, InheritedExample
from rulekit.testing.clashes.stack import Path, Rules, Stack
from rulekit.testing.clashes.trials import Result, Trials, makes_moves
from rulekit.testing.findings import Case, Finding

_WORDS = ("about", "refusal", "before", "say", "advice")
_LIKELIEST = ("rules", "effects")


@dataclass
class ExampleCheck:
    """With `blame_lines`, a clash is traced to one entry, which takes a compile for each."""

    stack: Stack
    acceptances: Acceptances
    blame_lines: bool
    clashes: list[Clash] = field(default_factory=list)
    changed: list[InheritedExample] = field(default_factory=list)
    not_run: list[InheritedExample] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)
    examples: int = 0
    held: int = 0
    _trials: Trials = field(default_factory=Trials)

    def run_house_rules(self) -> None:
        stack, variant = self.stack, self._variant()
        owners = [file for file in stack.house_rules if file != stack.top]
        if variant is not None and all(len(stack.parents(n)) < 2 for n in stack.house_rules):
            # Nothing is stacked, so what lies under the variant is only its base.
            owners = [file for file in owners if file >= variant]
        for file in owners:
            for example in stack.examples(file):
                self._run(file, example)

    def run_base(self) -> None:
        """Notes the examples that hold for what a single variant extends, and not for it."""
        stack = self.stack
        if (variant := self._variant()) is None:
            return
        under = stack.only(stack.parents(variant))
        for file in sorted(stack.lineages[variant]):
            for example in stack.examples(file) if under else ():
                home = stack.only([file])
                assert home and under
                # An example of the deal itself is changed by any card that is added.
                of_deal = example.given is None and not makes_moves(example)
                run = self._trials.as_written if of_deal else self._trials.fairly
                if (result := run(example, home, stack.whole)) and not run(example, home, under):
                    kept = self.changed if isinstance(result, Case) else self.not_run
                    if not any(
                        e.name == example.name.text for e in kept if e.of == stack.stem(file)
                    ):
                        kept.append(self._inherited(file, example, result))

    def _variant(self) -> int | None:
        """The last file to change any rule, unless it or one above it stacks several."""
        file = self.stack.top
        while len(parents := self.stack.parents(file)) == 1:
            if self.stack.entries(file):
                return file
            [file] = parents
        return None

    def _inherited(self, file: int, example: Example, result: Case | Finding) -> InheritedExample:
        finding = result.finding if isinstance(result, Case) else result
        return InheritedExample(example.name.text, self.stack.stem(file), finding.diagnostic)

    def _run(self, file: int, example: Example) -> None:
        stack, home = self.stack, self.stack.only([file])
        assert home
        result = self._trials.fairly(example, home, stack.whole)
        if isinstance(result, Finding):
            self.not_run.append(self._inherited(file, example, result))
            return
        self.examples += 1
        if result is None:
            self.held += 1
        elif alone := self._trials.as_written(example, home, home):
            found = self._inherited(file, example, alone).diagnostic
            message = f"`{stack.stem(file)}` fails on its own: {found.message}"
            self.warnings.append(
                Diagnostic(
                    "warning", "broken-example", message, found.span, found.hint, found.notes
                )
            )
        else:
            for culprits, case in self._culprits(file, example, home, result):
                # A variant is meant to change the one file that it extends.
                is_heir = file in stack.lineages[culprits[0]] and not stack.parents(culprits[0])[1:]
                if culprits[1:] or not is_heir:
                    self.clashes.append(self._clash(file, example, home, culprits, case))

    def _culprits(
        self, file: int, example: Example, home: Rules, on_stack: Case
    ) -> Iterator[tuple[list[int], Case]]:
        """Each house rule that breaks the example alone, or else the fewest that do together."""
        stack = self.stack
        # A file that only lists others adds nothing to them.
        suspects = [
            other
            for other in stack.house_rules
            if other not in stack.with_ancestors([file]) and stack.entries(other)
        ]

        def under(others: list[int]) -> Result:
            rules = stack.only([file, *others])
            return rules and self._trials.fairly(example, home, rules)

        # Each try is a compile, so the likeliest come first, and it stops once the rest are clear.
        named = self.acceptances.named_with(example.name.text)
        guilty: set[int] = set()
        for other in sorted(suspects, key=lambda n: stack.stem(n) not in named):
            if stack.parents(other)[1:] or not guilty.isdisjoint(stack.lineages[other]):
                continue
            if isinstance(result := under([other]), Case):
                if isinstance(under(stack.parents(other)), Case):
                    continue
                guilty.add(other)
                yield [other], result
                rest = [n for n in suspects if guilty.isdisjoint(stack.with_ancestors([n]))]
                if stack.only([file, *rest]) and under(rest) is None:
                    break
        if guilty:
            return
        needed = list(suspects)
        for other in reversed(suspects):
            if isinstance(result := under([n for n in needed if n != other]), Case):
                needed.remove(other)
                on_stack = result
        if needed:
            yield needed, on_stack

    def _clash(
        self, file: int, example: Example, home: Rules, culprits: list[int], case: Case
    ) -> Clash:
        stack, name, unmet = self.stack, example.name.text, case.finding.diagnostic
        acceptance = self.acceptances.covering(name, [file, *culprits])
        owner, *others = rules = tuple(stack.stem(n) for n in (file, *culprits))
        place = acceptance.span if acceptance else unmet.span
        hint = None
        if self.blame_lines and not acceptance:
            path, place = self._overriding(file, example, home, culprits, case)
            hint = f"without its `{path[-1].partition('(')[0]}` the example holds" if path else None
        reason = self._inherited(file, example, case).reason
        who = " and ".join(f"`{other}`" for other in others)
        verb = "together clash" if others[1:] else "clashes"
        diagnostic = Diagnostic(
            "warning",
            "clash",
            f'{who} {verb} with `{owner}`, whose example "{name}" no longer holds',
            place,
            hint,
            (Note(reason, unmet.span),),
        )
        about = (acceptance and acceptance.about) or f"This no longer holds: {name}."
        story = () if acceptance else tuple(how_to_accept(name, rules, stack))
        return Clash("example", name, rules, about, diagnostic, bool(acceptance), story)

    def _overriding(
        self, file: int, example: Example, home: Rules, culprits: list[int], case: Case
    ) -> tuple[Path, Span]:
        """The entry of the last culprit without which the example holds, or else a likely one."""
        stack, culprit = self.stack, culprits[-1]
        entries = stack.entries(culprit)

        def without(*paths: Path) -> Result:
            rules = stack.only([file, *culprits], [(culprit, path) for path in paths])
            return self._trials.fairly(example, home, rules) if rules else case.finding

        for path in sorted(entries, key=lambda path: path[0] not in _LIKELIEST):
            if without(path) is None:
                return path, _line_of(entries[path])
        # Several break it, or others use the one that does. So they go in turn, in two rounds.
        gone: list[Path] = []
        for path in [*reversed(entries)] * 2:
            result = case.finding if path in gone else without(*gone, path)
            if result is None:
                return path, _line_of(entries[path])
            if isinstance(result, Case) and result.finding.key == case.finding.key:
                gone.append(path)
        return (), _line_of(entries[min(entries, key=lambda path: path in gone)])


def _line_of(entry: Pair) -> Span:
    """Its name or, if it changes only one key, that key."""
    pairs = entry.value.pairs if isinstance(entry.value, MappingNode) else {}
    keys = [pair.key for name, pair in pairs.items() if name not in _WORDS]
    return (keys[0] if len(keys) == 1 else entry.key).span
