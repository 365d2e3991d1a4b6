"""How what the seats know changes as cards are seen, moved and shuffled.

Card numbers stand only for places, which all can follow, so nothing here tells two cards of one
face apart.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulekit.engine.tables import Tables
from rulekit.engine.view_layout import SeenZone
from rulekit.program.snapshot import Knowledge, Snapshot


@dataclass(slots=True)
class Sighting:
    """A card that moves from `source`, and the watchers who see it."""

    card: int
    source: int
    watchers: int


class Observer:
    """Keeps one seat's `Knowledge` up to date. It is told of a change once the state has it."""

    def __init__(self, tables: Tables, state: Snapshot, seat: int) -> None:
        self._state, self._visibility = state, tables.visibility
        self._program = tables.program
        self._cards, self._seat, self.watcher = tables.program.deck.cards, seat, 1 << seat

    @property
    def _known(self) -> Knowledge:
        return self._state.known[self._seat]

    def _faces(self, cards: Iterable[int]) -> Counter[int]:
        return Counter(self._cards[card] for card in cards)

    def _among(self, zone: int) -> Counter[int]:
        return self._known.among.get(zone) or Counter()

    def _set_among(self, zone: int, faces: Counter[int]) -> None:
        self._known.among.pop(zone, None)
        if faces and not self._sees(zone):
            self._known.among[zone] = faces

    def _sees(self, zone: int) -> bool:
        return bool(self._visibility.zones[zone] & self.watcher)

    def in_sight(self, zone: int) -> list[int]:
        """The cards whose faces it sees now, bottom first."""
        held, turned, of_card = (
            self._state.zones[zone],
            self._state.turned,
            self._visibility.of_card,
        )
        if not (self._program.turns_cards or self._sees(zone)):
            held = held[-1:]
        return [c for c in held if of_card(zone, c == held[-1], turned.get(c)) & self.watcher]

    def in_view_order(self, zone: int) -> list[int]:
        """Its place in a sorted zone would say how a face-up card ranks among the hidden ones."""
        held, turned = self._state.zones[zone], self._state.turned
        hides_order = turned and self._program.zones[zone].family.sorted and not self._sees(zone)
        return sorted(held, key=turned.__contains__) if hides_order else held

    def start_afresh(self) -> None:
        """Forgets everything, and looks at the top cards that it sees."""
        self._state.known[self._seat] = Knowledge()
        for zone in range(len(self._state.zones)):
            self.look_at_top(zone)

    def look_at_top(self, zone: int) -> None:
        """And at any other card that it sees in a zone that it does not see whole."""
        if not self._sees(zone) and (cards := self.in_sight(zone)):
            self.see(zone, cards)

    def see(self, zone: int, cards: Sequence[int]) -> None:
        """The cards are seen together, lying in `zone`."""
        if self._visibility.placed[zone] and not self._sees(zone):
            fresh = set(cards) - self._known.places
            self._set_among(zone, self._among(zone) - self._faces(fresh))
            self._known.places |= fresh
        else:
            self._set_among(zone, self._among(zone) | self._faces(cards))

    def lose_places(self, zone: int, cards: Iterable[int]) -> None:
        """Those of the cards that it knew are still known to be in the zone, but not where."""
        if lost := self._known.places.intersection(cards):
            self._known.places -= lost
            self._set_among(zone, self._among(zone) + self._faces(lost))

    def follow(self, sightings: Sequence[Sighting], target: int, knows_order: bool) -> None:
        """Cards have gone to `target`. `knows_order` is whether it could tell in what order."""
        places, placed = self._known.places, self._visibility.placed
        followed: set[int] = set()
        deduced: list[int] = []
        for source in {sighting.source for sighting in sightings} - {target}:
            left = [sighting for sighting in sightings if sighting.source == source]
            seen = {each.card for each in left if each.watchers & self.watcher}
            known = seen | places.intersection(each.card for each in left)
            unseen = len(left) - len(known)
            followed |= known
            knows_order &= placed[source] or not unseen
            if source not in self._known.among:
                continue
            among = self._among(source) - self._faces(seen - places)
            if unseen:
                # Pigeonhole, for m known copies: at least m - staying left, and m - unseen stayed.
                staying = len(set(self._state.zones[source]) - places)
                deduced += (among - Counter(dict.fromkeys(among, staying))).elements()
                among -= Counter(dict.fromkeys(among, unseen))
            self._set_among(source, among)
        if placed[target] and knows_order and not self._sees(target):
            places |= followed
        else:
            places -= followed
            deduced += [self._cards[card] for card in followed]
        if deduced and not self._sees(target):
            self._set_among(target, self._among(target) + Counter(deduced))

    def seen_zone(self, zone: int) -> SeenZone:
        cards, known = self.in_view_order(zone), self._known.places
        if self._sees(zone):
            return SeenZone([self._cards[card] for card in cards], [])
        unplaced = self._known.among.get(zone)
        if not self._visibility.placed[zone] and (known := set(self.in_sight(zone))):
            unplaced = self._among(zone) - self._faces(known)
        faces = [self._cards[card] if card in known else None for card in cards]
        return SeenZone(faces, sorted(unplaced.elements()) if unplaced else [])

    def learn(self, zone: int, places: Iterable[int], among: Iterable[int]) -> None:
        """The reverse of `seen_zone`, for a seat that has only just started afresh."""
        self._known.places.update(self._state.zones[zone][place] for place in places)
        self._set_among(zone, self._among(zone) + Counter(among))


def observers(tables: Tables, state: Snapshot) -> list[Observer]:
    return [Observer(tables, state, seat) for seat in range(tables.program.players)]
