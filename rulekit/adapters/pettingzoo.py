"""Any game as a PettingZoo environment of the agent-environment cycle."""

import operator
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from rulekit.errors import MissingExtra, UsageError

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError as error:
    raise MissingExtra("The PettingZoo environment", "pettingzoo") from error

from rulekit.adapters.open_cards import open_tensor
from rulekit.adapters.text import view_lines
from rulekit.diagnostics import printable
from rulekit.game import Game, State, View
from rulekit.program.chance import batch_seed
from rulekit.vector.encoding import Encoder, Tensor, clip_limit

__all__ = ["CardEnv"]

_RENDER_MODES = ("ansi", "human")


class CardEnv(AECEnv):  # type: ignore[misc]
    """Seat s is the agent `player_s`, and an action is a move's id.

    Rewards are the game's payoffs, given when it ends. Reaching `max_moves` is a truncation.
    An int that the rules do not bound has infinite bounds, or with `clip` is held within ±`clip`.
    """

    # Also the value for an environment that was pickled before there was `clip`.
    _clip_to: tuple[Tensor, Tensor] | None = None

    def __init__(
        self, game: Game, render_mode: str | None = None, *, clip: int | None = None
    ) -> None:
        if not isinstance(game, Game):
            raise UsageError(f"CardEnv needs a game from rulekit.load, not {game!r}")
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise UsageError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        super().__init__()
        self.game = game
        self.encoder = Encoder(game)
        bounds = self.encoder.bounds(clip_limit(clip))
        self._clip_to = None if clip is None else bounds
        self.render_mode = render_mode
        self.metadata = {
            "name": game.name,
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.agents: list[str] = []
        self.agent_selection = self.possible_agents[0]
        # Each agent has spaces of its own, so that seeding one leaves the others alone.
        self.action_spaces = {
            agent: spaces.Discrete(game.move_count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(*bounds, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (game.move_count,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._state: State | None = None
        self._seed: int | None = None
        self._resets = 0

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deals `game.new(seed)`, from `options["position"]` if there is one.

        A seed also fixes the games that later resets without one deal.
        """
        position = (options or {}).get("position")
        if seed is not None:
            state = self.game.new(operator.index(seed), position)
            self._seed, self._resets = state.seed, 0
        else:
            following = None if self._seed is None else batch_seed(self._seed, self._resets)
            state = self.game.new(following, position)
            self._resets += 1
        self._state = state
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._hand_on(state)

    def step(self, action: int | None) -> None:
        """Makes the move with this id. An illegal one raises IllegalMove and changes nothing.

        None retires an agent that is done. If a wrapper ended it early, the others are truncated.
        """
        state = self._dealt()
        if not self.agents:
            raise UsageError("the game is over: call reset() to deal another")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            if action is None:
                # A game cannot go on with an empty seat.
                self.truncations.update({a: True for a in self.agents if not self.terminations[a]})
            self._was_dead_step(action)
            return
        try:
            move_id = operator.index(action)  # type: ignore[arg-type]
        except TypeError:
            raise UsageError(f"an action is a move's id, not {action!r}") from None
        state.apply(self.game.move(move_id))
        self._hand_on(state)

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        mask = np.zeros(self.game.move_count, np.int8)
        legal = mask.data
        for move in view.moves():
            legal[move.id] = 1
        tensor = self.encoder.encode(view)
        if self._clip_to is not None:
            tensor = tensor.clip(*self._clip_to)
        return {"observation": tensor, "action_mask": mask}

    @cached_property
    def state_space(self) -> spaces.Box:
        return spaces.Box(*(self._clip_to or self.encoder.bounds()), dtype=np.float32)

    def state(self) -> Tensor:
        """What the selected agent would observe if no card, var or score were hidden.

        It is for a central critic. A policy that reads it cheats.
        """
        tensor = open_tensor(self._dealt(), self._seats[self.agent_selection])
        return tensor if self._clip_to is None else tensor.clip(*self._clip_to)

    def view(self, agent: str) -> View:
        """What the agent's seat knows, for a rulekit bot or an encoding of your own."""
        if agent not in self._seats:
            raise UsageError(f"no agent is called {agent!r}: they are {', '.join(self._seats)}")
        return self._dealt().view(self._seats[agent])

    def render(self) -> str | None:
        """The selected agent's view as text: returned in mode `ansi`, printed in `human`."""
        if self.render_mode is None:
            return None
        text = "\n".join(map(printable, view_lines(self.view(self.agent_selection))))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _dealt(self) -> State:
        if self._state is None:
            raise UsageError("nothing has been dealt yet: call reset() first")
        return self._state

    def _hand_on(self, state: State) -> None:
        """Selects the next agent, and pays everyone if the game is over."""
        self.agent_selection = self.possible_agents[state.player or 0]
        if state.over:
            payoffs, scores, winners = state.payoffs, state.scores, state.winners
            ended = self.terminations if state.finished else self.truncations
            for agent, seat in self._seats.items():
                self.rewards[agent], ended[agent] = payoffs[seat], True
                self.infos[agent] = {"score": scores[seat], "won": seat in winners}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
