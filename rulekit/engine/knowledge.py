"""What each seat knows of the zones that it cannot see.

A seat knows some places of the zones that nobody sees, and for each hidden zone the least number of
cards of each face that are among its other places. Card numbers stand only for places, which all
can follow, so nothing here tells two cards of one face apart.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from rulekit.engine.layout import Data, bit_set, cards_in, members
from rulekit.engine.sight import Sight

# Ascending, and with a face once for each card.
Faces = tuple[int, ...]
# A card that moved, and the watchers who saw it.
Sighting = tuple[int, int]


class Knowledge:
    """`places[seat]` is a bit set of cards, and `among[seat][zone]`, if it is there, is not empty.

    Where places are not remembered, `among` includes a top card that the seat sees.
    """

    __slots__ = ("_sight", "among", "places")

    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self.forget()

    def forget(self) -> None:
        self.places = [0] * self._sight.players
        self.among: list[dict[int, Faces]] = [{} for _ in self.places]

    def copy(self) -> "Knowledge":
        twin = Knowledge.__new__(Knowledge)
        twin._sight, twin.places = self._sight, self.places[:]
        twin.among = [*map(dict.copy, self.among)]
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
        for seat in sight.blind[zone]:
            cards = [card for card, watchers in sightings if watchers >> seat & 1]
            if sight.placed[zone]:
                fresh = [card for card in cards if not self.places[seat] >> card & 1]
                self._take(seat, zone, fresh)
                self.places[seat] |= bit_set(fresh)
            elif cards:
                known = Counter(self.among[seat].get(zone, ())) | Counter(self._faces(cards))
                self._set(seat, zone, known.elements())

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
        cards = witnesses = 0
        for sightings in leaving.values():
            for card, watchers in sightings:
                cards |= 1 << card
                witnesses |= watchers
        # Anyone else can only lose or use what they knew, and mostly they knew nothing.
        learners = witnesses & ~self._sight.viewers[target]
        for seat, among in enumerate(self.among):
            knew = self.places[seat] & cards or (among and not among.keys().isdisjoint(leaving))
            if knew or learners >> seat & 1:
                self._follow(data, seat, leaving, target)
        for zone in (*leaving, target):
            self.look_at_top(data, zone)

    def _follow(self, data: Data, seat: int, leaving: dict[int, list[Sighting]], to: int) -> None:
        sight, places, among = self._sight, self.places[seat], self.among[seat]
        followed: list[int] = []
        deduced: list[int] = []
        in_known_order = True
        for source, sightings in leaving.items():
            if source == to:
                continue
            revealed, unseen = [], 0
            for card, watchers in sightings:
                if places >> card & 1:
                    followed.append(card)
                elif watchers >> seat & 1:
                    followed.append(card)
                    revealed.append(card)
                else:
                    unseen += 1
            in_known_order &= sight.placed[source] or not unseen
            self._take(seat, source, revealed)
            if unseen and source in among:
                # Of m known cards, those must have gone for which no place is left, and those
                # must have stayed that are more than the cards that left.
                staying = (bit_set(cards_in(data[source])) & ~places).bit_count()
                deduced += _repeats(among[source], staying)
                self._set(seat, source, _repeats(among[source], unseen))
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
        return [*map(self._sight.faces.__getitem__, cards)]

    def _set(self, seat: int, zone: int, faces: Iterable[int]) -> None:
        if known := tuple(sorted(faces)):
            self.among[seat][zone] = known
        else:
            del self.among[seat][zone]

    def _add(self, seat: int, zone: int, faces: list[int]) -> None:
        if faces:
            self._set(seat, zone, [*self.among[seat].get(zone, ()), *faces])

    def _take(self, seat: int, zone: int, cards: list[int]) -> None:
        """Each card accounts for one known card of its face, if there is one."""
        if cards and zone in self.among[seat]:
            known = list(self.among[seat][zone])
            for face in self._faces(cards):
                if face in known:
                    known.remove(face)
            self._set(seat, zone, known)

    def of_zone(self, data: Data, seat: int, zone: int) -> tuple[dict[int, int], Faces]:
        """For a zone that is hidden from the seat and not empty: the face at each place that it
        knows, and the faces that are somewhere among the other places."""
        sight, held, among = self._sight, data[zone], self.among[seat].get(zone, ())
        if sight.placed[zone]:
            known = self.places[seat]
            cards = enumerate(held) if known else ()
            return {place: sight.faces[card] for place, card in cards if known >> card & 1}, among
        if sight.top_viewers[zone] >> seat & 1:
            top = among.index(sight.faces[held[-1]])
            return {len(held) - 1: among[top]}, among[:top] + among[top + 1 :]
        return {}, among

    def learn(self, data: Data, seat: int, zone: int, places: list[int], among: list[int]) -> None:
        """The reverse of `of_zone`, for a seat that has only looked around so far."""
        cards = cards_in(data[zone])
        if self._sight.placed[zone]:
            self.places[seat] |= bit_set(cards[place] for place in places)
        self._add(seat, zone, among)


def _repeats(faces: Faces, spared: int) -> list[int]:
    """What is left when up to `spared` cards of each face are taken away."""
    return [face for face, earlier in zip(faces[spared:], faces, strict=False) if face == earlier]
