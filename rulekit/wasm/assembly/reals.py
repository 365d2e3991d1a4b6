"""Floating-point values for generated code. WebAssembly rounds them alike on every platform."""

from __future__ import annotations

from dataclasses import dataclass

from rulekit.wasm.assembly.memory import Array, Memory
from rulekit.wasm.assembly.values import I32, I64, IntValue


class Real(IntValue):
    """It has `+ - * /`, `larger` and `select`."""

    TYPE = "f64"
    BITS = 64
    __slots__ = ()

    @classmethod
    def of(cls, value: Real | float) -> Real:
        return value if isinstance(value, Real) else cls(f"f64.const {value!r}", settled=True)

    @staticmethod
    def from_int(value: I32) -> Real:
        return Real(f"{value.code} f64.convert_i32_s")

    @staticmethod
    def from_float32(bits: I32) -> Real:
        return Real(f"{bits.code} f32.reinterpret_i32 f64.promote_f32")

    def float32(self) -> I32:
        """The bits of the nearest float32."""
        return I32(f"{self.code} f32.demote_f64 i32.reinterpret_f32")

    def __truediv__(self, other: Real) -> Real:
        return self._binary("div", other)

    def larger(self, other: Real) -> Real:
        return self._binary("max", other)


def at_least_one(count: I32) -> Real:
    """A count to divide by."""
    return Real.from_int(count).larger(Real.of(1))


@dataclass(frozen=True, slots=True)
class Reals:
    words: Array[I64]

    @staticmethod
    def reserve(memory: Memory, length: int) -> Reals:
        return Reals(memory.words(length))

    def __getitem__(self, index: I32 | int) -> Real:
        base, offset = (I32.of(index) << 3).code, self.words.address
        return Real(f"{base} f64.load offset={offset}", setter=(base, f"f64.store offset={offset}"))
