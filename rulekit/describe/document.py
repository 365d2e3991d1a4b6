"""A document as plain data. Its strings are text, never markup: each renderer escapes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class InlineCode:
    text: str


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Card:
    """`text` is how moves write it. Only the usual four suits have a `symbol`."""

    text: str
    rank: str
    suit: str
    symbol: str

    @property
    def name(self) -> str:
        return (
            f"{self.rank} of {self.suit}"
            if self.suit and not self.symbol
            else self.rank + self.symbol
        )


Inline = str | InlineCode | Strong | Card
Line = Sequence[Inline]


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


@dataclass(frozen=True)
class Layout:
    """Cards on the table: a label and the cards, for each zone."""

    rows: Sequence[tuple[str, Sequence[Card]]]


@dataclass(frozen=True)
class Box:
    """Blocks that are set apart, and kept on one page."""

    role: Literal["example", "summary"]
    blocks: Sequence["Block"]


Block = Heading | Paragraph | Points | DocumentTable | Diagram | Layout | Box
