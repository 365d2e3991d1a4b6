"""A view as a flat array of numbers, whose layout depends only on the game."""

import numpy as np
from numpy.typing import NDArray

from rulekit.engine.labels import quoted, read_int
from rulekit.engine.tensor_layout import TensorLayout
from rulekit.errors import UsageError
from rulekit.game import Game, View
from rulekit.vector import rotation

Tensor = NDArray[np.float32]

_FLOAT32 = np.dtype(np.float32)
# Scaled by a wider bound than this, neighbouring ints become the same float32.
_WIDEST_BOUND = 1 << 23


class Encoder(TensorLayout):
    """Writes the views of one game as tensors. It reads nothing but the view, so it cannot leak."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.program)

    def encode(self, view: View) -> Tensor:
        """A new tensor. Whatever the seat does not know is zero."""
        tensor = np.frombuffer(view.game.from_views.tensor(view.block), _FLOAT32)
        if len(tensor) != self.size:
            raise UsageError("the view is of another game than this encoder")
        return tensor

    def split(self, tensor: Tensor) -> dict[str, Tensor]:
        """The tensor's blocks by name, each in its shape. They share the tensor's memory.

        For a batch of tensors, each block has the batch's axes first.
        """
        return {
            name: tensor[..., block.span].reshape(*tensor.shape[:-1], *block.shape)
            for name, block in self.blocks.items()
        }

    def bounds(self, unbounded: float = np.inf) -> tuple[Tensor, Tensor]:
        """The lowest and the highest value of each entry; ±`unbounded` if the rules set none."""
        low, high = np.empty((2, self.size), np.float32)
        for block in self.blocks.values():
            low[block.span], high[block.span] = block.low, block.high
        low[low < -_WIDEST_BOUND] = -unbounded
        high[high > _WIDEST_BOUND] = unbounded
        return low, high


class VectorEncoder(Encoder):
    """Gives for one view just what a `VectorEnv` with the same arguments gives for many.

    - `rotate`: seats and teams count from the viewer's own, in every block and in the actions.
    - `scale`: entries are divided so as to lie within ±1, but for ints that have no bound.
    - `clip`: such ints are held within ±`clip`, which then serves as their bound.
    """

    def __init__(
        self, game: Game, *, rotate: bool = False, scale: bool = False, clip: int | None = None
    ) -> None:
        if not isinstance(game, Game):
            raise UsageError(f"give a game from rulekit.load, not {quoted(game)}")
        super().__init__(game)
        # Internal. Each has a row for each seat.
        origins = range(game.players) if rotate else [0] * game.players
        self.places = np.stack([rotation.tensor_places(self, seat) for seat in origins])
        self.actions = np.stack([rotation.move_actions(game.program, seat) for seat in origins])
        self.move_ids = self.actions.argsort(axis=1)
        self._sorts_places = rotate and bool(game.program.card_vars)
        self.rotates_actions = bool((self.actions != self.actions[0]).any())

        low, high = super().bounds(clip_limit(clip))
        clipped = np.isinf(super().bounds()).any(axis=0) & (clip is not None)
        self._clipped = np.flatnonzero(clipped), low[clipped], high[clipped]
        self._divisors: Tensor | None = None
        if scale:
            for name, peak in self.peaks.items():
                high[self.blocks[name].span] = peak
            widest = np.maximum(-low, high)
            widest[np.isinf(widest)] = 1
            self._divisors = widest
            low /= widest
            high /= widest
        self._bounds = np.stack([low, high])

    def encode(self, view: View) -> Tensor:
        """A new observation."""
        plain, tensor = super().encode(view), np.empty(self.size, np.float32)
        tensor[self.places[view.seat]] = plain
        self.adjust(tensor[None])
        return tensor

    def mask(self, view: View) -> NDArray[np.bool_]:
        """Which actions are legal."""
        mask = np.zeros(self.actions.shape[1], bool)
        mask[self.actions[view.seat, [move.id for move in view.moves()]]] = True
        return mask

    def move_id(self, action: int, seat: int) -> int:
        """The move that a seat's action stands for. Only `rotate` makes the numbers differ."""
        for name, number, count in zip(
            ("a seat", "an action"), (seat, action), self.move_ids.shape, strict=True
        ):
            if not 0 <= number < count:
                raise UsageError(f"{name} is from 0 to {count - 1}, not {quoted(number)}")
        return int(self.move_ids[seat, action])

    def adjust(self, tensors: Tensor) -> None:
        """Internal: finishes rows whose entries are already in their `places`."""
        if self._sorts_places:
            rotation.sort_places(self.split(tensors))
        columns, low, high = self._clipped
        if len(columns):
            tensors[:, columns] = tensors[:, columns].clip(low, high)
        if self._divisors is not None:
            tensors /= self._divisors

    def bounds(self, unbounded: float = np.inf) -> tuple[Tensor, Tensor]:
        low, high = np.nan_to_num(self._bounds, posinf=unbounded, neginf=-unbounded)
        return low, high


def clip_limit(clip: object) -> float:
    """The bound that the argument `clip` sets on ints that the rules do not bound."""
    limit = np.inf if clip is None else read_int(clip)
    if limit is None or limit < 1:
        raise UsageError(f"`clip` is a whole number from 1 up, not {quoted(clip)}")
    return limit
