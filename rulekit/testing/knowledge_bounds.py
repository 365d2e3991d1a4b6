"""Upper bounds on what each seat may know, computed independently of the engine's tracking.

It goes by the referee's events and the declared visibility. Where those leave it open whether a
seat saw a card, it did: a memory beyond these bounds is surely a leak.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from rulekit.engine.events import Laid
from rulekit.game import Event, State
from rulekit.program.board import Zone


@dataclass(slots=True)
class Bound:
    """How many cards of each face a seat may know to be in a zone, and whose places it may know."""

    faces: Counter[str] = field(default_factory=Counter)
    placed: set[str] = field(default_factory=set)


class KnowledgeBounds:
    """Make it from a state in which the seats know only what they see, and `follow` each move."""

    def __init__(self, state: State) -> None:
        self._zones = {zone.name: zone for zone in state.game.program.zones}
        self._seats = [_Seat(1 << seat) for seat in range(state.game.players)]
        # By zone, the cards that lay face up after the last move.
        self._face_up: dict[str, list[str]] = {}
        self.follow(state.opening, state)

    def bound(self, seat: int, zone: str) -> Bound:
        return self._seats[seat].bounds[zone]

    def follow(self, events: Iterable[Event], after: State) -> None:
        zones = self._zones
        # By zone: how far below its present top a card may lie that was on top during the move.
        depths = Counter[str]()
        for seat in self._seats:
            seat.traces.clear()
            seat.shown.clear()
        for name, faces in self._face_up.items():
            self._show_to_all(faces, zones[name])
        for event in events:
            if event.kind == "move":
                target = zones[event.target]
                if isinstance(event, Laid):
                    seats = -1 if event.face_up else 0
                    target = replace(target, viewers=target.viewers & seats, top_viewers=seats)
                for seat in self._seats:
                    seat.watch(_faces(event.cards), zones[event.source], target)
                    if isinstance(event, Laid) and event.face_up:
                        seat.shown.update(_faces(event.cards))
                depths.update({event.source: 0, event.target: 0})
                depths[event.target] += 0 if event.under else len(event.cards)
            elif event.kind == "flip" and event.face_up:
                self._show_to_all(_faces(event.cards), zones[event.zone])
            elif event.kind == "flip":
                zone = zones[event.zone]
                for seat in self._seats:
                    saw = (zone.viewers | zone.top_viewers) & seat.bit
                    seat.learn([c for c in _faces(event.cards) if saw or c in seat.shown], zone)
            elif event.kind == "show":
                zone = zones[event.zone]
                for number, seat in enumerate(self._seats):
                    if event.to is None or number in event.to:
                        seat.shown.update(_faces(event.cards))
                        seat.learn(_faces(event.cards), zone)
            elif event.kind == "shuffle":
                for seat in self._seats:
                    seat.bounds[event.zone].placed.clear()
                depths[event.zone] = len(after.game.program.deck.cards)
            elif event.kind == "deal":
                for seat in self._seats:
                    seat.bounds.clear()
                depths = Counter(dict.fromkeys(zones, 0))
        if after.game.program.turns_cards:
            position = after.position()
            up = position.get("face_up", {}).items()
            self._face_up = {name: [position["zones"][name][n] for n in at] for name, at in up}
        if peeked := [zones[name] for name in depths if _peekers(zones[name])]:
            position = after.position()
            for zone in peeked:
                down = position.get("face_down", {}).get(zone.name, ())
                top = [*enumerate(position["zones"][zone.name])][-1 - depths[zone.name] :]
                for seat in self._seats:
                    if _peekers(zone) & seat.bit:
                        seat.learn([card for place, card in top if place not in down], zone)

    def _show_to_all(self, cards: Sequence[str], zone: Zone) -> None:
        for seat in self._seats:
            seat.shown.update(cards)
            seat.learn(cards, zone)


class _Seat:
    def __init__(self, bit: int) -> None:
        self.bit = bit
        self.bounds = defaultdict[str, Bound](Bound)
        # For this move only: the faces shown to it, and those that it has lost sight of, by zone.
        self.shown = set[str]()
        self.traces = defaultdict[str, set[str]](set)

    def learn(self, cards: Sequence[str], zone: Zone) -> None:
        viewers = 0 if zone.family.covered_by else zone.viewers
        if not viewers & self.bit:
            bound = self.bounds[zone.name]
            bound.faces.update(cards)
            if (not viewers or zone.family.seen_by_others) and not zone.family.sorted:
                bound.placed.update(cards)

    def watch(self, cards: Sequence[str], source: Zone, target: Zone) -> None:
        if (source.viewers | source.top_viewers) & self.bit:
            self.learn(cards, target)
            return
        bound, traces = self.bounds[source.name], self.traces[source.name]
        traces.update(bound.faces)
        if target.top_viewers & self.bit:
            self.learn(cards, target)
        else:
            self.learn([card for card in cards if card in traces or card in self.shown], target)
        if source is target or not bound.faces:
            return
        if target.viewers & self.bit:
            gone = Counter(cards)
        elif target.top_viewers & self.bit:
            return
        else:
            # Any of the known cards may be among those that left unseen.
            unseen = sum(card not in self.shown and card not in bound.placed for card in cards)
            gone = Counter(dict.fromkeys(bound.faces, unseen))
        followed = self.shown | bound.placed
        bound.faces -= Counter({face: n for face, n in gone.items() if face not in followed})


def _peekers(zone: Zone) -> int:
    return zone.top_viewers & ~zone.viewers


def _faces(cards: Iterable[str | None]) -> list[str]:
    """The referee's events mask nothing."""
    return [card for card in cards if card is not None]
