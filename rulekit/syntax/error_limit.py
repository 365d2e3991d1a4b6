"""Stops a check that has reported too many errors."""

from rulekit.diagnostics import Diagnostics, Span

MOST_MISTAKES = 100


class Abandoned(Exception):
    """Checking cannot go on, for a reason that has been reported."""


def stop_if_swamped(diagnostics: Diagnostics, span: Span) -> None:
    """Raises Abandoned after many mistakes, so that a large wrong file is refused quickly."""
    if diagnostics.has_errors and len(diagnostics) >= MOST_MISTAKES:
        diagnostics.error(
            "too-many-mistakes",
            f"checking stopped here, after {MOST_MISTAKES} mistakes",
            span,
            "mend those and check again",
        )
        raise Abandoned
