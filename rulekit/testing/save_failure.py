"""Saves a failing game for `rulekit replay`, without overwriting any file."""

import json
import re
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from rulekit.errors import SavedGameError
from rulekit.files import reserved
from rulekit.saves import SavedGame
from rulekit.testing.findings import Case


def save_failure(case: Case, folder: Path | None) -> Path | None:
    """Where the game was saved: in `folder`, or else a new temporary one, or else nowhere."""
    saved = SavedGame(case.game, case.seed, case.moves, case.position)
    name = re.sub(r"\W+", "-", Path(case.game.rules.span.file).stem).strip("-")[:60] or "game"
    stem = f"{name}-{case.finding.check}"
    if folder is not None:
        with suppress(OSError, SavedGameError):
            folder.mkdir(parents=True, exist_ok=True)
            return _write_new(saved, folder, stem)
    with suppress(OSError, SavedGameError):
        return _write_new(saved, Path(tempfile.mkdtemp(prefix="rulekit-")), stem)
    return None


def _write_new(saved: SavedGame, folder: Path, stem: str) -> Path:
    for number in count(1):
        path = folder / f"{stem}-{number}.json"
        try:
            with reserved(path):
                saved.write(path)
            break
        except FileExistsError:
            if _holds(path, saved):
                break
    return path


def _holds(path: Path, saved: SavedGame) -> bool:
    """Whether an earlier run saved this same game, so that no second copy is needed."""
    try:
        return path.is_file() and json.loads(path.read_bytes()) == saved.to_json()
    except (OSError, ValueError, RecursionError):
        return False
