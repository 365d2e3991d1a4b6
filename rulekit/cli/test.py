"""`rulekit test`"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from rulekit.cli.common import (
    ExitStatus,
    JsonOption,
    OptionsOption,
    PlayersOption,
    SeedOption,
    VariantsOption,
    console,
    parse_options,
    print_diagnostics,
    print_json,
)
from rulekit.diagnostics import printable

if TYPE_CHECKING:
    from rulekit.testing import Clash, Failure, Report

_SECONDS_BETWEEN_LINES = 3


def command(
    files: Annotated[
        list[str], typer.Argument(metavar="GAME...", help="Rule files, or bundled games' names.")
    ],
    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            "-n",
            metavar="N",
            min=0,
            help="Games to play for each file; 0 runs only the examples. "
            "By default, about ten seconds' worth.",
        ),
    ] = None,
    players: PlayersOption = None,
    options: OptionsOption = None,
    variants: VariantsOption = None,
    seed: SeedOption = None,
    save_in: Annotated[
        Path, typer.Option("--save-in", metavar="FOLDER", help="Where failing games are saved.")
    ] = Path("rulekit-failures"),
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail on a clash between house rules too.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Run a rule file's examples, then play many games in search of faults.

    Every player count and option is explored, unless `--players` or `--option` fixes it.
    """
    from rulekit.testing.runner import RunInterrupted, run

    fixed = parse_options(options)
    reports: list[Report] = []
    for file in dict.fromkeys(files):
        try:
            with _progress(file) as progress:
                report = run(
                    file,
                    variants=variants or (),
                    players=players,
                    options=fixed,
                    games=games,
                    seed=seed or 0,
                    save_in=save_in,
                    progress=progress,
                    strict=strict,
                )
        except RunInterrupted as stop:
            _print_failures(stop.failures, sys.stderr if as_json else sys.stdout)
            raise
        if not as_json:
            print(end="\n" * bool(reports))
            _print_report(report)
        reports.append(report)
    if as_json:
        print_json(_combined(reports))
    raise typer.Exit(ExitStatus.FINE if all(report.ok for report in reports) else ExitStatus.FAULT)


@contextmanager
def _progress(file: str) -> Iterator[Callable[[float], None]]:
    """A bar on a terminal. A log gets a plain line now and then instead."""
    title = f"testing {printable(file)}"
    if not sys.stderr.isatty():
        print(title, file=sys.stderr, flush=True)
        yield _progress_lines(title)
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=1)
        yield lambda share: bar.update(task, completed=share)


def _progress_lines(title: str) -> Callable[[float], None]:
    started = monotonic()
    due = started + _SECONDS_BETWEEN_LINES

    def tell(share: float) -> None:
        nonlocal due
        if (now := monotonic()) >= due:
            print(f"{title}: {share:.0%}", file=sys.stderr, flush=True)
            # Ever more seldom, so that a long run does not flood the log.
            due = now + max(_SECONDS_BETWEEN_LINES, (now - started) / 4)

    return tell


def _print_report(report: Report) -> None:
    for warning in report.warnings:
        print_diagnostics([warning], sys.stdout)
        print()
    _print_failures((*report.clashes, *report.lost_turns, *report.failures), sys.stdout)
    print(*map(printable, report.summary()), sep="\n", flush=True)


def _print_failures(failures: Sequence[Clash | Failure], stream: TextIO) -> None:
    for failure in failures:
        print_diagnostics([failure.diagnostic], stream)
        print(*map(printable, failure.details()), "", sep="\n", file=stream)


def _combined(reports: Sequence[Report]) -> dict[str, object]:
    """Totals over all files, and under `reports` each file's own result."""
    each = [report.to_json() for report in reports]
    lists = "failures", "never_fired", "lost_turns", *reports[0].stack.to_json()
    counts = "examples", "games", "moves", "unfinished", "stopped"
    return {
        "ok": all(report.ok for report in reports),
        "seed": reports[0].seed,
        **{key: [item for one in each for item in one[key]] for key in lists},
        **{key: sum(one[key] for one in each) for key in counts},
        "reports": each,
    }
