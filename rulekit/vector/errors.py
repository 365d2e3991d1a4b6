"""Errors that name one game of many: its `index` in the arrays, and the `seed` that dealt it."""

from rulekit.errors import IllegalMove, Refusal
from rulekit.wasm import GameFailed


class IllegalAction(IllegalMove):
    """An action was refused, and no game has changed."""

    def __init__(self, move: str, refusal: Refusal, index: int, seed: int) -> None:
        super().__init__(move, refusal)
        self.index, self.seed = index, seed
        self.args = (move, refusal, index, seed)

    def __str__(self) -> str:
        return f"in game {self.index} (seed {self.seed}), {super().__str__()}"


class EpisodeFailed(GameFailed):
    """The rules went wrong, and no game has changed."""

    def __str__(self) -> str:
        return f"in game {self.index} (seed {self.seed}):\n{super().__str__()}"
