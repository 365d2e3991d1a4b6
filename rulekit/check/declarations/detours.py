"""Warns of a phase that stands in for a pause, where coming back from it restarts something."""

from collections.abc import Iterator, Sequence

from rulekit.check.context import Context
from rulekit.diagnostics import Diagnostic, Note, Span
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.machine import Phase
from rulekit.program.traverse import descendants

_HINT = "to wait for a choice and then go on, put it under `answers` and `ask` or `invite` for it"


def warn_of_detours(ctx: Context, phases: Sequence[Phase]) -> None:
    """A detour is a phase with actions that a move's `goto` enters and that leads straight back."""
    for number, (home, written) in enumerate(zip(phases, ctx.rules.phases, strict=True)):
        for target, keeps_turn in _gotos(home):
            detour, name = phases[target], ctx.rules.phases[target].name
            if target == number or not detour.actions or _deals(home) or _deals(detour):
                continue
            returns = {kept for back, kept in _gotos(detour) if back == number}
            leads_back = returns or any(way.phase == number for way in detour.exits)
            back = f"coming back from `{detour.name}`"
            if leads_back and written.first and isinstance(home.first, e.Const):
                if ctx.players > 1:
                    message = f"{back} always gives the turn to the `first` of `{home.name}`"
                    _warn(ctx, message, name.span, written.first.span)
            elif keeps_turn and True in returns and home.turn_start and not home.first:
                message = f"{back} runs the `turn_start` of `{home.name}` again in the same turn"
                _warn(ctx, message, name.span, written.turn_start[0].span)


def _warn(ctx: Context, message: str, span: Span, cause: Span) -> None:
    notes = (Note("this applies each time that the phase is entered", cause),)
    ctx.diagnostics.add(Diagnostic("warning", "phase-detour", message, span, _HINT, notes))


def _gotos(phase: Phase) -> Iterator[tuple[int, bool]]:
    """Where the phase's moves may go, and whether a `keep turn` stands beside that `goto`."""
    for action in phase.actions:
        forks = [node for node in descendants(*action.body) if isinstance(node, s.When)]
        for block in (action.body, *(side for f in forks for side in (f.then, f.otherwise))):
            keeps_turn = any(isinstance(step, s.KeepTurn) for step in block)
            yield from ((step.phase, keeps_turn) for step in block if isinstance(step, s.Goto))


def _deals(phase: Phase) -> bool:
    """Then coming back starts a new round, as it should."""
    steps = [*phase.enter, *(step for action in phase.actions for step in action.body)]
    return any(isinstance(node, s.Redeal) for node in descendants(*steps))
