"""Hold'em's betting and pots agree with pokerkit. bench/lockstep.py plays many more hands.

If one of the last four fails, pokerkit has changed: update the variant and docs/pokerkit.md.
"""

import pytest

from tests.lockstep.holdem import VARIANT, Mismatch, deal, holdem, new_hand, play_hand
from tests.support.games import load_text

HANDS = [["2C", "3D"], ["2D", "3H"], ["2H", "3S"], ["2S", "3C"], ["4C", "4D"]]
BOARD = ["10C", "JD", "QH", "KS", "AD"]


@pytest.mark.parametrize("players", [2, 6])
def test_agrees_with_pokerkit(players):
    game = holdem(players)
    assert sum(play_hand(game, seed) for seed in range(25)) > 25


def test_a_different_rule_is_noticed():
    rules = VARIANT.read_text(encoding="utf-8")
    game = load_text(rules.replace("  price:", "  least_raise: price + big_blind\n  price:"), 4)
    with pytest.raises(Mismatch, match="raises"):
        for seed in range(100):
            play_hand(game, seed)


def played(stacks, *moves):
    """A number raises to it."""
    theirs = new_hand(stacks)
    deal(theirs, HANDS[: len(stacks)])
    for move in moves:
        plain = {"call": theirs.check_or_call, "fold": theirs.fold}
        plain[move]() if move in plain else theirs.complete_bet_or_raise_to(move)
        deal(theirs, board=BOARD)
    return theirs


def test_pokerkit_lets_a_short_big_blind_lower_the_price():
    assert played([900, 60, 900]).checking_or_calling_amount == 60


def test_pokerkit_lets_a_short_all_in_reopen_the_betting_if_it_is_the_first_raise():
    theirs = played([900, 900, 900, 110], "call", 110, "call", "call")
    assert theirs.actor_index == 2 and theirs.can_complete_bet_or_raise_to()


def test_pokerkit_closes_the_betting_again_after_a_further_short_all_in():
    theirs = played([330, 900, 900, 260, 320], 200, 260, 320, 330, "call")
    assert (theirs.actor_index, theirs.checking_or_calling_amount) == (2, 130)
    assert not theirs.can_complete_bet_or_raise_to()


def test_pokerkit_gives_all_odd_chips_to_one_player():
    theirs = played(
        [900] * 4, 200, "call", "call", "call", 100, "call", "call", "fold", *["call"] * 6
    )
    assert theirs.payoffs == [68, 66, 66, -200]
