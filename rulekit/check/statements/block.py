"""The state of checking a list of steps, with the data flow of the move's arguments."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from rulekit.check.context import Context
from rulekit.check.expressions import typecheck
from rulekit.check.values import Binding, Reads, Scope, TypedExpr
from rulekit.check.visibility.argument_uses import Uses
from rulekit.check.visibility.control_flow import Branch
from rulekit.check.visibility.provenance import cards_behind
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.machine import Parameter
from rulekit.program.types import Kind
from rulekit.syntax.expr import ast


@dataclass
class Flows:
    """Where an action's arguments flow, by index. This decides which seats are told each one."""

    # Chosen from a hidden zone, so that the argument itself says nothing about the card.
    by_position: set[int] = field(default_factory=set)
    uses: defaultdict[int, Uses] = field(default_factory=lambda: defaultdict(Uses))
    said: set[int] = field(default_factory=set)
    # The slot of the parameter with `some`.
    set_slot: int | None = None
    # The parameter at an index, with the audience that the steps so far give it.
    parameter_so_far: Callable[[int], Parameter] = field(init=False)

    def of(self, reads: Reads) -> set[Uses]:
        return {self.uses[index] for index in reads.arguments} | reads.given


@dataclass
class StepBlock:
    """`deciders` are the arguments and given values that decide whether these steps run."""

    ctx: Context
    scope: dict[str, Binding] = field(default_factory=dict)
    flows: Flows = field(default_factory=Flows)
    deciders: frozenset[Uses] = frozenset()
    starts_turn: bool = False
    branch: Branch = field(default_factory=Branch)
    steps: list[s.Step] = field(default_factory=list)

    def inner(self, condition: Reads | None = None, scope: Scope | None = None) -> "StepBlock":
        deciders = self.deciders | self.flows.of(condition) if condition else self.deciders
        names = dict(self.scope if scope is None else scope)
        branch = self.branch
        if condition:
            branch = Branch(branch, condition, self.ctx.control_flow.now, branch.in_loop)
        return StepBlock(self.ctx, names, self.flows, deciders, self.starts_turn, branch)

    @property
    def always_runs(self) -> bool:
        return self.branch.parent is None

    def value(self, node: ast.Expr, expected: Kind | None = None) -> tuple[TypedExpr, Reads]:
        with self.ctx.watching() as reads:
            return typecheck.check(self.ctx, node, self.scope, expected), reads

    def settled(self, value: TypedExpr) -> TypedExpr:
        """Binds `value` to a slot if need be, so that later steps do not evaluate it again."""
        bound: list[tuple[int, e.Expr]] = []
        value = self.ctx.share(value, bound)
        self.steps += [s.Bind(slot, expr) for slot, expr in bound]
        return value

    def bind(self, name: ast.Name, value: TypedExpr, reads: Reads) -> None:
        named, behind = self.settled(value).named(), cards_behind(reads)
        self.ctx.note_secrecy(named.expr, reads, value.sight.faces)
        snapshot = self.settled(TypedExpr(behind, name.span)).expr if behind else None
        self.scope[name.text] = Binding(named, name.span, reads.remembered(named.expr, snapshot))

    def add_when(
        self, condition: e.Expr, then: tuple[s.Step, ...], otherwise: tuple[s.Step, ...]
    ) -> None:
        if isinstance(condition, e.Const):
            self.steps += then if condition.value else otherwise
        else:
            self.steps.append(s.When(condition, then, otherwise))
