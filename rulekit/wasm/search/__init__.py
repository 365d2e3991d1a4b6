"""What the search bot runs inside the module: rollouts from samples, and their worth."""

from rulekit.wasm.search.searcher import Outlook, Searcher, Survey

__all__ = ["Outlook", "Searcher", "Survey"]
