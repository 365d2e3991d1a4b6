"""`rulekit play`"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from rulekit.cli import common, run_common
from rulekit.cli.start import FromOption, new_game
from rulekit.errors import UsageError

_USUAL_DELAY = 0.35


def command(
    game: Annotated[
        str,
        typer.Argument(
            metavar="GAME", help="A bundled game's name, a rule file, or a saved game to resume."
        ),
    ],
    players: common.PlayersOption = None,
    options: common.OptionsOption = None,
    variants: common.VariantsOption = None,
    seed: common.SeedOption = None,
    origin: FromOption = None,
    seats: Annotated[
        list[str] | None,
        typer.Option(
            "--seat",
            metavar="N[,N...]",
            help="Where you sit, by default seat 0. Several seats, or `all`, share the keyboard.",
        ),
    ] = None,
    bots: common.BotsOption = None,
    save: Annotated[
        Path | None,
        typer.Option("--save", metavar="FILE", help="Keep the game in this file as it goes on."),
    ] = None,
    delay: Annotated[
        float | None,
        typer.Option("--delay", metavar="SECONDS", help="Pause before each bot's move."),
    ] = None,
) -> None:
    """Play in the terminal, against bots or with friends at one keyboard."""
    from rulekit.cli.saving import HUMAN, check_save_path
    from rulekit.cli.terminal.session import Session
    from rulekit.saves import SavedGame

    if delay is None:
        delay = _USUAL_DELAY if sys.stdout.isatty() else 0
    run_common.check_delay(delay)
    resumed = Path(game) if is_saved_game(game) else None
    if resumed is None:
        start = new_game(game, players, options, variants, seed, origin)
    elif origin is not None:
        raise UsageError("a saved game goes on from where it was left: leave out --from")
    elif options or variants or players is not None or seed is not None:
        raise UsageError(
            "a saved game brings its own rules: leave out --players, --option, --with and --seed"
        )
    else:
        start = SavedGame.read(resumed)
    start.game.paced = True
    if save:
        check_save_path(save, resumed)
    seating = _seating(start.seats, start.game.players, seats, bots)
    names = ["random" if name == HUMAN else name for name in seating]
    seated = run_common.seat_named_bots(names, start.game, start.seed)
    Session(start, seating, seated, save=save, resumed=resumed, delay=delay).play()


def is_saved_game(game: str) -> bool:
    """A rule file may be JSON too, so the content decides: only a saved game lists its moves."""
    if not os.path.isfile(game):
        return game.lower().endswith(".json")
    if game.lower().endswith((".yaml", ".yml")):
        return False
    import json

    try:
        data = json.loads(Path(game).read_bytes())
    except (OSError, ValueError, RecursionError):
        return game.lower().endswith(".json")
    return not isinstance(data, dict) or "moves" in data or "rulekit" not in data


def _seating(
    earlier: Sequence[object] | None, players: int, seats: list[str] | None, bots: list[str] | None
) -> list[str]:
    """Who has each seat: a person or a bot's name. The flags override what a save remembers."""
    from rulekit.cli.saving import HUMAN

    names = common.split_commas(bots)
    remembered = [_trusted(name) for name in earlier or ["advised"] * players]
    if seats:
        people = _parse_seats(seats, players)
    else:
        listed = names if len(names) == players and HUMAN in names else earlier or ()
        people = {seat for seat, name in enumerate(listed) if name == HUMAN} or {0}
    others = [seat for seat in range(players) if seat not in people]
    if names and len(names) != players:
        remembered = [HUMAN] * players
        for seat, name in zip(others, common.parse_bots(names, len(others)), strict=True):
            remembered[seat] = name
    elif names:
        remembered = names
    return [HUMAN if seat in people else name for seat, name in enumerate(remembered)]


def _trusted(name: object) -> str:
    """Opening a file must not run code, so only a built-in bot comes back without being asked."""
    built_in = isinstance(name, str) and re.fullmatch(r"random|search(:[0-9]{1,4}(ms)?)?", name)
    return str(name) if built_in else "advised"


def _parse_seats(seats: list[str], players: int) -> set[int]:
    people: set[int] = set()
    for seat in common.split_commas(seats) or [""]:
        if seat.lower() == "all":
            people.update(range(players))
        elif seat.isdecimal() and len(seat) < 10:
            run_common.check_seat(int(seat), players)
            people.add(int(seat))
        else:
            raise UsageError(f"--seat takes seat numbers from 0, or `all`, not `{seat}`")
    return people
