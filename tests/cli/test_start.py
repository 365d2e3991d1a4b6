"""`--from`, in each command that plays."""

import json
from pathlib import Path

import pytest

from rulekit.saves import SavedGame
from tests.support.command_line import rulekit
from tests.support.games import bundled
from tests.support.table import serve_command

NINES = ("shiesta", "--from", "two nines")


def test_run_starts_from_an_example_and_its_save_replays():
    ran = rulekit("run", *NINES, "--json", "--save", "game.json").json
    start = SavedGame.read("game.json").start()
    assert [str(move) for move in start.moves()] == ["play 9 1", "play 9 2"]
    assert ran["players"] == 3 and ran["over"]
    assert rulekit("replay", "game.json", "--json").json | {"bots": ran["bots"]} == ran


def test_play_starts_from_a_position_file_with_its_own_player_count_and_resumes():
    position = bundled("kuhn-poker", 3).new(5).position()
    Path("p.json").write_text(json.dumps(position))
    assert rulekit("play", "kuhn-poker", "--from", "p.json", "--save", "game.json").status == 0
    assert "from this start" in rulekit("play", "game.json", typed=["1"] * 3).out
    saved = SavedGame.read("game.json")
    assert saved.start().position() == position and saved.state().over


def test_a_stack_may_start_from_an_example_of_any_of_its_files():
    ran = rulekit("run", *NINES, "--with", "no-ten-on-seven", "--json").json
    assert ran["moves"][0].startswith("play 9")


@pytest.mark.parametrize(
    ("flags", "content", "status", "said"),
    [
        (["--from", "nonesuch"], "", 2, "no example or file called `nonesuch`"),
        (["--from", "e"], "", 2, "is in the names of"),
        (["--from", "gone.json"], "", 1, "cannot read gone.json"),
        (["--from", "p.json"], "zones: {}", 1, "is not JSON"),
        (["--from", "p.json"], "[]", 1, "is no position"),
        (["--from", "p.json"], '{"moves": []}', 2, "is a saved game"),
        (["--from", "p.json"], '{"zones": {"hand.7": []}}', 1, "for 2 players: there is no zone"),
    ],
)
def test_a_wrong_start_is_named(flags, content, status, said):
    Path("p.json").write_text(content)
    result = rulekit("run", "kuhn-poker", *flags)
    assert result.status == status and said in result.err


def test_an_example_keeps_its_player_count():
    assert "is for 3 players, not 4" in rulekit("run", *NINES, "--players", 4).err


def test_a_table_starts_from_it_again_even_under_another_server(tmp_path):
    with serve_command(tmp_path / "tables", *NINES) as site:
        form = site.http.get("/api/setup", params={"game": "shiesta"}).json()
        assert form["players"] == {"min": 3, "max": 3, "default": 3}
        assert "for 3 players" in site.ask_for("shiesta", [None] * 4).json()["error"]
        token = site.open("shiesta", [None] * 3)
        with site.sit(token) as player:
            first = player.frame["view"]
            assert first["zones"]["pile"]["cards"] == ["8H"]
            player.move("play 9 1")
    with serve_command(tmp_path / "tables") as site, site.sit(token) as player:
        assert player.frame["view"]["zones"]["pile"]["cards"] == ["8H", "9C"]
        player.send("again")
        assert player.until("frame")["view"] == first


def test_a_refusal_shows_its_cards_as_the_table_does():
    position = {
        "phase": "play",
        "zones": {"pile": ["9H"], "hand.0": ["8S", "9S"]},
        "rest": "hand.1",
    }
    Path("p.json").write_text(json.dumps(position))
    shown = rulekit("play", "mau-mau", "-p", 2, "--from", "p.json", typed=["play 8S"]).out
    assert "rank of the 9♥." in " ".join(shown.split())
