"""A small typed way to write WebAssembly text. It knows nothing of card games."""

from rulekit.wasm.assembly.bits import Bits
from rulekit.wasm.assembly.function import Fragment, Function, Label, LoopLabels
from rulekit.wasm.assembly.memory import Array, Memory
from rulekit.wasm.assembly.module import Module
from rulekit.wasm.assembly.values import I32, I64

__all__ = [
    "I32",
    "I64",
    "Array",
    "Bits",
    "Fragment",
    "Function",
    "Label",
    "LoopLabels",
    "Memory",
    "Module",
]
