"""Declines and picks count in no figure, on either engine."""

import pytest

from rulekit.bots import advised
from rulekit.simulate import simulate
from tests.support.games import load_text
from tests.support.pauses import RIVAL_SETS

# Seat 0 melds all three cards, by 3, 2 and 1 picks. The others bid, of 4 bids, and then decline.
SCRIPTED = """
rulekit: 1
players: 3
ranks: [1, 2, 3, 4, 5, 6, 7, 8, 9]
zones: {stock: {seen_by: nobody}, pile: {seen_by: all}, hand: {per: player, seen_by: owner}}
deal: {from: stock, each_player: {hand: 3}}
answers:
  bid: {choose: {n: 1..4}}
  object: {advice: -1}
phases:
  play:
    actions:
      meld:
        choose: {cards: {some: 3, from: me.hand}}
        do: [move cards to pile, ask others together to bid, invite others to object]
ending: {when: pile}
"""


@pytest.mark.parametrize("engine", ["wasm", "python"])
def test_a_set_is_one_move_and_a_decline_is_none(engine):
    result = simulate(load_text(SCRIPTED), games=2, seed=1, jobs=1, engine=engine)
    assert result.measures["moves"].value == 3
    assert result.measures["choices"].value == pytest.approx((3 + 4 + 4) / 3)
    assert sorted((rule.name, rule.times) for rule in result.rules) == [
        ("bid", 4),
        ("object", 0),
        ("play.meld", 2),
    ]


@pytest.mark.parametrize("bots", ["random", "advised"])
def test_both_engines_give_the_same_figures(bots):
    game = load_text(RIVAL_SETS)
    fast, slow = (
        simulate(game, games=6, seed=2, jobs=1, bots=bots, engine=engine)
        for engine in ("wasm", "python")
    )
    assert (fast.measures, fast.rules) == (slow.measures, slow.rules)
    assert sorted(rule.name for rule in fast.rules if "." not in rule.name) == [
        "bid", "block", "dump", "pay",
    ]  # fmt: skip


def test_a_bot_may_give_a_whole_set():
    def hasty(view, chance):
        hand = view.zones[f"hand.{view.seat}"].cards
        return advised(view, chance) if view.question else f"meld {' '.join(hand)}"

    result = simulate(load_text(SCRIPTED), games=1, seed=1, jobs=1, bots=hasty)
    assert result.measures["choices"].value == pytest.approx(11 / 3)
