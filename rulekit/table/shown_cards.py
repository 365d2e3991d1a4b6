"""The hidden cards that stay face up for a seat while it answers a question about them."""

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
    return {
        zone.name: [
            tables.labels.cards[card] if card in shown or card in in_sight else None
            # Where places are not remembered, the whole zone was shown, but not its order.
            for card in (held if zone.has_places else sorted(held))
        ]
        for zone, held in zip(program.zones, state.zones, strict=True)
        if not (shown - in_sight).isdisjoint(held)
    }
