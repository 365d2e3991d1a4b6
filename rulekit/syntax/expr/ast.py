"""The AST of expressions and steps. Every node has its source span."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from rulekit.diagnostics import Span


@dataclass(frozen=True, slots=True)
class Invalid:
    """Stands for an expression or step whose mistake has been reported already."""

    span: Span


@dataclass(frozen=True, slots=True)
class Name:
    """A word: `pile`, `hearts`, `Q`, or a card such as `10H`."""

    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class Quoted:
    """A label in quotes. It never means a zone, var or parameter."""

    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class Number:
    span: Span
    value: int


@dataclass(frozen=True, slots=True)
class Constant:
    """`true`, `false` or `none`."""

    span: Span
    value: bool | None


@dataclass(frozen=True, slots=True)
class ListDisplay:
    span: Span
    items: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Unary:
    span: Span
    operator: Literal["not", "-"]
    operand: Expr


@dataclass(frozen=True, slots=True)
class Binary:
    """`operator` is one of `+ - * // % .. == != < <= > >=`, `in` and `not in`."""

    span: Span
    operator: str
    left: Expr
    right: Expr


@dataclass(frozen=True, slots=True)
class Logical:
    span: Span
    operator: Literal["and", "or"]
    operands: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Conditional:
    span: Span
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True, slots=True)
class Attribute:
    span: Span
    subject: Expr
    name: Name


@dataclass(frozen=True, slots=True)
class Index:
    span: Span
    subject: Expr
    index: Expr


@dataclass(frozen=True, slots=True)
class Call:
    span: Span
    name: Name
    arguments: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Clause:
    """`for name in source if condition`"""

    name: Name
    source: Expr
    condition: Expr | None


@dataclass(frozen=True, slots=True)
class Generator:
    """`element for ... by key`: a call's only argument, or alone in `(...)` or `[...]`."""

    span: Span
    element: Expr
    clauses: tuple[Clause, ...]
    key: Expr | None


Expr = (
    Invalid
    | Name
    | Quoted
    | Number
    | Constant
    | ListDisplay
    | Unary
    | Binary
    | Logical
    | Conditional
    | Attribute
    | Index
    | Call
    | Generator
)


@dataclass(frozen=True, slots=True)
class Template:
    """`say` text: plain pieces, and the expressions that stood in braces."""

    span: Span
    parts: tuple[str | Expr, ...]


@dataclass(frozen=True, slots=True)
class MoveCards:
    span: Span
    cards: Expr
    zone: Expr
    under: bool
    face_up: bool | None = None


@dataclass(frozen=True, slots=True)
class DealCards:
    span: Span
    count: Expr
    source: Expr
    target: Expr
    face_up: bool | None = None


@dataclass(frozen=True, slots=True)
class Fill:
    span: Span
    target: Expr
    size: Expr
    source: Expr
    face_up: bool | None = None


@dataclass(frozen=True, slots=True)
class TurnCards:
    span: Span
    cards: Expr
    face_up: bool


@dataclass(frozen=True, slots=True)
class Shuffle:
    span: Span
    zone: Expr


@dataclass(frozen=True, slots=True)
class Show:
    span: Span
    cards: Expr
    players: Expr | None


@dataclass(frozen=True, slots=True)
class Set:
    span: Span
    target: Expr
    value: Expr


@dataclass(frozen=True, slots=True)
class Add:
    span: Span
    amount: Expr
    target: Expr


@dataclass(frozen=True, slots=True)
class Let:
    span: Span
    name: Name
    value: Expr


@dataclass(frozen=True, slots=True)
class Pick:
    span: Span
    name: Name
    source: Expr


@dataclass(frozen=True, slots=True)
class Skip:
    span: Span
    count: Expr | None


@dataclass(frozen=True, slots=True)
class GiveTurn:
    span: Span
    player: Expr


@dataclass(frozen=True, slots=True)
class Goto:
    span: Span
    phase: Name


@dataclass(frozen=True, slots=True)
class Run:
    """In `run card.on_play` the name is an attribute's, and the card is the one argument."""

    span: Span
    name: Name
    arguments: tuple[Expr, ...]
    is_attribute: bool = False


@dataclass(frozen=True, slots=True)
class Bare:
    """A step that takes no argument."""

    span: Span
    verb: Literal["reverse", "keep turn", "end game", "redeal"]


@dataclass(frozen=True, slots=True)
class If:
    span: Span
    condition: Expr
    then: tuple[Step, ...]
    otherwise: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class For:
    """`for: name in source`, which may filter with `if` and nest with more `for` clauses."""

    span: Span
    clauses: tuple[Clause, ...]
    body: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class While:
    span: Span
    condition: Expr
    body: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Say:
    span: Span
    template: Template


@dataclass(frozen=True, slots=True)
class Ask:
    """`ask` or `invite`. Each answer is a name with its arguments."""

    span: Span
    manner: Literal["ask", "together", "invite", "invite together"]
    players: Expr
    answers: tuple[Run, ...]
    otherwise: tuple[Step, ...] = ()


@dataclass(frozen=True, slots=True)
class Later:
    span: Span
    step: Step


Step = (
    Invalid
    | MoveCards
    | DealCards
    | Fill
    | TurnCards
    | Shuffle
    | Show
    | Set
    | Add
    | Let
    | Pick
    | Skip
    | GiveTurn
    | Goto
    | Run
    | Bare
    | If
    | For
    | While
    | Say
    | Ask
    | Later
)
