"""Rule files as people really write and save them give the same game as the clean file."""

import json
import os
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
import yaml

from rulekit.syntax.expr import ast
from tests.support.rule_text import SMALL_GAME, clean, edited, meaning, read, read_text

pytestmark = pytest.mark.usefixtures("either_parser")

DATA = yaml.safe_load(SMALL_GAME)
WHEN = "when: me.hand and size(pile) < 10"
UNDER = "\n          "
OPEN_ZONE = "  pile:\n    seen_by: all\n"
SAME = {
    "crlf": SMALL_GAME.replace("\n", "\r\n"),
    "cr": SMALL_GAME.replace("\n", "\r"),
    "utf-8 mark": SMALL_GAME.encode("utf-8-sig"),
    "utf-16 mark": SMALL_GAME.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian mark": ("\ufeff" + SMALL_GAME).encode("utf-16-be"),
    "utf-16 without a mark": SMALL_GAME.encode("utf-16-le"),
    "no final newline": SMALL_GAME.rstrip(),
    "trailing spaces": SMALL_GAME.replace("\n", "  \n"),
    "trailing tabs": SMALL_GAME.replace("\n", "\t\n"),
    "trailing non-breaking spaces": SMALL_GAME.replace("\n", "\xa0\n"),
    "tabs on blank and comment lines": SMALL_GAME.replace("\n", "\n\t\n\t# note\n"),
    "tab after a colon": SMALL_GAME.replace(": ", ":\t"),
    "non-breaking space after a colon": SMALL_GAME.replace(": ", ":\xa0"),
    "non-breaking space in an expression": edited("hand and", "hand\xa0and"),
    "document markers": f"%YAML 1.2\n---\n{SMALL_GAME}...\n",
    "a last marker with nothing after it": f"---\n{SMALL_GAME}---\n",
    "markdown fence": f"```yaml\n{SMALL_GAME}```\n",
    "wide indentation": SMALL_GAME.replace("  ", "     "),
    "narrow indentation": SMALL_GAME.replace("  ", " "),
    "all indented": "  " + SMALL_GAME.replace("\n", "\n  "),
    "sections reversed": yaml.safe_dump(dict(reversed(DATA.items())), sort_keys=False),
    "flow": yaml.safe_dump(DATA, default_flow_style=True, sort_keys=False),
    "json": json.dumps(DATA),
    "compact json": json.dumps(DATA, separators=(",", ":")),
    "json with tabs": json.dumps(DATA, indent="\t"),
    "single quotes": edited(WHEN, "when: 'me.hand and size(pile) < 10'"),
    "double quotes": edited(WHEN, f'when: "me.hand\\tand \\{UNDER}size(pile) \\x3c 10"'),
    "plain over lines": edited(WHEN, f"when: me.hand{UNDER}and size(pile) < 10"),
    "folded": edited(WHEN, f"when: >{UNDER}me.hand and{UNDER}size(pile) < 10"),
    "literal": edited(WHEN, f"when: |  # note{UNDER}me.hand and{UNDER}  size(pile) < 10"),
    "quoted ranks": edited("[7, 8, 9, 10]", "[\"7\", '8', 9, 10]"),
    "010 as a rank": edited("9, 10]", "9, 010]"),
    "010 in an expression": edited("< 10", "< 010"),
    "quoted numbers": edited("rulekit: 1", 'rulekit: "1"', edited("players: 2", "players: '02'")),
    "True": edited("sorted: true", "sorted: True"),
    "yes": edited("sorted: true", "sorted: yes"),
    "off": edited(OPEN_ZONE, OPEN_ZONE + "    sorted: off\n"),
    "anchors": edited("card: me.hand", "card: &mine me.hand")
    .replace("from: draw", "from: *stock")
    .replace("  draw:", "  &stock draw:"),
    "merge keys": edited("  pile:\n", "  pile: &open\n").replace(
        "    per: player\n", "    <<: *open\n    per: player\n"
    ),
    "one step": edited("do:\n          - move", "do: move"),
    "a list of one": edited("per: player", "per: [player]"),
    "long forms": edited("card: me.hand", "card: {from: me.hand}").replace(
        "players: 2", "players: {min: 2, max: 2}"
    ),
    "empty sections": SMALL_GAME + "vars:\ndefine: {}\neffects: null\n",
}


@pytest.mark.parametrize("form", SAME)
def test_form_gives_the_same_game(form: str, tmp_path: Path) -> None:
    content = SAME[form]
    path = tmp_path / "game.yml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    assert meaning(clean(read(path))) == meaning(clean(read_text(SMALL_GAME)))


@pytest.mark.parametrize("word", ["on", "no", "off", "y", "yes", "null"])
def test_yaml_words_stay_text_as_names_and_labels(word: str) -> None:
    extra = f"options:\n  side: {{default: {word}, choices: [{word}, other]}}\n"
    extra += f"vars:\n  said: {{type: [{word}, other], start: {word}}}\n"
    text = edited("[7, 8,", f"[{word}, 8,").replace("      play:", f"      {word}:")
    rules = clean(read_text(text + extra))
    assert rules.ranks[0].text == rules.options[0].default == word
    assert rules.phases[0].actions[0].name.text == word
    assert meaning(rules.vars[0].start) == ("Name", word)


@pytest.mark.parametrize(
    ("word", "value"),
    [("True", True), ("yes", True), ("ON", True), ("no", False), ("None", None), ("null", None)],
)
def test_a_yaml_word_is_a_whole_expression(word: str, value: bool | None) -> None:
    rules = clean(read_text(SMALL_GAME + f"vars:\n  flag: {{start: {word}}}\n"))
    assert meaning(rules.vars[0].start) == ("Constant", value)


def test_no_is_false_in_a_condition_unless_it_names_a_value() -> None:
    text = edited(WHEN, "when: no")
    labelled = clean(read_text(text + "vars:\n  vote: {type: [yes, no]}\n"))
    named = clean(read_text(text + "vars:\n  no: {start: true}\n"))
    assert meaning(labelled.phases[0].actions[0].when) == ("Constant", False)
    assert meaning(named.phases[0].actions[0].when) == ("Name", "no")


@pytest.mark.parametrize("empty", ["", " {}", " ~"])
def test_an_action_may_be_empty(empty: str) -> None:
    rules = clean(read_text(edited("    actions:\n", f"    actions:\n      ready:{empty}\n")))
    assert [(a.name.text, len(a.body)) for a in rules.phases[0].actions] == [
        ("ready", 0),
        ("play", 1),
    ]


@pytest.mark.parametrize("suits", ["[{coins: D}]", "[{name: coins, letter: D}]", "{coins: D}"])
def test_a_suit_may_name_its_letter(suits: str) -> None:
    rules = clean(read_text(edited("[hearts, spades]", suits)))
    assert meaning(rules.suits) == [("Suit", ("Name", "coins"), ("Name", "D"))]


@pytest.mark.parametrize("source", ["[hearts, 7]", "[c for c in pile]", "[]"])
def test_a_yaml_list_is_the_list_that_it_looks_like(source: str) -> None:
    bare, quoted = (edited("card: me.hand", f"card: {s}") for s in (source, f'"{source}"'))
    assert meaning(clean(read_text(bare))) == meaning(clean(read_text(quoted)))


@pytest.mark.parametrize("name", ["défausse", "стопка", "捨て札", "ढेर", "كومة"])
def test_names_may_be_in_any_script(name: str) -> None:
    decomposed = unicodedata.normalize("NFD", name)
    rules = clean(read_text(edited("  pile:", f"  {decomposed}:").replace("pile", name)))
    step = rules.phases[0].actions[0].body[0]
    assert isinstance(step, ast.MoveCards)
    assert rules.zones[1].name.text == step.zone.span.text == name


def test_json_escapes_for_an_emoji_are_one_character() -> None:
    assert clean(read_text(json.dumps(DATA | {"about": "Ace 🂡 é"}))).about == "Ace 🂡 é"


def test_odd_paths_in_an_ascii_locale(tmp_path: Path) -> None:
    folder = tmp_path / "mes jeux é"
    folder.mkdir()
    (folder / "piqué base.yml").write_text(edited("Small", "Piqué"), encoding="utf-8")
    (folder / "à moi.yaml").write_text("rulekit: 1\nextends: piqué base.yml\n", encoding="utf-8")
    code = "import sys, rulekit; assert len(rulekit.load(sys.argv[1]).new(seed=1).moves()) == 3"
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", code, str(folder / "à moi.yaml")]
    subprocess.run(command, env=os.environ | locale, check=True)


@pytest.mark.parametrize("name", ["house.on", "règle", "山札", ".base", "a/b+c", "v1.2:x", "♠"])
@pytest.mark.parametrize("form", ["anchors", "merge keys"])
def test_an_anchor_may_have_any_name_that_yaml_allows(form: str, name: str) -> None:
    text = re.sub(r"([&*])(mine|stock|open)", rf"\g<1>{name}\2", SAME[form])
    assert text != SAME[form]
    assert meaning(clean(read_text(text))) == meaning(clean(read_text(SMALL_GAME)))


def test_dotted_anchors_are_told_apart_and_text_that_looks_like_one_stays() -> None:
    ranks = edited("[7, 8, 9, 10]", "[&a.b 7, &a_b 8, &a.c 9, 10]")
    extra = "options:\n  x: {about: R &a.b *a.c, default: *a.b, choices: [*a.c,*a.b]}\n"
    [option] = clean(read_text(ranks + extra)).options
    assert (option.about, str(option.default)) == ("R &a.b *a.c", "7")
