"""Answers and questions in the editor: completion, hover, definition, references and rename."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.support.editor import changed

RULES = (
    changed("    do: skip\n", "    do: later invite others to block(top) or pay\n")
    + """\
answers:
  block(card):
    about: You may block a card.
    do:
      - invite: mover to pay
        else: skip
  pay: {before: block}
examples:
  a block:
    play: [play 7H, block, 0: block, "1: block"]
    refused: {block: when}
"""
)
VARIANT = """\
rulekit: 1
extends: game.yaml
answers:
  block: {when: pile}
effects:
  again: {after: [block, answers.block], do: ask players together to pay}
"""


def at(marked, text=RULES):
    return changed(marked.replace("‸", ""), marked, text)


def labels(editor, file, step):
    found = editor.ask(
        "completion", file, changed("invite: mover to pay\n        else: skip", step, RULES)
    )
    return [item.label for item in sorted(found.items, key=lambda item: item.sort_text)]


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("later ‸", ["ask", "invite", "run"]),
        ("later run ‸", ["lay"]),
        ("ask me to ‸", ["block", "pay"]),
        ("later invite others to pay or b‸", ["block", "pay"]),
        ("ask: players together to ‸", ["block", "pay"]),
        ("invite: mover.‸", ["hand", "points", "team", "seat"]),
        ("ask me to block(card.‸", ["rank", "suit", "face_up", "face_down"]),
    ],
)
def test_completion(editor, file, step, expected):
    assert labels(editor, file, step) == expected


def test_the_new_words_are_offered_where_they_fit(editor, file):
    assert {"others", "mover", "card"} <= set(labels(editor, file, "ask ‸"))
    assert {"together", "to"} <= set(labels(editor, file, "ask others ‸"))
    assert "together" not in labels(editor, file, "invite others ‸")


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("to bl‸ock(top)", "answer block(card)"),
        ("  bl‸ock(card):", "answer block(card)"),
        ("0: bl‸ock", "You may block a card."),
        ("do: la‸ter", "later STEP"),
        ("later inv‸ite", "answer or decline"),
        ("invite oth‸ers", "The players still in"),
        ("invite: mo‸ver", "also in an answer"),
        ("- inv‸ite:", "if nobody answered"),
    ],
)
def test_hover(editor, file, marked, words):
    assert words in editor.ask("hover", file, at(marked)).contents.value


@pytest.mark.parametrize("marked", ["to bl‸ock(top)", '"1: bl‸ock"', "{bl‸ock: when}"])
def test_definition(editor, file, marked):
    found = editor.ask("definition", file, at(marked))
    assert editor.split(RULES, found.range)[1].startswith("block")
    assert RULES.splitlines()[found.range.start.line] == "  block(card):"


def place_of(editor, file, marked, text=RULES):
    before = at(marked, text).partition("‸")[0].split("\n")
    document = types.TextDocumentIdentifier(editor.write(file, text))
    return {"text_document": document, "position": types.Position(len(before) - 1, len(before[-1]))}


def rename(editor, file, marked, new, text=RULES):
    params = types.RenameParams(new_name=new, **place_of(editor, file, marked, text))
    return editor.request("textDocument/rename", params).changes


def edited(text, edits):
    lines = text.split("\n")
    for edit in reversed(edits):
        start, end, line = edit.range.start, edit.range.end, lines[edit.range.start.line]
        lines[start.line] = line[: start.character] + edit.new_text + line[end.character :]
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("marked", "declaration", "count"),
    [("or p‸ay", True, 3), ("or p‸ay", False, 2), ("add ga‸in", True, 2)],
)
def test_references(editor, file, marked, declaration, count):
    context = types.ReferenceContext(include_declaration=declaration)
    params = types.ReferenceParams(context=context, **place_of(editor, file, marked))
    assert len(editor.request("textDocument/references", params)) == count


def test_a_rename_reaches_examples_and_variants_but_not_prose(editor, file):
    (variant := file.with_name("variant.yaml")).write_text(VARIANT)
    changes = rename(editor, file, "to bl‸ock(top)", "parry")
    prose = RULES.replace("block", "parry").replace("a parry", "a block")
    assert edited(RULES, changes[file.as_uri()]) == prose.replace("may parry", "may block")
    assert edited(VARIANT, changes[variant.as_uri()]) == VARIANT.replace("block", "parry")


@pytest.mark.parametrize(
    ("marked", "new", "reason"),
    [
        ("or p‸ay", "block", "in use"),
        ("or p‸ay", "decline", "in use"),
        ("or p‸ay", "two words", "not a name"),
        ("to pi‸le", "heap", "only an answer"),
        ("name: Sam‸ple", "heap", "only an answer"),
    ],
)
def test_a_rename_that_could_break_the_game_is_refused(editor, file, marked, new, reason):
    with pytest.raises(JsonRpcException, match=reason):
        rename(editor, file, marked, new)
