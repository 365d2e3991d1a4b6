"""Static types. Every scalar value is an int; its type says what the int stands for."""

from dataclasses import dataclass, replace
from enum import Enum

from rulekit import limits

NONE = -(2**31)


class Kind(Enum):
    INT = "int"
    BOOL = "bool"  # 0 or 1, and never none
    RANK = "rank"  # an index into Deck.ranks
    SUIT = "suit"  # an index into Deck.suits
    CARD = "card"  # one physical card: an index into Deck.cards
    FACE = "face"  # an index into Deck.faces
    TWIN = "twin"  # only as an argument: an index into Deck.twins
    PLAYER = "player"
    TEAM = "team"
    ZONE = "zone"  # an index into Program.zones
    CHOICE = "choice"  # an index into Program.choices
    NOTHING = "none"  # the literal `none`, and the items of `[]`


@dataclass(frozen=True, slots=True)
class Scalar:
    """The value is from `low` to `high`, or NONE if it is optional.

    Engines may rely on the bounds. They are empty (`low > high`) if there is no such value.
    """

    kind: Kind
    low: int
    high: int
    optional: bool = False

    def or_none(self) -> "Scalar":
        return self if self.optional else replace(self, optional=True)

    def required(self) -> "Scalar":
        return replace(self, optional=False) if self.optional else self


@dataclass(frozen=True, slots=True)
class ListOf:
    """An immutable flat list. A list is never none, though its items may be."""

    item: Scalar
    max_length: int


Type = Scalar | ListOf

BOOL = Scalar(Kind.BOOL, 0, 1)
INT = Scalar(Kind.INT, limits.MIN_INT, limits.MAX_INT)
NOTHING = Scalar(Kind.NOTHING, 0, -1, optional=True)
