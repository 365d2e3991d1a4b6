from functools import cache

import pytest

from rulekit.errors import RuleError, UsageError
from rulekit.game import load
from rulekit.saves import SavedGame
from rulekit.testing.divergence import compiled, find_divergence, unlike_parts

BASE = """\
rulekit: 1
players: 3
ranks: [1, 2, 3, 4, 5, 6]
suits: [hearts, spades, clubs]
zones:
  stock: {seen_by: nobody}
  pile: {seen_by: all}
  out: {seen_by: all}
  hand: {per: player, seen_by: owner, sorted: true}
deal: {from: stock, each_player: {hand: 3}}
vars:
  tally: {start: 0, layout: aside}
phases:
  play:
    actions:
      play:
        choose: {card: me.hand}
        do: [move card to pile, deal 1 from stock to me.hand]
ending:
  when: any(not p.hand for p in players)
  score: size(player.hand)
"""
JOKERS = "deck: {pack: {copies: 1}, jokers: {ranks: [joker], suits: none, copies: 2}}\n"
THIRD_CARD = "effects: {third: {after: play, when: size(pile) == 3, do: %s}}\n"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("divergence")
    (folder / "base.yaml").write_text(BASE)

    @cache
    def variant(changes=""):
        (folder / "variant.yaml").write_text(f"rulekit: 1\nextends: base.yaml\n{changes}")
        return compiled(load(folder / "variant.yaml"))

    return variant


def find(first, second, **settings):
    found = find_divergence(first, second, **{"effort": 600, **settings})
    for side in (0, 1) if found else ():
        saved = SavedGame.from_json(found.saved(side).to_json())
        if isinstance(found.outcomes[side], RuleError):
            with pytest.raises(RuleError):
                saved.state()
        else:
            assert saved.state().position() == found.outcomes[side].position()
    return found


@pytest.mark.parametrize(
    ("changes", "kind", "length"),
    [
        (THIRD_CARD % "skip", "turn", 3),
        (THIRD_CARD % "move pile to out", "position", 3),
        (THIRD_CARD % "end game", "result", 3),
        (THIRD_CARD % "add 1 // tally to tally", "error", 3),
        ("phases: {play: {actions: {wait: {when: pile.top == 6H}}}}", "moves", 1),
        ("ending: {winner: lowest}", "result", 16),
    ],
)
def test_each_kind_is_found_in_the_fewest_moves(game, changes, kind, length):
    found = find(game(), game(changes))
    assert (found.kind, len(found.moves)) == (kind, length)


def test_moves_are_matched_by_text_and_not_by_id(game):
    early = "phases: {play: {actions: {wait: {before: play, when: size(pile) == 2}}}}"
    found = find(game(), game(early))
    assert (len(found.moves), found.only_in(0), found.only_in(1)) == (2, [], ["wait"])


def test_bookkeeping_is_no_difference(game):
    assert find(game(), game(THIRD_CARD % "add 1 to tally")) is None


def test_positions_can_be_left_out(game):
    burning = game(THIRD_CARD % "move pile to out")
    assert set(unlike_parts(*find(game(), burning).outcomes)) == {"pile", "out"}
    assert find(game(), burning, positions=False) is None


def test_the_seed_decides_the_game(game):
    skipping = game(THIRD_CARD % "skip")
    one, again, other = (find(game(), skipping, seed=seed) for seed in (1, 1, 2))
    assert (one.seed, one.moves) == (again.seed, again.moves) != (other.seed, other.moves)


def test_another_deck_differs_only_by_its_own_cards(game):
    found = find(game(), game(JOKERS))
    assert (found.kind, found.moves, found.only_in(1)) == ("moves", (), ["play joker"])
    assert len(found.only_in(0)) in (1, 2)


@pytest.mark.parametrize("dealing", [JOKERS, "deal: {each_player: {hand: 4}}\n"])
def test_another_deck_or_deal_need_not_hide_the_rest(game, dealing):
    assert find(game(), game(dealing), past_the_deal=True) is None
    found = find(game(), game(dealing + THIRD_CARD % "skip"), past_the_deal=True)
    assert (found.kind, len(found.moves)) == ("turn", 3)


def test_play_can_start_from_a_position(game):
    start = {"zones": {"pile": "1H 2H", "hand.0": "3H", "hand.1": "4H", "hand.2": "5H"}}
    assert find(game(), game(THIRD_CARD % "skip"), start=start).moves == ("play 3H",)


def test_unwanted_games_are_dropped(game):
    skipping = game(THIRD_CARD % "skip")
    found = find(game(), skipping, wanted=lambda found: "play 6H" in found.moves)
    assert "play 6H" in found.moves


def test_player_counts_must_agree(game):
    with pytest.raises(UsageError, match="3 players, and the other 2"):
        find_divergence(game(), game("players: 2"))
