"""Sentences about cards that are turned face up or down where they lie."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rulekit.engine.events import Flipped
from rulekit.narrate.lines import Phrase, phrase
from rulekit.narrate.wording import Wording


def tell_flips(flips: Sequence[Flipped], wording: Wording) -> Iterator[Phrase]:
    """One for each run of cards that one seat's zones, or one shared zone, turn the same way."""

    def holder(flip: Flipped) -> tuple[int | str, bool]:
        seat = wording.seat_of(wording.zones[flip.zone])
        return flip.zone if seat is None else seat, flip.face_up

    for (whose, face_up), run in groupby(flips, holder):
        faces = [card for flip in run for card in flip.cards]
        cards, way = wording.cards(faces, listed=len(faces)), "up" if face_up else "down"
        if isinstance(whose, int):
            yield phrase(wording.does(whose, "turn"), f" {way} ", cards)
        else:
            verb = " is" if len(faces) == 1 else " are"
            yield phrase(cards, verb, f" turned {way} in ", wording.zone(wording.zones[whose]))
