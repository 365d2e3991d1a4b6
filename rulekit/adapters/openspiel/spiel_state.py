"""OpenSpiel's State, and the observers that read it."""

import json
import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel

from rulekit.adapters.encoding import Encoder, Tensor
from rulekit.adapters.openspiel import tree
from rulekit.adapters.openspiel.frames import Frames
from rulekit.adapters.openspiel.recall import Moment
from rulekit.errors import UsageError
from rulekit.game import State

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel deep-copies and pickles a state's attributes, so its only one is a node."""

    def __init__(self, game: pyspiel.Game, node: tree.Node) -> None:
        super().__init__(game)
        self._node: tree.Node | tree.StoredNode = node

    @property
    def node(self) -> tree.Node:
        if isinstance(self._node, tree.StoredNode):
            game = self.get_game()
            self._node = self._node.restore(game.game, game.frames)
        return self._node

    def current_player(self) -> int:
        node = self.node
        if node.width or node.moment is None:
            return _CHANCE
        player = node.moment.state.player
        return _TERMINAL if player is None else player

    def is_terminal(self) -> bool:
        moment = self.node.moment
        return moment is not None and moment.state.over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.node.outcomes()

    def returns(self) -> list[float]:
        moment = self.node.moment
        if moment is None or not moment.state.over:
            return [0.0] * int(self.get_game().num_players())
        moment.returns = moment.returns or _returns(moment.state, self.get_game().utility_sum())
        return [*moment.returns]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state with the same information state for `player`, made from that seat's view.

        It has no history, and the other seats recall nothing before it.
        """
        node, game = self.node, self.get_game()
        if node.width or node.moment is None:
            raise UsageError("a chance node cannot be resampled")
        sample = node.moment.state.view(player).sample(int(sampler() * 2**53))
        question = sample.question
        if question and question.manner == "invite" and player == node.moment.state.player:
            # Here seats answer in order, so this one knows that those before it did not.
            for seat in question.players[: question.players.index(player)]:
                if seat in sample.actors:
                    sample.apply("decline", seat=seat)
        moment = Moment.remembering(sample, {player: node.moment.memory(player, node.frames)})
        return SpielState(game, tree.Node(node.frames, moment))

    def _legal_actions(self, player: int) -> list[int]:
        moment = self.node.moment
        return [] if moment is None else [move.id for move in moment.state.moves()]

    def _apply_action(self, action: int) -> None:
        self._node = self.get_game().tree.child(self.node, action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return str(self.get_game().tree.outcome_name(self.node, action))
        return str(self.get_game().game.move(action))

    def __str__(self) -> str:
        """The referee's picture, secrets included."""
        node = self.node
        lines = [] if node.moment is None else [json.dumps(node.moment.state.position())]
        if node.width:
            doing = "the deal" if node.move is None else self.get_game().game.move(node.move)
            lines.append(f"{doing} has picked {list(node.picks)} and picks from {node.width}")
        elif node.pools:
            cards = self.get_game().game.tables.labels.cards
            lines += [f"in any order: {' '.join(cards[c] for c in p.cards)}" for p in node.pools]
        return "\n".join(lines)

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _deserialize, (self.get_game(), self.serialize())


def _returns(state: State, promised: float | None) -> list[float]:
    payoffs = [float(payoff) for payoff in state.payoffs]
    if promised is not None and not state.finished:
        return [promised / len(payoffs)] * len(payoffs)
    if promised is not None and not math.isclose(sum(payoffs), promised, abs_tol=1e-9):
        raise UsageError(f"payoffs were to add up to {promised:g}, but are {payoffs}")
    return payoffs


def _deserialize(game: pyspiel.Game, text: str) -> Any:
    return game.deserialize_state(text)


class ViewObserver:
    """A seat's view as a tensor or as text. During a chance node it is the view before the move."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self.tensor: Tensor = np.zeros(encoder.size, np.float32)
        self.dict = encoder.split(self.tensor)

    def set_from(self, state: SpielState, player: int) -> None:
        moment = state.node.moment
        self.tensor[:] = 0 if moment is None else self._encoder.encode(moment.state.view(player))

    def string_from(self, state: SpielState, player: int) -> str:
        moment = state.node.moment
        return f"seat {player}" if moment is None else "\n".join(moment.observation(player))


class RecallObserver:
    """A seat's information state as text and, if the game has frames, as a tensor."""

    def __init__(self, frames: Frames, *, compact: bool) -> None:
        self._frames, self._compact = frames, compact
        self.tensor: Tensor | None = None
        self.dict: dict[str, Tensor] = {}
        if frames.count:
            # OpenSpiel lays the blocks end to end, so they cannot be columns of one array.
            self.tensor, start = np.zeros(frames.count * frames.width, np.float32), 0
            for name, block in frames.split(self.tensor.reshape(frames.count, -1)).items():
                self.dict[name] = self.tensor[start : start + block.size].reshape(block.shape)
                start += block.size

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is None:
            raise UsageError(
                "this game may run too long for an information state tensor: give `history=N` "
                "for one that holds the last N moves, or use the observation tensor"
            )
        self.tensor.fill(0)
        if moment := state.node.moment:
            for name, block in self._frames.split(moment.rows(player, self._frames)).items():
                self.dict[name][: len(block)] = block

    def string_from(self, state: SpielState, player: int) -> str:
        moment = state.node.moment
        if moment is None:
            return f"seat {player}"
        return moment.key(player) if self._compact else moment.recall(player)
