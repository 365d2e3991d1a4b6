"""`rulekit serve`: the card table in the browser."""

import math
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from rulekit.cli.common import (
    OptionsOption,
    PlayersOption,
    SeedOption,
    VariantsOption,
    load_game,
    parse_options,
    print_diagnostics,
    split_commas,
)
from rulekit.cli.start import FromOption, new_game
from rulekit.diagnostics import printable
from rulekit.errors import RuleFileError, SettingError, UsageError
from rulekit.resources import bundled_games


def command(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME",
            help="A bundled game to start with, or a rule file to offer and watch.",
        ),
    ] = None,
    players: PlayersOption = None,
    option: OptionsOption = None,
    variants: VariantsOption = None,
    seed: SeedOption = None,
    start: FromOption = None,
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS", help="Where to listen. For friends, this computer's address."
        ),
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")
    ] = 8000,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Another NAME or NAME:PORT that the server goes by. Repeatable."
        ),
    ] = None,
    store: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="Where tables are kept. By default, one for each port."
        ),
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            "--bot",
            metavar="BOT",
            help="Also offer this bot: `search:20000` or `module:name`. Repeatable.",
        ),
    ] = None,
    pace: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=60, help="How long a bot's move takes.")
    ] = 0.9,
    wait: Annotated[
        int,
        typer.Option(
            metavar="SECONDS", min=1, max=300, help="How long an invitation waits for people."
        ),
    ] = 5,
    max_tables: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many tables to keep.")
    ] = 200,
    open_browser: Annotated[
        bool, typer.Option("--open", help="Open the page in a browser.")
    ] = False,
    links: Annotated[
        bool,
        typer.Option("--links", help="List the stored tables' links, and start no server."),
    ] = False,
) -> None:
    """Play any game in a browser, with friends or bots."""
    from rulekit.table import server
    from rulekit.table.catalog import Catalog
    from rulekit.table.lobby import Lobby
    from rulekit.table.origin_guard import parse_host
    from rulekit.table.settings import BUILT_IN_BOTS, ServerSettings
    from rulekit.table.store import Store

    if links:
        folder = _folder(store, port)
        if not (lines := list(Store(folder).links(server.address(host, port)))):
            raise UsageError(f"no table is kept in {folder}: give the server's --port or --store")
        return print("\n".join(map(printable, lines)))
    if game is None and (players is not None or option or variants):
        raise UsageError("--players, --option and --with need a GAME")
    if game is None and start is not None:
        raise UsageError("--from needs a GAME")
    if math.isnan(pace):
        raise UsageError("--pace takes a number of seconds")
    for name in split_commas(allow_host):
        parse_host(name)
    catalog = Catalog(game, variants or ())
    options = _checked_options(game, players, option, variants) if game else {}
    if game and start is not None:
        begun = new_game(game, players, option, variants, seed, start)
        if begun.start().over:
            raise UsageError(f"in `{start}` the game is already over")
        catalog.first_start, options = begun, dict(begun.game.options)
    bots = tuple(dict.fromkeys([*split_commas(bot), *BUILT_IN_BOTS]))
    _check_bots(split_commas(bot))
    with server.listen(host, port) as listener:
        port = listener.getsockname()[1]
        tables = Store(_folder(store, port))
        with tables.held():
            settings = ServerSettings(players, options, bots, seed, pace, max_tables, wait)
            lobby = Lobby(tables, catalog, settings)
            tables.note_address(server.address(host, port))
            print(printable(server.address(host, port)), flush=True)
            print(
                f"Tables are kept in {printable(str(tables.folder))}. Ctrl-C stops the server.",
                file=sys.stderr,
            )
            if open_browser:
                typer.launch(server.address(host, port))
            server.run(listener, lobby, [host, *split_commas(allow_host)])


def _folder(store: Path | None, port: int) -> Path:
    return store or Path(typer.get_app_dir("rulekit"), "tables", str(port))


def _checked_options(
    game: str, players: int | None, option: list[str] | None, variants: list[str] | None
) -> dict[str, object]:
    """The options given, typed. Mistakes in the file stop nothing: the page shows them too."""
    try:
        loaded = load_game(game, players, option, variants)
    except SettingError:
        raise
    except RuleFileError as error:
        print_diagnostics(error.diagnostics, sys.stderr)
        return {}
    given = parse_options(option)
    return {name: value for name, value in loaded.options.items() if name in given}


def _check_bots(names: list[str]) -> None:
    """Raise BotError now for a bot that cannot be found. Any game will do for that."""
    from rulekit.bots.seating import UnfitBot, seat_bots

    for name in names:
        # Each table asks whether it fits the game that is played there.
        with suppress(UnfitBot):
            seat_bots(name, load_game(next(iter(bundled_games()))), 0)
