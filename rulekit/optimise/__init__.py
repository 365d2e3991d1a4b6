"""Rewrites a Program into one that plays the same games faster, for engines that only play."""

from dataclasses import replace

from rulekit.optimise.parts import rewritten
from rulekit.optimise.prune import prune
from rulekit.optimise.rewrite import Workshop
from rulekit.optimise.share import hoist, share, without_aliases
from rulekit.optimise.simplify import simplify
from rulekit.optimise.tabulate import tabulate
from rulekit.program import Program
from rulekit.program.expr import Expr

__all__ = ["optimise"]


def optimise(program: Program, *, counting: bool = False) -> Program:
    """The same moves, states, chance, work and rule errors, but nothing to tell or explain them by.

    `Say` and `Show` are gone. So are `Fire` and all but the deepest `Table`s, unless rules are to
    be counted. Invariants and expectations are left as they are.
    """
    shop = Workshop(program, counting)

    def improve(node: Expr) -> Expr:
        # Sharing loops first leaves plain slots in their place, which tables can be indexed by.
        node = share(shop, simplify(shop, node), loops_only=True)
        return without_aliases(shop, share(shop, hoist(shop, tabulate(shop, node))))

    better = rewritten(program, improve, lambda block: prune(shop, block, improve))
    return replace(better, slot_count=shop.slot_count)
