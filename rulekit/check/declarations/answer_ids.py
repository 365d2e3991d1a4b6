"""Giving move ids to the answers, after those of the phases' actions."""

from dataclasses import replace

from rulekit import limits
from rulekit.check.context import Context
from rulekit.program import Program
from rulekit.program import steps as s
from rulekit.program.machine import Deferred
from rulekit.program.traverse import Node, descendants, roots


def with_answers(ctx: Context, program: Program) -> Program:
    """Copies of one answer share their ids where their parameters have the same ranges.

    `decline` has the last id. What an option has switched off is left empty, and has none.
    """
    if not (ctx.inlined_answers or ctx.deferred):
        return program
    asks, laters = _reached(ctx, roots(program))
    offered = {index for ask in asks for index in ask.answers}
    firsts: dict[object, int] = {}
    answers, count = [], program.move_count
    for index, answer in enumerate(ctx.inlined_answers):
        shape = answer.name, *((p.mode, p.kind, p.low, p.size) for p in answer.parameters)
        if index in offered and shape not in firsts:
            firsts[shape], count = count, count + answer.id_count
            if count >= limits.MOVE_IDS:
                message = f"with `{answer.name}` there are over {limits.MOVE_IDS:,} possible moves"
                hint, span = (
                    "choose one thing at a time, in several answers",
                    program.rules[answer.rule].span,
                )
                ctx.diagnostics.error("too-many-moves", message, span, hint)
                return program
        idle = replace(answer, id_count=0, parameters=(), require=(), body=())
        answers.append(replace(answer, first_id=firsts[shape]) if index in offered else idle)
    deferred = [
        each if each and n in laters else Deferred((), ()) for n, each in enumerate(ctx.deferred)
    ]
    count += any(ask.manner == "invite" for ask in asks)
    if not (asks or laters):
        return program
    return replace(program, answers=tuple(answers), deferred=tuple(deferred), move_count=count)


def _reached(ctx: Context, pending: list[Node]) -> tuple[list[s.Ask], set[int]]:
    asks, laters = [], set[int]()
    while pending:
        for node in descendants(pending.pop()):
            if isinstance(node, s.Ask):
                asks.append(node)
                pending += [step for n in node.answers for step in ctx.inlined_answers[n].body]
            elif isinstance(node, s.Later) and node.deferred not in laters:
                laters.add(node.deferred)
                pending += deferred.body if (deferred := ctx.deferred[node.deferred]) else ()
    return asks, laters
