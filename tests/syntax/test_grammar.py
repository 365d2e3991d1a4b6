"""The grammar has no conflicts, reserves few words, and groups operators as documented."""

import pytest
from lark import Lark

from rulekit.diagnostics import Diagnostics, Source, Span
from rulekit.syntax.expr import ast, grammar
from rulekit.syntax.expr.lexer import RESERVED
from rulekit.syntax.expr.sentences import Sentences
from rulekit.syntax.yaml.tree import ScalarNode
from tests.support.rule_text import meaning

GRAMMAR = grammar.GRAMMAR_FILE.read_text(encoding="utf-8")
KEYWORDS = sorted(w for w in grammar.literals() if w.isalpha() and w not in RESERVED)


def parsed(kind: str, text: str) -> object:
    diagnostics = Diagnostics()
    scalar = ScalarNode(Span(Source("test", text), 0, len(text)), text)
    node = getattr(Sentences(diagnostics), kind)(scalar)
    assert not list(diagnostics)
    return node


def test_the_grammar_is_strictly_lalr() -> None:
    parser = Lark(GRAMMAR, parser="lalr", start=grammar.STARTS, strict=True)
    assert parser.parse("move take(pile, 2) to me.hand", start="step").data == "move"


@pytest.mark.parametrize(
    ("text", "grouped"),
    [
        ("a or b and not c == d", "a or (b and (not (c == d)))"),
        ("a if b else c if d else e", "a if b else (c if d else e)"),
        ("a in 1..n + 1", "a in (1..(n + 1))"),
        ("a - b - c * -d % e", "(a - b) - ((c * (-d)) % e)"),
        ("-a.b[0].c", "-(((a.b)[0]).c)"),
        ("not a not in b", "not (a not in b)"),
        ("f(x for x in a if b for y in c by -x)", "f([x for x in (a) if (b) for y in c by (-x)])"),
        ("[True, None, f(a,),]", "[true, none, f(a)]"),
    ],
)  # fmt: skip
def test_precedence(text: str, grouped: str) -> None:
    assert meaning(parsed("expression", text)) == meaning(parsed("expression", grouped))


@pytest.mark.parametrize("word", [*KEYWORDS, "10H", "total", "order", "format", "Q♠"])
def test_a_step_word_is_a_name_wherever_the_grammar_can_tell(word: str) -> None:
    name = ("Name", word)
    assert meaning(parsed("step", f"move {word} to {word}")) == (
        "MoveCards",
        name,
        name,
        False,
        None,
    )
    assert meaning(parsed("step", f"deal {word} from {word} to {word}")) == (
        "DealCards",
        *[name] * 3,
        None,
    )
    assert meaning(parsed("step", f"turn {word} face up")) == ("TurnCards", name, True)
    assert meaning(parsed("step", f"run {word}({word})")) == ("Run", name, [name], False)
    assert meaning(parsed("step", f"run {word}.{word}")) == ("Run", name, [name], True)
    assert meaning(parsed("step", f"skip {word}.{word}")) == ("Skip", ("Attribute", name, name))
    assert meaning(parsed("expression", f"[{word} for {word} in {word} by {word}]")) == (
        ("Generator", name, [("Clause", name, name, None)], name)
    )


def test_a_loop_filters_and_nests() -> None:
    a, b, c = (("Name", text) for text in "abc")
    assert meaning(parsed("loop", "a in b if c for c in a")) == [
        ("Clause", a, b, c),
        ("Clause", c, a, None),
    ]


def test_a_template_keeps_its_text_and_doubled_braces() -> None:
    template = parsed("template", "{{{me}}} can't (yet) take { '}' }!")
    assert isinstance(template, ast.Template)
    assert meaning(template.parts) == [
        "{",
        ("Name", "me"),
        "} can't (yet) take ",
        ("Quoted", "}"),
        "!",
    ]
