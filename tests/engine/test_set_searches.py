"""What the search for legal sets costs, and whom a search that is too long is blamed on."""

import pytest

from rulekit.errors import RuleError
from tests.support.games import load_text

RULES = """
    rulekit: 1
    extends: standard-pack
    players: 2
    zones: {hand: {per: player, seen_by: owner}, pile: {seen_by: all}}
    deal: {from: pile, each_player: {hand: all}}
    phases:
      play:
        actions:
          lay:
            choose:
              rank: ranks
              cards: {some: 5, from: me.hand}
            require: {aces: CONDITION}
            do: move cards to pile
    ending: {max_moves: 9}
"""


def test_a_condition_that_ignores_the_set_is_not_tried_for_every_set():
    state = load_text(RULES.replace("CONDITION", "rank == A")).new(1)
    assert len(state.moves()) == 26
    card = state.position()["zones"]["hand.0"][0]
    assert state.why_not(f"lay K {card} ...").name == "aces"


def test_a_search_that_is_too_long_is_blamed_on_the_set():
    game = load_text(RULES.replace("CONDITION", "size(cards) == 4"))
    with pytest.raises(RuleError, match=r"stopped in `me\.hand`"):
        game.new(1).moves()
