"""What the commands that run games in a terminal share: options, bots and JSON."""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from rulekit.errors import BotError, RuleError, UsageError

if TYPE_CHECKING:
    from rulekit.bots import SeatedBot
    from rulekit.game import Game, State

_LONGEST_DELAY = 60

SeatOption = Annotated[
    int | None,
    typer.Option("--seat", metavar="N", help="Tell only what this seat sees. Seats count from 0."),
]
QuietOption = Annotated[bool, typer.Option("--quiet", "-q", help="Print only the result.")]
TableOption = Annotated[bool, typer.Option("--table", help="Draw the table after every move.")]
DelayOption = Annotated[
    float, typer.Option("--delay", metavar="SECONDS", help="Pause after each move.")
]


def check_seat(seat: int | None, players: int) -> None:
    if seat is not None and not 0 <= seat < players:
        seats = f"the seats are 0 to {players - 1}" if players > 1 else "the only seat is 0"
        raise UsageError(f"there is no seat {seat}: {seats}")


def check_delay(delay: float) -> None:
    if math.isnan(delay) or not 0 <= delay <= _LONGEST_DELAY:
        raise UsageError(f"--delay takes 0 to {_LONGEST_DELAY} seconds, not {delay:g}")


def seat_named_bots(names: Sequence[str], game: Game, seed: int) -> list[SeatedBot]:
    """A bot for each seat. A name that stands for no bot is a wrong call, not a fault."""
    from rulekit.bots import seat_bots

    try:
        return seat_bots(names, game, seed)
    except BotError as error:
        raise wrong_bot(error) from error


def wrong_bot(error: BotError) -> UsageError:
    wrong_call = UsageError(str(error))
    for note in getattr(error, "__notes__", ()):
        wrong_call.add_note(note)
    return wrong_call


@contextmanager
def prints_aside(*, thoroughly: bool) -> Iterator[None]:
    """Sends what a bot prints to standard error, away from the results.

    `thoroughly` also catches native libraries and child processes, which write to descriptor 1.
    Without it, /dev/stdout can still be named as a file to write.
    """
    with ExitStack() as stack:
        if thoroughly and os.name == "posix":
            import ctypes

            sys.stdout.flush()
            # Either descriptor may be closed.
            with suppress(OSError):
                os.fstat(2)
                saved = os.dup(1)
                stack.callback(os.close, saved)
                stack.callback(os.dup2, saved, 1)
                stack.callback(ctypes.CDLL(None).fflush, None)
                os.dup2(2, 1)
        stack.enter_context(redirect_stdout(sys.stderr))
        yield


def outcome_json(state: State, moves: Sequence[str]) -> dict[str, object]:
    """What `--json` prints."""
    return {
        "game": state.game.name,
        "players": state.game.players,
        "options": dict(state.game.options),
        "seed": state.seed,
        "moves": list(moves),
        "over": state.over,
        "finished": state.finished,
        "scores": state.scores if state.over else _scores_so_far(state),
        "winners": list(state.winners),
    }


def _scores_so_far(state: State) -> list[int] | None:
    """None if the score makes sense only at the end."""
    try:
        return state.scores
    except RuleError:
        return None
