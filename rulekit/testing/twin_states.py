"""Builds twins: states that a seat must not be able to tell from the real one.

They are built without the seat's view, since that is what they test.
"""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any

from rulekit.game import State, ZoneView
from rulekit.narrate.wording import owner_of
from rulekit.program import Program
from rulekit.program.board import VarFamily, Zone
from rulekit.program.steps import Audience
from rulekit.program.types import Kind
from rulekit.testing.knowledge_bounds import Bound, KnowledgeBounds
from rulekit.testing.twin_pauses import TwinPause

# An int without bounds stays this near its value, since the rules may overflow on a huge one.
_REACH = 10


class Entitlement:
    """What one seat may know of a state: what the file declares visible, and what it remembers.

    The memory is the position's `known`, less whatever `recall` rules out.
    """

    def __init__(self, state: State, seat: int, recall: KnowledgeBounds) -> None:
        self._program, self._position, self._seat = state.game.program, state.position(), seat
        self._up, self._down = (self._position.get(key, {}) for key in ("face_up", "face_down"))
        self._known: dict[str, dict[str, list[Any]]] = {}
        self.zones = {
            zone.name: self._zone(zone, recall.bound(seat, zone.name))
            for zone in self._program.zones
        }
        self._pause = TwinPause(state, seat) if "pause" in self._position else None
        seen = (cell.name for cell in self._program.cells if cell.viewers >> seat & 1)
        self.vars = {name: self._position["vars"][name] for name in seen}

    def _zone(self, zone: Zone, bound: Bound) -> ZoneView:
        cards = self._position["zones"][zone.name]
        sees, down = zone.viewers >> self._seat & 1, self._down.get(zone.name, ())
        if (sees and not down) or not cards:
            return ZoneView(len(cards), tuple(cards))
        claimed = self._position["known"].get(str(self._seat), {}).get(zone.name, {})
        places = [place for place in claimed.get("places", ()) if cards[place] in bound.placed]
        count = len(cards) if sees else zone.top_viewers >> self._seat & 1
        seen = set(range(len(cards) - count, len(cards))).difference(down)
        seen.update(places, self._up.get(zone.name, ()))
        others = Counter(card for place, card in enumerate(cards) if place not in seen)
        known = list((Counter(claimed.get("cards", ())) & bound.faces & others).elements())
        self._known[zone.name] = {"places": places, "cards": known}
        shown = tuple(card if place in seen else None for place, card in enumerate(cards))
        return ZoneView(len(cards), shown, tuple(known))

    def most(self, name: str) -> ZoneView:
        """The most that a view may show of a zone. In a sorted one, hidden cards come first."""
        zone = self.zones[name]
        if any(each.name == name and each.family.sorted for each in self._program.zones):
            return replace(zone, cards=tuple(sorted(zone.cards, key=lambda c: c is not None)))
        return zone

    def twin(self, seed: int) -> dict[str, Any]:
        """A position with the other cards dealt anew, and another value in each hidden var.

        In it the other seats know only what they see.
        """
        random, position = Random(seed), self._position
        fixed = self._pause.with_named_cards(self.zones) if self._pause else self.zones
        unknown: list[str] = []
        for name, zone in fixed.items():
            pairs = zip(position["zones"][name], zone.cards, strict=True)
            hidden = Counter(card for card, shown in pairs if shown is None)
            unknown += (hidden - Counter(zone.known)).elements()
        random.shuffle(unknown)
        zones = {}
        for name, zone in fixed.items():
            dealt = [unknown.pop() for _ in range(zone.cards.count(None) - len(zone.known))]
            dealt += zone.known
            random.shuffle(dealt)
            zones[name] = [dealt.pop() if card is None else card for card in zone.cards]
        values = dict(position["vars"])
        for cell in self._program.cells:
            if cell.name not in self.vars:
                old = values[cell.name]
                others = [new for new in _values(self._program, cell.family, old) if new != old]
                values[cell.name] = random.choice(others or [old])
        twin = position | {"zones": zones, "vars": values, "known": {str(self._seat): self._known}}
        if self._program.card_vars:
            twin["card_vars"] = {z.name: self._card_vars(z, random) for z in self._program.zones}
        return twin | self._pause.changes(zones, random) if self._pause else twin

    def _card_vars(self, zone: Zone, random: Random) -> dict[str, dict[str, Any]]:
        """The values stay at their places, and each that the seat may not see is another."""
        written = self._position["card_vars"].get(zone.name, {})
        places = map(str, range(self.zones[zone.name].size))
        rows = {place: dict(written.get(place, {})) for place in places}
        for column in self._program.card_vars.columns:
            for row in () if self._sees(zone, column.family.seen_by) else rows.values():
                old = row.get(column.name)
                others = [new for new in _values(self._program, column.family, old) if new != old]
                row.update({column.name: random.choice(others)} if others else {})
        return rows

    def _sees(self, zone: Zone, seen_by: Audience) -> bool:
        """Whether the seat sees a var with this `seen_by` on the cards in a zone."""
        owner, teams = owner_of(zone), self._program.teams
        if owner is None or seen_by in (Audience.ALL, Audience.NOBODY):
            return seen_by is Audience.ALL
        if seen_by is Audience.OWNER and owner[0] is Kind.PLAYER:
            return owner[1] == self._seat
        return owner[1] % teams == self._seat % teams


def _values(program: Program, family: VarFamily, near: Any) -> list[Any]:
    """Values that a var may hold, as a position writes them."""
    of, deck = family.type, program.deck
    if of.kind is Kind.INT:
        middle = min(max(near or 0, of.low), of.high)
        return list(range(max(of.low, middle - _REACH), min(of.high, middle + _REACH) + 1))
    labels: dict[Kind, list[Any]] = {
        Kind.BOOL: [False, True],
        Kind.RANK: list(deck.ranks),
        Kind.SUIT: [suit.name for suit in deck.suits],
        Kind.FACE: [face.text for face in deck.faces],
        Kind.CHOICE: [program.choices[choice] for choice in family.choices],
    }
    return labels.get(of.kind, list(range(of.low, of.high + 1)))
