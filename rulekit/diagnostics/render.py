"""Diagnostics as plain text, with the source line and a caret."""

import unicodedata

from rulekit.diagnostics.diagnostic import Diagnostic
from rulekit.diagnostics.source import Span

_SHOWN_WIDTH = 120
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """`text` on one line and without control characters, so it cannot steer a terminal."""
    return text if text.isprintable() else "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character in "\t\n":
        return " "
    unsafe = unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
    return "\ufffd" if unsafe or character in _BIDI_CONTROLS else character


def render(diagnostic: Diagnostic) -> str:
    gutter = len(str(max([diagnostic.line, *(note.span.line for note in diagnostic.notes)])))
    lines = [f"{diagnostic.severity}[{diagnostic.code}]: {printable(diagnostic.message)}"]
    lines += _excerpt(diagnostic.span, "^", diagnostic.hint, gutter)
    for note in diagnostic.notes:
        lines += _excerpt(note.span, "-", note.message, gutter)
    lines += [f"{' ' * (gutter + 2)}= {printable(line)}" for line in diagnostic.values]
    return "\n".join(lines)


def _excerpt(span: Span, mark: str, label: str | None, gutter: int) -> list[str]:
    margin = " " * (gutter + 1)
    if not span.source.text:
        place = [f"{margin}--> {printable(span.file)}"]
        return [*place, f"{margin} = {printable(label)}"] if label else place
    text, start = span.source.line(span.line), span.column - 1
    if len(text) > _SHOWN_WIDTH:
        cut = max(0, start - _SHOWN_WIDTH // 2)
        more = "..." if len(text) > cut + _SHOWN_WIDTH else ""
        lead = "..." if cut else ""
        text, start = lead + text[cut : cut + _SHOWN_WIDTH] + more, start - cut + len(lead)
    text = printable(text)
    marks = mark * max(1, _width(text[start : start + span.end - span.start].rstrip()))
    return [
        f"{margin}--> {printable(str(span))}",
        f"{margin} |",
        f" {span.line:>{gutter}} | {text}".rstrip(),
        f"{margin} | {' ' * _width(text[:start])}{marks} {printable(label or '')}".rstrip(),
    ]


def _width(text: str) -> int:
    """Terminal columns: accents take none, and East Asian letters two."""
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )
