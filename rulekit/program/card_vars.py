"""Vars that lie on cards. Each card has one row of values, with a column for each instance."""

from dataclasses import dataclass
from functools import cached_property

from rulekit.program.board import VarFamily
from rulekit.program.steps import Audience


@dataclass(frozen=True, slots=True)
class CardVarFamily(VarFamily):
    """Its `count` columns start at `first`. The first dimension is the card, and has size 1."""

    keep: bool


@dataclass(frozen=True, slots=True)
class Column:
    """One instance, such as `wounds` or `ruled_out.red`. `subscripts` leave out the card."""

    name: str
    family: CardVarFamily
    subscripts: tuple[int, ...]


@dataclass(frozen=True)
class CardVars:
    """Columns run from the most widely seen to the least, so a seat sees a prefix of each row.

    Rows that are in order are thus also in order of what any seat sees of them. `seen` has the
    length of that prefix for each zone and seat.
    """

    families: tuple[CardVarFamily, ...] = ()
    columns: tuple[Column, ...] = ()
    seen: tuple[tuple[int, ...], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.columns)

    @property
    def width(self) -> int:
        return len(self.columns)

    @cached_property
    def starts(self) -> list[int]:
        return [column.family.start for column in self.columns]

    @cached_property
    def public(self) -> int:
        """How many columns a spectator sees."""
        return sum(column.family.seen_by is Audience.ALL for column in self.columns)

    def row(self, values: list[int], card: int) -> list[int]:
        """One row of a table that has them end to end."""
        return values[card * self.width : (card + 1) * self.width]

    def masked(self, row: list[int], zone: int, seat: int) -> list[int]:
        """With its `start` in each column that the seat does not see in that zone."""
        return row[: self.seen[zone][seat]] + self.starts[self.seen[zone][seat] :]
