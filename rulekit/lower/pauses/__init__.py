"""Lowers `Ask`, `Later` and sets to core steps, hidden cells and one continuation.

Three stages: `questions`, `queue` and `sets` write each feature out in ordinary steps, in which
a wait is a single marker; `segments` cuts those steps at every wait; and `storage` keeps in cells
the values that live from one segment to another. Nothing is recursive, so no stack is needed.
"""

from dataclasses import replace

from rulekit.check.context import Context
from rulekit.lower.pauses.questions import Expander
from rulekit.program import Program
from rulekit.program.machine import Pauses
from rulekit.program.pauses import Stage


def lower_pauses(ctx: Context, program: Program) -> Program:
    expander = Expander(ctx, program)

    roots = [
        (
            expander.root(old.enter, Stage.ENTER),
            expander.root(old.turn_start, Stage.TURN_START),
            expander.phase_actions(old.actions),
        )
        for old in program.phases
    ]
    continuation, reopen = expander.finish()
    phases = tuple(
        replace(old, enter=enter(), turn_start=turn_start(), actions=actions())
        for old, (enter, turn_start, actions) in zip(program.phases, roots, strict=True)
    )
    storage = expander.storage
    pauses = Pauses(
        storage.control,
        storage.settled(len(expander.segments), len(expander.questions)),
        expander.sets.picked_cells,
        tuple(expander.questions),
        continuation,
        reopen,
        expander.sets.picked_twins,
    )
    lowered = replace(program, phases=phases, answers=(), deferred=(), pauses=pauses)
    return replace(lowered, slot_count=ctx.slot_count)
