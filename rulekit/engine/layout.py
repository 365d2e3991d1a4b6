"""A state's data: one flat list of immutable values, so that a copy is one slice.

The registers come first, then the zones, then the var cells. A sorted zone is an int with one bit
for each card. Any other zone is a tuple of cards, bottom first.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rulekit.program import Program
from rulekit.program.snapshot import Snapshot, Status

Data = list[Any]

PHASE, PLAYER, DIRECTION, TURNS, MOVES_MADE, CHANCE, OUTCOME = range(7)
# What the steps of a move take note of. Between two moves these are as in AT_REST.
GOTO, ENDED, KEPT, GIVEN, SKIPS = range(7, 12)
# The work spent so far, a stand-in for the generator, and the Recorder of a traced move.
WORK, PICK, RECORDER = range(12, 15)
ZONES = 15

UNSET = -1
AT_REST = (UNSET, False, False, UNSET, 0)


@dataclass(frozen=True, slots=True)
class Outcome:
    finished: bool
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    payoffs: tuple[float, ...]


def first_cell(program: Program) -> int:
    return ZONES + len(program.zones)


def bit_set(items: Iterable[int]) -> int:
    bits = 0
    for item in items:
        bits |= 1 << item
    return bits


def members(bits: int) -> tuple[int, ...]:
    """The numbers in a bit set, ascending."""
    found = []
    while bits:
        highest = bits.bit_length() - 1
        found.append(highest)
        bits ^= 1 << highest
    found.reverse()
    return tuple(found)


def cards_in(zone: int | tuple[int, ...]) -> tuple[int, ...]:
    return members(zone) if isinstance(zone, int) else zone


def blank(program: Program) -> Data:
    """The data before the deal: no cards anywhere, and every var at its start."""
    zones = [0 if zone.family.sorted else () for zone in program.zones]
    cells = [cell.family.start for cell in program.cells]
    return [0, 0, 1, 0, 0, 0, None, *AT_REST, 0, None, None, *zones, *cells]


def unpack(program: Program, snapshot: Snapshot) -> Data:
    """The snapshot's data, without the outcome of a game that is over."""
    data = blank(program)
    data[PHASE], data[PLAYER], data[DIRECTION] = snapshot.phase, snapshot.player, snapshot.direction
    data[TURNS], data[MOVES_MADE] = snapshot.turns, snapshot.moves_made
    data[CHANCE] = snapshot.chance
    for at, (zone, cards) in enumerate(zip(program.zones, snapshot.zones, strict=True), ZONES):
        data[at] = bit_set(cards) if zone.family.sorted else tuple(cards)
    data[first_cell(program) :] = snapshot.cells
    return data


def pack(program: Program, data: Data) -> Snapshot:
    outcome, cells = data[OUTCOME], first_cell(program)
    over = Status.FINISHED if outcome and outcome.finished else Status.UNFINISHED
    return Snapshot(
        status=over if outcome else Status.LIVE,
        phase=data[PHASE],
        player=data[PLAYER],
        direction=data[DIRECTION],
        turns=data[TURNS],
        moves_made=data[MOVES_MADE],
        chance=data[CHANCE],
        zones=tuple(map(cards_in, data[ZONES:cells])),
        cells=tuple(map(int, data[cells:])),
    )
