"""What `simulate` and `compare` share: their options, the progress bar and the outputs."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulekit.cli.common import check_writable, console, parse_options, print_json, split_commas
from rulekit.cli.run_common import prints_aside, wrong_bot
from rulekit.cli.start import find_start, written_position
from rulekit.diagnostics import printable
from rulekit.errors import BotError, RulekitError, UsageError
from rulekit.files import is_standard_output, write_atomically, writing

if TYPE_CHECKING:
    from rulekit.simulate import Comparison, Simulation
    from rulekit.simulate.api import Keywords


class EngineName(StrEnum):
    WASM = "wasm"
    PYTHON = "python"


class CardsBy(StrEnum):
    FACE = "face"
    RANK = "rank"


GamesOption = Annotated[
    int | None,
    typer.Option(
        "--games",
        "-n",
        metavar="N",
        min=1,
        help="How many games: by default 10,000, or 200 with `search` or your own bots.",
    ),
]
SweepOption = Annotated[
    list[str] | None,
    typer.Option(
        "--sweep",
        metavar="OPTION=V1,V2",
        help="Compare these values of an option, of `players` or of a card's attribute, "
        "as in `smith.cost=3..5`. Repeatable.",
    ),
]
MeasuresOption = Annotated[
    list[str] | None,
    typer.Option(
        "--measure",
        metavar="NAME=EXPR",
        help="Record an expression about `player` at the end, or with NAME@start= or "
        "NAME@deal_end=. Repeatable.",
    ),
]
WinsByOption = Annotated[
    list[str] | None,
    typer.Option("--wins-by", metavar="NAME", help="Group the wins by a measure. Repeatable."),
]
CardsOption = Annotated[
    bool,
    typer.Option("--cards", help="Report how often each card is used, and who wins with it."),
]
CardUsesOption = Annotated[
    list[str] | None,
    typer.Option(
        "--card-uses",
        metavar="USE,...",
        help="As --cards, for these uses only: `dealt`, `played`, or an action that chooses cards.",
    ),
]
CardsByOption = Annotated[
    CardsBy | None, typer.Option("--cards-by", help="As --cards, by face or by rank.")
]
RotateOption = Annotated[
    bool, typer.Option("--rotate/--no-rotate", help="Move the bots on by one seat for each game.")
]
JobsOption = Annotated[
    int, typer.Option("--jobs", "-j", metavar="N", min=1, help="Play in this many processes.")
]
ClusterOption = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Play on the workers of a Dask scheduler."),
]
EngineOption = Annotated[
    EngineName, typer.Option("--engine", help="Both play the same games; `wasm` is far quicker.")
]
RuleSampleOption = Annotated[
    int,
    typer.Option(
        "--rule-sample", metavar="N", min=0, help="Count the rules that fire in the first N games."
    ),
]
CsvOption = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="Write a row for each game.")
]
HtmlOption = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Write one page with charts.")
]


@dataclass(frozen=True)
class Subject:
    candidates: Sequence[str]
    players: int | None
    options: Sequence[str] | None
    variants: Sequence[str] | None
    sweep: Sequence[str] | None
    compared: bool


@dataclass(frozen=True)
class Play:
    games: int | None
    bots: Sequence[str] | None
    rotate: bool
    seed: int | None
    jobs: int
    cluster: str | None
    engine: EngineName
    rule_sample: int


@dataclass(frozen=True)
class Asked:
    measures: Sequence[str] | None
    wins_by: Sequence[str] | None
    cards: bool | CardsBy
    card_uses: Sequence[str] | None
    start: str | None
    reshuffle: str | None


@dataclass(frozen=True)
class Output:
    as_json: bool
    csv: Path | None
    html: Path | None
    every_use: bool


def report(subject: Subject, play: Play, asked: Asked, output: Output) -> None:
    """Check the outputs, play, and write them: also of a run that is stopped part of the way."""
    from rulekit.simulate.errors import FailedGame, Interrupted, Stopped, WriteError

    _check(output, subject)
    rows_to_stdout = output.csv is not None and is_standard_output(output.csv)
    try:
        with (
            _progress_bar() as progress,
            prints_aside(thoroughly=output.as_json and not rows_to_stdout),
        ):
            result = _run(subject, play, asked, output.csv, progress)
    except FailedGame:
        raise
    except BotError as error:
        raise wrong_bot(error) from error
    except Stopped as stop:
        if stop.result.games or isinstance(stop, Interrupted):
            print(f"Stopped after {stop.result.games:,} games.", file=sys.stderr)
            _write(
                stop.result, replace(output, csv=None) if isinstance(stop, WriteError) else output
            )
        raise
    _write(result, output)


def parse_sweep(sweeps: Sequence[str] | None) -> dict[str, list[str]]:
    """`NAME=V1,V2` and `NAME=LOW..HIGH` texts as a mapping. Raises UsageError."""
    from rulekit.simulate.execution.entries import MOST_ENTRIES

    found: dict[str, list[str]] = {}
    for sweep in sweeps or ():
        name, _, text = (part.strip() for part in sweep.partition("="))
        values: list[str] = []
        for item in split_commas([text]):
            ends = re.fullmatch(r"(-?\d{1,10}) *\.\. *(-?\d{1,10})", item)
            span = range(int(ends[1]), int(ends[2]) + 1) if ends else None
            if span is not None and not 0 < len(span) <= MOST_ENTRIES:
                raise UsageError(f"the range `{item}` must rise, by at most {MOST_ENTRIES} values")
            values += map(str, span) if span else [item]
        if not (name and values):
            raise UsageError(f"--sweep takes OPTION=V1,V2, not `{sweep}`")
        found.setdefault(name, []).extend(values)
    return found


def _run(
    subject: Subject,
    play: Play,
    asked: Asked,
    csv: Path | None,
    progress: Callable[[int, int], None] | None,
) -> Simulation | Comparison:
    from rulekit.simulate import compare, simulate

    settings: Keywords = {
        "games": play.games,
        "bots": split_commas(play.bots) or "advised",
        "seed": play.seed,
        "rotate": play.rotate,
        "engine": play.engine.value,
        "jobs": play.jobs,
        "cluster": play.cluster,
        "rule_sample": play.rule_sample,
        "csv": csv,
        "progress": progress,
        "measures": asked.measures or (),
        "wins_by": split_commas(asked.wins_by),
        "cards": asked.cards.value if isinstance(asked.cards, CardsBy) else asked.cards or None,
        "card_uses": split_commas(asked.card_uses),
        "reshuffle": asked.reshuffle,
    }
    players, options, variants = (
        subject.players,
        parse_options(subject.options),
        subject.variants or (),
    )
    sweep = parse_sweep(subject.sweep)
    if asked.start is not None:
        found, example = find_start(
            subject.candidates[0], players, subject.options, variants, 0, asked.start
        )
        settings["position"], settings["position_name"] = written_position(found), asked.start
        if found.game.players != found.game.rules.players.default and "players" not in sweep:
            players = found.game.players
        given = example.options if example else {}
        options = {name: value for name, value in given.items() if name not in sweep} | options
    if not subject.compared:
        return simulate(
            subject.candidates[0], players=players, options=options, variants=variants, **settings
        )
    return compare(
        *subject.candidates,
        sweep=sweep,
        players=players,
        options=options,
        variants=variants,
        **settings,
    )


def _check(output: Output, subject: Subject) -> None:
    paths = [path for path in (output.csv, output.html) if path]
    for path in paths:
        check_writable(path)
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise UsageError("--csv and --html name the same file")
    if output.html:
        from rulekit.diagnostics import Diagnostics
        from rulekit.simulate.output.files import refuse_rule_file
        from rulekit.syntax import gather

        # Without matplotlib this raises MissingExtra: now, and not after the run.
        import_module("rulekit.report.page")
        for candidate in subject.candidates:
            if bundle := gather(candidate, Diagnostics(), variants=subject.variants or ()):
                refuse_rule_file(output.html, bundle.paths)


def _write(result: Simulation | Comparison, output: Output) -> None:
    written = [output.csv] if output.csv and result.games else []
    try:
        if output.html and result.games:
            from rulekit.report import html

            page = html(result)
            with writing(output.html, RulekitError):
                write_atomically(output.html, page)
            written.append(output.html)
    finally:
        if output.as_json:
            print_json(result.to_json())
        else:
            from rulekit.report.terminal import show

            show(result, console(), every_use=output.every_use)
        for path in written:
            print(f"Wrote {printable(str(path))}", file=sys.stderr)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    count = TextColumn("{task.completed:,} of {task.total:,} games")
    with Progress(
        BarColumn(),
        count,
        TimeRemainingColumn(),
        console=console(stderr=True),
        transient=True,
        refresh_per_second=4,
    ) as bar:
        task = bar.add_task("", total=0, visible=False)
        yield lambda played, games: bar.update(task, completed=played, total=games, visible=True)
