"""The expressions and blocks of steps that make up a Program's play."""

from collections.abc import Callable
from dataclasses import replace

from rulekit.program import Program
from rulekit.program.expr import Expr
from rulekit.program.machine import Action, Check, Phase, SeatExpr
from rulekit.program.steps import Step
from rulekit.program.walk import Node

Block = tuple[Step, ...]


def rewritten(
    program: Program, expression: Callable[[Expr], Expr], block: Callable[[Block], Block]
) -> Program:
    """The program with each outermost expression and block replaced."""

    def check(old: Check) -> Check:
        return replace(old, condition=expression(old.condition))

    def about_seat(old: SeatExpr) -> SeatExpr:
        return replace(old, value=expression(old.value))

    def action(old: Action) -> Action:
        return replace(
            old,
            last_resort=expression(old.last_resort),
            when=check(old.when),
            parameters=tuple(replace(p, options=expression(p.options)) for p in old.parameters),
            require=tuple(map(check, old.require)),
            advice=expression(old.advice),
            body=block(old.body),
        )

    def phase(old: Phase) -> Phase:
        return replace(
            old,
            first=old.first and expression(old.first),
            enter=block(old.enter),
            turn_start=block(old.turn_start),
            sits_out=old.sits_out and about_seat(old.sits_out),
            actions=tuple(map(action, old.actions)),
            exits=tuple(replace(way_out, when=expression(way_out.when)) for way_out in old.exits),
        )

    ending, payoff = program.ending, program.ending.payoff
    return replace(
        program,
        zones=tuple(replace(z, restock=z.restock and expression(z.restock)) for z in program.zones),
        deal=block(program.deal),
        phases=tuple(map(phase, program.phases)),
        ending=replace(
            ending,
            when=expression(ending.when),
            score=about_seat(ending.score),
            winner=ending.winner if isinstance(ending.winner, str) else about_seat(ending.winner),
            payoff=payoff and replace(payoff, amount=about_seat(payoff.amount)),
        ),
    )


def roots(program: Program) -> list[Node]:
    """Every outermost expression and step."""
    found: list[Node] = []

    def expression(node: Expr) -> Expr:
        found.append(node)
        return node

    def block(steps: Block) -> Block:
        found.extend(steps)
        return steps

    rewritten(program, expression, block)
    return found
