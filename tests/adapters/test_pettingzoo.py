import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import rulekit
from rulekit.adapters.pettingzoo import CardEnv
from rulekit.errors import IllegalMove, UsageError
from tests.adapters.games import capped, one_deal_of
from tests.support.games import GAMES

KING_AGAINST_JACK = {"zones": {"hand.0": ["K"], "hand.1": ["J"], "stock": ["Q"]}}


def kuhn(**arguments):
    env = CardEnv(one_deal_of("kuhn-poker"), **arguments)
    env.reset(seed=0, options={"position": KING_AGAINST_JACK})
    return env


def id_of(env, text):
    return next(i for i in range(env.game.move_count) if str(env.game.move(i)) == text)


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("name", GAMES)
def test_passes_pettingzoos_own_tests(name):
    game = one_deal_of(name)
    env = CardEnv(game)
    for seat, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seat)
    api_test(env, num_cycles=30)
    seed_test(lambda: CardEnv(game), num_cycles=15)


def test_only_the_seat_on_turn_has_a_mask_and_it_is_the_legal_moves():
    game = one_deal_of("euchre")
    env, state = CardEnv(game), game.new(seed=4)
    env.reset(seed=4)
    while not state.over:
        assert env.agent_selection == f"player_{state.player}"
        for seat, agent in enumerate(env.agents):
            mask = env.observe(agent)["action_mask"]
            legal = [move.id for move in state.moves()] if seat == state.player else []
            assert mask.dtype == np.int8
            assert np.flatnonzero(mask).tolist() == legal
        env.step(state.moves()[-1].id)
        state.apply(state.moves()[-1])
    assert list(env.rewards.values()) == list(state.payoffs)


def test_each_agent_is_told_its_payoff_once_and_retires():
    env = kuhn()
    env.step(id_of(env, "bet"))
    env.step(np.int32(id_of(env, "call")))
    told = {}
    for agent in env.agent_iter():
        told[agent] = env.last()[1:]
        env.step(None)
    assert told == {
        "player_0": (2, True, False, {"score": 2, "won": True}),
        "player_1": (-2, True, False, {"score": -2, "won": False}),
    }
    with pytest.raises(UsageError, match="reset"):
        env.step(None)


def test_the_move_cap_truncates():
    env = CardEnv(capped("hearts", 1))
    env.reset(seed=1)
    env.step(env.view(env.agent_selection).moves()[0].id)
    assert all(env.truncations.values())
    assert not any(env.terminations.values())
    assert set(env.rewards.values()) == {0}


def test_a_seed_repeats_the_games_that_follow_it():
    env = CardEnv(one_deal_of("hearts"))

    def three_hands(seed):
        hands = []
        for given in (seed, None, None):
            env.reset(seed=given)
            hands.append(env.view("player_0").zones["hand.0"].cards)
        return hands

    hands = three_hands(7)
    assert len({*hands, *three_hands(8)}) == 6
    assert three_hands(np.int64(7)) == hands


def test_a_refused_action_changes_nothing():
    env = kuhn()
    before = env.view("player_0")
    with pytest.raises(IllegalMove, match="only when there is a bet"):
        env.step(id_of(env, "fold"))
    for action in (None, "bet", 1.0, -1, env.game.move_count):
        with pytest.raises(rulekit.RulekitError):
            env.step(action)
    assert env.view("player_0") == before
    assert env.agent_selection == "player_0"


def test_wrong_calls_are_explained():
    with pytest.raises(UsageError, match=r"rulekit\.load"):
        CardEnv("hearts")
    with pytest.raises(UsageError, match="render_mode"):
        kuhn(render_mode="rgb_array")
    with pytest.raises(UsageError, match="reset"):
        CardEnv(one_deal_of("kuhn-poker")).step(0)
    with pytest.raises(UsageError, match="player_0, player_1"):
        kuhn().observe("player_2")


def test_rendering_shows_one_view(capsys):
    text = kuhn(render_mode="ansi").render()
    assert "hand.0: K\nhand.1: ?\n" in text
    kuhn(render_mode="human")
    assert capsys.readouterr().out.strip() == text


def test_an_environment_can_be_sent_to_another_process():
    env = kuhn()
    env.step(id_of(env, "bet"))
    twin = pickle.loads(pickle.dumps(env))
    twin.step(id_of(twin, "fold"))
    assert twin.rewards == {"player_0": 1, "player_1": -1}
    assert not any(env.terminations.values())


def test_looking_before_the_first_deal_is_explained():
    with pytest.raises(UsageError, match="call reset"):
        CardEnv(one_deal_of("kuhn-poker")).last()
