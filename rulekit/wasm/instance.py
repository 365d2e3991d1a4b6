"""Compiles a program with wasmtime, and calls into it."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

import wasmtime

from rulekit.optimise import optimise
from rulekit.program import Program
from rulekit.program.expr import Fault
from rulekit.program.facts import reads_knowledge
from rulekit.program.recursion import room_to_recurse
from rulekit.syntax.gc_pause import collector_paused
from rulekit.wasm.assembly import I32, I64, Array
from rulekit.wasm.assembly.reals import Reals
from rulekit.wasm.generate.context import PLAIN, Instrumentation, Unit
from rulekit.wasm.generate.layout import OUT_OF_PICKS, Layout
from rulekit.wasm.native import NativeFunction

T = TypeVar("T")

_COMPILING = threading.Lock()
PAUSE_SECONDS = 0.02
_FULL_TANK = 1 << 62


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


_OPTIMISED: WeakKeyDictionary[Program, dict[Instrumentation, Program]] = WeakKeyDictionary()
_COMPILED: WeakKeyDictionary[Program, dict[object, _Compiled]] = WeakKeyDictionary()


@cache
def _engine(fuel: bool) -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = fuel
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


def _optimised(program: Program, wanted: Instrumentation) -> Program:
    if not wanted.rules:
        # A copy, so that the cache's values do not keep its keys alive.
        return replace(program)
    known, key = _OPTIMISED.setdefault(program, {}), wanted._replace(picks=False)
    if key not in known:
        known[key] = optimise(
            program,
            counting=key.counting,
            knowledge=key.knowledge,
            invariants=key.invariants,
            events=key.replaying,
        )
        if key.fuzzing or key.replaying:
            known[key] = optimise(known[key], invariants=True)
    return known[key]


def _compile(
    program: Program, exports: Callable[[Unit], object], wanted: Instrumentation
) -> _Compiled:
    with _COMPILING:
        known = _COMPILED.setdefault(program, {})
        if (exports, wanted) not in known:
            needed = wanted._replace(knowledge=True) if reads_knowledge(program) else wanted
            with room_to_recurse(), collector_paused():
                unit = Unit(_optimised(program, needed), needed)
                places = exports(unit)
            module = _Module(_engine(wanted.fuzzing), unit.module.text())
            known[exports, wanted] = _Compiled(module, unit.layout, tuple(unit.faults), places)
        return known[exports, wanted]


class Instance(Generic[T]):
    """A compiled program with a memory of its own, for one thread at a time.

    `exports` adds the functions to be called, and returns whatever the caller needs to find their
    inputs and outputs. The compiled code is shared by all instances of one Program object.
    `block` is the state in its memory. Calls release the interpreter lock, unless they are `brief`.
    """

    def __init__(
        self,
        program: Program,
        exports: Callable[[Unit], T],
        wanted: Instrumentation = PLAIN,
        brief: bool = False,
    ) -> None:
        compiled = _compile(program, exports, wanted)
        self.layout = compiled.layout
        self.exports: T = compiled.exports
        self._faults = compiled.faults
        store = self._store = _Store(_engine(wanted.fuzzing))
        if wanted.fuzzing:
            store.set_fuel(_FULL_TANK)
        exported = wasmtime.Instance(store, compiled.module, []).exports(store)
        memory = exported["memory"]
        assert isinstance(memory, wasmtime.Memory)
        self._bytes = memoryview(memory.get_buffer_ptr(store)).cast("B")
        self.functions = {
            name: NativeFunction(store, function, brief)
            for name, function in exported.items()
            if isinstance(function, wasmtime.Func)
        }
        self.block = self.view(self.layout.block)
        self._fault, self._pause = self.view(self.layout.fault), self.view(self.layout.pause)

    def view(self, array: Array[I32] | Array[I64]) -> "memoryview[int]":
        """An array's items, to read or write. It must not outlive the instance."""
        return self._bytes[array.address : array.end].cast(array.format)

    def reals(self, reals: Reals) -> "memoryview[float]":
        return self.view(reals.words).cast("B").cast("d")

    @property
    def fuel_used(self) -> int:
        """About how many instructions a fuzzing module has run. It is the same on any machine."""
        return _FULL_TANK - self._store.get_fuel()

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
        """Runs an exported function. Raises its RuleError, or OutOfPicks."""
        self._fault[0] = self._pause[0] = 0
        result = self.functions[name](*arguments)
        if fault := self._fault[0]:
            self._fault[0] = 0
            raise OutOfPicks if fault == OUT_OF_PICKS else self._faults[fault - 1].error()
        return result


class OutOfPicks(Exception):
    """The call has stopped for want of the picks that `Layout.picks_wanted` describes."""


class Pool(list[T]):
    """A pool of objects that are lent to one thread at a time. One need not be returned."""

    def __init__(self, make: Callable[[], T]) -> None:
        self.make = make

    def take(self) -> T:
        try:
            return self.pop()
        except IndexError:
            return self.make()
