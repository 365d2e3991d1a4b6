"""Hover, go-to-definition and the outline."""

import pytest
from lsprotocol import types

from rulekit import resources
from tests.support.editor import GAME, changed, running_editor

VARIANT = "rulekit: 1\nextends: base.yaml\n"


def at(marked):
    return changed(marked.replace("‸", ""), marked)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (at("to pi‸le"), ["zone pile, seen by all", "Cards are played here."]),
        (at("and t‸op"), ["top: a card"]),
        (at("add ‸gain"), ["gain: a number"]),
        (at("{cho‸sen}"), ["chosen: a card"]),
        (at("ord‸er("), ["order(x)", "The place of a rank"]),
        (at("pile.‸top"), ["zone.top", "top card, or `none`"]),
        (at("== hea‸rts"), ["hearts: a suit"]),
        (at("mo‸ve card"), ["move CARDS to ZONE", "keeping its order"]),
        (at("seen‸_by: nobody"), ["Who sees the cards."]),
        (at("seen_by: no‸body"), ["Who sees the cards."]),
        (at("goto: tal‸ly"), ["phase tally", "The points are counted."]),
        (at("  pi‸le: {"), ["zone pile", "Cards are played here."]),
        (changed("move card to pile", "move si‸ze(pile to"), ["size(xs)"]),
        (changed("move card to pile", "move ca‸rd to"), ["card: a card"]),
        ("rulekit: 1\nextends: shi‸esta", ["Shiesta", "First out wins."]),
    ],
)
def test_hover(editor, file, text, words):
    shown = editor.ask("hover", file, text).contents.value
    assert [word for word in words if word not in shown] == []


@pytest.mark.parametrize("marked", ["A game‸ to", "{me} pla‸ys", "players: 2‸", "card t‸o"])
def test_plain_text_has_no_hover(editor, file, marked):
    assert editor.ask("hover", file, at(marked)) is None


def test_an_authors_text_stays_text(editor, file):
    about = r'"# *a* [b](http://c) <i>`d`\e"'
    text = changed("Cards are played here.", about, at("to pi‸le"))
    shown = editor.ask("hover", file, text).contents
    assert shown.kind == types.MarkupKind.Markdown
    assert r"\# \*a\* \[b\](http\://c) \<i\>\`d\`" in shown.value
    assert "\x1b" not in shown.value
    with running_editor(capabilities={}) as plain:
        shown = plain.ask("hover", file, text).contents
    assert shown.kind == types.MarkupKind.PlainText
    assert "\n# *a* [b](http://c) <i>`d`" in shown.value


@pytest.mark.parametrize(
    ("text", "before", "word"),
    [
        (at("to pi‸le"), "  ", "pile"),
        (at("add ‸gain"), "    - let ", "gain"),
        (at("move card‸ to"), "  lay(", "card"),
        (at("{cho‸sen}"), "          ", "chosen"),
        (at("== hea‸rts"), "suits: [", "hearts"),
        (at("== fa‸st"), "  pace: {default: slow, choices: [slow, ", "fast"),
        (at("run l‸ay"), "  ", "lay"),
        (at("after: l‸ay"), "  ", "lay"),
        (at("goto: tal‸ly"), "  ", "tally"),
        (at("{ha‸nd: 3"), "  ", "hand"),
        (changed("top: pile.top", "top: wor‸th(pile +"), "  ", "worth"),
        (changed("top: pile.top", "top: min(c‸ for c in pile if"), "  top: min(c for ", "c"),
        (GAME + "examples:\n  one:\n    play: [pl‸ay 7H]\n", "      ", "play"),
    ],
)
def test_definition(editor, file, text, before, word):
    found = editor.ask("definition", file, text)
    assert found.uri == file.as_uri()
    assert editor.split(text.replace("‸", ""), found.range)[:2] == (before, word)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (VARIANT + "ending: {when: not pi‸le}", "pile"),
        (VARIANT + "ending:\n  when: not (pi‸le and", "pile"),
        (VARIANT + "define:\n  wor‸th: 1", "worth(card)"),
        (VARIANT + "effects:\n  hur‸ry: remove", "hurry"),
        (VARIANT + "effects:\n  mine: {before: hur‸ry}", "hurry"),
        (VARIANT + "effects:\n  mine: {after: main.pl‸ay, do: skip}", "play"),
        (VARIANT + "phases:\n  main:\n    enter: goto ta‸lly", "tally"),
        (VARIANT + "phases:\n  main:\n    actions:\n      pl‸ay: {advice: 1}", "play"),
        ("rulekit: 1\nextends: ['ba‸se.yaml']", ""),
    ],
)
def test_definition_in_the_base(editor, folder, file, text, word):
    (base := folder / "base.yaml").write_text(GAME)
    found = editor.ask("definition", file, text)
    assert (found.uri, editor.split(GAME, found.range)[1]) == (base.as_uri(), word)


def test_definition_in_a_bundled_game(editor, file):
    found = editor.ask("definition", file, "rulekit: 1\nextends: shiesta\nending: {when: pi‸le}")
    assert found.uri == resources.bundled_games()["shiesta"].as_uri()


def test_symbols(editor, file):
    document = types.TextDocumentIdentifier(editor.write(file, GAME))
    found = editor.request("textDocument/documentSymbol", types.DocumentSymbolParams(document))
    sections = {symbol.name: symbol for symbol in found}
    assert [symbol.name for symbol in sections["define"].children] == ["top", "worth(card)"]
    main, tally = sections["phases"].children
    assert [symbol.name for symbol in main.children] == ["play", "done"]
    assert main.range.end.line + 1 == tally.range.start.line
