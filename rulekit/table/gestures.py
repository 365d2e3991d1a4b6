"""Which clicks make each legal move, for any rule file.

A card argument points at its card. For the rest, the move is tried on states sampled from the
seat's own view, to see which cards it takes and where they go. What is left gets a button.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, takewhile
from typing import Literal

from rulekit.engine.notation import parameters_for
from rulekit.errors import RulekitError
from rulekit.game import Move, State, View
from rulekit.live import DECLINE, about_action, is_invited, is_unseen
from rulekit.program.types import Kind
from rulekit.table.amounts import moves_to_send
from rulekit.table.click_targets import (
    HEAPS,
    VisibleTable,
    card_spot,
    seat_spot,
    zone_of,
    zone_spot,
)
from rulekit.table.layout import Json

_SAMPLES = 2
_MOST_TRIALS = 400
_AFTER_THE_ACTION = ("effect", "ask", "phase", "turn", "deal", "over")


@dataclass(frozen=True, slots=True)
class _Transfer:
    """`faces` has None for each card that does not show in `source`."""

    source: str
    target: str
    faces: tuple[str | None, ...]


@dataclass(slots=True)
class _Gesture:
    """One spot of each of `steps` must be clicked, and then perhaps `target`.

    `moved` are the cards that go and `faces` those of them that show. `beyond` are the arguments
    that these leave open. With `aim`, the card could go elsewhere, so one click is not enough.
    A `set` is `partial` while it only adds a card, and is sent once it is `whole`.
    """

    move: Move
    steps: list[list[str]] = field(default_factory=list)
    target: str | None = None
    moved: list[str] = field(default_factory=list)
    faces: list[str] = field(default_factory=list)
    beyond: list[int] = field(default_factory=list)
    aim: bool = False
    button: bool = False
    set: Literal["partial", "whole"] | None = None


def gestures(view: View, seat: int) -> list[Json]:
    """A gesture for each legal move of the view's seat, or a few for a range of amounts.

    It tries each move twice.
    """
    moves = moves_to_send(view)
    if not moves:
        return []
    sight = VisibleTable(view, seat)
    picks = {move: set_gesture(sight, move) for move in sight.picks()}
    # Answers that are given together do nothing until all are in.
    together = view.question and view.question.manner == "together"
    worth_trying = not together and 0 < len(moves.keys() - picks) <= _MOST_TRIALS
    try:
        samples = [view.sample(seed) for seed in range(_SAMPLES * worth_trying)]
    except RulekitError:
        samples = []
    found = [
        _gesture(sight, move, None if amount else _agreed_transfer(sight, samples, move))
        for move, amount in moves.items()
        if move not in picks
    ]
    _tell_apart(sight, found)
    ways_out = _ways_out(sight)
    for gesture in found:
        if gesture.target:
            gesture.aim = len(ways_out[zone_of(gesture.steps[0][0])]) > 1
    sent = {g.move: _to_json(sight, g) | {"amount": moves[g.move]} for g in found} | picks
    return [sent[move] for move in sorted(sent, key=lambda move: move.id)]


def set_gesture(sight: VisibleTable, move: Move, clicked: Sequence[str] = ()) -> Json:
    """For a pick that follows the spots `clicked`, or for a whole set."""
    reach = sight.reaches[move.action]
    zones = sorted(reach.offered_from(reach.action.parameters[-1], move.id))
    partial, earlier = move is sight.view.game.move(move.id), len(reach.action.parameters) - 1
    gesture = _Gesture(move, [[spot] for spot in clicked], set="partial" if partial else "whole")
    gesture.faces = list(move.arguments[earlier : -1 if partial else None])
    gesture.beyond = list(range(earlier))
    for face in gesture.faces if partial or not clicked else ():
        taken = {step[0] for step in gesture.steps}
        gesture.steps.append([s for z in zones for s in sight.spots(z, [face]) if s not in taken])
    return _to_json(sight, gesture) | {"amount": None}


def _agreed_transfer(sight: VisibleTable, samples: Sequence[State], move: Move) -> _Transfer | None:
    outcomes = {_first_transfer(sight, sample, move) for sample in samples}
    return outcomes.pop() if len(outcomes) == 1 else None


def _first_transfer(sight: VisibleTable, sample: State, move: Move) -> _Transfer | None:
    if sight.reaches[move.action].action.silent:
        return None
    try:
        state = sample.copy()
        outcome = state.apply(move)
        # An answer to an invitation waits for the seats before it.
        while is_invited(state) and is_unseen(sample, state, outcome):
            outcome = state.apply(DECLINE)
        events = outcome.seen_by(sight.seat)
    except RulekitError:
        return None
    own = takewhile(lambda event: event.kind not in _AFTER_THE_ACTION, events)
    routes = [(e.source, e.target, e.cards) for e in own if e.kind == "move"]
    sources = sight.reaches[move.action].sources(move.id)
    routes = list(dropwhile(lambda route: route[0] not in sources, routes))
    if not routes:
        return None
    source, target, _ = routes[0]
    run = takewhile(lambda route: route[:2] == (source, target), routes)
    cards = [card for *_, cards in run for card in cards]
    return _Transfer(
        source, target, tuple(c if c in sight.showing[source] else None for c in cards)
    )


def _gesture(sight: VisibleTable, move: Move, transfer: _Transfer | None) -> _Gesture:
    gesture = _Gesture(move)
    parameters = sight.reaches[move.action].action.parameters
    rank = next(
        (t for p, t in zip(parameters, move.arguments, strict=True) if p.kind is Kind.RANK), None
    )
    if any(parameter.mode != "value" for parameter in parameters):
        _point_at_arguments(sight, gesture, transfer)
    elif sight.view.question:
        # An answer keeps its button, and may also be clicked by the seat's own cards that it lays.
        gesture.button = True
        if transfer and all(transfer.faces) and sight.owners[transfer.source] == sight.seat:
            gesture.moved = sight.spots(transfer.source, transfer.faces)
            gesture.steps = [gesture.moved] if gesture.moved else []
    elif transfer and (rank is None or any(transfer.faces)):
        _point_at_transfer(sight, gesture, transfer, rank)
    elif rank is not None:
        own = [zone for zone, owner in sight.owners.items() if owner == sight.seat]
        held = [
            s for zone in own if sight.layouts[zone] == "fan" for s in sight.of_rank(zone, rank)
        ]
        gesture.steps = [held] if held else []
    gesture.button |= not gesture.steps
    return gesture


def _point_at_arguments(sight: VisibleTable, gesture: _Gesture, transfer: _Transfer | None) -> None:
    move = gesture.move
    reach = sight.reaches[move.action]
    for parameter, text in zip(reach.action.parameters, move.arguments, strict=True):
        if parameter.mode == "value":
            continue
        zones = sorted(reach.offered_from(parameter, move.id))
        if (
            transfer
            and transfer.source in zones
            and (text in transfer.faces or parameter.mode == "position")
        ):
            zones = [transfer.source]
        if parameter.mode == "face":
            spots = [spot for zone in zones for spot in sight.spots(zone, [text])]
            gesture.faces.append(text)
        else:
            zones = [zone for zone in zones if int(text) < len(sight.showing[zone])]
            spots = [card_spot(zones[0], int(text))] if len(zones) == 1 else []
        if gesture.steps.count(spots) < len(spots):
            gesture.steps.append(spots)
            gesture.moved.append(spots[0])
    if (
        transfer
        and len(gesture.steps) == 1
        and gesture.faces[:1]
        and gesture.faces[0] in transfer.faces
    ):
        gesture.target = zone_spot(transfer.target)


def _point_at_transfer(
    sight: VisibleTable, gesture: _Gesture, transfer: _Transfer, rank: str | None
) -> None:
    source, target = transfer.source, transfer.target
    cards, layout = sight.showing[source], sight.layouts[source]
    faces = [face for face in transfer.faces if face]
    gesture.button = not (sight.reaches[gesture.move.action].steered and faces)
    if gesture.button:
        # Folding or passing may clear cards away, but nobody would click them to do it.
        cleared = sight.layouts[target] == "aside" or sight.owners[target] not in (None, sight.seat)
        if cleared or (faces and layout not in (*HEAPS, "column")):
            return
        if faces and not sight.showing[target] and not sight.sees_top(target):
            gesture.steps = [[zone_spot(target)]]
            return
    on_top = layout != "fan" and cards[len(cards) - len(faces) :] == faces
    if not faces or (on_top and layout in HEAPS):
        spots = gesture.moved = [sight.top(source)]
    elif on_top and layout == "column":
        spots = gesture.moved = [card_spot(source, len(cards) - len(faces))]
    else:
        spots = gesture.moved = sight.spots(source, faces)
        if rank is not None and all(sight.ranks[face] == rank for face in faces):
            spots = sight.of_rank(source, rank)
    gesture.steps, gesture.faces = [spots], faces
    gesture.target = zone_spot(target) if faces else None


def _tell_apart(sight: VisibleTable, found: Sequence[_Gesture]) -> None:
    """Note the arguments in which look-alike moves differ. A player is picked by their seat."""
    alike = defaultdict(list)
    for gesture in found:
        key = (
            gesture.move.action,
            tuple(map(tuple, gesture.steps)),
            tuple(gesture.faces),
            gesture.target,
        )
        alike[key].append(gesture)
    for group in alike.values():
        parameters = sight.reaches[group[0].move.action].action.parameters
        beyond = [
            i for i in range(len(parameters)) if len({g.move.arguments[i] for g in group}) > 1
        ]
        player = next((i for i in beyond if parameters[i].kind is Kind.PLAYER), None)
        for gesture in group:
            gesture.beyond = beyond
            if player is not None and not gesture.button:
                gesture.steps.append([seat_spot(int(gesture.move.arguments[player]))])
                gesture.target = None


def _ways_out(sight: VisibleTable) -> dict[str, set[str]]:
    """For each zone, where the phase's actions might put its cards."""
    ways: dict[str, set[str]] = defaultdict(set)
    for reach in sight.reaches.values():
        for source, target in reach.routes:
            ways[source].add(target)
    return ways


def _to_json(sight: VisibleTable, gesture: _Gesture) -> Json:
    move = gesture.move
    action = sight.reaches[move.action].action
    texts = move.arguments[: -1 if gesture.set == "partial" else None]
    return {
        "move": str(move),
        "action": move.action,
        "about": about_action(sight.view, action),
        "arguments": [
            {"name": p.name, "kind": p.kind.value if p.mode == "value" else p.mode, "text": text}
            for p, text in zip(parameters_for(action, len(texts)), texts, strict=True)
        ],
        **{name: getattr(gesture, name) for name in _Gesture.__slots__ if name != "move"},
    }
