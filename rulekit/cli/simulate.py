"""`rulekit simulate`: many games between bots, as a report."""

from rulekit.cli import simulate_common
from rulekit.cli.common import (
    BotsOption,
    GameArgument,
    JsonOption,
    OptionsOption,
    PlayersOption,
    SeedOption,
    VariantsOption,
)
from rulekit.cli.start import FromOption, ReshuffleOption


def command(
    game: GameArgument,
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
    """Play many games between bots: is it fair, how long does it take, does skill matter?

    Ctrl-C reports the games that have finished.
    """
    simulate_common.report(
        simulate_common.Subject([game], players, options, variants, sweep, compared=bool(sweep)),
        simulate_common.Play(games, bots, rotate, seed, jobs, cluster, engine, rule_sample),
        simulate_common.Asked(measures, wins_by, cards_by or cards, card_uses, start, reshuffle),
        simulate_common.Output(as_json, csv, html, every_use=bool(card_uses)),
    )
