"""Estimates the worst-case cost of a program's roots, and inserts Charge nodes in the dearest."""

from collections.abc import Callable
from dataclasses import replace
from math import prod
from typing import Any, assert_never

from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.cost.estimate import ChargeInserter
from rulekit.diagnostics import Span
from rulekit.program.machine import Program
from rulekit.program.traverse import Site, map_roots

# A root, how often one move may run it, and its place if it is asked once for each choice.
Visit = Callable[[Any, int, Span | None], Any]

# `sits_out` and `restock` are reached from other roots, any number of times.
_OFTEN = 100


def metered(ctx: Context, program: Program) -> Program:
    meter = ChargeInserter(ctx)
    _visit_roots(program, meter.weigh)
    if not meter.settle():
        return program
    return replace(_visit_roots(program, meter.meter), slot_count=ctx.slot_count)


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
        case "ending" | "invariant" | "expect":
            return 1, None
        case _:
            assert_never(site.role)
