"""The part of a twin state that holds a paused move."""

from collections import Counter, defaultdict
from dataclasses import replace
from random import Random
from typing import Any

from rulekit.game import State, ZoneView
from rulekit.program.pauses import HiddenCell


class TwinPause:
    """In the twin no other seat has answered or picked, others can answer a secret invitation,
    and each hidden value that the move has kept is another.
    """

    def __init__(self, state: State, seat: int) -> None:
        self._state, self._seat, self._position = state, seat, state.position()
        self._program, values = state.game.program, state.snapshot().cells
        self._written: dict[str, Any] = self._position["pause"]["cells"]
        self._watched = {
            cell.name
            for cell in self._program.hidden_cells
            if (cell.watchers if cell.watchers_at is None else values[cell.watchers_at]) >> seat & 1
        }
        # By zone, the places of the cards whose faces the seat was told, as in `block(card)`.
        self._named = defaultdict[str, set[int]](set)
        for cell in self._program.hidden_cells:
            if cell.card and cell.names_face and cell.name in self._watched & self._written.keys():
                zone, place = self._written[cell.name]
                self._named[zone].add(place)
        assert self._program.pauses
        number = values[self._program.pauses.control.question]
        self._secret = bool(number) and self._program.pauses.questions[number - 1].secret

    def with_named_cards(self, zones: dict[str, ZoneView]) -> dict[str, ZoneView]:
        """What a twin must keep in each zone."""
        kept = dict(zones)
        for name, places in self._named.items():
            zone, cards = zones[name], self._position["zones"][name]
            unseen = Counter[str](cards[place] for place in places if zone.cards[place] is None)
            kept[name] = replace(zone, known=tuple((unseen | Counter(zone.known)).elements()))
        return kept

    def changes(self, zones: dict[str, list[str]], random: Random) -> dict[str, Any]:
        """The `pause` and the `player` of the twin that has these zones."""
        cells = {cell.name: self._value(cell, zones, random) for cell in self._program.hidden_cells}
        actors = self._actors()
        if question := self._state.question:
            cells |= {f"pending.{seat}": 1 for seat in actors}
            cells["patient"] = int(question.manner == "invite")
        pause = self._position["pause"] | {"cells": {k: v for k, v in cells.items() if v != 0}}
        return {"pause": pause, "player": actors[0]}

    def _actors(self) -> list[int]:
        question, real, seat = self._state.question, self._state.actors, self._seat
        if question and question.manner == "invite" and self._secret:
            return [s for s in question.players if (s in real) == (s == seat)] or real
        # Another seat's new cards may leave it no answer, which must not excuse a rule error.
        return [seat] if seat in real else real

    def _value(self, cell: HiddenCell, zones: dict[str, list[str]], random: Random) -> Any:
        old = self._written.get(cell.name, 0)
        if cell.card and old:
            known = cell.name in self._watched or cell.card == "located"
            if known and (place := self._beside_face_up(old[0], old[1], zones, cell)) is not None:
                return [old[0], place]
            if cell.name in self._watched and cell.names_face:
                return [old[0], self._new_place(old[0], old[1], zones[old[0]])]
            return old if cell.name in self._watched or cell.card == "located" else 0
        if cell.name in self._watched:
            return old
        if cell.guessed and old and not cell.card:
            near = [new for new in (old - 1, old + 1) if cell.type.low <= new <= cell.type.high]
            return random.choice(near or [old])
        return old if cell.guessed else 0

    def _beside_face_up(
        self, name: str, place: int, zones: dict[str, list[str]], cell: HiddenCell
    ) -> int | None:
        """Where a card lies in the twin, if it is in a sorted zone that has face-up cards."""
        up, cards = self._position.get("face_up", {}).get(name), zones[name]
        if not (up and next(z for z in self._program.zones if z.name == name).family.sorted):
            return None
        face = self._position["zones"][name][place]
        if cell.names_face and cell.name in self._watched and cards[place] != face:
            place = next(n for n, card in enumerate(cards) if card == face and n not in up)
        order = self._state.game.tables.labels.cards.index
        return sorted(range(len(cards)), key=lambda n: (order(cards[n]), n in up)).index(place)

    def _new_place(self, name: str, place: int, cards: list[str]) -> int:
        """Where a named card lies in the twin. Copies of one face keep their order."""
        real = self._position["zones"][name]
        if next(zone for zone in self._program.zones if zone.name == name).family.sorted:
            cards = sorted(cards, key=self._state.game.tables.labels.cards.index)
        alike = sorted(each for each in self._named[name] if real[each] == real[place])
        if all(cards[each] == real[place] for each in alike):
            return place
        return [each for each, card in enumerate(cards) if card == real[place]][alike.index(place)]
