"""What a game is played with: cards, zones and vars."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from rulekit.diagnostics import Span
from rulekit.program.expr import Expr
from rulekit.program.steps import Audience
from rulekit.program.types import Kind, Scalar

SUIT_SYMBOLS = {"clubs": "♣♧", "diamonds": "♦♢", "hearts": "♥♡", "spades": "♠♤"}


@dataclass(frozen=True, slots=True)
class Suit:
    name: str
    letter: str


@dataclass(frozen=True, slots=True)
class Face:
    """`suit` is NONE for a card such as a joker. `text` is how it is written: `10H`."""

    text: str
    rank: int
    suit: int


@dataclass(frozen=True, slots=True)
class Printing:
    """What is printed on the cards of an entry of `cards`: the attributes that it gives itself."""

    title: str | None
    text: str | None
    attributes: Mapping[str, bool | int | str]


@dataclass(frozen=True)
class Deck:
    """Faces are in order of rank, then suit. `cards` has each card's face, in ascending order.

    A face may have no cards, when an option sets its copies to zero.
    """

    ranks: tuple[str, ...]
    suits: tuple[Suit, ...]
    faces: tuple[Face, ...]
    cards: tuple[int, ...]
    # By the name of the rank.
    printings: Mapping[str, Printing] = field(default_factory=dict, hash=False)

    def title(self, name: str) -> str:
        """What players call a rank, or a card without a suit: its title, or else its name."""
        printing = self.printings.get(name)
        return (printing and printing.title) or name

    @cached_property
    def has_titles(self) -> bool:
        """Whether cards have names of words, which need more than a space between them."""
        return any(printing.title for printing in self.printings.values())

    @cached_property
    def card_ranks(self) -> tuple[int, ...]:
        return tuple(self.faces[face].rank for face in self.cards)

    @cached_property
    def card_suits(self) -> tuple[int, ...]:
        return tuple(self.faces[face].suit for face in self.cards)

    @cached_property
    def twins(self) -> tuple[tuple[int, int], ...]:
        """Each face with each number of twins that may come before it in a list."""
        copies = Counter(self.cards)
        return tuple((face, n) for face in range(len(self.faces)) for n in range(copies[face] or 1))

    @cached_property
    def first_twin(self) -> tuple[int, ...]:
        """Where each face begins in `twins`."""
        return tuple(index for index, (_, before) in enumerate(self.twins) if not before)

    @cached_property
    def has_twins(self) -> bool:
        return len(set(self.cards)) < len(self.cards)


@dataclass(frozen=True, slots=True)
class Dimension:
    """One entry of `per`. A plain number has the kind INT."""

    kind: Kind
    size: int


@dataclass(frozen=True, slots=True)
class Family:
    """A declared zone or var. Its `count` instances start at `first`, last dimension fastest.

    One that is `seen_by_others` is hidden from its owner alone. Its `seen_by` is NOBODY, since no
    seat is sure to see an instance, and its instances' `viewers` say who does.
    """

    name: str
    about: str | None
    dimensions: tuple[Dimension, ...]
    first: int
    count: int
    seen_by: Audience
    seen_by_others: bool = field(default=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class ZoneFamily(Family):
    """One that someone sees is `covered_by` a step that may leave a card face down in it."""

    top_seen_by: Audience
    sorted: bool
    layout: Literal["stack", "fan", "row", "column", "aside"] | None
    lies_on: str | None
    covered_by: Span | None = None

    @property
    def columns(self) -> int | None:
        """If its `per` ends in two numbers, its instances lie in a grid of rows so long."""
        kinds = [dimension.kind for dimension in self.dimensions[-2:]]
        return self.dimensions[-1].size if kinds == [Kind.INT, Kind.INT] else None

    @property
    def is_open(self) -> bool:
        return self.seen_by is Audience.ALL

    @property
    def is_open_on_top(self) -> bool:
        return self.top_seen_by is Audience.ALL

    @property
    def is_seen(self) -> bool:
        """Whether some player sees some card of it that is not turned."""
        return self.top_seen_by is not Audience.NOBODY or self.seen_by_others

    @property
    def is_read_whole(self) -> bool:
        """Whether rules count on someone seeing its cards, so that none may lie face down."""
        return self.is_seen and not self.covered_by

    def marks(self, face_up: bool) -> bool:
        """Whether a card that is turned this way lies otherwise than the zone's other cards."""
        return not self.is_open if face_up else self.covered_by is not None


@dataclass(frozen=True, slots=True)
class VarFamily(Family):
    """`choices` lists the values of a var of named choices. One set `aside` is not displayed."""

    type: Scalar
    start: int
    choices: tuple[int, ...]
    aside: bool


@dataclass(frozen=True, slots=True)
class Zone:
    """One instance, such as `hand.0`. `viewers` and `top_viewers` are bit sets of seats.

    Whoever sees the zone sees its top card. `restock` is a list of cards; the slots that it
    binds are its own.
    """

    name: str
    family: ZoneFamily
    subscripts: tuple[int, ...]
    viewers: int
    top_viewers: int
    restock: Expr | None

    @property
    def has_places(self) -> bool:
        """Whether those who do not see its cards can watch which place one is taken from."""
        family = self.family
        return bool(family.covered_by) or (family.seen_by is Audience.NOBODY and not family.sorted)


@dataclass(frozen=True, slots=True)
class VarCell:
    """One instance, such as `swaps.0`. `viewers` is a bit set of seats."""

    name: str
    family: VarFamily
    subscripts: tuple[int, ...]
    viewers: int
