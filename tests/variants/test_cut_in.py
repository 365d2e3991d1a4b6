"""Cutting in leaves the turn where the other rules put it, and makes no game longer."""

import pytest

from rulekit.simulate import simulate
from rulekit.testing import assert_passes
from tests.support.games import bundled
from tests.support.positions import after, held, legal, shiesta, zone

EIGHTS_SKIP = "{after: lay, when: pile.top.rank == 8, do: skip size(cards)}"
NINES_PLAY_ON = "{after: lay, when: pile.top.rank == 9 and size(cards) == 3, do: keep turn}"


@pytest.fixture(scope="module")
def house_rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "eights-and-nines.yaml"
    effects = f"effects:\n  eight: {EIGHTS_SKIP}\n  nine: {NINES_PLAY_ON}\n"
    path.write_text(f"rulekit: 1\nextends: shiesta\n{effects}", encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("moves", "player"),
    [
        (["play 8 1"], 2),
        (["play 8 2", "decline"], 3),
        # Four 8s skip four players, whoever played them.
        (["play 8 2", "cut_in"], 0),
        (["play 9 3", "decline"], 0),
        (["play 9 3", "cut_in"], 0),
    ],
)
def test_skips_and_a_kept_turn_stand(house_rules, moves, player):
    hands = {"hand_0": "8C 8D 9C 9D 9H 4C", "hand_2": "8H 8S 9S 4D"}
    state = after(shiesta("cut-in", house_rules, players=5, **hands), *moves)
    assert (state.question, state.player) == (None, player)


def test_it_passes_with_such_rules(house_rules):
    assert not assert_passes("cut-in", variants=[house_rules], games=2).warnings


def test_a_burner_who_cut_in_leads():
    state = shiesta("cut-in", "burner-leads", hand_0="9C 9D 4C", hand_2="9H 9S 4D")
    assert (after(state, "play 9 2", "cut_in").player, legal(state)) == (2, {"play 4 1"})


def test_a_burner_who_cut_in_and_went_out_hands_on_the_lead():
    stack = "cut-in", "burner-leads", "last-one-loses"
    state = shiesta(*stack, players=4, hand_0="9C 9D 4C", hand_2="9H 9S")
    assert after(state, "play 9 2", "cut_in").player == 3


def test_the_last_two_cannot_both_go_out():
    state = shiesta("cut-in", "last-one-loses", hand_0="9C 9D", hand_1="9H 9S", hand_2="")
    assert after(state, "play 9 2").winners == [0, 2]


def test_sevens_that_cut_in_reverse_play_again():
    state = shiesta("cut-in", pile="5H", hand_0="7C 7D 4C", hand_2="7H 7S 4D")
    assert (after(state, "play 7 2", "cut_in").player, zone(state, "pile")) == (1, [])


def test_glass_8s_are_cut_in_on_and_not_the_card_beneath():
    hands = {"hand_0": "8C 4C", "hand_1": "9C 9D 9S", "hand_2": "8D 8H 8S 4D"}
    state = shiesta("cut-in", "glass-eights", pile="9H", **hands)
    assert after(state, "play 8 1").actors == [2]


def test_counter_3s_that_cut_in_burn_nothing_and_leave_the_victim_the_pile():
    state = shiesta("cut-in", "counter-threes", pile="9H", hand_0="3C 3D 4C", hand_2="3H 3S 4D")
    assert held(after(state, "play 3 2", "cut_in", "pick_up"), "hand.1") == {"9H", "KS"}


def test_a_lucky_gamble_may_be_cut_in_on():
    hands = {"hand_0": "4C", "hand_2": "AD AH AS 4D"}
    state = shiesta("cut-in", "draw-gamble", pile="JH", draw="AC", **hands)
    assert zone(after(state, "gamble", "cut_in"), "pile") == []


def test_nobody_is_invited_to_an_empty_pile():
    events = shiesta("cut-in", pile="9H", hand_0="10C 4C").apply("play 10 1")
    assert "ask" not in [event.kind for event in events]


def test_it_adds_under_a_tenth_to_the_moves():
    base, cutting = (
        simulate(bundled(name), games=1000, seed=1, jobs=1).to_json()["mean_moves"]
        for name in ("four-burns", "cut-in")
    )
    assert cutting < 1.1 * base
