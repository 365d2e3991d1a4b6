"""The fast engine: it compiles a Program to WebAssembly, to step one game or play whole batches."""

from rulekit.wasm.batch import Batch, GameFailed
from rulekit.wasm.machine import POLICIES, Machine, Policy

__all__ = ["POLICIES", "Batch", "GameFailed", "Machine", "Policy"]
