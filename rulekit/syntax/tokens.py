"""The grammar's parser, and the words and signs of a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from lark import Lark
from lark.lexer import Lexer

from rulekit import resources
from rulekit.syntax.building import NodeBuilder

STARTS = ["expression", "item", "step", "loop", "signature", "template"]
RESERVED = frozenset(("and", "or", "not", "in", "if", "else", "for"))

_TEMPLATE_TEXT = re.compile(r"(?:[^{}]|\{\{|\}\})+")
# Signs of other languages are kept whole, so that a message can name them.
_FOREIGN = r"===|!==|=>|=<|<>|->|\*\*|\+\+|[-+*/]=|&&|\|\||\.\.\."


class Word(NamedTuple):
    """`kind` is a terminal of the grammar, or `UNKNOWN`. Keywords come as `NAME` at first."""

    kind: str
    text: str
    start: int
    end: int


class _NoLexer(Lexer):
    """Words are fed to the parser one by one, so Lark need not spend time on building a lexer."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, *arguments: Any) -> Iterator[Any]:
        return iter(())


@dataclass(frozen=True, slots=True)
class Grammar:
    """`literals` names the terminal of each keyword and sign."""

    parser: Lark
    literals: dict[str, str]
    patterns: dict[str, re.Pattern[str]]
    scanner: re.Pattern[str]


@cache
def grammar() -> Grammar:
    parser = Lark(
        (resources.GRAMMAR / "rulekit.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer=_NoLexer,
        start=STARTS,
        keep_all_tokens=True,
        maybe_placeholders=False,
        transformer=NodeBuilder(),
    )
    literals = {t.pattern.value: t.name for t in parser.terminals if t.pattern.type == "str"}
    regexes = {t.name: t.pattern.value for t in parser.terminals if t.pattern.type == "re"}
    signs = sorted((text for text in literals if not text.isalpha()), key=len, reverse=True)
    scanner = "|".join(
        [
            f"(?P<FOREIGN>{_FOREIGN})",
            *(f"(?P<{k}>{regexes[k]})" for k in ("SPACE", "NAME", "QUOTED", "COMPARE", "MULTIPLY")),
            f"(?P<SIGN>{'|'.join(map(re.escape, signs))})",
            "(?P<UNKNOWN>(?s:.))",
        ]
    )
    patterns = {kind: re.compile(regexes[kind]) for kind in ("NUMBER", "CONSTANT")}
    return Grammar(parser, literals, patterns, re.compile(scanner))


def words(text: str, *, template: bool = False) -> list[Word]:
    """Never fails: what the grammar has no terminal for is `UNKNOWN`."""
    rules = grammar()
    found: list[Word] = []
    position, in_text = 0, template
    while position < len(text):
        if in_text and (match := _TEMPLATE_TEXT.match(text, position)):
            kind = "TEXT"
        else:
            match = rules.scanner.match(text, position)
            assert match is not None and match.lastgroup is not None
            kind = _kind(match.lastgroup, match[0], rules)
            if template and match[0] in ("{", "}"):
                in_text = match[0] == "}"
        position = match.end()
        if kind != "SPACE":
            found.append(Word(kind, match[0], match.start(), position))
    return found


def _kind(group: str, text: str, rules: Grammar) -> str:
    if group == "SIGN" or text in RESERVED:
        return rules.literals[text]
    if group == "NAME":
        for kind, pattern in rules.patterns.items():
            if pattern.fullmatch(text):
                return kind
    return "UNKNOWN" if group == "FOREIGN" else group
