"""VectorEnv beside CardEnv and the bots, move by move."""

import copy
import pickle

import numpy as np
import pytest

from rulekit import IllegalMove, RuleError, UsageError
from rulekit.adapters.pettingzoo import CardEnv
from rulekit.bots import seat_bots
from rulekit.program.chance import batch_seed
from rulekit.vector import EpisodeFailed, IllegalAction, Step, VectorEnv
from tests.adapters.games import capped, one_deal_of
from tests.support.games import GAMES, bundled, load_text
from tests.support.pauses import KITCHEN, RIVAL_SETS
from tests.vector.test_rotation import assert_rotates_and_scales

# Each seat in turn may stop the game, or must if its card is a 1. A 4 breaks the rules.
STOPPING = """
rulekit: 1
players: 3
options: {fours: {default: 0, min: 0, max: 1}}
ranks: [1, 2, 3, 4]
suits: [cups]
deck: {low: {ranks: [1, 2, 3], copies: 2}, high: {ranks: [4], copies: fours}}
zones:
  stock: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
deal: {from: stock, each_player: {hand: 1}}
vars: {points: {per: player, start: 0}}
phases:
  play:
    actions:
      stop:
        do: [set me.points to 12 // (0 if me.hand.top.rank == 4 else 1), end game]
      wait: {when: me.hand.top.rank != 1, advice: 1}
ending: {score: player.points, max_moves: 7}
"""


@pytest.fixture(scope="module")
def stopping():
    return load_text(STOPPING)


def follow(game, steps, n=2, opponents=None, skip_forced=False):
    """Replays every episode from its seed alone. Gives who made the last move of each."""
    env = VectorEnv(game, n, seed=5, opponents=opponents, skip_forced=skip_forced)
    step, endings = env.reset(), []

    def play_on(twin, bots):
        mover = "learner"
        while not twin._state.over:
            moves, bot = twin._state.moves(), bots[twin._state.player]
            if not bot and not (skip_forced and len(moves) == 1):
                break
            mover = "opponent" if bot else "skipped"
            twin.step((bot.choose(twin._state) if bot else moves[0]).id)
        return mover

    def dealt(seed):
        twin, names = CardEnv(game), opponents or [None] * game.players
        twin.reset(seed=seed)
        if isinstance(names, str):
            names = [None if s == seed % game.players else names for s in range(game.players)]
        seated = seat_bots([name or "random" for name in names], game, seed)
        bots = [name and bot for name, bot in zip(names, seated, strict=True)]
        play_on(twin, bots)
        return twin, bots

    twins = [dealt(seed) for seed in step.seed]
    assert not (step.rewards.any() or step.terminated.any() or step.truncated.any())
    for _ in range(steps):
        actions, before = env.random_actions(), step
        step = env.step(actions)
        for index, (twin, bots) in enumerate(twins):
            agent = f"player_{before.player[index]}"
            assert twin.agent_selection == agent
            seen = twin.observe(agent)
            assert np.array_equal(before.observation[index], seen["observation"])
            assert np.array_equal(before.mask[index], seen["action_mask"])
            twin.step(actions[index])
            mover = play_on(twin, bots)
            assert np.array_equal(step.rewards[index], np.float32([*twin.rewards.values()]))
            assert step.own_reward[index] == np.float32(twin.rewards[agent])
            assert step.terminated[index] == twin.terminations[agent]
            assert step.truncated[index] == twin.truncations[agent]
            assert (step.seed[index] != before.seed[index]) == twin._state.over
            if twin._state.over:
                endings.append(mover if twin._state.finished else "cap")
                twins[index] = dealt(step.seed[index])
    return endings


def same(one, other):
    return all(np.array_equal(getattr(one, name), getattr(other, name)) for name in Step.__slots__)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.sampled
def test_it_plays_as_card_env_does_and_rotates(name):
    follow(one_deal_of(name), 40)
    follow(one_deal_of(name), 10, opponents="advised", skip_forced=True)
    assert_rotates_and_scales(one_deal_of(name))


@pytest.mark.parametrize("rules", [KITCHEN, RIVAL_SETS], ids=["kitchen", "rival sets"])
def test_it_does_so_through_pauses_and_sets(rules):
    game = load_text(rules)
    assert follow(game, 130, n=1)
    follow(game, 20, opponents=["random", None, "advised"], skip_forced=True)


def test_a_card_shown_in_one_game_is_not_seen_in_another():
    more = "peek: {do: show stock.top to me}", "draw: {do: deal 1 from stock to me.hand}", "wait:"
    follow(load_text(STOPPING.replace("wait:", "\n      ".join(more))), 12, n=8)


def test_rewards_arrive_whoever_ends_the_game(stopping):
    endings = follow(stopping, 40, n=4, opponents=[None, None, "advised"], skip_forced=True)
    assert {"learner", "opponent", "skipped"} <= set(endings)
    assert follow(bundled("leduc-poker", 3), 20, opponents="random")


def test_the_move_cap_truncates():
    assert set(follow(capped("kuhn-poker", 1), 3)) == {"cap"}


def test_a_tie_shares_the_win():
    env = VectorEnv(load_text(STOPPING.replace("12 //", "0 //")), 1, seed=1)
    env.reset()
    assert env.step([0]).rewards.tolist() == [[np.float32(1 / 3)] * 3]


def test_games_that_end_before_the_learner_moves_are_passed_over_and_counted(stopping):
    def reaches_seat_2(seed):
        return all(stopping.new(seed).view(s).zones[f"hand.{s}"].cards != ("1C",) for s in (0, 1))

    env = VectorEnv(stopping, 8, seed=3, opponents=["advised", "advised", None])
    step, passed_over = env.reset(), 0
    for index in range(8):
        while not reaches_seat_2(seed := batch_seed(3, index)):
            index, passed_over = index + 8, passed_over + 1
        assert step.seed[index % 8] == seed
    assert env.passed_over == passed_over > 0
    assert set(step.player) == {2}
    assert not step.terminated.any()


def test_a_learner_that_never_gets_a_move_is_an_error():
    env = VectorEnv(capped("kuhn-poker", 1), 1, opponents=["random", None])
    with pytest.raises(UsageError, match="1,000 games of test in a row ended before"):
        env.reset()


def test_a_seed_fixes_the_series_and_a_reset_without_one_goes_further(stopping):
    env = VectorEnv(stopping, 3, seed=9)
    first = env.reset()
    assert [*first.seed, *env.reset().seed] == [batch_seed(9, number) for number in range(6)]
    assert same(env.reset(seed=9), first)
    assert env.reset(seed=-1).seed[0] == batch_seed(-1, 0)
    assert VectorEnv(stopping, 1).seed != VectorEnv(stopping, 1).seed


def test_a_game_goes_the_same_way_in_any_chunk(stopping):
    env = VectorEnv(stopping, 5_000, seed=2)
    assert env.n > 2 * env._stepper._out.capacity
    env.reset()
    step = env.step(env.random_actions())
    for index in range(0, env.n, 97):
        state = stopping.new(step.seed[index])
        if not step.terminated[index]:
            state.apply("wait")
        assert env.view(index) == state.view(state.player)
        assert np.array_equal(step.observation[index], env.encoder.encode(env.view(index)))
        assert np.array_equal(step.mask[index], env.encoder.mask(env.view(index)))


def test_random_actions_are_uniform(stopping):
    env = VectorEnv(stopping, 5_000, seed=2)
    free = env.reset().mask.all(axis=1)
    assert 0.47 < env.random_actions()[free].mean() < 0.53
    assert not env.random_actions()[~free].any()


def test_the_arrays_are_the_callers_own(stopping):
    env, twin = (VectorEnv(stopping, 6, seed=1) for _ in range(2))
    kept, spoiled = env.reset(), twin.reset()
    held = copy.deepcopy(kept)
    for name in Step.__slots__:
        getattr(spoiled, name)[...] = 0
    twin.random_actions()[...] = 0
    assert same(env.step(env.random_actions()), twin.step(twin.random_actions()))
    assert same(kept, held)


def test_a_copy_or_a_pickle_goes_on_alike():
    env = VectorEnv(bundled("leduc-poker"), 4, seed=1, opponents="random", rotate=True, scale=True)
    env.reset()
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for _ in range(4):
        step = env.step(env.random_actions())
        assert all(same(twin.step(twin.random_actions()), step) for twin in twins)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (1, "`wait` is not legal: `wait` is allowed only when"),
        (2, "`2` is not legal: An action is from 0 to 1"),
        (-1, "`-1` is not legal"),
        (1 << 32, "`4294967296` is not legal"),
    ],
)
def test_an_illegal_action_names_its_game_and_changes_none(stopping, action, reason):
    env = VectorEnv(stopping, 5_000, seed=1)
    step = env.reset()
    twin, actions, index = copy.deepcopy(env), env.random_actions(), (~step.mask[:, 1]).nonzero()
    actions[index := index[0][-1]] = action
    with pytest.raises(IllegalMove, match=rf"in game {index} \(seed \d+\), {reason}") as raised:
        env.step(actions)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (type(error), error.index, error.seed) == (IllegalAction, index, step.seed[index])
    assert same(env.step(env.random_actions()), twin.step(twin.random_actions()))


def test_a_move_that_was_legal_a_step_ago_is_refused():
    env = VectorEnv(bundled("leduc-poker"), 1)
    env.reset()
    env.step(bet := [env.game.parse_move("bet").id])
    with pytest.raises(IllegalAction, match="only while nobody else has"):
        env.step(bet)


def test_a_rule_error_names_its_game_and_changes_none(stopping):
    game = stopping.configured(options={"fours": 1})
    env = VectorEnv(game, 30, seed=2)
    step, twin = env.reset(), copy.deepcopy(env)
    index = next(i for i in range(30) if env.view(i).zones["hand.0"].cards == ("4C",))
    with pytest.raises(RuleError, match=rf"in game {index} \(seed \d+\):\n.*zero") as raised:
        env.step(np.zeros(30, int))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (type(error), error.index, error.seed) == (EpisodeFailed, index, step.seed[index])
    safe = step.mask[:, 1].astype(int)
    assert same(env.step(safe), twin.step(safe))

    with pytest.raises(EpisodeFailed) as raised:
        VectorEnv(game, 100, seed=1, opponents=["random", None, None]).reset()
    with pytest.raises(RuleError, match="zero"):
        game.new(raised.value.seed).apply("stop")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"game": "hearts"}, "give a game from rulekit.load"),
        ({"n": 0}, "from 1 up, not `0`"),
        ({"seed": "x"}, "a seed is a whole number"),
        ({"clip": 0}, "`clip` is a whole number"),
        ({"opponents": "search"}, "for `search` or your own bot"),
        ({"opponents": [None, "random", ["advised"]]}, "is `random` or `advised`, not a list"),
        ({"opponents": [None, "random"]}, "a list for the 3 seats"),
        ({"opponents": ["random"] * 3}, "with None for the learner"),
    ],
)
def test_wrong_settings_are_named(stopping, settings, message):
    with pytest.raises(UsageError, match=message):
        VectorEnv(**{"game": stopping, "n": 2} | settings)


def test_wrong_calls_are_named(stopping):
    env = VectorEnv(stopping, 2)
    with pytest.raises(UsageError, match=r"call reset\(\) first"):
        env.step([0, 0])
    env.reset()
    for actions in (0, [0], [[0], [0]], [0.0, 0.0], [False, False], ["stop", "stop"], None):
        with pytest.raises(UsageError, match="give 2 whole numbers"):
            env.step(actions)
    with pytest.raises(UsageError, match="from 0 to 1, not `2`"):
        env.view(2)
    with pytest.raises(UsageError, match="an action is from 0 to 1, not `-1`"):
        env.encoder.move_id(-1, 0)
