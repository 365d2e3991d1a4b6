import pytest

from tests.support.editor import running_editor


@pytest.fixture(scope="session")
def shared_editor():
    with running_editor() as editor:
        yield editor


@pytest.fixture
def editor(shared_editor):
    yield shared_editor
    for uri in list(shared_editor.texts):
        shared_editor.close(uri)


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "mes règles").mkdir()
    return path


@pytest.fixture
def file(folder):
    """It is never saved."""
    return folder / "game.yaml"
