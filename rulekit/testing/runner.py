"""The whole test of one rule file: validate it, run its examples, explore its games."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from rulekit.errors import RuleFileError, SettingError, UsageError
from rulekit.game import Game, load, validate
from rulekit.testing.clashes import effort_for, find_clashes
from rulekit.testing.coverage import Coverage
from rulekit.testing.examples import unmet_examples
from rulekit.testing.explore import Explorer
from rulekit.testing.failure_trace import tell
from rulekit.testing.findings import Case, Finding
from rulekit.testing.measures import failing_measures
from rulekit.testing.reasons import explained
from rulekit.testing.report import LONGEST_EXAMPLE, Failure, Report, setting_text
from rulekit.testing.save_failure import save_failure
from rulekit.testing.settings import SettingSpace

Named = str | os.PathLike[str]


class RunInterrupted(KeyboardInterrupt):
    """Ctrl-C, with the failures found until then."""

    def __init__(self, failures: tuple[Failure, ...]) -> None:
        super().__init__()
        self.failures = failures


def run(
    game: Named,
    *,
    variants: Sequence[Named] | Named = (),
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    games: int | None = None,
    seed: int = 0,
    save_in: Named | None = None,
    progress: Callable[[float], None] | None = None,
    strict: bool = False,
) -> Report:
    """Test a rule file, as `rulekit test` does. The same arguments give the same report.

    `players` and `options` fix what would otherwise be explored. Without `games` it plays for
    about ten seconds. Failing games are saved in `save_in`, or else in a temporary folder.
    `progress` is told the share of the work done. Mistakes in the rules are failures in the
    report; it raises only SettingError and UsageError, for wrong arguments. If `strict`, a clash
    between house rules fails the test too.
    """
    if games is not None and games < 0:
        raise UsageError(f"the number of games cannot be {games}")
    variants = [variants] if isinstance(variants, str | os.PathLike) else variants
    diagnostics = validate(game, variants)
    title = " with ".join(str(name) for name in (game, *variants))
    warnings = tuple(found for found in diagnostics if found.severity == "warning")
    errors = [found for found in diagnostics if found.severity == "error"]
    try:
        base = None if errors else _load(game, variants, players, options or {})
    except SettingError:
        raise
    except RuleFileError as error:
        base, errors = None, [found for found in error.diagnostics if found.severity == "error"]
    if base is None:
        return Report(title, seed, tuple(Failure("validate", found) for found in errors), warnings)

    coverage = Coverage()
    unmet = unmet_examples(base, coverage)
    settings = SettingSpace(base, players is not None, options or {})
    explorer = Explorer(settings, games, coverage, seed, progress)
    folder = None if save_in is None else Path(save_in)

    measured: list[Failure] = []

    def failures() -> tuple[Failure, ...]:
        cases = [*unmet, *(found.case() for found in explorer.faults)]
        played = (_failure(found, folder) for found in cases)
        return *played, *measured, *_setting_failures(settings)

    try:
        stack = find_clashes(base, effort=effort_for(games), seed=seed)
        explorer.explore()
        measured += failing_measures(base, games, seed)
    except KeyboardInterrupt:
        raise RunInterrupted(failures()) from None
    return Report(
        title,
        seed,
        failures(),
        (*warnings, *stack.warnings),
        examples=len(base.rules.examples) + stack.examples,
        examples_failed=len(unmet),
        games=explorer.budget.games_played,
        moves=explorer.budget.moves_played,
        settings=len(explorer.tally.settings),
        refused_settings=settings.refused,
        capped=dict(explorer.tally.capped),
        stopped=explorer.tally.stopped,
        never_fired=coverage.never_fired(),
        untried_settings=explorer.tally.untried,
        lost_turns=tuple(_failure(found.case(), folder) for found in explorer.lost_turns),
        stack=stack,
        strict=strict,
    )


def assert_passes(
    game: Named,
    *,
    variants: Sequence[Named] | Named = (),
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    games: int | None = None,
    seed: int = 0,
    save_in: Named | None = None,
    strict: bool = False,
) -> Report:
    """`run`, for a test suite: raises AssertionError, with the whole report, if anything fails."""
    __tracebackhide__ = True
    report = run(
        game,
        variants=variants,
        players=players,
        options=options,
        games=games,
        seed=seed,
        save_in=save_in,
        strict=strict,
    )
    if not report.ok:
        raise AssertionError(f"{report.game} fails `rulekit test`\n\n{report}")
    return report


def _load(
    game: Named, variants: Sequence[Named], players: int | None, options: Mapping[str, object]
) -> Game:
    """With no player count given, any count that allows the options will do."""
    try:
        return load(game, players, options, variants)
    except SettingError:
        if players is None and options:
            plain = load(game, variants=variants)
            for count in range(plain.rules.players.minimum, plain.rules.players.maximum + 1):
                with suppress(SettingError):
                    return plain.configured(count, options)
        raise


def _failure(found: Case | Finding, folder: Path | None) -> Failure:
    if isinstance(found, Finding):
        return Failure(found.check, found.diagnostic)
    story, dead_end = tell(found)
    diagnostic = explained(found, dead_end)
    if found.origin:
        usual = setting_text(found.origin.players, found.origin.changed_options)
        story.append(f"It also happens, in a longer game, with {usual}.")
    # A test that passes should leave nothing behind.
    is_worth_a_file = diagnostic.severity == "error" or len(found.moves) > LONGEST_EXAMPLE
    return Failure(
        found.finding.check,
        diagnostic,
        found.game.players,
        found.game.changed_options,
        found.seed,
        found.moves,
        tuple(story),
        save_failure(found, folder) if is_worth_a_file else None,
    )


def _setting_failures(settings: SettingSpace) -> Iterable[Failure]:
    """Each mistake once, under the setting with the fewest changes that shows it."""
    failures: dict[object, Failure] = {}
    for setting, found in sorted(settings.faults, key=lambda fault: len(fault[0].changes)):
        failure = Failure(found.check, found.diagnostic, setting.players, dict(setting.changes))
        failures.setdefault(found.key, failure)
    return failures.values()
