"""Games outlive the server, and a damaged file harms nothing."""

import json
import os
import random
import shutil
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

import rulekit
from rulekit.cli import main
from rulekit.table.journal import Journal
from tests.support.table import PATIENCE, serve_command, serving, store_table

SAMPLE = Path(__file__).parent.parent / "formats" / "table-1.jsonl"


def test_killing_the_server_loses_no_accepted_move_and_no_link(tmp_path, capsys):
    twin, chance, token = rulekit.load("shiesta", players=3).new(seed=5), random.Random(1), None
    for _ in range(3):
        with serve_command(tmp_path, "--seed", 5) as site:
            assert site.url.startswith("http://127.0.0.1:")
            token = token or site.open("shiesta", [None] * 3)
            with site.sit(token) as host:
                assert host.frame["at"] == twin.moves_made
                assert host.frame["view"]["zones"] == twin.view(0).to_json()["zones"]
                assert len(host.table["log"]) >= twin.moves_made
                tokens = [token, *(guest["token"] for guest in host.table["invitations"])]
            for step in range(8):
                with site.sit(tokens[twin.player]) as player:
                    move = chance.choice(player.moves())
                    assert player.move(move)["type"] == "frame"
                    if step == 7:
                        site.process.kill()
                    twin.apply(move)
    (journal,) = tmp_path.glob("*.jsonl")
    assert len(Journal(journal).read()[1]) == 24
    assert journal.stat().st_mode & 0o077 == 0
    assert main(["serve", "--links", "--store", str(tmp_path)]) == 0
    assert f"Player 3: {site.url}/seat/{tokens[2]}\n" in capsys.readouterr().out


def test_a_table_of_format_1_is_played_to_its_end(tmp_path):
    shutil.copy(SAMPLE, tmp_path)
    with serving(tmp_path) as site, site.sit("seat-0") as player:
        assert (player.table["name"], player.frame["at"]) == ("High card", 2)
        assert player.play_out(random.Random(1))["finished"]


def test_a_table_of_format_1_keeps_its_last_game(tmp_path):
    shutil.copy(SAMPLE.with_stem("table-1-dealt-again"), tmp_path)
    with serving(tmp_path) as site, site.sit("seat-0") as player:
        assert player.table["last"] == {"finished": True, "winners": [0], "scores": [2, 1]}
        moves = site.http.get("/api/seats/seat-0/last").json()["moves"]
        assert moves == ["play 1H", "play 1S", "play 2H", "play 3S"]


def test_a_table_of_format_1_that_names_its_files_and_its_end(tmp_path):
    shutil.copy(SAMPLE.with_stem("table-1-over"), tmp_path)
    with serving(tmp_path, max_tables=1) as site:
        assert site.http.get("/api/seats/seat-0/saved").json()["moves"][-1] == "play 3S"
        assert site.ask_for("kuhn-poker", [None, None]).status_code == 201


@pytest.mark.parametrize("tail", [b"\n", b'\n"', b'\n"pla', b"\n\0\0\0\0", b"\r\n"])
def test_a_move_cut_short_by_a_crash_is_dropped(tmp_path, tail):
    path = tmp_path / "table.jsonl"
    path.write_bytes(SAMPLE.read_bytes() + tail)
    journal = Journal(path)
    moves = journal.read()[1]
    journal.append("next")
    assert Journal(path).read()[1] == [*moves, "next"]
    assert len(moves) == 2


DAMAGE = {
    "empty": lambda text: "",
    "no-json": lambda text: text[:50],
    "a-list": lambda text: "[]",
    "newer": lambda text: text.replace('"rulekit_table": 1', '"rulekit_table": 99'),
    "no-seats": lambda text: text.replace('"seats": [', '"chairs": ['),
    "bad-line": lambda text: text.replace("\n", "\n{\n", 1),
    "moves-missing": lambda text: text + '\0\0\0\n"play 2H"',
    "illegal-move": lambda text: text + '\n"juggle"',
    "bad-rules": lambda text: text.replace("zones:", "zonez:"),
    "foreign-bot": lambda text: text.replace('"bot": "advised"', '"bot": "json:loads"'),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_table_is_reported_and_left_alone(tmp_path, kind, caplog):
    path, content = tmp_path / "damaged.jsonl", DAMAGE[kind](SAMPLE.read_text())
    assert content != SAMPLE.read_text()
    path.write_text(content)
    with serving(tmp_path, max_tables=2) as site:
        with site.socket("seat-0") as connection, pytest.raises(ConnectionClosed):
            connection.recv(PATIENCE)
        has_its_seats = "seat-0" in content
        error = site.http.get("/api/seats/seat-0").json()["error"]
        assert ("cannot be restored" if has_its_seats else "no such seat") in error
        assert "juggle" not in site.http.get("/api/seats/seat-0").text
        for _ in range(2):
            with site.sit(site.open("kuhn-poker", [None, "random"])) as player:
                assert player.play_out(random.Random(1))["finished"]
    assert path.read_text() == content
    assert "damaged.jsonl is left as it is" in caplog.text


def test_a_move_that_cannot_be_stored_is_not_made(tmp_path, monkeypatch):
    match = store_table(tmp_path, rulekit.load("shiesta"))

    def fail(descriptor):
        raise OSError(28, "No space left on device")

    with serving(tmp_path) as site, site.sit("seat-0") as player:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fail)
            assert "No space left" in player.move(player.moves()[0])["text"]
        assert Journal(match.journal.path).read()[1] == []
        assert player.move("ready")["at"] == 1
    assert list(map(json.loads, match.journal.path.read_text().splitlines()[1:])) == ["ready"]
