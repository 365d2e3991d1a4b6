"""A failure shows the values that explain it."""

from textwrap import dedent

import pytest

import rulekit
from rulekit.testing import run
from tests.support.games import load_text

GAME = """\
rulekit: 1
players: {min: 2, max: 3, default: 3}
options: {size: {default: 2, min: 1, max: 9}}
require: {fits: needed <= 8}
ranks: [1, 2, 3, 4]
suits: [hearts, spades]
zones:
  draw: {seen_by: nobody}
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner}
deal: {from: draw, each_player: {hand: size}}
define:
  needed: size * size(players)
  held(player): size(player.hand)
rules:
  fits(card):
    higher: {is: card.rank > pile.top.rank}
    lead: {when: not pile, is: true}
phases:
  play:
    actions:
      play: {choose: {card: me.hand}, require: {fits: fits(card)}, do: move card to pile}
ending: {when: any(held(p) == 0 for p in players)}
"""
GIVEN = "given: {zones: {pile: [2H], hand.0: [1H, 3H], hand.1: [1S, 4S]}, rest: draw}"


def failure(tmp_path, more, games=0):
    (tmp_path / "game.yaml").write_text(GAME + dedent(more))
    return run(tmp_path / "game.yaml", games=games, save_in=tmp_path).failures[0]


def values(found):
    return [line.partition("  (")[0] for line in found.diagnostic.values]


def test_an_expectation_shows_the_half_that_is_false(tmp_path):
    expect = "size(pile) == 1 and held(players[1]) == 1 and 1 // (size(pile) - 1) == 0"
    found = failure(tmp_path, f"examples:\n  x: {{players: 2, {GIVEN}, expect: '{expect}'}}")
    assert values(found) == [
        f"{expect} is false",
        "  size(pile) == 1 is true",
        "  held(players[1]) == 1 is false",
        "    held(players[1]) is 2, from size(player.hand)",
        "      player.hand is hand.1 [1S, 4S]",
        "        player is seat 1",
    ]
    assert "=     held(players[1]) is 2" in str(found)
    assert found.to_json()["values"] == list(found.diagnostic.values)


def test_a_refused_move_shows_the_row_and_its_values(tmp_path):
    found = failure(tmp_path, f"examples:\n  x: {{players: 2, {GIVEN}, play: [play 1H]}}")
    lines = [line.strip() for line in values(found)]
    assert lines[:2] == ["require fits does not hold", "fits(card) is false"]
    assert {"row higher decides", "card.rank is 1", "pile.top.rank is 2"} <= set(lines)


def test_a_finished_game_shows_the_item_that_ended_it(tmp_path):
    found = failure(tmp_path, f"examples:\n  x: {{{GIVEN}, play: [play 3H]}}")
    assert values(found)[0] == "the game is over" and "    for p = seat 2 decides" in values(found)
    assert found.diagnostic.hint == "the example does not say `players`, so there are 3"


@pytest.mark.parametrize(("top", "play"), [("4H", []), ("2H", ["play 3H"])])
def test_a_dead_end_shows_the_table_and_the_reason(tmp_path, top, play):
    given = GIVEN.replace("2H", top).replace("4S", "2S")
    found = failure(tmp_path, f"examples:\n  x: {{players: 2, {given}, play: {play}}}")
    assert found.check == "dead-end" and "hand.1  1S 2S" in str(found)
    assert f"pile.top is {'3H' if play else top}" in map(str.strip, values(found))


def test_an_invariant_shows_the_item_that_broke_it(tmp_path):
    rules = """\
        invariants:
          full: all(held(p) == size for p in players)
    """
    found = failure(tmp_path, rules, games=1)
    assert found.check == "invariant" and values(found)[1] == "  for p = seat 0 decides"


def test_a_top_level_require_shows_its_parts():
    with pytest.raises(rulekit.SettingError, match=r"needed is 9, from size \* size\(players\)"):
        load_text(GAME, options={"size": 3})
