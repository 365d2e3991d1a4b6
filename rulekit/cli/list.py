"""`rulekit list`"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

from rulekit.cli.common import JsonOption, VariantsOption, console, print_json
from rulekit.diagnostics import Diagnostics, printable
from rulekit.errors import RuleFileError
from rulekit.resources import bundled_games, bundled_variants

if TYPE_CHECKING:
    from rich.table import Table

    from rulekit.syntax.model import Option

Entry = dict[str, Any]


def command(
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", help="Explain this game's options and house rules."),
    ] = None,
    variants: VariantsOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the bundled games and house rules, with their player counts and options."""
    house_rules = [_read(name) for name in bundled_variants()]
    if game is None:
        games = [_read(name) for name in bundled_games()]
    else:
        games = [_read(game, variants)]
        family = games[0]["files"]
        house_rules = [
            rule for rule in house_rules if rule["base"] in family and rule["name"] not in family
        ]
    if as_json:
        print_json({"games": games, "variants": house_rules})
    elif game is None:
        _show_all(games, house_rules)
    else:
        _show_one(games[0], house_rules)


def _read(game: str, variants: list[str] | None = None) -> Entry:
    """What a file declares. It is not compiled, which would take several times as long."""
    from pathlib import PurePath

    from rulekit.syntax import gather, parse

    diagnostics = Diagnostics()
    bundle = gather(game, diagnostics, variants=variants or ())
    rules = parse(bundle, diagnostics) if bundle else None
    if rules is None or diagnostics.has_errors:
        raise RuleFileError(diagnostics)
    files = [PurePath(source.name).stem for source in rules.sources]
    bases = [name for name in files[:-1] if name in bundled_games()]
    players = rules.players
    return {
        "name": game,
        "title": rules.name,
        "about": rules.about and " ".join(rules.about.split()),
        "base": bases[-1] if bases else None,
        "files": files,
        "players": {"min": players.minimum, "max": players.maximum, "default": players.default},
        "options": {option.name.text: _option(option) for option in rules.options},
    }


def _option(option: Option) -> Entry:
    entry = {
        "default": option.default,
        "min": option.minimum,
        "max": option.maximum,
        "choices": [choice.text for choice in option.choices] or None,
        "about": option.about,
    }
    return {key: value for key, value in entry.items() if value is not None}


def _show_all(games: list[Entry], house_rules: list[Entry]) -> None:
    rows = [(game["name"], _players(game), ", ".join(game["options"])) for game in games]
    out = console()
    out.print(_table(("game", "players", "options"), rows))
    house_rules = sorted(house_rules, key=lambda rule: rule["base"] or "")
    rows = [(rule["name"], rule["base"] or "", rule["about"] or "") for rule in house_rules]
    out.print()
    out.print(_table(("house rule", "for", "about"), rows))
    out.print("\nMore about one game: rulekit list GAME", style="dim")


def _show_one(game: Entry, house_rules: list[Entry]) -> None:
    out = console()
    players = game["players"]
    usual = f" (by default {players['default']})" * (players["min"] != players["max"])
    out.print(printable(game["title"]), style="bold")
    if game["about"]:
        out.print(printable(game["about"]))
    out.print(f"Players: {_players(game)}{usual}")
    if options := game["options"]:
        rows = [
            (f"{name}={_typed(option['default'])}", _values(option), option.get("about", ""))
            for name, option in options.items()
        ]
        out.print()
        out.print(_table(("--option", "values", "about"), rows))
    if house_rules:
        out.print()
        out.print(_table(("--with", "about"), [(r["name"], r["about"] or "") for r in house_rules]))


def _players(game: Entry) -> str:
    low, high = game["players"]["min"], game["players"]["max"]
    return str(low) if low == high else f"{low} to {high}"


def _typed(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _values(option: Entry) -> str:
    if "min" in option:
        return f"{option['min']} to {option['max']}"
    return ", ".join(option.get("choices", ["true", "false"]))


def _table(header: tuple[str, ...], rows: list[Any]) -> Table:
    """Names are never cut short, since they are there to be typed."""
    from rich.table import Table

    table = Table(box=None, pad_edge=False, header_style="bold")
    table.add_column(header[0], style="cyan", no_wrap=True, overflow="fold")
    for title in header[1:]:
        table.add_column(title, overflow="fold")
    for row in rows:
        table.add_row(*(printable(cell.strip()) for cell in row))
    return table
