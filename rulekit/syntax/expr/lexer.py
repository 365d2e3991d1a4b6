"""Splits a sentence into the grammar's terminals."""

import re
from functools import cache
from typing import NamedTuple

from rulekit.syntax.expr.grammar import literals, patterns

RESERVED = frozenset(("and", "or", "not", "in", "if", "else", "for"))

_TEMPLATE_TEXT = re.compile(r"(?:[^{}]|\{\{|\}\})+")
# Signs of other languages are kept whole, so that a message can name them.
_FOREIGN = r"===|!==|=>|=<|<>|->|\*\*|\+\+|[-+*/]=|&&|\|\||\.\.\."


class Lexeme(NamedTuple):
    """`kind` is a terminal of the grammar, or `UNKNOWN`. An unreserved keyword is a `NAME`."""

    kind: str
    text: str
    start: int
    end: int


@cache
def _scanner() -> re.Pattern[str]:
    signs = sorted((s for s in literals() if not s.isalpha()), key=len, reverse=True)
    groups = {
        "FOREIGN": _FOREIGN,
        **{kind: patterns()[kind] for kind in ("SPACE", "NAME", "QUOTED", "COMPARE", "MULTIPLY")},
        "SIGN": "|".join(map(re.escape, signs)),
        "UNKNOWN": "(?s:.)",
    }
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in groups.items()))


@cache
def _special_names() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{k}>{patterns()[k]})" for k in ("NUMBER", "CONSTANT")))


def words(text: str, *, template: bool = False) -> list[Lexeme]:
    """Never fails: what the grammar has no terminal for is `UNKNOWN`."""
    scan, special = _scanner().match, _special_names().fullmatch
    found: list[Lexeme] = []
    position, in_text = 0, template
    while position < len(text):
        match = (in_text and _TEMPLATE_TEXT.match(text, position)) or scan(text, position)
        assert match is not None
        kind, word, start, position = match.lastgroup or "TEXT", match[0], position, match.end()
        if kind == "SPACE":
            continue
        if kind == "SIGN" or (kind == "NAME" and word in RESERVED):
            kind = literals()[word]
            if template and word in "{}":
                in_text = word == "}"
        elif kind == "NAME" and (other := special(word)):
            kind = str(other.lastgroup)
        found.append(Lexeme("UNKNOWN" if kind == "FOREIGN" else kind, word, start, position))
    return found
