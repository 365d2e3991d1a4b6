"""`--save`, `replay` and resuming: nothing is lost, and nothing is overwritten."""

import json
import os
import tempfile
from pathlib import Path

import pytest

import rulekit as library
from rulekit.cli.saving import keep
from rulekit.saves import SavedGame
from tests.support.command_line import rulekit

SHIESTA = ("shiesta", "--seed", 1)


def moves_in(path):
    return list(SavedGame.read(path).moves)


def test_a_replay_tells_the_same_game_after_its_rule_file_is_gone():
    rulekit("new", "ours", "--from", "shiesta")
    first = rulekit("run", "ours.yaml", "--seed", 4, "--save", "game.json")
    outcome = rulekit("run", "ours.yaml", "--seed", 4, "--json").json
    os.remove("ours.yaml")
    assert rulekit("replay", "game.json").out == first.out
    assert rulekit("replay", "game.json", "--json").json | {"bots": outcome["bots"]} == outcome


@pytest.mark.parametrize("command", ["run", "play"])
@pytest.mark.parametrize(
    "path", ["no/such.json", ".", "rules.yaml", "new.YML", "rules.json", "link.json", "x" * 300]
)
def test_a_bad_place_to_save_is_refused_before_play(command, path):
    rules = '{"rulekit": 1, "extends": "shiesta"}'
    Path("rules.yaml").write_text(rules)
    Path("rules.json").write_text(rules)
    os.symlink("rules.yaml", "link.json")
    result = rulekit(command, "rules.json", "--save", path)
    assert (result.status, result.out) == (2, "") and "cannot" in result.err
    assert {file.read_text() for file in Path().iterdir()} == {rules}


def test_a_bots_game_may_be_replaced_but_not_one_in_progress():
    assert rulekit("run", *SHIESTA, "--save", "game.json").status == 0
    assert rulekit("play", *SHIESTA, "--save", "game.json", typed=["1"]).status == 0
    for command in "run", "play":
        result = rulekit(command, *SHIESTA, "--save", "game.json")
        assert result.status == 2 and "rulekit play game.json" in result.err
    assert len(moves_in("game.json")) == 1


def test_a_game_goes_elsewhere_if_its_place_fails(monkeypatch, tmp_path, capsys):
    saved = SavedGame(library.load("kuhn-poker"), 1, ["check"])
    assert moves_in(keep(saved, Path("gone/game.json"))) == ["check"]
    assert "gone/game.json" in capsys.readouterr().err
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    os.mkdir("doomed")
    os.chdir("doomed")
    os.rmdir(tmp_path / "doomed")
    assert moves_in(keep(saved, None)) == ["check"]


def test_the_end_of_input_keeps_the_game_under_a_new_name_each_time():
    results = [rulekit("play", *SHIESTA, typed=["1"] * count) for count in (1, 2)]
    assert [result.status for result in results] == [0, 0]
    assert "rulekit play shiesta-saved-2.json" in results[1].out
    assert [len(moves_in(f"shiesta-saved{n}.json")) for n in ("", "-2")] == [1, 2]


@pytest.mark.parametrize(
    ("answers", "files"),
    [
        (["n"], []),
        ([""], ["shiesta-saved.json"]),
        (["YES"], ["shiesta-saved.json"]),
        ([], ["shiesta-saved.json"]),
        (["no/such.json", "mine.yaml", "'my game.json'"], ["my game.json"]),
    ],
)
def test_quitting_offers_to_save(answers, files):
    result = rulekit("play", *SHIESTA, typed=["1", "quit", *answers])
    assert (result.status, os.listdir()) == (0, files)


def test_a_resumed_game_goes_on_in_the_same_seat_and_file():
    rulekit("play", *SHIESTA, "--seat", 2, "--bots", "random", typed=["ready", "save kept", "quit"])
    before = SavedGame.read("kept")
    assert before.seats == ["random", "random", "human", "random"]
    result = rulekit("play", "kept", typed=["1"])
    after = SavedGame.read("kept")
    assert "You are Seat 2" in result.out and os.listdir() == ["kept"]
    assert len(after.moves) > len(before.moves) and after.seats == before.seats
    assert after.moves[: len(before.moves)] == before.moves
    assert "To play on: rulekit play kept" in rulekit("replay", "kept").out


@pytest.mark.parametrize(
    "flag", [("--seed", 0), ("-p", 3), ("-o", "packs=2"), ("--with", "jokers")]
)
def test_a_saved_games_settings_cannot_be_changed(flag):
    rulekit("play", *SHIESTA)
    assert rulekit("play", "shiesta-saved.json", *flag).status == 2


def test_a_saved_game_cannot_make_rulekit_import_a_module(monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    Path("uninvited.py").write_text("open('ran', 'w').close()\nbot = print\n")
    SavedGame(library.load("kuhn-poker"), 1, [], seats=["human", "uninvited:bot"]).write("g.json")
    assert rulekit("play", "g.json", typed=["check"]).status == 0
    assert not Path("ran").exists()


@pytest.mark.parametrize("command", ["replay", "play"])
@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda text: None, "no such file"),
        (lambda text: "", "empty"),
        (lambda text: text[:200], "JSON"),
        (lambda text: "[1, 2]", "not a saved game"),
        (lambda text: json.dumps(json.loads(text) | {"version": 99}), "99"),
        (lambda text: json.dumps(json.loads(text) | {"moves": ["fold"]}), "move 1"),
        (lambda text: json.dumps(json.loads(text) | {"players": 40}), "40"),
    ],
)
def test_a_damaged_save_gets_a_message_and_is_left_alone(command, damage, told):
    text = damage(json.dumps(SavedGame(library.load("kuhn-poker"), 1, []).to_json()))
    if text is not None:
        Path("game.json").write_text(text)
    result = rulekit(command, "game.json")
    assert result.status == 1 and told in result.err
    assert [file.read_text() for file in Path().iterdir()] == [text] * (text is not None)
