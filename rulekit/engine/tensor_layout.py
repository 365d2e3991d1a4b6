"""Where each part of a view goes in the observation tensor. It depends only on the game."""

from dataclasses import dataclass
from math import prod

from rulekit.program import Program
from rulekit.program.board import VarFamily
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


class TensorLayout:
    """`blocks` is the layout, in order; `size` is the tensor's length."""

    def __init__(self, program: Program) -> None:
        self.blocks: dict[str, Block] = {}
        self.size = 0
        seats, cards = program.players, len(program.deck.cards)
        self._add("seat", (seats,))
        self._add("player", (seats,))
        self._add("phase", (len(program.phases),))
        self._add("direction", (1,), -1, 1)
        self._add("turns", (1,), 0, program.ending.max_moves)
        self._add("progress", (1,))
        self._add_ints("scores", seats, scalar_type(program.ending.score.value))
        for zones in program.zone_families:
            name, shape = f"zones.{zones.name}", (zones.count, len(program.deck.faces))
            self._add(f"{name}.size", (zones.count,), high=cards)
            self._add(f"{name}.cards", shape, high=cards)
            if not zones.sorted:
                self._add(f"{name}.top", shape)
                self._add(f"{name}.depth", shape, high=cards)
        for cells in program.var_families:
            if (columns := _columns(program, cells)) is not None:
                self._add(f"vars.{cells.name}", (cells.count, columns))
                continue
            self._add_ints(f"vars.{cells.name}", cells.count, cells.type)
            if cells.type.optional:
                self._add(f"vars.{cells.name}.set", (cells.count,))
        if program.pauses and program.pauses.questions:
            self._add("question", (len(program.pauses.questions),))
            self._add("mover", (seats,))
            self._add("asked", (seats,), high=seats)
        if program.pauses and program.pauses.picked:
            self._add("picked", (len(program.deck.faces),), high=cards)

    def _add(self, name: str, shape: tuple[int, ...], low: int = 0, high: int = 1) -> None:
        self.blocks[name] = Block(self.size, shape, low, high)
        self.size += prod(shape)

    def _add_ints(self, name: str, count: int, scalar: Scalar) -> None:
        # An unknown value is written as 0, and a range of no width cannot be rescaled.
        self._add(name, (count,), min(scalar.low, 0), max(scalar.high, 1))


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
