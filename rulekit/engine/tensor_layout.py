"""Where each part of a view goes in the observation tensor. It depends only on the game."""

from collections import Counter
from dataclasses import dataclass
from math import prod

from rulekit.program import Program
from rulekit.program.board import Dimension, Family, VarFamily
from rulekit.program.facts import scalar_type
from rulekit.program.types import Kind, Scalar


@dataclass(frozen=True, slots=True)
class Block:
    """A named stretch of the tensor, with bounds on its values."""

    start: int
    shape: tuple[int, ...]
    low: int
    high: int

    @property
    def span(self) -> slice:
        return slice(self.start, self.start + prod(self.shape))


# What a block's rows or columns stand for. A family's axis runs over its instances.
Axis = Dimension | Family


def plain(size: int) -> Dimension:
    """An axis that has nothing to do with seats."""
    return Dimension(Kind.INT, size)


class TensorLayout:
    """`blocks` is the layout, in order; `size` is the tensor's length.

    For each block, `dimensions` has its axes in full, so that seats can be rotated. `peaks` has
    the greatest value of those whose `high` is far too high to scale by.
    """

    def __init__(self, program: Program) -> None:
        self.blocks: dict[str, Block] = {}
        self.dimensions: dict[str, tuple[Dimension, ...]] = {}
        self.peaks: dict[str, int] = {}
        self.size = 0
        seats, faces = Dimension(Kind.PLAYER, program.players), plain(len(program.deck.faces))
        cards, one = len(program.deck.cards), plain(1)
        copies = max(Counter(program.deck.cards).values(), default=1)
        self._add("seat", (seats,))
        self._add("player", (seats,))
        self._add("phase", (plain(len(program.phases)),))
        self._add("direction", (one,), -1, 1)
        self._add("turns", (one,), 0, program.ending.max_moves)
        self._add("progress", (one,))
        self._add_ints("scores", (seats,), scalar_type(program.ending.score.value))
        for zones in program.zone_families:
            name, shape = f"zones.{zones.name}", (zones, faces)
            self._add(f"{name}.size", (zones,), high=cards)
            self._add(f"{name}.cards", shape, high=cards, peak=copies)
            if not zones.sorted:
                self._add(f"{name}.top", shape)
                self._add(f"{name}.depth", shape, high=cards)
            if program.turns_cards and zones.marks(face_up=True):
                self._add(f"{name}.face_up", shape, high=cards, peak=copies)
            if zones.marks(face_up=False):
                self._add(f"{name}.face_down", (zones, plain(faces.size + 1)), high=cards)
        for cells in program.var_families:
            self._add_var(program, f"vars.{cells.name}", (cells,), cells)
        if program.pauses and program.pauses.questions:
            self._add("question", (plain(len(program.pauses.questions)),))
            self._add("mover", (seats,))
            self._add("asked", (seats,), high=program.players)
        if program.pauses and program.pauses.picked:
            self._add("picked", (faces,), high=cards, peak=copies)
        if program.card_vars:
            self._add_places(program)

    def _add_places(self, program: Program) -> None:
        """A row for each place, zone after zone, bottom first."""
        places = plain(len(program.deck.cards))
        for zones in program.zone_families:
            self._add(f"places.zone.{zones.name}", (places, zones))
        self._add("places.index", (places,), high=places.size)
        self._add("places.card", (places, plain(len(program.deck.faces))))
        for family in program.card_vars.families:
            self._add_var(program, f"places.vars.{family.name}", (places, family), family)

    def _add_var(
        self, program: Program, name: str, axes: tuple[Axis, ...], family: VarFamily
    ) -> None:
        if (columns := _columns(program, family)) is not None:
            self._add(name, (*axes, Dimension(family.type.kind, columns)))
            return
        self._add_ints(name, axes, family.type)
        if family.type.optional:
            self._add(f"{name}.set", axes)

    def _add(
        self, name: str, axes: tuple[Axis, ...], low: int = 0, high: int = 1, peak: int = 0
    ) -> None:
        parts = [axis.dimensions if isinstance(axis, Family) else (axis,) for axis in axes]
        shape = tuple(prod(each.size for each in part) for part in parts)
        self.blocks[name] = Block(self.size, shape, low, high)
        self.dimensions[name] = tuple(each for part in parts for each in part)
        if peak:
            self.peaks[name] = peak
        self.size += prod(shape)

    def _add_ints(self, name: str, axes: tuple[Axis, ...], scalar: Scalar) -> None:
        # An unknown value is written as 0, and a range of no width cannot be rescaled.
        self._add(name, axes, min(scalar.low, 0), max(scalar.high, 1))


def _columns(program: Program, family: VarFamily) -> int | None:
    """The width of the var as one-hot, or None for a number or a bool."""
    return {
        Kind.RANK: len(program.deck.ranks),
        Kind.SUIT: len(program.deck.suits),
        Kind.FACE: len(program.deck.faces),
        Kind.PLAYER: program.players,
        Kind.TEAM: program.teams,
        Kind.CHOICE: len(family.choices),
    }.get(family.type.kind)
