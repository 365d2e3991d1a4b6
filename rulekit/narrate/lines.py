"""Commentary as data, so that each front end can colour it in its own way."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rulekit.narrate.english import capitalised, has_a_stop

Role = Literal["heading", "action", "detail", "effect", "result"]


@dataclass(frozen=True, slots=True)
class Piece:
    """A card's text is its face (`10H`), a suit's its name, and a player's comes with `seat`."""

    kind: Literal["text", "card", "suit", "player"]
    text: str
    seat: int | None = None

    def to_json(self) -> dict[str, object]:
        return {"kind": self.kind, "text": self.text, "seat": self.seat}


Phrase = list[Piece]


@dataclass(frozen=True, slots=True)
class Line:
    """One sentence. Details and effects belong to the action before them."""

    role: Role
    pieces: tuple[Piece, ...]

    @property
    def plain(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def to_json(self) -> dict[str, object]:
        return {"role": self.role, "pieces": [piece.to_json() for piece in self.pieces]}


def phrase(*parts: str | Piece | Phrase) -> Phrase:
    """The parts in a row, with neighbouring plain text run together."""
    pieces: Phrase = []
    for part in parts:
        for piece in part if isinstance(part, list) else [part]:
            piece = Piece("text", piece) if isinstance(piece, str) else piece
            if pieces and pieces[-1].kind == piece.kind == "text":
                pieces[-1] = Piece("text", pieces[-1].text + piece.text)
            elif piece.text:
                pieces.append(piece)
    return pieces


def joined(items: Iterable[Phrase], between: str, last: str | None = None) -> Phrase:
    """The items with `between` between them, but `last`, if given, before the last."""
    rest = list(items)
    parts: list[str | Phrase] = []
    for index, item in enumerate(rest):
        if index:
            parts.append(last if last and index == len(rest) - 1 else between)
        parts.append(item)
    return phrase(*parts)


def sentence(role: Role, *parts: str | Piece | Phrase) -> Line:
    """A line that starts with a capital and, unless it is a heading, ends with a stop."""
    pieces = phrase(*parts)
    if not pieces:
        return Line(role, ())
    first = pieces[0]
    if first.kind in ("text", "suit") or first.text in ("you", "your"):
        pieces[0] = Piece(first.kind, capitalised(first.text), first.seat)
    last = pieces[-1]
    if role != "heading" and not (last.kind == "text" and has_a_stop(last.text)):
        pieces = phrase(pieces, ".")
    return Line(role, tuple(pieces))


NEW_DEAL = sentence("heading", "new deal")
