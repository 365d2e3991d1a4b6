"""Lowering: passes that rewrite the checker's Program, once, into what both engines run."""

from dataclasses import replace

from rulekit.check.context import Context
from rulekit.lower.clearances import settle_clearances
from rulekit.lower.effects import settle_effects
from rulekit.program import Program

__all__ = ["lower"]


def lower(ctx: Context, program: Program) -> Program:
    """`ctx` hands out slots, and knows who may see the value in each."""
    program = settle_clearances(settle_effects(ctx, program))
    if program.answers or program.deferred or any(each.picks_a_set for each in program.actions):
        # Imported only when needed, since every command pays for what it imports.
        from rulekit.lower.pauses import lower_pauses

        program = replace(lower_pauses(ctx, program), source=program)
    return program
