"""What the server accepts and refuses."""

import asyncio
import json
import random
import socket
import threading
import time
from contextlib import ExitStack

import pytest
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from websockets.exceptions import ConnectionClosed, InvalidStatus

import rulekit
from rulekit.cli import main
from rulekit.resources import bundled_games, bundled_variants
from rulekit.table.origin_guard import Guard
from rulekit.table.room import Room
from rulekit.table.settings import MESSAGE_BYTES, PAGES_PER_SEAT
from tests.support.table import PATIENCE, serving

KUHN = "kuhn-poker", [None, "random"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("tables"), host_names=["Cards.test"], seed=1) as site:
        yield site


def close_code(connection):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            connection.recv(PATIENCE)
    return closed.value.rcvd.code


def test_every_bundled_game_is_offered_with_its_own_house_rules(site):
    games = site.http.get("/api/games").json()["games"]
    assert [game["key"] for game in games if game["players"]] == list(bundled_games())
    assert all(len(game["sample"]["faces"]) == 3 for game in games if game["players"])

    def house_rules(game):
        setup = site.http.get("/api/setup", params={"game": game}).json()
        return {variant["key"] for variant in setup["variants"]}

    assert "glass-eights" in house_rules("shiesta") - house_rules("cquence")
    assert "forced-ones" in house_rules("cquence-teams") - house_rules("hearts")
    assert set().union(*map(house_rules, bundled_games())) == set(bundled_variants())


def test_players_options_and_house_rules_reach_the_game(site):
    token = site.open(
        "shiesta", [None, "random", "advised"], options={"packs": "2"}, variants=["jokers"]
    )
    with site.sit(token) as player:
        assert sum(zone["size"] for zone in player.frame["view"]["zones"].values()) > 104
        assert [seat["bot"] for seat in player.table["seats"]] == [None, "random", "advised"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"game": "nothing"}, "no rules called"),
        ({"game": str(bundled_games()["hearts"])}, "no rules called"),
        ({"variants": [str(bundled_variants()["jokers"])]}, "no rules called"),
        ({"variants": "jokers"}, "list of names"),
        ({"options": {"packs": 9}}, "packs"),
        ({"options": {"packs": [1]}}, "whole number"),
        ({"seats": [{}] * 9}, "players"),
        ({"seats": None}, "seats"),
        ({"seats": [1, 2, 3]}, "name"),
        ({"seats": [{"bot": "random"}] * 3}, "to a person"),
        ({"seats": [{}, {}, {"bot": "json:loads"}]}, "The bots here are"),
        ({"seats": [{}, {}, {"name": "x" * 25}]}, "24 characters"),
    ],
)
def test_a_wrong_table_is_refused_with_its_reason(site, change, reason):
    response = site.http.post("/api/tables", json={"game": "shiesta", "seats": [{}] * 3, **change})
    assert response.status_code == 400
    assert reason in response.json()["error"]


@pytest.mark.parametrize("body", ["", "{", "[" * 5000, "7", '{"game": "\\ud800", "seats": []}'])
def test_a_body_that_is_no_request_is_refused(site, body):
    assert site.http.post("/api/tables", content=body).status_code == 400


def test_names_are_tidied_and_told_apart(site):
    seats = [{"name": " Café\n"}, {"name": "Cafe\u0301"}, {"name": "\x1b[2J"}, {"bot": "random"}]
    token = site.http.post("/api/tables", json={"game": "shiesta", "seats": seats}).json()["token"]
    names = site.http.get(f"/api/seats/{token}").json()["names"]
    assert names == ["Café", "Café 2", "\ufffd[2J", "Cedar"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "cards.test", "Origin": "https://cards.test"}, 200),
        ({"Host": "other.test"}, 403),
        ({"Host": "localhost.other.test"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(site, headers, status):
    response = site.http.get("/", headers=headers)
    assert response.status_code == status
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_a_server_on_a_network_goes_by_any_address_but_not_by_any_name():
    guard = Guard(None, [], any_address=True)
    assert guard.objection(Headers({"host": "192.0.2.1:8000"})) is None
    assert "--allow-host" in guard.objection(Headers({"host": "other.test:8000"}))


@pytest.mark.parametrize(
    ("allowed", "host", "origin", "accepted"),
    [
        ("Cards.test:8443", "cards.test:8443", "https://cards.test:8443", True),
        ("cards.test:8443", "cards.test", "https://cards.test:8443", True),
        ("cards.test:8443", "127.0.0.1:8000", "https://cards.test:8443", True),
        ("cards.test:443", "127.0.0.1:8000", "https://cards.test", True),
        ("https://cards.test/play/", "cards.test", "https://cards.test", True),
        ("cards.test", "cards.test:8443", "https://cards.test:8443", True),
        ("bücher.test:8443", "xn--bcher-kva.test:8443", None, True),
        ("[2001:db8::1]:8443", "[2001:db8::1]:8443", None, True),
        ("2001:db8::1", "[2001:db8::1]:8443", None, True),
        ("cards.test:8443", "cards.test:9000", None, False),
        ("cards.test:8443", "other.test:8443", None, False),
        ("cards.test:8443", "cards.test:8443", "https://cards.test:9000", False),
        ("cards.test:8443", "cards.test:8443", "https://cards.test", False),
        ("cards.test:443", "127.0.0.1:8000", "http://cards.test", False),
        ("cards.test", "cards.test", "https://cards.test:9000", False),
        ("127.0.0.1", "127.0.0.1:8000", "http://127.0.0.1", False),
    ],
)
def test_an_allowed_host_may_have_a_port(allowed, host, origin, accepted):
    headers = Headers({"host": host} | ({"origin": origin} if origin else {}))
    assert (Guard(None, [allowed], any_address=False).objection(headers) is None) == accepted


def test_a_socket_from_another_origin_is_refused(site):
    token = site.open(*KUHN)
    with pytest.raises(InvalidStatus), site.socket(token, origin="http://other.test"):
        pass
    with site.socket(token, origin=site.url) as connection:
        assert json.loads(connection.recv(PATIENCE))["type"] == "table"


def test_only_the_host_is_told_the_other_links(site):
    token = site.open("shiesta", ["random", None, None, None])
    with site.sit(token) as host:
        tokens = [invitation["token"] for invitation in host.table["invitations"]]
    assert len({token, *tokens}) == 3
    assert all(len(one) >= 24 for one in tokens)
    with site.sit(tokens[0]) as guest:
        assert guest.table["seat"] == 2
        assert not any(other in text for other in (token, tokens[1]) for text in guest.heard)
    assert site.http.delete(f"/api/seats/{tokens[0]}").status_code == 403


def test_an_unknown_token_gets_nothing(site):
    for path in ("", "/rules", "/saved", "/replay/0"):
        assert site.http.get(f"/api/seats/unknown{path}").status_code == 404
    with site.socket("unknown") as connection:
        assert close_code(connection) == 4404


def test_stale_illegal_and_out_of_turn_moves_change_nothing(site):
    with site.sit(site.open("shiesta", [None, None, None])) as host:
        with site.sit(host.table["invitations"][0]["token"]) as guest:
            assert "not your turn" in guest.move("ready")["text"]
            guest.send("again")
            assert "Only the host" in guest.until("error")["text"]
        swap = host.moves()[0]
        assert host.move(swap)["at"] == 1
        assert "moved on" in host.move("ready", at=0)["text"]
        assert "earlier game" in host.move("ready", number=7)["text"]
        assert host.move("play 9 2")["type"] == "error"
        for nonsense in ("", "[", "[]", b"\xff"):
            host.socket.send(nonsense)
            host.until("error")
        for fields in (
            {"card": "c:99:hand.0", "zone": None},
            {"card": "", "zone": "x"},
            {"card": 1},
        ):
            host.send("why", **fields)
            host.until("error")
        assert host.move(" READY ")["at"] == 2


def test_large_messages_are_refused(site):
    assert site.http.post("/api/tables", content=" " * (MESSAGE_BYTES + 1)).status_code == 413
    with site.sit(site.open(*KUHN)) as player:
        player.socket.send(" " * (MESSAGE_BYTES + 1))
        assert close_code(player.socket) == 1009


def test_a_seat_keeps_only_its_newest_pages(site):
    token = site.open(*KUHN)
    with ExitStack() as stack:
        pages = [stack.enter_context(site.sit(token)) for _ in range(PAGES_PER_SEAT + 1)]
        assert close_code(pages[0].socket) == 4409
        pages[-1].move(pages[-1].moves()[0])
        assert pages[1].until("frame")["at"] == 1


def test_tables_are_limited_and_finished_ones_make_room(tmp_path):
    with serving(tmp_path, max_tables=2) as site:
        first, second = site.open(*KUHN), site.open(*KUHN)
        assert site.ask_for(*KUHN).status_code == 429
        with site.sit(second) as player:
            player.play_out(random.Random(1))
            assert site.ask_for(*KUHN).status_code == 429
        # The server may not yet have seen the socket close.
        deadline = time.monotonic() + PATIENCE
        while (answer := site.ask_for(*KUHN)).status_code == 429 and time.monotonic() < deadline:
            time.sleep(0.02)
        assert answer.status_code == 201
        third = answer.json()["token"]
        assert site.http.get(f"/api/seats/{second}").status_code == 404
        with site.sit(first) as player:
            assert site.http.delete(f"/api/seats/{first}").status_code == 200
            assert close_code(player.socket) == 4404
        assert site.open(*KUHN) != third
        assert len(list(tmp_path.glob("*.jsonl"))) == 2


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        (["sheista"], 1, "shiesta"),
        (["shiesta", "--players", "9"], 2, "players"),
        (["--players", "3"], 2, "need a GAME"),
        (["--bot", "clever"], 1, "no bot called"),
        (["--allow-host", "cards.test:tls"], 2, "NAME:PORT"),
        (["--host", ""], 2, "needs an address"),
        (["--port", "0", "--store", rulekit.__file__], 2, "cannot keep tables"),
    ],
)
def test_the_command_refuses_a_wrong_start(arguments, status, reason, capsys):
    assert main(["serve", *arguments]) == status
    assert reason in capsys.readouterr().err


def test_a_port_or_a_store_in_use_is_refused(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1]), "--store", str(tmp_path)]) == 2
    assert "--port" in capsys.readouterr().err
    with serving(tmp_path):
        assert main(["serve", "--port", "0", "--store", str(tmp_path)]) == 2
    assert "another server" in capsys.readouterr().err


def test_requests_sent_just_before_the_socket_closes_are_carried_out(tmp_path, monkeypatch):
    async def handle_late(room, page, request):
        # By then the socket has closed, and an answer has failed to go out on it.
        await run_in_threadpool(closed.wait, PATIENCE)
        page.send({"type": "beat"})
        await asyncio.sleep(0.05)
        await handle(room, page, request)
        handled.set()

    closed, handled, handle = threading.Event(), threading.Event(), Room.handle
    monkeypatch.setattr(Room, "handle", handle_late)
    with serving(tmp_path) as site:
        with site.sit(token := site.open("kuhn-poker", [None, None])) as player:
            player.send("move", move="bet")
        closed.set()
        assert handled.wait(PATIENCE)
        with site.sit(token) as player:
            assert player.frame["at"] == 1
