"""Diagnostics arrive while typing, in the right file, and leave again."""

import socket

import pytest
from lsprotocol import types

from rulekit import resources
from tests.support.editor import GAME, changed

MISSPELT = changed("top: pile.top", "top: pille.top")
VARIANT = "rulekit: 1\nextends: [base.yaml]\n"


def codes(diagnostics):
    return [diagnostic.code for diagnostic in diagnostics]


def test_a_mistake_in_an_unsaved_buffer_comes_and_goes(editor, file):
    file.write_text(GAME)
    editor.write(file, MISSPELT)
    (found,) = editor.diagnostics(file)
    assert (found.code, found.severity) == ("unknown-name", types.DiagnosticSeverity.Error)
    assert found.message.endswith("\ndid you mean `pile`?")
    assert editor.split(MISSPELT, found.range) == ("  top: ", "pille", ".top")
    editor.write(file, GAME)
    assert editor.diagnostics(file) == []


def test_a_second_place_is_related(editor, file):
    editor.write(file, text := GAME + "players: 3\n")
    (found,) = editor.diagnostics(file)
    (first,) = found.related_information
    assert editor.split(text, first.location.range) == ("", "players", ": 2")


def test_a_buffer_without_a_file_is_checked(editor):
    editor.write("untitled:Untitled-1", "rulekit: 1\nextends: shiesta\ndefine: {spare: 1}\n")
    (found,) = editor.diagnostics("untitled:Untitled-1")
    assert (found.code, found.severity) == ("unused-name", types.DiagnosticSeverity.Warning)


@pytest.mark.parametrize("broken", [MISSPELT, GAME + "\x01", GAME + "# café"], ids=range(3))
def test_a_mistake_in_a_base_shows_there_and_at_extends(editor, folder, file, broken):
    (base := folder / "base.yaml").write_text(broken, encoding="cp1252")
    (folder / "sound.yaml").write_text("rulekit: 1\n")
    (folder / "middle.yaml").write_text(VARIANT)
    uri = editor.write(file, text := "rulekit: 1\nextends:\n  - sound\n  - middle\n")
    there = editor.diagnostics(base)
    here = [d for d in editor.diagnostics(file) if d.message.startswith("in base.yaml")]
    assert [editor.split(text, d.range)[1] for d in here] == ["middle"]
    places = [related.location for related in here[0].related_information]
    assert places == [types.Location(base.as_uri(), d.range) for d in there] != []
    editor.close(uri)
    assert editor.diagnostics(base) == editor.diagnostics(file) == []


def test_editing_a_base_checks_its_open_variants(editor, folder, file):
    base = folder / "base.yaml"
    editor.write(base, GAME)
    editor.write(file, VARIANT + "ending: {when: top.rank == Q}\n")
    assert editor.diagnostics(file) == []
    editor.write(base, GAME.replace("  top:", "  upper:").replace("and top", "and upper"))
    assert codes(editor.diagnostics(file)) == ["unknown-name"]
    editor.write(base, MISSPELT)
    (once,) = editor.diagnostics(base)
    assert once.related_information is None


def test_a_base_is_read_again_from_disk(editor, folder, file):
    editor.write(file, VARIANT)
    assert codes(editor.diagnostics(file)) == ["file-not-found"]
    (folder / "base.yaml").write_text(GAME)
    assert editor.diagnostics(file) == []


def test_a_card_list_is_watched_and_its_mistakes_show_in_their_cells(editor, folder, file):
    (cards := folder / "cards.csv").write_text("name,cost\nimp,3\n")
    editor.write(file, text := GAME + "attributes: {cost: 0}\ncards: cards.csv\n")
    assert editor.diagnostics(file) == []
    cards.write_text(wrong := "name,cost\nimp,three\n")
    (here,), (there,) = editor.diagnostics(file), editor.diagnostics(cards)
    assert here.message.startswith("in cards.csv, line 2: `cost` must be a whole number")
    assert editor.split(text, here.range)[1] == "cards.csv"
    assert editor.split(wrong, there.range) == ("imp,", "three", "")
    editor.write(cards, "name,cost\nimp,4\n")
    assert editor.diagnostics(file) == editor.diagnostics(cards) == []


@pytest.mark.parametrize(
    "text",
    [
        "",
        "services:\n  rulekit:\n    image: x\n",
        "rulekit:\n  script: [make]\n",
        "extends: default\nrules: {a: [}\n",
        "- 1\n---\n- !tag 2\n",
    ],
)
def test_other_yaml_is_left_alone(editor, file, text):
    assert editor.ask("hover", file, "‸" + text) is None
    assert editor.diagnostics(file) == []


def test_a_rule_file_without_its_version_is_still_one(editor, file):
    editor.write(file, changed("rulekit: 1\n", ""))
    assert codes(editor.diagnostics(file)) == ["missing-version"]


def test_bundled_parts_get_no_noise(editor):
    paths = resources.bundled_parts().values()
    for path in paths:
        editor.write(path, path.read_text(encoding="utf-8"))
    assert [editor.diagnostics(path) for path in paths] == [[]] * len(paths)


def test_a_part_is_checked_through_a_game_nearby(editor, folder, file):
    part = "rulekit: 1\ninvariants:\n  few: size(pile) < 99\n"
    editor.write(file, part)
    assert codes(editor.diagnostics(file)) == ["missing-section"]
    (folder / "whole.yaml").write_text(GAME + "extends: game.yaml\n")
    assert editor.diagnostics(file) == []
    editor.write(file, part.replace("pile", "pille"))
    assert codes(editor.diagnostics(file)) == ["unknown-name"]


def test_a_part_that_no_game_uses_yet_is_only_read(editor, folder):
    editor.write(part := folder / "parts" / "p.yaml", "rulekit: 1\ndefine: {a: theirs, b: 1 +}\n")
    assert [d.range.start.character > 20 for d in editor.diagnostics(part)] == [True]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("top: pile.top", "top: pille.top"),
        ("seen_by: nobody", "seenby: nobody"),
        ("seen_by: nobody", 'seen_by: "nobdy"'),
        ("goto: tally", "goto: taly"),
        ("end game", "ennd game"),
    ],
)
def test_a_suggestion_is_a_quick_fix(editor, file, right, wrong):
    uri = editor.write(file, text := changed(right, wrong))
    (action,) = editor.fixes(uri)
    (edit,) = action.edit.changes[uri]
    before, _, after = editor.split(text, edit.range)
    assert right in (before + edit.new_text + after).replace('"', "")


@pytest.mark.parametrize(
    ("only", "count"),
    [
        (["quickfix"], 1),
        (["refactor", "quickfix"], 1),
        ([""], 1),
        (["source.organizeImports"], 0),
        (["source.fixAll"], 0),
        (["quickfix.other"], 0),
    ],
)
def test_only_the_kinds_of_action_that_are_asked_for(editor, file, only, count):
    assert len(editor.fixes(editor.write(file, MISSPELT), only)) == count


@pytest.fixture
def link(file):
    file.write_text(GAME)
    (path := file.with_name("link.yaml")).symlink_to(file)
    return path


@pytest.mark.parametrize("order", [1, -1])
def test_closing_one_name_of_a_file_leaves_the_other(editor, file, link, order):
    kept, closed = [editor.write(path, MISSPELT) for path in (file, link)][::order]
    assert codes(editor.diagnostics(kept)) == codes(editor.diagnostics(closed)) == ["unknown-name"]
    editor.close(closed)
    assert (codes(editor.diagnostics(kept)), editor.diagnostics(closed)) == (["unknown-name"], [])
    assert editor.symbols(kept)


def test_each_name_of_a_file_is_answered_from_its_own_text(editor, file, link):
    uri, other = editor.write(file, MISSPELT), editor.write(link, "\n\n" + GAME)
    assert (codes(editor.diagnostics(uri)), editor.diagnostics(other)) == (["unknown-name"], [])
    assert [editor.symbols(one)[0].range.start.line for one in (uri, other)] == [0, 2]
    assert [list(action.edit.changes) for action in editor.fixes(uri)] == [[uri]]
    assert editor.fixes(other) == []
    line = GAME.split("\n").index("    - move card to pile")
    assert editor.ask_at("definition", uri, types.Position(line, 20)).uri == uri


def test_a_link_that_is_gone_can_still_be_closed(editor, link):
    uri = editor.write(link, MISSPELT)
    assert editor.diagnostics(uri) != []
    link.unlink()
    editor.close(uri)
    assert editor.diagnostics(uri) == []


@pytest.mark.parametrize("host", ["localhost", "LocalHost", socket.gethostname()], ids=range(3))
def test_a_uri_may_name_this_machine(editor, folder, file, host):
    (base := folder / "base.yaml").write_text(GAME)
    uri = file.as_uri().replace("file://", f"file://{host}")
    assert editor.ask("definition", uri, VARIANT.replace("base", "ba‸se")).uri == base.as_uri()
    assert editor.diagnostics(uri) == []
