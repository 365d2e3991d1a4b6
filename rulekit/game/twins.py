"""Which cards on the table a move means by `wolf` or `wolf.2`, worked out from a view alone."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from rulekit.errors import RuleError
from rulekit.game.view import View
from rulekit.interpreter import card_vars
from rulekit.interpreter.expressions import Evaluator
from rulekit.interpreter.knowledge import Observer
from rulekit.interpreter.legal_moves import offered
from rulekit.program.machine import Action
from rulekit.program.recursion import room_to_recurse
from rulekit.program.types import Kind

# A zone's name, and a place in it.
Place = tuple[str, int]


class Twins:
    """For a seat that may move. Each method takes the texts of the arguments before the card's.

    Cards in zones that the seat does not see have no place.
    """

    def __init__(self, view: View) -> None:
        self._view, self._program = view, view.game.program
        self._names = view.game.tables.labels.names.get(Kind.TWIN)

    @cached_property
    def _evaluator(self) -> Evaluator:
        return Evaluator.of(self._program, self._view.any_snapshot())

    def places(self, action: Action, earlier: Sequence[str], argument: str) -> list[Place]:
        """Where the named card lies, and then the other choices that look just like it."""
        action = self._as_asked(action)
        cards = self._cards(action, earlier)
        number = self._names.find(argument) if self._names and cards else None
        if number not in cards:
            return []
        named = cards[number]
        state, parameter = self._evaluator.state, action.parameters[len(earlier)]
        wanted = card_vars.look(self._program, state, parameter, named)
        alike = [
            card
            for card in dict.fromkeys([named, *cards.values()])
            if card_vars.look(self._program, state, parameter, card) == wanted
        ]
        return [place for place in map(self._place, alike) if place]

    def names(
        self, action: Action, earlier: Sequence[str], places: Sequence[Place]
    ) -> list[str] | None:
        """The picks that make a set of the cards at these places. None unless all are choices."""
        cards, parameter = self._cards(action, earlier), action.parameters[len(earlier)]
        typed = [argument for argument, card in cards.items() if self._place(card) in places]
        if not self._names or len(typed) < len(places):
            return None
        state, listed = self._evaluator.state, [*cards.values()]
        meant = card_vars.meant(self._program, state, parameter, listed, typed)
        return [self._names.names[argument] for argument in meant]

    def _as_asked(self, action: Action) -> Action:
        """An answer as it was written does not load the arguments of its question."""
        plain = (each for each in self._view.decision.actions if not each.suffix)
        return next((each for each in plain if each.name == action.name), action)

    def _place(self, card: int) -> Place | None:
        state, seat = self._evaluator.state, self._view.seat
        zone = self._program.zones[number := state.zone_of(card)]
        place = Observer(self._view.game.tables, state, seat).in_view_order(number).index(card)
        return (zone.name, place) if self._view.zones[zone.name].cards[place] else None

    @room_to_recurse()
    def _cards(self, action: Action, earlier: Sequence[str]) -> dict[int, int]:
        """The choices for the next parameter, by argument. None after one that is no choice."""
        if action.parameters[len(earlier)].kind is not Kind.TWIN:
            return {}
        evaluator, labels = self._evaluator, self._view.game.tables.labels
        evaluator.work = 0
        with suppress(RuleError):
            for parameter, text in zip(action.parameters, earlier, strict=False):
                argument, items = labels.read(parameter.kind, text), offered(evaluator, parameter)
                if argument not in items:
                    return {}
                evaluator.slots[parameter.slot] = items[argument]
            options = evaluator.value(action.parameters[len(earlier)].options)
            return card_vars.numbered(self._program, options)
        return {}
