"""WebAssembly integers as Python objects: `a + 1` is the code that adds 1 to `a`.

A value is code that has not run yet. It runs wherever it is used, and as often, so pin it with
`Function.keep` if it is used twice, or after a store that could change it.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import ClassVar, Self


class IntValue:
    """`constant` is its signed value, if that is known. Operations on constants are folded."""

    TYPE: ClassVar[str]
    BITS: ClassVar[int]
    __slots__ = ("code", "constant", "setter", "settled")

    def __init__(
        self,
        code: str,
        *,
        constant: int | None = None,
        settled: bool = False,
        setter: tuple[str, str] | None = None,
    ) -> None:
        self.code = code
        self.constant = constant
        # It costs nothing to read and never changes.
        self.settled = settled
        # For a variable or a place in memory, the code before and after a value to store there.
        self.setter = setter

    @classmethod
    def of(cls, value: Self | int) -> Self:
        if not isinstance(value, int):
            return value
        half = 1 << cls.BITS - 1
        signed = (value + half) % (2 * half) - half
        return cls(f"{cls.TYPE}.const {signed}", constant=signed, settled=True)

    @classmethod
    def select(cls, condition: I32, then: Self | int, otherwise: Self | int) -> Self:
        """Evaluates both sides and takes one, without a branch."""
        if condition.constant is not None:
            return cls.of(then if condition.constant else otherwise)
        return cls(f"{cls.of(then).code} {cls.of(otherwise).code} {condition.code} select")

    def _binary(
        self,
        name: str,
        other: Self | int,
        fold: Callable[[int, int], int] | None = None,
        identity: int | None = None,
    ) -> Self:
        right = self.of(other)
        if right.constant is not None:
            if right.constant == identity:
                return self
            if fold and self.constant is not None:
                return self.of(fold(self.constant, right.constant))
        return type(self)(f"{self.code} {right.code} {self.TYPE}.{name}")

    def _commutative(
        self, name: str, other: Self | int, fold: Callable[[int, int], int], identity: int
    ) -> Self:
        if self.constant is not None:
            return self.of(other)._binary(name, self, fold, identity)
        return self._binary(name, other, fold, identity)

    def _unary(self, name: str) -> Self:
        return type(self)(f"{self.code} {self.TYPE}.{name}")

    def _test(self, name: str, other: Self | int, fold: Callable[[int, int], bool]) -> I32:
        right = self.of(other)
        if self.constant is not None and right.constant is not None:
            return I32.of(int(fold(self.constant, right.constant)))
        return I32(f"{self.code} {right.code} {self.TYPE}.{name}")

    def _unsigned(self, number: int) -> int:
        return number % (1 << self.BITS)

    def __add__(self, other: Self | int) -> Self:
        return self._commutative("add", other, operator.add, 0)

    def __sub__(self, other: Self | int) -> Self:
        return self._binary("sub", other, operator.sub, 0)

    def __mul__(self, other: Self | int) -> Self:
        return self._commutative("mul", other, operator.mul, 1)

    def __and__(self, other: Self | int) -> Self:
        if 0 in (self.constant, self.of(other).constant):
            return self.of(0)
        return self._commutative("and", other, operator.and_, -1)

    def __or__(self, other: Self | int) -> Self:
        return self._commutative("or", other, operator.or_, 0)

    def __xor__(self, other: Self | int) -> Self:
        return self._commutative("xor", other, operator.xor, 0)

    def __invert__(self) -> Self:
        return self ^ -1

    def __neg__(self) -> Self:
        return self.of(0) - self

    def __lshift__(self, count: Self | int) -> Self:
        """As in WebAssembly, the count is taken modulo the width."""
        return self._binary("shl", count, lambda a, b: a << b % self.BITS, 0)

    def __rshift__(self, count: Self | int) -> Self:
        """Shifts zeros in."""
        return self._binary("shr_u", count, lambda a, b: self._unsigned(a) >> b % self.BITS, 0)

    def __floordiv__(self, other: Self | int) -> Self:
        """For operands that are not negative."""
        return self._binary("div_u", other, identity=1)

    def __mod__(self, other: Self | int) -> Self:
        """For operands that are not negative."""
        return self._binary("rem_u", other)

    def quotient(self, other: Self | int) -> Self:
        """Signed division that rounds towards zero."""
        return self._binary("div_s", other)

    def remainder(self, other: Self | int) -> Self:
        return self._binary("rem_s", other)

    def eq(self, other: Self | int) -> I32:
        return self._test("eq", other, operator.eq)

    def ne(self, other: Self | int) -> I32:
        return self._test("ne", other, operator.ne)

    def __lt__(self, other: Self | int) -> I32:
        return self._test("lt_s", other, operator.lt)

    def __le__(self, other: Self | int) -> I32:
        return self._test("le_s", other, operator.le)

    def __gt__(self, other: Self | int) -> I32:
        return self._test("gt_s", other, operator.gt)

    def __ge__(self, other: Self | int) -> I32:
        return self._test("ge_s", other, operator.ge)

    def below(self, other: Self | int) -> I32:
        """Unsigned `<`: against a size, it also rules out negative numbers."""
        return self._test("lt_u", other, lambda a, b: self._unsigned(a) < self._unsigned(b))

    def is_zero(self) -> I32:
        if self.constant is not None:
            return I32.of(int(self.constant == 0))
        return I32(f"{self.code} {self.TYPE}.eqz")

    def count_ones(self) -> Self:
        return self._unary("popcnt")

    def trailing_zeros(self) -> Self:
        return self._unary("ctz")

    def leading_zeros(self) -> Self:
        return self._unary("clz")

    def __bool__(self) -> bool:
        raise TypeError("a value is known only when the module runs; use Function.when")


class I32(IntValue):
    TYPE = "i32"
    BITS = 32
    __slots__ = ()

    def widened(self) -> I64:
        """The same number, sign and all."""
        if self.constant is not None:
            return I64.of(self.constant)
        return I64(f"{self.code} i64.extend_i32_s")

    def unsigned(self) -> I64:
        if self.constant is not None:
            return I64.of(self._unsigned(self.constant))
        return I64(f"{self.code} i64.extend_i32_u")


class I64(IntValue):
    TYPE = "i64"
    BITS = 64
    __slots__ = ()

    def narrowed(self) -> I32:
        """The low 32 bits."""
        if self.constant is not None:
            return I32.of(self.constant)
        return I32(f"{self.code} i32.wrap_i64")
