"""`rulekit lsp`"""

import sys
from typing import Annotated

import typer


def command(
    stdio: Annotated[
        bool, typer.Option("--stdio", help="Changes nothing. Some editors always pass it.")
    ] = False,
) -> None:
    """Run the language server for an editor, on standard input and output."""
    from rulekit.lsp.server import serve

    if sys.stdin.isatty():
        print("This command is for an editor to start. Ctrl-C stops it.", file=sys.stderr)
    raise typer.Exit(serve())
