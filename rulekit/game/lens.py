"""The zones and vars as one seat sees them. It copies out what is seen, and blanks nothing."""

from dataclasses import dataclass
from typing import Any

from rulekit.engine.knowledge import Knowledge
from rulekit.engine.labels import JsonScalar
from rulekit.engine.layout import ZONES, Data, cards_in
from rulekit.engine.memo import Memo
from rulekit.engine.tables import Tables
from rulekit.program.types import Kind

# Most zones are as they were a move ago, so their views are kept for a while.
_KEPT_VIEWS = 2_048


@dataclass(frozen=True, slots=True)
class ZoneView:
    """`cards` runs from bottom to top, with None where the seat does not know the card.

    `known` has the faces that the seat knows to be somewhere among the None places.
    """

    size: int
    cards: tuple[str | None, ...]
    known: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {"size": self.size, "cards": list(self.cards), "known": list(self.known)}


class Lens:
    def __init__(self, tables: Tables) -> None:
        self._labels, self._sight = tables.labels, tables.sight
        self._open = Memo(self._open_view, _KEPT_VIEWS)
        self._closed = Memo(lambda size: ZoneView(size, (None,) * size))
        cells = list(enumerate(tables.program.cells, tables.sight.zones.stop))
        self._cells: list[list[tuple[int, str, Kind]]] = [
            [(at, c.name, c.family.type.kind) for at, c in cells if self._sees(seat, at)]
            for seat in range(tables.program.players)
        ]

    def _sees(self, seat: int, at: int) -> bool:
        return bool(self._sight.viewers[at] >> seat & 1)

    def _open_view(self, held: int | tuple[int, ...]) -> ZoneView:
        texts = self._labels.cards
        cards = tuple([texts[card] for card in cards_in(held)])
        return ZoneView(len(cards), cards)

    def vars(self, data: Data, seat: int) -> dict[str, JsonScalar]:
        json = self._labels.json
        return {name: json(kind, data[at]) for at, name, kind in self._cells[seat]}

    def zones(self, data: Data, known: Knowledge, seat: int) -> dict[str, ZoneView]:
        found, viewers, texts = {}, self._sight.viewers, self._labels.faces.names
        for at, name in enumerate(self._labels.zones.names, ZONES):
            held = data[at]
            if viewers[at] >> seat & 1 or not held:
                found[name] = self._open[held]
                continue
            size = len(held) if type(held) is tuple else held.bit_count()
            places, among = known.of_zone(data, seat, at)
            if not places and not among:
                found[name] = self._closed[size]
                continue
            cards: list[str | None] = [None] * size
            for place, face in places.items():
                cards[place] = texts[face]
            found[name] = ZoneView(size, tuple(cards), tuple([texts[face] for face in among]))
        return found
