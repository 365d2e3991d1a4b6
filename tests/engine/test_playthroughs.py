"""Every bundled game plays as it was recorded. After a change to a game's rules, record it again:

RULEKIT_UPDATE=1 pytest tests/engine/test_playthroughs.py
"""

import os
from pathlib import Path

import pytest

from tests.support.games import GAMES, bundled
from tests.support.playthroughs import playthrough

FOLDER = Path(__file__).parent / "playthroughs"


@pytest.mark.parametrize("name", GAMES)
def test_the_game_plays_as_recorded(name):
    path, text = FOLDER / f"{name}.txt", playthrough(bundled(name))
    if os.environ.get("RULEKIT_UPDATE"):
        path.write_text(text, encoding="utf-8")
    assert path.exists(), __doc__
    assert text == path.read_text(encoding="utf-8"), __doc__


def test_every_recording_has_its_game():
    assert {path.stem for path in FOLDER.glob("*.txt")} <= set(GAMES)
