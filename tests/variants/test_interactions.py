"""What stacked house rules do where they meet, as docs/variants.md lists it."""

import pytest

from tests.support.positions import after, cquence, held, legal, shiesta, zone


def test_a_glass_8_shows_a_joker_without_reversing_again():
    state = shiesta("glass-eights", "jokers", pile="AH joker", hand_0="8C 5C", hand_1="4C 7C")
    assert (after(state, "play 8 1").player, legal(state)) == (1, {"play 4 1", "play 7 1"})


def test_a_glass_8_does_not_let_a_10_at_a_7():
    state = shiesta("glass-eights", "no-ten-on-seven", pile="7H 8H", hand_0="10C 4C")
    assert state.why_not("play 10 1").name == "no_ten_on_seven"


def test_a_joker_lets_a_10_at_a_7():
    state = shiesta("jokers", "no-ten-on-seven", pile="7H joker", hand_0="10C")
    assert legal(state) == {"play 10 1"}


def test_glass_8s_and_jokers_leave_the_opening_alone():
    state = shiesta("glass-eights", "jokers", opened=False, hand_0="5C 8C joker")
    assert legal(state) == {"play 5 1"}


def test_four_glass_8s_burn():
    state = shiesta("glass-eights", "four-burns", pile="KH 8H 8D 8S", hand_0="8C 4C")
    assert zone(after(state, "play 8 1"), "pile") == []


def test_a_glass_8_breaks_a_run_of_four():
    state = shiesta("glass-eights", "four-burns", pile="2H 2D 8H 2S", hand_0="2C 4C")
    assert len(zone(after(state, "play 2 1"), "pile")) == 5


def test_four_from_several_players_with_equal_ranks():
    state = shiesta("four-burns", pile="9H 9D", hand_0="9C 9S 4C", options={"equal_ranks": True})
    assert len(zone(after(state.copy(), "play 9 1"), "pile")) == 3
    assert zone(after(state, "play 9 2"), "pile") == []


def test_the_burner_of_four_7s_leads_in_the_new_direction():
    state = shiesta("four-burns", "burner-leads", pile="7H 7D 7S", hand_0="7C 4C 5C")
    assert [after(state, move).player for move in ("play 7 1", "play 4 1")] == [0, 2]


def test_four_10s_burn_once():
    state = shiesta("four-burns", "burner-leads", pile="9H", hand_0="10C 10D 10H 10S 4C")
    effects = [event.name for event in state.apply("play 10 4") if event.kind == "effect"]
    assert (effects, state.player) == (["ten", "burner_leads"], 0)


def test_four_3s_give_the_burner_no_lead():
    state = shiesta("four-burns", "burner-leads", pile="9H", hand_0="3C 3D 3H 3S 4C")
    assert after(state, "play 3 4").player == 2


@pytest.mark.parametrize(("hand", "move"), [("10C", "play 10 1"), ("8C 8D 8H 8S", "play 8 4")])
def test_going_out_on_a_burn_hands_the_lead_to_the_next_player_still_in(hand, move):
    stack = "glass-eights", "four-burns", "burner-leads", "last-one-loses"
    state = after(shiesta(*stack, players=4, pile="AH", hand_0=hand, hand_1=""), move)
    assert (state.over, zone(state, "pile"), state.player) == (False, [], 2)


def test_only_a_3_answers_a_3_whatever_else_goes_on_anything():
    stack = "counter-threes", "glass-eights", "jokers"
    state = shiesta(*stack, pile="9H", hand_0="3C 4C", hand_1="2D 3D 8D 10D joker")
    assert legal(after(state, "play 3 1")) == {"play 3 1", "pick_up"}


def test_four_countered_3s_burn_nothing():
    state = shiesta("counter-threes", "four-burns", pile="9H", hand_0="3C 3D 4C", hand_1="3H 3S 5C")
    assert "9H" in held(after(state, "play 3 2", "play 3 2", "pick_up"), "hand.2")


def test_a_3_on_no_pile_can_be_countered_or_costs_the_turn():
    state = after(shiesta("counter-threes", hand_0="2C 3C", hand_1="3D 9D"), "play 3 1")
    assert legal(state) == {"play 3 1", "pick_up"}
    assert (held(after(state, "pick_up"), "hand.1"), state.player) == ({"3D", "9D"}, 2)


def test_the_victim_keeps_their_own_3s():
    state = after(shiesta("counter-threes", pile="9H 3H", hand_0="3C"), "pick_up")
    assert held(state, "hand.0") == {"3C", "9H"}


@pytest.mark.parametrize(("card", "hand"), [("3D", {"3C"}), ("10D", {"3C", "9H", "10D"})])
def test_a_victims_gamble_wins_only_with_a_3(card, hand):
    state = shiesta("counter-threes", "draw-gamble", pile="9H 3H", hand_0="3C", draw=card)
    assert legal(state) == {"play 3 1", "gamble", "pick_up"}
    assert (held(after(state, "gamble"), "hand.0"), state.player) == (hand, 1)


def test_a_last_3_still_strikes_when_its_player_drops_out():
    state = shiesta("counter-threes", "last-one-loses", pile="9H", hand_0="3C", hand_1="3D 4D")
    after(state, "play 3 1", "play 3 1", "pick_up")
    assert ("9H" in held(state, "hand.2"), state.player) == (True, 1)


def test_between_the_last_two_a_3_gives_the_lead_back():
    state = shiesta("last-one-loses", pile="9H", hand_0="3C 4C", hand_1="")
    assert after(state, "play 3 1").player == 0


def test_a_gambled_10_gives_the_lead():
    state = shiesta("draw-gamble", "burner-leads", pile="AH", hand_0="4C", draw="10C")
    assert legal(after(state, "gamble")) == {"play 4 1"}


def test_a_gambled_10_fails_on_a_7():
    state = shiesta("draw-gamble", "no-ten-on-seven", pile="7H", hand_0="9C", draw="10C")
    assert held(after(state, "gamble"), "hand.0") == {"7H", "9C", "10C"}


def test_whoever_may_pick_up_may_gamble():
    options = {"voluntary_pickup": True}
    state = shiesta("draw-gamble", pile="5H", hand_0="9C", draw="4C", options=options)
    assert legal(state) == {"play 9 1", "pick_up", "gamble"}


def test_a_forced_1_also_stops_a_wild_discard_on_the_other_suit():
    state = cquence("forced-ones", "suitless-wilds", hand_0="1H WS")
    assert state.why_not("wild_discard WS hearts").name == "ones_first"


def test_wilds_of_the_other_suit_can_close_the_piles_to_a_1():
    state = cquence("forced-ones", "suitless-wilds", hand_0="1H WS WS")
    after(state, "wild_from_hand WS hearts 0", "wild_from_hand WS hearts 1")
    assert legal(state) == {"discard 1H"}


def test_no_wild_discards_covers_both_discard_piles():
    state = cquence("no-wild-discards", "suitless-wilds", hand_0="3H WS")
    assert state.why_not("wild_discard WS hearts").name == "wilds_last"


def test_a_forced_1_comes_before_a_last_wild_is_discarded():
    state = cquence("forced-ones", "no-wild-discards", hand_0="WS", discard_0_hearts="1H")
    assert state.why_not("discard WS").name == "ones_first"
    assert "discard WS" in legal(after(state, "from_discard 0 hearts 0"))


@pytest.mark.parametrize(
    ("source", "forced"),
    [("stock_2", True), ("discard_2_hearts", True), ("hand_2", False), ("stock_1", False)],
)
def test_a_partners_open_1_is_forced(source, forced):
    state = cquence("forced-ones", teams=True, hand_0="4S", **{source: "1H"})
    assert ("discard 4S" not in legal(state)) == forced


def test_a_team_scores_once_for_both_rival_stockpiles():
    state = cquence("winner-scores", teams=True, stock_0="", stock_2="1H", stock_1="5S 5S")
    assert list(after(state, "from_stock 2 0").scores) == [40, 0, 40, 0]


def test_going_out_on_a_wild_of_the_other_suit_scores():
    state = cquence("winner-scores", "suitless-wilds", stock_0="WH")
    assert list(after(state, "wild_from_stock 0 spades 0").scores) == [30, 0]
