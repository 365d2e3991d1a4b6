"""Where programs and pickles of earlier releases find the encoder."""

from rulekit.engine.tensor_layout import Block
from rulekit.vector.encoding import Encoder, Tensor

__all__ = ["Block", "Encoder", "Tensor"]


class _Discarded:
    def __setstate__(self, state: object) -> None:
        pass


# Encoders that the first release pickled hold these, which `blocks` makes needless.
_ZoneSlots = _VarSlots = _Discarded
