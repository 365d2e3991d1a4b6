"""The default `rulekit test`, cut down to a size that a test suite can afford."""

from dataclasses import replace
from unittest import mock

from rulekit.testing.budget import SECOND, Budget

# Fixes all that the small game of tests/testing leaves open, so that it is compiled only once.
ONE_SETTING = {"players": 2, "options": {"limit": 12, "hand_size": 3}}


def brief_default(settings=1, play=0.05, stepping=0.05):
    """A context in which it tries the first few settings, with so many seconds' worth of work."""
    honest = Budget.of

    def of(games, *arguments):
        budget = honest(games, *arguments)
        if games is not None:
            return budget
        return replace(
            budget,
            effort=int(play * SECOND),
            least_stepping=int(stepping * SECOND),
            planned=min(budget.planned, settings),
            drawn=0,
        )

    return mock.patch.object(Budget, "of", of)
