"""Parses a sentence. Lark gets one token at a time, so that keywords can be contextual."""

from lark import Token, Tree
from lark.exceptions import UnexpectedToken

from rulekit.syntax.expr.ast_builder import ParseItem, leaf, reduce
from rulekit.syntax.expr.grammar import literals, parser
from rulekit.syntax.expr.lexer import Lexeme
from rulekit.syntax.expr.messages import Stop
from rulekit.syntax.yaml.offsets import Offsets


def parse(start: str, words: list[Lexeme], offsets: Offsets) -> ParseItem | Stop:
    """The sentence's node, or the point at which parsing failed. Raises TooDeep."""
    reader, keywords = parser().parse_interactive(start=start), literals()
    taken: list[Token] = []
    try:
        for kind, text, begin, end in words:
            if kind == "NAME" and text in keywords and keywords[text] in reader.choices():
                kind = keywords[text]
            token = Token(kind, text, start_pos=begin, end_pos=end)
            reader.feed_token(token)
            taken.append(token)
        tree = reader.feed_eof()
    except UnexpectedToken:
        return Stop(start, words, len(taken), offsets, _expected(start, taken))
    return _built(tree, offsets)


def _built(root: Tree[Token] | Token, offsets: Offsets) -> ParseItem:
    """Bottom up and without recursion, since the depth is not yet known to be within its limit."""
    order, pending = [], [root]
    while pending:
        order.append(node := pending.pop())
        if isinstance(node, Tree):
            pending += node.children
    pieces: list[ParseItem] = []
    for node in reversed(order):
        if isinstance(node, Tree):
            first = len(pieces) - len(node.children)
            pieces[first:] = [reduce(node.data, pieces[first:])]
        else:
            span = offsets.span(node.start_pos or 0, node.end_pos or 0)
            pieces.append(leaf(node.type, node.value, span))
    return pieces[0]


def _expected(start: str, taken: list[Token]) -> frozenset[str]:
    """The keywords, signs and other terminals that could follow those taken."""
    reader = parser().parse_interactive(start=start)
    for token in taken:
        reader.feed_token(token)
    texts = {kind: text for text, kind in literals().items()}
    return frozenset(texts.get(kind, kind) for kind in reader.accepts())
