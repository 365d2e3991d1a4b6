"""Makes an AST node for each rule of the grammar."""

import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple

from rulekit import limits
from rulekit.diagnostics import Span
from rulekit.syntax.expr import ast


class TooDeep(Exception):
    """An expression nests deeper than the limit."""


class ParseItem(NamedTuple):
    """A node, or the text of a keyword or sign. `span` includes any brackets around it."""

    value: Any
    span: Span
    depth: int


def leaf(kind: str, text: str, span: Span) -> ParseItem:
    value: object = text
    if kind == "NAME":
        value = ast.Name(span, unicodedata.normalize("NFC", text))
    elif kind == "NUMBER":
        value = ast.Number(span, int(text))
    elif kind == "QUOTED":
        value = ast.Quoted(span, unicodedata.normalize("NFC", text[1:-1]))
    elif kind == "CONSTANT":
        value = ast.Constant(span, {"true": True, "false": False, "none": None}[text.lower()])
    elif kind == "TEXT":
        value = [text.replace("{{", "{").replace("}}", "}")]
    return ParseItem(value, span, 1)


def _loop(span: Span, name: ast.Name, _: str, source: ast.Expr, *rest: Any) -> Any:
    condition = next((part for part in rest if not isinstance(part, tuple)), None)
    more = next((part for part in rest if isinstance(part, tuple)), ())
    return (ast.Clause(name, source, condition), *more)


def _template(span: Span, *parts: Any) -> ast.Template:
    pieces = (
        part[0] if isinstance(part, list) else part for part in parts if part not in ("{", "}")
    )
    return ast.Template(span, tuple(pieces))


def asking(span: Span, verb: str, question: Any) -> ast.Ask:
    players, together, answers = question
    if verb == "invite":
        return ast.Ask(span, "invite together" if together else "invite", players, answers)
    return ast.Ask(span, "together" if together else "ask", players, answers)


def _inside(parts: tuple[Any, ...]) -> Any:
    """The children between two brackets. There may be none, and no brackets."""
    return parts[1] if len(parts) == 3 else ()


# Each takes the span and every child of its rule, keywords and signs included.
_MAKERS: dict[str, Callable[..., object]] = {
    "conditional": lambda s, a, _, c, __, b: ast.Conditional(s, c, a, b),
    "logical": lambda s, *parts: ast.Logical(s, parts[1], parts[::2]),
    "unary": ast.Unary,
    "binary": lambda s, left, operator, right: ast.Binary(s, operator, left, right),
    "not_in": lambda s, left, _, __, right: ast.Binary(s, "not in", left, right),
    "attribute": lambda s, subject, _, name: ast.Attribute(s, subject, name),
    "index": lambda s, subject, _, index, __: ast.Index(s, subject, index),
    "call": lambda s, name, *rest: ast.Call(s, name, _inside(rest)),
    "group": lambda s, _, inner, __: inner,
    "list": lambda s, *parts: ast.ListDisplay(s, _inside(parts)),
    "separated": lambda s, *parts: parts[::2],
    "generator": lambda s, x, clauses, _=None, key=None: ast.Generator(s, x, clauses, key),
    "clauses": lambda s, *clauses: clauses,
    "clause": lambda s, _, name, __, source, only=None: ast.Clause(name, source, only),
    "filter": lambda s, _, condition: condition,
    "loop": _loop,
    "signature": lambda s, name, *rest: (name, _inside(rest)),
    "template": _template,
    "move": lambda s, _, cards, to, zone, *up: ast.MoveCards(s, cards, zone, to == "under", *up),
    "deal": lambda s, *parts: ast.DealCards(s, *parts[1:6:2], *parts[6:]),
    "fill": lambda s, *parts: ast.Fill(s, *parts[1:6:2], *parts[6:]),
    "turn": lambda s, _, cards, face_up: ast.TurnCards(s, cards, face_up),
    "facing": lambda s, _, way: way == "up",
    "shuffle": lambda s, _, zone: ast.Shuffle(s, zone),
    "show": lambda s, _, cards, __=None, players=None: ast.Show(s, cards, players),
    "set": lambda s, *parts: ast.Set(s, *parts[1::2]),
    "add": lambda s, *parts: ast.Add(s, *parts[1::2]),
    "let": lambda s, *parts: ast.Let(s, *parts[1::2]),
    "pick": lambda s, *parts: ast.Pick(s, *parts[1::2]),
    "skip": lambda s, _, count=None: ast.Skip(s, count),
    "give_turn": lambda s, *parts: ast.GiveTurn(s, parts[-1]),
    "goto": lambda s, _, phase: ast.Goto(s, phase),
    "run": lambda s, _, name, *rest: ast.Run(s, name, _inside(rest)),
    "run_attribute": lambda s, _, card, __, name: ast.Run(s, name, (card,), is_attribute=True),
    "question": lambda s, players, word, *rest: (players, word == "together", rest[-1]),
    "answer": lambda s, name, *rest: ast.Run(s, name, _inside(rest)),
    "ask": asking,
    "later": lambda s, _, step: ast.Later(s, step),
    "bare": lambda s, *parts: ast.Bare(s, " ".join(parts)),  # type: ignore[arg-type]
}
_NESTING = frozenset(
    ("conditional", "logical", "unary", "binary", "not_in", "attribute", "index")
) | {"call", "group", "list", "generator", "later"}


def reduce(rule: str, pieces: list[ParseItem]) -> ParseItem:
    """The node for a rule. Raises TooDeep."""
    first = pieces[0].span
    span = Span(first.source, first.start, pieces[-1].span.end)
    depth = max([piece.depth for piece in pieces]) + (rule in _NESTING)
    if depth > limits.EXPRESSION_DEPTH:
        raise TooDeep
    return ParseItem(_MAKERS[rule](span, *[piece.value for piece in pieces]), span, depth)
