"""Whatever becomes of the parser's cache, rule files are read alike."""

import os
import subprocess
import sys
from pathlib import Path

import lark
import pytest

from rulekit.syntax.expr import grammar

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the folders are Linux's")

SENTENCE = "move take(pile, 2) to me.hand"
EXPECTED = grammar.parser().parse(SENTENCE, start="step")


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    return tmp_path


def was_analysed():
    """Starts the parser as a new process would, and checks that it works."""
    parser = grammar.parser.__wrapped__()
    assert parser.parse(SENTENCE, start="step") == EXPECTED
    return hasattr(parser, "source_grammar")


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_the_grammar_is_analysed_once_into_a_private_folder(home):
    assert [was_analysed(), was_analysed()] == [True, False]
    (stored,) = files_in(home)
    assert stored.parent == home / ".cache" / "rulekit"
    assert stored.parent.stat().st_mode & 0o077 == stored.stat().st_mode & 0o077 == 0


def test_another_lark_or_grammar_has_a_file_of_its_own(home, monkeypatch):
    was_analysed()
    monkeypatch.setattr(lark, "__version__", "99")
    assert was_analysed()
    edited = home / "edited.lark"
    edited.write_text(
        grammar.GRAMMAR_FILE.read_text("utf-8").replace('"redeal"', '"anew"'), "utf-8"
    )
    monkeypatch.setattr(grammar, "GRAMMAR_FILE", edited)
    assert grammar.parser.__wrapped__().parse("anew", start="step").data == "bare"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data[:2000] + bytes([data[2000] ^ 1]) + data[2001:],
    ],
    ids=["emptied", "cut short", "one bit"],
)
def test_a_damaged_cache_is_replaced(home, damage):
    was_analysed()
    (stored,) = files_in(home)
    stored.write_bytes(damage(stored.read_bytes()))
    assert [was_analysed(), was_analysed()] == [True, False]


def test_a_home_that_cannot_be_written_costs_only_time(home, capfd):
    # Permissions would not stop root, but a file in the folder's place does.
    (home / ".cache").touch()
    assert [was_analysed(), was_analysed()] == [True, True]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("relative", [False, True], ids=["no home", "a relative home"])
def test_without_a_home_the_working_folder_is_left_alone(home, monkeypatch, relative):
    monkeypatch.chdir(home)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    if relative:
        monkeypatch.setenv("HOME", "here")
    else:
        monkeypatch.delenv("HOME")
    assert was_analysed()
    assert not list(home.iterdir())


def test_processes_that_start_together_leave_one_good_file(home):
    command = [sys.executable, "-m", "rulekit", "validate", "kuhn-poker"]
    environment = {**os.environ, "PYTHONPATH": str(Path(grammar.__file__).parents[3])}
    runs = [
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        for _ in range(3)
    ]
    assert [(run.communicate(timeout=60)[1], run.returncode) for run in runs] == [(b"", 0)] * 3
    assert len(files_in(home)) == 1
    assert not was_analysed()
