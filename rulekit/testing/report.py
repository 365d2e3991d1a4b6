"""What a test found, as data and as text."""

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from rulekit.diagnostics import Diagnostic, printable, render
from rulekit.explain import value_text
from rulekit.explain.as_example import flow
from rulekit.program.machine import OptionValue, Rule
from rulekit.testing.clashes import Clash, StackReport
from rulekit.testing.findings import TurnCheck

_SHOWN_BY_EXAMPLES = ("invariant", "dead-end", "runaway", "rule-error", *get_args(TurnCheck))
LONGEST_EXAMPLE = 30


@dataclass(frozen=True, slots=True)
class Failure:
    """One fault. `options` has only those that are not at their defaults.

    `seed` and `replay` are None if no game could be started. `story` tells the game in lines.
    """

    check: str
    diagnostic: Diagnostic
    players: int | None = None
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    seed: int | None = None
    moves: tuple[str, ...] = ()
    story: tuple[str, ...] = ()
    replay: Path | None = None

    @property
    def message(self) -> str:
        return self.diagnostic.message

    def to_json(self) -> dict[str, object]:
        data = {"check": self.check, **self.diagnostic.to_json()}
        if self.players is not None:
            data |= {"players": self.players, "options": dict(self.options)}
        if self.seed is not None:
            data |= {"seed": self.seed, "moves": list(self.moves)}
        return data | ({"replay": str(self.replay)} if self.replay else {})

    def details(self) -> Iterator[str]:
        """The lines that follow the diagnostic."""
        if self.players is not None:
            seed = "" if self.seed is None or self.check == "example" else f", seed {self.seed}"
            end = ":" if self.story else "."
            yield f"With {setting_text(self.players, self.options)}{seed}{end}"
        yield from self.story
        if self.check in _SHOWN_BY_EXAMPLES and 0 < len(self.moves) <= LONGEST_EXAMPLE:
            yield f"As an example: {self._example()}"
        if self.replay:
            yield f"To see it again: rulekit replay {shlex.quote(str(self.replay))}"

    def _example(self) -> str:
        """One line of YAML, to paste under a name in `examples`."""
        options = {"options": self.options} if self.options else {}
        return flow({"players": self.players, **options, "seed": self.seed, "play": self.moves})

    def __str__(self) -> str:
        return "\n".join([render(self.diagnostic), *map(printable, self.details())])


@dataclass(frozen=True, slots=True)
class Report:
    """The result for one rule file.

    `capped` counts the games that reached `max_moves`, by kind of play, and `stopped` those that
    were left unfinished to save time. Neither is a failure, and nor is a rule that never fired,
    or one of the `lost_turns`: a skip or kept turn that lapses, or a seat that gets no turn.
    """

    game: str
    seed: int
    failures: tuple[Failure, ...]
    warnings: tuple[Diagnostic, ...] = ()
    examples: int = 0
    examples_failed: int = 0
    games: int = 0
    moves: int = 0
    settings: int = 0
    refused_settings: int = 0
    capped: Mapping[str, int] = field(default_factory=dict)
    stopped: int = 0
    never_fired: tuple[Rule, ...] = ()
    untried_settings: int = 0
    lost_turns: tuple[Failure, ...] = ()
    stack: StackReport = field(default_factory=StackReport)
    strict: bool = False

    @property
    def clashes(self) -> tuple[Clash, ...]:
        """Those that no file accepts. They fail only a `strict` test."""
        return self.stack.clashes

    @property
    def ok(self) -> bool:
        return not self.failures and not (self.strict and self.clashes)

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "ok": self.ok,
            "seed": self.seed,
            "failures": [failure.to_json() for failure in self.failures],
            "warnings": [warning.to_json() for warning in self.warnings],
            "examples": self.examples,
            "games": self.games,
            "moves": self.moves,
            "settings": self.settings,
            "refused_settings": self.refused_settings,
            "untried_settings": self.untried_settings,
            "unfinished": sum(self.capped.values()),
            "stopped": self.stopped,
            "never_fired": [_rule_json(rule) for rule in self.never_fired],
            "lost_turns": [warning.to_json() for warning in self.lost_turns],
            **self.stack.to_json(),
        }

    def summary(self) -> Iterator[str]:
        """The lines that follow the failures. The last gives the verdict."""
        if own := self.examples - self.stack.examples:
            yield f"examples: {own - self.examples_failed} of {own} hold"
        # A fault breaks the base's examples too, and that is no change of rule.
        yield from self.stack.summary(changes=all(f.check == "example" for f in self.failures))
        if self.games:
            yield from self._exploration()
        verdict = ["ok"] if self.ok else []
        if self.failures:
            verdict.append(_counted(len(self.failures), "failure"))
        if count := len(self.clashes):
            verdict.append(f"{'but ' * self.ok}{count} clash{'es' * (count > 1)}")
        yield f"{self.game}: {', '.join(verdict)}"

    def _exploration(self) -> Iterator[str]:
        refused = f" ({self.refused_settings} more refused)" if self.refused_settings else ""
        yield (
            f"explored: {_counted(self.games, 'game')}, {_counted(self.moves, 'move')}, "
            f"{_counted(self.settings, 'setting')}{refused}, seed {self.seed}"
        )
        if self.capped:
            kinds = ", ".join(f"{games} {kind}" for kind, games in sorted(self.capped.items()))
            capped = _counted(sum(self.capped.values()), "game")
            yield f"unfinished: {capped} reached the move cap ({kinds})"
        if self.stopped:
            yield f"stopped early: {_counted(self.stopped, 'long game')}, to save time"
        if self.untried_settings:
            untried = _counted(self.untried_settings, "setting")
            yield f"not tried: {untried}, to save time; `--games` has no such limit"
        if self.lost_turns:
            yield f"lost turns: {_counted(len(self.lost_turns), 'warning')}"
        # A fault ends games early, so rules that fire only later would be listed wrongly.
        if all(failure.check == "example" for failure in self.failures):
            yield from self._coverage()

    def _coverage(self) -> Iterator[str]:
        if not self.never_fired:
            yield "fired: every action, row, effect and exit"
            return
        yield "never fired:"
        names = [f"{_kind(rule)} {_full_name(rule)}" for rule in self.never_fired]
        width = max(map(len, names))
        for name, rule in zip(names, self.never_fired, strict=True):
            yield f"  {name:<{width}}  {rule.span}"

    def __str__(self) -> str:
        summary = "\n".join(map(printable, self.summary()))
        found = map(str, (*self.clashes, *self.lost_turns, *self.failures))
        return "\n\n".join([*map(render, self.warnings), *found, summary])


def _kind(rule: Rule) -> str:
    return "answer" if rule.kind == "action" and not rule.owner else rule.kind


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def setting_text(players: int, options: Mapping[str, OptionValue]) -> str:
    changes = (f"{name}={value_text(value)}" for name, value in options.items())
    return ", ".join([_counted(players, "player"), *changes])


def _rule_json(rule: Rule) -> dict[str, object]:
    place = {"file": rule.span.file, "line": rule.span.line, "column": rule.span.column}
    return {"kind": rule.kind, "owner": rule.owner, "name": rule.name, **place}


def _full_name(rule: Rule) -> str:
    return f"{rule.owner}.{rule.name}" if rule.owner else rule.name
