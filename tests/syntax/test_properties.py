"""Any input either loads or gives diagnostics, and spans are exact in every scalar style."""

import random
import re
from typing import Any

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulekit import resources
from rulekit.check import check_rules
from rulekit.diagnostics import Diagnostics, render
from rulekit.syntax.expr import ast
from rulekit.syntax.schema.shapes import Shape, rule_file_shape
from tests.support.rule_text import SMALL_GAME, clean, edited, nodes, read_text

pytestmark = pytest.mark.usefixtures("either_parser")
seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)

PIECES = [
    *" \n\t:,-#!&*|>[]{}()'\"%@`?=.\\\xa0é“\u2028\0",
    *(": ", "- ", "\n  ", "---\n", "<<: ", "&a ", "*a", "!!", " if ", " for ", "..", "\\u", "\\U"),
    *("remove", "before", "null", "none", "all", "0", "-1", "99999999999", "me", "pile", "card"),
]
WORDS = ["remove", "", "pile", "play", "1", "true", "all", "player", "f(x)", "skip", "a b", "{me}"]
SEEDS = [
    SMALL_GAME,
    (resources.GAMES.parent / "tests" / "formats" / "rules-v1.yaml").read_text(encoding="utf-8"),
    resources.bundled_variants()["glass-eights"].read_text(encoding="utf-8"),
]


def mutated(text: str, chance: random.Random) -> str:
    for _ in range(chance.choice((1, 1, 2, 4))):
        parts = re.findall(chance.choice((r"\w+|\W", r".*\n|.+", r": .*|[^:]+|:")), text) or [""]
        at = chance.randrange(len(parts))
        new = chance.choice((chance.choice(PIECES), chance.choice(parts)))
        parts[at] = chance.choice(("", new, new + parts[at]))
        text = "".join(parts)
    return text


def generated(shape: Shape, chance: random.Random, depth: int = 0) -> Any:
    """Data that mostly follows the schema, and now and then does not."""
    if depth > 6 or chance.random() < 0.1:
        return chance.choice([*WORDS, [], {}, None, [[]], {"x": {}}])
    if "items" in shape and chance.random() < 0.5:
        return [generated(shape["items"], chance, depth + 1) for _ in range(chance.randrange(3))]
    keys = dict(shape.get("properties", {}))
    if isinstance(entry := shape.get("additionalProperties"), dict):
        keys |= dict.fromkeys(WORDS, entry)
    if not keys:
        return chance.choice(shape.get("enum", WORDS))
    chosen = chance.sample(sorted(keys), min(len(keys), chance.randint(1, 3)))
    return {key: generated(keys[key], chance, depth + 1) for key in chosen}


def generated_file(chance: random.Random) -> str:
    changes = generated(rule_file_shape(), chance)
    base = chance.choice((yaml.safe_load(SMALL_GAME), {"rulekit": 1, "extends": "kuhn-poker"}))
    return yaml.safe_dump(base | changes if isinstance(changes, dict) else changes)


def loads_or_explains(text: str) -> None:
    rules, found = read_text(text)
    assert rules is not None or any(d.severity == "error" for d in found), text
    diagnostics = Diagnostics()
    if rules is not None:
        check_rules(rules, diagnostics)
    for diagnostic in (*found, *diagnostics):
        assert 0 <= diagnostic.span.start <= len(diagnostic.span.source.text), text
        assert render(diagnostic).startswith(f"{diagnostic.severity}[")


@pytest.mark.parametrize("seed", range(len(SEEDS)))
def test_mutated_files(seed: int) -> None:
    chance = random.Random(seed)
    for _ in range(40):
        loads_or_explains(mutated(SEEDS[seed], chance))


def test_generated_files() -> None:
    chance = random.Random(0)
    for _ in range(80):
        loads_or_explains(generated_file(chance))


@seeded
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12))
def test_any_text(pieces: list[str]) -> None:
    loads_or_explains("rulekit: 1\nabout: " + "".join(pieces))


NAMES = st.from_regex(r"[xéжカ𝑥][a-zé_0-9]{0,4}", fullmatch=True)
JOINS = st.sampled_from(["and", "+", "== 'a b' or", '!= "c" or', "not in [1] or"])
GAPS = st.sampled_from([" ", "   ", "\n    ", " \n\n    ", "\t", "\xa0"])
STYLES = {
    "plain": lambda text: text,
    "anchored": lambda text: f"&a # note\n    {text}",
    "single": lambda text: "'" + text.replace("'", "''") + "'",
    "double": lambda text: '"' + text.replace('"', '\\"').replace("+", "\\x2b") + '"',
    "escaped": lambda text: '"\\t' + text.replace('"', "\\u0022").replace("\n", " \\\n") + '\\n"',
    "folded": lambda text: f">-  # a note\n    {text}",
    "literal": lambda text: f"|+\n\n    {text}\n",
}


@seeded
@given(st.sampled_from(sorted(STYLES)), NAMES, st.lists(st.tuples(GAPS, JOINS, GAPS, NAMES)))
def test_spans_cut_out_exactly_the_name(
    style: str, first: str, rest: list[tuple[str, str, str, str]]
) -> None:
    scalar = STYLES[style](first + "".join("".join(part) for part in rest[:20]))
    text = edited("Small", "Pétit 🂡") + f"  score: {scalar}\n"
    ending = clean(read_text(text)).ending
    assert ending is not None
    names = [node for node in nodes(ending.score) if isinstance(node, ast.Name)]
    assert [name.span.text for name in names] == [first, *(part[3] for part in rest[:20])]
    assert all(name.text == name.span.text for name in names)
