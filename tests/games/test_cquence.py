"""Every rule, and every ruling of docs/cquence.md. The files' examples cover odd situations."""

from collections import Counter
from itertools import chain

import pytest

from rulekit.bots import play_out, seat_bots
from rulekit.errors import IllegalMove, SettingError
from tests.support.positions import after, cquence, game, legal, zone


def all_cards(state):
    return Counter(chain.from_iterable(state.position()["zones"].values()))


def test_the_deck():
    faces = [rank + suit for rank in "12345W" for suit in "HS"]
    assert all_cards(game("cquence").new(1)) == dict.fromkeys(faces, 12)
    cards = all_cards(game("cquence", number_copies=13, wild_copies=7).new(1))
    assert (cards["3H"], cards["WS"], cards.total()) == (13, 7, 144)


@pytest.mark.parametrize(
    "setting", [{"players": 1}, {"players": 6}, {"players": 5, "wild_copies": 2}]
)
def test_refused_settings(setting):
    with pytest.raises(SettingError):
        game("cquence", **setting)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_deal(players):
    state = game("cquence", players=players).new(1)
    for seat in range(players):
        assert (len(zone(state, f"stock.{seat}")), len(zone(state, f"hand.{seat}"))) == (20, 5)
        for onlooker in range(players):
            seen = state.view(onlooker).zones[f"stock.{seat}"].cards
            assert list(seen) == [None] * 19 + zone(state, f"stock.{seat}")[-1:]
    assert state.player == 0


def test_the_start_moves_one_seat_on_each_round():
    rules = game("cquence", players=3, stock_size=2)
    state, starters = rules.new(1), [0]
    for _, events in play_out(state, seat_bots("advised", rules, 1)):
        if any(event.kind == "deal" for event in events):
            starters.append(state.player)
    assert starters[:5] == [0, 1, 2, 0, 1]


def test_a_turn_begins_by_drawing_up_to_five():
    state = after(cquence(hand_0="3H 4H", hand_1="2S 2S"), "discard 3H")
    assert (len(zone(state, "hand.0")), len(zone(state, "hand.1"))) == (1, 5)


def test_a_turn_plays_from_three_sources_and_playing_is_optional():
    state = cquence(hand_0="1H 4S", stock_0="5S 2H", discard_0_hearts="3H")
    assert {"discard 4S", "discard 1H"} <= legal(state)
    after(state, "from_hand 1H 1", "from_stock 0 1", "from_discard 0 hearts 1")
    assert (zone(state, "build.hearts.1"), state.player) == (["1H", "2H", "3H"], 0)
    assert zone(state, "hand.0") == ["4S"]


def test_only_ones_own_top_cards_are_open():
    state = cquence(
        hand_0="4S", stock_0="1H 3H", discard_0_hearts="1H 4H", stock_1="1S", discard_1_spades="1S"
    )
    assert legal(state) == {"discard 4S"}


@pytest.mark.parametrize("size", range(5))
def test_a_pile_takes_the_next_number_or_a_wild_of_its_suit(size):
    piles = {"build_hearts_0": "WH " * size, "build_hearts_1": "WH " * size}
    state = cquence(hand_0="1H 2H 3H 4H 5H WH", **piles)
    plays = {move for move in legal(state) if move.startswith("from_hand")}
    assert plays == {f"from_hand {rank}H {spot}" for rank in (size + 1, "W") for spot in (0, 1)}


def test_a_wild_goes_only_on_its_own_suit():
    state = after(cquence(hand_0="WS 3H"), "from_hand WS 0")
    assert (zone(state, "build.spades.0"), zone(state, "build.hearts.0")) == (["WS"], [])


def test_a_pile_of_five_is_completed_at_once():
    state = after(cquence(hand_0="5H 3S", build_hearts_0="1H WH 3H 4H"), "from_hand 5H 0")
    assert (zone(state, "build.hearts.0"), len(zone(state, "completed"))) == ([], 5)


def test_a_hand_emptied_by_playing_draws_five():
    state = after(cquence(hand_0="1H"), "from_hand 1H 0")
    assert (len(zone(state, "hand.0")), state.player) == (5, 0)


def test_the_next_stockpile_card_shows_at_once():
    state = after(cquence(hand_0="3H", stock_0="4S 2S 1H"), "from_stock 0 0")
    assert list(state.view(1).zones["stock.0"].cards) == [None, "2S"]


def test_a_discard_goes_to_ones_own_pile_of_its_suit():
    state = after(cquence(hand_0="WS 3H"), "discard WS")
    assert (zone(state, "discard.0.spades"), state.player) == (["WS"], 1)


def test_a_refused_card_changes_nothing():
    state = cquence(hand_0="1H", build_hearts_0="1H 2H 3H")
    before = state.position()
    with pytest.raises(IllegalMove):
        state.apply("from_hand 1H 0")
    assert state.position() == before


def test_restocking_keeps_every_card():
    state = cquence(hand_0="3H", draw="4S 4S", completed="1H 2H 3H 4H 5H", rest="stock.1")
    state.apply("discard 3H")
    assert (len(zone(state, "hand.1")), len(zone(state, "draw"))) == (5, 2)
    assert zone(state, "hand.1").count("4S") == 2
    assert all_cards(state).total() == 144


def test_completed_piles_wait_until_a_card_is_needed():
    state = cquence(hand_0="3H", draw="4S " * 5, completed="1H 2H 3H 4H 5H", rest="stock.1")
    assert len(zone(after(state, "discard 3H"), "completed")) == 5


def test_play_goes_on_short_and_only_an_empty_hand_passes():
    state = after(cquence(hand_0="3H", draw="4S", rest="stock.1"), "discard 3H")
    assert legal(state) == {"discard 4S"}
    assert legal(after(state, "discard 4S")) == {"pass"}


def test_an_empty_hand_draws_as_soon_as_its_owner_completes_a_pile():
    state = cquence(stock_0="5S 5H", build_hearts_0="1H 2H 3H 4H", rest="stock.1")
    assert len(zone(after(state, "from_stock 0 0"), "hand.0")) == 5


def test_a_pass_after_a_play_does_not_count_towards_a_block():
    state = after(cquence(stock_0="5S 1H", rest="stock.1"), "from_stock 0 0", "pass", "pass")
    assert not state.over
    assert after(state, "pass").over


def test_a_discard_breaks_a_run_of_passes():
    state = after(cquence(hand_1="4S", rest="stock.1"), "pass", "discard 4S", "pass")
    assert not state.over
    assert after(state, "pass").over


@pytest.mark.parametrize(
    ("points", "scores", "winners"),
    [((5, 28), [5, 30], [0]), ((29, 28), [29, 30], [0]), ((5, 27), [5, 29], None)],
)
def test_the_match_ends_when_a_total_reaches_the_target(points, scores, winners):
    state = after(cquence(stock_0="1H", stock_1="5S 5S", points=points), "from_stock 0 0")
    assert list(state.scores) == scores
    assert (list(state.winners) if state.over else None) == winners


def test_ties_share_the_win():
    state = cquence(points=(29, 29), rest="discard.1.spades", discard_1_spades="")
    after(state, "pass", "pass")
    assert (list(state.scores), list(state.winners)) == ([30, 30], [0, 1])


def test_teams_need_four_players():
    with pytest.raises(SettingError):
        game("cquence-teams", players=2)


def test_a_round_goes_on_until_both_of_a_teams_stockpiles_are_empty():
    state = after(cquence(teams=True, hand_0="4S", stock_0="1H", stock_2="2H"), "from_stock 0 0")
    assert list(state.scores) == [0, 0, 0, 0]
    assert list(after(state, "from_stock 2 0").scores) == [0, 2, 0, 2]


def test_partners_do_not_see_each_others_hands():
    assert not any(game("cquence-teams").new(1).view(0).zones["hand.2"].cards)


def test_two_unseen_cards_change_places():
    one = cquence(hand_0="3H", stock_0="1H 2H", stock_1="4S 5S")
    other = cquence(hand_0="3H", stock_0="4S 2H", stock_1="1H 5S")
    assert all(one.view(seat) == other.view(seat) for seat in range(2))
    assert one.moves() == other.moves()


@pytest.mark.parametrize(
    ("name", "players"), [*(("cquence", players) for players in range(2, 6)), ("cquence-teams", 4)]
)
def test_advised_games_reach_a_winner(name, players):
    rules = game(name, players=players)
    for seed in range(2):
        state = rules.new(seed)
        list(play_out(state, seat_bots("advised", rules, seed)))
        assert state.finished and state.winners
