"""What is known about a node without running it."""

from dataclasses import dataclass

from rulekit.program import Program, expr
from rulekit.program.node import DECLARED
from rulekit.program.traverse import Node, children, descendants
from rulekit.program.types import NONE, Kind, ListOf, Scalar


@dataclass(frozen=True, slots=True)
class Summary:
    """Facts about a node and everything in it.

    - `reads`: the slots that it reads but does not bind.
    - `reads_state`: its value is not known until a game is under way.
    - `fails`: it may raise a rule error.
    - `counts`: how often it runs can be seen, as it charges work or fires a counted rule.
    - `guarded`: it relies on a condition around it, so it may not run ahead of that.
    - `binds`: it binds a slot, so a copy of it would need slots of its own.
    """

    reads: frozenset[int]
    reads_state: bool
    fails: bool
    counts: bool
    guarded: bool
    binds: bool
    loops: bool
    size: int
    depth: int

    @property
    def pure(self) -> bool:
        """Whether an expression can be dropped, repeated or delayed without anyone knowing."""
        return not (self.fails or self.counts)

    @property
    def movable(self) -> bool:
        """Whether it can also be run where it would not have been."""
        return self.pure and not self.guarded


class Facts:
    """Call it with a node for its summary. Each node is summed up once.

    `NextSeat` runs a phase's `sits_out`. Without a program to look that up in, it may fail.
    """

    def __init__(self, program: Program | None = None, counting: bool = False) -> None:
        self.counting = counting
        # Holding the node keeps its id from being reused.
        self._known: dict[int, tuple[Node, Summary]] = {}
        self._seating_fails, self._seating_counts = program is None, False
        seating = [self(p.sits_out.value) for p in program.phases if p.sits_out] if program else []
        self._seating_fails |= any(summary.fails for summary in seating)
        self._seating_counts |= any(summary.counts for summary in seating)

    def __call__(self, node: Node) -> Summary:
        known = self._known.get(id(node))
        if known is None:
            known = self._known[id(node)] = (node, self._sum_up(node))
        return known[1]

    def _sum_up(self, node: Node) -> Summary:
        _, reads_state, loops = DECLARED[type(node)]
        reads = {node.slot} if isinstance(node, expr.Local) else set()
        fails = getattr(node, "fault", None) is not None
        counts = isinstance(node, expr.Charge) or (self.counting and isinstance(node, expr.Table))
        guarded = isinstance(node, expr.Cast) and not fits(node.operand, node.type)
        binds = hasattr(node, "slot") and not reads
        if isinstance(node, expr.NextSeat):
            fails, counts = self._seating_fails, self._seating_counts
        if isinstance(node, expr.Distinct | expr.Difference):
            # Telling cards apart takes the deck.
            reads_state = node.type.item.kind is Kind.CARD
        size = depth = 0
        bound = [node.slot] if isinstance(node, expr.Let) else []
        for child in children(node):
            inner = self(child)
            reads |= inner.reads
            reads_state |= inner.reads_state
            fails |= inner.fails
            counts |= inner.counts
            guarded |= inner.guarded
            binds |= inner.binds
            loops |= inner.loops
            size += inner.size
            depth = max(depth, inner.depth)
            # A clause or a step binds its slot for the siblings that follow it.
            if hasattr(child, "slot") and not isinstance(child, expr.Let | expr.Local):
                bound.append(child.slot)
        free = frozenset(reads.difference(bound))
        return Summary(free, reads_state, fails, counts, guarded, binds, loops, size + 1, depth + 1)


def reads_knowledge(program: Program) -> bool:
    """Whether any advice asks what a seat knows, so that whatever plays by it must keep track."""
    advice = (action.advice for action in program.actions)
    return any(isinstance(node, expr.Known) for node in descendants(*advice))


def scalar_type(node: expr.Expr) -> Scalar:
    """The type of an expression that is known not to be a list."""
    assert isinstance(node.type, Scalar)
    return node.type


def list_type(node: expr.Expr) -> ListOf:
    assert isinstance(node.type, ListOf)
    return node.type


def fits(node: expr.Expr, wanted: Scalar) -> bool:
    """Whether every value that a scalar expression can have belongs to a type."""
    given = scalar_type(node)
    if given.optional and not wanted.optional:
        return False
    return given.low > given.high or (wanted.low <= given.low and given.high <= wanted.high)


def belongs(value: int, wanted: Scalar) -> bool:
    return wanted.optional if value == NONE else wanted.low <= value <= wanted.high


def value_count(kind: Scalar) -> int:
    return max(0, kind.high - kind.low + 1) + kind.optional


def values_of(kind: Scalar) -> list[int]:
    """Every value of a type in ascending order, but none last."""
    return [*range(kind.low, kind.high + 1), *[NONE] * kind.optional]
