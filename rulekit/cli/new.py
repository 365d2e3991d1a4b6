"""`rulekit new`"""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from rulekit.cli.common import VariantsOption, check_writable
from rulekit.diagnostics import printable
from rulekit.errors import RulekitError, UsageError
from rulekit.files import reserved, writing


def command(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="The new file; `.yaml` is added if need be.")
    ],
    base: Annotated[
        str | None,
        typer.Option("--from", metavar="GAME", help="Write a variant of this game."),
    ] = None,
    variants: VariantsOption = None,
) -> None:
    """Write a small rule file to start from: a variant, or a whole game."""
    from rulekit.cli import scaffold

    if variants and base is None:
        raise UsageError("--with needs --from GAME, the game to stack the house rule on")
    path = _path_for(name)
    if os.path.lexists(path):
        raise UsageError(f"{path} exists already, and is left as it is; choose another name")
    check_writable(path)
    text = scaffold.game(path) if base is None else scaffold.variant(path, base, variants or [])
    with writing(path, RulekitError), reserved(path):
        path.write_text(text, encoding="utf-8", errors="replace", newline="\n")
    typed = printable(shlex.quote(str(path)))
    print(f"Wrote {printable(str(path))}. Edit it, then:")
    for next_step in "validate", "play", "test":
        print(f"  rulekit {next_step} {typed}")


def _path_for(name: str) -> Path:
    if not os.path.basename(name).strip(". "):
        raise UsageError(f"`{name}` is not a name for a file; try: rulekit new my-game")
    return Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
