"""What is typed makes the move that was meant, and the table holds what is needed to choose it."""

import itertools
import json
from pathlib import Path

import pytest

import rulekit as library
from rulekit.bots import play_out, seat_bots
from rulekit.cli.terminal.menu import Menu
from rulekit.cli.terminal.screen import Screen
from rulekit.resources import bundled_games
from tests.support.command_line import rulekit

GAME = """\
rulekit: 1
extends: standard-pack
players: 3
zones:
  stock: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
deal: {from: stock, each_player: {hand: 1}}
vars:
  trump: {type: suit}
  tally: {per: player, start: 7, layout: aside}
phases:
  start:
    enter: [set trump to hearts, goto main]
  main:
    actions: {%s}
  last:
    actions:
      ruff: {when: trump == hearts, do: end game}
ending: {when: turns == 1, score: 0}
"""
BET = "bet: {choose: {amount: 2..100}, do: goto last}"
SPOT = "flip: {choose: {spot: 0..5}, do: goto last}, pass: {do: goto last}"
BOTH = f"{BET}, lay: {{choose: {{odds: 2..5}}, do: goto last}}"
WAGER = "wager: {choose: {amount: 1..9, side: suits}, do: goto last}"
RAISE = "pass: {do: goto last}, raise: {choose: {amount: %s}, do: goto last}"
LARGE = RAISE % "{from: 1..20000, usual: [1, 600, 20000]}"
STEPPED = RAISE % "0..900}, require: {round: amount % 5 == 0 or amount < 600"
PRIEST = "priest: {choose: {target: players}, do: goto last}"


def play(actions, *typed):
    Path("game.yaml").write_text(GAME % actions)
    result = rulekit("play", "game.yaml", "--seed", 1, "--save", "game.json", typed=typed)
    assert result.status == 0, result.err
    return result.out, json.loads(Path("game.json").read_bytes())["moves"][:1]


@pytest.mark.parametrize(
    ("actions", "typed", "move"),
    [
        (BET, "10", "bet 10"),
        (BET, "100", "bet 100"),
        (SPOT, "0", "flip 0"),
        (SPOT, "1", "flip 1"),
        (SPOT, "6", "pass"),
        (BOTH, "10)", "bet 11"),
        (WAGER, "1", "wager 1 clubs"),
        (LARGE, "1234", "raise 1234"),
        (LARGE, "ra 1234", "raise 1234"),
        (LARGE, "1)", "pass"),
        (PRIEST, "priest seat 1", "priest 1"),
        (PRIEST, "priest (Seat 2)", "priest 2"),
        (PRIEST, "Seat 1", "priest 1"),
    ],
)
def test_the_move_that_was_meant(actions, typed, move):
    assert play(actions, typed)[1] == [move]


@pytest.mark.parametrize(
    ("actions", "typed", "answer"),
    [
        (BET, "1", "must be 2 to 100, not 1"),
        (BET, "bet 500", "must be 2 to 100, not 500"),
        (BOTH, "10", "Which do you mean?"),
        (WAGER, "5", "Which do you mean?"),
        (LARGE, "1", "as `1)`, or a whole move, as `raise 1`"),
        (LARGE, "20001", "must be 1 to 20000, not 20001"),
        (LARGE, "raise", "raise AMOUNT  1 to 20000; usually 1, 600 or 20000"),
        (LARGE, "help", "raise 20000"),
        (STEPPED, "table", "raise AMOUNT  0 to 600 or 605 to 900 in steps of 5"),
    ],
)
def test_no_move_is_made_in_doubt(actions, typed, answer):
    shown, moves = play(actions, typed)
    assert answer in shown and moves == []


@pytest.mark.parametrize("name", bundled_games())
def test_a_bare_1_is_the_first_move_listed_in_the_bundled_games(name):
    game = library.load(name)
    state, screen = game.new(1), Screen(game.program)
    for _ in itertools.islice(play_out(state, seat_bots("random", game, 1)), 12):
        if state.over or (state.why_not("bid 1") and state.phase == "bidding"):
            continue
        menu = Menu(state.view(state.player), screen)
        if all(move.arguments == (str(n),) and n > 1 for n, move in menu.by_number.items()):
            # Bets of 10 and 20 have those numbers, so a bare 1 is no move.
            continue
        assert menu.by_number[1] == menu.moves[0]
        assert menu.starting_with(1) in ([], [menu.moves[0]])


def test_every_var_is_on_the_table_unless_it_is_aside():
    opening, _, table = play(BET)[0].partition("move 1")
    assert "Trump: now hearts." in opening
    assert "trump hearts" in table and "tally" not in table


def test_a_hint_looks_ahead_where_the_rules_give_no_advice():
    actions = "lose: {do: add 1 to next.tally}, win: {do: add 1 to me.tally}"
    Path("game.yaml").write_text(GAME.replace("score: 0", "score: player.tally") % actions)
    assert "Try 2) win" in rulekit("play", "game.yaml", typed=["hint"]).out
