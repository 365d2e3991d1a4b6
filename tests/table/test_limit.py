"""Making room for a new table costs little, and closes no more than it must."""

import os
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rulekit.game import Game
from rulekit.saves import SavedGame
from tests.support.table import serving

FORMATS = Path(__file__).parent.parent / "formats"
KUHN = "kuhn-poker", [None, "random"]


def spy(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *a, **k: calls.append(a) or real(*a, **k))
    return calls


def store_as_first_released(folder, number, more=""):
    text = (FORMATS / "table-1.jsonl").read_text().replace("seat-0", f"token-{number}")
    (path := folder / f"{number}.jsonl").write_text(text + more)
    return path


def test_a_refusal_replays_no_stored_game(tmp_path, monkeypatch):
    with serving(tmp_path) as site:
        for _ in range(5):
            site.open("leduc-poker", [None, None])
    dealt = spy(monkeypatch, Game, "new")
    with serving(tmp_path, max_tables=5) as site:
        assert site.ask_for(*KUHN).status_code == 429
    assert "Leduc" not in "".join(game.name for game, *_ in dealt)


def test_tables_of_the_first_release_share_their_rules_and_are_replayed_once(tmp_path, monkeypatch):
    for number in range(5):
        store_as_first_released(tmp_path, number)
    compiled, dealt = spy(monkeypatch, SavedGame, "from_json"), spy(monkeypatch, Game, "new")
    with serving(tmp_path, max_tables=5) as site:
        assert [site.ask_for(*KUHN).status_code for _ in range(2)] == [429, 429]
    assert len(compiled) <= 1
    assert [game.name for game, *_ in dealt].count("High card") == 5


def test_finished_and_abandoned_tables_make_room_after_a_restart(tmp_path):
    with serving(tmp_path) as site, site.sit(site.open(*KUHN)) as player:
        player.play_out(random.Random(1))
    (finished,) = tmp_path.glob("*.jsonl")
    old_finished = store_as_first_released(tmp_path, 0, '\n"play 2H"\n"play 3S"')
    in_play, abandoned = (store_as_first_released(tmp_path, number) for number in (1, 2))
    os.utime(abandoned, (1, 1))
    with serving(tmp_path, max_tables=4) as site, ThreadPoolExecutor(6) as pool:
        statuses = pool.map(lambda _: site.ask_for(*KUHN).status_code, range(6))
        assert sorted(statuses) == [201] * 3 + [429] * 3
    assert [p for p in (finished, old_finished, in_play, abandoned) if p.exists()] == [in_play]


@pytest.mark.parametrize(("game", "status", "kept"), [("nothing", 400, 2), ("kuhn-poker", 201, 1)])
def test_a_table_is_closed_only_for_one_that_opens(tmp_path, game, status, kept):
    paths = [store_as_first_released(tmp_path, n, '\n"play 2H"\n"play 3S"') for n in range(2)]
    with serving(tmp_path, max_tables=1) as site:
        assert site.ask_for(game, [None, None]).status_code == status
    assert sum(path.exists() for path in paths) == kept


def test_a_game_restored_over_a_finished_one_is_not_closed(tmp_path):
    path = store_as_first_released(tmp_path, 0, '\n"play 2H"\n"play 3S"')
    with serving(tmp_path, max_tables=1) as site:
        assert site.http.get("/api/seats/token-0").json()["status"] == "over"
        store_as_first_released(tmp_path, 0)
        assert site.ask_for(*KUHN).status_code == 429
    assert path.exists()


@pytest.mark.parametrize("by_the_host", [False, True])
def test_a_closed_table_is_kept_with_its_games_and_can_be_put_back(tmp_path, by_the_host):
    def games():
        return site.http.get(f"/api/seats/{token}/games")

    with serving(tmp_path, max_tables=1) as site:
        with site.sit(token := site.open(*KUHN)) as player:
            player.play_out(random.Random(1))
            player.send("again")
            player.until("present")
            player.play_out(random.Random(1))
        before = games().json()
        if by_the_host:
            site.http.delete(f"/api/seats/{token}")
        else:
            # The server may not yet know that the page has gone.
            assert any(site.ask_for(*KUHN).status_code == 201 for _ in range(100))
        assert games().status_code == 404
        for path in list(tmp_path.glob("closed/*/*")):
            assert path.parent.stat().st_mode & 0o077 == 0
            path.rename(tmp_path / path.name)
        assert games().json() == before and len(before["games"]) == 2
