"""Chance by deferred decisions: a shuffled card gets its identity only when something reads it.

A state is an ordinary one, with pools of cards that are equally likely to lie in any order among
their places. A dry run of each move stops where it would read one of those, a chance node draws it,
and the run starts again. Once it gets through, no order of the remaining cards could have changed
the move, so the engine makes it with any.
"""

from rulekit.adapters.openspiel.lazy_chance.dry_run import Chances, Dealer, Undecided
from rulekit.adapters.openspiel.lazy_chance.pools import Draw, Pool

__all__ = ["Chances", "Dealer", "Draw", "Pool", "Undecided"]
