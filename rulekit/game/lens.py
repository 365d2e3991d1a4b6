"""The zones and vars as one seat sees them. It copies out what is seen, and blanks nothing."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from rulekit.engine.knowledge import Faces, Knowledge
from rulekit.engine.labels import JsonScalar
from rulekit.engine.layout import ZONES, Data, bit_set, cards_in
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
        self._labels, self._sight = labels, sight = tables.labels, tables.sight
        self._open = Memo(self._open_view, _KEPT_VIEWS)
        self._placeless = Memo(self._placeless_view, _KEPT_VIEWS)
        self._placed = Memo(self._placed_view, _KEPT_VIEWS)
        self._bit_sets = Memo(bit_set, _KEPT_VIEWS)
        values = {kind: Memo(partial(labels.json, kind), _KEPT_VIEWS) for kind in Kind}
        cells = list(enumerate(tables.program.cells, sight.zones.stop))
        seats = range(tables.program.players)
        self._cells = [
            [(c.name, at, values[c.family.type.kind]) for at, c in cells if self._sees(seat, at)]
            for seat in seats
        ]
        zones = list(enumerate(labels.zones.names, ZONES))
        self._zones = [[(name, at, self._sees(seat, at)) for at, name in zones] for seat in seats]

    def _sees(self, seat: int, at: int) -> bool:
        return bool(self._sight.viewers[at] >> seat & 1)

    def _open_view(self, held: int | tuple[int, ...]) -> ZoneView:
        cards = tuple(map(self._labels.cards.__getitem__, cards_in(held)))
        return ZoneView(len(cards), cards)

    def _texts(self, faces: Faces) -> tuple[str, ...]:
        return tuple(map(self._labels.faces.names.__getitem__, faces))

    def _placeless_view(self, key: tuple[int, Faces]) -> ZoneView:
        size, among = key
        return ZoneView(size, (None,) * size, self._texts(among))

    def _placed_view(self, key: tuple[tuple[int, ...], int, Faces]) -> ZoneView:
        (held, known, among), texts = key, self._labels.cards
        cards = tuple([texts[card] if known >> card & 1 else None for card in held])
        return ZoneView(len(cards), cards, self._texts(among))

    def vars(self, data: Data, seat: int) -> dict[str, JsonScalar]:
        return {name: values[data[at]] for name, at, values in self._cells[seat]}

    def zones(self, data: Data, known: Knowledge, seat: int) -> dict[str, ZoneView]:
        found, sight, open_views = {}, self._sight, self._open
        places, remembered = known.places[seat], known.among[seat]
        for name, at, sees in self._zones[seat]:
            held = data[at]
            if sees or not held:
                found[name] = open_views[held]
                continue
            among = remembered.get(at, ())
            if places and sight.placed[at] and (here := places & self._bit_sets[held]):
                found[name] = self._placed[held, here, among]
            elif among and sight.top_viewers[at] >> seat & 1:
                found[name] = self._placed[held, 1 << held[-1], known.of_zone(data, seat, at)[1]]
            else:
                size = len(held) if type(held) is tuple else held.bit_count()
                found[name] = self._placeless[size, among]
        return found
