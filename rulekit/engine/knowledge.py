"""What each seat knows of the zones that it cannot see.

A seat knows some places of the zones that nobody sees, and for each hidden zone the least number of
cards of each face that are among its other places. Card numbers stand only for places, which all
can follow, so nothing here tells two cards of one face apart.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from rulekit.engine.layout import Data, bit_set, cards_in, members
from rulekit.engine.sight import Sight

Counts = dict[int, int]
# A card that moved, and the watchers who saw it.
Sighting = tuple[int, int]


class Knowledge:
    """`places[seat]` is a bit set of cards, and `among[seat][zone][face]` is a count above zero.

    Where places are not remembered, the counts include a top card that the seat sees.
    """

    __slots__ = ("_sight", "among", "places")

    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self.forget()

    def forget(self) -> None:
        self.places = [0] * self._sight.players
        self.among: list[dict[int, Counts]] = [{} for _ in self.places]

    def copy(self) -> "Knowledge":
        twin = Knowledge(self._sight)
        twin.places = self.places[:]
        twin.among = [{zone: dict(c) for zone, c in known.items() if c} for known in self.among]
        return twin

    def look_around(self, data: Data) -> None:
        """Every seat takes note of the top cards that it sees."""
        for zone in self._sight.zones:
            self.look_at_top(data, zone)

    def look_at_top(self, data: Data, zone: int) -> None:
        peeking = self._sight.top_viewers[zone] & ~self._sight.viewers[zone]
        if peeking and data[zone]:
            self.see(zone, [(data[zone][-1], peeking)])

    def see(self, zone: int, sightings: Sequence[Sighting]) -> None:
        """The cards are seen together, lying in `zone`."""
        sight = self._sight
        for seat in members(sight.seats & ~sight.viewers[zone]):
            cards = [card for card, watchers in sightings if watchers >> seat & 1]
            if not cards:
                continue
            counts = self.among[seat].setdefault(zone, {})
            if sight.placed[zone]:
                fresh = [card for card in cards if not self.places[seat] >> card & 1]
                _take(counts, self._faces(fresh))
                self.places[seat] |= bit_set(fresh)
            else:
                for face, count in Counter(self._faces(cards)).items():
                    counts[face] = max(counts.get(face, 0), count)

    def shuffled(self, data: Data, zone: int) -> None:
        """Known cards are still in the zone, but their places are lost."""
        if self._sight.placed[zone]:
            inside = bit_set(data[zone])
            for seat, places in enumerate(self.places):
                self._add(seat, zone, self._faces(members(places & inside)))
                self.places[seat] = places & ~inside
        self.look_at_top(data, zone)

    def moved(self, data: Data, leaving: dict[int, list[Sighting]], target: int) -> None:
        """Cards have gone to `target` from each zone of `leaving`. `data` is from afterwards."""
        sight = self._sight
        all_seeing = sight.viewers[target]
        for source in leaving:
            all_seeing &= sight.viewers[source]
        for seat in members(sight.seats & ~all_seeing):
            self._follow(data, seat, leaving, target)
        for zone in (*leaving, target):
            self.look_at_top(data, zone)

    def _follow(self, data: Data, seat: int, leaving: dict[int, list[Sighting]], to: int) -> None:
        sight, places = self._sight, self.places[seat]
        followed: list[int] = []
        deduced: list[int] = []
        in_known_order = True
        for source, sightings in leaving.items():
            if source == to:
                continue
            counts, unseen = self.among[seat].get(source), 0
            for card, watchers in sightings:
                if places >> card & 1:
                    followed.append(card)
                elif watchers >> seat & 1:
                    followed.append(card)
                    if counts:
                        _take(counts, [sight.faces[card]])
                else:
                    unseen += 1
            in_known_order &= sight.placed[source] or not unseen
            if counts and unseen:
                # Of m known cards, those must have gone for which no place is left, and those
                # must have stayed that are more than the cards that left.
                staying = sum(not places >> card & 1 for card in cards_in(data[source]))
                deduced += [face for face, m in counts.items() for _ in range(m - staying)]
                self.among[seat][source] = {f: m - unseen for f, m in counts.items() if m > unseen}
        if not followed and not deduced:
            return
        if sight.placed[to] and in_known_order:
            self.places[seat] |= bit_set(followed)
        else:
            self.places[seat] &= ~bit_set(followed)
            deduced += self._faces(followed)
        if not sight.viewers[to] >> seat & 1:
            self._add(seat, to, deduced)

    def _faces(self, cards: Iterable[int]) -> list[int]:
        return [self._sight.faces[card] for card in cards]

    def _add(self, seat: int, zone: int, faces: list[int]) -> None:
        if faces:
            counts = self.among[seat].setdefault(zone, {})
            for face in faces:
                counts[face] = counts.get(face, 0) + 1

    def of_zone(self, data: Data, seat: int, zone: int) -> tuple[dict[int, int], list[int]]:
        """For a zone that is hidden from the seat and not empty: the face at each place that it
        knows, and the faces that are somewhere among the other places."""
        sight, held = self._sight, data[zone]
        counts = self.among[seat].get(zone)
        among = sorted([face for face, m in counts.items() for _ in range(m)]) if counts else []
        if sight.placed[zone]:
            known = self.places[seat]
            cards = enumerate(held) if known else ()
            return {place: sight.faces[card] for place, card in cards if known >> card & 1}, among
        if sight.top_viewers[zone] >> seat & 1:
            among.remove(sight.faces[held[-1]])
            return {len(held) - 1: sight.faces[held[-1]]}, among
        return {}, among

    def learn(self, data: Data, seat: int, zone: int, places: list[int], among: list[int]) -> None:
        """The reverse of `of_zone`, for a seat that has only looked around so far."""
        cards = cards_in(data[zone])
        if self._sight.placed[zone]:
            self.places[seat] |= bit_set(cards[place] for place in places)
        self._add(seat, zone, among)


def _take(counts: Counts, faces: Iterable[int]) -> None:
    for face in faces:
        if counts.get(face, 0) > 1:
            counts[face] -= 1
        else:
            counts.pop(face, None)
