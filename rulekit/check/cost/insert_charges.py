"""Inserts Charge nodes in the costliest roots of a program, so that a move's work is bounded."""

from collections.abc import Callable
from dataclasses import replace
from math import prod
from typing import Any, TypeVar, assert_never

from rulekit import limits
from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.cost.estimate import cost, loop_body
from rulekit.check.values import quoted
from rulekit.diagnostics import Span
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.machine import Program
from rulekit.program.traverse import Node, Site, children, map_roots, rebuild
from rulekit.program.types import BOOL

N = TypeVar("N", bound=Node)
# Takes a root, how often one move may run it, and its span if it runs once for each choice.
Visit = Callable[[Any, int, Span | None], Any]

# `sits_out` and `restock` are reached from other roots, any number of times.
_OFTEN = 100


def metered(ctx: Context, program: Program) -> Program:
    meter = ChargeInserter(ctx)
    _visit_roots(program, meter.weigh)
    if not meter.settle():
        return program
    return replace(_visit_roots(program, meter.meter), slot_count=ctx.slot_count)


def counting_work(ctx: Context, node: e.Expr) -> e.Expr:
    """An expression that is no part of a move, metered if it alone might be too much work."""
    meter = ChargeInserter(ctx)
    meter.weigh(node, 1, None)
    return meter.meter(node, 1, None) if meter.settle() else node


def _visit_roots(program: Program, visit: Visit) -> Program:
    return map_roots(
        program,
        lambda node, site: visit(node, *_how_often(site, program.players)),
        lambda block, _: tuple(visit(step, 1, None) for step in block),
    )


def _how_often(site: Site, players: int) -> tuple[int, Span | None]:
    match site.role:
        case "choose" | "require" | "advice":
            assert site.action
            action = site.action
            earlier = action.parameters[: site.index if site.role == "choose" else None]
            choices = prod(min(p.size, build.max_length(p.options)) for p in earlier)
            if site.role == "advice":
                return choices, action.when.span
            entries = action.parameters if site.role == "choose" else action.require
            return choices, entries[site.index].span
        case "usual":
            assert site.action
            return _how_often(replace(site, role="choose"), players)
        case "restock":
            return _OFTEN, None
        case "sits_out":
            return players * _OFTEN, None
        case "score" | "winner" | "payoff":
            return players, None
        case "last_resort":
            return 2, None
        case "deal" | "first" | "enter" | "turn_start" | "exit" | "when" | "do":
            return 1, None
        case "ending" | "invariant" | "expect" | "some" | "later" | "continuation" | "probe":
            return 1, None
        case _:
            assert_never(site.role)


class ChargeInserter:
    """Makes the costliest roots of a program count their work at run time.

    Call `weigh` on every root, then `settle`, then `meter` on every root. The cheapest roots stay
    unmetered, as far as their worst cases together fit in the limit.
    """

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._costs: list[int] = []
        self._dearest_free = 0

    def weigh(self, node: N, times: int, span: Span | None) -> N:
        self._costs.append(cost(node) * times)
        return node

    def settle(self) -> bool:
        """Whether anything has to be metered."""
        total = 0
        for each in sorted(self._costs):
            total += each
            if total > limits.WORK_PER_MOVE:
                self._dearest_free = each - 1
                return True
        return False

    def meter(self, node: N, times: int, span: Span | None) -> N:
        """With a span, `node` is evaluated once for each choice, and is charged each time."""
        if cost(node) * times <= self._dearest_free:
            return node
        metered: Any = self._loops(node)
        if span is not None:
            metered = self._paid_for(metered, cost(node, looping=False), span)
        return metered  # type: ignore[no-any-return]

    def _paid_for(self, node: e.Expr, amount: int, span: Span) -> e.Expr:
        return e.Let(node.type, self._ctx.new_local(BOOL).slot, charge(amount, span), node)

    def _loops(self, node: Any) -> Any:
        rebuilt = rebuild(node, self._loops)
        if isinstance(node, s.While):
            amount = 1 + sum(cost(part, looping=False) for part in children(node))
            return replace(
                rebuilt, condition=self._paid_for(rebuilt.condition, amount, node.fault.span)
            )
        if not isinstance(node, e.Fold | s.Loop):
            return rebuilt
        clauses: list[e.Clause] = []
        for position, clause in enumerate(rebuilt.clauses):
            clauses.append(clause)
            if not isinstance(clause, e.Only):
                rest = [*node.clauses[position + 1 :], *loop_body(node)]
                amount = 1 + sum(cost(part, looping=False) for part in rest)
                clauses.append(e.Only(charge(amount, self._ctx.loop_spans[clause.slot])))
        return replace(rebuilt, clauses=tuple(clauses))


def charge(amount: int, span: Span) -> e.Charge:
    message = (
        f"one move took more than {limits.WORK_PER_MOVE:,} operations, "
        f"and was stopped in {quoted(span)}"
    )
    fault = e.Fault("too-much-work", message, span, "loop over fewer things")
    return e.Charge(BOOL, min(amount, limits.WORK_PER_MOVE + 1), fault)
