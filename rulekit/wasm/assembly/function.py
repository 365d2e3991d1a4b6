"""One WebAssembly function, written statement by statement, with `with` blocks for control flow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import NewType, TypeVar

from rulekit.wasm.assembly.memory import WORD_BYTES, Array, Memory
from rulekit.wasm.assembly.values import I32, I64, IntValue

V = TypeVar("V", bound=IntValue)
Label = NewType("Label", str)

_LONGEST_UNROLLED = 512


@dataclass(frozen=True, slots=True)
class LoopLabels:
    """Where to jump to start the next round, and to leave."""

    again: Label
    done: Label


@dataclass(slots=True)
class Fragment:
    """Some statements. If `harmless`, they only set new locals and may run speculatively."""

    lines: list[str] = field(default_factory=list)
    harmless: bool = True

    @property
    def size(self) -> int:
        """Roughly how many instructions it has."""
        return sum(line.count(".") for line in self.lines)


class Function:
    """It takes I32 parameters and returns an I32, which is 0 if it runs off its end."""

    def __init__(self, name: str, parameter_count: int, memory: Memory) -> None:
        self.name = name
        self.memory = memory
        self.parameters = [I32(f"local.get {n}", settled=True) for n in range(parameter_count)]
        self.statements = 0
        self._code = Fragment()
        self._local_types: list[str] = []
        self._labels = count()
        # Locals are pooled by type, and scratch arrays by size.
        self._free: dict[str | int, list[int]] = defaultdict(list)
        self._taken: list[tuple[str | int, int]] = []

    def text(self) -> str:
        head = f"(func ${self.name} (param{' i32' * len(self.parameters)}) (result i32)"
        declared = f"(local {' '.join(self._local_types)})"
        return "\n".join([head, declared, *self._code.lines, "i32.const 0)"])

    def _emit(self, line: str) -> None:
        self.statements += 1
        self._code.lines.append(line)
        self._code.harmless = False

    # Locals and scratch memory

    def _new_local(self, value: IntValue) -> int:
        if free := self._free[value.TYPE]:
            index = free.pop()
        else:
            index = len(self.parameters) + len(self._local_types)
            self._local_types.append(value.TYPE)
        self._taken.append((value.TYPE, index))
        self.statements += 1
        self._code.lines.append(f"{value.code} local.set {index}")
        return index

    def keep(self, value: V) -> V:
        """Evaluates the value once, here, and returns the result."""
        if value.settled:
            return value
        return type(value)(f"local.get {self._new_local(value)}", settled=True)

    def variable(self, start: V) -> V:
        index = self._new_local(start)
        return type(start)(f"local.get {index}", setter=("", f"local.set {index}"))

    def counter(self, start: I32 | int = 0) -> I32:
        return self.variable(I32.of(start))

    def scratch(self, length: int, width: int = 4) -> Array[I32]:
        """An uninitialised array with a word of padding.

        It is static, so no function may recurse.
        """
        size = 1 << (length * width + WORD_BYTES).bit_length()
        free = self._free[size]
        address = free.pop() if free else self.memory.ints(size, 1).address
        self._taken.append((size, address))
        return Array(I32, address, width, length)

    def mark(self) -> int:
        """How many locals and scratch arrays are in use."""
        return len(self._taken)

    def release(self, mark: int) -> None:
        """Lets later code reuse the locals and scratch arrays taken since `mark`."""
        while len(self._taken) > mark:
            pool, item = self._taken.pop()
            self._free[pool].append(item)

    # Statements

    def set(self, place: V, value: V | int) -> None:
        assert place.setter, "only a variable or an item of an array can be set"
        before, after = place.setter
        self._emit(f"{before} {place.of(value).code} {after}")

    def add(self, place: V, amount: V | int = 1) -> None:
        self.set(place, place + amount)

    def swap(self, one: I32, other: I32) -> None:
        held = self.keep(one)
        self.set(one, other)
        self.set(other, held)

    def call(self, function: "Function", *arguments: I32 | int) -> I32:
        assert len(arguments) == len(function.parameters)
        operands = " ".join(I32.of(argument).code for argument in arguments)
        self.pin()
        return self.keep(I32(f"{operands} call ${function.name}"))

    def give(self, result: I32 | int = 0) -> None:
        self._emit(f"{I32.of(result).code} return")

    def jump(self, label: Label, condition: I32 | None = None) -> None:
        if condition is None:
            self._emit(f"br {label}")
        elif condition.constant != 0:
            self._emit(f"{condition.code} br_if {label}")

    def copy(self, target: I32 | int, source: I32 | int, size: I32 | int) -> None:
        """Copies bytes between addresses, rounded up to whole words.

        `memory.copy` calls into the runtime, which costs more than a short loop.
        """
        target, source = self.keep(I32.of(target)), self.keep(I32.of(source))
        with self.count(size, step=WORD_BYTES) as offset:
            self._emit(f"{(target + offset).code} {(source + offset).code} i64.load i64.store")

    def copy_block(self, target: I32 | int, source: I32 | int, size: int) -> None:
        """As `copy`, for a fixed number of whole words. It takes more code, and less time."""
        to, start = self.keep(I32.of(target)).code, self.keep(I32.of(source)).code
        if size > _LONGEST_UNROLLED:
            self._emit(f"{to} {start} i32.const {size} memory.copy")
            return
        for at in range(0, size, 2 * WORD_BYTES):
            kind = "v128" if size - at > WORD_BYTES else "i64"
            self._emit(f"{to} {start} {kind}.load offset={at} {kind}.store offset={at}")

    def clear(self, array: Array[I32] | Array[I64], byte: int = 0) -> None:
        """Sets every byte of an array, and of its padding."""
        words = Array(I64, array.address, WORD_BYTES, -((array.address - array.end) // WORD_BYTES))
        word = int.from_bytes(bytes([byte]) * WORD_BYTES)
        if words.length <= 16:
            for position in range(words.length):
                self.set(words[position], word)
        else:
            with self.count(words.length) as index:
                self.set(words[index], word)

    # Control flow

    def _label(self) -> Label:
        return Label(f"$L{next(self._labels)}")

    @contextmanager
    def block(self) -> Iterator[Label]:
        """A jump to the label leaves the block."""
        label = self._label()
        self._emit(f"block {label}")
        yield label
        self._emit("end")

    @contextmanager
    def when(self, condition: I32) -> Iterator[None]:
        if condition.constant is None:
            self._emit(f"{condition.code} if")
            yield
            self._emit("end")
        elif condition.constant:
            yield
        else:
            with self.aside():
                yield

    @contextmanager
    def either(self, condition: I32) -> Iterator[None]:
        """As `when`, with a call of `otherwise` between the two sides."""
        self._emit(f"{condition.code} if")
        yield
        self._emit("end")

    def otherwise(self) -> None:
        self._emit("else")

    @contextmanager
    def loop(self) -> Iterator[LoopLabels]:
        """Repeats until something jumps out."""
        with self.block() as done:
            again = self._label()
            self._emit(f"loop {again}")
            yield LoopLabels(again, done)
            self._emit(f"br {again} end")

    @contextmanager
    def repeat_while(self, condition: I32) -> Iterator[None]:
        """The condition is tested before the loop and at its foot: one branch a round."""
        with self.when(condition):
            again = self._label()
            self._emit(f"loop {again}")
            yield
            self._emit(f"{condition.code} br_if {again} end")

    @contextmanager
    def count(self, stop: I32 | int, start: I32 | int = 0, step: int = 1) -> Iterator[I32]:
        """As `for index in range(start, stop, step)`."""
        stop = self.keep(I32.of(stop))
        index = self.counter(start)
        with self.repeat_while(index < stop if step > 0 else index > stop):
            yield index
            self.add(index, step)

    def switch(self, value: I32, cases: int | Sequence[int]) -> Iterator[int]:
        """Use as `for case in f.switch(...)`, writing each case's code in the loop's body.

        `cases` are the ascending values at which each case begins, or how many there are from 0.
        """
        cases = range(cases) if isinstance(cases, int) else cases
        if len(cases) <= 1:
            yield from cases
            return
        # Comparisons are predicted better than the jump through a table that br_table makes.
        middle = len(cases) // 2
        value = self.keep(value)
        with self.either(value < cases[middle]):
            yield from self.switch(value, cases[:middle])
            self.otherwise()
            yield from self.switch(value, cases[middle:])

    # Code that is written first and placed later

    @contextmanager
    def aside(self, fragment: Fragment | None = None) -> Iterator[Fragment]:
        """Collects statements in a fragment, for the caller to inspect and then paste or drop."""
        outer, self._code = self._code, fragment or Fragment()
        yield self._code
        self._code = outer

    def paste(self, fragment: Fragment) -> None:
        self._code.lines += fragment.lines
        self._code.harmless &= fragment.harmless

    def pin(self) -> None:
        """Marks the code being written as unsafe to run speculatively."""
        self._code.harmless = False
