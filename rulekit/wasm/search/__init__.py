"""The search bot's generated code: rollouts from determinized states, and their evaluation."""

from rulekit.wasm.search.searcher import RolloutConfig, Searcher, SelfPlayStats

__all__ = ["RolloutConfig", "Searcher", "SelfPlayStats"]
