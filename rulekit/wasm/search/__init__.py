"""What the search bot runs inside the module: dealing unseen cards, rollouts, and their worth."""

from rulekit.wasm.search.sampling import Unseen
from rulekit.wasm.search.searcher import Outlook, Searcher, Survey

__all__ = ["Outlook", "Searcher", "Survey", "Unseen"]
