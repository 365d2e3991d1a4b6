"""Checked expressions. Definitions are inlined, and options and the player count are folded in.

Operands are evaluated left to right. An operand is never none unless its node says so. Only
a node that holds a `Fault` can fail, and only `Charge` has a side effect.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from rulekit import limits
from rulekit.diagnostics import Diagnostic, Span
from rulekit.errors import RuleError
from rulekit.program.node import node
from rulekit.program.types import ListOf, Scalar, Type


@dataclass(frozen=True, slots=True)
class Fault:
    """A rule error that may happen at one place. Both engines report it with `error()`."""

    code: str
    message: str
    span: Span
    hint: str | None = None

    def error(self) -> RuleError:
        return RuleError(Diagnostic("error", self.code, self.message, self.span, self.hint))


@node()
class Const:
    type: Scalar
    value: int


@node()
class Local:
    """Reads a slot. A slot is bound at one place in the program, and read only in its scope."""

    type: Type
    slot: int


@node("value", "body")
class Let:
    type: Type
    slot: int
    value: Expr
    body: Expr


@node(reads_state=True)
class Register:
    """`direction` is 1 or -1."""

    type: Scalar
    name: Literal["player", "turns", "direction", "moves_made"]


@node("seat", reads_state=True, loops=True)
class NextSeat:
    """The first seat after `seat`, in the direction of play, that is in for the current phase.

    Seats are asked one by one, `seat` itself last. If all sit out it is `seat`. It evaluates
    the current phase's `sits_out`, which may fail.
    """

    type: Scalar
    seat: Expr


@node("index", reads_state=True)
class Cell:
    """Reads a var cell. `index` is an int: an index into Program.cells."""

    type: Scalar
    index: Expr


@node("card", "column", reads_state=True)
class CardVar:
    """Reads a var on a card. `column` is an index into CardVars.columns.

    With a fault, it fails unless the `player` register sees the zone where the card lies.
    """

    type: Scalar
    card: Expr
    column: Expr
    fault: Fault | None = None


@node("card", reads_state=True)
class Lies:
    """Whether all see the card's face or, if not `face_up`, no player does. None gives false."""

    type: Scalar
    card: Expr
    face_up: bool


@node("card", reads_state=True)
class ZoneOf:
    """The zone in which a card lies. No move's legality depends on one."""

    type: Scalar
    card: Expr


@node("index")
class Lookup:
    """`table[index]`, where `index` may be none and then gives none. Entries may be NONE.

    This is how a card gives its face, rank and suit.
    """

    type: Scalar
    table: tuple[int, ...]
    index: Expr


@node("left", "right")
class Arithmetic:
    """Works on the ints of any kind, so it also computes seats, zones and cell indexes.

    `//` and `%` floor, as in Python. With a fault, it fails on a zero divisor or a result
    outside MIN_INT..MAX_INT; without one, neither can happen.
    """

    type: Scalar
    operator: Literal["+", "-", "*", "//", "%", "min", "max"]
    left: Expr
    right: Expr
    fault: Fault | None


@node("left", "right")
class Compare:
    """Compares two scalars. Only `==` and `!=` may meet none, which equals itself."""

    type: Scalar
    operator: Literal["==", "!=", "<", "<=", ">", ">="]
    left: Expr
    right: Expr


@node("operand")
class Not:
    type: Scalar
    operand: Expr


@node("operands")
class Logical:
    """Short-circuits over two or more bools."""

    type: Scalar
    operator: Literal["and", "or"]
    operands: tuple[Expr, ...]


@node("condition", "then", "otherwise")
class If:
    type: Type
    condition: Expr
    then: Expr
    otherwise: Expr


@node("operand")
class Ensure:
    """`operand`, which may be none; it fails unless the value belongs to `type`."""

    type: Scalar
    operand: Expr
    fault: Fault


@node("operand")
class Cast:
    """The same int under another type, which the checker has shown that it belongs to."""

    type: Scalar
    operand: Expr


@node("when", "value", "refusal")
class Row:
    """`rule` is an index into Program.rules. Only rows in `Check.worded` have a `refusal`."""

    rule: int
    when: Expr
    value: Expr
    refusal: Template = ()


@node("rows")
class Table:
    """Tries the rows from last to first; the first `when` that holds fires its rule and decides.

    The `when` of `rows[0]` is constant true.
    """

    type: Type
    rows: tuple[Row, ...]


@node(reads_state=True)
class Charge:
    """Spends `amount` of WORK_PER_MOVE and is true; it fails once more than that is spent.

    Only loops whose worst case is large have one. The count starts from zero for a move's
    steps, for a listing of the legal moves, for the advice on a listing, and for any other
    expression that is evaluated alone.
    """

    type: Scalar
    amount: int
    fault: Fault


@node("zone", reads_state=True)
class Cards:
    """A snapshot of a zone, bottom first. A sorted zone is by face, card vars and card number."""

    type: ListOf
    zone: Expr


@node("place", reads_state=True, loops=True)
class Known:
    """The faces, ascending, that the view of `me` has for a zone or for a list of cards.

    Of a list it has only the cards whose places `me` knows. Only advice and labels have one.
    """

    type: ListOf
    place: Expr


@node("items")
class Items:
    """A list of the given scalars, any of which may be none."""

    type: ListOf
    items: tuple[Expr, ...]


@node("low", "high")
class Range:
    """`low` to `high` inclusive. With a fault, it fails if longer than LIST_LENGTH."""

    type: ListOf
    low: Expr
    high: Expr
    fault: Fault | None


@node("left", "right")
class Concat:
    """With a fault, it fails if longer than LIST_LENGTH."""

    type: ListOf
    left: Expr
    right: Expr
    fault: Fault | None


@node("left", "right", loops=True)
class Difference:
    """`left` in its order, less the first equal item for each item of `right`.

    If `left` is cards, `right` is cards or faces. Its cards take themselves away first; then those
    that `left` lacked, or its faces, each take away the first card with that face.
    """

    type: ListOf
    left: Expr
    right: Expr


@node("items", "count")
class Slice:
    """Takes or drops `count` items at one end. `count` is clamped to 0..length."""

    type: ListOf
    operator: Literal["take", "drop", "take_last", "drop_last"]
    items: Expr
    count: Expr


@node("items")
class Reversed:
    type: ListOf
    items: Expr


@node("items", loops=True)
class Distinct:
    """The first item of each value, in order. Cards are told apart by their faces."""

    type: ListOf
    items: Expr


@node("items")
class Size:
    type: Scalar
    items: Expr


@node("items", "index")
class Item:
    """`items[index]`. A negative index counts from the end; past either end it is none."""

    type: Scalar
    items: Expr
    index: Expr


@node("value", "items", loops=True)
class Find:
    """The index of the first item equal to `value`, or none. Either may be none."""

    type: Scalar
    value: Expr
    items: Expr


@node("items")
class Each:
    """Binds `slot` to each item of a list, which is evaluated once."""

    slot: int
    items: Expr


@node("items", "sizes")
class EachSubset:
    """Binds `slot` to sublists of `items`: for each of `sizes`, in itertools.combinations order.

    A size below 0 or above the length gives nothing.
    """

    slot: int
    items: Expr
    sizes: Expr


@node("items", "step")
class EachBestGroup:
    """Binds `slot` to each of the groups that share no card and together are worth the most.

    `items` lists the candidates end to end: each is its worth, its size and its cards. One that is
    empty or worth less than 1 is ignored. The search is depth first, takes a group before it
    leaves it out, and keeps the first of equal totals. It turns back when all later candidates
    together could not beat the best so far. `step` is a `Charge`, evaluated before each candidate
    that it considers and each turning back.
    """

    slot: int
    items: Expr
    step: Expr


@node("condition")
class Only:
    condition: Expr


Clause = Each | EachSubset | EachBestGroup | Only
Reducer = Literal["list", "sorted", "sum", "any", "all", "first", "last", "min", "max"]


@node("clauses", "element", "key", loops=True)
class Fold:
    """Runs the clauses as nested loops, and reduces the value of `element` in each round.

    `any`, `all` and `first` stop as soon as they know. `min`, `max` and `sorted` order by `key`,
    which is evaluated after `element`, or by the element if there is none; ties keep the earlier
    round. `first`, `last`, `min` and `max` of no rounds are none. An element may be none unless
    it is summed or ordered by. With a fault, `sum` fails when a partial sum overflows, and
    `list` and `sorted` fail on the element after the LIST_LENGTH-th.

    A key may be a list without none: the first difference decides, and a prefix comes first.
    The element of `min` or `max` with a key may be a list, and then no rounds give the empty list.
    """

    type: Type
    reducer: Reducer
    clauses: tuple[Clause, ...]
    element: Expr
    key: Expr | None
    fault: Fault | None


ScalarExpr = (
    Const
    | Register
    | NextSeat
    | Cell
    | CardVar
    | Lies
    | ZoneOf
    | Lookup
    | Arithmetic
    | Compare
    | Not
    | Logical
    | Ensure
    | Cast
    | Charge
    | Size
    | Item
    | Find
)
ListExpr = Cards | Known | Items | Range | Concat | Difference | Slice | Reversed | Distinct
Expr = ScalarExpr | ListExpr | Local | Let | If | Table | Fold
# A sentence with the values that it quotes. No engine runs one.
Template = tuple[str | Expr, ...]


def constant_items(items: Expr) -> list[int] | None:
    """The items of a list, if they are known."""
    match items:
        case Items(items=listed) if all(isinstance(item, Const) for item in listed):
            return [item.value for item in listed if isinstance(item, Const)]
        case Range(low=Const(value=low), high=Const(value=high)):
            return list(range(low, high + 1)) if high - low < limits.LIST_LENGTH else None
    return None
