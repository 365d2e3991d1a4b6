"""Tables in play: their end, their bots, and their rule files."""

import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from rulekit.saves import SavedGame
from tests.support.table import PATIENCE, serving

KUHN = "kuhn-poker", [None, "random"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("tables"), seed=1) as site:
        yield site


def test_a_game_is_saved_and_replayed_only_once_it_is_over(site):
    token = site.open("shiesta", [None] + ["random"] * 3)
    with site.sit(token) as player:
        for path in ("saved", "replay/0"):
            assert site.http.get(f"/api/seats/{token}/{path}").json() == {
                "error": "The game is not over yet."
            }
        view = player.play_out(random.Random(1))
        saved = SavedGame.from_json(site.http.get(f"/api/seats/{token}/saved").json())
        assert (saved.seed, saved.state().scores) == (1, view["scores"])
        assert len(saved.moves) > 100
        with site.sit(token) as late:
            assert player.table["log_is_whole"]
            assert late.table["log_is_whole"] == (len(saved.moves) < 150)
        states = [saved.start(), *(state for state, _, _ in saved.replay())]
        for at in (0, 1, 100, 101, len(saved.moves)):
            zones = site.http.get(f"/api/seats/{token}/replay/{at}").json()["view"]["zones"]
            assert {name: zone["cards"] for name, zone in zones.items()} == states[at].position()[
                "zones"
            ]
        for at in (-1, len(states), "x"):
            assert site.http.get(f"/api/seats/{token}/replay/{at}").status_code == 400
        player.send("again")
        assert player.until("frame")["at"] == 0
        assert site.http.get(f"/api/seats/{token}/saved").status_code == 400


def test_the_last_finished_game_outlasts_new_deals_and_a_restart(tmp_path):
    with serving(tmp_path, seed=1) as site:
        token = site.open(*KUHN)
        with site.sit(token) as player:
            view = player.play_out(random.Random(1))
            saved = site.http.get(f"/api/seats/{token}/saved").json()
            assert site.http.get(f"/api/seats/{token}/last").status_code == 400
            # The second deal ends a game in play, whose seed must stay secret.
            for _ in range(2):
                player.send("again")
                player.until("frame")
    with serving(tmp_path) as site, site.sit(token) as player:
        assert player.table["number"] == 2
        assert player.table["last"] == {key: view[key] for key in ("finished", "winners", "scores")}
        assert site.http.get(f"/api/seats/{token}/last").json() == saved


def test_fifty_tables_at_once_all_finish(tmp_path):
    kinds = [
        ("shiesta", [None, "advised", "advised"], {}),
        ("cquence", [None, "advised"], {"stock_size": 2, "target": 1}),
        ("hearts", [None, "random", "advised", "random"], {"target": 1}),
        ("crazy-eights", [None, "advised"], {"target": 1}),
        ("leduc-poker", [None, "random"], {}),
    ]
    all_seated = threading.Barrier(50)

    def play(number):
        game, seats, options = kinds[number % len(kinds)]
        with site.sit(site.open(game, seats, options=options)) as player:
            all_seated.wait(PATIENCE)
            return player.play_out(random.Random(number))["finished"]

    with serving(tmp_path, seed=1) as site, ThreadPoolExecutor(50) as pool:
        assert list(pool.map(play, range(50))) == [True] * 50


thinking, released = threading.Semaphore(0), threading.Event()


def ponder(view, chance):
    thinking.release()
    released.wait(PATIENCE)
    return view.moves()[0]


def blurt(view, chance):
    raise ValueError(f"I hold {view.zones['hand.0'].cards}")


def test_thinking_bots_hold_up_no_other_table(tmp_path):
    bot = f"{__name__}:ponder"
    with serving(tmp_path, bots=(bot, "random")) as site, ExitStack() as stack:
        # More of them than the server's pool has threads.
        held = [
            stack.enter_context(site.sit(site.open("kuhn-poker", [bot, None]))) for _ in range(45)
        ]
        assert all(thinking.acquire(timeout=PATIENCE) for _ in held)
        with site.sit(site.open(*KUHN)) as player:
            assert player.play_out(random.Random(1))["finished"]
        assert held[0].move("check")["text"] == "It is not your turn."
        released.set()
        assert all(player.moves() for player in held)


def test_a_failing_bot_is_reported_without_its_words(tmp_path, caplog):
    bot = f"{__name__}:blurt"
    with (
        serving(tmp_path, bots=(bot,)) as site,
        site.sit(site.open("kuhn-poker", [bot, None])) as player,
    ):
        assert "A bot has failed" in player.until("fault")["text"]
    assert "I hold" in caplog.text
    assert "I hold" not in "".join(player.heard)


def test_the_hint_is_a_legal_move_and_the_rules_are_the_tables(site):
    token = site.open("hearts", [None, "random", "random"], options={"target": 77})
    with site.sit(token) as player:
        moves = player.moves()
        player.send("hint")
        assert player.until("hint")["move"] in moves
    assert "77" in site.http.get(f"/api/seats/{token}/rules").json()["html"]


def test_saving_the_rule_file_brings_diagnostics_or_a_new_game(tmp_path):
    base, top = tmp_path / "base.yaml", tmp_path / "my game.yaml"
    base.write_text("rulekit: 1\nextends: shiesta\n")
    top.write_text("rulekit: 1\nextends: base.yaml\nname: Mine\n")
    with serving(tmp_path / "tables", str(top)) as site:
        token = site.open("my game.yaml", [None, "random", "random"], options={"equal_ranks": True})
        with site.sit(token) as player:
            base.write_text("rulekit: 1\nextends: shiesta\ndefine:\n  hand_size: pille\n")
            while "base.yaml:4:14" not in "".join(player.until("rules")["errors"]):
                pass
            assert site.http.get("/api/setup", params={"game": "my game.yaml"}).json()["errors"]
            assert player.move(player.moves()[0])["at"] == 1
            base.write_text("rulekit: 1\nextends: shiesta\ndefine:\n  hand_size: 2\n")
            while player.until("rules")["errors"]:
                pass
            player.send("again")
            assert player.until("frame")["view"]["zones"]["hand.0"]["size"] == 2
    (journal,) = (tmp_path / "tables").glob("*.jsonl")
    assert (
        json.loads(journal.read_text().splitlines()[0])["start"]["options"]["equal_ranks"] is True
    )


def test_a_move_that_hits_a_rule_error_is_refused_and_play_goes_on(tmp_path):
    path = tmp_path / "faulty.yaml"
    path.write_text(
        "rulekit: 1\nextends: shiesta\nphases:\n  exchange:\n    actions:\n      trip:\n"
        "        do: set me.swaps to 1 // size(pile)\n"
    )
    with serving(tmp_path / "tables", str(path)) as site:
        token = site.open("faulty.yaml", [None, "advised", "advised"])
        with site.sit(token) as player:
            assert player.move("trip")["type"] == "error"
            assert "faulty.yaml:7" in player.until("fault")["text"]
            assert player.move("ready")["at"] == 1


def test_saving_a_card_list_is_noticed_and_a_stored_table_keeps_its_own(tmp_path):
    rules, cards = tmp_path / "fair.yaml", tmp_path / "fair.csv"
    rules.write_text("rulekit: 1\nextends: kuhn-poker\nattributes: {cost: 0}\ncards: fair.csv\n")
    cards.write_text("name,title,cost\nK,Crown,1\n")
    with serving(tmp_path / "tables", str(rules)) as site:
        token = site.open("fair.yaml", [None, None])
        with site.sit(token) as player:
            cards.write_text("name,title,cost\nK,Crown,dear\n")
            while "fair.csv:2:9" not in "".join(player.until("rules")["errors"]):
                pass
    cards.unlink()
    with serving(tmp_path / "tables") as site:
        assert "Crown" in site.http.get(f"/api/seats/{token}/rules").json()["html"]
