"""What a move would do, found by trying it on states sampled from the seat's own view."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from rulekit.errors import RulekitError
from rulekit.game import Event, Move, State, View
from rulekit.live import DECLINE, is_invited, is_unseen
from rulekit.narrate import narrate
from rulekit.table.click_targets import VisibleTable, card_spot

_SAMPLES = 2
_AFTER_THE_ACTION = ("effect", "ask", "phase", "turn", "deal", "over")

# The kind and the text of each piece of a sentence. A player's text is their seat's number.
Words = tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Transfer:
    """`faces` has None for each card that does not show in `source`."""

    source: str
    target: str
    faces: tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class Trial:
    """`says` is the action's `say` as a command, such as "pass QS to 1".

    It `repeats` if it only lays one card aside, and the seat must then choose another. `flip` is
    the spot of the card, if the move begins by turning just one.
    """

    transfer: Transfer | None = None
    says: Words = ()
    repeats: bool = False
    flip: str | None = None


def samples_of(view: View) -> list[State]:
    """None where trying is no use: answers that are given together do nothing until all are in."""
    if view.question and view.question.manner == "together":
        return []
    try:
        return [view.stand_in(seed) for seed in range(_SAMPLES)]
    except RulekitError:
        return []


def try_move(sight: VisibleTable, samples: Sequence[State], move: Move) -> Trial:
    """What the samples agree on."""
    if not samples or sight.reaches[move.action].action.silent:
        return Trial()
    try:
        outcomes = [_outcome(sight.seat, sample, move) for sample in samples]
    except RulekitError:
        return Trial()
    transfers = {_first_transfer(sight, move, events) for _, events in outcomes}
    transfer = transfers.pop() if len(transfers) == 1 else None
    flips = {_first_flip(events) for _, events in outcomes}
    headlines = {_headline(events) for _, events in outcomes}
    # Samples may agree by chance on a card that nobody has seen.
    is_sure = not transfers and len(headlines) == 1 and (not transfer or all(transfer.faces))
    return Trial(
        transfer,
        _command(sight, headlines.pop()) if is_sure else (),
        bool(transfer) and all(_must_repeat(sight, move, *outcome) for outcome in outcomes),
        flips.pop() if len(flips) == 1 else None,
    )


def _outcome(seat: int, sample: State, move: Move) -> tuple[State, list[Event]]:
    state = sample.copy()
    events = state.apply(move)
    # An answer to an invitation waits for the seats before it.
    while is_invited(state) and is_unseen(sample, state, events):
        events = state.apply(DECLINE)
    return state, events.seen_by(seat)


def _first_transfer(sight: VisibleTable, move: Move, events: Sequence[Event]) -> Transfer | None:
    own = takewhile(lambda event: event.kind not in _AFTER_THE_ACTION, events)
    routes = [(e.source, e.target, e.cards) for e in own if e.kind == "move"]
    sources = sight.reaches[move.action].sources(move.id)
    routes = list(dropwhile(lambda route: route[0] not in sources, routes))
    if not routes:
        return None
    source, target, _ = routes[0]
    run = takewhile(lambda route: route[:2] == (source, target), routes)
    cards = [card for *_, cards in run for card in cards]
    return Transfer(source, target, tuple(c if c in sight.showing[source] else None for c in cards))


def _first_flip(events: Sequence[Event]) -> str | None:
    first = next((e for e in events if e.kind in ("move", "flip", *_AFTER_THE_ACTION)), None)
    if first is None or first.kind != "flip" or len(first.places) != 1:
        return None
    return card_spot(first.zone, first.places[0])


def _headline(events: Sequence[Event]) -> tuple[Event, ...]:
    """The move and its own `say`, if it has one."""
    match events[:2]:
        case [made, said] if made.kind == "action" and said.kind == "say" and said.headline:
            return made, said
    return ()


def _command(sight: VisibleTable, headline: Sequence[Event]) -> Words:
    """ "You pass QS to 1." without its subject and its stop. Any other sentence is of no use."""
    numbers = [str(seat) for seat in range(sight.program.players)]
    lines = narrate(headline, sight.program, numbers, sight.seat, first=1) if headline else []
    if not lines or len(lines[0].pieces) < 2:
        return ()
    subject, *pieces = lines[0].pieces
    showing = {face for cards in sight.showing.values() for face in cards}
    if (
        subject.text != "You"
        or pieces[0].text.split()[:1] in (["are"], ["have"])
        or any(piece.kind == "card" and piece.text not in showing for piece in pieces)
    ):
        return ()
    words = [
        ("text" if piece.kind == "player" and piece.text not in numbers else piece.kind, piece.text)
        for piece in pieces
    ]
    words[0] = words[0][0], words[0][1].lstrip()
    words[-1] = words[-1][0], words[-1][1].removesuffix(".")
    return tuple(word for word in words if word[1])


def _must_repeat(sight: VisibleTable, move: Move, after: State, events: Sequence[Event]) -> bool:
    parameters = sight.reaches[move.action].action.parameters
    shifts = [event for event in events if event.kind not in ("action", "say", "set", "set_card")]
    return (
        [(parameter.mode, parameter.some) for parameter in parameters] == [("face", None)]
        and [shift.kind == "move" and shift.cards for shift in shifts] == [move.arguments]
        and after.player == sight.seat
        and not _has_unlike_twins(sight, move)
        and not after.question
        and all(following.action == move.action for following in after.moves())
    )


def _has_unlike_twins(sight: VisibleTable, move: Move) -> bool:
    """Their names would change from one move to the next."""
    reach = sight.reaches[move.action]
    zones = reach.offered_from(reach.action.parameters[0], move.id)
    marked = any(values for zone in zones for values in sight.view.zones[zone].vars)
    turned = not zones.isdisjoint(sight.view.face_up)
    return sight.program.tells_twins_apart and (marked or turned or len(zones) > 1)
