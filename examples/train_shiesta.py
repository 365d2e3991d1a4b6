"""Trains a policy for four-player Shiesta against three `advised` bots, with MaskablePPO.

    pip install sb3-contrib
    python examples/train_shiesta.py --minutes 10
    rulekit simulate shiesta --games 4000 \
        --bots examples.train_shiesta:Trained:path=shiesta.pt,advised,advised,advised

It starts from nothing, and its only reward is the win. All that it is told of Shiesta is which
blocks of the observation to read, that suits do not matter, that face-down cards are alike, and
that play in reverse is a mirror image. It uses one core. The wins that it prints are those of a
policy that is still exploring; par is 25%.
"""

import argparse
import time
from functools import cache
from pathlib import Path

import numpy as np
import torch
from gymnasium.spaces import Box, MultiDiscrete
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import VecEnv

import rulekit
from rulekit.vector import VectorEncoder, VectorEnv

GAME = rulekit.load("shiesta", players=4)
ENCODING = {"rotate": True, "scale": True, "clip": 52}
ENCODER = VectorEncoder(GAME, **ENCODING)
GAMES, STEPS = 512, 16

torch.set_num_threads(1)
torch.distributions.Distribution.set_default_validate_args(False)


def features(observations):
    """A tenth of the observation: cards by rank, the zones' sizes, and where the game stands."""
    blocks = ENCODER.split(observations.copy())
    # When play runs backwards, mirror the table, so that the next player is always in row 1.
    backwards = blocks["direction"][:, 0] < 0
    for block in blocks.values():
        if block.shape[1] == GAME.players:
            block[backwards] = block[backwards][:, [0, 3, 2, 1]]

    def joined(*names):
        return np.hstack([blocks[name].reshape(len(observations), -1) for name in names])

    faces = joined("zones.hand.cards", "zones.up.cards", "zones.pile.cards", "zones.pile.top")
    ranks = sum(faces[:, suit::4] for suit in range(4))
    # The root spreads out the small numbers, which matter most.
    counts = 4 * np.sqrt(joined("vars.swaps", *(name for name in blocks if name.endswith(".size"))))
    return np.hstack([ranks, counts, joined("phase", "direction")])


def choice(move):
    """A move in two parts, without suits: `swap 4C KH` is to give up a 4, and to take a K."""
    if move.action == "swap":
        return f"swap {move.arguments[0][:-1]}", move.arguments[1][:-1]
    if move.action == "play":
        return f"play {move.arguments[0]} {min(4, int(move.arguments[1]))}", ""
    return move.action, ""


PARTS = zip(*(choice(GAME.move(id)) for id in range(GAME.move_count)), strict=True)
FIRST, SECOND = (np.unique(part, return_inverse=True)[1] for part in PARTS)
CHOICES = FIRST.max() + 1, SECOND.max() + 1


class Menu:
    """The legal choices in some games, and the actions that they stand for."""

    def __init__(self, masks):
        games, actions = np.divmod(np.flatnonzero(masks), GAME.move_count)
        self.table = np.full((len(masks), *CHOICES), -1, np.int16)
        self.table[games, FIRST[actions], SECOND[actions]] = actions
        self.masks = np.zeros((len(masks), sum(CHOICES)), bool)
        self.masks[games, FIRST[actions]] = self.masks[games, CHOICES[0] + SECOND[actions]] = True
        # The empty second part comes first. It is on offer only where no swap is.
        self.masks[:, CHOICES[0]] = ~self.masks[:, CHOICES[0] + 1 :].any(axis=1)

    def actions(self, choices):
        games, (first, second) = np.arange(len(choices)), choices.T
        return np.maximum(self.table[games, first, second], self.table[games, first, 0])


class Tables(VecEnv):
    """A VectorEnv, as Stable-Baselines3 wants it."""

    def __init__(self, seed):
        self.env = VectorEnv(GAME, GAMES, seed, opponents="advised", skip_forced=True, **ENCODING)
        self.wins = []
        super().__init__(GAMES, Box(-1, 4, self.reset().shape[1:]), MultiDiscrete(CHOICES))

    def observe(self, step):
        self.menu = Menu(step.mask)
        return features(step.observation)

    def reset(self):
        return self.observe(self.env.reset())

    def step_async(self, choices):
        self.actions = self.menu.actions(choices)

    def step_wait(self):
        step = self.env.step(self.actions)
        ended = step.terminated | step.truncated
        self.wins += step.own_reward[ended].tolist()
        return self.observe(step), step.own_reward, ended, [{}] * GAMES

    def env_method(self, name):
        assert name == "action_masks"
        return self.menu.masks

    def get_attr(self, name, indices=None):
        return [None] * GAMES

    close = set_attr = env_is_wrapped = None


def train(minutes, path, seed):
    started = time.monotonic()

    def left():
        return max(0, 1 - (time.monotonic() - started) / (60 * minutes))

    tables = Tables(seed)
    model = MaskablePPO(
        "MlpPolicy",
        tables,
        learning_rate=lambda _: 2e-3 * left(),
        n_steps=STEPS,
        batch_size=1024,
        n_epochs=1,
        gamma=1,
        gae_lambda=0.8,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 64], "activation_fn": torch.nn.ReLU},
        seed=seed,
        device="cpu",
    )
    while left():
        model.learn(GAMES * STEPS, reset_num_timesteps=False)
        if len(tables.wins) >= 10_000:
            spent, wins = time.monotonic() - started, np.mean(tables.wins)
            print(f"{spent:4.0f} s {model.num_timesteps:>11,} steps, wins {wins:.1%}", flush=True)
            tables.wins.clear()
    model.policy.save(path)


@cache
def load(path):
    """The file is a pickle, so load only your own."""
    return MaskableActorCriticPolicy.load(path, device="cpu")


class Trained:
    """The saved policy as a bot. It makes its likeliest choice."""

    def __init__(self, path: Path):
        self.policy = load(path)

    def why_unfit(self, game):
        fits = (game.name, game.players, game.options) == (GAME.name, GAME.players, GAME.options)
        return None if fits else "it was trained on Shiesta for 4, with the default options"

    def __call__(self, view, chance):
        if len(moves := view.moves()) == 1:
            return moves[0]
        seen, menu = features(ENCODER.encode(view)[None]), Menu(ENCODER.mask(view)[None])
        choices, _ = self.policy.predict(seen, action_masks=menu.masks, deterministic=True)
        return ENCODER.move_id(menu.actions(choices)[0], view.seat)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--path", type=Path, default="shiesta.pt")
    parser.add_argument("--seed", type=int, default=1)
    train(**vars(parser.parse_args()))
