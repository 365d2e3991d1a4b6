"""What the commands share: their options, loading a game, output and errors.

A command raises a `RulekitError` for whatever it cannot do, and `app.execute` reports it. Rich is
imported only when something is drawn with it.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Sequence
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from rulekit.diagnostics import Diagnostic, printable, render
from rulekit.errors import (
    MissingExtra,
    RuleError,
    RuleFileError,
    RulekitError,
    SettingError,
    UsageError,
)
from rulekit.files import probe, writing
from rulekit.program.chance import MASK

if TYPE_CHECKING:
    from rich.console import Console

    from rulekit.game import Game


class ExitStatus(IntEnum):
    FINE = 0
    FAULT = 1
    WRONG_CALL = 2
    # As a shell reports death by SIGPIPE.
    PIPE_CLOSED = 141


def _check_seed(seed: int | None) -> int | None:
    if seed is not None and not 0 <= seed <= MASK:
        raise UsageError(f"--seed takes a whole number from 0 to 2^64 - 1, not {seed}")
    return seed


GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A bundled game's name, or a rule file's path.")
]
PlayersOption = Annotated[
    int | None, typer.Option("--players", "-p", metavar="N", help="How many players.")
]
OptionsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--option", "-o", metavar="NAME=VALUE", help="Set one of the game's options. Repeatable."
    ),
]
VariantsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--with", metavar="VARIANT", help="Stack a house rule, by name or path. Repeatable."
    ),
]
SeedOption = Annotated[
    int | None,
    typer.Option(
        "--seed",
        "-s",
        metavar="N",
        callback=_check_seed,
        help="The same seed gives the same result.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
BotsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--bots",
        "-b",
        metavar="BOT[,BOT...]",
        help="`advised` (the default), `random`, `search` or `module:name[:arg=value...]`: "
        "one for all seats, or one for each.",
    ),
]


def parse_options(settings: Iterable[str] | None) -> dict[str, str]:
    """`NAME=VALUE` texts as a mapping. Raises UsageError for another form or a contradiction."""
    options: dict[str, str] = {}
    for setting in settings or ():
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not (name and equals and value):
            raise UsageError(f"--option takes NAME=VALUE, not `{setting}`")
        if options.setdefault(name, value) != value:
            raise UsageError(f"the option `{name}` is set twice: to {options[name]} and to {value}")
    return options


def split_commas(values: Iterable[str] | None) -> list[str]:
    """The items of an option that may be repeated, or hold several with commas between."""
    return [item.strip() for value in values or () for item in value.split(",") if item.strip()]


def parse_bots(values: Iterable[str] | None, seats: int) -> list[str]:
    """One bot's name for each of `seats`. Raises UsageError for another number of names."""
    names = split_commas(values) or ["advised"]
    if len(names) not in (1, seats):
        raise UsageError(f"--bots names {len(names)} bots for {seats} seats: give 1 or {seats}")
    return names * seats if len(names) == 1 else names


def load_game(
    game: str,
    players: int | None = None,
    options: Iterable[str] | None = None,
    variants: Sequence[str] | None = None,
) -> Game:
    """The game that GAME, `--players`, `--option` and `--with` describe."""
    from rulekit.game import load

    return load(game, players, parse_options(options), variants or ())


def check_writable(path: Path) -> None:
    """Raise UsageError now if `path` could not be written later. It creates nothing."""
    if str(path) == "-":
        raise UsageError("cannot write to `-`: name a file, or /dev/stdout for standard output")
    folder = Path(os.path.realpath(path)).parent
    if os.path.isdir(path):
        raise UsageError(f"cannot write to {path}: it is a folder")
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise UsageError(f"cannot write to {path}: it is read-only")
    if not os.path.exists(path) and not os.path.isdir(folder):
        missing = folder if os.path.islink(path) else path.parent
        raise UsageError(f"cannot write to {path}: there is no folder {missing}")
    with writing(path, UsageError):
        probe(path)


def console(*, stderr: bool = False) -> Console:
    """A Rich console that reads no markup, so that an author's text stays text.

    Pass such text through `printable` too. Results go to standard output, progress to `stderr`.
    """
    from rich.console import Console

    class Plain(Console):
        def on_broken_pipe(self) -> None:
            # Rich would exit on the spot, before a game could be saved.
            raise BrokenPipeError

    return Plain(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def print_document(text: str) -> None:
    """Print a file's content: in UTF-8 whatever the locale, unless a terminal is to show it."""
    if sys.stdout.isatty() or not hasattr(sys.stdout, "buffer"):
        sys.stdout.write(text)
    else:
        sys.stdout.flush()
        rest = text.encode("utf-8", "backslashreplace")
        # Under PYTHONUNBUFFERED a full disk takes a part, and fails only at the next write.
        while rest:
            rest = rest[sys.stdout.buffer.write(rest) :]


def print_diagnostics(diagnostics: Iterable[Diagnostic], stream: TextIO) -> None:
    """Print each with its source line, and a blank line between; in colour on a terminal."""
    for index, diagnostic in enumerate(diagnostics):
        text = "\n" * (index > 0) + render(diagnostic)
        if not stream.isatty():
            print(text, file=stream)
            continue
        from rich.text import Text

        colour = "bold red" if diagnostic.severity == "error" else "bold yellow"
        styled = Text(text)
        styled.highlight_regex(r"(?m)^(error|warning)\[.*", "bold")
        styled.highlight_regex(r"(?m)^(error|warning)\[.*?\]|(?<=  \| ) *\^.*", colour)
        styled.highlight_regex(r"(?m)^ +(\d+ )?(\||-->|=)|(?<=  \| ) *-.*", "blue")
        console(stderr=stream is sys.stderr).print(styled, soft_wrap=True)


def report_error(error: RulekitError | str) -> None:
    """Tell the user on standard error."""
    if isinstance(error, RuleFileError):
        print_diagnostics(error.diagnostics, sys.stderr)
    elif isinstance(error, RuleError):
        print_diagnostics([error.diagnostic], sys.stderr)
    else:
        print("error:", "\n".join(map(printable, str(error).split("\n"))), file=sys.stderr)
    for note in getattr(error, "__notes__", ()):
        print(printable(note), file=sys.stderr)


def status_of(error: RulekitError) -> ExitStatus:
    wrong_call = isinstance(error, UsageError | SettingError | MissingExtra)
    return ExitStatus.WRONG_CALL if wrong_call else ExitStatus.FAULT
