"""The results of a game's own measures and of the card report.

Pickled results name this module, so it must not move. docs/simulate.md describes each field.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rulekit.simulate.estimates import Estimate


@dataclass(frozen=True, slots=True)
class OwnMeasure:
    """One that the rule file or the caller gave. Its estimates are in `Simulation.measures`."""

    name: str
    about: str | None
    expression: str
    at: str
    type: Literal["number", "condition", "label"]
    per_seat: bool
    labels: tuple[str, ...]
    count: int
    least: int | None
    most: int | None

    def is_share(self, key: str) -> bool:
        return self.type != "number" or key == f"{self.name}.none"


@dataclass(frozen=True, slots=True)
class Split:
    """How the seats that had something fared, and the others. It is `clear` of noise, or not."""

    seats: Estimate
    wins_with: Estimate
    wins_without: Estimate
    difference: Estimate
    clear: bool

    @property
    def sure_difference(self) -> float:
        """The end of the difference's interval that is nearer to 0, or 0 if that is inside."""
        return max(self.difference.low or 0, 0) + min(self.difference.high or 0, 0)


@dataclass(frozen=True, slots=True)
class ValueGroup(Split):
    """The seats whose measure had this `value`, or one of a range of them."""

    value: str


@dataclass(frozen=True, slots=True)
class WinsBy:
    """`upper` is the top half of the seats, for a measure whose values have an order."""

    groups: tuple[ValueGroup, ...]
    upper: ValueGroup | None


@dataclass(frozen=True, slots=True)
class CardRow(Split):
    card: str
    rank: str
    title: str | None
    times: Estimate

    @property
    def label(self) -> str:
        return self.title or self.card


@dataclass(frozen=True, slots=True)
class CardReport:
    """Each use that came up has a row for every card, those that go with winning first.

    The uses that best tell seats apart come first.
    """

    by: str
    uses: Mapping[str, tuple[CardRow, ...]]
