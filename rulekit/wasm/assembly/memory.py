"""Linear memory, laid out at compile time. Nothing is allocated while a module runs."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from rulekit.wasm.assembly.values import I32, I64

V = TypeVar("V", I32, I64)

WORD_BYTES = 8
_FORMATS: dict[int, Literal["B", "H", "i", "Q"]] = {1: "B", 2: "H", 4: "i", 8: "Q"}


@dataclass(frozen=True, slots=True)
class Array(Generic[V]):
    """`length` items of `width` bytes. Only those of 4 bytes are signed."""

    kind: type[V]
    address: int
    width: int
    length: int

    def __getitem__(self, index: I32 | int) -> V:
        """The place of an item, to read or to `Function.set`. The index is never negative."""
        index = I32.of(index)
        if index.constant is not None and 0 <= index.constant < self.length:
            base, offset = I32.of(0), self.address + index.constant * self.width
        else:
            base, offset = index << self.width.bit_length() - 1, self.address
        bits = 8 * self.width
        load, store = (f"load{bits}_u", f"store{bits}") if bits < 32 else ("load", "store")
        prefix = self.kind.TYPE
        return self.kind(
            f"{base.code} {prefix}.{load} offset={offset}",
            setter=(base.code, f"{prefix}.{store} offset={offset}"),
        )

    def after(self, count: int) -> "Array[V]":
        """The array without its first `count` items."""
        return Array(self.kind, self.address + count * self.width, self.width, self.length - count)

    @property
    def format(self) -> Literal["B", "H", "i", "Q"]:
        """The items' letter in the `struct` and `array` modules."""
        return _FORMATS[self.width]

    @property
    def end(self) -> int:
        return self.address + self.length * self.width


def width_for(low: int, high: int) -> int:
    """The bytes that an I32 from `low` to `high` needs."""
    if low < 0 or high >= 1 << 16:
        return 4
    return 1 if high < 1 << 8 else 2


class Memory:
    """Hands out zeroed arrays and constant tables, each aligned and padded to whole words."""

    def __init__(self) -> None:
        self.size = WORD_BYTES
        self.contents: dict[bytes, int] = {}

    def _reserve(self, size: int) -> int:
        address = self.size
        self.size += -(-size // WORD_BYTES) * WORD_BYTES
        return address

    def ints(self, length: int, width: int = 4) -> Array[I32]:
        return Array(I32, self._reserve(length * width), width, length)

    def words(self, length: int) -> Array[I64]:
        return Array(I64, self._reserve(length * WORD_BYTES), WORD_BYTES, length)

    def int_table(self, values: Sequence[int], width: int | None = None) -> Array[I32]:
        width = width or width_for(min(values, default=0), max(values, default=0))
        return Array(I32, self._constant(values, width), width, len(values))

    def word_table(self, values: Sequence[int]) -> Array[I64]:
        return Array(I64, self._constant(values, WORD_BYTES), WORD_BYTES, len(values))

    def _constant(self, values: Sequence[int], width: int) -> int:
        data = struct.pack(f"<{len(values)}{_FORMATS[width]}", *values)
        if data not in self.contents:
            self.contents[data] = self._reserve(len(data))
        return self.contents[data]
