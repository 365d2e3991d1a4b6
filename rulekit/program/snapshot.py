"""A state between two moves, in a form that both engines read and write."""

from dataclasses import dataclass
from enum import IntEnum


class Status(IntEnum):
    LIVE = 0
    FINISHED = 1
    UNFINISHED = 2


@dataclass(frozen=True, slots=True)
class Snapshot:
    """`zones` has card numbers, bottom first. `chance` is the generator's 64-bit state.

    Once the game is over, `player` is whoever had the turn last.
    """

    status: Status
    phase: int
    player: int
    direction: int
    turns: int
    moves_made: int
    chance: int
    zones: tuple[tuple[int, ...], ...]
    cells: tuple[int, ...]
