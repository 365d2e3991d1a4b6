"""Why a card that was clicked cannot be played, or cannot go where it was aimed."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from rulekit.errors import UsageError
from rulekit.game import View
from rulekit.program.machine import Phase
from rulekit.program.types import Kind
from rulekit.table.click_targets import VisibleTable, card_spot, zone_of
from rulekit.table.layout import Json
from rulekit.table.zone_effects import ZoneEffects

_MOST_IDS = 8192
_MOST_QUESTIONS = 120
_MOST_REASONS = 2
# Ranks how far a refused move got. A refused `choose` explains nothing to a player.
_PROGRESS = {"when": 1, "last_resort": 2, "require": 3}


def explain(view: View, seat: int, card: str, target: str | None) -> Json:
    """The `text` and `rule` of the refusals of the moves that the click may have meant.

    Of each action's moves, the one that came nearest to being legal speaks for the rest.
    """
    if not view.moves():
        return {"text": "The game is over." if view.over else "It is not your turn.", "rule": None}
    sight, zone = VisibleTable(view, seat), zone_of(card)
    spots = [card_spot(zone, index) for index in range(len(sight.showing.get(zone, ())))]
    if card not in spots:
        raise UsageError("There is no such card.")
    nearest = []
    for reach in (each for each in sight.reaches.values() if not each.action.picks_a_set):
        meant = islice(_meant(sight, reach, zone, spots.index(card), target), _MOST_QUESTIONS)
        refusals = [view.why_not(view.game.move(move_id)) for move_id in meant]
        counts = Counter(
            (_PROGRESS.get(refusal.stage, 0), refusal.text, refusal.name)
            for refusal in refusals
            if refusal
        )
        # If one of them is legal, the click did not mean this action, or it would have been lit.
        if counts and all(refusals):
            nearest.append(max(counts, key=lambda found: (found[0], counts[found])))
    best = max((progress for progress, _, _ in nearest), default=0)
    reasons = {text: name for progress, text, name in nearest if progress == best > 0}
    if not reasons:
        about = view.decision.about if isinstance(view.decision, Phase) else None
        where = "go there" if target else "be played"
        return {"text": f"That card cannot {where} now. {about or ''}".strip(), "rule": None}
    told = list(reasons)[:_MOST_REASONS]
    return {"text": " ".join(told), "rule": ", ".join(reasons[text] for text in told)}


def _meant(
    sight: VisibleTable, reach: ZoneEffects, zone: str, index: int, target: str | None
) -> Iterator[int]:
    """The ids of the action's moves that would take this card, and put it in `target`."""
    deck, face = sight.program.deck, sight.showing[zone][index]
    parameters = reach.action.parameters
    by_card = any(parameter.mode != "value" for parameter in parameters)
    for move_id in reach.move_ids(_MOST_IDS):
        arguments = list(zip(parameters, reach.action.arguments(move_id), strict=True))
        if by_card:
            takes_it = any(
                (value == index if p.mode == "position" else deck.faces[value].text == face)
                and zone in reach.offered_from(p, move_id)
                for p, value in arguments
                if p.mode != "value"
            )
        else:
            ranks = {deck.ranks[value] for p, value in arguments if p.kind is Kind.RANK}
            takes_it = (
                not ranks or sight.ranks.get(face or "") in ranks
            ) and zone in reach.sources(move_id)
        if takes_it and (target is None or target in reach.targets(move_id)):
            yield move_id
