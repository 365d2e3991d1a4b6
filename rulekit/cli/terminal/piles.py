"""One zone's cards, drawn as its `layout` asks."""

from dataclasses import replace
from itertools import groupby, zip_longest

from rich.text import Text

from rulekit.cli.terminal.style import Style
from rulekit.game import ZoneView
from rulekit.program import Program
from rulekit.program.board import ZoneFamily
from rulekit.program.steps import Audience

_BACKS_DRAWN = 8


def layout_of(family: ZoneFamily, program: Program) -> str:
    """The file's hint, or else a guess from how the zone is seen."""
    if family.seen_by_others and family.layout in (None, "fan"):
        # Its owner chooses by place.
        return "row"
    if family.layout:
        return family.layout
    if family.lies_on or any(other.lies_on == family.name for other in program.zone_families):
        return "row"
    return "fan" if family.sorted or family.seen_by in (Audience.OWNER, Audience.TEAM) else "stack"


class Piles:
    """Each method gives chunks that belong in a row, with the top card on the right."""

    def __init__(self, style: Style) -> None:
        self.style = style

    def draw(self, layout: str, zone: ZoneView, beneath: ZoneView | None, depth: int) -> list[Text]:
        """`beneath` is the zone that this one lies on; a stack shows `depth` cards."""
        if beneath is not None and layout == "row":
            return self.covered_row(zone, beneath)
        if beneath is not None and beneath.size:
            below = self.spread(beneath)
            return below + self.draw(layout, zone, None, depth) if zone.size else below
        if not zone.size:
            return [self.empty()]
        if layout == "aside":
            return [Text(str(zone.size), "dim")]
        if layout == "stack":
            return self.stack(zone, depth)
        if layout == "row" and zone.size <= _BACKS_DRAWN and not zone.known:
            return [self.place(card) for card in zone.cards]
        return self.spread(zone)

    def empty(self) -> Text:
        return Text(self.style.glyph("·", "."), "dim")

    def place(self, card: str | None) -> Text:
        return self.style.face_down() if card is None else self.style.face_up(card)

    def stack(self, zone: ZoneView, depth: int) -> list[Text]:
        shown = list(zone.cards[-depth:])
        while len(shown) > 1 and None in shown:
            del shown[0]
        count = [Text(f"({zone.size})", "dim")] if zone.size > len(shown) else []
        covered = [self.style.card(card) for card in shown[:-1] if card]
        for card in covered:
            card.stylize("not bold")
        return [*covered, self.place(shown[-1]), *count]

    def arranged(self, zone: ZoneView) -> ZoneView:
        """A zone whose order means nothing, in the order in which a person would hold it."""
        if None in zone.cards:
            return replace(zone, known=tuple(sorted(zone.known, key=self.style.order)))
        faces = [card for card in zone.cards if card is not None]
        faces.sort(key=self.style.order)
        return replace(zone, cards=tuple(faces))

    def spread(self, zone: ZoneView) -> list[Text]:
        """Every card that is seen or remembered, after one block for all the others."""
        faces = [*zone.known, *(card for card in zone.cards if card is not None)]
        unknown = zone.size - len(faces)
        backs = [self.style.face_down(min(unknown, _BACKS_DRAWN))] if unknown else []
        count = [Text(f"({zone.size})", "dim")] if unknown or zone.known else []
        if not self.style.program.deck.has_titles:
            return [*backs, *map(self.style.face_up, faces), *count]
        runs = [(self.style.face_up(face), len(list(run))) for face, run in groupby(faces)]
        times = self.style.glyph("×", "x")
        return [*backs, *(Text.assemble(c, f"{times}{n}" * (n > 1)) for c, n in runs), *count]

    def covered_row(self, zone: ZoneView, beneath: ZoneView) -> list[Text]:
        """A face-down card peeps out from under the card that lies on it."""
        chunks = []
        for above, below in zip_longest(zone.cards, beneath.cards, fillvalue=""):
            if "" in (above, below):
                chunks.append(self.place(below if above == "" else above))
            elif below is None and above is not None:
                chunks.append(Text.assemble(self.place(above), self.style.face_down(1)))
            else:
                chunks.append(Text.assemble(self.place(above), "/", self.place(below)))
        return chunks or [self.empty()]

    def column(self, zone: ZoneView, beneath: ZoneView | None) -> list[Text]:
        """A card for each line, from the bottom card down; face-down ones share a line."""
        cards = [*(beneath.cards if beneath else ()), *zone.cards]
        buried = next((index for index, card in enumerate(cards) if card), len(cards))
        backs = [Text.assemble(self.style.face_down(), (str(buried), "dim"))] if buried else []
        return [*backs, *map(self.place, cards[buried:])] or [self.empty()]
