"""Two rules that went wrong in silence when a phase stood in for the pause."""

import pytest

import rulekit
from tests.support.games import load_text

CUT_IN = """
rulekit: 1
extends: shiesta
answers:
  cut_in:
    when: pile and size(of_rank(pile.top.rank)) == 2
    do:
      - run lay(of_rank(pile.top.rank))
      - give turn to next
effects:
  eight:
    after: lay
    when: pile.top.rank == 8
    do: skip
  cutting:
    after: lay
    do: later invite others to cut_in
"""
AIM = """
rulekit: 1
players: 2
ranks: [1, 2, 3, 4, 5]
deck: {pack: {copies: 4}}
zones:
  stock: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
deal: {from: stock, each_player: {hand: 5}}
answers:
  target: {}
phases:
  play:
    turn_start: deal 1 from stock to me.hand
    actions:
      cast:
        do: [ask me to target, keep turn]
      done: {}
ending: {max_moves: 20}
"""


@pytest.mark.parametrize(
    ("moves", "then"),
    [
        (["play 6 1"], 1),
        (["play 9 1", "decline"], 1),
        (["play 8 1", "decline"], 2),
        (["play 9 1", "cut_in"], 3),
    ],
)
def test_the_turn_goes_on_after_an_invitation_and_a_skip_stands(tmp_path, moves, then):
    path = tmp_path / "cut-in.yaml"
    path.write_text(CUT_IN)
    hands = [["4C", "6C", "8C", "9C"], ["KC"], ["8H", "8S", "9H", "9S"], ["KH"]]
    zones = {f"hand.{seat}": cards for seat, cards in enumerate(hands)} | {"pile": ["5H"]}
    position = {"phase": "play", "vars": {"opened": True}, "zones": zones, "rest": "burned"}
    state = rulekit.load(path, players=4).new(1, position)
    for move in moves:
        state.apply(move)
    assert (state.question, state.player) == (None, then)


def test_a_choice_inside_a_turn_does_not_start_the_turn_again():
    state = load_text(AIM).new(1)
    state.apply("cast")
    state.apply("target")
    assert (state.question, state.player) == (None, 0)
    assert len(state.position()["zones"]["hand.0"]) == 6
