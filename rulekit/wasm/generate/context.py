"""The code generator's context: the module so far, and the current function."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from itertools import count
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from rulekit.engine.visibility import Visibility
from rulekit.program import Program
from rulekit.program.expr import Charge, Fault
from rulekit.program.facts import Facts
from rulekit.program.traverse import CHECKS, descendants, roots
from rulekit.wasm.assembly import I32, Function, Label, Module
from rulekit.wasm.generate.layout import Layout

if TYPE_CHECKING:
    from rulekit.wasm.generate.sequences import Sequence

P = ParamSpec("P")
T = TypeVar("T")

# How many steps of compile-time evaluation one module may spend on tables.
_TABLE_BUDGET = 2_000_000


@dataclass(slots=True)
class Routine:
    """A function of the module. One that `fails` may come back early with `Layout.fault` set."""

    function: Function
    fails: bool = False


class Instrumentation(NamedTuple):
    """What a module does besides playing. None of it costs anything in a module without it.

    - `counting`: it tallies Program.rules as they fire.
    - `knowledge`: it keeps track of what each seat knows.
    - `picks`: the table's chance comes from `Layout.picks` instead of the generator.
    - `invariants`: it evaluates them, so they are worth optimising.
    - `fuzzing`: it plays and evaluates invariants, watches how turns pass, and burns fuel.
    - `replaying`: chance and unseen choices come from a world, and steps are held to evidence.
    - `rules`: if false, it evaluates no rule at all, and the optimiser need not run.
    """

    counting: bool = False
    knowledge: bool = False
    picks: bool = False
    invariants: bool = False
    fuzzing: bool = False
    rules: bool = True
    replaying: bool = False


PLAIN = Instrumentation()


class Unit:
    """A compilation unit: one module while it is being generated."""

    def __init__(self, program: Program, wanted: Instrumentation) -> None:
        self.program, self.wanted = program, wanted
        self.facts = Facts(program, wanted.counting)
        self.visibility = Visibility(program)
        self.module = Module()
        self.memory = self.module.memory
        self.layout = Layout(program, self.memory, wanted.picks)
        self.faults: dict[Fault, int] = {}
        self.routines: dict[Hashable, Routine] = {}
        self._shared: dict[object, Any] = {}
        self.serial = count()
        self.table_budget = _TABLE_BUDGET

    @cached_property
    def kinds_in_pauses(self) -> frozenset[type]:
        """The classes of the nodes that a paused move may go on with."""
        pauses = self.program.pauses
        return frozenset(map(type, descendants(*(pauses.continuation if pauses else ()))))

    @cached_property
    def _kinds(self) -> set[type]:
        wanted = self.wanted
        unused = ("expect",) if wanted.invariants or wanted.fuzzing or wanted.replaying else CHECKS
        return set(map(type, descendants(*roots(self.program, unused))))

    def has(self, kind: type) -> bool:
        """Whether the rules that it runs have a node of this kind."""
        return kind in self._kinds

    def shared(self, make: Callable[[Unit], T]) -> T:
        """What `make` gives, once for the module: memory that several routines use."""
        if make not in self._shared:
            self._shared[make] = make(self)
        made: T = self._shared[make]
        return made

    def export(self, **routines: Routine) -> None:
        for name, exported in routines.items():
            self.module.export(name, exported.function)


@dataclass(frozen=True, slots=True)
class Code:
    """The generator's context at one point in a function.

    - `phase`: the current phase, if that is known here.
    - `quiet`: work is not charged, as this has been evaluated before.
    - `counting`: rules that fire are counted.
    - `retreat`: where to go instead of raising a rule error; see `attempt`.
    - `literal`: every item of a list must be visited in turn, never all at once as a bit set.
    """

    unit: Unit
    routine: Routine
    scalars: dict[int, I32] = field(default_factory=dict)
    lists: dict[int, Sequence] = field(default_factory=dict)
    phase: int | None = None
    quiet: bool = False
    counting: bool = False
    retreat: Label | None = None
    literal: bool = False

    @property
    def f(self) -> Function:
        return self.routine.function

    @property
    def program(self) -> Program:
        return self.unit.program

    @property
    def layout(self) -> Layout:
        return self.unit.layout

    @property
    def facts(self) -> Facts:
        return self.unit.facts

    def fail(self, fault: Fault, condition: I32 | None = None) -> None:
        """Raises a rule error, if the condition holds."""
        if self.retreat:
            self.f.jump(self.retreat, condition)
            return
        self.stop(self.unit.faults.setdefault(fault, len(self.unit.faults) + 1), condition)

    def stop(self, number: int, condition: I32 | None = None) -> None:
        """Ends the call from outside with this number in `Layout.fault`."""
        with self.f.when(I32.of(1) if condition is None else condition):
            self.f.set(self.layout.fault[0], number)
            self.f.give()
        self.routine.fails = True

    def call(self, routine: Routine, *arguments: I32 | int) -> I32:
        """Calls a routine and passes on its rule error. Use `f.call` to survive one."""
        result = self.f.call(routine.function, *arguments)
        if routine.fails:
            with self.f.when(self.layout.fault[0]):
                if self.retreat:
                    self.f.set(self.layout.fault[0], 0)
                    self.f.jump(self.retreat)
                else:
                    self.f.give()
                    self.routine.fails = True
        return result

    def table(self, values: Iterable[int], index: I32) -> I32:
        """`values[index]`."""
        entries = [int(value) for value in values]
        if len(set(entries)) == 1:
            return I32.of(entries[0])
        return self.unit.memory.int_table(entries)[index]

    def fire(self, rule: int) -> None:
        if self.counting:
            self.f.add(self.layout.fired[rule])

    def restart_work(self) -> None:
        if self.unit.has(Charge):
            self.f.set(self.layout.work, 0)

    def attempt(self, write: Callable[[Code], None], *, fails: bool) -> None:
        """Writes speculative code that may evaluate out of order, and still reports the right
        error.

        If the code meets a rule error, which may be the wrong one or none at all, it starts
        again from a second, literal copy. So `write` must first reset whatever it changes.
        """
        if not fails or self.retreat:
            write(self)
            return
        with self.f.block() as done:
            with self.f.block() as retreat:
                write(replace(self, retreat=retreat))
                self.f.jump(done)
            write(replace(self, literal=True))

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Locals and scratch arrays that are taken inside are given back at the end."""
        mark = self.f.mark()
        yield
        self.f.release(mark)


def routine(
    parameters: int = 0,
) -> Callable[[Callable[Concatenate[Code, P], None]], Callable[Concatenate[Unit, P], Routine]]:
    """Turns code that writes a function's body into a way to get that function of a Unit.

    The function is written when first asked for, once for each set of compile-time arguments.
    """

    def decorate(
        write: Callable[Concatenate[Code, P], None],
    ) -> Callable[Concatenate[Unit, P], Routine]:
        @wraps(write)
        def get(unit: Unit, /, *arguments: P.args, **keywords: P.kwargs) -> Routine:
            key = (write, *arguments, *keywords.items())
            if key not in unit.routines:
                name = f"{write.__name__}_{next(unit.serial)}"
                with unit.module.function(name, parameters) as function:
                    made = Routine(function)
                    write(Code(unit, made, counting=unit.wanted.counting), *arguments, **keywords)
                unit.routines[key] = made
            return unit.routines[key]

        return get

    return decorate
