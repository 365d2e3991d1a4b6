"""What the search bot runs inside the module: rollouts from samples, and their worth."""

from rulekit.wasm.search.searcher import RolloutConfig, Searcher, SelfPlayStats

__all__ = ["RolloutConfig", "Searcher", "SelfPlayStats"]
