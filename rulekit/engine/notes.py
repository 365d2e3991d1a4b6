"""The referee's notes on a move. Each gives the event that one watcher may be told, or None.

A watcher is one bit, and `watchers` is a set of them, as in `sight`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rulekit.engine import events as ev
from rulekit.engine.knowledge import Sighting
from rulekit.engine.labels import Labels
from rulekit.engine.layout import ZONES
from rulekit.engine.moves import Move


@dataclass(slots=True)
class Secret:
    """Who has been let in on something so far. It may grow until the move is over.

    If it is about a card, only those who are still `following` that card can join.
    """

    watchers: int
    following: int = -1


@dataclass(slots=True)
class Plain:
    """An event that is told whole or not at all."""

    event: ev.Event
    watchers: int

    def tell(self, watcher: int) -> Sequence[ev.Event]:
        return [self.event] if self.watchers & watcher else []


@dataclass(slots=True)
class Guarded:
    """An event that is told to whoever is in on all the secrets."""

    event: ev.Event
    secrets: list[Secret]

    def tell(self, watcher: int) -> Sequence[ev.Event]:
        return [self.event] if all(secret.watchers & watcher for secret in self.secrets) else []


@dataclass(slots=True)
class Action:
    player: int
    move: Move
    arguments: list[Secret]

    def tell(self, watcher: int) -> Sequence[ev.Event]:
        pairs = zip(self.move.arguments, self.arguments, strict=True)
        told = tuple(text if secret.watchers & watcher else None for text, secret in pairs)
        return [ev.Acted(self.player, self.move.action, told)]


@dataclass(slots=True)
class Blank:
    """A placeholder of `say` text. It is told to whoever is in on all of one list of secrets."""

    value: ev.Value
    hidden_length: int
    ways: list[list[Secret]] = field(default_factory=list)

    def tell(self, watcher: int) -> ev.Value:
        if any(all(secret.watchers & watcher for secret in way) for way in self.ways):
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
    """`sources` is parallel to `sightings`. `in_order` is whether all can watch the places."""

    labels: Labels
    sightings: list[Sighting]
    sources: Sequence[int]
    target: int
    under: bool
    in_order: bool

    def tell(self, watcher: int) -> Sequence[ev.Event]:
        texts, zones = self.labels.cards, self.labels.zones.names
        told = [
            (source, texts[card] if watchers & watcher else None, card)
            for source, (card, watchers) in zip(self.sources, self.sightings, strict=True)
        ]
        if not self.in_order and any(text is None for _, text, _ in told):
            # Where a seen card stands among masked ones would say something about them.
            told.sort(key=lambda item: (item[0], item[1] is None, item[2]))
        runs: list[tuple[int, list[str | None]]] = []
        for source, text, _ in told:
            if not runs or runs[-1][0] != source:
                runs.append((source, []))
            runs[-1][1].append(text)
        # Runs that go under are listed in the order in which they can be put there.
        return [
            ev.Moved(tuple(cards), zones[source - ZONES], zones[self.target - ZONES], self.under)
            for source, cards in (runs[::-1] if self.under else runs)
        ]


Note = Plain | Guarded | Action | Saying | Transfer
