"""How cards, suits, seats and commentary look. Colour is never the only signal."""

import sys
from collections.abc import Iterable
from functools import cached_property

from rich.text import Text

from rulekit.diagnostics import printable
from rulekit.narrate import Line, Piece
from rulekit.narrate.wording import card_name
from rulekit.program import Program
from rulekit.program.expr import Lookup
from rulekit.program.traverse import descendants
from rulekit.program.types import NONE, Kind

_SYMBOLS = {"club": "♣", "diamond": "♦", "heart": "♥", "spade": "♠"}
# A suit's colour among text, on a dark or a light terminal, and on the white of a card.
_RED, _BLACK = ("bright_red", "color(160)"), ("default", "color(16)")
_NAMED_COLOURS = {
    "heart": _RED,
    "diamond": _RED,
    "club": _BLACK,
    "spade": _BLACK,
    "red": _RED,
    "black": _BLACK,
    "green": ("green", "color(28)"),
    "blue": ("bright_blue", "color(20)"),
    "yellow": ("yellow", "color(130)"),
    "purple": ("magenta", "color(90)"),
    "white": ("default", "color(242)"),
}
_OTHER_COLOURS = [_NAMED_COLOURS[name] for name in ("red", "blue", "green", "yellow", "purple")]
_SEAT_COLOURS = ("cyan", "yellow", "green", "magenta", "bright_blue")
_ROLES = {"heading": "bold", "action": "", "detail": "", "effect": "italic", "result": "bold"}


def seat_names(players: int) -> list[str]:
    return [f"Seat {seat}" for seat in range(players)]


def text(content: str, style: str = "") -> Text:
    """Anyone's text, made safe for a terminal."""
    return Text(printable(content), style)


class Style:
    """The look of one game. It keeps to ASCII if standard output cannot show suit symbols."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.unicode = (getattr(sys.stdout, "encoding", None) or "").lower().startswith("utf")
        self._suits: dict[str, tuple[str | None, tuple[str, str]]] = {}
        for index, suit in enumerate(program.deck.suits):
            name = suit.name.lower().removesuffix("s")
            colours = _NAMED_COLOURS.get(name, _OTHER_COLOURS[index % len(_OTHER_COLOURS)])
            self._suits[suit.name] = (_SYMBOLS.get(name) if self.unicode else None, colours)
        self._faces = {face.text: face for face in program.deck.faces}

    def order(self, card: str) -> tuple[int, int]:
        """The key by which a person would sort a hand: suits first, if legality reads them."""
        face = self._faces[card]
        return (face.suit, face.rank) if self._suits_matter else (face.rank, face.suit)

    @cached_property
    def _suits_matter(self) -> bool:
        actions = (action for phase in self.program.phases for action in phase.actions)
        conditions = (check.condition for action in actions for check in action.require)
        return any(
            isinstance(node, Lookup) and node.type.kind is Kind.SUIT
            for node in descendants(*conditions)
        )

    def glyph(self, fancy: str, plain: str) -> str:
        return fancy if self.unicode else plain

    def card(self, card: str) -> Text:
        """A card in a sentence."""
        label, colours = self._look(card)
        return text(label, f"bold {colours[0]}")

    def face_up(self, card: str) -> Text:
        """A card on the table. The underline parts it from a card on the next line."""
        label, colours = self._look(card)
        return text(label, f"bold underline {colours[1]} on color(231)")

    def face_down(self, width: int = 2) -> Text:
        return Text(self.glyph("░", "#") * width, "color(117) on color(25)")

    def _look(self, card: str) -> tuple[str, tuple[str, str]]:
        deck, face = self.program.deck, self._faces.get(card)
        if face is None or face.suit == NONE:
            return deck.title(card), _NAMED_COLOURS["purple"]
        rank, suit = deck.ranks[face.rank], deck.suits[face.suit].name
        symbol, colours = self._suits[suit]
        if deck.title(rank) != rank:
            return f"{deck.title(rank)} {symbol}" if symbol else card_name(deck, card), colours
        return (rank + symbol if symbol else card), colours

    def suit(self, name: str, *, short: bool = False) -> Text:
        symbol, colours = self._suits.get(name, (None, _BLACK))
        return text(symbol if short and symbol else name, colours[0])

    def seat(self, seat: int, name: str) -> Text:
        """Partners share a colour."""
        return text(name, _SEAT_COLOURS[seat % self.program.teams % len(_SEAT_COLOURS)])

    def pieces(self, pieces: Iterable[Piece], *, short: bool = False) -> Text:
        styled = Text()
        for piece in pieces:
            if piece.kind == "card":
                styled.append(self.card(piece.text))
            elif piece.kind == "suit":
                styled.append(self.suit(piece.text, short=short))
            elif piece.seat is not None:
                styled.append(self.seat(piece.seat, piece.text))
            else:
                styled.append(printable(piece.text.replace("×", self.glyph("×", "x"))))
        return styled

    def line(self, line: Line) -> Text:
        styled = self.pieces(line.pieces)
        styled.style = _ROLES[line.role]
        return styled
