"""The hidden cards that stay face up for a seat while it answers a question about them."""

from collections import Counter

from rulekit.engine.events import Shown
from rulekit.game import View
from rulekit.interpreter.expressions import Evaluator
from rulekit.interpreter.knowledge import Observer


def shown_cards(view: View) -> dict[str, list[str | None]]:
    """For each zone that has any: the face at each place, or None. It reads only the view."""
    lists = [cards for action in view.decision.actions for cards in action.shown]
    if not (lists and view.moves()):
        return {}
    program, tables = view.game.program, view.game.tables
    state = tables.layout.unpack(view.game.from_views.sample(view.block, 0))
    evaluator = Evaluator.of(program, state)
    shown = {card for cards in lists for card in evaluator.listed(cards)}
    seer = Observer(tables, state, view.seat)
    in_sight = {card for zone in range(len(state.zones)) for card in seer.in_sight(zone)}
    faces = {
        zone.name: [
            tables.labels.cards[card] if card in shown or card in in_sight else None
            # Where places are not remembered, the whole zone was shown, but not its order.
            for card in (held if zone.has_places else sorted(held))
        ]
        for zone, held in zip(program.zones, state.zones, strict=True)
        if not (shown - in_sight).isdisjoint(held)
    }
    return faces | _as_they_lay(view, faces) if program.card_vars else faces


def _as_they_lay(view: View, faces: dict[str, list[str | None]]) -> dict[str, list[str | None]]:
    """Hands in the order in which they were shown, so that each card has its own counters."""
    hands = faces.keys() & {zone.name for zone in view.game.program.zones if not zone.has_places}
    events = view.history if hands else ()
    last = {event.zone: event.cards for event in events if isinstance(event, Shown)}
    return {
        name: [*last[name]]
        for name in hands & last.keys()
        if Counter(last[name]) == Counter(faces[name])
    }
