"""Turning the events of one move into sentences, without saying anything twice."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from rulekit.engine.events import Acted, Changed, Event, Moved, Shown, Shuffled, TurnBegan, Value
from rulekit.narrate import english
from rulekit.narrate.actions import (
    cards_in_action,
    cards_in_say,
    tell_action,
    tell_placing,
    tell_say,
)
from rulekit.narrate.card_vars import tell_card_changes
from rulekit.narrate.flips import tell_flips
from rulekit.narrate.headings import is_news
from rulekit.narrate.lines import NEW_DEAL, Line, Phrase, Role, phrase, sentence
from rulekit.narrate.outcome import tell_outcome
from rulekit.narrate.pauses import effects_that_only_invite, parts_of, tell_choice, tell_question
from rulekit.narrate.transfers import TransferGroup, gather_transfers, tell_transfers
from rulekit.narrate.variables import is_naming, tell_changes
from rulekit.narrate.wording import Wording, is_hand, owner_of
from rulekit.program import Program


def narrate(
    events: Sequence[Event],
    program: Program,
    names: Sequence[str],
    you: int | None = None,
    first: int = 0,
) -> list[Line]:
    """Short sentences for the events of one move, or of the opening deal.

    They hold nothing but what the events do, so masked events give a seat's own commentary.
    The seat `you` is addressed as "you" wherever the grammar is certain, and by name elsewhere.
    Invitations, declines and the picks of a set have no sentence, so there may be none at all.
    Piles and places count from `first`.
    """
    wording = Wording(program, names, you, first)
    parts = parts_of(events)
    return [line for part in parts for line in _run_together(_Narrator(part, wording).lines())]


def consequences(events: Sequence[Event], program: Program, names: Sequence[str]) -> list[Line]:
    """The sentences for all but the move itself, for a reader who has that already."""
    wording = Wording(program, names)
    lines = [line for p in parts_of(events) for line in _Narrator(p, wording).lines()]
    # One move may set off answers that others chose before it.
    several = sum(event.kind in ("action", "choose") for event in events) > 1
    return [line for line in lines if several or line.role != "action"]


class _Narrator:
    def __init__(self, events: list[Event], wording: Wording) -> None:
        self.events = events
        self.wording = wording
        self.made = next((event for event in events if event.kind == "action"), None)
        self.opening = self.made is None and events[0].kind == "deal"
        self.says = [event for event in events if event.kind == "say"]
        self.told: list[tuple[Role, Phrase] | Line] = []
        # Cards that a sentence has named, so that their next move needs no sentence of its own.
        self.named: list[tuple[str | None, ...]] = []
        self.previous: Event | None = None

    def lines(self) -> list[Line]:
        dealt = False
        for kind, run in groupby(self._worth_telling(), key=lambda event: event.kind):
            events = list(run)
            if kind == "move":
                self._moves([event for event in events if event.kind == "move"])
            elif kind == "flip":
                flips = [e for e in events if e.kind == "flip" and not self._is_said(e.cards)]
                self.told += [("detail", said) for said in tell_flips(flips, self.wording)]
            elif kind == "set":
                changes = {event.var: event.value for event in events if event.kind == "set"}
                self.told += tell_changes(changes, self.wording, named=dealt or not self.says)
            elif kind == "set_card":
                changed = [event for event in events if event.kind == "set_card"]
                self.told += tell_card_changes(changed, self.wording)
            else:
                for event in events:
                    self._tell(event)
            self.previous = events[-1]
            dealt |= kind == "deal"
        lines = (item if isinstance(item, Line) else sentence(*item) for item in self.told)
        return [line for line in lines if line.pieces]

    def _worth_telling(self) -> Iterator[Event]:
        """The phase in which play goes on, and each var once, unless the author gives figures.

        What is set up after a deal is left for the table to show, but for trumps and the like,
        and for cards that players trade.
        """
        events = [event for event in self.events if event.kind != "turn"]
        last_set = {event.var: event for event in events if event.kind == "set"}
        last_phase = next((event for event in reversed(events) if event.kind == "phase"), None)
        figures = any(
            isinstance(part, Value) and part.kind == "int" for s in self.says for part in s.parts
        )
        dealing = False
        for event, following in zip(events, [*events[1:], None], strict=False):
            dealing |= event.kind == "deal"
            if dealing and event.kind == "set":
                wanted = last_set[event.var] is event and self._is_unspoken(event)
            elif dealing and event.kind == "move":
                owners = {owner_of(self.wording.zones[z]) for z in (event.source, event.target)}
                wanted = None not in owners and len(owners) == 2
            elif dealing and event.kind in ("shuffle", "effect"):
                wanted = False
            elif event.kind == "set":
                wanted = last_set[event.var] is event and not figures
            elif event.kind == "set_card":
                wanted = not (dealing or self.says)
            elif event.kind == "phase":
                wanted = event is last_phase and is_news(event.name, events, self.wording.program)
            elif event.kind == "effect":
                speaks = following is not None and following.kind == "say"
                idle = event.name in effects_that_only_invite(self.wording.program)
                wanted = bool(event.text) and not speaks and not idle
            elif event.kind == "show" and isinstance(following, Moved):
                wanted = bool(event.to) or following.cards != event.cards
            else:
                wanted = True
            if wanted:
                yield event

    def _is_unspoken(self, change: Changed) -> bool:
        """Whether a var now names something, such as a suit, that no `say` or `show` does."""
        kind = next(c for c in self.wording.program.cells if c.name == change.var).family.type.kind
        told = [part for say in self.says for part in say.parts if isinstance(part, Value)]
        told += [Value("card", event.cards) for event in self.events if event.kind == "show"]
        spoken = any(part.kind == kind.value and str(change.value) in part.items for part in told)
        return is_naming(kind) and not spoken

    def _add(self, role: Role, *parts: str | Phrase) -> None:
        self.told.append((role, phrase(*parts)))

    def _tell(self, event: Event) -> None:
        wording = self.wording
        if event.kind == "action" and not any(say.headline for say in self.says):
            self._action(event)
        elif event.kind == "say":
            self._add("action" if event.headline else "detail", tell_say(event, wording))
            self.named += cards_in_say(event)
        elif event.kind == "show" and any(event.cards) and not self._is_named(event):
            self._add("detail", self._show(event))
        elif event.kind == "shuffle":
            noun = wording.zone(wording.zones[event.zone])
            verb = " are" if english.is_plural(noun[-1].text) else " is"
            self._add("detail", noun, verb, " shuffled")
        elif event.kind == "deal" and not self.opening:
            self.told.append(NEW_DEAL)
        elif event.kind == "ask":
            seats = [e.player for e in self.events if isinstance(e, Acted | TurnBegan)]
            self._add("detail", tell_question(event, seats[-1] if seats else None, wording))
        elif event.kind == "choose" and event.player == wording.you:
            # An onlooker hears of it once, when it takes effect.
            self._add("action", tell_choice(event, wording))
        elif event.kind == "effect":
            self._add("effect", (event.text or "").strip())
        elif event.kind == "reverse":
            self._add("detail", "play now runs ", "anti" * (event.direction < 0), "clockwise")
        elif event.kind == "skip":
            self._add("detail", wording.does(event.player, "miss"), " a turn")
        elif event.kind == "phase":
            self._add("heading", english.words(event.name))
        elif event.kind == "over":
            self.told += tell_outcome(event.finished, event.scores, event.winners, wording)

    def _action(self, made: Acted) -> None:
        shift = self._own_shift()
        if shift and (placing := tell_placing(made, shift, self.wording)):
            self.told.append(sentence("action", placing))
            self.named.append(shift.cards)
            return
        self._add("action", tell_action(made, self.wording))
        # A verb such as "discards" says by itself where the cards go.
        if english.starts_with_a_verb(f" {english.words(made.action)}"):
            self.named += cards_in_action(made, self.wording)

    def _own_shift(self) -> Moved | None:
        """The card transfer with which the move begins, unless that only restocks a zone."""
        steps = (event for event in self.events if event.kind not in ("action", "set", "set_card"))
        first, second = next(steps, None), next(steps, None)
        if not isinstance(first, Moved):
            return None
        restocks = self.wording.zones[first.target].restock and second == Shuffled(first.target)
        return None if restocks else first

    def _is_named(self, shown: Shown) -> bool:
        """Whether a sentence has given these very cards, or one still to come lists them."""
        listed = len(shown.cards) > 1 and any(shown.cards in cards_in_say(s) for s in self.says)
        return listed or shown.cards in self.named

    def _is_said(self, cards: Sequence[str | None]) -> bool:
        """Whether the author's own sentences name all these cards."""
        said = {card for say in self.says for named in cards_in_say(say) for card in named}
        return None not in cards and said.issuperset(cards)

    def _show(self, shown: Shown) -> Phrase:
        wording = self.wording
        cards = wording.cards(shown.cards, listed=len(shown.cards))
        zone = wording.zones[shown.zone]
        if shown.to:
            verb = " sees " if len(shown.to) == 1 and shown.to[0] != wording.you else " see "
            where = wording.zone(zone, shown.to[0] if len(shown.to) == 1 else None)
            return phrase(wording.players(shown.to), " privately", verb, cards, " in ", where)
        if (seat := wording.seat_of(zone)) is not None:
            return phrase(wording.does(seat, "show" if is_hand(zone) else "reveal"), " ", cards)
        return phrase(cards, " is" if len(shown.cards) == 1 else " are", " turned up")

    def _moves(self, events: list[Moved]) -> None:
        transfers = gather_transfers(events, self.wording)
        if self._joins_the_sentence(transfers[0]):
            del transfers[0]
        transfers = [transfer for transfer in transfers if not self._was_named(transfer)]
        if self.previous is None or self.previous.kind != "effect":
            transfers = [transfer for transfer in transfers if not transfer.is_tidying]
        self.told += tell_transfers(transfers, self.wording) if transfers else []

    def _was_named(self, transfer: TransferGroup) -> bool:
        cards = tuple(transfer.cards)
        if cards not in self.named:
            return False
        self.named.remove(cards)
        # A remark such as "5C cannot be played" does not say who gets the card.
        after_say = self.previous is not None and self.previous.kind == "say"
        return not (after_say and is_hand(transfer.target) and not _subject(self.told[-1]))

    def _joins_the_sentence(self, transfer: TransferGroup) -> bool:
        """Extends the last sentence with the missing details of the transfer it announces."""
        if self.previous is None or self.previous.kind not in ("say", "action") or not self.told:
            return False
        last = self.told[-1]
        if isinstance(last, Line):
            return False
        role, said = last
        closed = bool(said) and english.has_a_stop(said[-1].text)
        wording, target, cards = self.wording, transfer.target, tuple(transfer.cards)
        if cards in self.named:
            numbered = target.family.count > 1 and owner_of(target) is None
            if role != "action" or closed or not numbered or self._names_a_place():
                return False
            self.named.remove(cards)
            self.told[-1] = role, phrase(said, " to ", wording.zone(target))
            return True
        # The author may name cards that this listener is shown only later in the move.
        late = next((named for named in self.named if len(named) == len(cards)), None)
        own = _subject(last) == [wording.seat_of(target)] and (
            _subject(last) == [wording.seat_of(transfer.sources[0])]
            or english.is_about_taking(said[1].text)
        )
        if role == "action" and own and late and not any(cards):
            self.named.remove(late)
            return True
        if role == "detail" and target.family.layout == "aside":
            return True
        taker = wording.seat_of(target)
        if taker is None or not is_hand(target) or _subject(last) != [taker]:
            return False
        if not english.is_about_taking(said[1].text) or any(piece.kind == "card" for piece in said):
            return False
        if cards != (None,):
            if closed:
                return False
            bare = len(said) == 2 and len(said[1].text.split()) == 1
            self.told[-1] = role, phrase(said, " " if bare else ": ", wording.cards(cards))
        return True

    def _names_a_place(self) -> bool:
        return any(
            isinstance(part, Value) and part.kind in ("int", "zone")
            for say in self.says
            if say.headline
            for part in say.parts
        )


def _subject(told: tuple[Role, Phrase] | Line) -> list[int]:
    """The seat with which a sentence starts, if it starts with one and goes on."""
    pieces = told.pieces if isinstance(told, Line) else told[1]
    return [pieces[0].seat] if len(pieces) > 1 and pieces[0].seat is not None else []


def _run_together(lines: list[Line]) -> list[Line]:
    """ "Seat 1 plays 9H. Seat 1 draws 4C." as one sentence."""
    if len(lines) < 2 or (lines[0].role, lines[1].role) != ("action", "detail"):
        return lines
    first, second = lines[0].pieces, lines[1].pieces
    if not _subject(lines[0]) or first[0] != second[0] or not _subject(lines[1]):
        return lines
    if not (
        english.starts_with_a_verb(first[1].text) and english.starts_with_a_verb(second[1].text)
    ):
        return lines
    stopless = first[-1].text.removesuffix(".")
    if english.has_a_stop(stopless) or re.search(r"[.!?;] ", lines[0].plain):
        return lines
    if len(first) <= 3 and lines[1].plain.startswith(lines[0].plain.removesuffix(".") + " "):
        # "Seat 1 takes." adds nothing to "Seat 1 takes 4C from the discards."
        return [sentence("action", list(second)), *lines[2:]]
    link = ", then" if " and " in lines[0].plain or ":" in lines[0].plain else " and"
    return [sentence("action", list(first[:-1]), stopless, link, list(second[1:])), *lines[2:]]
