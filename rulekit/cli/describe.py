"""`rulekit describe`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rulekit.cli.common import (
    GameArgument,
    OptionsOption,
    PlayersOption,
    VariantsOption,
    check_writable,
    load_game,
    print_document,
)
from rulekit.errors import RulekitError, UsageError
from rulekit.files import write_atomically, writing


class Format(StrEnum):
    MARKDOWN = "markdown"
    HTML = "html"
    YAML = "yaml"


_BY_SUFFIX = {".html": Format.HTML, ".htm": Format.HTML, ".yaml": Format.YAML, ".yml": Format.YAML}
_OTHER_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub", ".png", ".svg")


def command(
    game: GameArgument,
    players: PlayersOption = None,
    options: OptionsOption = None,
    variants: VariantsOption = None,
    html: Annotated[
        bool, typer.Option("--html", help="As one page for a browser or printer.")
    ] = False,
    yaml: Annotated[bool, typer.Option("--yaml", help="The merged rule file instead.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", metavar="FILE", help="Write it there, in the form its name says."),
    ] = None,
) -> None:
    """Print a game's rulebook as Markdown or HTML, or its merged rule file."""
    from rulekit.describe import merged_rules, rulebook_markdown, rulebook_page

    if html and yaml:
        raise UsageError("give --html or --yaml, not both")
    suffix = output.suffix.lower() if output else ""
    if suffix in _OTHER_DOCUMENTS:
        raise UsageError(f"cannot write a {suffix} file: write .html, and print it from a browser")
    by_name = _BY_SUFFIX.get(suffix, Format.MARKDOWN)
    form = Format.HTML if html else Format.YAML if yaml else by_name
    loaded = load_game(game, players, options, variants)
    if form is Format.YAML:
        text = merged_rules(loaded)
    else:
        text = rulebook_page(loaded) if form is Format.HTML else rulebook_markdown(loaded)
    if output is None:
        print_document(text)
        return
    check_writable(output)
    if output.exists() and any(map(output.samefile, loaded.bundle.paths)):
        raise UsageError(f"cannot write to {output}: it is one of this game's rule files")
    with writing(output, RulekitError):
        write_atomically(output, text)
