"""One seat of any game, against built-in bots, as a Gymnasium vector environment."""

from copy import copy
from typing import Any

from rulekit.errors import MissingExtra, UsageError

try:
    import numpy as np
    from gymnasium import spaces, vector
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise MissingExtra("The Gymnasium environment", "gymnasium") from error

from rulekit.engine.labels import quoted
from rulekit.game import Game
from rulekit.game.game import seed_number
from rulekit.vector.encoding import Tensor
from rulekit.vector.env import Flags, Opponents, Step, VectorEnv

__all__ = ["CardVectorEnv"]


class CardVectorEnv(vector.VectorEnv[Tensor, Any, Any]):
    """A `VectorEnv` in which the learner has one seat. It takes the same keywords.

    `info` has each game's `action_mask`, `player` and `seed`. A game that shows its end allows
    every action, since none is played. All three of Gymnasium's autoreset modes work.
    """

    def __init__(
        self,
        game: Game,
        num_envs: int,
        *,
        opponents: Opponents = "advised",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **settings: Any,
    ) -> None:
        self.games = VectorEnv(game, num_envs, opponents=opponents, **settings)
        if self.games.learner_seats != 1:
            raise UsageError(
                "Gymnasium has one agent: give every other seat an opponent, or use "
                "rulekit.vector.VectorEnv for self-play"
            )
        try:
            self.autoreset_mode = AutoresetMode(autoreset_mode)
        except ValueError:
            modes = ", ".join(mode.value for mode in AutoresetMode)
            raise UsageError(
                f"`autoreset_mode` is one of {modes}, not {quoted(autoreset_mode)}"
            ) from None
        self.metadata = {"autoreset_mode": self.autoreset_mode}
        self.num_envs, self.encoder = self.games.n, self.games.encoder
        self.single_observation_space = spaces.Box(*self.encoder.bounds(), dtype=np.float32)
        self.single_action_space = spaces.Discrete(game.move_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._ended = np.zeros(self.num_envs, bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Tensor, dict[str, Any]]:
        """Deals every game anew, or those that `options["reset_mask"]` marks."""
        games = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if games.shape != (self.num_envs,) or games.dtype != bool:
            raise UsageError(f"`reset_mask` is an array of {self.num_envs} bools")
        super().reset(seed=None if seed is None else seed_number(seed))
        step = self.games.deal(seed, games)
        self._ended &= ~games
        return step.observation, _info(step, np.ones(self.num_envs, bool))

    def step(self, actions: Any) -> tuple[Tensor, Any, Flags, Flags, dict[str, Any]]:
        """Raises as `VectorEnv.step` does, and then changes no game."""
        if self.autoreset_mode is AutoresetMode.DISABLED and self._ended.any():
            raise UsageError(f"game {self._ended.argmax()} is over: reset it with `reset_mask`")
        before, at_once = copy(self.games), self.autoreset_mode is AutoresetMode.SAME_STEP
        step = self.games.act(actions, autoreset=at_once)
        ended = self._ended = step.terminated | step.truncated
        info = _info(step, np.ones(self.num_envs, bool))
        if at_once and ended.any():
            # The same step once more, stopping at the ends.
            final = before.act(actions, autoreset=False)
            last_seen = np.full(self.num_envs, None, object)
            for index in np.flatnonzero(ended):
                last_seen[index] = final.observation[index].copy()
            info |= _marked({"final_obs": last_seen, "final_info": _info(final, ended)}, ended)
        rewards = step.own_reward.astype(np.float64)
        return step.observation, rewards, step.terminated, step.truncated, info


def _info(step: Step, games: Flags) -> dict[str, Any]:
    # A mask of all zeros would make a policy's probabilities NaN.
    step.mask[~step.mask.any(axis=1)] = True
    mask = step.mask.view(np.int8)
    return _marked({"action_mask": mask, "player": step.player, "seed": step.seed}, games)


def _marked(info: dict[str, Any], games: Flags) -> dict[str, Any]:
    """Gymnasium pairs each key with one that says which games have it."""
    return info | {f"_{key}": games.copy() for key in info}
