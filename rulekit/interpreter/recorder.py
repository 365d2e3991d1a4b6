"""Hears what happens in one move, and works out who sees it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import zip_longest
from operator import and_

from rulekit.engine import events as ev
from rulekit.engine.labels import face_of
from rulekit.engine.layout import bit_set, members
from rulekit.engine.questions import answer_names
from rulekit.engine.tables import Tables
from rulekit.interpreter import event_masking as masking
from rulekit.interpreter.event_masking import Disclosure, Transfer
from rulekit.interpreter.expressions import Evaluator
from rulekit.interpreter.knowledge import Sighting, observers
from rulekit.program import expr as e
from rulekit.program.snapshot import Status
from rulekit.program.steps import Audience, Clearance, Fire, Placeholder, Say
from rulekit.program.types import Kind, ListOf


class Recorder:
    """It keeps the `record` that events are made from, and updates what the seats know."""

    def __init__(self, tables: Tables, evaluator: Evaluator) -> None:
        self.record: list[masking.Entry] = []
        self._tables, self._program, self._labels = tables, tables.program, tables.labels
        self._evaluator, self._state = evaluator, evaluator.state
        self._visibility, self._observers = tables.visibility, observers(tables, self._state)
        self._dealing = False
        self._arguments: list[list[Disclosure]] = []
        self._choice: ev.Chose | None = None
        self.effects: list[Disclosure] = []
        # By card: who has been shown it, and what seeing it discloses.
        self._face_up: dict[int, int] = {}
        self._disclosures: dict[int, list[Disclosure]] = {}

    def leave_knowledge(self) -> None:
        """From now on it only keeps the record."""
        self._observers = []

    def _announce(self, event: ev.Event, watchers: int | None = None) -> None:
        told = Disclosure(self._visibility.everyone if watchers is None else watchers)
        self.record.append(masking.Whole(event, [told]))

    def _seen_lying(self, card: int, zone: int) -> int:
        on_top = self._state.zones[zone][-1] == card
        return self._visibility.of_card(zone, on_top, self._state.turned.get(card))

    def _seen_now(self, card: int) -> int:
        return self._seen_lying(card, self._state.zone_of(card)) | self._face_up.get(card, 0)

    def _disclosed_by(self, card: int, watchers: int = 0) -> Disclosure:
        """Something that is told to whoever sees the card, now or later in the move."""
        disclosure = Disclosure(watchers | self._seen_now(card))
        self._disclosures.setdefault(card, []).append(disclosure)
        return disclosure

    def _reveal(self, card: int, watchers: int) -> None:
        for disclosure in self._disclosures.get(card, ()):
            disclosure.watchers |= watchers & disclosure.following

    def _needed(self, part: Placeholder | Fire) -> list[Disclosure]:
        audience = Disclosure(self._visibility.audience(part.audience, self._state.player))
        return [audience, *(each for index in part.arguments for each in self._arguments[index])]

    # The move, its words and its effects

    def acted(
        self,
        move_id: int,
        items: Sequence[Sequence[int]],
        audiences: Sequence[Audience],
        by_face: Sequence[bool],
    ) -> None:
        """`items` has what each parameter is bound to: one item, or the cards of a set."""
        mover, move = self._state.player, self._tables.moves[move_id]
        # Which twin it was would tell of the others, which may be hidden.
        pairs = zip_longest(move.arguments, by_face[: len(move.arguments)])
        self._arguments, texts = [], [face_of(text) if card else text for text, card in pairs]
        for bound, audience, is_card in zip(items, audiences, by_face, strict=True):
            told = self._visibility.audience(audience, mover) | 1 << mover
            cards = [self._disclosed_by(card, told) for card in bound] if is_card else None
            self._arguments.append([Disclosure(told)] if cards is None else cards)
        set_from = len(texts)
        if self._tables.moves.actions[move_id].suffix:
            set_from = len(items) - 1
            texts[set_from:] = [self._labels.cards[card] for card in items[-1]]
        flat = [each for argument in self._arguments for each in argument]
        # A choice that takes effect at once is told just once.
        if self._choice and self._choice.player == mover:
            self._choice, self.record[:1] = None, []
        self.record.append(masking.Choice(mover, move.action, texts, flat, set_from))

    def chose(self, move_id: int) -> None:
        seat, move = self._state.player, self._tables.moves[move_id]
        event: ev.Event = ev.Declined(seat, move.action, ())
        if not self._tables.moves.actions[move_id].is_decline:
            event = self._choice = ev.Chose(seat, move.action, move.arguments)
        self._announce(event, 1 << seat | self._visibility.referee)

    def asked(self, question: int, players: Sequence[int]) -> None:
        assert self._program.pauses
        self._face_up.clear()
        self._disclosures.clear()
        manner = self._program.pauses.questions[question].manner
        self._announce(ev.Asked(manner, tuple(players), answer_names(self._program, question)))

    def say(self, step: Say) -> None:
        parts = [part if isinstance(part, str) else self._blank(part) for part in step.parts]
        self.record.append(masking.Saying(parts, step.headline))

    def _blank(self, part: Placeholder) -> masking.Blank:
        of, value = part.value.type, self._evaluator.value(part.value)
        kind, items = (of.item.kind, value) if isinstance(of, ListOf) else (of.kind, [value])
        texts = tuple(self._labels.text(kind, item) for item in items)
        told = ev.Value((Kind.CARD if kind is Kind.FACE else kind).value, texts)
        ways = [self._needed(part)]
        if part.witness and (witness := self._evaluator.listed(part.witness)):
            ways.append([self._disclosed_by(card) for card in witness])
        size_is_public = part.is_a_set or isinstance(part.value, e.Cards)
        return masking.Blank(told, len(texts) if size_is_public else 1, ways)

    def assigning(self, cell: int, value: int) -> None:
        if cell >= len(self._program.cells):
            return
        watchers, var = self._visibility.cells[cell], self._program.cells[cell]
        for effect in self.effects:
            effect.watchers |= watchers
        if value != self._state.cells[cell]:
            event = ev.Changed(var.name, self._labels.json(var.family.type.kind, value))
            self._announce(event, watchers)

    def card_var_set(self, card: int, number: int, changed: bool) -> None:
        table, visibility, zone = (
            self._program.card_vars,
            self._visibility,
            self._state.zone_of(card),
        )
        seats = (seat for seat, seen in enumerate(table.seen[zone]) if number < seen)
        watchers = visibility.everyone if number < table.public else bit_set(seats)
        watchers |= visibility.referee
        for effect in self.effects:
            effect.watchers |= watchers
        if not changed:
            return
        column, value = table.columns[number], table.row(self._state.card_vars, card)[number]
        event = ev.CardChanged(
            self._labels.cards[card],
            self._labels.zones.names[zone],
            self._state.zones[zone].index(card),
            column.name,
            self._labels.json(column.family.type.kind, value),
        )
        if not (self.record and isinstance(run := self.record[-1], masking.CardChanges)):
            self.record.append(run := masking.CardChanges())
        is_sorted = self._program.zones[zone].family.sorted
        see_place = visibility.zones[zone] if is_sorted else visibility.everyone
        run.changes.append(
            masking.CardChange(event, watchers, self._seen_lying(card, zone), see_place)
        )

    def effect_began(self, step: Fire) -> None:
        rule, visibility = self._program.rules[step.rule], self._visibility
        self.effects.append(Disclosure(visibility.referee if step.quiet else visibility.everyone))
        needed = [self.effects[-1], *self._needed(step)]
        self.record.append(masking.Whole(ev.EffectBegan(rule.name, rule.text), needed))

    # Cards

    def show(self, cards: Sequence[int], seats: int) -> None:
        visibility, to_all = self._visibility, seats == self._visibility.seats
        watchers = visibility.everyone if to_all else seats | visibility.referee
        by_zone: dict[int, list[int]] = {}
        for card in dict.fromkeys(cards):
            by_zone.setdefault(self._state.zone_of(card), []).append(card)
            self._face_up[card] = self._face_up.get(card, 0) | watchers
            self._reveal(card, watchers)
        for zone, shown in by_zone.items():
            texts = tuple(self._labels.cards[card] for card in shown)
            to = None if to_all else tuple(members(seats))
            event = ev.Shown(texts, self._labels.zones.names[zone], to)
            self._announce(event, watchers | visibility.zones[zone])
            self._look_at_face_up(zone)

    @contextmanager
    def turning(self, face_up: bool) -> Iterator[None]:
        """Tells of the cards that are turned inside, zone by zone and from the bottom."""
        state, before = self._state, dict(self._state.turned)
        yield
        changed = {card for card, _ in before.items() ^ state.turned.items()}
        for zone in sorted(set(map(state.zone_of, changed))):
            held, flip = state.zones[zone], masking.Flip(self._tables, zone, face_up)
            for place, card in enumerate(held):
                if card in changed:
                    saw = self._visibility.of_card(zone, card == held[-1], before.get(card))
                    flip.sightings[place] = Sighting(card, zone, saw | self._seen_now(card))
                    self._reveal(card, self._seen_lying(card, zone))
            self.record.append(flip)
            for observer in self._observers:
                observer.look_at_top(zone)

    def _look_at_face_up(self, zone: int) -> None:
        face_up = [card for card in self._state.zones[zone] if card in self._face_up]
        for observer in self._observers if face_up else ():
            observer.see(zone, [card for card in face_up if self._face_up[card] & observer.watcher])

    def before_moving(
        self, cards: Sequence[int], target: int, under: bool, picked_by: Sequence[Clearance]
    ) -> Transfer:
        aware = reduce(and_, map(self._cleared, picked_by), self._visibility.everyone)
        sources = [self._state.zone_of(card) for card in cards]
        sightings = [
            Sighting(card, source, self._seen_lying(card, source))
            for card, source in zip(cards, sources, strict=True)
        ]
        for source in set(sources) if aware != self._visibility.everyone else ():
            if self._visibility.placed[source]:
                # The others could not watch which places the cards are taken from.
                self._lose_track(source, aware, set(cards))
        return Transfer(self._tables, sightings, target, under, aware)

    def _cleared(self, clearance: Clearance) -> int:
        cleared = self._visibility.audience(clearance.audience, self._state.player)
        if clearance.witness and (witness := self._evaluator.listed(clearance.witness)):
            cleared |= reduce(and_, map(self._seen_now, witness))
        return cleared

    def _lose_track(self, zone: int, aware: int, leaving: set[int]) -> None:
        for card in self._state.zones[zone]:
            if card in self._face_up and card not in leaving:
                self._face_up[card] &= aware
            for disclosure in self._disclosures.get(card, ()):
                disclosure.following &= aware
        for observer in self._observers:
            if not observer.watcher & aware:
                observer.lose_places(zone, self._state.zones[zone])

    def moved(self, transfer: Transfer) -> None:
        sightings, target, followers = transfer.sightings, transfer.target, transfer.followers
        lands_placed, alone = self._visibility.placed[target], len(sightings) == 1
        # The order matters only to shown twins. Lazy chance must draw each card that is sorted.
        for each in sorted(sightings, key=lambda each: each.card if self._face_up else 0):
            each.watchers |= self._seen_lying(each.card, target) | self._shown(each)
            self._reveal(each.card, each.watchers)
        saw_all = reduce(and_, (each.watchers for each in sightings))
        knows_order = self._visibility.everyone if alone else transfer.aware
        for each in sightings:
            if lands_placed and each.card in self._face_up:
                # The place of a face-up card would say something about those that came with it.
                self._face_up[each.card] &= followers | (saw_all & knows_order)
            for disclosure in self._disclosures.get(each.card, ()):
                # Among the others there, a card cannot be told apart by those who have not seen it.
                keeps_track = (knows_order if alone else followers) if lands_placed else 0
                disclosure.following &= each.watchers | keeps_track
        transfer.face_up = self._state.turned.get(sightings[0].card)
        self.record.append(transfer)
        touched = sorted({target, *(each.source for each in sightings)})
        for observer in self._observers:
            observer.follow(sightings, target, bool(knows_order & observer.watcher))
            for zone in touched:
                observer.look_at_top(zone)
        for zone in touched:
            self._look_at_face_up(zone)

    def _shown(self, leaving: Sighting) -> int:
        """Who has been shown a card that has just left its zone.

        Cards of one face in a sorted zone are alike, so the one that leaves is the shown one.
        """
        face_up, faces, card = self._face_up, self._program.deck.cards, leaving.card
        if face_up and self._program.zones[leaving.source].family.sorted:
            for twin in self._state.zones[leaving.source]:
                if twin != card and twin in face_up and faces[twin] == faces[card]:
                    mine, theirs = face_up.get(card, 0), face_up[twin]
                    face_up[card], face_up[twin] = mine | theirs, mine & theirs
        return face_up.get(card, 0)

    def shuffled(self, zone: int) -> None:
        if self._dealing:
            return
        # Nobody can follow a card through a shuffle, even one that was face up.
        for card in self._state.zones[zone]:
            self._face_up.pop(card, None)
            self._disclosures.pop(card, None)
        self._announce(ev.Shuffled(self._labels.zones.names[zone]))
        for observer in self._observers:
            observer.lose_places(zone, self._state.zones[zone])
            observer.look_at_top(zone)

    @contextmanager
    def dealing(self) -> Iterator[None]:
        self._end_deal()
        self._dealing = True
        yield
        self._dealing = False
        self._face_up.clear()
        self._disclosures.clear()
        self._announce(ev.Dealt())
        for observer in self._observers:
            observer.start_afresh()

    def _end_deal(self) -> None:
        # Before a game's first deal there are no cards.
        if any(self._state.zones):
            self.record.append(masking.EndOfDeal(self._tables.layout.pack(self._state)))

    # The course of the game

    def reversed(self) -> None:
        self._announce(ev.Reversed(self._state.direction))

    def skipped(self, seat: int) -> None:
        self._announce(ev.Skipped(seat))

    def entered(self) -> None:
        phase = self._program.phases[self._state.phase]
        if phase.starts_deal:
            self._end_deal()
        self._announce(ev.PhaseBegan(phase.name))

    def turn_began(self) -> None:
        self._announce(ev.TurnBegan(self._state.player))

    def ended(self) -> None:
        state, finished = self._state, self._state.status is Status.FINISHED
        self._announce(ev.GameEnded(finished, tuple(state.scores), tuple(state.winners)))
