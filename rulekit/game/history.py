"""A state's log of moves, from which each seat's history is worked out when it is first read.

Logging a move is one `append`. The log is as secret as the state, so a view has only a ticket for
it, which gives one seat's observations and nothing else.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import ref

from rulekit.engine.events import Acted, Asked, Chose, Dealt, Event, PhaseBegan
from rulekit.engine.interface import Picks
from rulekit.engine.layout import PLAYER_BYTE
from rulekit.engine.observations import VIEW_EVERY, Observation
from rulekit.engine.questions import open_question
from rulekit.interpreter.event_masking import EndOfDeal, Entry, Whole, events_for

if TYPE_CHECKING:
    from rulekit.game.events import Cause
    from rulekit.game.game import Game

# The id of a move, alone or with the picks that were supplied; ~seat, where that actor was made
# the player; the cards that took the places of unread ones; or PATIENT.
Step = int | tuple[int, Sequence[int]] | dict[int, int] | None
PATIENT = None
# `log[0]` is (the log that this one branched from, its length then, digests by length). At the root
# it is (None, a Cause or a Digest, digests). The rest are steps. A class would slow down `copy()`.
Log = list[Any]

# The digests of so many of the latest moves are kept, and one in so many of the earlier ones.
_KEPT = 32
_UNCOVERING = frozenset({"deal", "shuffle", "flip", "set_card"})


class Digest(NamedTuple):
    """A state, and what the seats have observed up to it. None is for nothing yet."""

    block: bytes
    seats: Sequence[Observation | None] = ()


def new_log(start: Cause | Digest) -> Log:
    return [(None, start, {})]


def branch(log: Log) -> Log:
    """A log that goes on from the end of this one, in constant time."""
    if len(log) > 1 or log[0][0] is None:
        return [(log, len(log), {})]
    return [(*log[0][:2], {})]


def as_actor(block: bytes, seat: int) -> bytes:
    return block[:PLAYER_BYTE] + bytes([seat]) + block[PLAYER_BYTE + 1 :]


def made_patient(game: Game, block: bytes) -> bytes:
    assert game.program.pauses
    changed = bytearray(block)
    game.tables.layout.cells.write(changed, [1], game.program.pauses.control.patient)
    return bytes(changed)


def substituted(game: Game, block: bytes, instead: dict[int, int]) -> bytes:
    state = game.tables.layout.unpack(block)
    state.substitute(instead)
    return game.tables.layout.pack(state)


class Ticket:
    """It stands for one seat's side of a log, and refers to nothing."""

    __slots__ = ("__weakref__",)


# A WeakKeyDictionary does the same at three times the cost, which short games would notice.
_ISSUED: dict[ref[Ticket], tuple[Log, int]] = {}
_withdraw = _ISSUED.pop


def issue(log: Log, seat: int) -> Ticket:
    ticket = Ticket()
    _ISSUED[ref(ticket, _withdraw)] = log, seat
    return ticket


def log_of_one_seat(block: bytes, seat: int, observed: Observation | None) -> Log:
    """For a sample, or a view without its state. The other seats have observed nothing."""
    return new_log(Digest(block, [*[None] * seat, observed]))


def redeem(game: Game, ticket: Ticket, length: int) -> Observation | None:
    """What the ticket's seat had observed when the log had this length."""
    log, seat = _ISSUED[ref(ticket)]
    start, pending = undigested(log, length)
    seats = _digest(game, start, pending).seats
    observed = seats[seat] if seat < len(seats) else None
    # Whether a first link has been made yet would tell of another seat's picks.
    return observed if observed and observed.previous else None


def undigested(log: Log, length: int) -> tuple[Cause | Digest, list[tuple[Log, int]]]:
    """The latest digest, or else the start; and the log and the index of each step since."""
    pending: list[tuple[Log, int]] = []
    while not (start := log[0][2].get(length)):
        if length > 1:
            length -= 1
            pending.append((log, length))
        elif log[0][0] is None:
            start = log[0][1]
            break
        else:
            log, length, _ = log[0]
    if not isinstance(start, Digest):
        pending.append((log, 0))
    return start, pending[::-1]


def _digest(game: Game, start: Cause | Digest, pending: list[tuple[Log, int]]) -> Digest:
    """It costs a move of the interpreter for each step since the last deal."""
    if isinstance(start, Digest):
        digest = start
    else:
        referee = game.interpreter.run(start[0], None, _picks(start[2]))
        block, record = game.tables.layout.pack(referee.state), referee.recorder.record
        digest = _after(game, Digest(b""), None, record, block, referee.state.cells)
        pending.pop(0)[0][0][2][1] = digest
    if len(pending) > _KEPT:
        skipped, block = _last_deal(game, digest.block, [log[index] for log, index in pending])
        digest, pending = Digest(block) if skipped else digest, pending[skipped:]
    state = None
    for log, index in pending:
        digests, earlier = log[0][2], digest.seats
        if move := _move_of(log[index]):
            state, picks = state or game.tables.layout.unpack(digest.block), _picks(move[1])
            record = game.interpreter.retell(state, move[0], picks)
            block = game.engine().play(digest.block, move[0], picks)[0]
            digest = _after(game, digest, move[0], record, block, state.cells)
        else:
            digest, state = Digest(_adjusted(game, digest.block, log[index]), digest.seats), None
        if earlier and _number(digest.seats[0]) < _number(earlier[0]):
            digests.clear()
        elif (index + 1) % _KEPT:
            digests.pop(index + 1 - _KEPT, None)
        digests[index + 1] = digest
    return digest


def _number(link: Observation | None) -> int:
    return link.number if link else 0


def _move_of(step: Step) -> tuple[int, Sequence[int] | None] | None:
    if isinstance(step, tuple):
        return step
    return (step, None) if isinstance(step, int) and step >= 0 else None


def _adjusted(game: Game, block: bytes, step: Step) -> bytes:
    if isinstance(step, int):
        return game.engine().resume(as_actor(block, ~step))[0]
    return substituted(game, block, step) if isinstance(step, dict) else made_patient(game, block)


def _picks(made: Sequence[int] | None) -> Picks | None:
    return None if made is None else Picks(None, made)


def _last_deal(game: Game, block: bytes, steps: Sequence[Step]) -> tuple[int, bytes]:
    """The index of the last step that deals, or 0, and the state before it, by the fast engine."""
    chance, shuffles = game.tables.layout.chance, list[tuple[int, bytes]]()
    for index, step in enumerate(steps):
        before, move = block, _move_of(step)
        if move is None:
            block = _adjusted(game, block, step)
            continue
        block = game.engine().play(block, move[0], _picks(move[1]))[0]
        if move[1] or chance.read(block) != chance.read(before):
            # If a deal is followed by more shuffles than this, nothing is skipped.
            shuffles[:] = *shuffles[-8 * _KEPT :], (index, before)
    for index, before in reversed(shuffles):
        move_id, made = _move_of(steps[index]) or (0, None)
        if _deals(game.interpreter.run(before, move_id, _picks(made)).recorder.record):
            return index, before
    return 0, block


def _tells_of(entry: Entry, *kinds: type) -> bool:
    return isinstance(entry, Whole) and isinstance(entry.event, kinds)


def _deals(record: Sequence[Entry]) -> list[int]:
    return [index for index, entry in enumerate(record) if _tells_of(entry, Dealt)]


def _after(
    game: Game,
    digest: Digest,
    move_id: int | None,
    record: Sequence[Entry],
    block: bytes,
    cells: Sequence[int],
) -> Digest:
    """With a move, or the start of the game, which has this record and leads to this block."""
    pauses, visibility, deals = game.program.pauses, game.tables.visibility, _deals(record)
    since_deal, links = record[deals[-1] if deals else 0 :], list[Observation | None]()
    told = tuple(events_for(since_deal, visibility.spectator))
    is_public = told == tuple(events_for(since_deal, visibility.referee))
    question = open_question(game.program, cells)
    has_asked = bool(
        question and question.manner != "invite" and any(isinstance(e, Asked) for e in told)
    )
    for seat in range(game.players):
        last = digest.seats[seat] if seat < len(digest.seats) else None
        if deals:
            last = _opening(game, seat, record[: deals[-1]], move_id is None)
        elif last is None:
            first = game.engine().view(digest.block, seat)
            asks = bool(open_question(game.program, game.tables.layout.cells.read(digest.block)))
            last = Observation(None, view=first, opening="view", asks=asks)
        # Seats that are told the same share it.
        if not is_public and (events := tuple(events_for(since_deal, 1 << seat))) != told:
            told = events
        link = Observation(last, told, under_way=True)
        if pauses:
            own = move_id if move_id is not None and seat == digest.block[PLAYER_BYTE] else None
            is_picking = bool(cells[pauses.control.picking[seat]])
            link = _joined(last, told, seat, own, is_picking)
            if is_picking or (question and not has_asked) or not link.under_way:
                links.append(link)
                continue
        news = _may_uncover(game, link.events, seat)
        view = game.engine().view(block, seat) if news or link.number % VIEW_EVERY == 0 else None
        links.append(Observation(link.previous, link.events, view, news, asks=has_asked))
    return Digest(block, links)


def _opening(game: Game, seat: int, before_deal: Sequence[Entry], at_start: bool) -> Observation:
    for index in reversed(range(len(before_deal))):
        entry = before_deal[index]
        if _tells_of(entry, Dealt, Asked):
            break
        if _tells_of(entry, PhaseBegan) and isinstance(end := before_deal[index - 1], EndOfDeal):
            return Observation(None, view=game.engine().view(end.block, seat), opening="phase")
    return Observation(None, opening="start" if at_start and not _deals(before_deal) else None)


def _joined(
    last: Observation, told: tuple[Event, ...], seat: int, own: int | None, is_picking: bool
) -> Observation:
    """A move that is under way, with these events added. `own` is the seat's step, if it was one.

    Nothing here may depend on whether another seat has declined, picked or answered yet.
    """
    if not told:
        return last
    if not last.under_way:
        last = Observation(last, under_way=True)
    events, waiting = last.events, last.waiting
    if own is not None:
        waiting = told[0] if isinstance(told[0], Chose) and not is_picking else None
    if waiting and any(type(event) is Acted and event.player == seat for event in told):
        # An answer that did not have to wait has no `Chose` either.
        events, waiting = tuple(event for event in events if event is not waiting), None
    is_silent = own is not None and len(told) == 1 and type(told[0]) is not Acted
    ids = (*last.own, own) if own is not None and is_silent else ()
    return replace(last, events=events + told, own=ids, waiting=waiting, memo=None)


def _may_uncover(game: Game, events: Sequence[Event], seat: int) -> bool:
    """Whether the seat's view may show more afterwards than the events say."""
    visibility, find = game.tables.visibility, game.tables.labels.zones.find
    tops, whole = visibility.unturned_tops, visibility.unturned
    if not _UNCOVERING.isdisjoint([event.kind for event in events]):
        return True
    moves = [event for event in events if event.kind == "move"] if tops != whole else []
    zones = (find(name) or 0 for event in moves for name in (event.source, event.target))
    return any((tops[zone] & ~whole[zone]) >> seat & 1 for zone in zones)
