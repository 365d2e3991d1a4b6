"""Hears from traced code what happens in one move, and works out who sees it."""

from collections.abc import Sequence
from functools import reduce
from operator import and_
from typing import Any

from rulekit.engine import events as ev
from rulekit.engine import notes
from rulekit.engine.knowledge import Knowledge, Sighting
from rulekit.engine.layout import PLAYER, ZONES, Data, Outcome, cards_in, members
from rulekit.engine.notes import Secret
from rulekit.engine.tables import Tables
from rulekit.program import expr as e
from rulekit.program.steps import Fire, Placeholder, Say
from rulekit.program.types import Kind, ListOf


class Recorder:
    """It always notes the rules that fire, and does only as much more as it is asked to.

    It updates `knowledge`, if given. With `tells` it takes the notes that events are made from.
    Without `lists_moves` the move stops before the listing.
    """

    def __init__(
        self,
        tables: Tables,
        knowledge: Knowledge | None = None,
        tells: bool = False,
        lists_moves: bool = False,
    ) -> None:
        self.fired: list[int] = []
        self.notes: list[notes.Note] = []
        self.tells, self.lists_moves = tells, lists_moves
        self._tables, self._sight, self._knowledge = tables, tables.sight, knowledge
        self._program, self._labels = tables.program, tables.labels
        self._dealing = False
        self._arguments: list[Secret] = []
        self._effects: list[Secret] = []
        # By card: who has been shown it, and the secrets that seeing it gives away.
        self._face_up: dict[int, int] = {}
        self._secrets: dict[int, list[Secret]] = {}

    def _announce(self, event: ev.Event) -> None:
        self.notes.append(notes.Plain(event, self._sight.everyone))

    def _secret_of(self, data: Data, card: int, watchers: int = 0) -> Secret:
        """A secret that is shared with whoever sees the card, now or later in the move."""
        zone = self._tables.dealer.locate(data, card)
        secret = Secret(
            watchers | self._sight.of_card(data, card, zone) | self._face_up.get(card, 0)
        )
        self._secrets.setdefault(card, []).append(secret)
        return secret

    def _reveal(self, card: int, watchers: int) -> None:
        for secret in self._secrets.get(card, ()):
            secret.watchers |= watchers & secret.following

    def acted(self, data: Data, move_id: int, bound: list[int]) -> None:
        mover = data[PLAYER]
        parameters = self._tables.moves.actions[move_id].parameters
        for parameter, value in zip(parameters, bound, strict=True):
            told = self._sight.audience(parameter.audience, mover) | 1 << mover
            by_face = parameter.mode == "face"
            self._arguments.append(self._secret_of(data, value, told) if by_face else Secret(told))
        self.notes.append(notes.Action(mover, self._tables.moves[move_id], self._arguments))

    def say(self, data: Data, step: Say, values: Sequence[tuple[Any, Sequence[int]]]) -> None:
        given = iter(values)
        parts = [
            p if isinstance(p, str) else self._blank(data, p, *next(given)) for p in step.parts
        ]
        self.notes.append(notes.Saying(parts, step.headline))

    def _blank(
        self, data: Data, part: Placeholder, value: Any, witness: Sequence[int]
    ) -> notes.Blank:
        of = part.value.type
        kind, items = (of.item.kind, value) if isinstance(of, ListOf) else (of.kind, [value])
        texts = tuple(self._labels.text(kind, item) for item in items)
        told = ev.Value((Kind.CARD if kind is Kind.FACE else kind).value, texts)
        blank = notes.Blank(told, len(texts) if isinstance(part.value, e.Cards) else 1)
        blank.ways.append(self._needed(data, part))
        if witness:
            blank.ways.append([self._secret_of(data, card) for card in witness])
        return blank

    def assign(self, data: Data, at: int, value: int) -> None:
        watchers = self._sight.viewers[at]
        for effect in self._effects:
            effect.watchers |= watchers
        old, data[at] = data[at], value
        if self.tells and old != value:
            cell = self._program.cells[at - self._sight.zones.stop]
            event = ev.Changed(cell.name, self._labels.json(cell.family.type.kind, value))
            self.notes.append(notes.Plain(event, watchers))

    def effect_began(self, data: Data, step: Fire, quiet: bool) -> None:
        """A quiet effect only sets vars, and is told to those who see one of them set."""
        effect = self._program.rules[step.rule]
        self._effects.append(Secret(self._sight.referee if quiet else self._sight.everyone))
        if self.tells:
            secrets = [self._effects[-1], *self._needed(data, step)]
            self.notes.append(notes.Guarded(ev.EffectBegan(effect.name, effect.text), secrets))

    def _needed(self, data: Data, part: Placeholder | Fire) -> list[Secret]:
        audience = Secret(self._sight.audience(part.audience, data[PLAYER]))
        return [audience, *(self._arguments[index] for index in part.arguments)]

    def effect_ended(self) -> None:
        self._effects.pop()

    def show(self, data: Data, cards: Sequence[int], players: Sequence[int]) -> None:
        sight = self._sight
        seats = sum(1 << seat for seat in set(players))
        watchers = sight.everyone if seats == sight.seats else seats | sight.referee
        to = None if seats == sight.seats else tuple(sorted(set(players)))
        by_zone: dict[int, list[int]] = {}
        for card in dict.fromkeys(cards):
            by_zone.setdefault(self._tables.dealer.locate(data, card), []).append(card)
            self._face_up[card] = self._face_up.get(card, 0) | watchers
            self._reveal(card, watchers)
        for zone, shown in by_zone.items():
            texts = tuple(self._labels.cards[card] for card in shown)
            event = ev.Shown(texts, self._labels.zones.names[zone - ZONES], to)
            self.notes.append(notes.Plain(event, watchers | sight.viewers[zone]))
            self._see_face_up(data, zone)

    def _see_face_up(self, data: Data, zone: int) -> None:
        if self._knowledge and self._face_up:
            up = self._face_up
            self._knowledge.see(zone, [(c, up[c]) for c in cards_in(data[zone]) if c in up])

    def moved(
        self,
        before: Data,
        data: Data,
        cards: Sequence[int],
        sources: Sequence[int],
        target: int,
        under: bool,
    ) -> None:
        if not (self.tells or self._knowledge):
            return
        sight = self._sight
        seen: list[Sighting] = []
        leaving: dict[int, list[Sighting]] = {}
        for card, source in zip(cards, sources, strict=True):
            watchers = sight.of_card(before, card, source) | sight.of_card(data, card, target)
            if self._face_up:
                watchers |= self._shown(data, card, source)
            seen.append((card, watchers))
            leaving.setdefault(source, []).append(seen[-1])
        if self.tells:
            self._note_transfer(seen, sources, target, under)
        if self._face_up and sight.placed[target] and not self._in_order(sources):
            # The place of a face-up card would say something about those that came with it.
            saw_all = reduce(and_, [watchers for _, watchers in seen])
            for card in self._face_up.keys() & set(cards):
                self._face_up[card] &= saw_all
        if self._knowledge:
            self._knowledge.moved(data, leaving, target)
            for zone in (*leaving, target) if self._face_up else ():
                self._see_face_up(data, zone)

    def _in_order(self, sources: Sequence[int]) -> bool:
        """Whether all can watch which card is which as they leave."""
        return all(self._sight.placed[source] for source in sources)

    def _note_transfer(
        self, seen: list[Sighting], sources: Sequence[int], target: int, under: bool
    ) -> None:
        for sighting in seen:
            self._reveal(*sighting)
        in_order = self._in_order(sources)
        if not (self._sight.placed[target] and (in_order or len(seen) == 1)):
            # Among the others there, a card cannot be told apart by those who have not seen it.
            for card, watchers in seen:
                for secret in self._secrets.get(card, ()):
                    secret.following &= watchers
        self.notes.append(notes.Transfer(self._labels, seen, sources, target, under, in_order))

    def _shown(self, data: Data, card: int, source: int) -> int:
        """Who has been shown a card that has just left `source`.

        Cards of one face in a sorted zone are alike, so the one that leaves is the shown one.
        """
        face_up, faces = self._face_up, self._sight.faces
        if type(data[source]) is int:
            for twin in members(data[source]):
                if twin != card and twin in face_up and faces[twin] == faces[card]:
                    mine, theirs = face_up.get(card, 0), face_up[twin]
                    face_up[card], face_up[twin] = mine | theirs, mine & theirs
        return face_up.get(card, 0)

    def shuffled(self, data: Data, zone: int) -> None:
        if self._dealing:
            return
        # Nobody can follow a card through a shuffle, even one that was face up.
        for card in data[zone]:
            self._face_up.pop(card, None)
            self._secrets.pop(card, None)
        self._announce(ev.Shuffled(self._labels.zones.names[zone - ZONES]))
        if self._knowledge:
            self._knowledge.shuffled(data, zone)

    def deal_began(self) -> None:
        self._dealing = True

    def deal_ended(self, data: Data) -> None:
        self._dealing = False
        self._face_up.clear()
        self._secrets.clear()
        self._announce(ev.Dealt())
        if self._knowledge:
            self._knowledge.forget()
            self._knowledge.look_around(data)

    def reversed(self, direction: int) -> None:
        self._announce(ev.Reversed(direction))

    def skipped(self, seat: int) -> None:
        self._announce(ev.Skipped(seat))

    def entered(self, phase: int) -> None:
        self._announce(ev.PhaseBegan(self._program.phases[phase].name))

    def turn_passed(self, seat: int) -> None:
        if self.tells:
            self._announce(ev.TurnBegan(seat))

    def ended(self, outcome: Outcome) -> None:
        self._announce(ev.GameEnded(outcome.finished, outcome.scores, outcome.winners))
