"""Shows the results of `rulekit.simulate`: in a terminal, and as one self-contained web page."""

from rulekit.simulate import Comparison, Simulation

__all__ = ["html"]


def html(result: Simulation | Comparison) -> str:
    """A page with charts that needs no other file and no network. Raises MissingExtra."""
    from rulekit.report.page import render

    return render(result)
