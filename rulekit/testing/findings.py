"""A fault, and the game that shows it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from rulekit.diagnostics import Diagnostic, Span
from rulekit.diagnostics.diagnostic import Severity
from rulekit.errors import RuleError
from rulekit.game import Game
from rulekit.program import Program

TurnCheck = Literal["lapsed-skip", "lapsed-turn", "idle-seat"]
CheckName = Literal[
    "validate", "example", "invariant", "conservation", "dead-end", "rule-error", "runaway", "leak",
    TurnCheck,
]  # fmt: skip
Key = tuple[str, Span]


@dataclass(frozen=True, slots=True)
class Finding:
    check: CheckName
    diagnostic: Diagnostic

    @classmethod
    def at(cls, check: CheckName, message: str, span: Span, hint: str | None = None) -> "Finding":
        severity: Severity = "warning" if check in get_args(TurnCheck) else "error"
        return cls(check, Diagnostic(severity, check, message, span, hint))

    @classmethod
    def from_error(cls, error: RuleError, program: Program) -> "Finding":
        found = error.diagnostic
        for phase in program.phases:
            if found.code in (phase.stuck.code, phase.deserted.code):
                return cls("dead-end", found)
            if found.code == phase.runaway.code:
                return cls("runaway", found)
        return cls("rule-error", found)

    @property
    def key(self) -> Key:
        """Equal for two findings of one fault, whatever games they came from."""
        return self.diagnostic.code, self.diagnostic.span


@dataclass(frozen=True, slots=True)
class Case:
    """`finding` shows on the last of `moves`, or at the start if there are none.

    `origin` is the game in which it was found, if `game` was chosen only because it is quicker.
    """

    finding: Finding
    game: Game
    seed: int
    moves: tuple[str, ...]
    position: Mapping[str, object] | None = None
    origin: Game | None = None
