"""`rulekit simulate` and `rulekit compare`."""

import csv
import json
import os
import shlex
import shutil
import signal
import sys
from pathlib import Path

import pytest

from rulekit.cli import main
from tests.simulate.helpers import DICE, DICE_FAULTY, without
from tests.support.command_line import rulekit_process

FORMATS = Path(__file__).parents[1] / "formats"


@pytest.fixture
def call(capsys):
    def call(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return call


def test_json_has_the_promised_keys(call):
    status, out, err = call("simulate", "shiesta", "--games", 50, "--seed", 1, "--json")
    data = json.loads(out)
    assert (status, err, data["games"], data["engine"]) == (0, "", 50, "wasm")
    assert sum(data["wins"]) == pytest.approx(50 - data["unfinished"])
    assert data["mean_moves"] == data["moves"] / 50
    assert data["seconds"] > 0


def test_version_1_of_the_json_and_the_csv_is_kept(call, tmp_path, monkeypatch):
    monkeypatch.chdir(Path(DICE).parent)
    words = ["dice.yaml", "--sweep", "bonus=0,1", "--bots", "advised,random", "-n", 40, "-s", 1]
    _, out, _ = call("compare", *words, "--json", "--csv", tmp_path / "rows.csv")

    def read(text):
        return without(json.loads(text, parse_float=lambda text: round(float(text), 9)), "seconds")

    assert read(out) == read((FORMATS / "comparison-1.json").read_text())
    assert (tmp_path / "rows.csv").read_text() == (FORMATS / "games-1.csv").read_text()


def test_any_csv_row_can_be_replayed(call, tmp_path):
    setting = ["shiesta", "--players", 3, "--option", "equal_ranks=true"]
    call(
        "simulate",
        *setting,
        "-b",
        "advised,random,random",
        "-n",
        5,
        "-s",
        2,
        "--csv",
        tmp_path / "a",
    )
    rows = list(csv.DictReader((tmp_path / "a").read_text().splitlines()))
    assert len({row["bots"] for row in rows}) == 3
    for row in rows:
        _, out, _ = call("run", *setting, "--seed", row["seed"], "--bots", row["bots"], "--json")
        game = json.loads(out)
        assert len(game["moves"]) == int(row["moves"])
        assert game["winners"] == [int(seat) for seat in row["winners"].split()]
        assert game["scores"] == [int(row[f"score_{seat}"]) for seat in range(3)]


def test_a_notable_games_command_plays_it(call):
    words = [
        "shiesta",
        "--with",
        "glass-eights",
        "-p",
        3,
        "-o",
        "packs=2",
        "-n",
        30,
        "-s",
        1,
        "--json",
    ]
    longest = json.loads(call("compare", *words)[1])["simulations"][1]["notable"]["longest"]
    _, out, _ = call(*shlex.split(longest["command"])[1:], "--json")
    assert len(json.loads(out)["moves"]) == longest["moves"]


def test_a_rule_error_comes_with_the_command_that_shows_it(call):
    status, out, err = call("simulate", DICE_FAULTY, "--seed", 1, "--bots", "advised,random")
    located, _, command = err.partition("To watch it: rulekit ")
    assert (status, out) == (1, "")
    assert "dice-faulty.yaml:8:" in located
    status, _, again = call(*shlex.split(command))
    assert status == 1
    assert located.partition("This happened")[0] in again


def test_the_report_in_a_terminal(call):
    _, out, _ = call("simulate", DICE, "-o", "bonus=1", "-b", "advised,random", "-s", 1)
    text = " ".join(out.split())
    assert "10,000 games; 2 players; advised, random; seats rotated; seed 1" in text
    assert "effect jackpot never" in text
    assert "The advised bot is ahead" in text
    assert "Among these bots, seat 0 is ahead" in text


def test_simulate_sweeps_too_and_takes_ranges(call):
    _, out, _ = call("simulate", DICE, "--sweep", " bonus = 0 .. 1, 3,", "-n", 500, "-s", 1)
    text = " ".join(out.split())
    assert "Compared with bonus=0, bonus=1 " in text
    assert "Compared with bonus=0, bonus=3 " in text


def test_what_a_bot_prints_stays_out_of_the_json(call):
    words = ["simulate", DICE, "-n", 2, "--bots", "random,tests.simulate.helpers:chatty_bot"]
    _, out, err = call(*words, "--json")
    assert json.loads(out)["engine"] == "python"
    assert "thinking" in err
    assert "stepped in Python" in " ".join(call(*words)[1].split())


def test_what_a_bots_native_code_prints_stays_out_of_the_json():
    words = ["simulate", DICE, "-n", "2", "--json", "--bots", "tests.simulate.helpers:native_bot"]
    done = rulekit_process(*words, PYTHONPATH=str(FORMATS.parents[1]), PYTHONUNBUFFERED="")
    assert done.json["games"] == 2
    assert set(done.err.split()) == {"buffered", "direct"}


def test_a_bot_that_fails_in_play_is_no_wrong_call(call):
    status, _, err = call("simulate", DICE, "--bots", "tests.simulate.helpers:raising_bot")
    assert status == 1
    assert "To watch it" in err


@pytest.mark.parametrize("games", [5, 10**9], ids=["on closing", "part of the way"])
def test_a_full_disk_costs_the_csv_but_not_the_report(call, games):
    words = ["simulate", DICE, "--seed", 1, "--json", "--games"]
    status, out, err = call(*words, games, "--csv", "/dev/full")
    so_far = json.loads(out)
    assert (status, so_far["requested"]) == (1, games)
    assert err.splitlines()[1:] == ["error: cannot write to /dev/full: No space left on device"]
    assert so_far["measures"] == json.loads(call(*words, so_far["games"])[1])["measures"]


def test_a_full_disk_costs_the_page_but_not_the_rest(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("rulekit.report.html", lambda result: "page")
    status, out, err = call(
        "simulate", DICE, "-n", 5, "--json", "--csv", "a", "--html", "/dev/full"
    )
    assert (status, json.loads(out)["games"]) == (1, 5)
    assert err == "Wrote a\nerror: cannot write to /dev/full: No space left on device\n"


@pytest.mark.usefixtures("hangups")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_while_the_csv_reaches_the_disk_loses_nothing(call, stop, tmp_path, monkeypatch):
    def fsync(_):
        assert callable(signal.getsignal(stop))
        signal.raise_signal(stop)

    monkeypatch.setattr(os, "fsync", fsync)
    status, out, _ = call("simulate", DICE, "-n", 5, "--json", "--csv", tmp_path / "a")
    assert (status, json.loads(out)["games"]) == (130, 5)
    assert len((tmp_path / "a").read_text().splitlines()) == 6
    assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("compare dice.yaml", "nothing to compare with"),
        ("compare dice.yaml --sweep bonus", "OPTION=V1,V2"),
        ("compare dice.yaml --sweep bonus=3..0", "must rise"),
        ("compare dice.yaml --sweep bonsu=0,1", "did you mean `bonus`"),
        ("compare dice.yaml --sweep bonus=0,1 -o bonus=1", "both set and swept"),
        ("compare dice.yaml --sweep players=2,many", "whole number"),
        ("compare dice.yaml --sweep cap=1..9 --sweep scale=1..9", "the limit is 64"),
        ("simulate dice.yaml --bots serch", "did you mean `search`"),
        ("compare dice.yaml dice.yaml --bots absent:bot", "no module `absent`"),
        ("simulate dice.yaml --csv none/rows.csv", "no folder"),
        ("simulate dice.yaml --html .", "it is a folder"),
        ("simulate dice.yaml --html out --csv ./out", "the same file"),
        ("simulate dice.yaml --html dice.yaml", "rule files"),
        ("simulate dice.yaml --csv dice.yaml", "rule files"),
    ],
)
def test_a_wrong_call_is_refused_before_the_run(call, words, message, tmp_path, monkeypatch):
    shutil.copy(DICE, tmp_path)
    monkeypatch.chdir(tmp_path)
    status, out, err = call(*words.split(), "--games", 10**12)
    assert (status, out) == (2, "")
    assert message in err
    assert [path.read_text() for path in tmp_path.iterdir()] == [Path(DICE).read_text()]


def test_the_page_needs_its_extra_and_says_so_before_the_run(call, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "rulekit.report.page", raising=False)
    monkeypatch.delitem(sys.modules, "rulekit.report.charts", raising=False)
    status, _, err = call("simulate", DICE, "--games", 10**12, "--html", tmp_path / "page.html")
    assert status == 2
    assert "[report]" in err
