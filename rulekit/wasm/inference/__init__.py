"""Samples that could have happened: worlds that are replayed against what a seat has observed."""

from rulekit.wasm.inference.sampler import Sampler

__all__ = ["Sampler"]
