from rulekit.resources import bundled_games, bundled_variants
from tests.support.command_line import rulekit


def test_every_game_and_house_rule_is_named_in_full_in_a_narrow_terminal():
    result = rulekit("list", columns=40)
    lines = result.out.splitlines()
    assert result.status == 0 and max(map(len, lines)) <= 40
    assert {*bundled_games(), *bundled_variants()} <= {line.split(" ")[0] for line in lines}


def test_json_has_player_counts_and_options():
    listed = rulekit("list", "--json").json
    games = {game["name"]: game for game in listed["games"]}
    assert list(games) == list(bundled_games())
    assert games["shiesta"]["players"] == {"min": 3, "max": 5, "default": 4}
    assert games["cquence"]["options"]["target"]["default"] == 30
    assert {rule["name"]: rule["base"] for rule in listed["variants"]}["jokers"] == "shiesta"


def test_one_game_has_its_options_and_the_house_rules_that_fit_it():
    shown = rulekit("list", "cquence-teams").out
    assert "Players: 4\n" in shown and "target=30" in shown and "1 to 200" in shown
    assert "forced-ones" in shown and "jokers" not in shown
