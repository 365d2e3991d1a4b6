"""Intervals cover what is known to be true, and the findings do not cry wolf."""

import shutil
from collections import Counter
from math import comb
from statistics import mean

import pytest

from rulekit.simulate import Estimate, compare, simulate
from rulekit.simulate.execution.batches import BatchPlayer
from rulekit.simulate.execution.entries import GameSpec, entries
from rulekit.simulate.execution.plan import Plan
from rulekit.simulate.stats.accumulators import ONE, Products
from rulekit.simulate.stats.intervals import Ratio, is_uneven, student_quantile
from rulekit.simulate.stats.summary import summarise
from tests.simulate.helpers import DICE, DICE_TEAMS, true_shares

RUNS = 400
# With 400 runs, a true 95% falls outside these about once in a thousand times.
ABOUT_95 = (0.91, 0.985)


def independent_runs(choices, bots, games):
    """Stretches of one long run, which spares compiling the games again for each."""
    plan = Plan(entries(choices, bots), 1, True, True, 0, False)
    player = BatchPlayer(plan)
    batches = (player.play(range(run * games, (run + 1) * games)) for run in range(RUNS))
    return [summarise(plan, games, batch.tallies, batch.playing) for batch in batches]


def assert_coverage(runs, truths):
    for key, truth in truths.items():
        covered = mean(run[key].low <= truth <= run[key].high for run in runs)
        assert ABOUT_95[0] <= covered <= ABOUT_95[1], key


def test_intervals_cover_split_ties_and_means():
    runs = independent_runs([GameSpec(DICE, 3, {"bonus": 1})], "random", 200)
    shares = true_shares(["random"] * 3, bonus=1)
    truths = {"wins.seat.0": shares[0], "wins.seat.2": shares[2], "moves": 6, "score.seat.0": 4}
    assert_coverage([run.simulations[0].measures for run in runs], truths)


def test_intervals_cover_teams():
    runs = independent_runs([GameSpec(DICE_TEAMS, options={"bonus": 1})], "random", 200)
    share = sum(true_shares(["random"] * 4, bonus=1, teams=2)[::2])
    assert_coverage([run.simulations[0].measures for run in runs], {"wins.team.0": share})


def test_intervals_respect_rotation():
    """Seat 0 nearly always wins, so intervals that ignored the rotation would be far too wide."""
    bots = ["advised", "random"]
    runs = independent_runs([GameSpec(DICE, options={"bonus": 2})], bots, 400)
    share = (true_shares(bots, bonus=2)[0] + true_shares(bots[::-1], bonus=2)[1]) / 2
    truths = {"wins.bot.advised": share, "score.bot.advised": 4.5}
    assert_coverage([run.simulations[0].measures for run in runs], truths)


def test_intervals_respect_pairing():
    runs = independent_runs([GameSpec(DICE), GameSpec(DICE, options={"bonus": 1})], "random", 200)
    gain = true_shares(["random"] * 2, bonus=1)[0] - 0.5
    assert_coverage([run.contrasts[0].differences for run in runs], {"wins.seat.0": gain})
    contrast = runs[0].contrasts[0]
    assert contrast.differences["score.seat.0"] == Estimate(1, 1, 1)
    assert contrast.differences["moves"] == Estimate(0, 0, 0)
    assert "gives seat 0 more of the wins" in contrast.finding
    assert "Any change in length" in contrast.finding


def test_findings_do_not_cry_wolf():
    """The two games are fair and have the same odds, but every seed plays out differently."""
    choices = [GameSpec(DICE, 4), GameSpec(DICE, 4, {"warm_up": 1})]
    runs = independent_runs(choices, "random", 100)
    differences = [run.contrasts[0].differences for run in runs]
    assert_coverage(differences, {"moves": 0, "wins.seat.1": 0, "score": 0})
    naive_alarms = mean(any(each.excludes(0) for each in run.values()) for run in differences)
    assert naive_alarms > 0.2
    assert mean("changes nothing" not in run.findings[0] for run in runs) <= 0.05
    assert mean("No seat has" not in run.simulations[0].findings[0] for run in runs) <= 0.06


def test_a_game_with_a_payoff_is_judged_by_its_scores_too():
    """At Kuhn poker a random bot wins as many hands as a sensible one, and loses chips."""
    result = simulate("kuhn-poker", bots="random,advised", games=2000, seed=1)
    chips = result.measures["score.bot.advised"].value
    assert result.findings[0] == (
        f"The advised bot scores more than average: {chips:.2f} a game, against 0.00. "
        "The bots' shares of the wins differ only within noise."
    )


def test_scores_do_not_cry_wolf(tmp_path):
    """The game is fair, and one score in eight is far above the rest."""
    lopsided = tmp_path / "lopsided.yaml"
    shutil.copy(DICE, tmp_path)
    lopsided.write_text(
        "{rulekit: 1, extends: dice.yaml, ending: {payoff: {is: player.thrown, min: 0, max: 9},"
        " score: 50 if player.thrown == 5 else player.thrown}}"
    )
    runs = independent_runs([GameSpec(lopsided, 4)], "random", 200)
    assert mean("No seat has" not in run.simulations[0].findings[0] for run in runs) <= 0.06


@pytest.mark.parametrize(("seats", "games"), [(16, 1), (16, 5), (8, 30), (4, 2), (4, 24), (2, 9)])
def test_a_few_lucky_wins_are_no_edge(seats, games):
    """The exact chance of a false alarm for one seat, over every number of games it could win."""
    even, risk, column = 1 / seats, 0.05 / seats, (0, "wins")
    alarms = [
        wins
        for wins in range(games + 1)
        if is_uneven(
            Ratio("wins", share=True),
            [Products(games, Counter({(ONE, column): wins, (column, column): wins}))],
            even,
            risk,
        )
    ]
    assert sum(comb(games, k) * even**k * (1 - even) ** (games - k) for k in alarms) <= risk
    assert (games in alarms) == (games > 2)


def test_a_game_compared_with_itself_shows_no_difference():
    result = compare("shiesta", "shiesta", games=300, bots="advised,random,random,random", seed=3)
    (contrast,) = result.contrasts
    assert {each.value for each in contrast.differences.values()} == {0}
    assert (contrast.changed, contrast.clear) == (0, ())
    assert contrast.finding.startswith("Compared with shiesta, shiesta (2) makes no difference")


@pytest.mark.parametrize("games", [1, 2, 5])
def test_few_games_claim_little(games):
    result = compare(DICE, sweep={"bonus": [0, 3]}, games=games, bots="advised,random", seed=1)
    measures = result.simulations[1].measures
    assert measures["moves"].low is None
    assert measures["wins.seat.0"].high - measures["wins.seat.0"].low > 0.45
    assert result.contrasts[0].clear == ()


def test_what_never_happened_may_still_be_possible():
    never = simulate(DICE, games=1000, seed=1).measures["unfinished"]
    assert (never.value, never.low) == (0, 0)
    assert 0.003 < never.high < 0.005


def test_when_no_game_finishes_there_are_no_shares():
    result = simulate(DICE, games=50, options={"cap": 1}, seed=1)
    assert (result.unfinished, result.wins) == (50, (0, 0))
    assert result.measures["wins.seat.0"] == Estimate(None, None, None)
    assert result.findings[0] == "No game was won."
    assert list(result.notable) == ["unfinished"]


@pytest.mark.parametrize(
    ("probability", "freedom", "tabled"),
    [(0.975, 29, 2.045), (0.9995, 30, 3.646), (0.975, 120, 1.980)],
)
def test_student_quantiles_match_the_tables(probability, freedom, tabled):
    assert student_quantile(probability, freedom) == pytest.approx(tabled, abs=6e-4)
