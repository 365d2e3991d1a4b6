import shutil
from pathlib import Path

import pytest

import rulekit as library
from rulekit.resources import bundled_parts
from tests.support.command_line import rulekit

MISTAKEN = "rulekit: 1\nextends: shiesta\ndefine:\n  top: pille.top\n"


def test_sound_files_are_ok():
    result = rulekit("validate", "shiesta", "glass-eights", "--with", "jokers")
    assert (result.status, result.out, result.err) == (0, "shiesta: ok\nglass-eights: ok\n", "")


def test_a_mistake_is_shown_with_its_place_and_source_line():
    Path("house.yaml").write_text(MISTAKEN)
    result = rulekit("validate", "house.yaml", "cquence")
    assert result.status == 1
    assert "house.yaml:4:8" in result.out and "top: pille.top" in result.out
    assert result.out.endswith("house.yaml: 1 error\ncquence: ok\n")


def test_json_has_the_promised_keys():
    Path("house.yaml").write_text(MISTAKEN)
    result = rulekit("validate", "house.yaml", "--json")
    (found,) = result.json["diagnostics"]
    assert (result.status, result.json["ok"]) == (1, False)
    assert (found["file"], found["line"], found["column"]) == ("house.yaml", 4, 8)
    assert [found] == [diagnostic.to_json() for diagnostic in library.validate("house.yaml")]
    assert found["severity"] == "error" and found["code"] and "pille" in found["message"]


def test_a_mistake_in_a_shared_base_is_shown_once():
    Path("house.yaml").write_text(MISTAKEN)
    Path("child.yaml").write_text("rulekit: 1\nextends: ./house.yaml\n")
    assert len(rulekit("validate", "house.yaml", "child.yaml", "--json").json["diagnostics"]) == 1


def test_a_warning_fails_only_when_strict():
    Path("house.yaml").write_text("rulekit: 1\nextends: shiesta\ndefine:\n  unused: 1\n")
    lenient = rulekit("validate", "house.yaml")
    assert lenient.status == 0 and lenient.out.endswith("house.yaml: 1 warning\n")
    assert rulekit("validate", "house.yaml", "--strict").status == 1


@pytest.mark.parametrize("content", [None, b"", b"\x00\x01\x02", b"name: caf\xe9", b"- a\n- b"])
def test_a_file_that_is_no_rule_file_gets_a_diagnostic(content):
    if content is not None:
        Path("odd.yaml").write_bytes(content)
    result = rulekit("validate", "odd.yaml", ".", "--json")
    assert result.status == 1
    assert {found["file"] for found in result.json["diagnostics"]} == {"odd.yaml", "."}


def test_a_part_is_left_to_the_games_that_extend_it():
    result = rulekit("validate", *bundled_parts().values(), "tricks")
    assert result.status == 0
    assert result.out.count("through the games that extend them") == len(bundled_parts()) + 1


def test_a_file_outside_the_parts_folder_must_be_a_whole_game():
    shutil.copy(bundled_parts()["standard-pack"], "pack.yaml")
    assert rulekit("validate", "pack.yaml").status == 1


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("define: {a: theirs}", []),
        ("define: {a: theirs +}", ["bad-expression"]),
        ("extends: shiesta\ninvariants: {a: theirs}", ["unknown-name"]),
    ],
)
def test_in_any_parts_folder_a_part_is_checked_for_form_and_a_game_in_full(text, codes):
    Path("parts").mkdir()
    Path("parts/mine.yaml").write_text(f"rulekit: 1\n{text}\n")
    result = rulekit("validate", "parts/mine.yaml", "--json")
    assert [found["code"] for found in result.json["diagnostics"]] == codes


def test_settings_that_are_given_are_checked_too():
    assert rulekit("validate", "shiesta", "-p", 5, "-o", "first_seat=4").status == 0
    result = rulekit("validate", "shiesta", "-p", 3, "-o", "first_seat=4", "--json")
    assert (result.status, result.json["ok"], len(result.json["diagnostics"])) == (2, False, 1)
