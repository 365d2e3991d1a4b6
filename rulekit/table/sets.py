"""Cards that are being picked together. The page keeps them, and asks what they may become.

They are a set that one move takes, or else one card each for moves that must follow each other.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rulekit.errors import Refusal, RuleError, UsageError
from rulekit.game import Move, State, View
from rulekit.table.click_targets import VisibleTable, zone_of
from rulekit.table.gestures import repeated_gesture, set_gesture
from rulekit.table.layout import Json
from rulekit.table.refusals import in_words
from rulekit.table.trials import Trial, samples_of, try_move


def continuations(view: View, spots: Sequence[str]) -> Json:
    """The `gestures` that make these cards a move or add one to them, or else a `refusal`.

    Raises UsageError unless the spots are different cards that the seat sees.
    """
    sight = VisibleTable(view, view.seat)
    faces = [face for face in map(sight.face_at, spots) if face]
    if len(faces) < len(spots) or len(set(spots)) < len(spots) or not spots:
        raise UsageError("There is no such card.")
    sample, found, refusals = view.stand_in(), [], []
    samples = samples_of(view)
    for start in _beginnings(sight, {zone_of(spot) for spot in spots}):
        action, names = sight.reaches[start[0]].action, faces
        if sight.program.tells_twins_apart:
            places = [(zone_of(spot), int(spot.split(":")[1])) for spot in spots]
            if not (names := sight.twins.names(action, start[1:], places) or []):
                continue
        whole = " ".join([*start, *names])
        if refusal := view.why_not(whole):
            refusals.append((start[0], refusal))
        else:
            found.append(
                set_gesture(sight, view.game.parse_move(whole, view.phase), spots, samples)
            )
        more = _next_picks(sample, view.seat, start, names)
        found += [set_gesture(sight, pick, spots) for pick in more]
    for first in view.moves() if samples else ():
        if first.arguments == (faces[0],) and try_move(sight, samples, first).repeats:
            repeated = _repeat(sight, samples, first, spots)
            if isinstance(repeated, Refusal):
                refusals.append((first.action, repeated))
            else:
                found += repeated
    return {"gestures": found, "refusal": None if found else _reason(sight, refusals)}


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


def _repeat(
    sight: VisibleTable, samples: Sequence[State], first: Move, spots: Sequence[str]
) -> list[Json] | Refusal:
    """The gestures that make the action of `first` once for each card, or that add a card."""
    states, moves, trial = [each.copy() for each in samples], list[Move](), Trial(repeats=True)
    zone, steps = zone_of(spots[0]), [[spot] for spot in spots]
    for spot in spots:
        if not trial.repeats or zone_of(spot) != zone:
            count = f"{len(moves)} cards" if len(moves) > 1 else "one card"
            text = f"Only {count} can go. Put one back."
            return Refusal("too_many", text, sentence=(text,))
        move = sight.view.game.parse_move(f"{first.action} {sight.face_at(spot)}", sight.view.phase)
        if refusal := states[0].why_not(move):
            return refusal
        moves.append(move)
        trial = try_move(sight, states, move)
        for state in states if trial.repeats else ():
            state.apply(move)
    found = [repeated_gesture(sight, moves, steps, trial)] if len(moves) > 1 else []
    for move in states[0].moves() if trial.repeats else ():
        if more := [spot for spot in sight.spots(zone, move.arguments) if spot not in spots]:
            found.append(repeated_gesture(sight, [*moves, move], [*steps, more], None))
    return found


def _reason(sight: VisibleTable, refusals: Sequence[tuple[str, Refusal]]) -> Json:
    """A `require` says most. That a set is too small is no help if it cannot grow."""
    for action, refusal in refusals:
        if refusal.stage == "require":
            text = in_words(sight.view, sight.reaches[action].action, refusal)
            return {"text": text, "rule": refusal.name}
    return {"text": "No move that you may make now takes these cards.", "rule": None}
