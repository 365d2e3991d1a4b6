"""Rewrites a Program into one that plays the same games faster. Only the compiler uses it."""

from dataclasses import replace

from rulekit.optimise.cse import hoist, share, without_aliases
from rulekit.optimise.dead_code import prune
from rulekit.optimise.rewrite import PassContext
from rulekit.optimise.simplify import simplify
from rulekit.optimise.tabulate import tabulate
from rulekit.program import Program
from rulekit.program.expr import Expr
from rulekit.program.traverse import CHECKS, map_roots

__all__ = ["optimise"]


def optimise(
    program: Program,
    *,
    counting: bool = False,
    knowledge: bool = False,
    invariants: bool = False,
    events: bool = False,
) -> Program:
    """A program with the same moves, states, chance, work and rule errors, but no events.

    `Say` is gone. So are `Show`, unless `knowledge` is to be kept, and `Fire` and all but the
    deepest `Table`s, unless rules are to be counted. With `invariants`, those are optimised and
    nothing else is. With `events`, all that could be news to a seat is kept.
    """
    ctx = PassContext(program, counting, knowledge, events)

    def improve(node: Expr) -> Expr:
        # Sharing loops first leaves plain slots in their place, which tables can be indexed by.
        node = share(ctx, simplify(ctx, node), loops_only=True)
        return without_aliases(ctx, share(ctx, hoist(ctx, tabulate(ctx, node))))

    if invariants:
        better = map_roots(
            program, lambda node, site: improve(node) if site.role == "invariant" else node
        )
    else:
        better = map_roots(
            program,
            lambda node, site: node if site.role in CHECKS else improve(node),
            lambda block, _: prune(ctx, block, improve),
        )
    return replace(better, slot_count=ctx.slot_count)
