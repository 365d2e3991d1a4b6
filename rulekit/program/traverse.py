"""Visiting and rebuilding nodes, and the roots at which they hang in a Program."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, TypeVar, get_args

from rulekit.program import expr, steps
from rulekit.program.expr import Expr
from rulekit.program.machine import Action, Check, Ending, Pauses, Phase, Probes, Program, SeatExpr
from rulekit.program.node import DECLARED
from rulekit.program.steps import Block

Node = Expr | expr.Clause | expr.Row | steps.Step | steps.Placeholder | steps.Clearance
N = TypeVar("N", bound=Node)


def children(node: Node) -> list[Node]:
    """The nodes directly inside `node`, in evaluation order."""
    found: list[Node] = []
    for name in DECLARED[type(node)].children:
        value = getattr(node, name)
        if type(value) is tuple:
            found += [item for item in value if type(item) is not str]
        elif value is not None:
            found.append(value)
    return found


def descendants(*roots: Node) -> Iterator[Node]:
    """The roots and every node inside them, parents first."""
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(children(node))


def rebuild(node: N, change: Callable[[Any], Any]) -> N:
    """`node` with `change` applied to each child. It is the same object if no child changes."""
    changed: dict[str, Any] = {}
    for name in DECLARED[type(node)].children:
        old = getattr(node, name)
        if type(old) is tuple:
            items = tuple([item if type(item) is str else change(item) for item in old])
            if any(new is not item for new, item in zip(items, old, strict=True)):
                changed[name] = items
        elif old is not None and (new := change(old)) is not old:
            changed[name] = new
    return replace(node, **changed) if changed else node


def map_blocks(block: Block, change: Callable[[Block], Block]) -> Block:
    """The block with `change` applied to each block inside it, and then to itself."""

    def inside(step: steps.Step) -> steps.Step:
        blocks: dict[str, Any] = {
            name: map_blocks(value, change)
            for name in DECLARED[type(step)].children
            if type(value := getattr(step, name)) is tuple and value and type(value[0]) in _STEPS
        }
        return replace(step, **blocks) if blocks else step

    return change(tuple(map(inside, block)))


_STEPS = frozenset(get_args(steps.Step))
_DETAILS = {
    kind: [f.name for f in fields(kind) if f.name not in (*declared.children, "slot")]
    for kind, declared in DECLARED.items()
}


def structure(root: Expr, faults: bool = True) -> Hashable:
    """Equal for expressions that differ only in the numbers of the slots that they bind.

    Without `faults`, they may also be written in different places.
    """
    renamed: dict[int, int] = {}

    def of(node: Node) -> object:
        if isinstance(node, expr.Const):
            return node.value, node.type.kind
        if isinstance(node, expr.Local):
            return renamed.get(node.slot, node.slot)
        if (slot := getattr(node, "slot", None)) is not None:
            renamed[slot] = -1 - len(renamed)
        details = [getattr(node, key) for key in _DETAILS[type(node)] if faults or key != "fault"]
        return (type(node), *details, *map(of, children(node)))

    return (of(root),)


Role = Literal[
    "restock", "deal",
    "first", "enter", "turn_start", "sits_out", "exit",
    "last_resort", "when", "choose", "usual", "require", "advice", "do",
    "some", "later", "continuation", "probe",
    "ending", "score", "winner", "payoff", "invariant", "expect",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Site:
    """Where a root hangs. In an action, `index` says which `choose` or `require` it is."""

    role: Role
    action: Action | None = None
    index: int = 0


def map_roots(
    program: Program,
    expression: Callable[[Expr, Site], Expr] = lambda node, _: node,
    block: Callable[[Block, Site], Block] = lambda steps, _: steps,
) -> Program:
    """The program with each outermost expression and block replaced."""

    def check(old: Check, site: Site) -> Check:
        return replace(old, condition=expression(old.condition, site))

    def about_seat(old: SeatExpr, role: Role) -> SeatExpr:
        return replace(old, value=expression(old.value, Site(role)))

    def action(old: Action) -> Action:
        return replace(
            old,
            last_resort=expression(old.last_resort, Site("last_resort", old)),
            when=check(old.when, Site("when", old)),
            parameters=tuple(
                replace(
                    parameter,
                    options=expression(parameter.options, Site("choose", old, n)),
                    usual=parameter.usual and expression(parameter.usual, Site("usual", old, n)),
                    some=parameter.some and expression(parameter.some, Site("some", old, n)),
                )
                for n, parameter in enumerate(old.parameters)
            ),
            require=tuple(check(c, Site("require", old, n)) for n, c in enumerate(old.require)),
            advice=expression(old.advice, Site("advice", old)),
            body=block(old.body, Site("do", old)),
        )

    def phase(old: Phase) -> Phase:
        return replace(
            old,
            first=old.first and expression(old.first, Site("first")),
            enter=block(old.enter, Site("enter")),
            turn_start=block(old.turn_start, Site("turn_start")),
            sits_out=old.sits_out and about_seat(old.sits_out, "sits_out"),
            actions=tuple(map(action, old.actions)),
            exits=tuple(replace(x, when=expression(x.when, Site("exit"))) for x in old.exits),
        )

    def ending(old: Ending) -> Ending:
        winner, payoff = old.winner, old.payoff
        return replace(
            old,
            when=expression(old.when, Site("ending")),
            score=about_seat(old.score, "score"),
            winner=winner if isinstance(winner, str) else about_seat(winner, "winner"),
            payoff=payoff and replace(payoff, amount=about_seat(payoff.amount, "payoff")),
        )

    def pauses(old: Pauses) -> Pauses:
        return replace(
            old,
            questions=tuple(replace(q, actions=(*map(action, q.actions),)) for q in old.questions),
            continuation=block(old.continuation, Site("continuation")),
            reopen=block(old.reopen, Site("continuation")),
        )

    def probes(old: Probes) -> Probes:
        site = Site("probe")
        return replace(old, start=block(old.start, site), end=block(old.end, site))

    return replace(
        program,
        answers=tuple(map(action, program.answers)),
        deferred=tuple(replace(d, body=block(d.body, Site("later"))) for d in program.deferred),
        pauses=program.pauses and pauses(program.pauses),
        probes=program.probes and probes(program.probes),
        zones=tuple(
            replace(z, restock=expression(z.restock, Site("restock"))) if z.restock else z
            for z in program.zones
        ),
        deal=block(program.deal, Site("deal")),
        phases=tuple(map(phase, program.phases)),
        ending=ending(program.ending),
        invariants=tuple(check(each, Site("invariant")) for each in program.invariants),
        expectations={
            name: tuple(check(each, Site("expect")) for each in checks)
            for name, checks in program.expectations.items()
        },
    )


CHECKS: tuple[Role, ...] = ("invariant", "expect")


def roots(program: Program, without: tuple[Role, ...] = CHECKS) -> list[Node]:
    """Every outermost expression and step, other than those with these roles."""
    found: list[Node] = []

    def expression(node: Expr, site: Site) -> Expr:
        found.extend([node] if site.role not in without else [])
        return node

    def block(steps: Block, site: Site) -> Block:
        found.extend(steps if site.role not in without else [])
        return steps

    map_roots(program, expression, block)
    return found
