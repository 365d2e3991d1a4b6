"""A table keeps every finished game."""

import json
import shutil
from pathlib import Path

import pytest

from rulekit.cli import main
from rulekit.saves import SavedGame
from tests.support.evening import play, serving_shout, tokens_of
from tests.support.table import serving

FORMATS = Path(__file__).parent.parent / "formats"


def evening(site, token):
    return site.http.get(f"/api/seats/{token}/games").json()


def test_every_game_is_kept_and_none_makes_the_tables_file_grow(tmp_path, capsys):
    sizes = set()
    with serving_shout(tmp_path, seed=1) as site:
        tokens = tokens_of(site, "Ana", "Ben")
        (path,) = (tmp_path / "tables").glob("*.jsonl")
        for numbers in (1, 2), (3, 1), (2, 3):
            sizes.add(path.stat().st_size)
            play(site, tokens, *numbers, again=True)
        with site.sit(tokens[0]) as host:
            host.send("name", name="Anna")
            host.move("shout 3")
            host.send("again")
            while host.until("table")["number"] < 4:
                pass
        play(site, tokens, 2, 2)
    assert len(sizes) == 1
    assert all(file.stat().st_mode & 0o077 == 0 for file in path.parent.glob("*.games/*"))
    with serving(path.parent) as site:
        found, base = evening(site, tokens[1]), f"/api/seats/{tokens[1]}/games"
        assert [game["scores"] for game in found["games"]] == [[1, 2], [3, 1], [2, 3], [2, 2]]
        rows = [(row["name"], row["wins"], row["games"]) for row in found["standings"]]
        assert rows == [("Ben", 3, 4), ("Anna", 2, 4)]
        files = [site.http.get(f"{base}/{game['key']}/saved") for game in found["games"]]
        assert len({file.headers["Content-Disposition"] for file in files}) == 4
        step = site.http.get(f"{base}/{found['games'][1]['key']}/replay/1").json()
        assert step["view"]["vars"]["said.0"] == 3
        assert site.http.get(f"{base}/nothing").status_code == 400
        site.http.delete(f"/api/seats/{tokens[0]}")
    assert sorted(file.name for file in path.parent.iterdir()) == ["closed", "lock"]
    (tmp_path / "first.json").write_bytes(files[0].content)
    assert main(["replay", str(tmp_path / "first.json")]) == 0
    assert "Ben wins" in capsys.readouterr().out


def test_no_new_game_is_dealt_over_one_that_cannot_be_kept(tmp_path):
    with serving_shout(tmp_path) as site:
        play(site, tokens := tokens_of(site, "Ana", "Ben"), 1, 2)
        (path,) = (tmp_path / "tables").glob("*.jsonl")
        path.with_suffix(".games").touch()
        with site.sit(tokens[0]) as host:
            host.send("again")
            assert "cannot store" in host.until("error", "table")["text"]
        assert len(evening(site, tokens[0])["games"]) == 1


def test_restoring_a_backup_loses_no_finished_game(tmp_path):
    with serving_shout(tmp_path) as site:
        tokens = tokens_of(site, "Ana", "Ben")
        (path,) = (tmp_path / "tables").glob("*.jsonl")
        backup = path.read_bytes()
        play(site, tokens, 1, 2, again=True)
        path.write_bytes(backup)
        play(site, tokens, 3, 1, again=True)
        assert sorted(g["scores"] for g in evening(site, tokens[0])["games"]) == [[1, 2], [3, 1]]


@pytest.mark.parametrize("sample", ["table-1-dealt-again", "table-2-dealt-again"])
def test_the_last_game_of_an_earlier_release_joins_the_evening(tmp_path, sample):
    path = Path(shutil.copy(FORMATS / f"{sample}.jsonl", tmp_path))
    header = json.loads(path.read_text().splitlines()[0])
    token, last = header["seats"][0]["token"], header["last"]
    for _ in range(2):
        with serving(tmp_path) as site, site.sit(token) as player:
            (game,) = evening(site, token)["games"]
            assert game.items() >= last["result"].items()
            base = f"/api/seats/{token}/games/{game['key']}"
            saved = site.http.get(f"{base}/saved").json()
            names = [seat["name"] for seat in header["seats"]]
            assert saved == last["saved"] | {"version": 3, "names": names}
            end = site.http.get(f"{base}/replay/{site.http.get(base).json()['length']}").json()
            assert end["view"]["scores"] == last["result"]["scores"]
            player.send("again")
            assert player.until("table")["last"] == last["result"]


def test_a_store_of_format_3_opens_whole(tmp_path):
    shutil.copytree(FORMATS / "table-3", tmp_path, dirs_exist_ok=True)
    with serving(tmp_path) as site, site.sit("seat-ana") as player:
        present = json.loads(player.heard[-1])
        assert (player.table["seat"], len(player.table["invitations"])) == (1, 1)
        assert [present[key] for key in ("host", "open", "stand_ins", "join")] == [
            1, [2], [0], "join-us"
        ]  # fmt: skip
        (game,) = evening(site, "seat-ana")["games"]
        assert (game["seat"], game["scores"]) == (0, [3, 1])
        saved = site.http.get(f"/api/seats/seat-ana/games/{game['key']}/saved").json()
    assert saved == json.loads((FORMATS / "saved-game-3.json").read_text())
    opened = SavedGame.read(FORMATS / "saved-game-3.json")
    assert (opened.names, opened.state().scores) == (["Ana", "Ben"], [3, 1])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"rulekit_finished_game": 1', '"rulekit_finished_game": 99'),
        ('"winners": [0]', '"winners": [2]'),
        ('"scores": [3, 1]', '"scores": [3]'),
        ('"players": [', '"players": [['),
    ],
)
def test_a_damaged_game_is_reported_and_left_alone(tmp_path, caplog, old, new):
    shutil.copytree(FORMATS / "table-3", tmp_path, dirs_exist_ok=True)
    (path,) = tmp_path.glob("*.games/*")
    path.write_text(damaged := path.read_text().replace(old, new))
    with serving(tmp_path) as site:
        assert evening(site, "seat-ana") == {"games": [], "standings": [], "unreadable": 1}
        assert site.http.delete("/api/seats/seat-ana").status_code == 200
    (kept,) = tmp_path.glob("closed/*/*.games/*")
    assert kept.read_text() == damaged
    assert f"{path} is left as it is" in caplog.text
