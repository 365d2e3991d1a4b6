"""What was found where a game's house rules meet, as data and as text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rulekit.diagnostics import Diagnostic, printable, render

ClashKind = Literal["example", "row", "effect", "exit"]


@dataclass(frozen=True, slots=True)
class Clash:
    """The first of `rules` gives way to the others, at the line of `diagnostic`.

    A file accepts it by its `name`. `about` says it to players, in that file's words if it has
    any. A clash of order that is not accepted has a `position`, and an `example` of it in YAML.
    """

    kind: ClashKind
    name: str
    rules: tuple[str, ...]
    about: str
    diagnostic: Diagnostic
    accepted: bool = False
    story: tuple[str, ...] = ()
    position: Mapping[str, Any] | None = None
    example: str | None = None

    @property
    def message(self) -> str:
        return self.diagnostic.message

    def details(self) -> Iterator[str]:
        """The lines that follow the diagnostic."""
        return iter(self.story)

    def to_json(self) -> dict[str, object]:
        names = {"kind": self.kind, "name": self.name, "rules": list(self.rules)}
        shown = {"position": self.position, "example": self.example} if self.example else {}
        return {**names, "about": self.about, **self.diagnostic.to_json(), **shown}

    def __str__(self) -> str:
        return "\n".join([render(self.diagnostic), *map(printable, self.story)])


@dataclass(frozen=True, slots=True)
class InheritedExample:
    """An example of the file `of`, and why it does not hold or cannot be set up."""

    name: str
    of: str
    diagnostic: Diagnostic

    @property
    def reason(self) -> str:
        found = self.diagnostic
        message = found.message.removeprefix(f'in "{self.name}", ')
        if found.code != "example":
            return message
        if found.span.text in message:
            return message
        if message.startswith("an expectation"):
            return f"`{' '.join(found.span.text.split())}` is false"
        return f"{message}: {found.hint}" if message.startswith("more moves") else message

    def to_json(self) -> dict[str, object]:
        return {"name": self.name, "of": self.of, **self.diagnostic.to_json()}


@dataclass(frozen=True, slots=True)
class StackReport:
    """`examples` counts the house rules' own that ran on the stack, and `held` those that held."""

    clashes: tuple[Clash, ...] = ()
    accepted: tuple[Clash, ...] = ()
    changed: tuple[InheritedExample, ...] = ()
    not_run: tuple[InheritedExample, ...] = ()
    warnings: tuple[Diagnostic, ...] = ()
    examples: int = 0
    held: int = 0

    def to_json(self) -> dict[str, object]:
        return {
            "clashes": [clash.to_json() for clash in self.clashes],
            "accepted_clashes": [clash.to_json() for clash in self.accepted],
            "changed_examples": [example.to_json() for example in self.changed],
            "examples_not_run": [example.to_json() for example in self.not_run],
        }

    def summary(self, *, changes: bool) -> Iterator[str]:
        if self.examples:
            yield f"house rules' examples: {self.held} of {self.examples} hold"
        for of in dict.fromkeys(example.of for example in self.changed if changes):
            yield f"changes these examples of {of}:"
            yield from (f"  {each.name}: {each.reason}" for each in self.changed if each.of == of)
        for reason in dict.fromkeys(example.reason for example in self.not_run):
            alike = [example for example in self.not_run if example.reason == reason]
            owners = " and ".join(dict.fromkeys(example.of for example in alike))
            which = f"{len(alike)} examples" if alike[1:] else f'"{alike[0].name}"'
            yield f"not run: {which} of {owners}, as {reason}"
        if self.accepted:
            yield "accepted clashes:"
            lines = (f"  {' with '.join(clash.rules)}: {clash.about}" for clash in self.accepted)
            yield from dict.fromkeys(lines)
