"""The block of bytes that holds a view. Equal views have equal bytes, and no secret is in them."""

from collections.abc import Sequence
from typing import NamedTuple

from rulekit.engine.layout import NOTES, Record
from rulekit.program import Program

# A place holds its card's face, or this plus a face that is known to lie at one of the zone's
# unknown places, or UNKNOWN. Such faces fill the first unknown places, in ascending order.
UNPLACED = 256
UNKNOWN = 511
# A card of a paused move: 1 + its zone and PLACE_STEP times its place, or else OUT_OF_SIGHT; plus
# FACE_STEP times 1 + its face, if that is told.
PLACE_STEP = 1 << 10
FACE_STEP = 1 << 21
OUT_OF_SIGHT = PLACE_STEP
# A place whose card lies otherwise than its zone has them.
TURNED_UP, TURNED_DOWN = 1, 2


class Header(NamedTuple):
    """`player` is -1 once the game is over, and `winners` is a bit set of seats.

    While a question is open, `player` is the seat itself if it may answer, or else the first asked.
    """

    status: int
    phase: int
    player: int
    direction: int
    turns: int
    moves_made: int
    seat: int
    has_scores: int
    winners: int


class SeenZone(NamedTuple):
    """The face at each place, or None, and the faces that are somewhere among the Nones."""

    faces: Sequence[int | None]
    among: Sequence[int]


class ViewLayout(Record):
    """`places` has every zone's places in turn, bottom first. What the seat does not see is 0.

    `card_vars` has a row for each of those places, in which what it does not see is at its start.
    """

    def __init__(self, program: Program) -> None:
        self.header = self.field("i", len(Header._fields))
        self.scores = self.field("i", program.players)
        self.payoffs = self.field("i", program.players)
        self.cells = self.field("i", len(program.cells) + len(program.hidden_cells))
        self.notes = self.field("i", NOTES if program.pauses else 0)
        self.sizes = self.field("H", len(program.zones))
        self.card_vars = self.field("i", len(program.deck.cards) * program.card_vars.width)
        self.turned = self.field("B", len(program.deck.cards) * program.turns_cards)
        self.places = self.field("H", len(program.deck.cards))

    def pack(
        self,
        header: Header,
        scores: Sequence[int],
        payoffs: Sequence[int],
        cells: Sequence[int],
        zones: Sequence[SeenZone],
        notes: Sequence[int],
        card_vars: Sequence[int] = (),
        turned: Sequence[int] = (),
    ) -> bytes:
        block, places = bytearray(self.size), []
        for faces, among in zones:
            unplaced = (UNPLACED + face for face in sorted(among))
            places += [next(unplaced, UNKNOWN) if face is None else face for face in faces]
        self.header.write(block, header)
        self.scores.write(block, scores)
        self.payoffs.write(block, payoffs)
        self.cells.write(block, cells)
        self.notes.write(block, notes[: self.notes.length])
        self.sizes.write(block, [len(zone.faces) for zone in zones])
        self.card_vars.write(block, card_vars)
        self.turned.write(block, turned)
        self.places.write(block, places)
        return bytes(block)
