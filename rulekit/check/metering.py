"""Offering every part of a program to the work meter."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.work import Meter
from rulekit.diagnostics import Span
from rulekit.program.machine import Action, Check, Ending, Phase, Program, SeatExpr

# A part, how often one move may run it, and its place if it is asked once for each choice.
Visit = Callable[[Any, int, Span | None], Any]

# `sits_out` and `restock` are reached from other parts, any number of times.
_OFTEN = 100


def metered(ctx: Context, program: Program) -> Program:
    meter = Meter(ctx)
    _program(program, meter.weigh)
    if not meter.settle():
        return program
    return replace(_program(program, meter.meter), slot_count=ctx.slot_count)


def _each(visit: Visit, parts: tuple[Any, ...], times: int = 1) -> tuple[Any, ...]:
    return tuple(visit(part, times, None) for part in parts)


def _check(visit: Visit, check: Check, times: int = 1, per_choice: bool = False) -> Check:
    return replace(
        check, condition=visit(check.condition, times, check.span if per_choice else None)
    )


def _seats(visit: Visit, about: SeatExpr, times: int) -> SeatExpr:
    return replace(about, value=visit(about.value, times, None))


def _action(visit: Visit, action: Action) -> Action:
    choices, parameters = 1, []
    for parameter in action.parameters:
        options = visit(parameter.options, choices, parameter.span)
        parameters.append(replace(parameter, options=options))
        choices *= min(parameter.size, build.max_length(parameter.options))
    return replace(
        action,
        last_resort=visit(action.last_resort, 2, None),
        when=_check(visit, action.when),
        parameters=tuple(parameters),
        require=tuple(_check(visit, check, choices, per_choice=True) for check in action.require),
        advice=visit(action.advice, choices, action.when.span),
        body=_each(visit, action.body),
    )


def _phase(visit: Visit, phase: Phase, players: int) -> Phase:
    return replace(
        phase,
        first=phase.first and visit(phase.first, 1, None),
        enter=_each(visit, phase.enter),
        turn_start=_each(visit, phase.turn_start),
        sits_out=phase.sits_out and _seats(visit, phase.sits_out, players * _OFTEN),
        actions=tuple(_action(visit, action) for action in phase.actions),
        exits=tuple(replace(each, when=visit(each.when, 1, None)) for each in phase.exits),
    )


def _ending(visit: Visit, ending: Ending, players: int) -> Ending:
    winner, payoff = ending.winner, ending.payoff
    return replace(
        ending,
        when=visit(ending.when, 1, None),
        score=_seats(visit, ending.score, players),
        winner=_seats(visit, winner, players) if isinstance(winner, SeatExpr) else winner,
        payoff=payoff and replace(payoff, amount=_seats(visit, payoff.amount, players)),
    )


def _program(program: Program, visit: Visit) -> Program:
    return replace(
        program,
        zones=tuple(
            replace(zone, restock=visit(zone.restock, _OFTEN, None)) if zone.restock else zone
            for zone in program.zones
        ),
        deal=_each(visit, program.deal),
        phases=tuple(_phase(visit, phase, program.players) for phase in program.phases),
        ending=_ending(visit, program.ending, program.players),
        invariants=tuple(_check(visit, check) for check in program.invariants),
        expectations={
            name: tuple(_check(visit, check) for check in checks)
            for name, checks in program.expectations.items()
        },
    )
