"""An expression's value with the values of its parts, in the author's own names."""

from rulekit.check.breakdown.inspector import Inspector
from rulekit.check.breakdown.tree import Breakdown, outline, without_repeats

__all__ = ["Breakdown", "Inspector", "outline", "without_repeats"]
