"""Finds the command that was asked for, runs it, and turns whatever stops it into a status."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module
from typing import Annotated

import typer

from rulekit.cli.common import ExitStatus, report_error, status_of
from rulekit.cli.help import HelpCommand, HelpGroup
from rulekit.cli.signals import ending_as_on_ctrl_c
from rulekit.errors import RulekitError

# Each is a module of this package with a function `command`, listed in `--help` in this order.
COMMANDS = (
    "list",
    "validate",
    "run",
    "play",
    "replay",
    "new",
    "test",
    "explain",
    "simulate",
    "compare",
    "diff",
    "describe",
    "serve",
    "schema",
    "lsp",
)
# These may be writing a file when a signal comes. `play` and `serve` handle signals themselves.
_WRITERS = ("run", "new", "test", "simulate", "compare", "diff", "describe")


def execute(arguments: Sequence[str] | None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    _prepare_output()
    try:
        with ending_as_on_ctrl_c() if words and words[0] in _WRITERS else nullcontext():
            status = _dispatch(words)
        sys.stdout.flush()
    except BrokenPipeError:
        _abandon_output()
        return ExitStatus.PIPE_CLOSED
    except OSError as error:
        report_error(_in_words(error))
        _abandon_output()
        return ExitStatus.FAULT
    return int(status)


def _in_words(error: OSError) -> str:
    reason = error.strerror or str(error)
    if error.filename:
        return f"{error.filename}: {reason}"
    # Whatever writes a file reports its own failure, which leaves only the output.
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"cannot write to standard output: {reason}"
    return reason


def _dispatch(words: list[str]) -> int:
    try:
        if _is_plain_validate(words):
            import_module("rulekit.cli.validate").command(words[1:])
        else:
            _build(words)(words, prog_name="rulekit")
    except typer.Exit as stop:
        return stop.exit_code
    except RulekitError as error:
        report_error(error)
        return status_of(error)
    except SystemExit as stop:
        # Typer answers a closed pipe with status 1, which here means bad rules.
        if isinstance(stop.__context__, BrokenPipeError):
            raise stop.__context__ from None
        if isinstance(stop.code, str):
            raise
        return stop.code or ExitStatus.FINE
    return ExitStatus.FINE


def _is_plain_validate(words: list[str]) -> bool:
    """`validate FILE...` is run after every edit, and has no flags to parse.

    Typer's parser imports pydantic, a fifth of the whole time. On Windows it also expands `*`.
    """
    flagless = not any(word.startswith("-") for word in words)
    return len(words) > 1 and words[0] == "validate" and flagless and os.name != "nt"


def _build(words: list[str]) -> typer.core.TyperGroup:
    """The application with only the command that `words` name, so that it starts quickly."""
    app = typer.Typer(
        cls=HelpGroup,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_rulekit)
    for name in [name for name in COMMANDS if [name] == words[:1]] or COMMANDS:
        app.command(name, cls=HelpCommand)(import_module(f"rulekit.cli.{name}").command)
    return typer.main.get_group(app)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"rulekit {version('rulekit-cards')}")
        raise typer.Exit


def _rulekit(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Describe a card game in one YAML file; check it, play it, test it and simulate it.

    Start with `rulekit list`, then `rulekit play GAME`.
    """


def _prepare_output() -> None:
    """Printing must not fail for a character that the locale lacks, or a stream that is closed."""
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _abandon_output() -> None:
    """Keep Python from failing once more when it flushes the output at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
