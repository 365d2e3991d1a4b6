"""Which cards are picked for each legal move, and which pile then makes it, for any rule file.

A card argument points at its card. For the rest, a trial shows which cards the move takes and
where they go. What is left gets a button.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from rulekit.engine.labels import face_of
from rulekit.engine.notation import parameters_for
from rulekit.game import Move, State, View
from rulekit.live import about_action, written_actions
from rulekit.narrate.subscripts import subscripted_by
from rulekit.program import expr
from rulekit.program.machine import Action, Parameter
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
from rulekit.table.named_cards import spots_named
from rulekit.table.trials import Transfer, Trial, samples_of, try_move

_MOST_TRIALS = 400


@dataclass(slots=True)
class _Gesture:
    """A different card of each of `steps` is picked. Then `target` or a button makes the move.

    `moved` are the cards that go and `faces` those of them that show. `beyond` are the arguments
    that these leave open. With `button`, no card need be picked. A `set` is `partial` while it
    only adds a card, and is sent once it is `whole`.
    """

    move: Move
    steps: list[list[str]] = field(default_factory=list)
    target: str | None = None
    moved: list[str] = field(default_factory=list)
    faces: list[str] = field(default_factory=list)
    beyond: list[int] = field(default_factory=list)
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
    sent = {move: set_gesture(sight, move) for move in sight.picks()}
    plain = [move for move in moves if move not in sent]
    samples = samples_of(view) if 0 < len(plain) <= _MOST_TRIALS else []
    trials = {move: try_move(sight, () if moves[move] else samples, move) for move in plain}
    found = [_gesture(sight, move, trials[move]) for move in plain]
    _widen_to_ranks(sight, found)
    all_steps = [g.steps for g in found] + [pick["steps"] for pick in sent.values()]
    picked_from = {zone_of(spot) for steps in all_steps for step in steps for spot in step}
    for gesture in found:
        # There a click picks a card, and so cannot also make a move.
        zone = gesture.target and zone_of(gesture.target)
        if zone in picked_from and (not gesture.steps or sight.is_held(zone)):
            gesture.target = None
    _tell_apart(sight, found)
    sent |= {g.move: _to_json(sight, g, trials[g.move], moves[g.move]) for g in found}
    return [sent[move] for move in sorted(sent, key=lambda move: move.id)]


def standing_buttons(view: View, is_choosing: bool) -> list[Json]:
    """The actions that take no argument, legal or not, so that each button keeps its place."""
    phase = next(phase for phase in view.game.program.phases if phase.name == view.phase)
    actions = written_actions(view).values() if is_choosing else phase.actions
    return [
        {"action": action.name, "about": about_action(view, action)}
        for action in (each.written or each for each in actions)
        if not (view.over or action.parameters)
        and not (isinstance(action.when.condition, expr.Const) and not action.when.condition.value)
    ]


def set_gesture(
    sight: VisibleTable, move: Move, clicked: Sequence[str] = (), samples: Sequence[State] = ()
) -> Json:
    """For a pick that follows the spots `clicked`, or for a whole set."""
    reach = sight.reaches[move.action]
    zones = sorted(reach.offered_from(reach.action.parameters[-1], move.id))
    partial, earlier = move is sight.view.game.move(move.id), len(reach.action.parameters) - 1
    gesture = _Gesture(move, [[spot] for spot in clicked], set="partial" if partial else "whole")
    gesture.faces = list(map(face_of, move.arguments[earlier : -1 if partial else None]))
    gesture.beyond = list(range(earlier))
    for index, face in enumerate(gesture.faces if partial or not clicked else (), earlier):
        taken = {step[0] for step in gesture.steps}
        spots = sight.twin_spots(move, index) or [s for z in zones for s in sight.spots(z, [face])]
        gesture.steps.append([spot for spot in spots if spot not in taken])
    trial = Trial() if partial else try_move(sight, samples, move)
    if partial:
        # It makes no move, but the page keeps room for the pile.
        gesture.target = min(map(zone_spot, reach.targets(move.id)), default=None)
    else:
        _aim(sight, gesture, trial.transfer)
    return _to_json(sight, gesture, trial)


def repeated_gesture(
    sight: VisibleTable, moves: Sequence[Move], steps: list[list[str]], trial: Trial | None
) -> Json:
    """For moves of one card each that are made in a row. Without the last's `trial`, a pick."""
    gesture = _Gesture(moves[0], steps, set="whole" if trial else "partial")
    gesture.faces = [move.arguments[0] for move in moves]
    if trial is None:
        return _to_json(sight, gesture, Trial())
    _aim(sight, gesture, trial.transfer)
    last = ("card", gesture.faces[-1])
    every = [word for face in gesture.faces for word in (("text", " "), ("card", face))][1:]
    says = [each for word in trial.says for each in (every if word == last else [word])]
    told = Trial(says=tuple(says) if last in trial.says else ())
    return _to_json(sight, gesture, told) | {"then": [str(move) for move in moves[1:]]}


def _gesture(sight: VisibleTable, move: Move, trial: Trial) -> _Gesture:
    gesture, transfer = _Gesture(move), trial.transfer
    rank = _rank_chosen(sight, move)
    if any(p.mode != "value" for p in sight.reaches[move.action].action.parameters):
        _point_at_arguments(sight, gesture, transfer)
    elif trial.flip and move.arguments:
        gesture.steps, gesture.moved = [[trial.flip]], [trial.flip]
    elif named := spots_named(sight, move):
        gesture.steps = [named]
    elif _names_any_rank(sight.reaches[move.action].action):
        gesture.button = True
    elif sight.view.question:
        # An answer keeps its button, and may also be made with the seat's own cards that it lays.
        gesture.button = True
        if transfer and all(transfer.faces) and sight.owners[transfer.source] == sight.seat:
            _point_at_cards(sight, gesture, transfer)
    elif transfer and (rank is None or any(transfer.faces)):
        _point_at_transfer(sight, gesture, transfer)
    elif rank is not None:
        hands = filter(sight.is_held, sight.showing)
        held = [spot for zone in hands for spot in sight.of_rank(zone, rank)]
        gesture.steps = [held] if held else []
    gesture.button |= not gesture.steps
    return gesture


def _names_any_rank(action: Action) -> bool:
    """Such a rank is a guess or a call, and stands for no card that the player holds."""
    ranks = (each.options for each in action.parameters if each.kind is Kind.RANK)
    return not action.require and any(expr.constant_items(options) for options in ranks)


def _rank_chosen(sight: VisibleTable, move: Move) -> str | None:
    pairs = zip(sight.reaches[move.action].action.parameters, move.arguments, strict=True)
    return next((text for parameter, text in pairs if parameter.kind is Kind.RANK), None)


def _point_at_arguments(sight: VisibleTable, gesture: _Gesture, transfer: Transfer | None) -> None:
    move = gesture.move
    reach = sight.reaches[move.action]
    for index, parameter in enumerate(reach.action.parameters):
        if parameter.mode == "value":
            continue
        text = face_of(move.arguments[index])
        zones = sorted(reach.offered_from(parameter, move.id))
        zones = [zone for zone in zones if text in sight.shown.get(zone, ())] or zones
        if (
            transfer
            and transfer.source in zones
            and (text in transfer.faces or parameter.mode == "position")
        ):
            zones = [transfer.source]
        if parameter.mode == "face":
            spots = [spot for zone in zones for spot in sight.spots(zone, [text])]
            spots = sight.twin_spots(move, index) or spots
            gesture.faces.append(text)
        else:
            zones = [zone for zone in zones if int(text) < len(sight.showing[zone])]
            spots = [card_spot(zones[0], int(text))] if len(zones) == 1 else []
        if gesture.steps.count(spots) < len(spots):
            gesture.moved.append(spots[gesture.steps.count(spots)])
            gesture.steps.append(spots)
    # A card that stands for several, as the lowest does for a run, is picked with the others.
    if (
        transfer
        and all(transfer.faces)
        and sight.layouts[transfer.source] in ("fan", "row")
        and set() < set(gesture.faces) < set(transfer.faces)
        and len(gesture.faces) == len(gesture.steps)
    ):
        _point_at_cards(sight, gesture, transfer)
    else:
        _aim(sight, gesture, transfer)


def _point_at_transfer(sight: VisibleTable, gesture: _Gesture, transfer: Transfer) -> None:
    source, target = transfer.source, transfer.target
    layout, faces = sight.layouts[source], [face for face in transfer.faces if face]
    if sight.reaches[gesture.move.action].steered and faces:
        return _point_at_cards(sight, gesture, transfer)
    # Folding or passing may clear cards away, but nobody would click them to do it.
    cleared = sight.layouts[target] == "aside" or sight.owners[target] not in (None, sight.seat)
    if not (cleared or (faces and layout not in (*HEAPS, "column"))):
        restocks = faces and not sight.showing[target] and not sight.sees_top(target)
        gesture.target = zone_spot(target if restocks else source)


def _point_at_cards(sight: VisibleTable, gesture: _Gesture, transfer: Transfer) -> None:
    source, faces = transfer.source, [face for face in transfer.faces if face]
    cards, layout = sight.showing[source], sight.layouts[source]
    on_top = cards[len(cards) - len(faces) :] == faces
    if on_top and layout in HEAPS:
        gesture.steps = [[sight.top(source)]]
    elif on_top and layout == "column":
        gesture.steps = [[card_spot(source, len(cards) - len(faces))]]
    else:
        each = [sight.spots(source, [face]) for face in faces]
        gesture.steps = [
            spots for n, spots in enumerate(each) if each[:n].count(spots) < len(spots)
        ]
    steps = gesture.steps
    gesture.moved = [spots[steps[:n].count(spots)] for n, spots in enumerate(steps)]
    gesture.faces = faces
    _aim(sight, gesture, transfer)


def _aim(sight: VisibleTable, gesture: _Gesture, transfer: Transfer | None) -> None:
    """The pile that the picked cards go to. For a blind card, the one that they may go to."""
    reach, move_id = sight.reaches[gesture.move.action], gesture.move.id
    homes = {zone_of(spot) for step in gesture.steps for spot in step}
    targets = set[str]()
    if transfer and transfer.source in homes and not set(gesture.faces).isdisjoint(transfer.faces):
        targets = {transfer.target}
    elif reach.steered and homes and homes <= reach.sources(move_id):
        targets = {zone for zone in reach.targets(move_id) if not sight.is_held(zone)}
    if len(targets) == 1 and not targets & homes:
        gesture.target = zone_spot(targets.pop())


def _widen_to_ranks(sight: VisibleTable, found: Sequence[_Gesture]) -> None:
    """Where a move names a rank and only how many, any cards of that rank will do."""
    alike = defaultdict(list)
    for gesture in found:
        rank = _rank_chosen(sight, gesture.move)
        parameters = sight.reaches[gesture.move.action].action.parameters
        by_card = any(parameter.mode != "value" for parameter in parameters)
        if not by_card and {sight.ranks[face] for face in gesture.faces} == {rank}:
            zone = zone_of(gesture.moved[0])
            if rank and sight.layouts[zone] in ("fan", "row"):
                alike[gesture.move.action, zone, rank, len(gesture.steps)].append(gesture)
    for (_, zone, rank, count), group in alike.items():
        if len({tuple(gesture.faces) for gesture in group}) == 1:
            for gesture in group:
                gesture.steps = [sight.of_rank(zone, rank)] * count


def _tell_apart(sight: VisibleTable, found: Sequence[_Gesture]) -> None:
    """Note the arguments in which look-alike moves differ. A player is chosen by their seat."""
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
        players = [i for i, parameter in enumerate(parameters) if parameter.kind is Kind.PLAYER]
        player = next((i for i in players if i in beyond or not group[0].target), None)
        for gesture in group:
            gesture.beyond = beyond
            if player is not None and not gesture.button:
                gesture.target = seat_spot(int(gesture.move.arguments[player]))


def _to_json(
    sight: VisibleTable, gesture: _Gesture, trial: Trial, amount: Json | None = None
) -> Json:
    move = gesture.move
    action = sight.reaches[move.action].action
    texts = move.arguments[: -1 if gesture.set == "partial" and action.picks_a_set else None]
    return {
        "move": str(move),
        "action": move.action,
        "about": about_action(sight.view, action),
        "arguments": [
            _argument(sight, p, text)
            for p, text in zip(parameters_for(action, len(texts)), texts, strict=True)
        ],
        **{name: getattr(gesture, name) for name in _Gesture.__slots__ if name != "move"},
        "says": [{"kind": kind, "text": text} for kind, text in trial.says],
        "repeats": trial.repeats,
        "confirm": action.confirm,
        "amount": amount,
    }


def _argument(sight: VisibleTable, parameter: Parameter, text: str) -> Json:
    """A number that picks one of several piles has their name, and the page counts it from 1."""
    if pile := subscripted_by(sight.program).get(parameter.slot):
        name = parameter.name if pile.family.columns else pile.family.name
        return {"name": name, "kind": "pile", "text": text}
    kind = parameter.kind.value if parameter.mode == "value" else parameter.mode
    return {"name": parameter.name, "kind": kind, "text": face_of(text) if kind == "face" else text}
