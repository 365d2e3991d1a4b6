from pathlib import Path

import pytest

GAMES = Path(__file__).parent / "games"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Commands write where they are run."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def wordless():
    return GAMES / "wordless.yaml"


@pytest.fixture
def faulty():
    return GAMES / "faulty.yaml"
