"""A WebAssembly module: functions and one memory."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulekit.wasm.assembly.function import Function
from rulekit.wasm.assembly.memory import WORD_BYTES, Memory

_PAGE_BYTES = 1 << 16


class Module:
    def __init__(self) -> None:
        self.memory = Memory()
        self._parts: list[str] = []

    @contextmanager
    def function(self, name: str, parameters: int = 0) -> Iterator[Function]:
        function = Function(name, parameters, self.memory)
        yield function
        self._parts.append(function.text())

    def export(self, name: str, function: Function) -> None:
        self._parts.append(f'(export "{name}" (func ${function.name}))')

    def text(self) -> str:
        """The module in the WebAssembly text format."""
        pages = (self.memory.size + WORD_BYTES) // _PAGE_BYTES + 1
        tables = [
            '(data (i32.const {}) "\\{}")'.format(address, data.hex("\\"))
            for data, address in self.memory.contents.items()
            if data
        ]
        memory = f'(memory (export "memory") {pages} {pages})'
        return "\n".join(["(module", memory, *tables, *self._parts, ")"])
