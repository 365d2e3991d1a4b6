"""What a run is asked to record beyond the built-in measures, and the program that records it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, get_args

from rulekit.check.compiler import declarations
from rulekit.check.context import TooLarge
from rulekit.check.declarations.measures import BUILT_IN, check_measure, check_measures
from rulekit.check.values import Reported
from rulekit.diagnostics import Diagnostic, Diagnostics, Source, Span
from rulekit.engine.labels import quoted
from rulekit.errors import RuleFileError, UsageError
from rulekit.game import Game
from rulekit.lower.probes import CardsBy, Probed, add_probes
from rulekit.program.recursion import room_to_recurse
from rulekit.syntax import model
from rulekit.syntax.expr import ast
from rulekit.syntax.expr.sentences import Sentences
from rulekit.syntax.yaml.tree import ScalarNode

Measures = str | Sequence[str] | Mapping[str, str | Mapping[str, str]]
_TYPED = re.compile(r"\s*([\w-]+)\s*(?:@\s*([\w -]*?)\s*)?=(?!=)(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class GivenMeasure:
    """One that the caller gave, instead of the rule file."""

    name: str
    at: model.MeasuredAt
    text: str
    about: str | None = None


@dataclass(frozen=True, slots=True)
class Recording:
    measures: tuple[GivenMeasure, ...] = ()
    wins_by: tuple[str, ...] = ()
    cards: CardsBy | None = None
    card_uses: tuple[str, ...] = ()

    def wants(self, use: str) -> bool:
        """Whether the card report is to have this use."""
        return not self.card_uses or any(name in use_names(use) for name in self.card_uses)


def use_names(use: str) -> list[str]:
    """What a caller may call a use, shortest first: `swap`, `swap.mine`, `chosen.swap.mine`."""
    rest = use.removeprefix("chosen.")
    return [rest.partition(".")[0], rest, use]


def given_measures(measures: Measures) -> tuple[GivenMeasure, ...]:
    """From a mapping as in a rule file, or from texts as `--measure` takes. Raises UsageError."""
    found: dict[str, GivenMeasure] = {}
    for name, entry in _named(measures):
        keys = entry if isinstance(entry, Mapping) else {"is": entry}
        text, at = keys.get("is"), keys.get("at", "end")
        if not isinstance(name, str) or not re.fullmatch(r"\w[\w-]*", name):
            raise UsageError(f"{quoted(name)} cannot name a measure: it must be a single word")
        if name in BUILT_IN or name in found:
            why = "is given twice" if name in found else "is built in: choose another name"
            raise UsageError(f"the measure `{name}` {why}")
        if not isinstance(text, str) or not text.strip() or keys.keys() - {"is", "at", "about"}:
            raise UsageError(f"the measure `{name}` needs an expression, or `is` with `at`")
        if at not in get_args(model.MeasuredAt):
            raise UsageError(
                f"a measure is recorded at `start`, `deal_end` or `end`, not at {quoted(at)}"
            )
        found[name] = GivenMeasure(name, at, text.strip(), keys.get("about"))
    return tuple(found.values())


def _named(measures: Measures) -> Iterator[tuple[Any, Any]]:
    if isinstance(measures, Mapping):
        yield from measures.items()
        return
    for text in [measures] if isinstance(measures, str) else measures:
        if not (parts := _TYPED.fullmatch(str(text))):
            raise UsageError(
                f"a measure is NAME=EXPRESSION or NAME@WHEN=EXPRESSION, not {quoted(text)}"
            )
        yield parts[1], {"is": parts[3], "at": "end" if parts[2] is None else parts[2]}


@room_to_recurse()
def probed(game: Game, recording: Recording) -> tuple[Probed | None, list[Diagnostic]]:
    """None if there is nothing to record, and a warning for each inherited measure that is lost.

    Raises RuleFileError for a given measure. It replaces one of the file's with the same name.
    """
    if not (game.rules.measures or recording.measures or recording.cards):
        return None, []
    ctx = declarations(game.rules, game.program)
    measures = {each.entry.name.text: each for each in check_measures(ctx)}
    names = {given.name for given in recording.measures}
    replaced = {each.value.span for each in game.rules.measures if each.name.text in names}
    lost = [x for x in ctx.diagnostics if x.code == "lost-measure" and x.span not in replaced]
    ctx = ctx.for_a_hint()
    ctx.diagnostics = Diagnostics()
    for given in recording.measures:
        with suppress(Reported, TooLarge):
            measures[given.name] = check_measure(_parsed(given, ctx.diagnostics), ctx)
    if ctx.diagnostics.has_errors:
        raise RuleFileError(found for found in ctx.diagnostics if found.severity == "error")
    return add_probes(ctx, game.program, [*measures.values()], recording.cards), lost


def _parsed(given: GivenMeasure, diagnostics: Diagnostics) -> model.Measure:
    span = Span(Source(f"--measure {given.name}", given.text), 0, len(given.text))
    value = Sentences(diagnostics).expression(ScalarNode(span, given.text))
    text = " ".join(given.text.split())
    return model.Measure(ast.Name(span, given.name), given.about, value, text, given.at)
