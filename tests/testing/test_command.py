"""`rulekit test` from the command line."""

import json
from itertools import count
from pathlib import Path

import pytest

from rulekit.cli import main

BROKEN = "invariants:\n  small: size(pile) < 3"


def test_results_go_to_standard_output_and_progress_to_standard_error(house, capsys, monkeypatch):
    monkeypatch.setattr("rulekit.cli.test.monotonic", count().__next__)
    assert main(["test", house(), "--games", "10"]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("explored: 10 games") and out.endswith("house.yaml: ok\n")
    assert err.splitlines() == [f"testing house.yaml{at}" for at in ("", ": 30%", ": 60%", ": 90%")]


def test_json_gathers_every_file_and_the_saved_game_replays(house, capsys):
    assert main(["test", "brink.yaml", house(BROKEN), "--games", "2", "--json"]) == 1
    result = json.loads(capsys.readouterr().out)
    [failure] = result["failures"]
    assert (result["ok"], [report["ok"] for report in result["reports"]]) == (False, [True, False])
    assert (failure["check"], failure["file"], failure["line"]) == ("invariant", "house.yaml", 4)
    assert Path(failure["replay"]).parent == Path("rulekit-failures")
    assert main(["replay", failure["replay"], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["moves"] == failure["moves"]


def test_with_players_and_option(house, capsys):
    file = house("invariants:\n  fixed: size(players) == 3 and limit == 9")
    stacked = ["test", "brink.yaml", "--with", file, "--games", "4"]
    assert main([*stacked, "--players", "3", "--option", "limit=9"]) == 0
    assert main([*stacked, "--players", "3"]) == 1


@pytest.mark.parametrize("file", ["missing.yaml", "house.yaml"])
def test_a_file_that_does_not_load_is_a_failure(house, file, capsys):
    house("invariants:\n  typo: pille")
    assert main(["test", file, "--json"]) == 1
    [failure] = json.loads(capsys.readouterr().out)["failures"]
    assert failure["check"] == "validate" and "replay" not in failure


@pytest.mark.parametrize(
    "wrong", [["--games", "-1"], ["--players", "9"], ["--option", "limt=7"], ["--option", "limit"]]
)
def test_a_wrong_call_exits_with_2(house, wrong, capsys):
    assert main(["test", house(), *wrong]) == 2
    assert capsys.readouterr().err


def test_ctrl_c_keeps_what_was_found(house, capsys, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("rulekit.testing.explore.shorten", interrupt)
    assert main(["test", house(BROKEN)]) == 130
    assert "`small` does not hold" in capsys.readouterr().out
    assert Path("rulekit-failures/house-invariant-1.json").is_file()


def test_an_authors_text_cannot_steer_the_terminal(house, capsys):
    file = house('examples:\n  "\\e[31m[bold]red":\n    expect:\n      - pile')
    assert main(["test", file, "--games", "0"]) == 1
    out = capsys.readouterr().out
    assert "\x1b" not in out and "[bold]red" in out
