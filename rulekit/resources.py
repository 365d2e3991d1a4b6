"""Where the bundled games and the grammar are, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent

GAMES = _ROOT / "games"
GRAMMAR = _ROOT / "grammar"


def _by_name(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.yaml"), key=lambda p: p.stem)}


def bundled_games() -> dict[str, Path]:
    return _by_name(GAMES)


def bundled_variants() -> dict[str, Path]:
    return _by_name(GAMES / "variants")


def bundled_parts() -> dict[str, Path]:
    """Shared pieces that games extend. They are not playable."""
    return _by_name(GAMES / "parts")
