"""Why an expression has its value, a move is refused or a game is over, as the referee sees it."""

from rulekit.explain.explainer import Explainer, MoveVerdict
from rulekit.explain.table import table_lines, value_text

__all__ = ["Explainer", "MoveVerdict", "table_lines", "value_text"]
