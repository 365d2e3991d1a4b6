"""Games for tests: from text, and the bundled ones by discovery."""

from collections.abc import Iterator, Mapping
from functools import cache
from textwrap import dedent

import yaml

import rulekit
from rulekit import Game, State, resources
from rulekit.bots import play_out, seat_bots
from rulekit.diagnostics import Diagnostics
from rulekit.game import from_bundle
from rulekit.syntax.imports.resolve import gather_text

GAMES = list(resources.bundled_games())
VARIANTS = list(resources.bundled_variants())
FOUNDING_GAMES = ["shiesta", "cquence", "cquence-teams"]


def load_text(text: str, players: int | None = None, options: Mapping | None = None) -> Game:
    """The game in `text`, which may be indented and may extend bundled files."""
    diagnostics = Diagnostics()
    bundle = gather_text(dedent(text), "test.yaml", diagnostics)
    if bundle is None or diagnostics.has_errors:
        raise rulekit.RuleFileError(diagnostics)
    return from_bundle(bundle, players, options)


def load_data(rules: Mapping, players: int | None = None, options: Mapping | None = None) -> Game:
    """The game whose rule file has this content."""
    text = yaml.safe_dump(dict(rules), sort_keys=False, width=10_000, allow_unicode=True)
    return load_text(text, players, options)


@cache
def bundled(name: str, players: int | None = None) -> Game:
    """A bundled game or variant, loaded once for all tests."""
    return rulekit.load(name) if players is None else bundled(name).configured(players)


def player_counts(name: str) -> range:
    players = bundled(name).rules.players
    return range(players.minimum, players.maximum + 1)


def states_of(game: Game, seed: int, bots: str = "advised", limit: int = 200) -> Iterator[State]:
    """Copies of a game's first state and of the state after each of its first `limit` moves."""
    state = game.new(seed)
    yield state.copy()
    for _ in zip(range(limit), play_out(state, seat_bots(bots, game, seed)), strict=False):
        yield state.copy()
