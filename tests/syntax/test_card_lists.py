"""Cards with attributes, written in YAML or in a spreadsheet."""

import json
import pickle
from pathlib import Path

import pytest

import rulekit
from rulekit.describe import merged_rules
from rulekit.saves import SavedGame
from tests.support.command_line import rulekit as command
from tests.support.games import load_text

SAMPLE = Path(__file__).parent.parent / "formats" / "saved-game-card-list.json"
RULES = """\
rulekit: 1
players: 2
suits: [red, blue]
attributes:
  cost: {default: 1, min: 0}
  HP: 0
  can_fly: false
  kind: {choices: [beast, spell], default: beast}
  on_play: {type: steps}
cards: list.csv
zones:
  pack: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  pile: {seen_by: all}
deal: {from: pack, each_player: {hand: all}}
vars:
  points: {per: player, start: 0}
phases:
  play:
    actions:
      play:
        choose: {card: me.hand}
        do: [move card to pile, add card.cost to me.points, run card.on_play]
ending: {when: not any(p.hand for p in players), score: player.points}
"""
CLEAN = """\
name,title,cost,hp,can_fly,kind,copies,suits,text,on_play
imp,Café Imp,4,2,true,,2,,"Says ""boo"", then
flies.",add 10 to me.points; add card.HP to me.points
zap,,,,,spell,,red blue,=1+1,"add max(1, 2) to me.points"
"""
FORMS = {
    "semicolons": """\
name;title;cost;hp;can_fly;kind;copies;suits;text;on_play
imp;Café Imp;4,0;2,00;TRUE;;2,0;;"Says ""boo"", then
flies.";"add 10 to me.points; add card.HP to me.points"
zap;;;;FALSE;Spell;;red, blue;=1+1;add max(1, 2) to me.points
""",
    "tabs, a title, other headings, empty rows and columns": """\
My cards, second draft

\t ON PLAY \tText\tName\tCan Fly\t\tTitle\tCost\tHp\tKind\tCopies\tSuits
\t\t\t
\t"add 10 to me.points
add card.HP to me.points"\t"Says ""boo"", then
flies."\t imp \tyes\t\tCafé Imp\t4.0\t2\t\t2

\tadd max(1, 2) to me.points\t=1+1\tzap\t\t\t\t\t\tspell\t\tred blue""",
    "a Markdown fence": f'Here is the list:\n\n```csv\n{CLEAN}```\n\nIt has "two cards.\n',
    "spaces after commas": CLEAN.replace(',"', ', "').replace("name,", "name, "),
}


def written(folder, cards, rules=RULES):
    (folder / "list.csv").write_bytes(cards if isinstance(cards, bytes) else cards.encode())
    (folder / "game.yaml").write_text(rules, encoding="utf-8")
    return folder / "game.yaml"


def scores(game):
    state = game.new(0, {"zones": {"hand.0": ["imp", "imp"], "hand.1": ["zapR", "zapB"]}})
    while not state.over:
        state.apply(state.moves()[0])
    return state.scores


def assert_is_the_game(game):
    imp, zap = game.program.deck.printings.values()
    assert (imp.title, imp.text, zap.text) == ("Café Imp", 'Says "boo", then\nflies.', "=1+1")
    assert imp.attributes == {"cost": 4, "HP": 2, "can_fly": True}
    assert zap.attributes["kind"] == "spell" and not zap.attributes.get("can_fly")
    assert scores(game) == [32, 6]


@pytest.mark.parametrize(
    "cards",
    [
        CLEAN,
        *FORMS.values(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
    ],
    ids=["clean", *FORMS, "Windows", "UTF-16"],
)
def test_a_list_as_people_save_it(tmp_path, cards):
    path = written(tmp_path, cards)
    assert rulekit.validate(path) == []
    assert_is_the_game(rulekit.load(path))


@pytest.mark.parametrize(
    ("old", "new", "code", "place", "marked"),
    [
        (",4,", ",four,", "wrong-attribute-value", (2, 14), "four"),
        (",4,", ",-4,", "wrong-attribute-value", (2, 14), "-4"),
        (",4,", ',"1,000",', "wrong-attribute-value", (2, 15), "1,000"),
        (",4,", ",4.5,", "wrong-attribute-value", (2, 14), "4.5"),
        ("spell", "spel", "wrong-attribute-value", (4, 9), "spel"),
        ("card.HP", "card.mp", "unknown-attribute", (3, 39), "mp"),
        ("max(1, 2)", "max(1, x)", "unknown-name", (4, 42), "x"),
        ("zap", "imp", "duplicate-key", (4, 1), "imp"),
        ("zap", "big zap", "bad-label", (4, 1), "big zap"),
        ("zap", "Total", "bad-card-list", (4, 1), "Total"),
        ("zap,", ",", "bad-card-list", (4, 6), "spell"),
        ("hp,", "Cost,", "duplicate-key", (1, 17), "Cost"),
        ("name,", "card,", "bad-card-list", (1, 1), None),
        ("red blue", "red, blue", "bad-card-list", (4, 31), None),
        ('me.points"\n', "me.points\n", "bad-card-list", (4, 30), '"'),
    ],
)
def test_a_mistake_points_at_its_cell(tmp_path, old, new, code, place, marked):
    (found,) = rulekit.validate(written(tmp_path, CLEAN.replace(old, new)))
    assert (found.severity, found.code, (found.line, found.column)) == ("error", code, place)
    assert Path(found.file).name == "list.csv" and marked in (None, found.span.text)


def test_a_typographic_minus_sign_is_one(tmp_path):
    game = rulekit.load(written(tmp_path, CLEAN.replace(",4,2,", ",4,−2,")))
    assert game.program.deck.printings["imp"].attributes["HP"] == -2


def test_other_bytes_are_refused_where_they_stand(tmp_path):
    (found,) = rulekit.validate(written(tmp_path, CLEAN.encode("cp1252")))
    assert (found.code, found.line, found.column) == ("bad-encoding", 2, 8)


def test_an_undeclared_column_is_ignored_with_one_warning(tmp_path):
    path = written(tmp_path, "name,costs\nimp,3\nzap,4\n")
    (found,) = rulekit.validate(path)
    assert (found.severity, found.hint) == ("warning", "did you mean `cost`?")
    assert "costs" not in merged_rules(rulekit.load(path))


def test_the_list_travels_with_the_game(tmp_path):
    path = written(tmp_path, FORMS["semicolons"])
    game = rulekit.load(path)
    assert {each.name for each in game.bundle.paths} == {"game.yaml", "list.csv"}
    saved = json.loads(json.dumps(SavedGame(game, 1, []).to_json()))
    assert rulekit.load(written(tmp_path, CLEAN)).bundle != game.bundle
    (tmp_path / "list.csv").unlink()
    assert_is_the_game(SavedGame.from_json(saved).game)
    assert_is_the_game(pickle.loads(pickle.dumps(game)))
    assert_is_the_game(load_text(merged_rules(game)))
    assert [found.code for found in rulekit.validate(path)] == ["file-not-found"]


def test_a_saved_game_with_a_list_still_opens():
    assert_is_the_game(SavedGame.read(SAMPLE).game)


def test_a_variant_or_a_setting_changes_one_value(tmp_path):
    path, variant = written(tmp_path, CLEAN), tmp_path / "dear.yaml"
    variant.write_text("rulekit: 1\nextends: ./game.yaml\ncards: {imp: {cost: 5}}\n")
    dear = rulekit.load(path, options={"imp.cost": "5"})
    assert scores(rulekit.load(variant)) == scores(dear) == [34, 6]
    assert scores(load_text(merged_rules(dear))) == scores(pickle.loads(pickle.dumps(dear)))
    assert len(dear.configured(options={"zap.copies": 3}).program.deck.cards) == 8


def test_a_variant_of_a_bundled_game_finds_that_games_list(tmp_path):
    (variant := tmp_path / "dear.yaml").write_text(
        "rulekit: 1\nextends: market-town\ncards: {smith: {cost: 7}}\n"
    )
    printings = rulekit.load(variant).program.deck.printings
    assert (printings["smith"].attributes["cost"], printings["mason"].title) == (7, "Mason")


def test_a_cards_setting_is_named_in_reports(tmp_path):
    path = written(tmp_path, CLEAN, RULES + "invariants: {cheap: me.points < 5}\n")
    tested = command("test", path, "-o", "imp.cost=5", "--games", 8, "--save-in", tmp_path)
    compared = command("diff", path, path, "-o", "imp.cost=5")
    assert "imp.cost=5" in tested.out and "imp.cost=5" in compared.out


@pytest.mark.parametrize(
    ("name", "value", "told"),
    [("imp.cots", 1, "`imp.cost`"), ("im.cost", 1, "`imp.cost`"), ("imp.cost", -1, "from 0")],
)
def test_a_wrong_setting(tmp_path, name, value, told):
    with pytest.raises(rulekit.SettingError, match=told):
        rulekit.load(written(tmp_path, CLEAN), options={name: value})


def test_an_attribute_of_a_hidden_card_is_as_secret_as_its_rank(tmp_path):
    rules = RULES.replace("choose: {card: me.hand}", "choose: {card: me.hand}\n        when: X")
    found = rulekit.validate(written(tmp_path, CLEAN, rules.replace("X", "pack.top.can_fly")))
    assert [each.code for each in found] == ["hidden-information"]
