"""A view as a flat array of numbers, whose layout depends only on the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulekit.game import Game, View, ZoneView
from rulekit.program.board import VarFamily, ZoneFamily
from rulekit.program.machine import Program
from rulekit.program.types import Kind, Scalar

Tensor = NDArray[np.float32]

# Scaled by a wider bound than this, neighbouring ints become the same float32.
_WIDEST_BOUND = 1 << 23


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


@dataclass(frozen=True, slots=True)
class _ZoneSlots:
    """Where one zone's rows begin. A sorted zone has no `top` or `depth`."""

    size: int
    cards: int
    top: int | None
    depth: int | None


@dataclass(frozen=True, slots=True)
class _VarSlots:
    """Where one cell goes: as a number, or one-hot by `columns`. `is_set` tells 0 from none."""

    value: int
    columns: Mapping[object, int] | None
    is_set: int | None


class Encoder:
    """Writes the views of one game as tensors. It reads nothing but the view, so it cannot leak.

    `blocks` is the layout, in order; `size` is the tensor's length.
    """

    def __init__(self, game: Game) -> None:
        program = game.program
        self.blocks: dict[str, Block] = {}
        self.size = 0
        self._faces = {face.text: index for index, face in enumerate(program.deck.faces)}
        self._phases = {phase.name: index for index, phase in enumerate(program.phases)}
        self._zones: dict[str, _ZoneSlots] = {}
        self._vars: dict[str, _VarSlots] = {}

        seats, longest = program.players, program.ending.max_moves
        self._seat = self._add("seat", (seats,))
        self._player = self._add("player", (seats,))
        self._phase = self._add("phase", (len(program.phases),))
        self._direction = self._add("direction", (1,), -1, 1)
        self._turns = self._add("turns", (1,), 0, longest)
        self._progress = self._add("progress", (1,))
        self._longest = longest
        score = program.ending.score.value.type
        assert isinstance(score, Scalar)
        self._scores = self._add_ints("scores", seats, score)
        for zones in program.zone_families:
            self._add_zones(program, zones)
        for cells in program.var_families:
            self._add_vars(program, cells)

    def encode(self, view: View) -> Tensor:
        """A new tensor. Whatever the seat does not know is zero."""
        tensor = np.zeros(self.size, np.float32)
        # Single numbers go into the raw buffer in less than half the time that numpy takes.
        cells: Any = tensor.data
        cells[self._seat + view.seat] = 1
        if view.player is not None:
            cells[self._player + view.player] = 1
        cells[self._phase + self._phases[view.phase]] = 1
        cells[self._direction] = view.direction
        cells[self._turns] = view.turns
        cells[self._progress] = view.moves_made / self._longest
        for at, score in enumerate(view.scores or (), self._scores):
            cells[at] = score
        for name, zone in view.zones.items():
            if zone.size:
                self._write_zone(cells, self._zones[name], zone)
        for name, value in view.vars.items():
            if value is None:
                continue
            slots = self._vars[name]
            if slots.columns is not None:
                cells[slots.value + slots.columns[value]] = 1
                continue
            cells[slots.value] = value
            if slots.is_set is not None:
                cells[slots.is_set] = 1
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

    def _add(self, name: str, shape: tuple[int, ...], low: int = 0, high: int = 1) -> int:
        block = self.blocks[name] = Block(self.size, shape, low, high)
        self.size = block.span.stop
        return block.start

    def _add_ints(self, name: str, count: int, scalar: Scalar) -> int:
        # An unknown value is written as 0, and a range of no width cannot be rescaled.
        return self._add(name, (count,), min(scalar.low, 0), max(scalar.high, 1))

    def _add_zones(self, program: Program, family: ZoneFamily) -> None:
        name, cards, faces = f"zones.{family.name}", len(program.deck.cards), len(self._faces)
        shape = (family.count, faces)
        sizes = self._add(f"{name}.size", (family.count,), high=cards)
        counts = self._add(f"{name}.cards", shape, high=cards)
        tops = None if family.sorted else self._add(f"{name}.top", shape)
        depths = None if family.sorted else self._add(f"{name}.depth", shape, high=cards)
        for index in range(family.count):
            row = index * faces
            self._zones[program.zones[family.first + index].name] = _ZoneSlots(
                sizes + index,
                counts + row,
                None if tops is None else tops + row,
                None if depths is None else depths + row,
            )

    def _add_vars(self, program: Program, family: VarFamily) -> None:
        name, scalar = f"vars.{family.name}", family.type
        labels = _labels(program, family)
        columns = flags = None
        if labels is None:
            width = 1
            values = self._add_ints(name, family.count, scalar)
            if scalar.optional:
                flags = self._add(f"{name}.set", (family.count,))
        else:
            width = len(labels)
            values = self._add(name, (family.count, width))
            columns = {label: column for column, label in enumerate(labels)}
        for index in range(family.count):
            self._vars[program.cells[family.first + index].name] = _VarSlots(
                values + index * width, columns, None if flags is None else flags + index
            )

    def _write_zone(self, cells: Any, slots: _ZoneSlots, zone: ZoneView) -> None:
        faces, counts, cards = self._faces, slots.cards, zone.cards
        cells[slots.size] = depth = zone.size
        for card in zone.known:
            cells[counts + faces[card]] += 1
        if not any(cards):
            return
        depths = slots.depth
        # From the bottom up, so that the depth of a face is that of its highest copy.
        for placed in cards:
            if placed is not None:
                face = faces[placed]
                cells[counts + face] += 1
                if depths is not None:
                    cells[depths + face] = depth
            depth -= 1
        if slots.top is not None and cards[-1] is not None:
            cells[slots.top + faces[cards[-1]]] = 1


def _labels(program: Program, family: VarFamily) -> Sequence[object] | None:
    """What a view may show for the var, or None for a number or a bool."""
    deck = program.deck
    by_kind: dict[Kind, Sequence[object]] = {
        Kind.RANK: deck.ranks,
        Kind.SUIT: [suit.name for suit in deck.suits],
        Kind.FACE: [face.text for face in deck.faces],
        Kind.PLAYER: range(program.players),
        Kind.TEAM: range(program.teams),
        Kind.CHOICE: [program.choices[choice] for choice in family.choices],
    }
    return by_kind.get(family.type.kind)
