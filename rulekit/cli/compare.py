"""`rulekit compare`: several games on the same seeds, and what differs."""

from typing import Annotated

import typer

from rulekit.cli import simulate_common
from rulekit.cli.common import (
    BotsOption,
    JsonOption,
    OptionsOption,
    PlayersOption,
    SeedOption,
    VariantsOption,
)
from rulekit.cli.start import FromOption, ReshuffleOption


def command(
    candidates: Annotated[
        list[str],
        typer.Argument(
            metavar="GAME...", help="Bundled names or paths. The first is the baseline."
        ),
    ],
    games: simulate_common.GamesOption = None,
    players: PlayersOption = None,
    options: OptionsOption = None,
    variants: VariantsOption = None,
    sweep: simulate_common.SweepOption = None,
    measures: simulate_common.MeasuresOption = None,
    wins_by: simulate_common.WinsByOption = None,
    cards: simulate_common.CardsOption = False,
    cards_by: simulate_common.CardsByOption = None,
    card_uses: simulate_common.CardUsesOption = None,
    start: FromOption = None,
    reshuffle: ReshuffleOption = None,
    bots: BotsOption = None,
    rotate: simulate_common.RotateOption = True,
    seed: SeedOption = None,
    jobs: simulate_common.JobsOption = 1,
    cluster: simulate_common.ClusterOption = None,
    engine: simulate_common.EngineOption = simulate_common.EngineName.WASM,
    rule_sample: simulate_common.RuleSampleOption = 1000,
    as_json: JsonOption = False,
    csv: simulate_common.CsvOption = None,
    html: simulate_common.HtmlOption = None,
) -> None:
    """Play several games on the same seeds, and say what differs and what is only noise.

    Give two or more games, or one game and `--sweep`, or one game and `--with` to play it
    without and with those house rules. Ctrl-C reports the games that have finished.
    """
    simulate_common.report(
        simulate_common.Subject(candidates, players, options, variants, sweep, compared=True),
        simulate_common.Play(games, bots, rotate, seed, jobs, cluster, engine, rule_sample),
        simulate_common.Asked(measures, wins_by, cards_by or cards, card_uses, start, reshuffle),
        simulate_common.Output(as_json, csv, html, every_use=bool(card_uses)),
    )
