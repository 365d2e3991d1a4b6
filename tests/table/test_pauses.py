"""Invitations, answers given together and sets, at the table."""

import asyncio
import itertools
import json
import random
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

import rulekit
from rulekit.bots import seat_bots
from rulekit.live import LiveBot
from rulekit.saves import SavedGame
from rulekit.table import room
from rulekit.table.gestures import gestures
from rulekit.table.journal import Journal
from rulekit.table.match import Match
from tests.support.live import SNAP, Guest, room_for, run_simulated, snap_position
from tests.support.pauses import KITCHEN
from tests.support.table import serve_command, serving, store_table

SAMPLE = Path(__file__).parent.parent / "formats" / "table-2.jsonl"
QUIET = 2
SEATINGS = [
    [None, None, None, None],
    [None, "advised", None, "advised"],
    [None, None, "advised", None],
    [None, "advised", "advised", "advised"],
]


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    for name, text in ("snap", SNAP), ("kitchen", KITCHEN):
        (folder / f"{name}.yaml").write_text(text)
    return {path.stem: rulekit.load(path) for path in folder.iterdir()}


async def seated(match, pace=1):
    table = room_for(match, pace)
    return {n: await Guest(table, n).join() for n, s in enumerate(match.header.seats) if s.token}


def twin_positions(seed):
    """They differ in the quiet seat's hand alone, which can match a card only in the first."""
    chance = random.Random(seed)
    cards = [f"{rank}{suit}" for rank in range(1, 6) for suit in "CDHS"]
    chance.shuffle(cards)
    stock, hands = cards[:8], [cards[8 + 3 * seat : 11 + 3 * seat] for seat in range(4)]
    unable = [*hands[:QUIET], ["6C", "6D", "6H"], *hands[QUIET + 1 :]]
    return snap_position(stock, *hands), snap_position(stock, *unable)


async def overheard(match, seed):
    """All that the other people are sent, and when; and how often the quiet seat could answer."""
    guests, chances = await seated(match), set()

    async def behave(guest):
        chance = random.Random(f"{seed} {guest.seat}")
        # It looks up at its own moments, which nothing that happens can shift.
        for tick in itertools.count(1):
            await asyncio.sleep(tick * 0.7 + guest.seat / 100 - asyncio.get_running_loop().time())
            acts, reloads, which = chance.random() < 0.3, chance.random() < 0.05, chance.random()
            if match.state.over:
                return
            if len(match.state.view(QUIET).moves()) > 1:
                chances.add(match.at)
            if reloads:
                await guest.join()
            if acts and (moves := guest.moves):
                which = -1 if guest.seat == QUIET else int(which * len(moves))
                await guest.send("move", move=moves[which])

    await asyncio.gather(*map(behave, guests.values()))
    return [guest.heard for seat, guest in guests.items() if seat != QUIET], len(chances)


def compare_twins(folder, monkeypatch, game, bots, seed):
    (able, could), (unable, could_not) = (
        run_simulated(monkeypatch, overheard(store_table(folder, game, 1, position, bots), seed))
        for position in twin_positions(seed)
    )
    assert could > could_not == 0
    return able, unable


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("bots", SEATINGS, ids=lambda bots: "".join("PB"[bool(b)] for b in bots))
def test_a_decline_cannot_be_told_from_being_unable(tmp_path, monkeypatch, games, bots, seed):
    able, unable = compare_twins(tmp_path, monkeypatch, games["snap"], bots, seed)
    assert able == unable


def _tell_everyone(patch):
    show = room.Room._show
    patch.setattr(
        room.Room, "_show", lambda self, match, news, _: show(self, match, news, range(4))
    )


@pytest.mark.parametrize(
    ("plant", "bots"),
    [
        (lambda patch: patch.setattr(SavedGame, "made_patient", lambda game: game), SEATINGS[3]),
        (lambda patch: patch.setattr(room, "is_secret_invitation", lambda _: False), SEATINGS[1]),
        (_tell_everyone, SEATINGS[0]),
    ],
    ids=["no wait for the unable", "a decline ends the wait", "a frame for each decline"],
)
def test_the_comparison_notices_a_leak(tmp_path, monkeypatch, games, plant, bots):
    plant(monkeypatch)
    twins = (compare_twins(tmp_path, monkeypatch, games["snap"], bots, seed) for seed in range(3))
    assert any(able != unable for able, unable in twins)


def snap(folder, game, bots=None):
    """Seat 0 will turn up the 1C. Seats 2 and 3 can match it."""
    position = snap_position(["5C", "5D", "1C"], ["2C"], ["3C"], ["1D", "4C"], ["1H"])
    return store_table(folder, game, 1, position, bots)


def test_the_first_in_order_wins_an_invitation_when_it_lapses(tmp_path, monkeypatch, games):
    async def scenario():
        guests = await seated(snap(tmp_path, games["snap"]), pace=0)
        assert "Only the host" in (await guests[1].send("wait", seconds=9))["text"]
        assert "from 1 to 300" in (await guests[0].send("wait", seconds=0))["text"]
        await guests[0].send("wait", seconds=9)
        assert (await guests[0].send("move", move="flip"))["seconds"] == 9
        assert [guest.moves for guest in guests.values()] == [
            [], [], ["match 1D", "decline"], ["match 1H", "decline"]
        ]  # fmt: skip
        assert (await guests[3].send("move", move="match 1H"))["chosen"] == "match 1H"
        assert "ranks differ" in (await guests[2].send("move", move="match 4C"))["text"]
        await guests[2].send("move", move="match 1D")
        await asyncio.sleep(20)
        return guests[0].heard[-1]

    when, frame = run_simulated(monkeypatch, scenario())
    assert (when, frame["view"]["zones"]["pile"]["cards"]) == (9, ["1C", "1D"])
    assert Journal(next(tmp_path.glob("*.jsonl"))).read()[0].wait == 9


def test_an_answer_without_arguments_has_a_button_and_the_cards_that_it_lays(tmp_path):
    fitting = "list(c for c in me.hand if c.rank == pile.top.rank)"
    head, _, rest = SNAP.partition("    choose: {card: me.hand}")
    answer = f"    when: {fitting}\n    do: move {fitting} to pile\n"
    (tmp_path / "rules.yaml").write_text(head + answer + rest[rest.index("phases:") :])
    state = snap(tmp_path, rulekit.load(tmp_path / "rules.yaml")).state
    state.apply("flip")
    found = [(g["move"], g["steps"], g["button"]) for g in gestures(state.view(3), 3)]
    assert found == [("match", [["c:0:hand.3"]], True), ("decline", [], True)]


def test_a_person_alone_need_not_wait_after_declining(tmp_path, monkeypatch, games):
    async def scenario():
        match = snap(tmp_path, games["snap"], ["advised", "advised", "advised", None])
        guest = (await seated(match, pace=0))[3]
        await asyncio.sleep(1)
        return await guest.send("move", move="decline")

    assert run_simulated(monkeypatch, scenario())["view"]["question"] is None


def test_a_bot_that_is_late_for_a_secret_invitation_follows_the_advice(tmp_path, games):
    state, release = snap(tmp_path, games["snap"]).state, threading.Event()
    state.apply("flip")

    def slow(view, _):
        release.wait(60)
        return "decline"

    bot = LiveBot(seat_bots(slow, state.game, 1)[3])
    assert bot.move(state, 0.01) == "match 1H"
    release.set()
    assert bot.move(state, 60) == "decline"


def test_the_order_of_answers_given_together_changes_nothing(tmp_path, monkeypatch, games):
    async def scenario(order):
        guests = await seated(store_table(tmp_path, games["kitchen"]))
        for seat in order:
            others = [guest for guest in guests.values() if guest.seat != seat]
            before = [len(guest.heard) for guest in others]
            await guests[seat].send("move", move=f"bid {seat}")
            assert (before == [len(guest.heard) for guest in others]) == (seat != order[-1])
        return [guest.last("frame") for guest in guests.values()]

    first, *rest = (
        run_simulated(monkeypatch, scenario(o)) for o in itertools.permutations(range(3))
    )
    assert [first[0]["view"]["scores"], *rest] == [[0, 1, 2], *[first] * 5]


def melding(folder, game):
    zones = {"hand.0": ["1C", "2C", "3C", "4C", "5D"], "hand.1": ["1H", "2H"], "hand.2": ["3H"]}
    match = store_table(folder, game, 1, {"phase": "play", "zones": zones, "rest": "down.0"})
    assert match.state.question is None
    return match


def test_a_set_is_checked_card_by_card_and_stored_as_one_move(tmp_path, monkeypatch, games):
    match = melding(tmp_path, games["kitchen"])

    async def scenario():
        guest = (await seated(match))[0]

        async def after(*places):
            answer = await guest.send("set", cards=[f"c:{place}:hand.0" for place in places])
            moves = [gesture["move"] for gesture in answer.get("gestures", ())]
            return moves or answer.get("text") or answer["refusal"]["rule"]

        assert await after(2) == ["meld 1C ...", "meld 2C ...", "meld 4C ..."]
        assert await after(2, 0) == ["meld 1C 3C", "meld 2C ...", "meld 4C ..."]
        assert await after(2, 0, 3) == ["meld 1C 3C 4C"]
        assert await after(0, 4) == "suited"
        assert await after(0, 0) == await after(9) == await after() == "There is no such card."
        assert "whole" in (await guest.send("move", move="meld 1C ..."))["text"]
        await guest.send("move", move="meld 3c 1c")

    run_simulated(monkeypatch, scenario())
    assert Journal(match.journal.path).read()[1] == ["meld 1C 3C"]


def test_a_table_killed_in_a_pause_resumes_there(tmp_path, games):
    snap(tmp_path, games["snap"]).amend(wait=300)
    with serve_command(tmp_path) as site, site.sit("seat-0") as first, site.sit("seat-3") as last:
        first.move("flip")
        last.moves()
        last.move("match 1H")
        site.process.kill()
    with serving(tmp_path) as site, site.sit("seat-2") as other, site.sit("seat-3") as last:
        assert other.moves() == ["match 1D", "decline"]
        assert (last.frame["chosen"], last.frame["gestures"]) == ("match 1H", [])
        assert last.frame["seconds"] > 200


def test_a_table_of_format_2_is_played_to_its_end_and_downloaded(tmp_path, monkeypatch):
    journal = Journal(Path(shutil.copy(SAMPLE, tmp_path)))
    match = Match.resume(*journal.read(), journal)
    assert (match.header.wait, match.chosen) == (8, {3: "match 1H"})

    async def scenario():
        guests = await seated(match)
        while not match.state.over:
            await asyncio.sleep(1)
            for guest in (guest for guest in guests.values() if guest.moves == ["flip"]):
                await guest.send("move", move="flip")

    run_simulated(monkeypatch, scenario())
    saved = SavedGame.from_json(json.loads(json.dumps(match.saved())))
    assert saved.state().position()["zones"]["pile"] == ["1C", "1H", "5D", "5C"]
    assert match.replay(0, 2)["view"]["zones"]["pile"]["cards"] == ["1C", "1H"]


def test_a_set_is_clicked_together_and_the_next_seat_is_asked(tmp_path, games, visit):
    melding(tmp_path, games["kitchen"])
    with serving(tmp_path) as site:
        player, asked = (visit(site).sit(f"seat-{seat}") for seat in range(2))
        for place in 0, 4:
            player.click(f"c:{place}:hand.0")
        expect(player.page.locator("#note.refusal")).to_contain_text("suit")
        for place in 4, 2:
            player.click(f"c:{place}:hand.0")
        player.page.click('#choices [value="meld 1C 3C"]')
        expect(player.page.locator("#prompt")).to_have_text("P1 is asked to pay or dump.")
        expect(asked.page.locator("#prompt")).to_contain_text("You are asked to pay or dump.")
        asked.click("c:1:hand.1")
        asked.page.click('#choices [value="pay 2H"]')
        expect(player.page.locator('[data-spot="z:hand.0"] .card')).to_have_count(4)
