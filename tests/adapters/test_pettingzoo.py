import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test, state_test
from pettingzoo.utils import conversions, wrappers

import rulekit
from rulekit.adapters.pettingzoo import CardEnv
from rulekit.errors import IllegalMove, UsageError
from tests.adapters.games import capped, one_deal_of
from tests.adapters.test_encoding import POSITION, RULES
from tests.support.games import GAMES, load_text

KING_AGAINST_JACK = {"zones": {"hand.0": ["K"], "hand.1": ["J"], "stock": ["Q"]}}


def kuhn(**arguments):
    env = CardEnv(one_deal_of("kuhn-poker"), **arguments)
    env.reset(seed=0, options={"position": KING_AGAINST_JACK})
    return env


def id_of(env, text):
    return next(i for i in range(env.game.move_count) if str(env.game.move(i)) == text)


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.sampled
def test_passes_pettingzoos_own_tests(name):
    game = one_deal_of(name)
    env = CardEnv(game)
    for seat, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seat)
    api_test(env, num_cycles=30)
    seed_test(lambda: CardEnv(game), num_cycles=15)


@pytest.mark.parametrize("name", ["leduc-poker", "euchre", "goofspiel"])
def test_passes_pettingzoos_state_test(name):
    env = CardEnv(one_deal_of(name), clip=100)
    # That test ignores masks, and PettingZoo's own card games have this wrapper too.
    forgiving = wrappers.TerminateIllegalWrapper(env, illegal_reward=-1)
    state_test(forgiving, conversions.turn_based_aec_to_parallel(env))
    env.reset(seed=1)
    while moves := env.view(env.agent_selection).moves():
        env.step(moves[-1].id)
        assert env.state() in env.state_space
        blocks = env.encoder.split(env.state())
        shown = sum(block.sum() for key, block in blocks.items() if key.endswith(".cards"))
        assert shown == len(env.game.program.deck.cards)


def test_the_state_has_every_secret_and_observations_have_none():
    env = CardEnv(load_text(RULES))
    env.reset(options={"position": POSITION})
    whole, seen = (
        env.encoder.split(x) for x in (env.state(), env.observe("player_1")["observation"])
    )
    assert (whole["zones.stock.depth"].tolist(), seen["zones.stock.depth"].tolist()) == (
        [[2, 1]],
        [[0, 1]],
    )
    assert (whole["vars.guess.set"].tolist(), seen["vars.guess.set"].tolist()) == ([1, 1], [0, 1])
    assert whole["zones.hand.cards"].tolist() == [[1, 1], [0, 0]]
    assert np.array_equal(pickle.loads(pickle.dumps(env)).state(), env.state())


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


@pytest.mark.parametrize("flags", ["truncations", "terminations"])
@pytest.mark.parametrize("ended", [["player_0"], ["player_1"], ["player_0", "player_1"]])
def test_agents_that_a_wrapper_ended_retire_and_the_game_stops(flags, ended):
    env = kuhn()
    getattr(env, flags).update(dict.fromkeys(ended, True))
    retired = {}
    for agent in env.agent_iter(10):
        _, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            retired[agent] = reward, terminated
        env.step(None if agent in retired else id_of(env, "check"))
    assert env.agents == []
    assert retired == {
        agent: (0, flags == "terminations" and agent in ended) for agent in env.possible_agents
    }
    env.reset(seed=1)
    assert not any(env.truncations.values())


class TensorOnly(wrappers.BaseWrapper):
    def observation_space(self, agent):
        return self.env.observation_space(agent)["observation"]

    def observe(self, agent):
        return self.env.observe(agent)["observation"]


def rescaled_scores(env, position):
    if not hasattr(wrappers, "RescaleObservationV1"):
        pytest.skip("this PettingZoo has no rescaling wrapper")
    rescaled = wrappers.RescaleObservationV1(TensorOnly(env))
    rescaled.reset(seed=0, options={"position": position})
    return env.encoder.split(rescaled.observe("player_0"))["scores"].tolist()


def scoring(score, bounds=""):
    return load_text(f"""
rulekit: 1
players: 2
ranks: [1, 2]
zones: {{stock: {{seen_by: nobody}}}}
deal: {{from: stock}}
vars:
  points: {{per: player, start: 0, {bounds}}}
phases:
  play:
    actions:
      wait: {{}}
ending: {{max_moves: 4, score: {score}}}
""")


POINTS = {"vars": {"points.0": 2, "points.1": 30}}


@pytest.mark.parametrize(
    ("score", "bounds", "low", "high"),
    [
        ("player.points", "", -np.inf, np.inf),
        ("player.points // 2", "", -np.inf, np.inf),
        ("player.points", "min: 0", 0, np.inf),
        ("player.points + 5", "min: 0, max: 40", 0, 45),
        ("0 - player.points", "min: 0, max: 40", -40, 1),
    ],
)
def test_the_space_has_the_bounds_that_follow_from_the_rules(score, bounds, low, high):
    env = CardEnv(scoring(score, bounds))
    space = env.observation_space("player_0")["observation"]
    assert env.encoder.split(space.low)["scores"].tolist() == [low, low]
    assert env.encoder.split(space.high)["scores"].tolist() == [high, high]
    assert np.isinf(env.encoder.split(space.high)["vars.points"]).all() == ("max" not in bounds)


def test_rescaling_keeps_bounded_scores_apart_and_refuses_unbounded_ones():
    bounded = CardEnv(scoring("player.points", "min: 0, max: 40"), clip=4)
    assert rescaled_scores(bounded, POINTS) == pytest.approx([0.05, 0.75])
    with pytest.raises(AssertionError, match="infinite bounds"):
        rescaled_scores(CardEnv(scoring("player.points")), POINTS)


def test_clip_makes_unbounded_ints_fit_to_rescale():
    env = CardEnv(scoring("player.points"), clip=10)
    assert rescaled_scores(env, POINTS) == pytest.approx([0.6, 1])
    assert env.observation_space("player_0").contains(env.observe("player_0"))
    for clip in (0, -1, 2.5, "many"):
        with pytest.raises(UsageError, match="clip"):
            CardEnv(env.game, clip=clip)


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
