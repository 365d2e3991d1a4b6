"""Runs the LALR tables over a sentence's words. It never recurses, and takes linear time."""

from typing import Any

from rulekit.syntax.building import Piece, leaf, reduce
from rulekit.syntax.offsets import Offsets
from rulekit.syntax.sentence_errors import Stop
from rulekit.syntax.tables import tables
from rulekit.syntax.tokens import Word

_END = "$END"


def run(start: str, words: list[Word], offsets: Offsets) -> Piece | Stop:
    """The sentence's node, or where it stopped making sense. Raises TooDeep."""
    states, literals = tables()["states"], tables()["literals"]
    stack = [tables()["starts"][start]]
    values: list[Any] = []
    kinds: list[str] = []
    for kind, text, begin, end in words:
        # A word is a keyword only where the parser can take that keyword.
        if kind == "NAME" and literals.get(text) in states[stack[-1]]:
            kind = literals[text]
        if not _take(kind, start, stack, values):
            break
        values.append(leaf(kind, text, offsets.span(begin, end)))
        kinds.append(kind)
    else:
        if _take(_END, start, stack, values):
            piece: Piece = values[0]
            return piece
    return Stop(start, words, len(kinds), offsets, _expected(start, kinds))


def _take(kind: str, start: str, stack: list[int], values: list[Any] | None) -> bool:
    """Reduces until `kind` can be shifted, and shifts it. False if it cannot come next."""
    made = tables()
    states, rules = made["states"], made["rules"]
    while (action := states[stack[-1]].get(kind)) is not None:
        if action >= 0:
            stack.append(action)
            return True
        symbol, length, node = rules[~action]
        if node and values is not None:
            values[-length:] = [reduce(node, values[-length:])]
        del stack[-length:]
        stack.append(states[stack[-1]][symbol])
        if kind == _END and stack[-1] == made["ends"][start]:
            return True
    return False


def _expected(start: str, taken: list[str]) -> frozenset[str]:
    """The keywords, signs and other terminals that could follow those taken."""
    stack = [tables()["starts"][start]]
    for kind in taken:
        _take(kind, start, stack, None)
    texts = {kind: text for text, kind in tables()["literals"].items()}
    terminals = (*texts, *tables()["patterns"], _END)
    return frozenset(texts.get(k, k) for k in terminals if _take(k, start, stack.copy(), None))
