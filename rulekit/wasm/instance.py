"""Compiles a program with wasmtime, and calls into it."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

import wasmtime

from rulekit.optimise import optimise
from rulekit.optimise.recursion import room_to_recurse
from rulekit.program import Program
from rulekit.program.expr import Fault
from rulekit.wasm.assembly import I32, I64, Array
from rulekit.wasm.generate.context import Unit
from rulekit.wasm.generate.layout import Layout

T = TypeVar("T")

_COMPILING = threading.Lock()
PAUSE_SECONDS = 0.02


class _QuietAtExit:
    """wasmtime's own finalisers complain if they run after Python has cleared its modules."""

    close: Callable[..., None]

    def __del__(self, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_exiting():
            self.close()


class _Engine(_QuietAtExit, wasmtime.Engine):
    pass


class _Module(_QuietAtExit, wasmtime.Module):
    pass


class _Store(_QuietAtExit, wasmtime.Store):
    pass


@dataclass(frozen=True, slots=True)
class _Compiled:
    module: wasmtime.Module
    layout: Layout
    faults: tuple[Fault, ...]
    exports: Any


_COMPILED: WeakKeyDictionary[Program, dict[tuple[object, bool], _Compiled]] = WeakKeyDictionary()


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    # A pool of compiler threads would not survive a fork.
    config.parallel_compilation = False
    if _address_space_is_limited():
        # Each memory would reserve gigabytes of addresses, to do without bounds checks.
        config.memory_reservation = config.memory_reservation_for_growth = 0
        config.memory_guard_size = 1 << 16
    return _Engine(config)


def _address_space_is_limited() -> bool:
    """As by `ulimit -v`, which batch schedulers often set."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def _compile(program: Program, exports: Callable[[Unit], object], counting: bool) -> _Compiled:
    with _COMPILING:
        known = _COMPILED.setdefault(program, {})
        if (exports, counting) not in known:
            with room_to_recurse():
                unit = Unit(optimise(program, counting=counting), counting)
                places = exports(unit)
            module = _Module(_engine(), unit.module.text())
            known[exports, counting] = _Compiled(module, unit.layout, tuple(unit.faults), places)
        return known[exports, counting]


class Instance(Generic[T]):
    """A compiled program with a memory of its own, for one thread at a time.

    `exports` adds the functions to be called, and returns whatever the caller needs to find their
    inputs and outputs. The compiled code is shared by all instances of one Program object.
    """

    def __init__(
        self, program: Program, exports: Callable[[Unit], T], counting: bool = False
    ) -> None:
        compiled = _compile(program, exports, counting)
        self.program = program
        self.layout = compiled.layout
        self.exports: T = compiled.exports
        self._faults = compiled.faults
        self._store = _Store(_engine())
        self._functions = wasmtime.Instance(self._store, compiled.module, []).exports(self._store)
        memory = self._functions["memory"]
        assert isinstance(memory, wasmtime.Memory)
        self._bytes = memoryview(memory.get_buffer_ptr(self._store)).cast("B")
        self._fault, self._pause = self.view(self.layout.fault), self.view(self.layout.pause)

    def view(self, array: Array[I32] | Array[I64]) -> "memoryview[int]":
        """An array's items, to read or write. It must not outlive the instance."""
        return self._bytes[array.address : array.end].cast(array.format)

    @contextmanager
    def pausing(self, seconds: float | None = None) -> Iterator[None]:
        """Sets `Layout.pause` at intervals, since Python sees Ctrl-C only between calls."""
        done = threading.Event()

        def tick() -> None:
            while not done.wait(seconds or PAUSE_SECONDS):
                self._pause[0] = 1

        timer = threading.Thread(target=tick, name="rulekit-pause", daemon=True)
        try:
            timer.start()
            yield
        finally:
            done.set()

    def call(self, name: str, *arguments: int) -> int:
        """Runs an exported function, without the interpreter lock. Raises its RuleError."""
        function = self._functions[name]
        assert isinstance(function, wasmtime.Func)
        self._fault[0] = self._pause[0] = 0
        result: int = function(self._store, *arguments)
        if self._fault[0]:
            raise self._faults[self._fault[0] - 1].error()
        return result
