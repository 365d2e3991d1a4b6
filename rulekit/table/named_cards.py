"""Moves that name a rank or a suit in another player's hand, as a hint does."""

from dataclasses import replace

from rulekit.game import Move
from rulekit.program import expr
from rulekit.program.types import Kind
from rulekit.table.click_targets import VisibleTable


def spots_named(sight: VisibleTable, move: Move) -> list[str]:
    """The cards that stand for the move, if its rank or suit is chosen from ones that show."""
    reach, deck = sight.reaches[move.action], sight.program.deck
    arguments = reach.action.arguments(move.id)
    for parameter, value in zip(reach.action.parameters, arguments, strict=True):
        match parameter.kind, parameter.options:
            case Kind.RANK | Kind.SUIT, expr.Fold(clauses=[expr.Each(items=expr.Cards() as cards)]):
                zones = reach.offered_from(replace(parameter, options=cards), move.id)
                if len(zones) == 1 and sight.owners[zone := zones.pop()] not in (None, sight.seat):
                    part = parameter.kind.value
                    faces = [face.text for face in deck.faces if getattr(face, part) == value]
                    return sight.spots(zone, faces)
    return []
