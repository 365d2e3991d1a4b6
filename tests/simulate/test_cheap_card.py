"""A card that is made too cheap in market-town stands out, and a sweep of its cost cures it."""

from rulekit.report import card_tables
from rulekit.simulate import compare


def test_the_report_finds_it_and_the_sweep_shows_the_cure():
    sweep = {"orchardist.cost": [2, 6]}
    study = compare("market-town", sweep=sweep, games=400, seed=1, rule_sample=0)
    cheap, priced = (each.cards.uses["chosen.hire"] for each in study.simulations)

    first, second = cheap[:2]
    assert (first.card, first.clear) == ("orchardist", True)
    assert first.difference.low > second.difference.high
    assert any(
        "hire, Orchardist goes most with winning" in x for x in study.simulations[0].findings
    )

    cured = next(row for row in priced if row.card == "orchardist")
    assert cured.times.high < first.times.low
    assert cured.difference.high < first.difference.low
    assert cured.difference.low < max(row.difference.value for row in priced[:3] if row != cured)

    use, table = card_tables.swept(study, "orchardist")[0]
    assert use == "chosen.hire" and "Orchardist, chosen in hire" in study.findings[0]
    assert [row.cells[0] for row in table.rows] == ["orchardist.cost=2*", "orchardist.cost=6*"]
