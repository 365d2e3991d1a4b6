"""Lowering: passes that rewrite the checker's Program, once, into what both engines run."""

from collections.abc import Callable

from rulekit.lower.clearances import settle_clearances
from rulekit.lower.effects import mark_quiet_effects
from rulekit.program import Program

__all__ = ["lower"]

PASSES: tuple[Callable[[Program], Program], ...] = (mark_quiet_effects, settle_clearances)


def lower(program: Program) -> Program:
    for run_pass in PASSES:
        program = run_pass(program)
    return program
