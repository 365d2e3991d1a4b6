"""The vars on cards, drawn beside them."""

from collections.abc import Mapping

from rich.text import Text

from rulekit.cli.terminal.piles import Piles
from rulekit.cli.terminal.style import Style
from rulekit.game import ZoneView
from rulekit.narrate.card_vars import counters
from rulekit.narrate.wording import Wording

_BACKS_DRAWN = 8


def beside(values: Mapping[str, object], style: Style, wording: Wording) -> Text:
    """`(tired, wounds 2)`, or nothing."""
    told = style.pieces(counters(values, wording), short=True)
    return Text.assemble(("(", "dim"), told, (")", "dim")) if told else Text()


def with_counters(
    zone: ZoneView, piles: Piles, wording: Wording, is_sorted: bool
) -> list[Text] | None:
    """Every place with its values, or None if none has any to show.

    A long run of plain backs is drawn as one, with its length.
    """
    notes = [beside(values, piles.style, wording) for values in zone.vars]
    if not any(notes):
        return None
    places = list(zip(zone.cards, notes, strict=True))
    if is_sorted and None not in zone.cards:
        places.sort(key=lambda place: piles.style.order(place[0] or ""))
    chunks: list[Text] = []
    backs = 0
    for card, note in [*places, ("", Text())]:
        if card is None and not note:
            backs += 1
            continue
        if backs > _BACKS_DRAWN:
            chunks.append(Text.assemble(piles.place(None), (f"x{backs}", "dim")))
        else:
            chunks += [piles.place(None)] * backs
        chunks += [Text.assemble(piles.place(card), note)] * (card != "")
        backs = 0
    known = [Text("among them", "dim"), *map(piles.place, zone.known)] if zone.known else []
    return chunks + known
