"""A set that is being clicked together. The page keeps it, and asks what it may become."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rulekit.errors import Refusal, RuleError, UsageError
from rulekit.game import Move, State, View
from rulekit.table.click_targets import VisibleTable, zone_of
from rulekit.table.gestures import set_gesture
from rulekit.table.layout import Json


def continuations(view: View, spots: Sequence[str]) -> Json:
    """The `gestures` that make these cards a move or add one to them, or else a `refusal`.

    Raises UsageError unless the spots are different cards that the seat sees.
    """
    sight = VisibleTable(view, view.seat)
    faces = [face for face in map(sight.face_at, spots) if face]
    if len(faces) < len(spots) or len(set(spots)) < len(spots) or not spots:
        raise UsageError("There is no such card.")
    sample, found, refusals = view.sample(0), [], []
    for start in _beginnings(sight, {zone_of(spot) for spot in spots}):
        whole = " ".join([*start, *faces])
        if refusal := view.why_not(whole):
            refusals.append(refusal)
        else:
            found.append(set_gesture(sight, view.game.parse_move(whole, view.phase), spots))
        more = _next_picks(sample, view.seat, start, faces)
        found += [set_gesture(sight, pick, spots) for pick in more]
    return {"gestures": found, "refusal": None if found else _reason(refusals)}


def hinted_set(view: View, move: str) -> Json:
    """The `gesture` of a legal move, if it is a set and so not among those that the page has."""
    sight, whole = VisibleTable(view, view.seat), view.game.parse_move(move, view.phase)
    is_set = sight.reaches[whole.action].action.picks_a_set
    return {"gesture": set_gesture(sight, whole)} if is_set else {}


def _beginnings(sight: VisibleTable, zones: set[str]) -> Iterator[tuple[str, ...]]:
    """Each action that takes a set from these zones, with its other arguments."""
    firsts = {(move.action, *move.arguments[:-2]): move for move in sight.picks()}
    for start, move in firsts.items():
        reach = sight.reaches[move.action]
        if zones <= reach.offered_from(reach.action.parameters[-1], move.id):
            yield start


def _next_picks(sample: State, seat: int, start: Sequence[str], faces: Sequence[str]) -> list[Move]:
    state = sample.copy()
    # A pick that fills the set also makes the move, in a sample that the rules may fail on.
    with suppress(RuleError):
        for face in faces:
            pick = " ".join([*start, face, "..."])
            legal = next((move for move in state.view(seat).moves() if str(move) == pick), None)
            if legal is None:
                return []
            state.apply(legal, seat=seat)
            if not state.view(seat).picked:
                return []
        return VisibleTable(state.view(seat), seat).picks()
    return []


def _reason(refusals: Sequence[Refusal]) -> Json:
    """A `require` says most. That a set is too small is no help if it cannot grow."""
    rule = next((refusal for refusal in refusals if refusal.stage == "require"), None)
    if rule is None:
        return {"text": "No set that you may choose now has these cards.", "rule": None}
    return {"text": rule.text, "rule": rule.name}
