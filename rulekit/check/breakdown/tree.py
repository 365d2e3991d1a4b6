"""A breakdown as data, as lines and as JSON."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rulekit.diagnostics import Span

PartKind = Literal[
    "value", "item", "row", "move", "when", "choose", "require", "last_resort", "ending"
]


@dataclass(frozen=True, slots=True)
class Breakdown:
    """`subject` is an expression or a name, and `verdict` what is said of it: "is 3".

    `value` is JSON data. `place` is where a definition, row or condition stands. A `needed` part
    stays even if it has been shown before.
    """

    kind: PartKind
    subject: str
    verdict: str
    value: object = None
    place: Span | None = None
    parts: tuple["Breakdown", ...] = ()
    error: str | None = None
    needed: bool = False

    def to_json(self) -> dict[str, object]:
        place = self.place
        return {
            "kind": self.kind,
            "subject": self.subject,
            "verdict": self.verdict,
            "value": self.value,
            "error": self.error,
            "file": place and place.file,
            "line": place and place.line,
            "parts": [part.to_json() for part in self.parts],
        }


def without_repeats(parts: Iterable[Breakdown]) -> tuple[Breakdown, ...]:
    """Leaves out each value that is as it was when last shown, and has nothing new under it."""
    shown: dict[str, object] = {}

    def kept(some: Iterable[Breakdown]) -> Iterator[Breakdown]:
        for part in some:
            said = part.value, part.error
            is_news = part.subject not in shown or shown[part.subject] != said
            shown[part.subject] = said
            inner = tuple(kept(part.parts))
            if is_news or inner or part.needed or part.kind != "value":
                yield replace(part, parts=inner)

    return tuple(kept(parts))


def outline(parts: Iterable[Breakdown], indent: str = "") -> Iterator[str]:
    for part in parts:
        place = f"  ({part.place.file}:{part.place.line})" if part.place else ""
        yield f"{indent}{part.subject} {part.verdict}".rstrip() + place
        yield from outline(part.parts, indent + "  ")
