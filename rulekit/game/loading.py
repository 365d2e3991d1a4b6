"""From a rule file to a Game."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from os import PathLike

from rulekit import syntax
from rulekit.check import check_files
from rulekit.check.files import at_their_causes
from rulekit.diagnostics import Diagnostic, Diagnostics
from rulekit.errors import RuleFileError, SettingError, UsageError
from rulekit.game.game import Game
from rulekit.syntax.model import RuleFile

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
    if bundle is not None:
        check_files(bundle, diagnostics)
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
    of_form = Diagnostics()
    rules = None if bundle is None else syntax.parse(bundle, of_form)
    if bundle is None or rules is None or diagnostics.has_errors or of_form.has_errors:
        if bundle is not None:
            check_files(bundle, diagnostics)
        raise RuleFileError(found for found in diagnostics if found.severity == "error")

    def check(other: RuleFile, found: Diagnostics) -> None:
        try:
            Game(bundle, other, players, options)
        except RuleFileError as error:
            for diagnostic in error.diagnostics:
                found.add(diagnostic)

    try:
        return Game(bundle, rules, players, options)
    except RuleFileError as error:
        # A setting that was asked for may be at fault, rather than any file.
        if isinstance(error, SettingError) and (players is not None or options):
            raise
        raise type(error)(at_their_causes(bundle, error.diagnostics, check)) from None


@lru_cache(maxsize=16)
def unpickled(settings: str) -> Game:
    """A process that is sent the same game again and again compiles it once."""
    bundle, players, options = json.loads(settings)
    return from_bundle(syntax.Bundle.from_json(bundle), players, options)
