"""Adds to a failure the values that explain it."""

from collections.abc import Iterable
from dataclasses import replace

from rulekit.check.breakdown import Breakdown, outline
from rulekit.diagnostics import Diagnostic
from rulekit.explain import Explainer
from rulekit.saves import SavedGame
from rulekit.testing.dead_end import DeadEnd
from rulekit.testing.findings import Case

_MOST_LINES = 40


def with_values(diagnostic: Diagnostic, parts: Iterable[Breakdown]) -> Diagnostic:
    lines = [*outline(parts)]
    more = ["... `rulekit explain` shows the rest"] * (len(lines) > _MOST_LINES)
    return replace(diagnostic, values=(*lines[:_MOST_LINES], *more))


def explained(case: Case, dead_end: DeadEnd | None) -> Diagnostic:
    """The diagnostic of a case. For a broken invariant it plays the game again."""
    found = case.finding.diagnostic
    if dead_end and case.finding.check == "dead-end":
        notes, parts = dead_end.reasons()
        return with_values(replace(found, notes=(*notes, *found.notes)), parts)
    if case.finding.check == "invariant":
        state = SavedGame(case.game, case.seed, case.moves, case.position).state()
        broken = next(x.value for x in case.game.rules.invariants if x.value.span == found.span)
        return with_values(found, [Explainer.at(state).value(broken)])
    return found
