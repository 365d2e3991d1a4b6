"""A mistake as data, and the list that gathers them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rulekit.diagnostics.source import Span

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Note:
    """A second place that helps to explain a diagnostic."""

    message: str
    span: Span


@dataclass(frozen=True, slots=True)
class Diagnostic:
    severity: Severity
    code: str
    message: str
    span: Span
    hint: str | None = None
    notes: tuple[Note, ...] = ()
    # The parts of a condition that failed, with their values, as indented lines.
    values: tuple[str, ...] = ()

    @property
    def file(self) -> str:
        return self.span.file

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    def to_json(self) -> dict[str, object]:
        end_line, end_column = self.span.source.locate(self.span.end)
        return {
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            **_place(self.span),
            "end_line": end_line,
            "end_column": end_column,
            "hint": self.hint,
            "notes": [{"message": note.message, **_place(note.span)} for note in self.notes],
        } | ({"values": list(self.values)} if self.values else {})


def _place(span: Span) -> dict[str, object]:
    return {"file": span.file, "line": span.line, "column": span.column}


class Diagnostics:
    """Gathers diagnostics, keeping the first of each code at each place."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, Span], Diagnostic] = {}
        self.has_errors = False

    def __copy__(self) -> "Diagnostics":
        twin = Diagnostics()
        twin._found, twin.has_errors = dict(self._found), self.has_errors
        return twin

    def add(self, diagnostic: Diagnostic) -> None:
        self._found.setdefault((diagnostic.code, diagnostic.span), diagnostic)
        self.has_errors |= diagnostic.severity == "error"

    def error(
        self,
        code: str,
        message: str,
        span: Span,
        hint: str | None = None,
        notes: tuple[Note, ...] = (),
    ) -> None:
        self.add(Diagnostic("error", code, message, span, hint, notes))

    def warning(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        self.add(Diagnostic("warning", code, message, span, hint))

    def __len__(self) -> int:
        return len(self._found)

    def __iter__(self) -> Iterator[Diagnostic]:
        """In reading order, file by file."""
        return iter(sorted(self._found.values(), key=lambda d: (d.file, d.span.start)))
