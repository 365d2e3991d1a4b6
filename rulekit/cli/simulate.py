"""`rulekit simulate`: many games between bots, as a report."""

from rulekit.cli import study
from rulekit.cli.common import (
    BotsOption,
    GameArgument,
    JsonOption,
    OptionsOption,
    PlayersOption,
    SeedOption,
    VariantsOption,
)


def command(
    game: GameArgument,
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
    """Play many games between bots: is it fair, how long does it take, does skill matter?

    Ctrl-C reports the games that have finished.
    """
    study.report(
        study.Subject([game], players, options, variants, sweep, compared=bool(sweep)),
        study.Play(games, bots, rotate, seed, jobs, cluster, engine, rule_sample),
        study.Output(as_json, csv, html),
    )
