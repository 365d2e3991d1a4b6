"""The referee's record of a move. Each entry gives the events that one watcher may be told.

A watcher is one bit, and `watchers` is a set of them, as in `Visibility`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from math import inf
from typing import NamedTuple

from rulekit.engine import events as ev
from rulekit.engine.tables import Tables
from rulekit.interpreter.knowledge import Sighting


@dataclass(slots=True)
class Disclosure:
    """Who has been let in on something so far. It may grow until the move is over.

    If it is about a card, only those who are still `following` that card can join.
    """

    watchers: int
    following: int = -1


def _in_on_all(watcher: int, disclosures: Sequence[Disclosure]) -> bool:
    return all(disclosure.watchers & watcher for disclosure in disclosures)


@dataclass(slots=True)
class Whole:
    """An event that is told, whole, to whoever is in on all the disclosures."""

    event: ev.Event
    disclosures: list[Disclosure]

    def tell(self, watcher: int) -> Sequence[ev.Event]:
        return [self.event] if _in_on_all(watcher, self.disclosures) else []


@dataclass(slots=True)
class Choice:
    """A move. The arguments from `set_from` on are the cards of a set."""

    player: int
    action: str
    texts: list[str]
    arguments: list[Disclosure]
    set_from: int

    def tell(self, watcher: int) -> Sequence[ev.Event]:
        pairs = zip(self.texts, self.arguments, strict=True)
        told = [text if argument.watchers & watcher else None for text, argument in pairs]
        # A set is sorted, so the places of the seen cards would say something about the others.
        told[self.set_from :] = sorted(told[self.set_from :], key=lambda text: text is None)
        return [ev.Acted(self.player, self.action, tuple(told))]


@dataclass(slots=True)
class Blank:
    """A placeholder of `say` text. It is told to whoever is in on all of any one of `ways`."""

    value: ev.Value
    hidden_length: int
    ways: list[list[Disclosure]] = field(default_factory=list)

    def tell(self, watcher: int) -> ev.Value:
        if any(_in_on_all(watcher, way) for way in self.ways):
            return self.value
        return ev.Value(self.value.kind, (None,) * self.hidden_length)


@dataclass(slots=True)
class Saying:
    parts: list[str | Blank]
    headline: bool

    def tell(self, watcher: int) -> Sequence[ev.Event]:
        told = tuple(part if isinstance(part, str) else part.tell(watcher) for part in self.parts)
        return [ev.Said(told, self.headline)]


@dataclass(slots=True)
class Transfer:
    """Cards that move together. The `aware` could work out which they are, and their order."""

    tables: Tables
    sightings: list[Sighting]
    target: int
    under: bool
    aware: int
    face_up: bool | None = None

    @property
    def followers(self) -> int:
        """Who can watch which card is which as they leave, even face down."""
        placed = self.tables.visibility.placed
        return self.aware if all(placed[each.source] for each in self.sightings) else 0

    def tell(self, watcher: int) -> Sequence[ev.Event]:
        labels, told = self.tables.labels, self.sightings
        is_sorted = self.tables.program.zones[self.target].family.sorted
        sees_order = self.aware | (0 if is_sorted else self.tables.visibility.zones[self.target])
        some_unseen = not all(each.watchers & watcher for each in told)
        if not sees_order & watcher or (some_unseen and not self.followers & watcher):
            # Where a card stands among the others would say something about a secret.
            told = sorted(told, key=lambda s: (s.source, s.card if s.watchers & watcher else inf))
        moved = ev.Moved if self.face_up is None else partial(ev.Laid, face_up=self.face_up)
        runs = [
            moved(
                tuple(labels.cards[each.card] if each.watchers & watcher else None for each in run),
                labels.zones.names[source],
                labels.zones.names[self.target],
                self.under,
            )
            for source, run in groupby(told, key=lambda each: each.source)
        ]
        # Runs that go under are listed in the order in which they can be put there.
        return runs[::-1] if self.under else runs


class CardChange(NamedTuple):
    """The `watchers` see the var. Not all of them need see the card's face, or its place."""

    event: ev.CardChanged
    watchers: int
    see_card: int
    see_place: int


@dataclass(slots=True)
class CardChanges:
    """Changes to the vars on cards, with nothing else between them."""

    changes: list[CardChange] = field(default_factory=list)

    def tell(self, watcher: int) -> Sequence[ev.Event]:
        seen, unseen = [], []
        for event, watchers, see_card, see_place in self.changes:
            event = event if see_place & watcher else replace(event, place=None)
            if watchers & see_card & watcher:
                seen.append(event)
            elif watchers & watcher:
                unseen.append(replace(event, card=None))
        # A loop may have met the cards in the order of their faces.
        unseen.sort(key=lambda e: (e.zone, e.place or 0, e.var, str(e.value) * (e.place is None)))
        return seen + unseen


@dataclass(slots=True)
class Flip:
    """Cards of one zone that are turned, by their places."""

    tables: Tables
    zone: int
    face_up: bool
    sightings: dict[int, Sighting] = field(default_factory=dict)

    def tell(self, watcher: int) -> Sequence[ev.Event]:
        labels, seen = self.tables.labels, self.sightings.values()
        cards = tuple(labels.cards[each.card] if each.watchers & watcher else None for each in seen)
        places = () if self.tables.program.zones[self.zone].family.sorted else (*self.sightings,)
        return [ev.Flipped(cards, labels.zones.names[self.zone], places, self.face_up)]


@dataclass(slots=True)
class EndOfDeal:
    """The state just before the cards were gathered up. It is no event."""

    block: bytes

    def tell(self, watcher: int) -> Sequence[ev.Event]:
        return []


Entry = Whole | Choice | Saying | Transfer | CardChanges | Flip | EndOfDeal


def events_for(record: Sequence[Entry], watcher: int) -> list[ev.Event]:
    return [event for entry in record for event in entry.tell(watcher)]
