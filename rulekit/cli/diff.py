"""`rulekit diff`"""

from __future__ import annotations

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulekit.cli import common
from rulekit.diagnostics import printable
from rulekit.errors import UsageError
from rulekit.files import writing

if TYPE_CHECKING:
    from rulekit.diff import Diff
    from rulekit.game import Game


def command(
    first: Annotated[str, typer.Argument(metavar="A", help="A bundled name, or a path.")],
    second: Annotated[
        str | None, typer.Argument(metavar="[B]", help="The rules that change A.")
    ] = None,
    players: common.PlayersOption = None,
    options: common.OptionsOption = None,
    variants: common.VariantsOption = None,
    seed: common.SeedOption = None,
    effort: Annotated[
        int | None,
        typer.Option(
            metavar="MOVES", min=1, help="Moves to try for each change; by default 30000."
        ),
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Save the games there, for `replay`.")
    ] = None,
    as_json: common.JsonOption = False,
) -> None:
    """Say what B changes in A: the entries, and for each a short game that shows it.

    With one game, compare it with what it extends or, given `--with`, without and with those
    house rules.
    """
    from rulekit.diff import diff
    from rulekit.testing.divergence import EFFORT

    chosen = common.parse_options(options)
    a, b = _games(first, second, variants or [])
    if save:
        _check_folder(save)
    console = common.console(stderr=True)
    with console.status("comparing") if console.is_terminal else nullcontext() as status:

        def progress(doing: str) -> None:
            if status:
                from rich.text import Text

                status.update(Text(printable(doing)))
            elif not as_json:
                print(f"searching {printable(doing)}", file=sys.stderr)

        found = diff(
            a,
            b,
            players=players,
            options=chosen,
            seed=seed or 0,
            effort=effort or EFFORT,
            progress=progress,
        )
    paths = _paths(found, save) if save else {}
    if as_json:
        common.print_json(found.to_json())
    else:
        from rulekit.cli.terminal.diff_report import print_diff

        print_diff(found, paths)
    _save(found, paths)


def _games(first: str, second: str | None, variants: list[str]) -> tuple[Game, Game]:
    from rulekit.game import from_bundle, load

    if second is not None:
        return load(first, variants=variants), load(second, variants=variants)
    game = load(first)
    if variants:
        return game, load(first, variants=variants)
    inherited = game.bundle.lineages()[-1]
    if not game.bundle.is_game(inherited):
        raise UsageError(
            f"{first} extends no game: name a second game, or a house rule with --with"
        )
    parents = game.bundle.files[-1].parents
    base = from_bundle(game.bundle.only(inherited))
    if len(parents) > 1:
        base.name = " + ".join(game.bundle.files[parent].stem for parent in parents)
    return base, game


def _check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"--save takes a folder, and {folder} is a file")
    common.check_writable(folder / "1-b.json" if folder.exists() else folder)


def _paths(found: Diff, folder: Path) -> dict[tuple[int, int], Path]:
    """By the index of a difference and its side. B with entries put back has no file to save."""
    return {
        (index, side): folder / f"{index + 1}-{'ab'[side]}.json"
        for index, difference in enumerate(found.differences)
        for side in ((0, 1) if difference.against_a else (1,))
    }


def _save(found: Diff, paths: dict[tuple[int, int], Path]) -> None:
    from rulekit.cli.saving import check_save_path

    for path in paths.values():
        with writing(path, UsageError):
            path.parent.mkdir(exist_ok=True)
        check_save_path(path)
    for (index, side), path in paths.items():
        found.differences[index].game.saved(side).write(path)
