"""Checks where a game may be saved, and falls back on another path if saving fails."""

import os
import re
import shlex
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from rulekit.cli.common import check_writable, report_error
from rulekit.errors import RulekitError, SavedGameError, UsageError
from rulekit.files import descriptor_of
from rulekit.saves import SavedGame

HUMAN = "human"


def check_save_path(path: Path, resumed: Path | None = None) -> None:
    """Raise UsageError unless a game can be saved at `path` without anything being lost.

    Only a saved game may be replaced, and one that people have yet to finish only by itself.
    """
    if path.suffix.lower() in (".yaml", ".yml"):
        raise UsageError(f"cannot save to {path}: that is a rule file's name; saves end in .json")
    check_writable(path)
    if not path.is_file() or descriptor_of(path) is not None:
        return
    if not path.stat().st_size or (resumed and path.samefile(resumed)):
        return
    try:
        earlier = SavedGame.read(path)
        unfinished = HUMAN in (earlier.seats or ()) and not earlier.state().over
    except RulekitError:
        raise UsageError(
            f"cannot save to {path}: it exists and is not a saved game; choose another name"
        ) from None
    if unfinished:
        raise UsageError(
            f"cannot save to {path}: it holds a game in progress; choose another name, "
            f"or resume that game with: {command_for('play', path)}"
        )


def command_for(verb: str, path: Path) -> str:
    return f"rulekit {verb} {shlex.quote(str(path))}"


def unused_path(title: str, folder: Path = Path(), ending: str = "saved.json") -> Path:
    """A file name made from a game's title that nothing in `folder` has yet."""
    stem = re.sub(r"[^a-z0-9]+", "-", title.lower())[:40].strip("-") or "game"
    word, suffix = os.path.splitext(ending)
    names = (f"{stem}-{word}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))


def keep(saved: SavedGame, wanted: Path | None) -> Path:
    """Write `saved` to `wanted` or, failing that, to a new file here or among temporary files.

    Returns where it is. Raises SavedGameError if it can be written nowhere.
    """
    for path in _places(saved.game.name, wanted):
        try:
            saved.write(path)
        except SavedGameError as error:
            report_error(error)
        else:
            return path
    raise SavedGameError(
        f"the game could not be saved anywhere. Its seed is {saved.seed}, "
        f"and its moves are: {', '.join(saved.moves)}"
    )


def _places(title: str, wanted: Path | None) -> Iterator[Path]:
    if wanted is not None:
        yield wanted
    yield unused_path(title)
    try:
        yield unused_path(title, Path(tempfile.mkdtemp(prefix="rulekit-")))
    except OSError as error:
        report_error(f"there is no folder for temporary files: {error.strerror}")
