"""What happens in a move, as plain frozen data. A card is its text, or None where it is masked."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from rulekit.engine.labels import JsonScalar

Cards = tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class _Data:
    def to_json(self) -> dict[str, Any]:
        names = sorted((item.name for item in fields(self)), key=lambda name: name != "kind")
        return {name: _plain(getattr(self, name)) for name in names}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.to_json() if isinstance(value, _Data) else value


@dataclass(frozen=True, slots=True)
class Value(_Data):
    """A value in `say` text. `kind` is its type, such as `card`, `player` or `int`.

    A player is its seat number, and none is "none". A hidden value is `(None,)`, whatever its
    length, unless it is a whole zone or a chosen set, whose size is public.
    """

    kind: str
    items: tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class Acted(_Data):
    player: int
    action: str
    arguments: tuple[str | None, ...]
    kind: Literal["action"] = field(default="action", repr=False)


class Declined(Acted):
    """An invitation passed up. It equals the `Acted` of its fields, as a phase's action might."""

    __slots__ = ()
    __hash__ = Acted.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Acted) and self.to_json() == other.to_json()


@dataclass(frozen=True, slots=True)
class Chose(_Data):
    """A pick, or an answer that waits for those of the others. Only its own seat is told."""

    player: int
    action: str
    arguments: tuple[str, ...]
    kind: Literal["choose"] = field(default="choose", repr=False)


@dataclass(frozen=True, slots=True)
class Asked(_Data):
    """It names everyone who is asked, and comes whether or not anyone can answer."""

    manner: str
    players: tuple[int, ...]
    answers: tuple[str, ...]
    kind: Literal["ask"] = field(default="ask", repr=False)


@dataclass(frozen=True, slots=True)
class Said(_Data):
    """`headline` marks the action's own `say`, which stands in for the move's text."""

    parts: tuple[str | Value, ...]
    headline: bool
    kind: Literal["say"] = field(default="say", repr=False)


@dataclass(frozen=True, slots=True)
class Moved(_Data):
    cards: Cards
    source: str
    target: str
    under: bool
    kind: Literal["move"] = field(default="move", repr=False)


@dataclass(frozen=True, slots=True)
class Laid(Moved):
    """Cards that arrive face up or face down, in a zone that would have them otherwise."""

    face_up: bool = False


@dataclass(frozen=True, slots=True)
class Flipped(_Data):
    """Cards are turned where they lie. `places` count from the bottom; a sorted zone has none."""

    cards: Cards
    zone: str
    places: tuple[int, ...]
    face_up: bool
    kind: Literal["flip"] = field(default="flip", repr=False)


@dataclass(frozen=True, slots=True)
class Shown(_Data):
    """`to` is the seats that are shown the cards, or None if everyone is."""

    cards: Cards
    zone: str
    to: tuple[int, ...] | None = None
    kind: Literal["show"] = field(default="show", repr=False)


@dataclass(frozen=True, slots=True)
class Shuffled(_Data):
    zone: str
    kind: Literal["shuffle"] = field(default="shuffle", repr=False)


@dataclass(frozen=True, slots=True)
class Dealt(_Data):
    """A whole new deal. No moves of cards are listed for it."""

    kind: Literal["deal"] = field(default="deal", repr=False)


@dataclass(frozen=True, slots=True)
class Changed(_Data):
    """A var has a new value. Setting it to the value that it has is no event."""

    var: str
    value: JsonScalar
    kind: Literal["set"] = field(default="set", repr=False)


@dataclass(frozen=True, slots=True)
class CardChanged(_Data):
    """A var on a card has a new value. `place` is None in a sorted zone that is out of sight."""

    card: str | None
    zone: str
    place: int | None
    var: str
    value: JsonScalar
    kind: Literal["set_card"] = field(default="set_card", repr=False)


@dataclass(frozen=True, slots=True)
class EffectBegan(_Data):
    name: str
    text: str | None
    kind: Literal["effect"] = field(default="effect", repr=False)


@dataclass(frozen=True, slots=True)
class Reversed(_Data):
    direction: int
    kind: Literal["reverse"] = field(default="reverse", repr=False)


@dataclass(frozen=True, slots=True)
class Skipped(_Data):
    player: int
    kind: Literal["skip"] = field(default="skip", repr=False)


@dataclass(frozen=True, slots=True)
class PhaseBegan(_Data):
    name: str
    kind: Literal["phase"] = field(default="phase", repr=False)


@dataclass(frozen=True, slots=True)
class TurnBegan(_Data):
    player: int
    kind: Literal["turn"] = field(default="turn", repr=False)


@dataclass(frozen=True, slots=True)
class GameEnded(_Data):
    finished: bool
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    kind: Literal["over"] = field(default="over", repr=False)


Event = (
    Acted
    | Chose
    | Asked
    | Said
    | Moved
    | Flipped
    | Shown
    | Shuffled
    | Dealt
    | Changed
    | CardChanged
    | EffectBegan
    | Reversed
    | Skipped
    | PhaseBegan
    | TurnBegan
    | GameEnded
)
