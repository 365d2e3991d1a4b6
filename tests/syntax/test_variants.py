"""How files that extend one another merge, and how a bundle is stored."""

import itertools
import json
import pickle
from dataclasses import replace
from pathlib import Path

import pytest

from rulekit import resources, syntax
from rulekit.diagnostics import Diagnostics
from rulekit.syntax import model
from tests.support.rule_text import clean, edited, meaning, read, read_text

BASE = edited("players: 2", "about: The base.\nplayers: {min: 2, max: 4, default: 3}") + """\
options:
  target: {default: 5, min: 1, max: 9}
define:
  top: {about: The top card., is: pile.top}
  low(rank): rank < 9
rules:
  fits(card):
    general: {is: true}
    special: {when: pile, is: false}
procedures:
  lay:
    if: pile
    then: skip
    else: reverse
invariants:
  sane: true
examples:
  first: {over: false}
"""  # fmt: skip


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("base.yaml").write_text(BASE)


def write(name: str, body: str = "", extends: str = "base") -> str:
    Path(f"{name}.yaml").write_text(f"rulekit: 1\nextends: [{extends}]\n{body}\n")
    return f"{name}.yaml"


def row(name: str, more: str = "") -> str:
    return f"rules:\n  fits:\n    {name}: {{when: draw, is: true, {more}}}"


def rows(rules: model.RuleFile) -> list[str]:
    return [entry.name.text for entry in rules.rules[0].rows]


def codes(*files: str) -> list[str]:
    return [diagnostic.code for diagnostic in read(*files)[1]]


def test_a_variant_inherits_invariants_and_about_but_no_name_or_examples() -> None:
    rules = clean(read(write("mine")))
    assert (rules.name, rules.about, rules.examples) == ("mine", "The base.", ())
    assert [entry.name.text for entry in rules.invariants] == ["sane"]


def test_short_and_long_forms_merge() -> None:
    body = "define:\n  top: draw.top\n  low: {about: Under nine.}\noptions: {target: 7}"
    rules = clean(read(write("mine", body)))
    top, low = rules.define
    assert (top.about, top.value.span.text) == ("The top card.", "draw.top")
    assert (low.about, low.value.span.text) == ("Under nine.", "rank < 9")
    assert [parameter.text for parameter in low.parameters] == ["rank"]
    assert (rules.options[0].default, rules.options[0].maximum) == (7, 9)


@pytest.mark.parametrize(("players", "wanted"), [("2", (2, 2, 2)), ("{max: 6}", (2, 6, 3))])
def test_player_counts_merge(players: str, wanted: tuple[int, int, int]) -> None:
    merged = clean(read(write("mine", f"players: {players}"))).players
    assert (merged.minimum, merged.maximum, merged.default) == wanted


def test_lists_and_steps_replace() -> None:
    body = "ranks: [A]\nprocedures:\n  lay:\n    if: draw\n    then: redeal"
    rules = clean(read(write("mine", body)))
    assert [rank.text for rank in rules.ranks] == ["A"]
    assert meaning(rules.procedures[0].body) == [("If", ("Name", "draw"), [("Bare", "redeal")], [])]


def test_remove_deletes_an_entry_or_a_key() -> None:
    body = "define: {low: remove}\nzones: {hand: {sorted: remove}}\ninvariants: remove"
    rules = clean(read(write("mine", body)))
    assert [entry.name.text for entry in rules.define] == ["top"]
    assert (rules.zones[2].sorted, rules.invariants) == (False, ())


def test_what_an_ancestor_removed_cannot_be_removed_again_but_can_come_back() -> None:
    write("a", "define: {top: remove}")
    assert codes(write("b", "define: {top: remove}", "a")) == ["nothing-to-remove"]
    assert clean(read(write("c", "define: {top: draw.top}", "a"))).define[0].about is None


def test_entries_keep_their_place_come_last_or_stand_where_before_says() -> None:
    assert rows(clean(read(write("a", row("general"))))) == ["general", "special"]
    assert rows(clean(read(write("b", row("new"))))) == ["general", "special", "new"]
    assert rows(clean(read(write("c", row("new", "before: special")))))[1] == "new"
    assert rows(clean(read(write("d", row("special", "before: general")))))[0] == "special"


def test_before_works_in_every_collection() -> None:
    body = """\
deal: {each_player: {pile: {is: 1, before: hand}}}
phases:
  setup: {before: play, exits: {b: {goto: play}, a: {goto: play, before: b}}}
  play:
    actions:
      pass: {before: play, require: {b: pile, a: {is: draw, before: b}}}
effects:
  b: {after: lay, do: skip}
  a: {after: lay, do: skip, before: b}"""
    rules = clean(read(write("mine", body)))
    setup, play = rules.phases
    assert rules.deal is not None and rules.deal.each_player[0].zone.text == "pile"
    firsts = (setup.exits[0], play.actions[0], play.actions[0].require[0], rules.effects[0])
    assert [entry.name.text for entry in firsts] == ["a", "pass", "a", "a"]


def test_before_outlives_the_removal_of_its_target() -> None:
    write("a", "rules: {fits: {general: remove}}")
    write("b", row("new", "before: general"))
    assert rows(clean(read(write("both", "", "a, b")))) == ["new", "special"]


def test_a_diamond_applies_its_base_once_in_any_order_of_listing() -> None:
    write("a", row("from_a") + "\ndefine: {top: draw.top}")
    write("b", row("from_b"))
    write("c", row("from_c") + "\ndefine: {top: none}", "a")
    for listing in (
        *itertools.permutations("bc"),
        *itertools.permutations(("a", "b", "c", "base")),
    ):
        rules = clean(read(write("all", "", ", ".join(listing))))
        assert rows(rules) == ["general", "special", "from_b", "from_a", "from_c"]
        assert rules.define[0].value.span.text == "none"


@pytest.mark.parametrize(
    ("one", "other", "settlement"),
    [
        ("define: {top: none}", "define: {top: {is: draw.top}}", "define: {top: pile.top}"),
        ("define: {top: remove}", "define: {top: draw.top}", "define: {top: pile.top}"),
        ("define: {top: draw.top}", "define: remove", "define: remove"),
        ("players: 2", "players: {max: 3}", "players: 3"),
        ("vars: {x: {start: 0}}", "vars: {x: {per: player}}", "vars: {x: {start: 0}}"),
    ],
)
def test_siblings_conflict_until_a_child_settles_it(one: str, other: str, settlement: str) -> None:
    write("a", one)
    write("b", other)
    [conflict] = read(write("both", "", "b, a"))[1]
    assert conflict.code == "variant-conflict"
    assert (conflict.file, conflict.notes[0].span.file) == ("b.yaml", "a.yaml")
    assert codes(write("both", settlement, "b, a")) == []


def test_siblings_may_agree_or_change_different_keys() -> None:
    write("a", "name: A\nabout: One.\nending: {score: 1+2, winner: lowest}\ninvariants: remove")
    write("b", "name: B\nabout: Two.\nending: {score: '1 + 2', max_moves: 9}\ninvariants: remove")
    rules = clean(read(write("both", "", "b, a")))
    assert rules.about == "One. Two."
    assert rules.ending and rules.ending.winner and rules.ending.max_moves


def test_variants_stack_as_siblings_under_a_combined_name() -> None:
    a, b = write("a", row("from_a")), write("b", row("from_b"))
    stacked = clean(read("base.yaml", b, a, b))
    assert stacked.name == "Small with a and b"
    assert rows(stacked) == rows(clean(read(b, a))) == ["general", "special", "from_a", "from_b"]


def test_a_variant_of_another_game_does_not_stack() -> None:
    [mistake] = read("base.yaml", "glass-eights")[1]
    assert mistake.code == "different-bases"
    assert "`shiesta`" in mistake.message and "`base`" in mistake.message


def test_a_copy_of_a_bundled_game_takes_its_variants() -> None:
    Path("copy.yaml").write_bytes(resources.bundled_games()["shiesta"].read_bytes())
    assert codes("copy.yaml", "glass-eights") == []


def test_a_misspelt_bundled_name_gets_a_suggestion() -> None:
    assert read("shiesta", "glas-eights")[1][0].hint == "did you mean `glass-eights`?"


def test_paths_are_relative_to_the_file_that_names_them() -> None:
    Path("deep").mkdir()
    write("deep/a", "ending: {score: 1 / 2}", "../base.yaml")
    [mistake] = read(write("mine", "", "deep/a.yaml"))[1]
    assert (Path(mistake.file), mistake.line) == (Path("deep/a.yaml"), 3)


def test_unsaved_text_stands_in_for_a_file() -> None:
    unsaved = {Path("base.yaml"): edited("The base.", "Edited.", BASE)}
    bundle = syntax.gather(write("mine"), Diagnostics(), unsaved=unsaved)
    assert bundle and [path.name for path in bundle.paths] == ["base.yaml", "mine.yaml"]
    assert clean((syntax.parse(bundle, Diagnostics()), [])).about == "Edited."


def test_a_stored_bundle_stands_alone(tmp_path: Path) -> None:
    files = [tmp_path / write("a", row("from_a")), tmp_path / write("b", row("from_b"))]
    bundle = syntax.gather(tmp_path / "base.yaml", Diagnostics(), variants=files)
    assert bundle is not None
    stored = json.dumps(bundle.to_json())
    for path in bundle.paths:
        path.unlink()
    assert tmp_path.name not in stored
    for copy in (syntax.Bundle.from_json(json.loads(stored)), pickle.loads(pickle.dumps(bundle))):
        assert copy == bundle
        assert meaning(syntax.parse(copy, Diagnostics())) == meaning(
            syntax.parse(bundle, Diagnostics())
        )


@pytest.mark.parametrize(
    "files", [None, [], [1], [{"name": "a"}], [{"name": "a", "text": "", "extends": [0]}]]
)
def test_a_damaged_bundle_is_a_value_error(files: object) -> None:
    with pytest.raises(ValueError, match="rule"):
        syntax.Bundle.from_json({"version": 1, "files": files})


SAMPLE = Path(__file__).parents[1] / "formats" / "rules-v1.yaml"


@pytest.mark.parametrize(
    "game", [*resources.bundled_games(), *resources.bundled_variants(), SAMPLE]
)
def test_the_merged_file_declares_the_same_game(game: str | Path) -> None:
    bundle = syntax.gather(game, Diagnostics())
    assert bundle is not None
    merged = syntax.merged_yaml(bundle)
    assert "extends:" not in merged
    rules = clean(read(game))
    # Examples are not inherited, so neither are the paragraphs that draw them.
    drawn = {example.name.text for example in rules.examples}
    rulebook = tuple(
        replace(
            s, paragraphs=tuple(p for p in s.paragraphs if not p.example or p.example.text in drawn)
        )
        for s in rules.rulebook
    )
    assert meaning(clean(read_text(merged))) == meaning(replace(rules, rulebook=rulebook))


def test_a_game_does_not_take_the_about_of_a_part() -> None:
    Path("part.yaml").write_text("rulekit: 1\nabout: A part.\ndefine: {one: 1}\n")
    Path("game.yaml").write_text(edited("players: 2", "extends: part.yaml\nplayers: 2"))
    assert clean(read("game.yaml")).about is None
    assert clean(read(write("both", extends="base, part.yaml"))).about == "The base."


def test_a_variant_of_another_game_is_refused_in_the_names_of_the_games() -> None:
    [found] = read("jokers", write("ours", extends="hearts"))[1]
    assert found.message.endswith("cannot be added to `jokers`, a variant of `shiesta`")
    assert found.hint == "choose a variant of `shiesta`"
