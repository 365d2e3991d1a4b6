"""`rulekit describe`"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulekit.cli.common import (
    GameArgument,
    OptionsOption,
    PlayersOption,
    VariantsOption,
    check_writable,
    load_game,
    print_diagnostics,
    print_document,
)
from rulekit.diagnostics import Diagnostic
from rulekit.errors import RulekitError, UsageError
from rulekit.files import write_atomically, writing

if TYPE_CHECKING:
    from rulekit.game import Game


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
    reference: Annotated[
        bool, typer.Option("--reference", help="For authors: every rule with its code.")
    ] = False,
    cards: Annotated[
        bool, typer.Option("--cards", help="Sheets of the cards to print and cut out, as HTML.")
    ] = False,
    yaml: Annotated[bool, typer.Option("--yaml", help="The merged rule file instead.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", metavar="FILE", help="Write it there, in the form its name says."),
    ] = None,
) -> None:
    """Print a game's rulebook for players as Markdown or HTML, or its merged rule file."""
    from rulekit import describe
    from rulekit.describe.rulebook import rulebook_with_findings

    if html and yaml:
        raise UsageError("give --html or --yaml, not both")
    suffix = output.suffix.lower() if output else ""
    if suffix in _OTHER_DOCUMENTS:
        raise UsageError(f"cannot write a {suffix} file: write .html, and print it from a browser")
    by_name = _BY_SUFFIX.get(suffix, Format.MARKDOWN)
    form = Format.HTML if html else Format.YAML if yaml else by_name
    if reference and form is Format.YAML:
        raise UsageError("the reference is Markdown or HTML, not YAML")
    if cards and (reference or form is Format.YAML or suffix == ".md"):
        raise UsageError("the sheets of --cards are an HTML page of their own")
    loaded, findings = load_game(game, players, options, variants), list[Diagnostic]()
    if cards:
        text = describe.card_sheets(loaded)
    elif form is Format.YAML:
        text = describe.merged_rules(loaded)
    else:
        if reference:
            blocks = describe.reference(loaded)
        else:
            blocks, findings = rulebook_with_findings(loaded)
        as_html = form is Format.HTML
        text = (
            describe.html.page(loaded.name, blocks) if as_html else describe.markdown.render(blocks)
        )
    if output is None:
        print_document(text)
    else:
        _write(output, text, loaded)
    print_diagnostics(findings, sys.stderr)


def _write(output: Path, text: str, loaded: "Game") -> None:
    check_writable(output)
    if output.exists() and any(map(output.samefile, loaded.bundle.paths)):
        raise UsageError(f"cannot write to {output}: it is one of this game's rule files")
    with writing(output, RulekitError):
        write_atomically(output, text)
