"""`rulekit replay`"""

from pathlib import Path
from typing import Annotated

import typer

from rulekit.cli import common, run_common
from rulekit.diagnostics import printable


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.", readable=False)],
    seat: run_common.SeatOption = None,
    table: run_common.TableOption = False,
    delay: run_common.DelayOption = 0,
    quiet: run_common.QuietOption = False,
    as_json: common.JsonOption = False,
) -> None:
    """Tell a saved game again, move by move."""
    from rulekit.cli.saving import command_for
    from rulekit.cli.terminal.commentator import Commentator
    from rulekit.saves import SavedGame

    run_common.check_delay(delay)
    saved = SavedGame.read(file)
    saved.game.paced = True
    run_common.check_seat(seat, saved.game.players)
    if as_json:
        common.print_json(run_common.outcome_json(saved.state(), saved.whole_moves()))
        return
    commentator = Commentator(saved.game, seat, quiet=quiet, table=table, delay=delay)
    if saved.names:
        commentator.screen.names = list(map(printable, saved.names))
    state = saved.start()
    commentator.begin(state)
    for state, _, events in saved.replay():
        commentator.move(state, events)
    commentator.end(state)
    if not state.over:
        commentator.screen.say(f"To play on: {command_for('play', file)}")
