"""Completion, mostly on lines that do not parse."""

import pytest

from rulekit.lsp.sentence_completion import VERB_MEANINGS
from rulekit.syntax.expr.messages import VERBS
from tests.support.editor import GAME, changed

STEP = "    - add gain to me.points\n"
CARD, PLAYER = ["rank", "suit", "face_up", "face_down"], ["hand", "points", "team", "seat"]


def labels(editor, file, text):
    found = editor.ask("completion", file, text)
    return [item.label for item in sorted(found.items, key=lambda i: i.sort_text)] if found else []


def step(line):
    return changed(STEP, f"{STEP}    - {line}\n")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("move me.‸", PLAYER),
        ("move me.ha‸ to pile", PLAYER),
        ("move pile.‸", ["top"]),
        ("move (pile.top).‸", CARD),
        ("let x = card.‸", CARD),
        ("let x = top.‸", CARD),
        ("let x = 7H.‸", CARD),
        ("let x = gain.‸", []),
        ("let x = players.‸", []),
        ("let x = size(left_of(me, 1).hand[0].‸", CARD),
        ("let x = me.team.‸", ["players"]),
        ("let x = any(c.‸ for p in players for c in p.hand)", CARD),
        ("let x = any(c for p in players for c in p.‸", PLAYER),
        ("let x = max(p for p in players if p.hand by size(p.‸", PLAYER),
        ("let x = any(any(c.‸ for c in p.hand) for p in players", CARD),
        ("if: card.‸", CARD),
        ("if: >\n        gain > 1 and\n        card.‸", CARD),
        ("if: gain > 1 and\n        card.‸", CARD),
        ("for: p in players if p.‸", PLAYER),
        ("for: p in players\n      do: move p.‸", PLAYER),
        ('say: "{me} has {me.‸', PLAYER),
        ("say: 'it is {card.‸} now'", CARD),
        ('say: "{me} has ‸"', []),
        ("goto ‸", ["main", "tally"]),
        ("run l‸", ["lay"]),
        ("give ‸", ["turn"]),
        ("let ‸", []),
        ("skip # me.‸", []),
        (
            "‸",
            [*VERBS, "if", "then", "else", "for", "while", "do", "ask", "invite", "say", "about"],
        ),
    ],
)
def test_in_a_step(editor, file, line, expected):
    assert labels(editor, file, step(line)) == expected


@pytest.mark.parametrize(
    ("text", "first", "also", "never"),
    [
        (step("move ‸"), "gain card", "pile worth me size hearts 7H true", "chosen lay to"),
        (changed("- move card to pile", "- move ‸"), "card", "pile", "gain"),
        (step("move card ‸"), "", "to under", "pile from"),
        (step("if: card.rank == ‸"), "gain card 7 8 J Q +2", "", ""),
        (step("if: any(‸ for c in pile)"), "c", "", ""),
        (step("if: any(c for c in pile) and ‸"), "gain", "", "c"),
        (step("if: any(c for c in ‸"), "gain", "", "c"),
        (changed("run lay(chosen)", "run lay(‸"), "chosen", "top", "card"),
        (changed("pace == fast and top.suit == hearts", "pace == ‸"), "card slow fast", "", ""),
        (changed("    after: lay\n", "", changed("pace == fast", "‸")), "", "pile me", "card"),
        (changed("score: player.points", "score: ‸"), "player", "", ""),
        (
            changed("after: lay", "arrives_in: hand", changed("pace == fast", "‸")),
            "card zone player",
            "pile me",
            "cards",
        ),
        (changed("start: 0}", "start: ‸"), "pace", "players", "pile me"),
        (changed("{when: not me.hand, goto: tally}", "{when: not me.‸"), "hand", "", "pile"),
        (changed("hand: 3", "hand: ‸"), "all pace", "", ""),
        (changed("about: A game", "about: [A\n\tgame", step("move ‸")), "gain", "", ""),
        ("rulekit: 1\nzones:\n  pile: {seen_by: all}\ndefine:\n  f(x): ‸", "x pile", "size", ""),
    ],
)
def test_names_in_scope(editor, file, text, first, also, never):
    found = labels(editor, file, text)
    assert found[: len(first.split())] == first.split()
    assert set(also.split()) <= set(found)
    assert not set(never.split()) & set(found)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("seen_by: nobody", "seen_by: ‸", "all owner team others nobody"),
        ("seen_by: nobody}", "seen_by: all, sorted: ‸", "true false"),
        ("per: player, start", "per: [player, ‸], start", "player team suit rank card pace top"),
        ("from: stock", "from: ‸", "stock pile hand"),
        ("{hand: 3}", "{hand: 3, ‸}", "stock pile"),
        ("after: lay", "after: [lay, ‸]", "lay play main.play"),
        ("after: lay", "arrives_in: ‸", "stock pile hand"),
        ("goto: tally", "goto: t‸", "main tally"),
        ("default: slow", "default: ‸", "slow fast"),
        ("    do: skip", "    ‸\n    do: skip", "about arrives_in replace before"),
        ("    do: skip", "    ab‸", "about arrives_in do replace before"),
        ("    do: skip", "    d‸: skip", "about arrives_in do replace before"),
        ("  score: player.points", "  ‸", "about when score score_name winner max_moves payoff"),
        (
            "ending:",
            "‸\nending:",
            "extends teams require deck attributes cards rules answers labels measures invariants "
            "rulebook examples clashes",
        ),
        ("A game to edit.", "A game ‸", ""),
    ],
)
def test_keys_and_values(editor, file, old, new, expected):
    assert labels(editor, file, changed(old, new)) == expected.split()


def test_across_extends(editor, folder, file):
    (folder / "base.yaml").write_text(GAME)
    (folder / "other.yaml").write_text("services: {}\n")
    bases = set(labels(editor, file, "rulekit: 1\nextends: ‸"))
    assert {"base.yaml", "shiesta", "tricks"} <= bases
    assert not bases & {"other.yaml", "game.yaml"}
    variant = "rulekit: 1\nextends: base.yaml\n"
    assert labels(editor, file, variant + "define:\n  ‸") == ["top", "worth"]
    assert labels(editor, file, variant + "define:\n  worth: card.‸") == CARD
    assert labels(editor, file, variant + "effects:\n  hurry: ‸") == ["remove"]
    assert labels(editor, file, variant + "effects:\n  mine:\n    before: ‸") == ["hurry"]
    assert labels(editor, file, variant + "zones: {stock: remove}\ndeal:\n  from: ‸") == [
        "pile",
        "hand",
        "remove",
    ]


@pytest.mark.parametrize(
    ("text", "label", "line"),
    [
        ("‸", "rulekit", "rulekit: 1"),
        (step("gi‸"), "give", "    - give turn to"),
        (step("if: card.rank == ‸"), "+2", '    - if: card.rank == "+2"'),
        (changed("    do: skip", "    ab‸"), "about", "    about: "),
        ("rulekit: 1\nextends: glass-e‸", "glass-eights", "extends: glass-eights"),
    ],
)
def test_what_is_inserted(editor, file, text, label, line):
    items = editor.ask("completion", file, text).items
    (edit,) = (item.text_edit for item in items if item.label == label)
    before, _, after = editor.split(text.replace("‸", ""), edit.range)
    assert before + edit.new_text + after == line


def test_a_part_that_no_game_uses_yet_sees_its_own_names(editor, folder):
    part = "rulekit: 1\nprocedures:\n  shared: run ‸"
    assert labels(editor, folder / "parts" / "p.yaml", part) == ["shared"]


def test_a_part_sees_what_its_game_declares(editor, folder, file):
    (folder / "whole.yaml").write_text(GAME + "extends: game.yaml\n")
    part = "rulekit: 1\nprocedures:\n  shared: "
    assert labels(editor, file, part + "run ‸") == ["shared", "lay"]
    assert labels(editor, file, part + "shuffle me.‸") == PLAYER


def test_every_verb_has_a_meaning():
    assert VERB_MEANINGS.keys() == VERBS.keys()
