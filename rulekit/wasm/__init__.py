"""The fast engine: it compiles a Program to WebAssembly, and plays whole batches inside that."""

from rulekit.wasm.batch import Batch, GameFailed
from rulekit.wasm.machine import POLICIES, Machine, Policy

__all__ = ["POLICIES", "Batch", "GameFailed", "Machine", "Policy"]
