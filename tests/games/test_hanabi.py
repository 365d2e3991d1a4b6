"""Hanabi's advice, and how its moves are made at the table. tests/lockstep/ has its rules."""

from statistics import mean

from rulekit.table.gestures import gestures
from rulekit.wasm import Machine
from tests.support.games import bundled


def test_the_advice_scores_respectably():
    scores = Machine(bundled("hanabi").program).play_batch(1, 0, 200, ["advised"] * 3).scores
    assert mean(scores) > 18


def test_a_hint_begins_with_a_card_that_it_names_and_a_play_with_a_back():
    zones = {"hand.0": ["5W", "2B"], "hand.1": ["1R", "3G", "1G"], "hand.2": ["1Y"]}
    state = bundled("hanabi").new(1, {"zones": zones, "rest": "stock"})
    steps = {each["move"]: each["steps"] for each in gestures(state.view(0), 0)}
    assert steps["hint_colour 1 green"] == [["c:1:hand.1", "c:2:hand.1"]]
    assert steps["hint_number 1 1"] == [["c:0:hand.1", "c:2:hand.1"]]
    assert steps["play 1"] == [["c:1:hand.0"]]
