"""`rulekit compare`: several games on the same seeds, and what differs."""

from typing import Annotated

import typer

from rulekit.cli import study
from rulekit.cli.common import (
    BotsOption,
    JsonOption,
    OptionsOption,
    PlayersOption,
    SeedOption,
    VariantsOption,
)


def command(
    candidates: Annotated[
        list[str],
        typer.Argument(
            metavar="GAME...", help="Bundled names or paths. The first is the baseline."
        ),
    ],
    games: study.GamesOption = None,
    players: PlayersOption = None,
    options: OptionsOption = None,
    variants: VariantsOption = None,
    sweep: study.SweepOption = None,
    bots: BotsOption = None,
    rotate: study.RotateOption = True,
    seed: SeedOption = None,
    jobs: study.JobsOption = 1,
    cluster: study.ClusterOption = None,
    engine: study.EngineOption = study.Engine.WASM,
    rule_sample: study.RuleSampleOption = 1000,
    as_json: JsonOption = False,
    csv: study.CsvOption = None,
    html: study.HtmlOption = None,
) -> None:
    """Play several games on the same seeds, and say what differs and what is only noise.

    Give two or more games, or one game and `--sweep`, or one game and `--with` to play it
    without and with those house rules. Ctrl-C reports the games that have finished.
    """
    study.report(
        study.Subject(candidates, players, options, variants, sweep, compared=True),
        study.Play(games, bots, rotate, seed, jobs, cluster, engine, rule_sample),
        study.Output(as_json, csv, html),
    )
