"""Commentary: the events of any game as short sentences that a person can follow."""

from rulekit.narrate.lines import Line, Piece
from rulekit.narrate.narrator import consequences, narrate

__all__ = ["Line", "Piece", "consequences", "narrate"]
