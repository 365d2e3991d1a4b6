"""Warnings about turns: a `skip` or `keep turn` that lapses, and a seat that gets no turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rulekit.diagnostics import Note, Span
from rulekit.game import Game
from rulekit.testing.findings import Finding
from rulekit.wasm.fuzzer import Cause, Lapse, TurnTally

# A seat is idle in a phase if it has no turn there in one of so many long games, and so often.
_ONE_GAME_IN, _LEAST_IDLE_GAMES = 20, 5
# After so many games of one setting, a seat that has made no move is taken never to make one.
_ENOUGH_GAMES = 25
# A step is blamed if it decides who plays in one of so many of a phase's turns.
_ONE_TURN_IN = 4
_TURNS_SHOWN = 3

_PAUSE = "to wait for a choice within a move, `ask` or `invite` instead of changing phase"


def _place(cause: Cause, game: Game) -> Span:
    if isinstance(cause.place, Span):
        return cause.place
    phase = game.rules.phases[cause.place]
    return phase.first.span if cause.kind == "first" and phase.first else phase.name.span


def lapsed(lapse: Lapse, game: Game) -> Finding:
    step, cause = lapse
    phase = "" if isinstance(cause.place, Span) else game.program.phases[cause.place].name
    how, note, hint = {
        "phase": (f"play enters `{phase}`", "entering a phase drops pending skips", _PAUSE),
        "first": (
            f"the `first` of `{phase}` takes the turn",
            "this applies each time that the phase is entered",
            "take the step only when play stays in its phase, or let `first` allow for it",
        ),
        "give turn": (
            "the turn is given to another seat",
            "this overrules it",
            "make the two steps exclude each other, or give the turn to the seat that is meant",
        ),
        "keep turn": (
            "the mover keeps the turn",
            "skips do not outlast a kept turn",
            "make the two steps exclude each other, or note the skip in a var until the turn ends",
        ),
        "skip": ("the game begins with seat 0", "", "use `give turn` or `first`"),
    }[cause.kind]
    if step.kind == "skip":
        found = Finding.at("lapsed-skip", f"a skip is lost when {how}", _place(step, game), hint)
    else:
        message = f"a kept turn is lost when {how}"
        found = Finding.at("lapsed-turn", message, _place(step, game), hint)
    notes = (Note(note, _place(cause, game)),) if note else ()
    return Finding(found.check, replace(found.diagnostic, notes=notes))


class IdleSeat(NamedTuple):
    """`witness` is the index of a game in which the seat has no turn in `phase`, or in any."""

    finding: Finding
    phase: str | None
    witness: int


def idle_seats(game: Game, tally: TurnTally, games: Sequence[int]) -> Iterator[IdleSeat]:
    """`games` are the indexes of the tallied games, or none if faults have cut some short."""
    seats = range(game.players)
    absent = [seat for seat in seats if not tally.movers >> seat & 1]
    if absent and len(games) >= _ENOUGH_GAMES and tally.placed:
        busiest = max(range(len(game.program.phases)), key=lambda each: _turns(tally, each))
        hint = f"it made no move in any of {len(games):,} games"
        span = _blamed(game, tally, busiest, may_sit_out=True)
        message = f"seat {absent[0]} never gets a turn"
        yield IdleSeat(Finding.at("idle-seat", message, span, hint), None, games[0])
        return
    for number, phase in enumerate(game.program.phases):
        idle, long_games = [tally.idle[number, seat] for seat in seats], tally.long_games[number]
        often = max(idle) >= max(_LEAST_IDLE_GAMES, long_games / _ONE_GAME_IN)
        # A phase of one turn, or one from which any seat may be left out, belongs to a role.
        if often and tally.passes[number] and not min(idle):
            seat = idle.index(max(idle))
            message = f"seat {seat} never gets a turn in `{phase.name}`"
            if max(idle) < long_games:
                message = f"in {max(idle) / long_games:.0%} of long games, {message}"
            hint = (
                f"seat {idle.index(0)} always gets one; "
                f"if seat {seat} is meant to have none, say so in the phase's `sits_out`"
            )
            found = Finding.at("idle-seat", message, _blamed(game, tally, number), hint)
            yield IdleSeat(found, phase.name, tally.witnesses[number, seat])


def _turns(tally: TurnTally, phase: int) -> int:
    return sum(count for (number, _), count in tally.placed.items() if number == phase)


def _blamed(game: Game, tally: TurnTally, phase: int, may_sit_out: bool = False) -> Span:
    """What most often decides who plays in a phase, if anything often does."""
    written = game.rules.phases[phase]
    if may_sit_out and written.sits_out:
        return written.sits_out.span
    for (number, cause), count in tally.placed.most_common():
        if number == phase and cause and _ONE_TURN_IN * count >= _turns(tally, phase):
            return _place(cause, game)
    return written.name.span


def opening_of(game: Game, seed: int, ids: tuple[int, ...], phase: str | None) -> tuple[int, ...]:
    """The steps until some seat begins its third turn, in `phase` if one is given."""
    state, turns = game.new(seed), [0] * game.players
    events = state.opening
    for made, move in enumerate(ids):
        began = [event.player for event in events if event.kind == "turn"]
        if began and phase in (None, state.phase):
            turns[began[-1]] += 1
        if _TURNS_SHOWN in turns:
            return ids[:made]
        events = state.apply(game.move(move))
    return ids
