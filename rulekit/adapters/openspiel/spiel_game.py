"""OpenSpiel's Game."""

from collections.abc import Mapping
from typing import Any

import pyspiel

from rulekit import limits
from rulekit.adapters.encoding import Encoder
from rulekit.adapters.openspiel import tree
from rulekit.adapters.openspiel.frames import Frames
from rulekit.adapters.openspiel.game_length import LARGEST_INT, longest_game
from rulekit.adapters.openspiel.parameters import DEFAULTS, game_of, parameters_of
from rulekit.adapters.openspiel.spiel_state import RecallObserver, SpielState, ViewObserver
from rulekit.engine.labels import quoted, read_int
from rulekit.errors import UsageError
from rulekit.game import Game

_UTILITIES = {
    "": (pyspiel.GameType.Utility.GENERAL_SUM, None),
    "zero_sum": (pyspiel.GameType.Utility.ZERO_SUM, 0.0),
    "unit_sum": (pyspiel.GameType.Utility.CONSTANT_SUM, 1.0),
}


def _game_type(
    long_name: str, utility: pyspiel.GameType.Utility, *, tensor: bool
) -> pyspiel.GameType:
    return pyspiel.GameType(
        short_name="rulekit",
        long_name=long_name,
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=limits.PLAYERS,
        min_num_players=1,
        provides_information_state_string=True,
        provides_information_state_tensor=tensor,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=DEFAULTS,
        default_loadable=False,
    )


REGISTERED_TYPE = _game_type(
    "A rulekit card game", pyspiel.GameType.Utility.GENERAL_SUM, tensor=False
)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """`game` is the rulekit game, and `encoder` has the layout of its observation tensor."""

    def __init__(self, params: Mapping[str, Any]) -> None:
        given = {key: value for key, value in params.items() if value != DEFAULTS[key]}
        settings: dict[str, Any] = {**DEFAULTS, **given}
        if settings["utility"] not in _UTILITIES:
            raise UsageError(f"utility is `zero_sum` or `unit_sum`, not {settings['utility']!r}")
        utility, utility_sum = _UTILITIES[settings["utility"]]
        game = game_of(settings)
        encoder, ending = Encoder(game), game.program.ending
        frames = Frames(game, encoder, settings["history"])
        info = pyspiel.GameInfo(
            num_distinct_actions=game.move_count,
            max_chance_outcomes=tree.widest_pick(game.program),
            num_players=game.players,
            min_utility=ending.payoff.low if ending.payoff else 0,
            max_utility=ending.payoff.high if ending.payoff else 1,
            utility_sum=utility_sum,
            max_game_length=longest_game(game.program),
        )
        super().__init__(_game_type(game.name, utility, tensor=frames.count > 0), info, given)
        self.game, self.encoder, self.frames = game, encoder, frames
        self._given = given
        self.compact_keys: bool = settings["compact_keys"]
        self.tree = tree.Tree(game, frames, lazy=settings["lazy_chance"])

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self.tree.root)

    def action_to_string(self, player: int, action: int) -> str:
        return str(self.new_initial_state().action_to_string(player, action))

    def max_chance_nodes_in_history(self) -> int:
        """Enough for a shuffle of the whole deck at the deal and in every move."""
        return min(
            LARGEST_INT, (int(self.max_game_length()) + 1) * len(self.game.program.deck.cards)
        )

    def make_py_observer(
        self, iig_obs_type: Any = None, params: Mapping[str, Any] | None = None
    ) -> ViewObserver | RecallObserver | None:
        """None, as OpenSpiel's tools expect, for anything but one seat's whole view."""
        # Asked for its default observer, OpenSpiel passes the parameters in first place.
        if isinstance(iig_obs_type, Mapping):
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise UsageError("observers take no parameters")
        if iig_obs_type is None:
            return ViewObserver(self.encoder)
        one_seat = iig_obs_type.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if not (one_seat and iig_obs_type.public_info):
            return None
        return (
            RecallObserver(self.frames, compact=self.compact_keys)
            if iig_obs_type.perfect_recall
            else ViewObserver(self.encoder)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self._given,)


def to_openspiel(
    game: Game,
    utility: str = "",
    *,
    history: int = 0,
    lazy_chance: bool = False,
    compact_keys: bool = False,
) -> SpielGame:
    """The game as a `pyspiel.Game`, which pickles and serializes without its files.

    `utility` may promise that the payoffs add up to 0 (`zero_sum`) or to 1 (`unit_sum`), as some
    algorithms require. An ending that breaks the promise raises UsageError. A game that reaches
    `max_moves` is a draw, in which the seats share that sum equally.

    `history` is how many moves the information state tensor holds. By default that is all of
    them, and a game that may run long has no such tensor.

    With `lazy_chance`, a shuffled card is drawn only when it is seen or read, which gives the same
    game a far smaller tree. With `compact_keys`, an information state is a digest of its text.
    """
    if not isinstance(game, Game):
        raise UsageError(f"to_openspiel needs a game from rulekit.load, not {game!r}")
    if (moves := read_int(history)) is None:
        raise UsageError(f"`history` is a number of moves, not {quoted(history)}")
    switches = {"lazy_chance": lazy_chance, "compact_keys": compact_keys}
    for name, value in switches.items():
        if not isinstance(value, bool):
            raise UsageError(f"`{name}` is True or False, not {value!r}")
    return SpielGame({**parameters_of(game), "utility": utility, "history": moves, **switches})
