"""Tools that the passes share."""

from collections.abc import Callable, Mapping
from typing import Any

from rulekit.program import Program, expr
from rulekit.program.expr import Expr
from rulekit.program.facts import Facts
from rulekit.program.traverse import N, Node, children, rebuild
from rulekit.program.types import BOOL, NONE, Scalar

TRUE = expr.Const(BOOL, 1)
FALSE = expr.Const(BOOL, 0)

# No rewrite makes a subtree deeper than this, which keeps the engines' recursion in bounds.
DEEPEST = 48
# How many steps of compile-time evaluation one program may spend on tables.
_TABLE_BUDGET = 2_000_000


class PassContext:
    """The state that all passes over one program share."""

    def __init__(
        self, program: Program, counting: bool, knowledge: bool, events: bool = False
    ) -> None:
        self.facts = Facts(program, counting)
        self.counting, self.knowledge, self.events = counting, knowledge, events
        self.slot_count = program.slot_count
        self.table_budget = _TABLE_BUDGET

    def new_slot(self) -> int:
        self.slot_count += 1
        return self.slot_count - 1


def constant(like: Scalar, value: int) -> expr.Const:
    if value == NONE:
        return expr.Const(Scalar(like.kind, 0, -1, optional=True), value)
    return expr.Const(Scalar(like.kind, value, value), int(value))


def is_trivial(node: Expr) -> bool:
    """Whether reading it again costs no more than reading a slot."""
    match node:
        case expr.Cast():
            return is_trivial(node.operand)
        case expr.Lookup(index=inner):
            return isinstance(inner, expr.Local | expr.Register)
    return isinstance(node, expr.Const | expr.Local | expr.Register)


def substitute(
    facts: Facts, node: N, values: Mapping[int, Expr], then: Callable[[Any], Any] = lambda it: it
) -> N:
    """`node` with expressions in place of some slots. `then` is applied to each new node."""

    def visit(part: Any) -> Any:
        if facts(part).reads.isdisjoint(values):
            return part
        return values[part.slot] if isinstance(part, expr.Local) else then(rebuild(part, visit))

    result: N = visit(node)
    return result


def read_once(facts: Facts, node: Node, slot: int) -> bool:
    """Whether a slot is read at just one place, and that is not inside a loop."""
    while not isinstance(node, expr.Local):
        readers = [child for child in children(node) if slot in facts(child).reads]
        if len(readers) != 1:
            return False
        if isinstance(node, expr.Fold) and readers[0] is not node.clauses[0]:
            return False
        node = readers[0]
    return True
