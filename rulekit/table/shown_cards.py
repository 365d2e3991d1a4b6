"""The hidden cards that stay face up for a seat while it answers a question about them."""

from collections import Counter

from rulekit.engine.events import Shown
from rulekit.game import View
from rulekit.interpreter.expressions import Evaluator
from rulekit.interpreter.knowledge import Observer


def shown_cards(view: View) -> dict[str, list[str | None]]:
    """For each zone that has any: the face at each place, or None. It reads only the view."""
    faces = _faces(view)
    return faces | _as_they_lay(view, faces)


def shown_fields(view: View) -> dict[str, object]:
    """For a page: `shown`, and the zones of it whose faces are `unplaced`, so get no counters."""
    faces = _faces(view)
    placed = _as_they_lay(view, faces)
    zones = (zone for zone in view.game.program.zones if zone.name in faces.keys() - placed.keys())
    unplaced = [zone.name for zone in zones if not zone.has_places]
    return {"shown": faces | placed, "unplaced": unplaced} if faces else {}


def _faces(view: View) -> dict[str, list[str | None]]:
    lists = [cards for action in view.decision.actions for cards in action.shown]
    if not (lists and view.moves()):
        return {}
    program, tables = view.game.program, view.game.tables
    state = view.any_snapshot()
    evaluator = Evaluator.of(program, state)
    shown = {card for cards in lists for card in evaluator.listed(cards)}
    seer = Observer(tables, state, view.seat)
    in_sight = {card for zone in range(len(state.zones)) for card in seer.in_sight(zone)}
    return {
        zone.name: [
            tables.labels.cards[card] if card in shown or card in in_sight else None
            # Where places are not remembered, the whole zone was shown, but not its order.
            for card in (held if zone.has_places else sorted(held))
        ]
        for zone, held in zip(program.zones, state.zones, strict=True)
        if not (shown - in_sight).isdisjoint(held)
    }


def _as_they_lay(view: View, faces: dict[str, list[str | None]]) -> dict[str, list[str | None]]:
    """Hands in the order in which they were shown, so that each card has its own counters.

    The view has the values of a sorted one in an order of their own, whatever the faces.
    """
    program = view.game.program
    hands = faces.keys() & {z.name for z in program.zones if not (z.has_places or z.family.sorted)}
    events = view.history if hands and program.card_vars else ()
    last = {event.zone: event.cards for event in events if isinstance(event, Shown)}
    return {
        name: [*last[name]]
        for name in hands & last.keys()
        if Counter(last[name]) == Counter(faces[name])
    }
