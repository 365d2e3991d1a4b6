"""Why a card cannot be played or cannot go where it was aimed, or why a button is off.

The answer is the rule file's own sentence wherever it has one, and names no key of the file.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from rulekit.engine.events import Value
from rulekit.engine.notation import sentence
from rulekit.engine.quotes import plain
from rulekit.errors import Quote, Refusal, RuleError, UsageError
from rulekit.game import View
from rulekit.interpreter.expressions import Evaluator
from rulekit.live import about_action, written_actions
from rulekit.narrate.actions import tell_value
from rulekit.narrate.english import words
from rulekit.narrate.wording import Wording, card_name
from rulekit.program import expr
from rulekit.program.machine import Action, Check, Parameter, Rule
from rulekit.program.traverse import descendants
from rulekit.program.types import Kind
from rulekit.table.click_targets import VisibleTable, card_spot, zone_of
from rulekit.table.layout import Json
from rulekit.table.zone_effects import ZoneEffects

_MOST_IDS = 8192
_MOST_QUESTIONS = 120
_MOST_REASONS = 2
_WORDED_HERE = (Kind.PLAYER, Kind.TEAM, Kind.ZONE, Kind.RANK, Kind.CARD)
# Ranks how far a refused move got.
_PROGRESS = {"when": 1, "choose": 2, "last_resort": 3, "require": 4}


class _Reason(NamedTuple):
    """It is `pinned` if the move can go nowhere but to the pile that was aimed at."""

    progress: int
    pinned: bool
    text: str
    rule: str


def answer_why(view: View, request: Json) -> Json:
    """For a page's question about a card or a button. Raises UsageError if it names neither."""
    match {"onto": None} | request:
        case {"action": str(name)}:
            return _not_on_turn(view) or _explain_button(view, name)
        case {"card": str(card), "zone": str() | None as zone, "onto": str() | None as onto}:
            return {"card": card, **explain(view, view.seat, card, zone, onto)}
    raise UsageError("The server does not understand that request.")


def explain(view: View, seat: int, card: str, target: str | None, onto: str | None = None) -> Json:
    """The `text` and `rule` of the refusals of the moves that the click may have meant.

    Of each action's moves, the one that came nearest to being legal speaks for the rest. `onto`
    is the card of `target` that was clicked, which is meant if no move puts a card there.
    """
    if refusal := _not_on_turn(view):
        return refusal
    sight = VisibleTable(view, seat)
    click = _Click(sight, card, target)
    if onto and not click.could_go_to_its_like():
        click = _Click(sight, onto, None)
    reasons = [reason for reach in sight.reaches.values() if (reason := click.reason(reach))]
    if not reasons:
        return {"text": click.without_a_rule(), "rule": None}
    best = max(reason[:2] for reason in reasons)
    rules = {reason.text: reason.rule for reason in reasons if reason[:2] == best}
    told = list(rules)[:_MOST_REASONS]
    return {"text": " ".join(told), "rule": ", ".join(rules[text] for text in told)}


def in_words(view: View, action: Action, refusal: Refusal) -> str:
    """The rule's own sentence, or else the action's. A bare condition is the last resort."""
    if text := plain(_for_the_page(part, view) for part in refusal.sentence) or about_action(
        view, action
    ):
        if refusal.stage == "last_resort":
            return f"You have another move. {sentence(text.strip())}"
        return sentence(text.strip())
    if refusal.stage == "require":
        return refusal.text
    when = "while you have another move" if refusal.stage == "last_resort" else "now"
    return f"“{words(action.name).capitalize()}” is not allowed {when}."


def _for_the_page(part: str | Quote, view: View) -> str | Quote:
    """Seats and piles count from 1 there, and cards go by their titles."""
    if isinstance(part, str) or Kind(part.kind) not in _WORDED_HERE:
        return part
    seats = [f"Seat {seat + 1}" for seat in range(view.game.players)]
    told = tell_value(Value(part.kind, part.items), Wording(view.game.program, seats, first=1))
    deck = view.game.program.deck
    return "".join(card_name(deck, p.text) if p.kind == "card" else p.text for p in told)


def _in_general(view: View, action: Action, refusal: Refusal) -> str:
    """The `about` of the row or `require` that refuses, if its refusal quotes a value."""
    rules: list[Rule | Check] = [*view.game.program.rules, *action.require]
    about = next((r.text for r in rules if r.span == refusal.place and r.described), None)
    quotes = refusal.stage == "require" and len(refusal.sentence) > 1
    return sentence(about.strip()) if about and quotes else in_words(view, action, refusal)


def nothing_fits(view: View) -> bool:
    """Whether an action that takes cards of the seat's hand is open, and yet no such move is."""
    if not view.moves() or any(move.arguments for move in view.moves()):
        return False
    sight = VisibleTable(view, view.seat)
    for reach in sight.reaches.values():
        action = reach.action
        zones = reach.sources(action.first_id) if action.parameters and action.id_count else ()
        if any(sight.owners[zone] == view.seat and sight.showing[zone] for zone in zones):
            refusal = view.why_not(view.game.move(action.first_id))
            if refusal and refusal.stage != "when":
                return True
    return False


def _not_on_turn(view: View) -> Json | None:
    text = "The game is over." if view.over else "It is not your turn."
    return None if view.moves() else {"text": text, "rule": None}


def _explain_button(view: View, name: str) -> Json:
    action = written_actions(view).get(name)
    refusal = action and not action.parameters and view.why_not(name)
    if not (action and refusal):
        raise UsageError("No such button is off.")
    return {"text": in_words(view, action, refusal), "rule": refusal.name}


class _Click:
    """A card that was clicked, and perhaps aimed at the zone `target`."""

    def __init__(self, sight: VisibleTable, card: str, target: str | None) -> None:
        self.sight, self.view, self.zone, self.target = sight, sight.view, zone_of(card), target
        cards = sight.showing.get(self.zone, [])
        spots = [card_spot(self.zone, index) for index in range(len(cards))]
        if card not in spots or (target is not None and target not in sight.showing):
            raise UsageError("There is no such card.")
        self.index = spots.index(card)
        self.face = cards[self.index]
        self.zones = {zone.name: zone for zone in sight.program.zones}

    def reason(self, reach: ZoneEffects) -> _Reason | None:
        """Why no move of this action does what the click asks, if the click may have meant one."""
        action, game = reach.action, self.view.game
        aimed = (m for m in self._taking(reach) if self.target in (None, *reach.targets(m)))
        meant = list(islice(aimed, _MOST_QUESTIONS))
        if not meant or action.picks_a_set:
            return None
        refusals = [self.view.why_not(game.move(move_id)) for move_id in meant]
        is_open = not (refusals[0] and refusals[0].stage == "when")
        if is_open and (reason := self._wrong_source(reach, meant[0])):
            return reason
        # If one of them is legal, the click did not mean this action, or it would have been lit.
        if not all(refusals):
            return None
        pinned = self.target is not None and reach.targets(meant[0]) == {self.target}
        # A refusal may quote one pile, which misleads unless the player has pointed at it.
        is_vague = self.target is None and len({z for m in meant for z in reach.targets(m)}) > 1
        word = _in_general if is_vague else in_words
        counts = Counter(
            _Reason(_PROGRESS[r.stage], pinned, word(self.view, action, r), r.name)
            for r in refusals
            # Without a sentence of its own, a refused `choose` explains nothing to a player.
            if r and r.stage in _PROGRESS and (r.stage != "choose" or r.sentence)
        )
        return max(counts, key=lambda found: (found.progress, counts[found]), default=None)

    def _taking(self, reach: ZoneEffects) -> Iterator[int]:
        """The ids of the action's moves that would take this card."""
        deck, parameters = self.sight.program.deck, reach.action.parameters
        by_card = any(parameter.mode != "value" for parameter in parameters)
        for move_id in reach.move_ids(_MOST_IDS):
            arguments = list(zip(parameters, reach.action.arguments(move_id), strict=True))
            if by_card:
                takes_it = any(
                    (v == self.index if p.mode == "position" else self._is_named(move_id, n, p, v))
                    and self.zone in reach.offered_from(p, move_id)
                    for n, (p, v) in enumerate(arguments)
                    if p.mode != "value"
                )
            else:
                ranks = {deck.ranks[value] for p, value in arguments if p.kind is Kind.RANK}
                takes_it = (
                    not ranks or self.sight.ranks.get(self.face or "") in ranks
                ) and self.zone in reach.sources(move_id)
            if takes_it:
                yield move_id

    def _is_named(self, move_id: int, index: int, parameter: Parameter, argument: int) -> bool:
        """Whether an argument has this card's face, and does not stand for a twin of it."""
        deck = self.sight.program.deck
        if deck.faces[parameter.face(deck, argument)].text != self.face:
            return False
        if parameter.kind is not Kind.TWIN or parameter.some:
            return True
        spots = self.sight.twin_spots(self.view.game.move(move_id), index)
        return not spots or card_spot(self.zone, self.index) in spots

    def _wrong_source(self, reach: ZoneEffects, move_id: int) -> _Reason | None:
        """For a card of a zone that the action takes cards from at other times.

        The engine would judge a card of the same rank or face in the zone that counts now.
        """
        now = ZoneEffects(self.sight.program, reach.action, self.sight.seat, self._decide)
        parameters = reach.action.parameters
        if self.zone in now.sources(move_id).union(
            *(now.offered_from(p, move_id) for p in parameters if p.mode != "value")
        ):
            return None
        chooser = next((p for p in parameters if p.mode != "value" or p.kind is Kind.RANK), None)
        text = (chooser and chooser.about) or "Those cards cannot be played yet."
        name = chooser.name if chooser else reach.action.name
        return _Reason(_PROGRESS["choose"], False, sentence(text.strip()), name)

    @cached_property
    def _evaluator(self) -> Evaluator:
        return Evaluator.of(self.sight.program, self.view.stand_in().snapshot())

    def _decide(self, condition: expr.Expr) -> bool | None:
        if not any(isinstance(node, expr.Local) for node in descendants(condition)):
            with suppress(RuleError):
                return bool(self._evaluator.value(condition))
        return None

    @cached_property
    def _destinations(self) -> set[str]:
        """Where some move, legal or not, might put the card."""
        reaches = self.sight.reaches.values()
        return {z for reach in reaches for m in self._taking(reach) for z in reach.targets(m)}

    def could_go_to_its_like(self) -> bool:
        """Whether the card might ever go to a zone of the target's family."""
        family = self.zones[self.target].family if self.target else None
        return any(self.zones[zone].family is family for zone in self._destinations)

    def without_a_rule(self) -> str:
        """What the layout of the zones says, where no move comes into question."""
        sight = self.sight
        if self.target is None:
            if sight.owners[self.zone] not in (None, sight.seat):
                return "That card is not yours to play."
            about = self.zones[self.zone].family.about or ""
            return f"No move takes that card now. {about.strip()}".strip()
        target, deck = self.zones[self.target], sight.program.deck
        likes = [self.zones[z] for z in self._destinations if self.zones[z].family is target.family]
        for axis, dimension in enumerate(target.family.dimensions if likes else ()):
            value = target.subscripts[axis]
            if all(zone.subscripts[axis] != value for zone in likes):
                if dimension.kind is Kind.SUIT:
                    return f"That pile is for {words(deck.suits[value].name)}."
                if dimension.kind is Kind.RANK:
                    rank = deck.ranks[value]
                    which = "" if rank in deck.printings else "the rank "
                    return f"That pile is for {which}{words(deck.title(rank))}."
                if sight.owners[self.target] not in (None, sight.seat):
                    return "That pile is not yours."
        return "That card cannot go there."
