"""People come and go: stand-ins, hosting, the invitation link and changes of seats."""

import asyncio
import json
import socket

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.uri import parse_uri

import rulekit
from rulekit.cli import main
from rulekit.table import server
from rulekit.table.journal import Journal
from rulekit.table.match import Match
from tests.support.evening import SHOUT, open_table, play, presence, serving_shout, tokens_of
from tests.support.live import SNAP, Guest, room_for, run_simulated, snap_position
from tests.support.table import store_table

OPEN = {"open": True}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving_shout(folder := tmp_path_factory.mktemp("people"), grace=0) as site:
        site.store = folder / "tables"
        yield site


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    for name, text in ("shout", SHOUT), ("snap", SNAP):
        (folder / f"{name}.yaml").write_text(text)
    return rulekit.load(folder / "shout.yaml", 3), rulekit.load(folder / "snap.yaml")


def join_key(player):
    return json.loads(player.heard[-1])["join"]


def claim(site, key, seat, name="", number=0):
    wish = {"number": number, "seat": seat, "name": name}
    return site.http.post(f"/api/invitations/{key}", json=wish)


def test_a_reload_costs_neither_the_seat_nor_the_hosting(tmp_path, monkeypatch, games):
    async def scenario():
        table = room_for(store_table(tmp_path, games[0]))
        host, first, second = [await Guest(table, seat).join() for seat in (0, 2, 1)]
        table.leave(host.page)
        await asyncio.sleep(4)
        assert "away" in (await first.send("stand_in", seat=0))["text"]
        assert "Only the host" in (await first.send("again"))["text"]
        await asyncio.sleep(2)
        assert (first.last("present")["host"], first.last("present")["away"]) == (2, [0])
        assert "Only the host" in (await second.send("again"))["text"]
        await first.send("again")
        assert (first.last("table")["host"], first.last("table")["number"]) == (True, 1)
        assert "seat-" not in json.dumps(first.heard)
        table.leave(first.page)
        await asyncio.sleep(6)
        assert second.last("present")["host"] == 1
        await host.join()
        assert second.last("present")["host"] == 0
        assert "Only the host" in (await second.send("again"))["text"]

    run_simulated(monkeypatch, scenario())


@pytest.mark.parametrize(("back_after", "moves"), [(1, []), (3, ["shout 1"])])
def test_a_stand_in_outlasts_a_restart_and_stops_for_its_owner(
    tmp_path, monkeypatch, games, back_after, moves
):
    async def scenario():
        table = room_for(store_table(tmp_path, games[0]))
        guest = await Guest(table, 1).join()
        await asyncio.sleep(6)
        await guest.send("stand_in", seat=0)
        table.leave(guest.page)
        journal = Journal(table.journal.path)
        table = room_for(match := Match.resume(*journal.read(), journal))
        await Guest(table, 1).join()
        await asyncio.sleep(back_after)
        await Guest(table, 0).join()
        await asyncio.sleep(60)
        assert not Journal(journal.path).read()[0].seats[0].stand_in
        return match.moves

    assert run_simulated(monkeypatch, scenario()) == moves


def test_a_stand_in_does_not_overrule_a_decline(tmp_path, monkeypatch, games):
    position = snap_position(["5C", "5D", "1C"], ["2C"], ["3C"], ["4C"], ["1H"])
    match = store_table(tmp_path, games[1], 1, position)
    match.amend(wait=60)

    async def scenario():
        table = room_for(match)
        host, guest = [await Guest(table, seat).join() for seat in (0, 3)]
        await host.send("move", move="flip")
        await guest.send("move", move="decline")
        table.leave(guest.page)
        await asyncio.sleep(6)
        await host.send("stand_in", seat=3)
        await asyncio.sleep(90)

    run_simulated(monkeypatch, scenario())
    assert (match.state.question, match.state.position()["zones"]["pile"]) == (None, ["1C"])


def test_a_connection_that_falls_silent_counts_as_away(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "BEAT_SECONDS", 0.1)
    monkeypatch.setattr(server, "SILENCE_SECONDS", 2)
    with serving_shout(tmp_path, grace=0) as site:
        host, guest = tokens_of(site, "Ana", "Ben")
        uri = parse_uri(f"ws{site.url[4:]}/api/seats/{host}/socket")
        protocol = ClientProtocol(uri)
        protocol.send_request(protocol.connect())
        with site.sit(guest) as watcher, socket.create_connection((uri.host, uri.port)) as silent:
            silent.sendall(b"".join(protocol.data_to_send()))
            presence(watcher, seats=[0, 1], host=0)
            presence(watcher, away=[0], host=1)


def test_a_claimed_seat_has_a_key_that_only_its_owner_is_told(site):
    with site.sit(open_table(site, OPEN, OPEN, {"name": "Cy", **OPEN})) as host:
        key = join_key(host)
        listing = site.http.get(f"/api/invitations/{key}")
        assert [seat["open"] for seat in listing.json()["seats"]] == [False, True, True]
        tokens = [claim(site, key, *wish).json()["token"] for wish in [(2, ""), (1, " Cy ")]]
        presence(host, open=[])
        assert [seat["name"] for seat in host.table["seats"]] == ["Player 1", "Cy 2", "Cy"]
        assert "has taken" in claim(site, key, 1).json()["error"]
        with site.sit(tokens[0]) as guest:
            assert (guest.table["seat"], join_key(guest)) == (2, None)
        host.send("again")
        host.until("table")
    assert not any(token in text for token in tokens for text in [*host.heard, listing.text])


@pytest.mark.parametrize(
    ("wish", "reason"),
    [
        ((0,), "has taken"),
        ((2,), "has taken"),
        ((-2,), "no such seat"),
        (("1",), "needs"),
        ((1, "x" * 25), "24 characters"),
        ((1, "Ben", 7), "new game"),
    ],
)
def test_a_wrong_claim_takes_no_seat(site, wish, reason):
    with site.sit(open_table(site, "Ana", OPEN, {"bot": "random"})) as host:
        assert reason in claim(site, join_key(host), *wish).json()["error"]
        assert claim(site, join_key(host), 1).status_code == 201


def test_an_invitation_is_no_seat_and_a_seat_no_invitation(site):
    with site.sit(token := open_table(site, "Ana", OPEN)) as host:
        assert site.http.get(f"/api/seats/{join_key(host)}").status_code == 404
        assert claim(site, token, 1).status_code == 404
        assert site.http.get(f"/api/invitations/{join_key(host)}/qr?home=x").status_code == 400


def test_seats_change_between_games_and_pages_follow_their_owners(site):
    tokens = tokens_of(site, "Ana", "Ben", "Cy")
    play(site, tokens, 3, 1, 2)
    with site.sit(tokens[0]) as ana, site.sit(tokens[1]) as ben, site.sit(tokens[2]) as cy:
        cy.send("again", seats=[{"seat": 2}, {}])
        assert "Only the host" in cy.until("error")["text"]
        for seats, reason in [
            ([{"seat": 0}], "players"),
            ([{"seat": 0}, {"seat": 0}], "two seats"),
            ([{"seat": 0}, {"seat": 5}], "person's seat"),
            ([{}, {"bot": "random"}], "at least one"),
            ([{"seat": 0}, {"bot": "json:loads"}], "The bots here"),
            ("all", "list"),
        ]:
            ana.send("again", seats=seats)
            assert reason in ana.until("error")["text"]
        ana.send("again", seats=[{"seat": 2}, {"seat": 1}])
        with pytest.raises(ConnectionClosed, match="no longer yours"):
            ana.until("table")
        assert (cy.until("table")["seat"], cy.table["host"]) == (0, True)
        assert cy.table["invitations"] == []
        assert cy.until("frame")["view"]["zones"]["hand.1"]["cards"] == [None]
        assert ben.until("table")["seat"] == 1
    assert site.http.get(f"/api/seats/{tokens[0]}").status_code == 404
    play(site, [tokens[2], tokens[1]], 1, 2)
    rows = site.http.get(f"/api/seats/{tokens[1]}/games").json()["standings"]
    assert [
        (row["name"], row["wins"], row["games"], row["score"], row["seat"]) for row in rows
    ] == [
        ("Ana", 1, 1, 3, None),
        ("Ben", 1, 2, 3, 1),
        ("Cy", 0, 2, 3, 0),
    ]


def test_whoever_runs_the_server_can_list_the_links(site, tmp_path, capsys):
    with site.sit(token := open_table(site, "Zoë", OPEN, OPEN)) as host:
        taken = claim(site, key := join_key(host), 1, "Yan").json()["token"]
    assert main(["serve", "--links", "--store", str(site.store), "--port", "81"]) == 0
    home = "http://127.0.0.1:81"
    lines = f"  Zoë: {home}/seat/{token}\n  Yan: {home}/seat/{taken}\n  (open seats): {home}/join/"
    assert lines + key in capsys.readouterr().out
    assert main(["serve", "--links", "--store", str(tmp_path)]) == 2
    assert "no table" in capsys.readouterr().err
