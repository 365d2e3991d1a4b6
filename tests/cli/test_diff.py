from pathlib import Path

import pytest

from rulekit.saves import SavedGame
from tests.support.command_line import rulekit

BASE = (Path(__file__).parents[1] / "formats" / "diff-1-a.yaml").read_text(encoding="utf-8")
JOKERS = "deck: {pack: {copies: 1}, jokers: {ranks: [joker], suits: none, copies: 2}}\n"


def effect(when, do="skip"):
    return f"effects:\n  mine:\n    after: play\n    when: {when}\n    do: {do}\n"


@pytest.fixture(autouse=True)
def base(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.yaml").write_text(BASE)


def diff(changes, *flags, whole=False):
    Path("b.yaml").write_text(changes if whole else f"rulekit: 1\nextends: a.yaml\n{changes}")
    result = rulekit("diff", "a.yaml", "b.yaml", "--effort", 400, *flags)
    assert result.status == 0, result.err
    return result.json if "--json" in flags else result.out


def games(found):
    return [(d["entries"], d["kind"], d["baseline"], len(d["moves"])) for d in found["differences"]]


def test_each_entry_gets_the_game_that_it_decides():
    found = diff(effect("size(pile) == 3") + "ending: {winner: highest}", "--json")
    assert games(found)[0] == (["effects.mine"], "turn", "a", 3)
    # A skip comes before any ending, so A cannot show this one.
    assert games(found)[1][:3] == (["ending"], "result", "b_without_entries")
    places = [(c["entry"], c["change"], c["file"], c["line"]) for c in found["changes"]]
    assert places == [("effects.mine", "added", "b.yaml", 4), ("ending", "changed", "b.yaml", 8)]


def test_a_game_is_told_for_both_and_its_example_holds():
    told = diff("rules: {fits: {six: remove}}")
    assert "removed rules.fits.six  b.yaml:3" in told and "Offered only here: `play 6" in told
    assert "is refused: A 6 cannot start." in told.partition("In A:")[2].partition("In B:")[0]
    example = told.partition("As an example: ")[2].partition("}\n")[0]
    move = told.partition("Offered only here: `")[2].partition("`")[0]
    Path("a.yaml").write_text(f"{BASE}examples:\n  shown: {example}, refused: {{{move}: six}}}}")
    assert "1 of 1 hold" in rulekit("test", "a.yaml", "--games", 1).out


def test_jokers_do_not_hide_another_change_and_the_games_are_saved():
    found = diff(JOKERS + effect("size(pile) == 2"), "--json", "--save", "games")
    assert [game[:3] for game in games(found)] == [
        (["deck.pack", "deck.jokers"], "moves", "a"),
        (["deck.jokers"], "moves", "a"),
        (["effects.mine"], "turn", "b_without_entries"),
    ]
    assert sorted(path.stem for path in Path("games").iterdir()) == [
        "1-a",
        "1-b",
        "2-a",
        "2-b",
        "3-b",
    ]
    offered = [SavedGame.read(f"games/2-{side}.json").state().moves() for side in "ab"]
    assert ["play joker" in map(str, moves) for moves in offered] == [False, True]


def test_entries_that_need_each_other_are_put_back_together():
    found = diff(JOKERS + effect("card.rank == joker") + "ending: {max_moves: 2}", "--json")
    assert ["deck.jokers", "effects.mine"] in [d["entries"] for d in found["differences"]]


def test_what_cannot_alter_play_is_listed_as_such():
    changes = (
        "players: {max: 4}\ninvariants: {few: size(pile) < 99}\ndefine: {liking: 3}\n"
        "phases: {play: {actions: {wait: {advice: liking},"
        " play: {do: [say: Down it goes, move card to pile]}}}}\n"
        "measures: {held: size(player.hand)}"
    )
    found = diff(changes, "--json")
    assert found["differences"] == []
    assert {change["entry"]: change["affects"] for change in found["changes"]} == {
        "players": "settings",
        "invariants.few": "tests",
        "measures.held": "measures",
        "define.liking": "bots",
        "phases.play.actions.wait": "bots",
        "phases.play.actions.play": "text",
    }


def test_changes_that_make_up_for_each_other_are_no_difference():
    moved = "fits: {six: remove, late: {before: heart, when: card.rank == 6, is: pile or harsh}}"
    told = diff(f"rules: {{{moved}}}", "--players", 3, "--option", "harsh=false")
    assert told.count("No game shows it") == 2 and "Finding none proves nothing" in told


def test_two_versions_of_one_file_with_rows_in_another_order():
    heart = "    heart: {when: card.suit == hearts, is: true}\n"
    found = diff(
        BASE.replace(heart, "").replace("    six:", heart + "    six:"), "--json", whole=True
    )
    assert [(c["entry"], c["change"]) for c in found["changes"]] == [("rules.fits", "reordered")]
    assert found["differences"][0]["a"]["only_moves"] == ["play 6H"]
    assert diff(BASE, whole=True).endswith("The rules are the same.\n")


@pytest.mark.parametrize(
    ("when", "flags", "said"),
    [
        ("harsh", ["--option", "harsh=false"], "It is played with harsh=true."),
        ("size(players) == 2", ["--players", 3], "It is played with 2 players."),
    ],
)
def test_other_settings_are_tried_unless_they_were_chosen(when, flags, said):
    assert said in diff(effect(when))
    assert diff(effect(when), "--json", *flags)["differences"] == []


def test_an_example_reaches_what_deals_do_not():
    given = "{zones: {pile: 1H 2H 3H 4H 5H 6H 1S 2S 3S, hand.0: 4S 5S, hand.1: 6S, hand.2: 1C}}"
    told = diff(effect("size(pile) == 10") + f"examples:\n  long: {{given: {given}}}")
    assert "It starts from an example's position." in told and "after 1 move." in told


def test_rules_that_fail_are_a_difference():
    assert "The rules fail: `1 // size(stock - stock)` divides by zero" in diff(
        effect("1 // size(stock - stock) == 1")
    )


def test_different_games_get_one_game():
    found = rulekit("diff", "kuhn-poker", "a.yaml", "--json").json
    assert (found["players"], games(found)) == (3, [([], "moves", "a", 0)])


def test_one_game_is_compared_with_what_it_extends_or_with_a_house_rule():
    both = diff(effect("pile"), "--json")
    for words in (["b.yaml"], ["a.yaml", "--with", "b.yaml"]):
        assert (
            rulekit("diff", *words, "--effort", 400, "--json").json["differences"]
            == both["differences"]
        )


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["a.yaml"], "extends no game"),
        (["a.yaml", "klondike"], "no number of players suits both"),
        (["a.yaml", "a.yaml", "--option", "hrash=true"], "did you mean `harsh`?"),
        (["a.yaml", "a.yaml", "--save", "a.yaml"], "takes a folder"),
    ],
)
def test_a_wrong_call(words, said):
    result = rulekit("diff", *words)
    assert result.status == 2 and said in result.err
