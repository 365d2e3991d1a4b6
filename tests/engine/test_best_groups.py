"""`best_groups` finds what trying every split finds, and stops at the work limit."""

import random

import pytest

from tests.support.agreement import Pair, engines
from tests.support.games import load_text

RULES = """
rulekit: 1
players: 1
ranks: [1, 2, 3, 4, 5, 6, 7, 8, 9]
suits: [clubs, hearts, spades, diamonds]
deck: {pack: {copies: 2}}
zones:
  stock: {seen_by: all}
  hand: {seen_by: all, sorted: true}
  made: {per: 12, seen_by: all}
deal: {from: stock, table: {hand: 1}}
define:
  total(cards): sum(number(c.rank) for c in cards)
phases:
  play:
    actions:
      fifteens:
        do:
          - for: >
              g in best_groups(s for s in subsets(hand, 2..4) if total(s) == 15
              by sum(number(c.rank) * number(c.rank) for c in s))
            do: move g to first(z for z in made if not z)
      pairs:
        do: move hand - best_groups(s for s in subsets(hand, 2)) to stock
ending: {when: false}
"""


@pytest.fixture(scope="module")
def games():
    return engines(load_text(RULES))


def holding(games, cards):
    return Pair(games, 0, {"zones": {"hand": cards}, "rest": "stock"})


def least_cost(left, group=()):
    """The first number is left over, or starts a group, which any later ones may join."""
    if sum(group) == 15 and len(group) <= 4:
        return least_cost(left)
    if not group:
        if not left:
            return 0
        return min(left[0] ** 2 + least_cost(left[1:]), least_cost(left[1:], left[:1]))
    fitting = [n for n, number in enumerate(left) if sum(group) + number <= 15]
    costs = (least_cost(left[:n] + left[n + 1 :], (*group, left[n])) for n in fitting)
    return min(costs, default=10**6)


def test_the_cards_left_over_cost_the_least(games):
    chance, pack = random.Random(1), [f"{rank}{suit}" for rank in range(1, 10) for suit in "CHSD"]
    for _ in range(25):
        cards = chance.sample(pack * 2, 8)
        pair = holding(games, cards)
        assert pair.apply("fifteens") is None
        pair.compare()
        zones = {k: [int(c[0]) for c in v] for k, v in pair.state.position()["zones"].items()}
        assert {sum(v) for name, v in zones.items() if name.startswith("made") and v} <= {15}
        cost = sum(number**2 for number in zones.get("hand", []))
        assert cost == least_cost(tuple(int(card[0]) for card in cards))


def test_a_search_that_would_run_for_years_is_stopped(games):
    cards = [f"{rank}{suit}" for rank in range(1, 10) for suit in "CHS"]
    assert holding(games, cards).apply("pairs").code == "too-much-work"
