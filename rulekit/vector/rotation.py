"""Renumbers tensor entries and move ids so that one seat, and its team, count as the first."""

from collections.abc import Iterable, Mapping, Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from rulekit.engine.tensor_layout import TensorLayout
from rulekit.program import Program
from rulekit.program.board import Dimension
from rulekit.program.types import Kind

Numbers = NDArray[np.int64]


def tensor_places(layout: TensorLayout, seat: int) -> Numbers:
    """Where each entry of the seat's tensor goes."""
    return _in_a_row(layout.dimensions.values(), seat)


def sort_places(blocks: Mapping[str, NDArray[np.float32]]) -> None:
    """Puts the rows of a batch's `places` blocks in the order of the rotated zones.

    No fixed table can, since each zone has as many rows as cards.
    """
    zones = [block for name, block in blocks.items() if name.startswith("places.zone.")]
    order = np.concatenate(zones, axis=2).argmax(axis=2).argsort(axis=1, kind="stable")
    for name, block in blocks.items():
        if name.startswith("places."):
            block[:] = block[np.arange(len(order))[:, None], order]


def move_actions(program: Program, seat: int) -> Numbers:
    """The action that stands for each of the seat's move ids.

    An argument that is a seat, a team or a zone of one is rotated, unless the rules offer only
    some of them: such a choice is the same for everyone.
    """

    def renumberings(origin: int) -> dict[Kind, Numbers]:
        return {
            Kind.PLAYER: _rotated([Dimension(Kind.PLAYER, program.players)], origin),
            Kind.TEAM: _rotated([Dimension(Kind.TEAM, program.teams)], origin),
            Kind.ZONE: _in_a_row((each.dimensions for each in program.zone_families), origin),
        }

    actions = np.arange(program.move_count, dtype=np.int64)
    own, of_all = renumberings(seat), [*map(renumberings, range(program.players))]
    for action in {each.first_id: each for each in program.actions if each.id_count}.values():
        span = slice(action.first_id, action.first_id + action.id_count)
        grid = actions[span].reshape([parameter.size for parameter in action.parameters])
        for axis, parameter in enumerate(action.parameters):
            kind, values = parameter.kind, range(parameter.low, parameter.low + parameter.size)
            offered = slice(values.start, values.stop)
            if kind in own and all(set(each[kind][offered]) == set(values) for each in of_all):
                grid = grid.take(own[kind][offered] - parameter.low, axis)
        actions[span] = grid.ravel()
    return actions


def _in_a_row(blocks: Iterable[Sequence[Dimension]], seat: int) -> Numbers:
    numbers: list[int] = []
    for dimensions in blocks:
        numbers += (_rotated(dimensions, seat) + len(numbers)).tolist()
    return np.array(numbers, np.int64)


def _rotated(dimensions: Sequence[Dimension], seat: int) -> Numbers:
    """Seat s is in team `s % teams`, so both kinds of axis roll by the seat."""
    sizes = [dimension.size for dimension in dimensions]
    grid = np.arange(prod(sizes), dtype=np.int64).reshape(sizes)
    for axis, dimension in enumerate(dimensions):
        if dimension.kind in (Kind.PLAYER, Kind.TEAM):
            grid = np.roll(grid, seat, axis)
    return grid.ravel()
