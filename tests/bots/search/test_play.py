"""Small games in which the right move is known, and one trap each."""

from contextlib import suppress
from functools import cache
from itertools import count
from random import Random
from statistics import fmean

import pytest

import rulekit
from rulekit.bots import play_out, seat_bots
from rulekit.bots.search import SearchBot, calibration
from rulekit.bots.search.budget import Time
from rulekit.errors import RuleError
from rulekit.hints import Hints
from tests.support.games import bundled, load_data
from tests.support.random_rules import random_game


def game_of(actions, ending, players=2, **more):
    rules = {
        "rulekit": 1,
        "name": "Trap",
        "players": players,
        "ranks": [1, 2, 3, 4],
        "suits": ["hearts"],
        "zones": {"draw": {"seen_by": "nobody"}},
        "deal": {"from": "draw"},
        "vars": {"points": {"per": "player", "start": 0}, "count": {"start": 0}},
        "phases": {"play": {"actions": actions}},
        "ending": {"score": "player.points", "winner": "highest"} | ending,
    }
    return load_data(rules | more)


def openings(game):
    states = [game.new(seed) for seed in range(8)]
    return {str(seat_bots("search:400", game, s.seed)[0].choose(s)) for s in states}


def played(game, bots="search:100", seed=1):
    state = game.new(seed)
    for _ in play_out(state, seat_bots(bots, game, seed)):
        pass
    return state


TAKE = {"take": {"choose": {"n": "1..3"}, "do": ["add n to me.points", "end game"]}}


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize(
    ("ending", "best"),
    [
        ({"winner": "highest"}, "take 3"),
        ({"winner": "lowest"}, "take 1"),
        ({"winner": "player.points == 2"}, "take 2"),
        ({"payoff": {"is": "-player.points", "min": -3, "max": 0}}, "take 1"),
    ],
)
def test_it_plays_for_what_the_ending_rewards(ending, best, players):
    assert openings(game_of(TAKE, ending, players)) == {best}


def test_it_overrules_bad_advice():
    assert openings(game_of({"take": TAKE["take"] | {"advice": "-n"}}, {})) == {"take 3"}


def test_it_overrules_advice_that_goes_by_notes_of_its_own():
    take = TAKE["take"] | {"advice": "1 if n < 3 + count else 0"}
    assert openings(game_of({"take": take}, {})) == {"take 3"}


@cache
def peeking():
    def guess(test):
        steps = [f"add 1 if draw.top.rank {test} else -1 to me.points", "end game"]
        return {"when": "turns > 0", "do": steps}

    peek = {"when": "turns == 0", "do": {"if": "draw.top.rank == 1", "then": {"say": "Oh dear"}}}
    return game_of({"peek": peek, "low": guess("< 2"), "high": guess(">= 2")}, {})


def test_it_draws_conclusions_from_what_a_rival_did():
    game = peeking()
    for seed in range(12):
        state = game.new(seed)
        state.apply("peek")
        is_low = state.position()["zones"]["draw"][-1] == "1H"
        assert (str(seat_bots("search:40", game, seed)[1].choose(state)) == "low") == is_low


def test_advice_settles_what_makes_no_difference():
    actions = {"name": {"choose": {"n": "1..9"}, "advice": "1 if n == 6 else 0", "do": "end game"}}
    assert openings(game_of(actions, {})) == {"name 6"}


def test_it_plays_for_its_team():
    actions = {
        "keep": {"do": ["add 1 to me.points", "add 1 to next.points", "end game"]},
        "share": {"do": ["add 1 to players[2].points", "end game"]},
    }
    ending = {"score": "sum(p.points for p in player.team.players)"}
    assert openings(game_of(actions, ending, players=4, teams=2)) == {"share"}


def test_it_weighs_the_unseen_cards():
    def guess(test):
        return {"do": [f"add 1 if draw.top.rank {test} else -1 to me.points", "end game"]}

    assert openings(game_of({"low": guess("< 2"), "high": guess(">= 2")}, {})) == {"high"}


@pytest.mark.parametrize("winner", ["highest", "player.points >= 600"])
def test_a_long_match_is_played_deal_by_deal(winner):
    actions = {"take": {"choose": {"n": "1..3"}, "do": ["add n to me.points", "redeal"]}}
    ending = {"when": "any(p.points >= 600 for p in players)", "winner": winner}
    assert openings(game_of(actions, ending)) == {"take 3"}


def test_it_scores_in_a_game_that_never_ends():
    actions = {"take": {"choose": {"n": "1..3"}, "do": "add n to me.points"}}
    assert openings(game_of(actions, {"max_moves": 1_000_000})) == {"take 3"}


def test_a_rule_error_in_a_sample_counts_for_nothing():
    risky = ["add 6 // order(draw.top.rank) to me.points", "end game"]
    game = game_of({"safe": {"do": ["add 1 to me.points", "end game"]}, "risky": {"do": risky}}, {})
    assert openings(game) == {"risky"}


def test_it_still_moves_when_every_rollout_fails():
    actions = {"take": {"choose": {"n": "1..3"}, "advice": "n", "do": "add 1 // count to count"}}
    assert openings(game_of(actions, {"max_moves": 10})) == {"take 3"}


def test_a_score_may_make_sense_only_at_the_end():
    actions = {
        "take": {"choose": {"n": "1..3"}, "do": ["add n to me.points", "add 1 to count"]},
    }
    ending = {"when": "count == 2", "score": "player.points // (count // 2)"}
    assert openings(game_of(actions, ending)) == {"take 3"}


@pytest.mark.parametrize("points", [-1, 0, 1])
@pytest.mark.parametrize(
    "waiting", [["keep turn"], ["set count to 1 - count"], ["add 1 to count", "keep turn"]]
)
@pytest.mark.parametrize("advice", [0, 1])
def test_it_does_not_dither(points, waiting, advice):
    actions = {
        "wait": {"advice": advice, "do": waiting},
        "finish": {"do": [f"add {points} to me.points", "end game"]},
    }
    state = played(game_of(actions, {"max_moves": 500}, players=1))
    assert state.finished
    assert state.moves_made < 50


def test_klondike_comes_to_an_end():
    assert all(played(bundled("klondike"), "search:40", seed).finished for seed in range(3))


def test_it_comes_to_an_end_although_the_forecast_always_promises_more(monkeypatch):
    monkeypatch.setattr(calibration, "_LONG_DEAL", 10)
    state = played(rulekit.load("klondike"), "search:40", seed=1)
    assert state.finished
    assert state.moves_made < 600


def test_it_does_not_repeat_a_move_that_led_back_to_the_same_position():
    actions = {"wait": {"advice": 1, "do": "keep turn"}, "finish": {"do": "end game"}}
    assert played(game_of(actions, {}), "search:1").moves_made == 2


def test_it_does_wait_where_the_rules_count_the_turns():
    actions = {"wait": {}, "finish": {"do": ["add -1 to me.points", "end game"]}}
    game = game_of(actions, {"when": "turns == 6"}, players=1)
    assert played(game, "search").scores == [0]


RESIGN = {"resign": {"do": "end game"}}
WIN = ["set me.points to 10", "end game"]
WON = {"winner": "player.points == 10", "max_moves": 200}


@pytest.mark.parametrize(
    ("attempt", "lucky"),
    [("pick n from 1..6", "n == 6"), ("shuffle draw", "draw.top.rank == 4")],
)
@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("advice", [0, "1 + count"])
def test_it_tries_again_after_bad_luck(attempt, lucky, players, advice):
    roll = {"advice": advice, "do": [attempt, "keep turn", {"if": lucky, "then": WIN}]}
    game = game_of({"roll": roll} | RESIGN, WON, players)
    assert [played(game, "search:400", seed).winners for seed in range(8)] == [[0]] * 8


def test_it_tries_again_where_a_rival_may_answer_otherwise():
    offer = {"when": "me == players[0]"}
    answer = {"when": "me == players[1]"}
    actions = {
        "offer": offer,
        "resign": offer | {"do": ["set next.points to 10", "end game"]},
        "reply": answer
        | {
            "choose": {"n": "1..4"},
            "do": {"if": "n == 4", "then": ["set next.points to 10", "end game"]},
        },
    }
    game = game_of(actions, WON)
    assert [played(game, ["search:400", "random"], seed).winners for seed in range(8)] == [[0]] * 8


@pytest.mark.parametrize(
    ("cash", "ending"),
    [
        ({"require": {"ripe": "turns >= 3"}, "do": WIN}, WON),
        ({"choose": {"n": "list(k for k in 3..3 if k <= turns)"}, "do": WIN}, WON),
        ({"last_resort": "turns < 3", "do": WIN}, WON),
        ({"do": "end game"}, WON | {"winner": "turns > 3"}),
    ],
)
def test_it_waits_wherever_the_count_of_turns_is_read(cash, ending):
    game = game_of({"wait": {}, "cash": cash} | RESIGN, ending, players=1)
    assert played(game, "search").winners == [0]


def test_a_time_is_spent_even_on_hundreds_of_moves():
    actions = {"take": {"choose": {"n": "1..300"}, "do": ["add n to me.points", "end game"]}}
    ticks = count()
    bot = SearchBot(Time(100, lambda: next(ticks)))
    assert played(game_of(actions, {}), bot).scores == [300, 0]


@pytest.mark.parametrize("seed", range(6))
def test_it_chooses_a_legal_move_whatever_the_rules_do(seed):
    game, choices = random_game(Random(seed)), 0
    state, bots = game.new(seed), seat_bots("search:60", game, seed)
    # The real game, and its advice, may meet a rule error. Rollouts meet many.
    while not state.over and choices < 8:
        try:
            state.advice()
        except RuleError:
            break
        move, choices = bots[state.player].choose(state), choices + 1
        assert move in state.moves()
        with suppress(RuleError):
            state.apply(move)
    assert choices


def test_it_sees_progress_that_the_score_does_not_show_yet():
    game = bundled("cquence").configured(players=2, options={"target": 1})
    games = [played(game, ["search:150", "advised"], seed) for seed in range(10)]
    assert all(state.finished for state in games)
    assert fmean(state.scores[1] - state.scores[0] for state in games) > 2


def test_a_hint_draws_the_same_conclusions():
    game = peeking()
    for top, best in (("1H", "low"), ("2H", "high")):
        cards = sorted(["1H", "2H", "3H", "4H"], key=lambda card: card == top)
        state = game.new(1, {"zones": {"draw": cards}})
        state.apply("peek")
        assert Hints().hint(state.view(1)) == best
