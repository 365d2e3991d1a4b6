"""The rule files that a server may load: the bundled ones, and those it was started with.

A browser names them only by key. Files are read again when they change.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from rulekit import resources
from rulekit.check import check_files
from rulekit.diagnostics import Diagnostics, render
from rulekit.errors import RuleFileError, SettingError, UsageError
from rulekit.game import Game, from_bundle
from rulekit.saves import SavedGame
from rulekit.syntax import Bundle, gather, parse
from rulekit.syntax.model import RuleFile
from rulekit.table.journal import Stamp, stamp
from rulekit.table.layout import Json

_MOST_READINGS = 256


@dataclass(frozen=True, eq=False)
class Reading:
    """A game with its house rules as the files stood. `game` is None if they have errors."""

    bundle: Bundle | None
    rules: RuleFile | None
    game: Game | None
    errors: list[str]
    warnings: list[str]
    stamps: Mapping[Path, Stamp] = field(repr=False)

    def is_current(self) -> bool:
        return all(stamp(path) == then for path, then in self.stamps.items())

    def is_source_of(self, bundle: Bundle) -> bool:
        """Whether `bundle` has exactly the text of each of the user's own files here."""
        texts = {part.source.text for part in bundle.parts}
        return self.bundle is not None and all(
            file.source.text in texts
            for file in self.bundle.parts
            if file.path and not file.path.is_relative_to(resources.GAMES.resolve())
        )

    def configure(self, players: int, options: Mapping[str, object]) -> Game:
        """Raises UsageError for files with errors, and SettingError."""
        if self.game is None:
            raise UsageError("\n\n".join(self.errors))
        return _configured(self.game, players, tuple(sorted(options.items())))


@lru_cache(maxsize=64)
def _configured(game: Game, players: int, options: tuple[tuple[str, object], ...]) -> Game:
    return game.configured(players, dict(options))


def in_words(error: Exception) -> str:
    """For players: a refused setting gets its rule's own sentence, and no excerpt of the file."""
    if not isinstance(error, SettingError):
        return str(error)
    return "\n".join(
        (found.code == "refused-setting" and found.hint) or found.message
        for found in error.diagnostics
    )


class Catalog:
    """`game` and `variants` are what the server was started with: bundled names or paths."""

    def __init__(self, game: str | None = None, variants: Sequence[str] = ()) -> None:
        self._games = resources.bundled_games()
        self._variants = resources.bundled_variants()
        self._own: set[Path] = set()
        self._readings: dict[tuple[str, tuple[str, ...]], Reading] = {}
        self.first_game = None if game is None else self._admit(game, self._games)
        self.first_variants = [self._admit(variant, self._variants) for variant in variants]
        # With `--from`: the position from which the first game is played, and its player count.
        self.first_start: SavedGame | None = None

    def _admit(self, name: str, known: dict[str, Path]) -> str:
        """The key of a bundled name or a path. Raises RuleFileError if it is neither."""
        if name in known and not os.path.isfile(name):
            return name
        diagnostics = Diagnostics()
        bundle = gather(name, diagnostics)
        if bundle is None and not os.path.isfile(name):
            raise RuleFileError(diagnostics)
        path = Path(name) if os.path.isfile(name) or bundle is None else _top_file(bundle, name)
        key = path.name if path.name not in known else f"{path.name} ({len(known)})"
        known[key] = path
        self._own.add(path)
        return key

    def read(self, game: str, variants: Iterable[str] = ()) -> Reading:
        """Raises UsageError for an unknown key. It is cheap while the files stay the same."""
        key = game, tuple(sorted(set(variants)))
        for name, known in [(game, self._games), *((name, self._variants) for name in key[1])]:
            if name not in known:
                raise UsageError(f"This server has no rules called `{name}`.")
        last = self._readings.get(key)
        if last is None or not last.is_current():
            if len(self._readings) >= _MOST_READINGS:
                self._readings = {}
            paths = [self._games[game], *(self._variants[name] for name in key[1])]
            last = self._readings[key] = _read(paths, last.stamps if last else ())
        return last

    def own_files(self, game: str, variants: Iterable[str]) -> tuple[str, ...]:
        """The real paths behind known keys, if not bundled. A key alone is only a file's name."""
        paths = self._games[game], *(self._variants[name] for name in sorted(set(variants)))
        return tuple(os.path.realpath(path) for path in paths if path in self._own)

    def listing(self) -> list[Json]:
        """Every game, the server's own first. None is compiled, so the first page comes quickly."""
        entries = []
        for key, path in self._games.items():
            own = path in self._own
            rules = self.read(key).rules if own else _survey(path, stamp(path))[0]
            entries.append(
                {"key": key, "own": own, "sample": _sample(key, rules), **_outline(key, rules)}
            )
        return sorted(entries, key=lambda entry: not entry["own"])

    def setup(self, game: str, variants: Sequence[str]) -> Json:
        """What can be chosen for a game under these house rules."""
        reading = self.read(game, variants)
        return {
            **_outline(game, reading.rules),
            **self._fixed_start(game),
            "errors": reading.errors,
            "warnings": reading.warnings,
            "options": [
                {
                    "name": option.name.text,
                    "about": option.about,
                    "default": option.default,
                    "min": option.minimum,
                    "max": option.maximum,
                    "choices": [choice.text for choice in option.choices],
                }
                for option in (reading.rules.options if reading.rules else ())
            ],
            "variants": self._house_rules(game, variants),
        }

    def position_for(self, game: str, players: int) -> Mapping[str, object] | None:
        """Where a new table starts, if not with a deal. Raises UsageError for other players."""
        if not (self.first_start and game == self.first_game):
            return None
        if players != (count := self.first_start.game.players):
            raise UsageError(f"Here this game starts from a position for {count} players.")
        return self.first_start.position

    def _fixed_start(self, game: str) -> Json:
        if not (self.first_start and game == self.first_game):
            return {}
        begun = self.first_start.game
        about = f"{begun.about or ''} Here it starts from a set position, not from a deal."
        players = dict.fromkeys(("min", "max", "default"), begun.players)
        return {"about": about.strip(), "players": players}

    def _house_rules(self, game: str, chosen: Sequence[str]) -> list[Json]:
        """Those that the server was started with, and bundled ones whose base the game has."""
        files = {path.resolve() for path in self.read(game).stamps}
        bases = {path.resolve() for path in resources.bundled_games().values()}
        offered = []
        for key, path in self._variants.items():
            rules, extended = _survey(path, stamp(path))
            given = key in chosen or (game == self.first_game and key in self.first_variants)
            if given or (
                extended & bases and extended & bases <= files and path.resolve() not in files
            ):
                offered.append({"key": key, "about": rules and rules.about})
        return offered


def _top_file(bundle: Bundle, name: str) -> Path:
    return next(
        (path for path in bundle.paths[::-1] if path.stem == Path(name).name), bundle.paths[-1]
    )


@lru_cache(maxsize=_MOST_READINGS)
def _survey(path: Path, version: Stamp) -> tuple[RuleFile | None, frozenset[Path]]:
    """A file's unchecked rules, and the files that they are made of."""
    bundle = gather(path, Diagnostics())
    if bundle is None:
        return None, frozenset()
    return parse(bundle, Diagnostics()), frozenset(path.resolve() for path in bundle.paths)


def _read(paths: Sequence[Path], watched: Iterable[Path]) -> Reading:
    # Stamped before reading, so that a save during the reading is noticed. Files of the last
    # reading stay watched, since a broken file may no longer say what it extends.
    stamps = {path: stamp(path) for path in (*paths, *watched)}
    diagnostics, game = Diagnostics(), None
    bundle = gather(paths[0], diagnostics, variants=paths[1:])
    for path in bundle.paths if bundle else ():
        stamps.setdefault(path, stamp(path))
    rules = check_files(bundle, diagnostics)[0] if bundle else None
    if bundle and rules and not diagnostics.has_errors:
        try:
            game = from_bundle(bundle)
        except RuleFileError as error:
            for diagnostic in error.diagnostics:
                diagnostics.add(diagnostic)
    errors, warnings = (
        [render(d) for d in diagnostics if d.severity == s] for s in ("error", "warning")
    )
    return Reading(bundle, rules, game, errors, warnings, stamps)


def _outline(key: str, rules: RuleFile | None) -> Json:
    if rules is None:
        return {"name": key, "about": None, "players": None}
    players = rules.players
    counts = {"min": players.minimum, "max": players.maximum, "default": players.default}
    return {"name": rules.name, "about": rules.about, "players": counts}


def _sample(key: str, rules: RuleFile | None) -> Json:
    """Three cards to picture a game by. They vary with its key, so that tiles look different."""
    ranks = [rank.text for rank in rules.ranks or (c.name for c in rules.cards)] if rules else []
    suits = [suit.name.text for suit in rules.suits] if rules else []
    start = sum(key.encode())
    faces = [
        {
            "text": str(n),
            "rank": ranks[(start + n) % len(ranks)],
            "suit": suits[(start + n) % len(suits)] if suits else None,
        }
        for n in range(3 if ranks else 0)
    ]
    return {"suits": suits, "faces": faces}
