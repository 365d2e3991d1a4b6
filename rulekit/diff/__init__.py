"""What one rule file changes in another: the entries, and games that show each at work."""

from rulekit.diff.result import Diff, Difference, Listed
from rulekit.diff.search import diff

__all__ = ["Diff", "Difference", "Listed", "diff"]
