"""What to call a game's players, cards, zones and values in a sentence."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from rulekit.narrate import english
from rulekit.narrate.lines import Phrase, Piece, joined, phrase
from rulekit.program import Program
from rulekit.program.board import Deck, VarCell, Zone
from rulekit.program.steps import Audience
from rulekit.program.types import NONE, Kind

_LISTED_CARDS = 6


def owner_of(place: Zone | VarCell) -> tuple[Kind, int] | None:
    """The player or team that a zone or var belongs to."""
    for dimension, subscript in zip(place.family.dimensions, place.subscripts, strict=True):
        if dimension.kind in (Kind.PLAYER, Kind.TEAM):
            return dimension.kind, subscript
    return None


def is_hand(zone: Zone) -> bool:
    """Whether a zone holds cards that its owner sees and rivals do not, or the reverse."""
    return zone.family.seen_by in (Audience.OWNER, Audience.TEAM) or zone.family.seen_by_others


def card_name(deck: Deck, text: str) -> str:
    """A card where there is only plain text: `10H`, "Blacksmith" or "Blacksmith (red)"."""
    face = next((face for face in deck.faces if face.text == text), None)
    if face is None or (title := deck.title(deck.ranks[face.rank])) == deck.ranks[face.rank]:
        return text
    return title if face.suit == NONE else f"{title} ({english.words(deck.suits[face.suit].name)})"


class Wording:
    """Words for one game at one table. The seat `you` is addressed as "you".

    Piles and places count from `first`: from 0 as moves are typed, or from 1 where they are not.
    """

    def __init__(
        self, program: Program, names: Sequence[str], you: int | None = None, first: int = 0
    ) -> None:
        self.program = program
        self.names = names
        self.you = you
        self.first = first

    @cached_property
    def zones(self) -> dict[str, Zone]:
        return {zone.name: zone for zone in self.program.zones}

    def name(self, seat: int) -> Piece:
        return Piece("player", self.names[seat], seat)

    def player(self, seat: int) -> Piece:
        return Piece("player", "you", seat) if seat == self.you else self.name(seat)

    def does(self, seat: int, verb: str) -> Phrase:
        """ "Seat 1 takes", or "you take"."""
        return phrase(
            self.player(seat), " ", verb if seat == self.you else english.THIRD_PERSON[verb]
        )

    def players(self, seats: Sequence[int]) -> Phrase:
        return joined(([self.player(seat)] for seat in seats), ", ", " and ")

    def team(self, team: int) -> Phrase:
        """A team is called after its players."""
        seats = range(team, self.program.players, self.program.teams)
        return joined(([self.name(seat)] for seat in seats), " & ")

    def holder(self, kind: Kind, number: int) -> Phrase:
        together = kind is Kind.TEAM and self.program.teams < self.program.players
        return self.team(number) if together else [self.player(number)]

    def seat_of(self, zone: Zone) -> int | None:
        """The one seat that owns `zone`, if there is one."""
        owner = owner_of(zone)
        alone = self.program.teams == self.program.players
        return owner[1] if owner and (owner[0] is Kind.PLAYER or alone) else None

    def cards(self, cards: Sequence[str | None], listed: int = _LISTED_CARDS) -> Phrase:
        """Their faces if they are few, or else their number."""
        seen = [[Piece("card", card)] for card in cards if card is not None]
        if not seen or len(cards) > listed:
            return phrase("a card" if len(cards) == 1 else english.counted(len(cards), "card"))
        unseen = len(cards) - len(seen)
        more = f" and {english.counted(unseen, 'unseen card')}" if unseen else ""
        if not self.program.deck.has_titles:
            return phrase(joined(seen, " "), more)
        runs = [(card, len(list(run))) for card, run in groupby(seen)]
        counted = (phrase(card, f" ×{count}" * (count > 1)) for card, count in runs)
        return phrase(joined(counted, ", ", None if unseen else " and "), more)

    def value(self, kind: Kind, text: str | None) -> Phrase:
        """A value as events write it. None is one that the listener is not told."""
        if text is None:
            return phrase("a card" if kind in (Kind.CARD, Kind.FACE) else "(hidden)")
        if kind in (Kind.PLAYER, Kind.TEAM) and text.isdecimal():
            return self.holder(kind, int(text))
        if kind is Kind.ZONE and text in self.zones:
            return self.zone(self.zones[text])
        if kind in (Kind.CARD, Kind.FACE) and text != "none":
            return [Piece("card", text)]
        if kind is Kind.SUIT and text != "none":
            return [Piece("suit", text)]
        if kind is Kind.RANK:
            return phrase(self.program.deck.title(text))
        if kind is Kind.BOOL:
            return phrase("yes" if text.lower() == "true" else "no")
        return phrase(english.words(text) if kind is Kind.CHOICE else text)

    def subscripts(self, place: Zone | VarCell) -> Phrase:
        """Which one of its owner's, or of the table's, a zone or var is: "hearts 1"."""
        deck, labels, owner_seen = self.program.deck, [], False
        for dimension, number in zip(place.family.dimensions, place.subscripts, strict=True):
            if dimension.kind in (Kind.PLAYER, Kind.TEAM) and not owner_seen:
                owner_seen = True
            elif dimension.kind is Kind.SUIT:
                labels.append([Piece("suit", deck.suits[number].name)])
            elif dimension.kind is Kind.RANK:
                labels.append(phrase(deck.title(deck.ranks[number])))
            elif dimension.kind is Kind.INT and isinstance(place, Zone):
                labels.append(phrase(str(number + self.first)))
            else:
                labels.append(self.value(dimension.kind, str(number)))
        return joined(labels, " ")

    def whose(self, place: Zone | VarCell) -> Phrase:
        """ "the", "your" or "Seat 1's"."""
        owner = owner_of(place)
        if owner is None:
            return phrase("the")
        kind, number = owner
        if self.you is not None and kind is Kind.TEAM and self.you % self.program.teams == number:
            alone = self.program.teams == self.program.players
            return phrase(Piece("player", "your", self.you), "" if alone else " team's")
        if kind is Kind.PLAYER and number == self.you:
            return [Piece("player", "your", number)]
        return phrase(self.holder(kind, number), "'s")

    def noun(self, zone: Zone) -> str:
        """A zone's name, made into a noun if it may not be one: "draw pile", "up cards"."""
        family = zone.family
        if english.names_a_place(family.name):
            return english.words(family.name)
        lain_on = any(other.lies_on == family.name for other in self.program.zone_families)
        spread = family.layout in ("fan", "row") or lain_on or (family.sorted and not family.layout)
        return f"{english.words(family.name)} {'cards' if spread else 'pile'}"

    def zone(self, zone: Zone, subject: int | None = None) -> Phrase:
        """ "the draw pile", "Seat 1's hand"; "their hand" if it belongs to `subject`."""
        own = subject is not None and subject != self.you and self.seat_of(zone) == subject
        whose = phrase("their") if own else self.whose(zone)
        which = self.subscripts(zone)
        if not which:
            return phrase(whose, " ", self.noun(zone))
        if len(which) == 1 and which[0].kind == "suit":
            return phrase(whose, " ", which, " ", self.noun(zone))
        if which[0].kind == "suit":
            lead = phrase(whose, " ") if owner_of(zone) else []
            return phrase(lead, which[0], " ", self.noun(zone), which[1:])
        lead = phrase(whose, " ") if owner_of(zone) else []
        return phrase(lead, self.noun(zone), " ", which)
