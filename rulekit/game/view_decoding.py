"""From a view's block to the zones and vars that it shows, by name, and back."""

from codecs import utf_16_le_decode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate, count, islice
from typing import Any

from rulekit.engine.labels import JsonScalar
from rulekit.engine.layout import bit_set
from rulekit.engine.memo import Memo
from rulekit.engine.tables import Tables
from rulekit.engine.view_layout import TURNED_DOWN, TURNED_UP, UNPLACED, Header, SeenZone
from rulekit.program.card_vars import Column
from rulekit.program.snapshot import Status
from rulekit.program.types import NONE, Kind

# Most zones are as they were a move ago, so their views are kept for a while.
_KEPT_VIEWS = 2_048


@dataclass(frozen=True, slots=True)
class ZoneView:
    """`cards` runs from bottom to top, with None where the seat does not know the card.

    `known` has the faces that the seat knows to be somewhere among the None places. In a game
    with vars on cards, `vars` has for each place those that the seat sees away from their start.
    """

    size: int
    cards: tuple[str | None, ...]
    known: tuple[str, ...] = ()
    vars: tuple[dict[str, JsonScalar], ...] = field(default=(), hash=False, repr=False)

    def __getattr__(self, name: str) -> Any:
        if name != "vars":
            raise AttributeError(name)
        # It was pickled before there was such a field.
        return ()

    def to_json(self) -> dict[str, Any]:
        plain = {"size": self.size, "cards": list(self.cards), "known": list(self.known)}
        return plain | ({"vars": [dict(each) for each in self.vars]} if any(self.vars) else {})


class ViewDecoder:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._layout, labels = tables, tables.view_layout, tables.labels
        self._zone_views = Memo(self._zone_view, _KEPT_VIEWS)
        self._placed = {chr(face): text for face, text in enumerate(labels.faces.names)}
        self._unplaced = {chr(UNPLACED + n): text for n, text in enumerate(labels.faces.names)}
        values = {kind: Memo(partial(labels.json, kind), _KEPT_VIEWS) for kind in Kind}
        self._cells = [
            [
                (cell.name, index, values[cell.family.type.kind])
                for index, cell in enumerate(tables.program.cells)
                if tables.visibility.cells[index] >> seat & 1
            ]
            for seat in range(tables.program.players)
        ]

    def _zone_view(self, places: str) -> ZoneView:
        known = tuple(filter(None, map(self._unplaced.get, places)))
        return ZoneView(len(places), tuple(map(self._placed.get, places)), known)

    def vars(self, block: bytes, seat: int) -> dict[str, JsonScalar]:
        cells = self._layout.cells.read(block)
        return {name: values[cells[index]] for name, index, values in self._cells[seat]}

    def zones(self, block: bytes) -> dict[str, ZoneView]:
        # As a string with a character for each place, it can be cut up and looked up in C.
        places = utf_16_le_decode(block[self._layout.places.offset :])[0]
        ends = [*accumulate(self._layout.sizes.read(block))]
        zones = map(places.__getitem__, map(slice, [0, *ends], ends))
        views = map(self._zone_views.__getitem__, zones)
        named = dict(zip(self._tables.labels.zones.names, views, strict=True))
        return self._with_card_vars(named, block) if self._tables.program.card_vars else named

    def _with_card_vars(self, zones: dict[str, ZoneView], block: bytes) -> dict[str, ZoneView]:
        table, values = self._tables.program.card_vars, self._layout.card_vars.read(block)
        rows = (table.row(values, place) for place in count())
        told = ({} if row == table.starts else self._tables.labels.card_values(row) for row in rows)
        return {name: replace(z, vars=tuple(islice(told, z.size))) for name, z in zones.items()}

    def turned(self, block: bytes, mark: int) -> dict[str, tuple[int, ...]]:
        marks, found, start = self._layout.turned.read(block), {}, 0
        sizes = self._layout.sizes.read(block) if mark in marks else ()
        for name, size in zip(self._tables.labels.zones.names, sizes, strict=False):
            if places := tuple(place for place in range(size) if marks[start + place] == mark):
                found[name] = places
            start += size
        return found

    def encode(self, view: Mapping[str, Any]) -> bytes:
        """The block of the view that has these fields."""
        labels, program = self._tables.labels, self._tables.program
        over = Status.FINISHED if view["finished"] else Status.UNFINISHED
        header = Header(
            status=over if view["over"] else Status.LIVE,
            phase=labels.phases.names.index(view["phase"]),
            player=-1 if view["over"] else view["player"],
            has_scores=view["scores"] is not None,
            winners=bit_set(view["winners"]),
            **{name: view[name] for name in ("direction", "turns", "moves_made", "seat")},
        )
        cells = [0] * len(program.cells)
        for name, index, _ in self._cells[view["seat"]]:
            value = labels.read(program.cells[index].family.type.kind, view["vars"][name])
            cells[index] = NONE if value is None else value
        face = {text: index for index, text in enumerate(labels.faces.names)}
        zones = [
            SeenZone([face.get(text) for text in zone.cards], [face[text] for text in zone.known])
            for zone in view["zones"].values()
        ]
        amounts = [int(amount) for amount in view["payoffs"]] if program.ending.payoff else []
        hidden, notes, player = view.get("_pause", ([], [], header.player))
        header = header._replace(player=player)
        rows = [
            self._card_value(values, column)
            for zone in view["zones"].values()
            for values in zone.vars
            for column in program.card_vars.columns
        ]
        turned = [
            TURNED_UP * (place in view["face_up"].get(name, ()))
            + TURNED_DOWN * (place in view["face_down"].get(name, ()))
            for name, zone in (view["zones"].items() if "face_up" in view else ())
            for place in range(zone.size)
        ]
        return self._layout.pack(
            header, view["scores"] or [], amounts, cells + hidden, zones, notes, rows, turned
        )

    def _card_value(self, values: Mapping[str, JsonScalar], column: Column) -> int:
        if column.name not in values:
            return column.family.start
        value = self._tables.labels.read(column.family.type.kind, values[column.name])
        return NONE if value is None else value
