"""A document as plain data. Its strings are text, never markup: each renderer escapes them."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class InlineCode:
    text: str


@dataclass(frozen=True)
class Strong:
    text: str


Line = Sequence[str | InlineCode | Strong]


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True)
class Paragraph:
    line: Line


@dataclass(frozen=True)
class Point:
    line: Line
    below: Sequence["Point"] = ()


@dataclass(frozen=True)
class Points:
    points: Sequence[Point]


@dataclass(frozen=True)
class DocumentTable:
    header: Sequence[str]
    rows: Sequence[Sequence[Line]]


def table(header: Sequence[str], rows: Sequence[Sequence[Line]]) -> DocumentTable:
    """A table without its empty columns."""
    kept = [column for column in range(len(header)) if any(row[column] for row in rows)]
    return DocumentTable([header[c] for c in kept], [[row[c] for c in kept] for row in rows])


@dataclass(frozen=True)
class Arrow:
    source: int
    target: int
    label: str


@dataclass(frozen=True)
class Diagram:
    """The phases, of which play starts in the first. In an automatic one nobody moves."""

    phases: Sequence[str]
    automatic: frozenset[int]
    arrows: Sequence[Arrow]


Block = Heading | Paragraph | Points | DocumentTable | Diagram
