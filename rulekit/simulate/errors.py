"""The errors that stop a run before its last game."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from rulekit.diagnostics import Source
from rulekit.errors import BotError, RuleError, RulekitError

if TYPE_CHECKING:
    from rulekit.simulate.results import Comparison, GameRecord, Simulation


class FailedGame(RulekitError):
    """One game stopped the run. It is also the RuleError or BotError that the game raised.

    `record` says which game: of all that fail, always the first.
    """

    record: GameRecord


class FailedByRules(FailedGame, RuleError):
    def relocate(self, sources: Iterable[Source]) -> None:
        """Point into these files. A worker knows a file's text, but not its path."""
        span = self.diagnostic.span
        ours = next((each for each in sources if each.text == span.source.text), span.source)
        self.diagnostic = replace(self.diagnostic, span=replace(span, source=ours))
        self.args = (self.diagnostic,)


class FailedByBot(FailedGame, BotError):
    pass


class Stopped(BaseException):
    """Something other than a game stopped the run. `result` covers the games up to there."""

    result: Simulation | Comparison


class Interrupted(Stopped, KeyboardInterrupt):
    """Ctrl-C was pressed."""


class WorkerError(Stopped, RulekitError):
    """The workers cannot be reached or were lost."""


class WriteError(Stopped, RulekitError):
    """A file could not be written, although it could when the run began."""


def failed_game(error: RuleError | BotError, record: GameRecord, label: str) -> FailedGame:
    """`error`, with a note on where it happened and how to see it again."""
    failure = (
        FailedByRules(error.diagnostic) if isinstance(error, RuleError) else FailedByBot(str(error))
    )
    failure.record = record
    failure.add_note(
        f"This happened in game {record.index} of {label}, "
        f"with seed {record.seed} and the bots {','.join(record.bots)}."
    )
    if record.command:
        failure.add_note(f"To watch it: {record.command}")
    return failure
