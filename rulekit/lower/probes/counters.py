"""Hands out counters, and writes the expressions and steps that use them."""

from rulekit import limits
from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.values import item_of
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.pauses import HiddenCell
from rulekit.program.types import INT, Kind, Scalar

# No game counts anything this often, so adding two counts needs no check.
_COUNT = Scalar(Kind.INT, 0, limits.MAX_INT // 2)


def when(condition: e.Expr, *steps: s.Step) -> s.Step:
    return s.When(condition, steps, ())


class Counters:
    """A counter goes by its place among the counters: an int, or an expression for one."""

    def __init__(self, ctx: Context, program: Program) -> None:
        self.ctx, self.program = ctx, program
        self._first, self._count = len(program.cells) + len(program.hidden_cells), 0

    def reserve(self, count: int) -> int:
        self._count += count
        return self._count - count

    def cells(self) -> tuple[HiddenCell, ...]:
        return (HiddenCell("counter", INT),) * self._count

    def plus(
        self, left: e.Expr | int, right: e.Expr | int, operator: build.ArithmeticOperator = "+"
    ) -> e.Expr:
        one, other = (build.number(x) if isinstance(x, int) else x for x in (left, right))
        return build.arithmetic(operator, one, other, self.ctx.rules.span)

    def in_row(self, first: int, seat: e.Expr, width: int) -> e.Expr:
        """The counter that is to `seat` what `first` is to seat 0."""
        return self.plus(self.plus(build.cast(seat, Kind.INT), width, "*"), first)

    def get(self, counter: e.Expr | int, type_: Scalar = _COUNT) -> e.Expr:
        return e.Cell(type_, self.plus(counter, self._first))

    def set(self, counter: e.Expr | int, value: e.Expr) -> s.Step:
        return s.Assign(self.plus(counter, self._first), value)

    def add(self, counter: e.Expr | int, amount: e.Expr | int = 1) -> s.Step:
        return self.set(counter, self.plus(self.get(counter), amount))

    def each(self, items: e.Expr) -> tuple[tuple[e.Clause, ...], e.Expr]:
        """The clauses of a loop over a list or one value, less none, and the item in each round."""
        listed = build.items([items]) if isinstance(items.type, Scalar) else items
        item = self.ctx.new_local(item_of(listed.type))
        clauses = e.Each(item.slot, listed), e.Only(build.is_some(item))
        present = e.Cast(item_of(item.type).required(), item)
        return (clauses, present) if item_of(item.type).optional else (clauses[:1], item)
