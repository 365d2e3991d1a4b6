"""Checks a run of a procedure that only talks, and that engines which tell nobody leave out."""

from collections.abc import Callable
from contextlib import suppress

from rulekit.check import build
from rulekit.check.context import Context, TooLarge
from rulekit.check.values import Reported
from rulekit.diagnostics import Diagnostics
from rulekit.program import steps as s
from rulekit.program.traverse import descendants
from rulekit.syntax import model


def check_commentary(
    ctx: Context, procedure: model.Procedure, inline: Callable[[], s.Block]
) -> s.Block:
    """`inline` checks its steps. A mistake in an inherited one only warns, and it says nothing."""
    name, outer = procedure.name, ctx.diagnostics
    found = ctx.diagnostics = Diagnostics()
    steps: s.Block = ()
    try:
        with suppress(Reported):
            steps = inline()
        if not _only_talks(steps):
            message = f"`{name.text}` is commentary, but it or an effect after it changes the game"
            hint = "commentary has only `say`, `let`, `if`, `for` and `run`"
            found.error("misplaced", message, name.span, hint)
    except TooLarge:
        for each in found:
            outer.add(each)
        raise
    finally:
        ctx.diagnostics = outer
    for each in found:
        if name.span.source is ctx.rules.span.source or each.severity != "error":
            outer.add(each)
        else:
            message = f"the inherited commentary `{name.text}` is not told: {each.message}"
            outer.warning("lost-commentary", message, name.span, "give it steps of your own")
    return () if found.has_errors else (s.When(build.TRUE, steps, (), commentary=True),)


def _only_talks(steps: s.Block) -> bool:
    inside = (node for node in descendants(*steps) if isinstance(node, s.Step))
    return all(isinstance(step, s.Say | s.Bind | s.When | s.Loop) for step in inside)
