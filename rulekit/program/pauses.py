"""The hidden cells in which a paused move lives. Lowering writes them, and both engines read them.

They follow the vars in the state's cells, and are all 0 between moves.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from rulekit.program.types import Scalar

Manner = Literal["ask", "together", "invite"]


class Stage(IntEnum):
    """The steps that paused, and so what follows once they are done."""

    NONE = 0
    MOVE = 1
    ENTER = 2
    TURN_START = 3
    # `max_moves` was reached in the middle.
    ABANDONED = 4


@dataclass(frozen=True, slots=True)
class HiddenCell:
    """A view has its value if the seat is in `watchers`, or in the bit set in cell `watchers_at`.

    Otherwise a sample has 0 or, if it is `guessed`, any value of `type`. A `card` cell holds 0 or
    a card plus 1. A view has where that card lies, but only in a zone that the seat sees, since
    the card may have been shuffled. If it is `located` all seats get that, not just the watchers.
    With `names_face`, the watchers also get its face.

    In the zones `followed_in`, the place is no secret. A seat that gets the face gets the place
    there only if it remembers that face there, since a sample would have another.
    """

    name: str
    type: Scalar
    watchers: int = 0
    watchers_at: int | None = None
    guessed: bool = False
    card: Literal["located", "unlocated"] | None = None
    names_face: bool = False
    followed_in: frozenset[int] = frozenset()


class Control:
    """The indexes of the cells that steer a pause. Those with a plural name have one for each seat.

    - `segment`: the part of the continuation to run next, from 1.
    - `question`: the index of the open question plus 1, or 0.
    - `mover`: whose turn it is, while the `player` register has the seat that answers.
    - `move`: the id of the silent move that is being made.
    - `patient`: if 1, a secret invitation waits even for seats that can only decline.
    - `asked`: those whom the open question names, in order, each plus 1.
    - `pending`: 1 for each of them who can answer and has not.
    - `picking`: the first id plus 1 of the action whose set the seat has begun to pick.
    """

    def __init__(self, first: int, players: int) -> None:
        self.first = first
        self.stage, self.patient, self.segment, self.question, self.mover, self.move = range(
            first, first + 6
        )
        self.asked, self.pending, self.picking = (
            range(first + 6 + n * players, first + 6 + (n + 1) * players) for n in range(3)
        )
