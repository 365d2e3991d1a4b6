"""What YAML would misread gets one message that names the cause, at the right place."""

import os
from pathlib import Path

import pytest

import rulekit
from rulekit import limits
from rulekit.diagnostics import render
from tests.support.rule_text import SMALL_GAME, clean, edited, read, read_text

pytestmark = pytest.mark.usefixtures("either_parser")

WHEN = "me.hand and size(pile) < 10"
STEP = "do:\n          - move card to pile"
# The text to replace, its replacement with `§` where the message must point, and the code.
MISTAKES = [
    ("name: Small", "name: Small\n§name: Other", "duplicate-key"),
    (WHEN, "§! pile", "yaml-tag"),
    (WHEN, "§!pile", "yaml-tag"),
    (WHEN, "§!(pile and draw)", "yaml-tag"),
    (WHEN, "pile §&& draw", "wrong-operator"),
    (WHEN, "pile §|| draw", "wrong-operator"),
    (WHEN, "size(pile) §= 1", "wrong-operator"),
    (WHEN, "pile ? draw §: pile", "needs-quotes"),
    (WHEN, "§>7", "missing-left-side"),
    (WHEN, "§> 7", "missing-left-side"),
    (WHEN, "§>10", "missing-left-side"),
    (WHEN, "pile and §#hand == 0", "cut-by-comment"),
    (WHEN, "§[7, 8] == [8, 7]", "needs-quotes"),
    (WHEN, "§{pile}", "needs-quotes"),
    (WHEN, "§{pile} and draw", "needs-quotes"),
    (WHEN, "§*pile", "unknown-alias"),
    (WHEN, "§*house.on", "unknown-alias"),
    (WHEN, "&house.on pile §&& draw", "wrong-operator"),
    (WHEN, "&règle pile ? draw §: pile", "needs-quotes"),
    (WHEN, "§&& pile", "needs-quotes"),
    (WHEN, "§*very* good", "needs-quotes"),
    (WHEN, "§* 2", "needs-quotes"),
    (WHEN, "§'hearts' == pile.top.suit", "needs-quotes"),
    (WHEN, "pile.top.suit == §‘hearts’", "curly-quote"),
    (WHEN, "§“pile”", "curly-quote"),
    (WHEN, ">\n          pile and\n          §!draw", "wrong-operator"),
    (STEP, "do: [§run peg(dealer, 2)]", "split-at-comma"),
    (STEP, "do:\n          - skip 1 if pile ? 2 §: 3", "needs-quotes"),
    (STEP, "do:\n          - §shuffle: pile", "bad-step"),
    (STEP, "§od: move card to pile", "unknown-key"),
    ("\n  when: not any(p.hand for p in players)", " {when: §f(a, b)}", "split-at-comma"),
    ("each_player:\n    hand: 3", "each_player: {§hand:3}", "missing-space"),
    ("    hand: 3", "    §hand:3", "missing-space"),
    ("    per: player", "    §per:player", "missing-space"),
    ("    sorted: true", "§\tsorted: true", "bad-indentation"),
    ("    sorted: true", "  §\t\tsorted: true", "bad-indentation"),
    ("  from: draw", "§\xa0\xa0from: draw", "bad-indentation"),
    ("zones:", "rules:\n  f:\n    a: §[]\ninvariants: {r: f}\nzones:", "wrong-shape"),
    ("  pile:\n    seen_by: all", "  pile: {per: §suit, rank, seen_by: all}", "split-at-comma"),
    ("zones:", "§Zones:", "unknown-key"),
    ("zones:", "zones:\n  §'': {seen_by: all}", "bad-name"),
    ("rulekit: 1", "§Rulekit: 1", "unknown-key"),
    ("    per: player", "    §pre: player", "unknown-key"),
    ("        choose:", "        §chose:", "unknown-key"),
    ("seen_by: owner", "seen_by: §Owner", "unknown-value"),
    ("rulekit: 1", "rulekit: §1.1", "newer-version"),
    ("name: Small", "name: §!!str Small", "yaml-tag"),
    ("[7, 8, 9, 10]", "&a [7, 8, 9, §*a]", "unknown-alias"),
    ("players: 2", "players: §2-4", "wrong-shape"),
    ("players: 2", "players: §0", "out-of-range"),
    ("[7, 8, 9, 10]", "§7 8 9 10", "needs-brackets"),
    ("[7, 8, 9, 10]", "§[7, 8, 9, 10", "unclosed-bracket"),
]  # fmt: skip


@pytest.mark.parametrize(("old", "new", "code"), MISTAKES, ids=[row[1] for row in MISTAKES])
def test_one_message_at_the_cause(old: str, new: str, code: str, tmp_path: Path) -> None:
    marked = edited(old, new)
    path = tmp_path / "game.yaml"
    path.write_text(marked.replace("§", ""), encoding="utf-8", newline="\r\n")
    found = rulekit.validate(path)
    report = "\n".join(map(render, found))
    assert [(d.code, d.span.start) for d in found] == [(code, marked.index("§"))], report


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        (WHEN, "me.hand is empty", "write `not me.hand`"),
        (WHEN, "draw and pile is not empty", "write `pile`"),
        (WHEN, "players[0].hand is empty", "write `not ZONE`"),
        (STEP, "do: move card to pile and keep turn", "one step a line"),
        (STEP, "do: move card to pile then reverse", "one step a line"),
        (STEP, "do: reverse and keep turn", "one step a line"),
        (STEP, "do: shuffle pile; reverse", "one step a line"),
        (STEP, "do: [{while: draw, then: reverse}]", "the steps of a `while` go under `do`"),
        (STEP, "do: [{while: draw}]", "under `do:`, lined up with `while`"),
        (STEP, "do: [{until: draw, do: reverse}]", "while: not CONDITION"),
        (STEP, "do: [{repeat: 3, do: reverse}]", "for: n in 1..3"),
        (STEP, "do: [{while draw: [reverse]}]", "write `while: draw`, and the steps under `do:`"),
        (STEP, "do: while draw", "while: CONDITION"),
        (STEP, "do: repeat 3 times", "for: n in 1..3"),
        (STEP, "do: peek at next.hand", "show CARDS to PLAYERS"),
        (STEP, "do: look at next.hand", "show CARDS to PLAYERS"),
        (STEP, "do: [{reveal: card}]", "show CARDS to PLAYERS"),
        (STEP, "do: swap me.hand with next.hand", "let held = A"),
        (STEP, "do: break", "never left early"),
        (STEP, "do: [skip, shuffle players[0].hand]", "one item a line"),
        (WHEN, "[players[0], me] == [me]", 'write "[players[0], me] == [me]"'),
        (WHEN, "Save your aces for last.", "goes under `about`"),
        (WHEN, "Pile is empty", "write `not Pile`"),
        (STEP, "do: draw 1", "deal N from ZONE to ZONE"),
        (STEP, "do: draw", "deal N from ZONE to ZONE"),
    ],
)
def test_plain_english_is_answered_with_what_to_write(old: str, new: str, hint: str) -> None:
    [found] = read_text(edited(old, new))[1]
    assert hint in (found.hint or "")


def test_mistakes_of_every_stage_come_in_one_run(tmp_path: Path) -> None:
    text = edited(WHEN, "[7] == []").replace("sorted:", "sortd:").replace("to pile", "to pille")
    (tmp_path / "game.yaml").write_text(text + "  score: 1 / 2\n")
    codes = [diagnostic.code for diagnostic in rulekit.validate(tmp_path / "game.yaml")]
    assert codes == ["unknown-key", "needs-quotes", "unknown-name", "wrong-operator"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting_for_it(tmp_path: Path) -> None:
    os.mkfifo(tmp_path / "game.yaml")
    assert [d.code for d in read(tmp_path / "game.yaml")[1]] == ["not-a-file"]


def test_a_file_may_be_exactly_as_large_as_the_limit(tmp_path: Path) -> None:
    (tmp_path / "game.yaml").write_bytes(SMALL_GAME.encode().ljust(limits.FILE_BYTES, b"#"))
    assert clean(read(tmp_path / "game.yaml")).name == "Small"


@pytest.mark.parametrize(("extra", "codes"), [(0, []), (1, ["expression-too-deep"])])
def test_expression_depth_at_the_limit(extra: int, codes: list[str]) -> None:
    text = edited(WHEN, "not " * (limits.EXPRESSION_DEPTH - 1 + extra) + "pile")
    assert [d.code for d in read_text(text)[1]] == codes


@pytest.mark.parametrize(("extra", "codes"), [(0, []), (1, ["expression-too-long"])])
def test_expression_length_at_the_limit(extra: int, codes: list[str]) -> None:
    text = edited(WHEN, "x" * (limits.EXPRESSION_CHARACTERS + extra))
    assert [d.code for d in read_text(text)[1]] == codes


def test_aliases_cannot_nest_past_the_limit() -> None:
    chain = "".join(f"k{n + 1}: &k{n + 1} [*k{n}]\n" for n in range(limits.NESTING))
    assert [d.code for d in read_text(f"rulekit: 1\nk0: &k0 x\n{chain}")[1]] == ["nested-too-deep"]


def test_unclosed_brackets_cannot_nest_past_the_limit() -> None:
    assert [d.code for d in read_text("ranks: " + "[" * 5000)[1]] == ["nested-too-deep"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[7, ", "[" + "".join(f"r{n}, " for n in range(limits.FACES))),
        ("zones:\n", "zones:\n" + "".join(f"  z{n}:\n" for n in range(limits.ZONES))),
        (STEP, "do:" + f"\n          - skip {'1+' * 1000}1" * 101),
    ],
    ids=["ranks", "zones", "expressions"],
)
def test_a_plainly_oversized_file_is_refused_before_it_is_parsed(old: str, new: str) -> None:
    rules, found = read_text(edited(old, new))
    assert (rules, [d.code for d in found]) == (None, ["game-too-large"])
