"""From a rule file to a Game."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from os import PathLike

from rulekit import syntax
from rulekit.check import check_rules
from rulekit.diagnostics import Diagnostic, Diagnostics
from rulekit.errors import RuleFileError, UsageError
from rulekit.game.game import Game

Where = str | PathLike[str]


def load(
    game: Where,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    variants: Sequence[Where] | Where = (),
) -> Game:
    """A bundled game by name, or a rule file by path, with `variants` stacked on it.

    Raises RuleFileError with every mistake found, or its subclass SettingError if the rules
    refuse the player count or the options.
    """
    diagnostics = Diagnostics()
    bundle = _gather(game, variants, diagnostics)
    return _build(bundle, diagnostics, players, options)


def from_bundle(
    bundle: syntax.Bundle, players: int | None = None, options: Mapping[str, object] | None = None
) -> Game:
    return _build(bundle, Diagnostics(), players, options)


def validate(game: Where, variants: Sequence[Where] | Where = ()) -> list[Diagnostic]:
    """Every error and warning, at each player count. A missing file is a diagnostic too."""
    diagnostics = Diagnostics()
    bundle = _gather(game, variants, diagnostics)
    rules = None if bundle is None else syntax.parse(bundle, diagnostics)
    if rules is not None:
        check_rules(rules, diagnostics)
    return list(diagnostics)


def _gather(
    game: Where, variants: Sequence[Where] | Where, diagnostics: Diagnostics
) -> syntax.Bundle | None:
    stacked = [variants] if isinstance(variants, str | PathLike) else list(variants or ())
    for given in (game, *stacked):
        if not isinstance(given, str | PathLike):
            raise UsageError(f"a game is a bundled name or a path, not {type(given).__name__}")
    return syntax.gather(game, diagnostics, variants=stacked)


def _build(
    bundle: syntax.Bundle | None,
    diagnostics: Diagnostics,
    players: int | None,
    options: Mapping[str, object] | None,
) -> Game:
    rules = None if bundle is None else syntax.parse(bundle, diagnostics)
    if bundle is None or rules is None or diagnostics.has_errors:
        if rules is not None:
            check_rules(rules, diagnostics)
        raise RuleFileError(found for found in diagnostics if found.severity == "error")
    return Game(bundle, rules, players, options)


@lru_cache(maxsize=16)
def unpickled(settings: str) -> Game:
    """A process that is sent the same game again and again compiles it once."""
    bundle, players, options = json.loads(settings)
    return from_bundle(syntax.Bundle.from_json(bundle), players, options)
