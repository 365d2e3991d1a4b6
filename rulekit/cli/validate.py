"""`rulekit validate`"""

import os
import sys
from typing import Annotated

import typer

from rulekit.cli import common
from rulekit.cli.common import ExitStatus, print_diagnostics, print_json
from rulekit.diagnostics import Diagnostic, Diagnostics, printable
from rulekit.errors import RuleFileError
from rulekit.resources import bundled_parts


def command(
    games: Annotated[
        list[str], typer.Argument(metavar="GAME...", help="Rule files, or bundled games' names.")
    ],
    players: common.PlayersOption = None,
    options: common.OptionsOption = None,
    variants: common.VariantsOption = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: common.JsonOption = False,
) -> None:
    """Find every mistake in rule files, at every player count."""
    seen: dict[tuple[object, ...], Diagnostic] = {}
    verdicts = []
    failure = ExitStatus.FAULT
    for game in dict.fromkeys(games):
        found, part = _check(game, variants or [])
        sound = not part and all(diagnostic.severity != "error" for diagnostic in found)
        if sound and (players is not None or options):
            try:
                common.load_game(game, players, options, variants)
            except RuleFileError as error:
                found += error.diagnostics
                failure = max(failure, common.status_of(error))
        verdicts.append(f"{printable(game)}: {_verdict(found, part)}")
        # A mistake in a file that several of the games extend is shown once.
        for diagnostic in found:
            place = os.path.realpath(diagnostic.file.replace("\0", "")), diagnostic.span.start
            seen.setdefault((*place, diagnostic.code, diagnostic.message), diagnostic)

    diagnostics = list(seen.values())
    ok = not any(strict or diagnostic.severity == "error" for diagnostic in diagnostics)
    if as_json:
        print_json({"ok": ok, "diagnostics": [diagnostic.to_json() for diagnostic in diagnostics]})
    else:
        print_diagnostics(diagnostics, sys.stdout)
        print("\n" * bool(diagnostics) + "\n".join(verdicts))
    raise typer.Exit(ExitStatus.FINE if ok else failure)


def _check(game: str, variants: list[str]) -> tuple[list[Diagnostic], bool]:
    """As `rulekit.validate`, without importing the engine. It also says if the file is a part."""
    from rulekit.check import check_files
    from rulekit.syntax import check_form, gather, is_part

    diagnostics = Diagnostics()
    where = game if os.path.isfile(game) else bundled_parts().get(game, game)
    bundle = gather(where, diagnostics, variants=variants)
    if bundle and is_part(bundle):
        check_form(bundle, diagnostics)
        return list(diagnostics), True
    if bundle:
        check_files(bundle, diagnostics)
    return list(diagnostics), False


def _verdict(diagnostics: list[Diagnostic], part: bool) -> str:
    if part and not diagnostics:
        return "a part, not a game: parts are checked through the games that extend them"
    counts = [
        f"{count} {severity}{'s' * (count != 1)}"
        for severity in ("error", "warning")
        if (count := sum(diagnostic.severity == severity for diagnostic in diagnostics))
    ]
    return ", ".join(counts) or "ok"
