"""Lines of Python, the names in them, and the functions that they make up."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from rulekit.engine.layout import PLAYER

_LOCAL = re.compile(r"\bv(\d+)\b")
_ATOM = re.compile(r"\w+|\(-\d+\)")
_ME = re.compile(r"\bme\b")

# CPython refuses 100 levels of indentation and 20 nested loops. One node adds under ten of either.
_DEEPEST_INDENT = 60
_DEEPEST_LOOP = 9


def number(value: int) -> str:
    return str(int(value)) if value >= 0 else f"({value})"


class Writer:
    """In every function `s` is the data and `me` is the seat on turn. Locals are `v0`, `v1`..."""

    def __init__(self) -> None:
        self.namespace: dict[str, Any] = {}
        self.lines: list[str] = []
        # Locals that are sure to be set here, by what they hold, with a level for each open block.
        self.held: list[dict[object, str]] = [{}]
        self._functions: list[str] = []
        self._constants: dict[object, str] = {}
        self._computed: dict[str, Callable[[], object]] = {}
        self._indent = self._loops = self._count = 0

    def fresh(self, prefix: str = "v") -> str:
        self._count += 1
        return f"{prefix}{self._count}"

    def constant(self, value: object) -> str:
        """A global name for `value`."""
        key = (value,) if isinstance(value, tuple | frozenset) else id(value)
        if key not in self._constants:
            self._constants[key] = self.fresh("k")
            self.namespace[self._constants[key]] = value
        return self._constants[key]

    def computed(self, work_out: Callable[[], object]) -> str:
        """A global name for a value that needs the functions written so far."""
        name = self.fresh("k")
        self._computed[name] = work_out
        return name

    def line(self, text: str) -> None:
        self.lines.append(" " * self._indent + text)

    def store(self, code: str) -> str:
        """A new local that holds `code`."""
        name = self.fresh()
        self.line(f"{name} = {code}")
        return name

    def atom(self, code: str) -> str:
        """`code` in a form that is cheap to repeat and that later steps cannot change."""
        return code if _ATOM.fullmatch(code) else self.store(code)

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.line(f"{header}:")
        with self.aside(loop=header.startswith(("for ", "while "))) as body:
            yield
        self.lines += body or [" " * (self._indent + 1) + "pass"]

    def when(self, test: str) -> AbstractContextManager[None]:
        """An `if` without an `else`."""
        return nullcontext() if test == "1" else self.block(f"if {test}")

    @contextmanager
    def aside(self, loop: bool = False) -> Iterator[list[str]]:
        """Gathers lines one level further in, for the caller to `paste` into a block."""
        outer, self.lines = self.lines, []
        self._indent += 1
        self._loops += loop
        self.held.append({})
        try:
            yield self.lines
        finally:
            self.lines = outer
            self._indent -= 1
            self._loops -= loop
            self.held.pop()

    def paste(self, lines: list[str]) -> None:
        self.lines += lines

    @property
    def too_deep(self) -> bool:
        return self._indent > _DEEPEST_INDENT or self._loops > _DEEPEST_LOOP

    def function(self, parameters: str, write: Callable[[], object]) -> str:
        """Defines a function of the data and `parameters`, and gives its name."""
        body = self._body(write)
        if _ME.search(body):
            body = f" me = s[{PLAYER}]\n{body}"
        return self._define(f"s, {parameters}", body)

    def outline(self, write: Callable[[], object]) -> str:
        """Moves lines to a function of their own, and gives the call. They set no older local."""
        older = self._count
        body = self._body(write)
        used = sorted(n for n in set(map(int, _LOCAL.findall(body))) if n <= older)
        parameters = ", ".join(["s", "me", *(f"v{n}" for n in used)])
        return f"{self._define(parameters, body)}({parameters})"

    def nested(self, write: Callable[[], object]) -> None:
        """Writes statements here or, if this is too deep for CPython, in a function."""
        if self.too_deep:
            self.line(self.outline(write))
        else:
            write()

    def _body(self, write: Callable[[], object]) -> str:
        outer = self.lines, self.held, self._indent, self._loops
        self.lines, self.held, self._indent, self._loops = [], [{}], 1, 0
        try:
            write()
            return "\n".join(self.lines) or " pass"
        finally:
            self.lines, self.held, self._indent, self._loops = outer

    def _define(self, parameters: str, body: str) -> str:
        name = self.fresh("f")
        self._functions.append(f"def {name}({parameters}):\n{body}\n")
        return name

    def load(self) -> str:
        """Puts the functions written so far into the namespace, and gives their source."""
        source, self._functions = "\n".join(self._functions), []
        exec(compile(source, "<rulekit generated code>", "exec"), self.namespace)
        computed, self._computed = self._computed, {}
        for name, work_out in computed.items():
            self.namespace[name] = work_out()
        return source
