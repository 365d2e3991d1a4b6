"""`rollouts`, and `search` as a function of a view."""

import pickle
from functools import cache

import numpy as np
import pytest

import rulekit.bots
from rulekit import BotError, IllegalMove, UsageError
from rulekit.bots import rollouts, search, seat_bots
from rulekit.program.chance import Chance
from tests.bots.search.test_play import game_of


@cache
def guessing():
    def guess(test):
        steps = [f"add 1 if draw.top.rank {test} else -1 to me.points", "set count to 1"]
        return {"when": "turns == 1", "do": steps}

    actions = {
        "peek": {"when": "turns == 0", "do": {"if": "draw.top.rank == 4", "then": {"say": "Four"}}},
        "low": guess("== 1"),
        "high": guess("> 1"),
        "divide": {"when": "turns == 1", "do": "add 1 // order(draw.top.rank) to me.points"},
        "again": {"when": "turns == 2", "do": "redeal"},
        "stop": {
            "when": "turns > 2",
            "choose": {"n": "0..1"},
            "advice": "n",
            "do": ["add 5 * n to me.points", "end game"],
        },
    }
    return game_of(actions, {})


def view_after_peeking(top="2H"):
    cards = sorted(["1H", "2H", "3H", "4H"], key=lambda card: card == top)
    state = guessing().new(1, {"zones": {"draw": cards}})
    state.apply("peek")
    return state.view(1)


def test_each_move_is_tried_in_the_same_samples_that_could_have_happened():
    found = rollouts(view_after_peeking(), 900, seed=1, until="deal")
    assert [str(move) for move in found.moves] == ["low", "high", "divide"]
    low, high, divided = found.scores[..., 1]
    assert found.scores.shape == (3, 900, 2) and (low == -high).all()
    # The top card is not the 4, so it is the 1 in a third of them.
    assert 0.29 < (low == 1).mean() < 0.38
    assert (found.failed[2] == (low == 1)).all() and (np.isnan(divided) == (low == 1)).all()
    assert not found.finished.any() and (found.payoffs[:2] == 0).all()
    assert (rollouts(view_after_peeking("4H"), 70, 1, until="deal").scores[1, :, 1] == 1).all()


def test_the_policy_plays_on_to_the_end():
    view = view_after_peeking()
    advised = rollouts(view, 300, seed=1)
    assert advised.finished[:2].all() and advised.means.tolist() == [1, 1, 1]
    for policy in ("random", ["advised", "random"]):
        careless = rollouts(view, 300, seed=1, policy=policy, moves=["LOW"])
        assert 0.58 < careless.means[0] < 0.75 and (careless.payoffs.sum(2) == 1).all()
    assert not rollouts(view, 5, max_moves=2).finished.any()


def test_the_results_depend_on_the_seed_and_not_on_the_unseen_cards():
    one, other, reseeded = (
        rollouts(view_after_peeking(top), 100, seed, moves=["low"]).scores
        for top, seed in (("1H", 3), ("3H", 3), ("1H", 4))
    )
    assert (one == other).all() and (one != reseeded).any()


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        ({"n": 0}, UsageError, "`n` is a whole number from 1"),
        ({"n": 10**12}, UsageError, "`n` is a whole number from 1"),
        ({"policy": "search"}, UsageError, "`advised` or `random`, not `search`"),
        ({"policy": ["random"]}, UsageError, "each of the 2 seats"),
        ({"until": "trick"}, UsageError, "`game` or `deal`"),
        ({"max_moves": 0}, UsageError, "`max_moves`"),
        ({"seed": "x"}, UsageError, "a seed is a whole number"),
        ({"moves": ["peek"]}, IllegalMove, "peek"),
        ({"view": lambda: guessing().new(1)}, UsageError, "from a view"),
        ({"view": lambda: guessing().new(1).view(1)}, UsageError, "seat 1 has no move"),
    ],
)
def test_a_wrong_argument_is_named(given, error, words):
    view = given.get("view", view_after_peeking)()
    with pytest.raises(error, match=words):
        rollouts(**{"n": 3} | given | {"view": view})


def test_search_can_be_called_with_a_view_and_is_still_a_package():
    from rulekit.bots.search import SearchBot

    state = game_of(
        {"take": {"choose": {"n": "1..3"}, "do": ["add n to me.points", "end game"]}}, {}
    ).new(1)
    view = state.view(0)
    (seated, other) = seat_bots(pickle.loads(pickle.dumps(search)), state.game, 1)
    assert isinstance(seated.bot, SearchBot) and seated.name == "search"
    chosen = rulekit.bots.search(view, Chance(1)), search(view, Chance(1), 50), seated.choose(view)
    assert {str(move) for move in chosen} == {"take 3"}
    with pytest.raises(BotError, match="no budget"):
        search(view, Chance(1), "soon")
    with pytest.raises(UsageError, match="seat 1 has no move"):
        search(state.view(1), Chance(1))
    with pytest.raises(UsageError, match="no move for seat 1"):
        other.choose(view)
