"""Moves as saved games and examples write them: `bid 5` is by `state.player`, and `2: bid 5` by
seat 2. A set may be written whole, or a pick at a time.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from rulekit.errors import IllegalMove, Refusal, RuleError
from rulekit.game import Events, Move, State, View
from rulekit.interpreter.refusals import NOT_YOUR_TURN

_BY_SEAT = re.compile(r"\s*([0-9]{1,9})\s*:\s*(.*)", re.DOTALL)


def log_entry(state: State, move: Move | str, seat: int | None = None) -> str:
    """How to write a move that `seat` is about to make."""
    return str(move) if seat in (None, state.player) else f"{seat}: {move}"


def read_entry(state: State, entry: str) -> tuple[int | None, str]:
    """The seat that is to make the move, and the move's own text."""
    found = _BY_SEAT.fullmatch(entry)
    return (int(found[1]), found[2]) if found else (state.player, entry)


def entry_refusal(state: State, entry: str) -> Refusal | None:
    seat, text = read_entry(state, entry)
    if not state.over and seat not in state.actors:
        return NOT_YOUR_TURN
    return state.why_not(text, seat=seat)


def apply_entry(state: State, entry: str) -> Events:
    """As `State.apply`."""
    seat, text = read_entry(state, entry)
    if not state.over and seat not in state.actors:
        raise IllegalMove(entry, NOT_YOUR_TURN)
    return state.apply(text, seat=None if seat == state.player else seat)


def is_pick(state: State, move: Move) -> bool:
    """Whether it adds one card to a set or says `done`. A whole set has the id of a pick."""
    return bool(state.game.tables.moves.actions[move.id].suffix) and move is state.game.move(
        move.id
    )


def whole_set(state: State, seat: int, move: Move) -> str | None:
    """The set that a pick or `done` makes, if it is the last. None for any other move."""
    if not is_pick(state, move):
        return None
    words = " ".join([move.action, *move.arguments[:-1], *state.view(seat).picked])
    return str(state.game.parse_move(words, state.phase))


def whole_moves(state: State, seat: int | None, listed: Collection[str] = ()) -> Iterator[str]:
    """A seat's legal moves, with whole sets unless `listed` has picks of their action."""
    if seat is None:
        return
    by_pick = {text.split()[0] for text in listed if text.endswith((" ...", " done"))}
    seen: set[str] = set()

    def sets_after(before: State, move: Move) -> Iterator[str]:
        whole = whole_set(before, seat, move)
        assert whole
        if whole in seen:
            return
        seen.add(whole)
        if legal := before.why_not(whole) is None:
            yield whole
        after = before.copy()
        try:
            after.apply(move)
        except RuleError:
            # The pick finished the set, and what that does is not asked here.
            if legal:
                return
            raise
        for each in after.moves() if after.view(seat).picked else ():
            yield from sets_after(after, each) if is_pick(after, each) else ()

    state = state.for_actor(seat)
    for move in state.moves():
        whole = is_pick(state, move) and move.action not in by_pick
        yield from sets_after(state, move) if whole else [str(move)]


def with_whole_sets(start: State, entries: Iterable[str]) -> list[str]:
    """The same game, with each set as one move in the place of its last pick.

    Picks that came to nothing are left out, and those of a set still unfinished come last. The
    last move may be one on which the rules fail. Raises IllegalMove. It plays the game twice.
    """
    entries, pauses = list(entries), start.game.program.pauses
    if not (pauses and pauses.picked):
        return entries
    state, merged = start.copy(), []
    begun: dict[int, list[str]] = {}
    with suppress(RuleError):
        for entry in entries:
            if refusal := entry_refusal(state, entry):
                raise IllegalMove(entry, refusal)
            seat, text = read_entry(state, entry)
            assert seat is not None
            picks = [*begun.pop(seat, ()), text]
            whole = whole_set(state, seat, state.game.parse_move(text, state.phase))
            merged.append((seat, whole or text))
            apply_entry(state, entry)
            if state.view(seat).picked:
                begun[seat] = picks
                merged.pop()
            begun = {other: made for other, made in begun.items() if state.view(other).picked}
    unfinished = [(seat, pick) for seat, picks in begun.items() for pick in picks]
    # Which seat `player` is depends on the picks that were moved, so the seats are written anew.
    state, written = start.copy(), []
    with suppress(RuleError):
        for seat, text in [*merged, *unfinished]:
            written.append(log_entry(state, text, seat))
            state.apply(text, seat=seat)
    return written


def with_patient_declines(hasty: State, patient: State, entries: Iterable[str]) -> list[str]:
    """The same game for a patient state, in which a seat that cannot answer declines at once.

    Raises IllegalMove and RuleError.
    """
    hasty, patient, written = hasty.copy(), patient.copy(), []

    def make(seat: int | None, text: str) -> None:
        written.append(log_entry(patient, text, seat))
        patient.apply(text, seat=seat)

    def decline_for_the_unable() -> None:
        while unable := [each for each in patient.actors if can_only_decline(patient.view(each))]:
            make(unable[0], "decline")

    for number, entry in enumerate(entries):
        if not number:
            decline_for_the_unable()
        seat, text = read_entry(hasty, entry)
        apply_entry(hasty, entry)
        make(seat, text)
        decline_for_the_unable()
    return written


def is_decline(at: State | View, move: Move) -> bool:
    return at.game.tables.moves.actions[move.id].is_decline


def can_only_decline(view: View) -> bool:
    moves = view.moves()
    return len(moves) == 1 and is_decline(view, moves[0])
