"""Which moves can be taken back, what that leaves on disk, and what it tells whom."""

import asyncio
import shutil

import pytest

from rulekit.table.journal import Journal
from rulekit.table.match import Match
from rulekit.table.store import Store
from tests.support.games import bundled, load_text
from tests.support.live import SNAP, Guest, room_for, run_simulated, snap_position
from tests.support.table import store_table

GAME = """
rulekit: 1
players: 3
ranks: [1, 2, 3, 4, 5, 6]
suits: [hearts, spades]
zones:
  stock: {seen_by: nobody}
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner, sorted: true}
  kitty: {per: player, seen_by: owner}
deal: {from: stock, each_player: {hand: 3}, table: {pile: 1}}
vars: {told: {start: 0}, bids: {per: player, start: 0}}
answers:
  bid: {choose: {count: 0..2}, do: set me.bids to count}
phases:
  play:
    actions:
      wait:
      think: {do: keep turn}
      take: {do: move pile to me.hand}
      hide: {choose: {card: me.hand}, do: move card to me.kitty}
      hide_two: {choose: {cards: {some: 2, from: me.hand}}, do: move cards to me.kitty}
      lay: {choose: {card: me.hand}, do: move card to pile}
      draw: {do: deal 1 from stock to me.hand}
      hand_out: {do: deal 1 from stock to next.hand}
      mix: {do: shuffle stock}
      boast: {do: set told to sum(order(c.rank) for c in me.hand)}
      spy: {do: set told to sum(order(c.rank) for c in next.hand)}
      auction: {do: ask players together to bid}
ending: {when: turns == 9}
"""
HANDS = {"hand.0": ["1H", "2H", "3H"], "hand.1": ["4H", "5H", "6H"], "hand.2": ["1S", "2S", "3S"]}
POSITION = {"zones": {**HANDS, "pile": ["4S"]}, "rest": "stock"}


@pytest.fixture(scope="module")
def game():
    return load_text(GAME)


def played(folder, game, *moves, bots=None, position=POSITION):
    match = store_table(folder, game, 1, position, bots)
    for move in moves:
        match.play(*(move if isinstance(move, tuple) else (match.state.player, move)))
    return match


def restarted(match):
    journal = Journal(match.journal.path)
    return Match.resume(*journal.read(), journal)


@pytest.mark.parametrize("move", ["wait", "think", "take", "hide 2H", "hide_two 1H 3H"])
def test_a_move_that_reveals_nothing_is_taken_back_even_after_a_restart(tmp_path, game, move):
    match = restarted(played(tmp_path, game, move))
    assert match.frame(0)["take_back"]
    assert not match.frame(1)["take_back"]
    back = match.take_back(0)
    start = game.new(1, POSITION).position()
    assert back.state.position() == restarted(back).state.position() == start


@pytest.mark.parametrize("move", ["lay 2H", "draw", "hand_out", "mix", "boast", "spy"])
def test_a_move_that_reveals_anything_to_anyone_stands(tmp_path, game, move):
    assert "revealed" in played(tmp_path, game, move).why_it_stands(0)


def test_a_move_stands_once_another_has_moved_even_if_that_is_taken_back(tmp_path, game):
    match = played(tmp_path, game, "wait", "think", "think")
    assert "Somebody else" in match.why_it_stands(0)
    match = restarted(match.take_back(1).take_back(1))
    assert match.moves == ["wait"]
    assert "Somebody else" in match.why_it_stands(0)
    assert "no move" in match.why_it_stands(1)


def test_against_bots_any_move_is_undone_and_chance_falls_as_before(tmp_path, game):
    match = played(tmp_path, game, "mix", "draw", "draw", bots=[None, "random", "random"])
    back = match.take_back(0)
    assert back.moves == []
    for move in match.moves:
        back.play(back.state.player, move)
    assert back.state.position() == match.state.position()


def test_a_backup_with_the_move_does_not_bring_it_back(tmp_path, game):
    match = played(tmp_path, game, "think")
    shutil.copy(match.journal.path, tmp_path / "backup.jsonl")
    match.take_back(0)
    assert [journal.path for _, journal in Store(tmp_path).scan([])] == [match.journal.path]


def test_a_refusal_is_the_same_whether_or_not_others_have_answered(tmp_path):
    snap, told = load_text(SNAP), set()
    position = snap_position(["5D", "1C"], ["2C"], ["3C"], ["1D"], ["1H"])
    for answers in [], [(1, "decline")], [(3, "match 1H")]:
        match = played(tmp_path, snap, "flip", *answers, position=position)
        told.add((match.why_it_stands(0), match.why_it_stands(2)))
    [(mover, _)] = told
    assert "had to answer" in mover


def test_a_sealed_answer_is_changed_unseen_and_the_others_stay(tmp_path, monkeypatch, game):
    async def scenario():
        room = room_for(played(tmp_path, game, "auction", (0, "bid 1"), (2, "bid 2")))
        guests = [await Guest(room, seat).join() for seat in range(3)]
        heard = [len(guest.heard) for guest in guests[1:]]
        await guests[0].send("take_back")
        await guests[0].send("move", move="bid 0")
        assert [len(guest.heard) for guest in guests[1:]] == heard
        await guests[1].send("move", move="bid 1")
        assert "answer" in (await guests[1].send("take_back"))["text"]
        return [guests[0].last("frame")["view"]["vars"][f"bids.{seat}"] for seat in range(3)]

    assert run_simulated(monkeypatch, scenario()) == [0, 1, 2]


def test_a_reply_to_a_move_that_was_taken_back_is_refused(tmp_path, monkeypatch, game):
    async def scenario():
        room = room_for(played(tmp_path, game, "wait"))
        first, second = [await Guest(room, seat).join() for seat in range(2)]
        await first.send("take_back")
        assert second.last("taken_back")["seat"] == 0
        await first.send("move", move="take")
        return await second.send("move", move="wait", taken_back=0)

    assert "moved on" in run_simulated(monkeypatch, scenario())["text"]


def test_a_bot_that_was_thinking_does_not_answer_an_undone_move(tmp_path, monkeypatch, game):
    async def scenario():
        room = room_for(played(tmp_path, game, bots=[None, "random", "random"]))
        guest = await Guest(room, 0).join()
        await guest.send("move", move="draw")
        await guest.send("take_back")
        await asyncio.sleep(60)
        return restarted(await room.match()).moves

    assert run_simulated(monkeypatch, scenario()) == []


def test_hearts_passes_are_taken_back_until_the_cards_arrive(tmp_path):
    match = store_table(tmp_path, bundled("hearts"))
    for count in range(1, 14):
        seat = match.state.player
        match.play(seat, str(match.state.moves()[0]))
        if count in (1, 3, 11, 12, 13):
            assert (match.why_it_stands(seat) is None) == (count < 12)


def test_a_history_outlasts_a_restart_and_loses_a_move_that_is_taken_back(tmp_path, game):
    def heard(match):
        return [event.action for event in match.state.view(2).history if event.kind == "action"]

    match = restarted(played(tmp_path, game, "hide 2H", "wait"))
    assert heard(match) == ["hide", "wait"]
    assert heard(restarted(match.take_back(1))) == ["hide"]
