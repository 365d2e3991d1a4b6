"""The result of each deal: what it holds, what it keeps back, and for whom play waits."""

import asyncio
import json

import pytest

from rulekit.bots import seat_bots
from rulekit.live import whole_move
from rulekit.narrate import narrate
from rulekit.table.match import Match
from rulekit.table.sheets import ScoreSheet
from tests.support.games import GAMES, bundled, load_text
from tests.support.live import Guest, room_for, run_simulated
from tests.support.table import store_table

NAMES = [f"P{seat}" for seat in range(9)]
SHORT = {"cquence": {"stock_size": 2}, "cquence-teams": {"stock_size": 1}}
SHORT |= {"oh-hell": {"most_cards": 2}}
RULES = """
rulekit: 1
players: 3
ranks: [1, 2, 3, 4, 5, 6]
zones: {stock: {seen_by: nobody}, hand: {per: player, seen_by: owner}}
deal: {from: stock, each_player: {hand: 1}}
vars: {points: {per: player, start: 0}}
answers: {object: {do: add 1 to me.points}}
phases:
  play:
    actions:
      wait: {advice: 1}
      score: {do: [add 2 to me.points, redeal]}
      twice: {do: [add 2 to me.points, redeal, redeal, add 1 to me.points, redeal]}
      dare: {do: [add 2 to me.points, redeal, invite next to object]}
      risk: {do: [invite me to object, redeal]}
      gather: {do: [add 3 to me.points, goto dealing]}
      finish: {do: [add 4 to me.points, redeal, end game]}
  dealing:
    enter: [move me.hand to stock, deal 1 from stock to me.hand]
    exits: {dealt: {goto: play}}
ending: {score: player.points}
"""


def told(sheet, game, seat):
    def picture(view):
        return view.to_json()

    return sheet.told(seat, lambda seen: narrate(seen, game.program, NAMES), picture)


def story(deal):
    return " ".join("".join(piece["text"] for piece in line["pieces"]) for line in deal["log"])


def make(sheet, state, move):
    before = state.copy()
    sheet.record(before, before.player, state.apply(move), state.copy())


def after(game, *moves, position=None):
    state = game.new(1, position)
    sheet = ScoreSheet(state.copy())
    for move in moves:
        make(sheet, state, move)
    return sheet


@pytest.mark.parametrize("name", GAMES)
def test_a_bundled_games_deal_ends_with_its_scores_and_the_reasons(name):
    game = bundled(name).configured(options=SHORT[name]) if name in SHORT else bundled(name)
    state, bots = game.new(3), seat_bots("advised", game, 1)
    sheet = ScoreSheet(state.copy())
    if not told(sheet, game, 0)["several"]:
        assert "single_deal" not in game.options
        return
    while len(sheet.totals) == 1:
        make(sheet, state, whole_move(state, state.player, bots[state.player].choose))
    assert sheet.totals[1] == state.scores != sheet.totals[0]
    for seat in range(game.players):
        [deal] = told(sheet, game, seat)["deals"]
        # The file gives the figures itself, and every seat hears them.
        assert len(deal["log"]) > 1 and ": now " not in story(deal)
        assert "(hidden)" not in story(deal)


@pytest.mark.parametrize(
    ("moves", "totals", "stories"),
    [
        (["wait"], [], []),
        (["score"], [[2, 0, 0]], ["P0 scores. Points: now 2 for P0."]),
        (["twice"], [[2, 0, 0], [3, 0, 0]], ["P0: twice. Points: now 2 for P0.", "Points: now 3"]),
        (["risk", "object"], [[1, 0, 0]], ["P0: risk. P0: object. Points: now 1 for P0."]),
        (["finish"], [[4, 0, 0]], ["P0 finishes. Points: now 4 for P0."]),
        (["gather"], [], []),
    ],
)
def test_which_moves_end_a_deal(moves, totals, stories):
    game = load_text(RULES)
    sheet = after(game, *moves)
    assert sheet.totals[1:] == totals
    found = [story(deal) for deal in told(sheet, game, 1)["deals"]]
    assert len(found) == len(stories) and all(map(str.startswith, found, stories))


def test_a_phase_that_deals_by_hand_can_say_so():
    game = load_text(RULES.replace("  dealing:\n", "  dealing:\n    starts_deal: true\n"))
    assert after(game, "wait", "gather").totals[1:] == [[0, 3, 0]]


def test_a_result_holds_no_unseen_card_and_no_secret_score():
    secret = RULES.replace("start: 0}", "start: 0, seen_by: owner}")
    game = load_text(secret)

    def result(seat, card, points):
        zones = {"hand.0": [card], "hand.1": ["5"], "hand.2": ["6"]}
        sheet = after(game, "score", position={"zones": zones, "vars": {"points.0": points}})
        return json.dumps(told(sheet, game, seat))

    assert result(1, "1", 10) == result(1, "2", 20)
    assert result(0, "1", 10) != result(0, "2", 10) != result(0, "2", 20)


def test_a_restart_keeps_the_score_sheet_and_shows_only_a_result_that_is_still_news(tmp_path):
    match = store_table(tmp_path, load_text(RULES))
    for move, unread in ("score", True), ("wait", False):
        match.play(match.state.player, move)
        sheet = Match.resume(*match.journal.read(), match.journal).welcome(2)["sheet"]
        assert (sheet["totals"], sheet["unread"]) == ([[0, 0, 0], [2, 0, 0]], unread)


async def seated(match, reads):
    table, guests = room_for(match), []
    for seat, reading in reads.items():
        guests.append(await Guest(table, seat).join())
        guests[-1].page.reads = reading
    return table, guests


@pytest.mark.parametrize("way", ["reads", "leaves", "is passed over", "never could read"])
def test_bots_wait_until_the_last_person_present_is_done(tmp_path, monkeypatch, way):
    match = store_table(tmp_path, load_text(RULES), bots=[None, "advised", None])

    async def scenario():
        table, (first, last) = await seated(match, {0: True, 2: way != "never could read"})
        await first.send("move", move="score")
        await first.send("read", deal=0)
        await asyncio.sleep(60)
        assert match.at == 1
        await first.send("read", deal=1)
        await asyncio.sleep(60)
        if way != "never could read":
            assert (match.at, first.last("present")["reading"]) == (1, [2])
        if way == "reads":
            await last.send("read", deal=1)
        elif way == "leaves":
            table.leave(last.page)
        elif way == "is passed over":
            await first.send("read", deal=1, everyone=True)
        await asyncio.sleep(60)
        assert match.at == 2
        assert match.welcome(2)["sheet"]["unread"] == (way != "reads")

    run_simulated(monkeypatch, scenario())


def test_an_invitation_behind_a_result_gets_its_whole_time(tmp_path, monkeypatch):
    match = store_table(tmp_path, load_text(RULES))

    async def scenario():
        _, (first, invited) = await seated(match, {0: False, 1: True})
        await first.send("move", move="dare")
        await asyncio.sleep(60)
        await invited.send("read", deal=1)
        await asyncio.sleep(match.header.wait)
        assert match.state.question and invited.last("countdown")["seconds"] >= match.header.wait
        await asyncio.sleep(60)
        assert not match.state.question

    run_simulated(monkeypatch, scenario())


def test_a_drafts_result_tells_only_its_last_round_of_picks():
    game = bundled("picnic", 2)
    state = game.new(1)
    sheet = ScoreSheet(state.copy())
    while len(sheet.totals) == 1:
        make(sheet, state, state.moves()[0])
    (deal,) = told(sheet, game, 0)["deals"]
    assert story(deal).count("P1 picks") == 1 and "P1 scores" in story(deal)
