"""`--from`: starting a game from a position file or from one of its examples."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rulekit.cli import common
from rulekit.diagnostics import Diagnostics, did_you_mean
from rulekit.errors import PositionError, RuleFileError, SettingError, UsageError

if TYPE_CHECKING:
    from rulekit.game import Game
    from rulekit.saves import SavedGame
    from rulekit.syntax.model import Example

FromOption = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="EXAMPLE|FILE",
        help="Start from one of the game's examples, by name, or from a position in a JSON file.",
    ),
]
ReshuffleOption = Annotated[
    str | None,
    typer.Option(
        "--reshuffle",
        metavar="unlisted|SEAT",
        help="With --from: shuffle the cards that it leaves out, or all that SEAT has not seen.",
    ),
]

_LISTED_EXAMPLES = 8


def new_game(
    game: str,
    players: int | None,
    options: Sequence[str] | None,
    variants: Sequence[str] | None,
    seed: int | None,
    start: str | None,
    reshuffle: str | None = None,
) -> SavedGame:
    """A game without moves, as the flags describe it. Its position, if any, places every card."""
    from rulekit.game.game import seed_number
    from rulekit.game.reshuffle import reshuffled, reshuffling_seat
    from rulekit.saves import SavedGame

    seed = seed_number(seed)
    if start is None:
        if reshuffle is not None:
            raise UsageError("--reshuffle needs a position: give --from too")
        return SavedGame(common.load_game(game, players, options, variants), seed, [])
    found = find_start(game, players, options, variants, seed, start)[0]
    if reshuffle is not None:
        seat = reshuffling_seat(reshuffle, found.game.players)
        state = reshuffled(found.game, written_position(found), seat, seed)
        return SavedGame(found.game, seed, [], state.position())
    # An example's own seed lays out its cards, and the game's seed does the rest.
    return SavedGame(found.game, seed, [], found.start().position())


def written_position(found: SavedGame) -> Mapping[str, Any]:
    """Of what `find_start` gives. An example without a `given` has the deal of its seed."""
    return found.start().position() if found.position is None else found.position


def find_start(
    game: str,
    players: int | None,
    options: Sequence[str] | None,
    variants: Sequence[str] | None,
    seed: int,
    start: str,
) -> tuple[SavedGame, Example | None]:
    """The position as it is written, without moves. `seed` is only for one in a file.

    Raises UsageError if there is no such start, and PositionError or RuleFileError if it is wrong.
    """
    from rulekit.saves import SavedGame

    loaded = common.load_game(game, players, options, variants)
    if os.path.isfile(start) or start.lower().endswith(".json"):
        position = _read(start)
        loaded = _seated_for(loaded, position) if players is None else loaded
        if error := _mistake(loaded, position):
            raise PositionError(f"{start} is no position for {loaded.players} players: {error}")
        return SavedGame(loaded, seed, [], position), None
    example = _example(loaded, start)
    count = example.players or loaded.rules.players.default
    if players not in (None, count):
        raise UsageError(f'"{example.name.text}" is for {count} players, not {players}')
    if count != loaded.players or example.options:
        loaded = loaded.configured(count, {**example.options, **common.parse_options(options)})
    if example.given is not None and (error := _mistake(loaded, example.given)):
        from rulekit.testing.findings import Finding

        finding = Finding.at("example", error.message, example.place_of(error.path), None)
        raise RuleFileError([finding.diagnostic])
    return SavedGame(loaded, example.seed, [], example.given), example


def _mistake(game: Game, position: object) -> PositionError | None:
    from rulekit.game.positions import read_position

    try:
        read_position(game.tables, game.interpreter.undealt(0), position, None)
    except PositionError as error:
        return error
    return None


def _read(name: str) -> dict[str, Any]:
    from rulekit.cli.saving import command_for

    try:
        data = json.loads(Path(name).read_bytes())
    except OSError as error:
        raise PositionError(f"cannot read {name}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        advice = "a position in YAML goes under `examples`, and --from takes the example's name"
        raise PositionError(f"{name} is not JSON ({error}); {advice}") from None
    if not isinstance(data, dict):
        raise PositionError(f"{name} is no position: that is a mapping, with keys such as `zones`")
    if "moves" in data:
        resume = command_for("play", Path(name))
        raise UsageError(f"{name} is a saved game, which needs no GAME or --from: {resume}")
    return data


def _seated_for(game: Game, position: dict[str, Any]) -> Game:
    """A position that rulekit wrote names every zone, which tells how many players it is for."""
    zones, allowed = position.get("zones"), game.rules.players
    if "version" not in position or not isinstance(zones, dict):
        return game
    for count in dict.fromkeys([game.players, *range(allowed.minimum, allowed.maximum + 1)]):
        with suppress(SettingError):
            seated = game if count == game.players else game.configured(count, dict(game.options))
            if zones.keys() == set(seated.tables.labels.zones.names):
                return seated
    return game


def _example(game: Game, wanted: str) -> Example:
    """By its name, or a part that no other name has. It may be in any of the game's files."""
    from rulekit.syntax import parse

    examples = {each.name.text: each for each in game.rules.examples}
    if wanted not in examples:
        for index in reversed(range(len(game.bundle.files) - 1)):
            rules = parse(game.bundle.ancestor(index), Diagnostics())
            for each in rules.examples if rules else ():
                examples.setdefault(each.name.text, each)
    alike = [name for name in examples if wanted.casefold() in name.casefold()]
    if wanted in examples or len(alike) == 1:
        return examples.get(wanted) or examples[alike[0]]
    if alike:
        listed = "".join(f"\n  {name}" for name in alike[:_LISTED_EXAMPLES])
        more = "\n  ..." * (len(alike) > _LISTED_EXAMPLES)
        raise UsageError(f"`{wanted}` is in the names of {len(alike)} examples:{listed}{more}")
    hint = did_you_mean(wanted, examples) or (
        "give any part of an example's name" if examples else "this game has no examples"
    )
    raise UsageError(f"there is no example or file called `{wanted}`; {hint}")
