"""`rulekit run`"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulekit.cli import common, run_common
from rulekit.cli.start import FromOption, ReshuffleOption, new_game
from rulekit.diagnostics import printable
from rulekit.errors import BotError, RuleError

if TYPE_CHECKING:
    from rulekit.bots import SeatedBot
    from rulekit.game import Events, State
    from rulekit.saves import SavedGame


def command(
    game: common.GameArgument,
    players: common.PlayersOption = None,
    options: common.OptionsOption = None,
    variants: common.VariantsOption = None,
    seed: common.SeedOption = None,
    start: FromOption = None,
    reshuffle: ReshuffleOption = None,
    bots: common.BotsOption = None,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help="Save the game, for `replay`.")
    ] = None,
    seat: run_common.SeatOption = None,
    table: run_common.TableOption = False,
    delay: run_common.DelayOption = 0,
    quiet: run_common.QuietOption = False,
    as_json: common.JsonOption = False,
) -> None:
    """Watch bots play a game, with a commentary."""
    from rulekit.cli.saving import check_save_path
    from rulekit.cli.terminal.commentator import Commentator

    run_common.check_delay(delay)
    begun = new_game(game, players, options, variants, seed, start, reshuffle)
    loaded = begun.game
    loaded.paced = True
    run_common.check_seat(seat, loaded.players)
    names = common.parse_bots(bots, loaded.players)
    if save:
        check_save_path(save)
    state = begun.start()
    with run_common.prints_aside(thoroughly=True):
        seated = run_common.seat_named_bots(names, loaded, state.seed)

    moves: list[str] = []
    playing = _play(state, seated, moves)
    commentator = Commentator(loaded, seat, quiet=quiet, table=table, delay=delay)
    try:
        if as_json:
            with run_common.prints_aside(thoroughly=True):
                _finish(playing)
            whole = replace(begun, moves=moves).whole_moves()
            common.print_json(run_common.outcome_json(state, whole) | {"bots": names})
        else:
            commentator.begin(state)
            for events in playing:
                commentator.move(state, events)
            commentator.end(state)
    except BrokenPipeError:
        if save:
            _finish(playing)
        raise
    except (RuleError, BotError) as error:
        error.add_note(f"This was move {state.moves_made + 1} with --seed {state.seed}.")
        raise
    finally:
        if save:
            _save(replace(begun, moves=moves, seats=names), save)


def _play(state: State, bots: Sequence[SeatedBot], moves: list[str]) -> Iterator[Events]:
    """Plays on, noting each move before it is made, so that a save ends with one that fails."""
    while (seat := state.player) is not None:
        # What someone's own bot prints must not mix with the result.
        with redirect_stdout(sys.stderr):
            move = bots[seat].choose(state)
        moves.append(str(move))
        yield state.apply(move)


def _finish(playing: Iterator[Events]) -> None:
    for _ in playing:
        pass


def _save(saved: SavedGame, path: Path) -> None:
    from rulekit.cli.saving import command_for, keep

    kept = keep(saved, path)
    print(printable(f"Saved. To see it again: {command_for('replay', kept)}"), file=sys.stderr)
    if kept != path:
        raise typer.Exit(common.ExitStatus.FAULT)
