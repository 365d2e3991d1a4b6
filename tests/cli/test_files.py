"""Whatever a command is told to write to, and however that fails, nothing is lost."""

import errno
import json
import os
import resource
import shlex
import signal
import socket
import stat
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

import rulekit as library
from rulekit.errors import SavedGameError
from rulekit.files import atomic_file, write_atomically
from rulekit.saves import SavedGame
from rulekit.testing import save_failure
from tests.support.command_line import PROCESS, environment, rulekit

CSV = "simulate kuhn-poker -n 3 -s 1 --engine python --csv"
# A command that lacks only its file, and something that it writes there.
WRITERS = {
    CSV: "game,index,seed",
    "compare kuhn-poker leduc-poker -n 3 --engine python --csv": "game,index,seed",
    "describe kuhn-poker --output": "# Kuhn",
    "run kuhn-poker -s 1 --save": '"rulekit saved game"',
}


def shell(line, unbuffered="", **keywords):
    return subprocess.run(
        f"{shlex.join(PROCESS)} {line}",
        shell=True,
        env=environment(PYTHONDONTWRITEBYTECODE="1", PYTHONUNBUFFERED=unbuffered),
        text=True,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | keywords,
    )


def full_disk(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize("command", WRITERS)
def test_standard_output_is_added_to(command):
    Path("log").write_text("earlier\n")
    assert shell(f"{command} /dev/stdout >> log").returncode == 0
    log = Path("log").read_text()
    assert log.startswith("earlier\n") and WRITERS[command] in log


@pytest.mark.parametrize(
    "place", ["/dev/stderr 2>> log", "/dev/fd/3 3>> log", "link 3>> log", "log >> log"]
)
def test_a_stream_by_any_name_is_added_to(place):
    Path("log").write_text("earlier\n")
    os.symlink("/dev/fd/3", "link")
    assert shell(f"describe kuhn-poker --output {place}").returncode == 0
    assert Path("log").read_text().startswith("earlier\n# Kuhn")


@pytest.mark.parametrize("place", ["/dev/stdout > log", "log > log"])
def test_the_report_follows_the_rows(place):
    assert shell(f"{CSV} {place} --json").returncode == 0
    header, *_, report = Path("log").read_text().split("\n", 4)
    assert header.startswith("game,index") and json.loads(report)["games"] == 3


def test_a_save_follows_the_commentary():
    shell("run kuhn-poker -s 1 --save /dev/stdout > log")
    commentary, brace, save = Path("log").read_text().partition("{")
    assert "wins" in commentary and json.loads(brace + save)["seed"] == 1


def test_standard_output_may_be_a_socket():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        assert shell("describe kuhn-poker --output /dev/stdout", stdout=theirs).returncode == 0
        assert ours.recv(6) == b"# Kuhn"


@pytest.mark.parametrize("command", WRITERS)
def test_a_named_pipe_stays_one(command):
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        assert rulekit(*command.split(), "pipe").status == 0
        assert WRITERS[command] in reader.read()


@pytest.mark.parametrize("mode", [0o600, 0o664], ids=oct)
@pytest.mark.parametrize("command", WRITERS)
def test_a_replaced_file_keeps_its_mode_and_its_symlink(command, mode):
    Path("old").touch()
    os.chmod("old", mode)
    os.symlink("old", "link")
    assert rulekit(*command.split(), "link").status == 0
    assert WRITERS[command] in Path("old").read_text()
    assert stat.S_IMODE(os.stat("old").st_mode) == mode
    assert os.path.islink("link") and sorted(os.listdir()) == ["link", "old"]


def test_a_draft_is_as_private_as_the_file_that_it_will_replace():
    Path("old").touch(0o600)
    with atomic_file(Path("old")) as file:
        assert stat.S_IMODE(os.fstat(file.fileno()).st_mode) == 0o600


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize(
    ("allowed", "expected"), [(True, (12, 34, 0o640)), (False, (0, os.getegid(), 0o600))]
)
def test_the_owner_stays_or_else_no_other_group_gains_access(allowed, expected, monkeypatch):
    Path("old").touch(0o640)
    os.chown("old", 12, 34)
    if not allowed:
        monkeypatch.setattr(os, "chown", full_disk)
    write_atomically(Path("old"), "new")
    new = os.stat("old")
    assert (new.st_uid, new.st_gid, stat.S_IMODE(new.st_mode)) == expected


def test_a_symlink_loop_is_not_replaced():
    os.symlink("loop", "loop")
    result = rulekit(*CSV.split(), "loop")
    assert result.status == 2 and "cannot write to loop: Too many levels" in result.err
    with pytest.raises(SavedGameError, match="too many levels"):
        SavedGame(library.load("kuhn-poker"), 1, []).write("loop")
    assert os.path.islink("loop")


@pytest.mark.parametrize(
    ("line", "name", "files"),
    [
        ("new mine", "mine.yaml", []),
        ("describe kuhn-poker --output book.md", "book.md", []),
        ("describe kuhn-poker > book.md", "standard output", ["book.md"]),
    ],
)
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_failed_write_is_told_in_words_and_leaves_nothing(line, name, files, unbuffered):
    done = shell(
        line, unbuffered, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))
    )
    assert (done.returncode, done.stderr) == (1, f"error: cannot write to {name}: File too large\n")
    assert os.listdir() == files


def test_a_failing_game_that_cannot_be_kept_leaves_no_empty_file(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(os, "fsync", full_disk)
    game, finding = library.load("kuhn-poker"), SimpleNamespace(check="invariant")
    case = SimpleNamespace(game=game, seed=1, moves=[], position=None, finding=finding)
    assert save_failure.save_failure(case, Path("kept")) is None
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_an_unwritable_folder_is_tried_once_on_windows(monkeypatch):
    """There `os.access` calls every folder writable, and so `tempfile` tries name after name."""
    attempts = []

    def denied(*words, **_):
        attempts.append(words)
        assert len(attempts) < 50, "still trying"
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", denied)
        patch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
        result = rulekit("new", "mine")
    assert result.err == "error: cannot write to mine.yaml: Permission denied\n"
    assert (result.status, len(attempts)) == (2, 1)


@pytest.mark.usefixtures("hangups")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_run_that_is_told_to_end_is_saved(stop):
    with subprocess.Popen(
        [*PROCESS, "run", "hearts", "--delay", "0.2", "--save", "game.json"],
        env=environment(PYTHONUNBUFFERED="1"),
        stdout=subprocess.PIPE,
    ) as process:
        next(line for line in process.stdout if b"passes" in line)
        process.send_signal(stop)
        assert process.wait(60) == 130
    assert SavedGame.read("game.json").moves and os.listdir() == ["game.json"]
