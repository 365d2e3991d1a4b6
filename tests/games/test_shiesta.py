"""Every rule, and every ruling of docs/shiesta.md. The file's examples cover odd situations."""

import pytest

from rulekit.bots import play_out, seat_bots
from rulekit.errors import SettingError
from tests.support.positions import after, game, held, legal, shiesta, zone

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
ONE_OF_EACH = " ".join(f"{rank}C" for rank in RANKS)
PLAYABLE = {
    "": "4 5 6 8 9 J Q K A",
    "2H": "2 3 4 5 6 7 8 9 10 J Q K A",
    "4H": "5 6 7 8 9 J Q K A 2 3 10",
    "5H": "6 7 8 9 J Q K A 2 3 10",
    "6H": "7 8 9 J Q K A 2 3 10",
    "7H": "4 5 6 7 2 3 10",
    "8H": "9 J Q K A 2 3 10",
    "9H": "J Q K A 2 3 10",
    "JH": "Q K A 2 3 10",
    "QH": "K A 2 3 10",
    "KH": "A 2 3 10",
    "AH": "2 3 10",
}


def singles(ranks):
    return {f"play {rank} 1" for rank in ranks.split()}


@pytest.mark.parametrize("top", PLAYABLE)
@pytest.mark.parametrize("row", ["hand_0", "up_0"])
def test_the_playability_table(top, row):
    assert legal(shiesta(pile=top, **{row: ONE_OF_EACH})) == singles(PLAYABLE[top])


@pytest.mark.parametrize("top", [top for top in PLAYABLE if top])
def test_the_table_with_equal_ranks(top):
    state = shiesta(pile=top, hand_0=ONE_OF_EACH, options={"equal_ranks": True})
    assert legal(state) == singles(f"{PLAYABLE[top]} {top[:-1]}")


@pytest.mark.parametrize("top", PLAYABLE)
def test_the_table_for_blind_cards(top):
    for rank in RANKS:
        state = after(shiesta(pile=top, down_0=f"{rank}C 4S"), "flip 0")
        played = not top or rank in PLAYABLE[top].split()
        assert held(state, "hand.0") == (set() if played else {top, f"{rank}C"})


@pytest.mark.parametrize(
    ("players", "packs", "hand", "draw"), [(3, 1, 5, 19), (4, 1, 5, 8), (5, 1, 4, 2), (5, 2, 5, 49)]
)
def test_the_deal(players, packs, hand, draw):
    state = game("shiesta", players=players, packs=packs).new(1)
    for seat in range(players):
        sizes = [len(zone(state, f"{row}.{seat}")) for row in ("down", "up", "hand")]
        assert sizes == [3, 3, hand]
    assert len(zone(state, "draw")) == draw


def test_who_sees_what():
    zones = game("shiesta").new(1).view(0).zones
    seen = {name for name, view in zones.items() if any(view.cards)}
    assert seen == {"hand.0", "up.0", "up.1", "up.2", "up.3"}


@pytest.mark.parametrize("setting", [{"players": 2}, {"players": 6}, {"first_seat": 4}])
def test_refused_settings(setting):
    with pytest.raises(SettingError):
        game("shiesta", **setting)


def test_the_exchange_and_the_opening_start_with_the_youngest():
    state = game("shiesta", players=3, first_seat=2).new(1)
    order = []
    while state.phase == "exchange":
        order.append(state.player)
        state.apply("ready")
    assert (order, state.player) == ([2, 0, 1], 2)


def test_a_swap_names_the_hand_card_first():
    position = {"zones": {"hand.0": ["4C"], "up.0": ["KH"], "hand.1": ["5C"]}, "rest": "hand.2"}
    state = game("shiesta", players=3).new(1, position)
    assert state.why_not("swap KH 4C")
    state.apply("swap 4C KH")
    assert (zone(state, "hand.0"), zone(state, "up.0"), state.player) == (["KH"], ["4C"], 0)


@pytest.mark.parametrize("free_leads", [False, True])
def test_the_opening_is_the_lowest_normal_rank(free_leads):
    state = shiesta(opened=False, hand_0="3C 7C 10C JC QC", options={"free_leads": free_leads})
    assert legal(state) == {"play J 1"}


def test_an_opener_with_no_normal_card_plays_any():
    assert legal(shiesta(opened=False, hand_0="2C 7C", up_0="4C")) == singles("2 7")


def test_only_the_first_pile_must_open_with_the_lowest():
    state = shiesta(opened=False, hand_0="9C AC", hand_1="4C", hand_2="5C JC")
    assert legal(after(state, "play 9 1", "pick_up")) == singles("5 J")


def test_free_leads():
    assert legal(shiesta(hand_0="2C 7C 9C", options={"free_leads": True})) == singles("2 7 9")


def test_a_player_who_cannot_play_takes_the_pile_and_the_next_leads():
    state = shiesta(pile="8H 9H", hand_0="9C", up_0="AC", draw="4D")
    assert legal(state) == {"pick_up"}
    state.apply("pick_up")
    assert (held(state, "hand.0"), zone(state, "pile"), state.player) == ({"8H", "9H", "9C"}, [], 1)


def test_voluntary_pickup():
    options = {"voluntary_pickup": True}
    assert legal(shiesta(pile="8H", hand_0="9C")) == {"play 9 1"}
    assert legal(shiesta(pile="8H", hand_0="9C", options=options)) == {"play 9 1", "pick_up"}
    assert legal(shiesta(hand_0="9C", options=options)) == {"play 9 1"}


@pytest.mark.parametrize(("players", "size"), [(4, 5), (5, 4)])
def test_the_hand_is_refilled_to_its_size(players, size):
    state = after(shiesta(players=players, hand_0="9C 9D", draw="4C 4D 4H 4S 5C 5D"), "play 9 2")
    assert (len(zone(state, "hand.0")), len(zone(state, "draw"))) == (size, 6 - size)


def test_a_large_hand_draws_nothing():
    state = after(shiesta(hand_0="4C 4D 4H 5C 5D 9C", draw="AC"), "play 9 1")
    assert zone(state, "draw") == ["AC"]


def test_nothing_is_reshuffled():
    state = after(shiesta(hand_0="9C 9D", draw="AC"), "play 9 2")
    assert (zone(state, "hand.0"), zone(state, "draw")) == (["AC"], [])


def test_sets_come_from_the_hand_or_the_row_but_not_both():
    assert legal(shiesta(hand_0="9C", up_0="9D 9H")) == {"play 9 1"}
    assert legal(shiesta(up_0="9D 9H", down_0="4C")) == {"play 9 1", "play 9 2"}


def test_a_taken_pile_is_played_out_before_the_row():
    state = shiesta(pile="9H", up_0="4C 5C", hand_1="4D JC", hand_2="5D JD")
    assert legal(after(state, "pick_up", "play 4 1", "play 5 1")) == {"play 9 1"}


def test_everyone_sees_a_blind_card_that_fails_and_it_has_no_effect():
    state = after(shiesta(pile="9H", down_0="4C 7C"), "flip 1")
    assert state.view(2).zones["hand.0"].known == ("7C", "9H")
    assert (state.player, state.position()["direction"]) == (1, 1)


def test_a_blind_card_that_fits_has_its_effect():
    assert after(shiesta(pile="5H", down_0="4C 7C"), "flip 1").player == 2


def test_a_2_imitates_no_rank():
    assert legal(shiesta(pile="AH 2H", hand_0="4C 7C")) == singles("4 7")
    assert legal(shiesta(pile="7H 2H", hand_0="AC")) == singles("A")


def test_threes_strike_once_and_cannot_be_countered():
    state = after(shiesta(players=4, pile="9H", hand_0="3C 3D 4C", hand_1="3H"), "play 3 2")
    assert {"3C", "3D"} <= held(state, "burned")
    assert (held(state, "hand.1"), state.player) == ({"3H", "9H"}, 2)


def test_a_3_on_no_pile_still_costs_the_turn():
    assert after(shiesta(hand_0="2C 3C"), "play 3 1").player == 2


def test_a_set_of_sevens_reverses_once_until_the_next_seven():
    state = shiesta(pile="4H", hand_0="7C 7D AC", hand_2="5C AD", hand_1="7H AH")
    assert [after(state, move).player for move in ("play 7 2", "play 5 1", "play 7 1")] == [2, 1, 2]


def test_a_10_leaves_with_the_pile_and_the_next_player_leads():
    state = after(shiesta(pile="7H", hand_0="10C 10D 4C"), "play 10 2")
    assert {"7H", "10C", "10D"} <= held(state, "burned")
    assert (zone(state, "pile"), state.player) == ([], 1)


def test_four_of_a_kind_does_nothing():
    state = after(shiesta(hand_0="4C 9C 9D 9H 9S"), "play 9 4")
    assert (len(zone(state, "pile")), state.player) == (4, 1)


@pytest.mark.parametrize("card", ["2C", "7C", "10C", "9C"])
def test_the_first_player_out_wins_and_scores_are_cards_left(card):
    state = after(shiesta(pile="4H", down_0=card, hand_1="5C", up_1="5D", down_1="5H"), "flip 0")
    assert (state.finished, list(state.winners), list(state.scores)) == (True, [0], [0, 3, 1])


def test_an_empty_hand_does_not_win_while_a_row_is_left():
    assert not after(shiesta(hand_0="9C", down_0="4C"), "play 9 1").over


def test_two_unseen_cards_change_places():
    one = shiesta(hand_0="9C", down_0="4C", draw="AC")
    other = shiesta(hand_0="9C", down_0="AC", draw="4C")
    assert all(one.view(seat) == other.view(seat) for seat in range(3))
    assert one.moves() == other.moves()


@pytest.mark.parametrize("players", [3, 4, 5])
def test_advised_games_reach_a_winner(players):
    rules = game("shiesta", players=players)
    for seed in range(20):
        state = rules.new(seed)
        list(play_out(state, seat_bots("advised", rules, seed)))
        assert state.finished and len(state.winners) == 1
