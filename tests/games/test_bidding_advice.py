"""Oh Hell's and Euchre's advice bids sensibly, and better than a plain count of good cards."""

import pytest
import yaml

from rulekit.resources import bundled_games
from rulekit.simulate import simulate
from tests.support.games import bundled, load_text


def advised(state):
    advice = state.advice()
    return [str(m) for m, a in zip(state.moves(), advice, strict=True) if a == max(advice)]


def dealer_after(bids, hand, game=None):
    """Oh Hell with three cards each and spades as trumps."""
    game = game or bundled("oh-hell")
    game = game.configured(players=len(bids) + 1, options={"most_cards": 3})
    zones = {"upcard": ["5S"], f"hand.{len(bids)}": hand.split()}
    position = {"phase": "bidding", "vars": {"trump": "spades"}, "zones": zones, "rest": "stock"}
    state = game.new(0, position)
    for bid in bids:
        state.apply(f"bid {bid}")
    return state


@pytest.mark.parametrize(
    ("bids", "hand", "best"),
    [
        ([1, 1], "AS 2H 3D", "bid 2"),
        ([1, 1, 0], "AS 2H 3D", "bid 2"),
        ([1, 0], "AS KS 3D", "bid 3"),
        ([0, 0], "AS 2H 3D", "bid 1"),
        ([1, 1], "KS 2H 3D", "bid 0"),
        ([1, 1], "4C 2H 3D", "bid 0"),
    ],
)
def test_oh_hell_never_bids_fewer_tricks_than_it_must_take(bids, hand, best):
    assert advised(dealer_after(bids, hand)) == [best]


def test_oh_hell_bids_the_likely_tricks_of_a_variant():
    game = load_text("{rulekit: 1, extends: oh-hell, define: {likely_tricks: 2}}")
    assert advised(dealer_after([0, 0], "4C 2H 3D", game)) == ["bid 2"]


def eldest_hand(hand, upcard, game=None):
    """Euchre, with the first bid to the dealer's left."""
    zones = {"upcard": [upcard], "hand.0": hand.split(), "hand.3": ["9C"]}
    position = {"phase": "ordering", "zones": zones, "rest": "stock"}
    return (game or bundled("euchre")).new(0, position)


@pytest.mark.parametrize(
    ("hand", "upcard", "best"),
    [("JD AH KH QH 10H", "JH", "with_partner"), ("JH JD AH KH QH", "10H", "go_alone")],
)
def test_euchre_goes_alone_only_if_five_tricks_are_possible(hand, upcard, best):
    state = eldest_hand(hand, upcard)
    assert advised(state) == ["order_up"]
    state.apply("order_up")
    state.apply("discard 9C")
    assert advised(state) == [best]


def test_euchre_is_slower_to_give_the_dealer_a_bower():
    assert advised(eldest_hand("JD AH KH AS 9S", "9H")) == ["order_up"]
    assert advised(eldest_hand("JD AH KH AS 9S", "JH")) == ["pass"]


@pytest.mark.parametrize(("strength", "best"), [(0, "pass"), (15, "order_up")])
def test_euchre_bids_by_the_strength_of_a_variant(strength, best):
    game = load_text(f"{{rulekit: 1, extends: euchre, define: {{strength(suit): {strength}}}}}")
    for hand in ("JH JD AH KH QH", "9S 10S 10C 9D 10D"):
        assert advised(eldest_hand(hand, "9H", game)) == [best]


def test_euchre_can_still_be_played_with_other_court_cards():
    game = load_text("""
rulekit: 1
extends: euchre
ranks: [9, 10, U, O, K, A]
define:
  bower(card, suit): card.rank == U and red(card.suit) == red(suit)
examples: ~
""")
    assert advised(eldest_hand("UH UD AH KH OH", "9H", game)) == ["order_up"]


PLAIN_COUNTS = {
    "oh-hell": {
        "bid": "-abs(count - size(c for c in me.hand"
        " if c.rank == A or (c.suit == trump and c.rank >= 8)))"
    },
    "euchre": {
        "order_up": "strength(upcard.top.suit) + (2 if me.team == dealer.team else 0) - 7",
        "call": "strength(suit) - 6",
        "go_alone": "strength(trump) - 10",
    },
}


@pytest.mark.parametrize(("name", "par"), [("oh-hell", 1 / 4), ("euchre", 1 / 2)])
def test_the_advice_beats_a_plain_count(name, par):
    rules = yaml.safe_load(bundled_games()[name].read_text(encoding="utf-8"))
    for phase in rules["phases"].values():
        for action, entry in phase.get("actions", {}).items():
            if plain := PLAIN_COUNTS[name].get(action):
                entry["advice"] = f"({entry['advice']}) if me.team == teams[0] else {plain}"
    game = load_text(yaml.safe_dump(rules, sort_keys=False))
    measures = simulate(game, games=2000, seed=1, rule_sample=0).measures
    assert measures.get("wins.team.0", measures["wins.seat.0"]).low > par + 0.02
