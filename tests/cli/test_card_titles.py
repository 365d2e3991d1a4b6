"""Cards with titles, in the terminal game and its commentary."""

from pathlib import Path

import pytest

from tests.support.command_line import rulekit

RULES = """
rulekit: 1
players: 2
attributes: {cost: 0, flies: false}
cards:
  girl: {title: Goose Girl, cost: 2, flies: true, copies: 3, text: "[red]Honk[/red]"}
  smith: {title: Blacksmith, cost: 4}
zones:
  pack: {seen_by: all, sorted: true}
  hand: {per: player, seen_by: all}
  passing: {per: player, seen_by: all, layout: aside}
deal: {from: pack}
phases:
  play:
    actions:
      buy:
        choose: {rank: ranks}
        require:
          cheap: {is: rank.cost < 3, refusal: "The {rank} is too dear."}
        do:
          - move [c for c in pack if c.rank == rank] to me.passing
          - move me.passing to next.hand
ending: {when: turns == 1}
"""


@pytest.fixture
def game():
    Path("fair.yaml").write_text(RULES, encoding="utf-8")
    return "fair.yaml"


def test_moves_refusals_and_commentary_use_titles(game):
    shown = rulekit("play", game, "--seed", 1, typed=["buy blacksmith", "buy goose GIRL"]).out
    assert "The Blacksmith is too dear." in shown and "You buy Goose Girl." in shown
    assert "Goose Girl ×3 go from the pack to Seat 1's hand." in shown


@pytest.mark.parametrize(
    ("asked", "listed"),
    [("", 2), ("pack", 2), ("goose", 1), ("girl", 1), ("hand", 0), ("dragon", 0)],
)
def test_cards_lists_what_they_say(game, asked, listed):
    told = rulekit("play", game, "--seed", 1, typed=[f"cards {asked}"]).out.split("(Enter)>")[1]
    assert ("Goose Girl  cost 2, flies\n   [red]Honk[/red]" in told) == (listed > 0)
    assert ("Blacksmith  cost 4" in told) == (listed > 1)
