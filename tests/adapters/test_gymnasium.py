"""CardVectorEnv beside Gymnasium's own SyncVectorEnv."""

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics

from rulekit import IllegalMove, UsageError
from rulekit.adapters.gymnasium import CardVectorEnv
from rulekit.bots import seat_bots
from rulekit.program.chance import batch_seed
from tests.support.games import bundled, load_text

GAMES, SEED = 3, 7


class OneGame(gymnasium.Env):
    """What one game of a CardVectorEnv should be, written with states and bots."""

    def __init__(self, ours, index):
        self.game, self.encoder, self.number = ours.games.game, ours.encoder, index
        self.observation_space = ours.single_observation_space
        self.action_space = ours.single_action_space

    def reset(self, seed=None, options=None):
        self.state = self.game.new(batch_seed(SEED, self.number))
        self.number += GAMES
        self.seat, self.bots = self.state.seed % 2, seat_bots("advised", self.game, self.state.seed)
        return self.observed()

    def step(self, action):
        self.state.apply(self.game.move(action))
        observation, info = self.observed()
        over, finished = self.state.over, self.state.finished
        return observation, self.state.payoffs[self.seat], finished, over and not finished, info

    def observed(self):
        while self.state.player not in (None, self.seat):
            self.state.apply(self.bots[self.state.player].choose(self.state))
        view = self.state.view(self.seat)
        mask = (self.encoder.mask(view) | view.over).astype(np.int8)
        info = {"action_mask": mask, "player": self.seat, "seed": self.state.seed}
        return self.encoder.encode(view), info


@pytest.fixture(scope="module")
def short_leduc():
    return load_text("{rulekit: 1, extends: leduc-poker, ending: {max_moves: 4}}")


def assert_alike(ours, theirs):
    """Where a key's mask is false, its value means nothing."""
    *arrays, info = ours
    for one, other in zip(arrays, theirs[:-1], strict=True):
        assert one.dtype == other.dtype
        assert np.array_equal(one, other)
    assert info.keys() == theirs[-1].keys()
    for key, expected in theirs[-1].items():
        if isinstance(expected, dict):
            assert_alike([info[key]], [expected])
        elif key.startswith("_"):
            assert np.array_equal(info[key], expected)
        else:
            given = theirs[-1][f"_{key}"]
            assert info[key].dtype == expected.dtype
            assert np.array_equal(np.stack(info[key][given]), np.stack(expected[given]))


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_autoresets_as_gymnasium_does(short_leduc, mode):
    ours = CardVectorEnv(short_leduc, GAMES, autoreset_mode=mode, rotate=True, scale=True)
    makers = [lambda index=index: OneGame(ours, index) for index in range(GAMES)]
    theirs = SyncVectorEnv(makers, autoreset_mode=mode)
    assert ours.metadata["autoreset_mode"] == mode
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    ours.action_space.seed(1)
    result, ends = ours.reset(seed=SEED), np.zeros(2)
    assert_alike(result, theirs.reset())
    for _ in range(25):
        assert result[0] in ours.observation_space
        actions = ours.action_space.sample(mask=tuple(result[-1]["action_mask"]))
        result = ours.step(actions)
        assert_alike(result, theirs.step(actions))
        ends += result[2].sum(), result[3].sum()
        if mode is AutoresetMode.DISABLED and (ended := result[2] | result[3]).any():
            with pytest.raises(UsageError, match="is over: reset it"):
                ours.step(actions)
            result = ours.reset(options={"reset_mask": ended})
            assert np.array_equal(result[0], theirs.reset(options={"reset_mask": ended})[0])
    assert ends.all()


def test_gymnasiums_wrappers_take_it():
    env = NormalizeObservation(RecordEpisodeStatistics(CardVectorEnv(bundled("kuhn-poker"), 4)))
    _, info = env.reset(seed=1)
    _, rewards, terminated, _, info = env.step(info["action_mask"].argmax(axis=1))
    assert terminated.any()
    assert np.array_equal(info["episode"]["r"], rewards)


def test_wrong_uses_are_named():
    kuhn = bundled("kuhn-poker")
    with pytest.raises(UsageError, match="Gymnasium has one agent"):
        CardVectorEnv(kuhn, 2, opponents=None)
    with pytest.raises(UsageError, match="one of NextStep, SameStep, Disabled, not `never`"):
        CardVectorEnv(kuhn, 2, autoreset_mode="never")
    env = CardVectorEnv(kuhn, 2)
    with pytest.raises(UsageError, match="an array of 2 bools"):
        env.reset(options={"reset_mask": [1, 0]})
    _, info = env.reset(seed=1)
    with pytest.raises(IllegalMove, match="in game 0"):
        env.step(info["action_mask"].argmin(axis=1))
