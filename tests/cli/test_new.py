import os
import re
from pathlib import Path

import pytest

import rulekit as library
from rulekit.describe import markdown
from rulekit.describe.rulebook import rulebook_with_findings
from rulekit.resources import bundled_games
from tests.support.command_line import rulekit


def test_a_whole_game_validates_and_passes_its_tests():
    assert rulekit("new", "my-game").status == 0
    assert library.validate("my-game.yaml") == []
    assert library.load("my-game.yaml").name == "My game"
    assert rulekit("test", "my-game.yaml", "--games", 20).status == 0
    blocks, findings = rulebook_with_findings(library.load("my-game.yaml"))
    assert not findings and "Example: a jack skips" in markdown.render(blocks)


@pytest.mark.parametrize("base", bundled_games())
@pytest.mark.sampled
def test_a_variant_of_any_game_is_sound_with_its_suggestions_taken_up(base):
    assert rulekit("new", "ours", "--from", base).status == 0
    text = Path("ours.yaml").read_text("utf-8")
    assert len(text.splitlines()) < 30 and library.load("ours.yaml").name == "Ours"
    Path("ours.yaml").write_text(
        re.sub(r"(?m)^# (?=rules:|effects:|rulebook:|  (?!rulekit))", "", text), "utf-8"
    )
    assert library.validate("ours.yaml") == []
    assert "announcement" in [rule.name for rule in library.load("ours.yaml").program.rules]


def test_a_variant_changes_the_game_and_passes_its_tests():
    assert rulekit("new", "ours.yml", "--from", "shiesta", "--with", "jokers").status == 0
    game = library.load("ours.yml")
    assert game.options["equal_ranks"] and len(game.program.deck.cards) == 54
    assert library.validate("ours.yml") == []
    assert rulekit("test", "ours.yml", "--games", 5).status == 0


def test_a_base_in_another_folder_is_found_from_the_new_file():
    os.mkdir("house rules")
    rulekit("new", "my: base")
    assert rulekit("new", "house rules/ours", "--from", "my: base.yaml").status == 0
    os.chdir("house rules")
    assert library.validate("ours.yaml") == []


@pytest.mark.parametrize("name", ["null", "a #b", "$file {x}", "Ünï 名", "remove", "shiesta", "7"])
def test_any_name_gives_a_sound_file(name):
    assert rulekit("new", name, "--from", "shiesta").status == 0
    assert library.load(f"{name}.yaml").name.lower() == name.lower()


def test_nothing_is_overwritten():
    Path("mine.yaml").write_text("precious")
    os.symlink("nowhere.yaml", "link.yaml")
    for name in "mine", "link":
        result = rulekit("new", name)
        assert result.status == 2 and "exists" in result.err
    assert Path("mine.yaml").read_text() == "precious" and not Path("nowhere.yaml").exists()


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ([""], 2),
        (["folder/"], 2),
        (["no/such"], 2),
        (["x" * 300], 2),
        (["ours", "--with", "jokers"], 2),
        (["ours", "--from", "shiest"], 1),
    ],
)
def test_a_failure_leaves_no_file(words, status):
    result = rulekit("new", *words)
    assert (result.status, os.listdir()) == (status, []) and result.err
