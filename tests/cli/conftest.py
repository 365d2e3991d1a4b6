from contextlib import chdir
from pathlib import Path

import pytest

GAMES = Path(__file__).parent / "games"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path):
    """Commands write where they are run."""
    with chdir(tmp_path):
        yield


@pytest.fixture
def wordless():
    return GAMES / "wordless.yaml"


@pytest.fixture
def faulty():
    return GAMES / "faulty.yaml"
