"""Checks what is no part of play, such as a label or a measure."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from rulekit.check.context import Context, TooLarge
from rulekit.check.values import Reported
from rulekit.diagnostics import Diagnostic, Diagnostics, Span

T = TypeVar("T")


def check_apart(
    ctx: Context, check: Callable[[Context], T], written: Iterable[Span]
) -> tuple[T | None, list[Diagnostic]]:
    """Checks an entry without adding to the game's rules or to their size. A faulty one is None.

    The errors of an inherited one are returned instead of reported: a variant may take away what
    it reads.
    """
    found, fresh = Diagnostics(), ctx.for_a_hint()
    fresh.diagnostics, result = found, None
    with suppress(Reported, TooLarge):
        result = check(fresh)
    ctx.slot_count = fresh.slot_count
    is_own = any(span.source is ctx.rules.span.source for span in written)
    for each in found if is_own else ():
        ctx.diagnostics.add(each)
    if found.has_errors:
        return None, [] if is_own else [each for each in found if each.severity == "error"]
    ctx.used |= fresh.used
    return result, []
