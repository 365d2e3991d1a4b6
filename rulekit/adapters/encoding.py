"""A view as a flat array of numbers, whose layout depends only on the game."""

import numpy as np
from numpy.typing import NDArray

from rulekit.engine.tensor_layout import Block, TensorLayout
from rulekit.errors import UsageError
from rulekit.game import Game, View

__all__ = ["Block", "Encoder", "Tensor"]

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
        """The tensor's blocks by name, each in its shape. They share the tensor's memory."""
        return {
            name: tensor[block.span].reshape(block.shape) for name, block in self.blocks.items()
        }

    def bounds(self, unbounded: float = np.inf) -> tuple[Tensor, Tensor]:
        """The lowest and the highest value of each entry; ±`unbounded` if the rules set none."""
        low, high = np.empty((2, self.size), np.float32)
        for block in self.blocks.values():
            low[block.span], high[block.span] = block.low, block.high
        low[low < -_WIDEST_BOUND] = -unbounded
        high[high > _WIDEST_BOUND] = unbounded
        return low, high


class _Discarded:
    def __setstate__(self, state: object) -> None:
        pass


# Encoders that the first release pickled hold these, which `blocks` makes needless.
_ZoneSlots = _VarSlots = _Discarded
