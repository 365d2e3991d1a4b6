"""Checks steps. Procedures, and the effects that follow them, are inlined."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import assert_never

from rulekit import limits
from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.cost import estimate
from rulekit.check.expressions import calls, generators, typecheck
from rulekit.check.expressions.convert import as_int, as_one, mismatch
from rulekit.check.statements import arrivals, card_steps, pauses, simple_steps
from rulekit.check.statements.block import StepBlock
from rulekit.check.statements.commentary import check_commentary
from rulekit.check.statements.say import check_say
from rulekit.check.values import Reported, TypedExpr
from rulekit.diagnostics import did_you_mean
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.facts import Facts
from rulekit.program.types import INT, Kind, Scalar
from rulekit.syntax import model
from rulekit.syntax.expr import ast

_TURN_STEPS = (s.Skip, s.KeepTurn, s.GiveTurn)
_BARE: dict[str, s.Step] = {
    "reverse": s.Reverse(),
    "end game": s.EndGame(),
    "redeal": s.Redeal(),
}


def check_steps(block: StepBlock, written: Sequence[ast.Step]) -> tuple[s.Step, ...]:
    """Adds the steps to `block`, and returns all of the block's steps."""
    ctx = block.ctx
    for step in written:
        ctx.descend(step.span)
        before, transfer = len(block.steps), None
        with suppress(Reported):
            transfer = _step(block, step)
        if not isinstance(step, ast.If | ast.For | ast.While | ast.Run):
            ctx.control_flow.add(block.branch, block.steps[before:], step.span)
        if transfer:
            with suppress(Reported):
                arrivals.follow(block, transfer)
        ctx.depth -= 1
        added = block.steps[before:]
        if ctx.depth == 0 and any(estimate.depth(node) > limits.INLINED_DEPTH for node in added):
            raise ctx.too_deep(step.span)
    return tuple(block.steps)


def _step(block: StepBlock, step: ast.Step) -> "arrivals.Transfer | None":
    match step:
        case ast.MoveCards():
            return simple_steps.move(block, step)
        case ast.DealCards() | ast.Fill():
            return simple_steps.draw(block, step)
        case ast.TurnCards():
            simple_steps.turn(block, step)
        case ast.Shuffle():
            simple_steps.shuffle(block, step)
        case ast.Show():
            simple_steps.show(block, step)
        case ast.Set() | ast.Add():
            simple_steps.assign(block, step)
        case ast.Let():
            simple_steps.let(block, step)
        case ast.Pick():
            simple_steps.pick(block, step)
        case ast.Say():
            check_say(block, step.template, headline=False)
        case ast.Goto():
            block.steps.append(s.Goto(phase_number(block.ctx, step.phase)))
        case ast.Run():
            (card_steps.run if step.is_attribute else _run)(block, step)
        case ast.If():
            _if(block, step)
        case ast.For():
            _for(block, step)
        case ast.While():
            _while(block, step)
        case ast.Skip() | ast.GiveTurn() | ast.Bare():
            _control(block, step)
        case ast.Ask():
            pauses.ask(block, step)
        case ast.Later():
            pauses.later(block, step)
        case ast.Invalid():
            raise Reported
        case _:
            assert_never(step)
    return None


def phase_number(ctx: Context, name: ast.Name) -> int:
    if (number := ctx.phases.get(name.text)) is not None:
        ctx.mention(name, ctx.rules.phases[number], f"phase {name.text}")
        ctx.gotos.add(number)
        return number
    if ctx.damaged("phases"):
        raise Reported
    message, hint = f"there is no phase called `{name.text}`", did_you_mean(name.text, ctx.phases)
    raise ctx.mistake("unknown-phase", message, name.span, hint)


def _control(block: StepBlock, step: ast.Skip | ast.GiveTurn | ast.Bare) -> None:
    ctx = block.ctx
    checked: s.Step
    if isinstance(step, ast.Bare):
        checked = s.KeepTurn(step.span) if step.verb == "keep turn" else _BARE[step.verb]
    elif isinstance(step, ast.GiveTurn):
        checked = s.GiveTurn(as_one(ctx, block.value(step.player)[0], Kind.PLAYER), step.span)
    elif step.count is None:
        checked = s.Skip(build.number(1), step.span)
    else:
        message = f"`skip` takes a number from 0 to {limits.LIST_LENGTH:,}"
        fault = e.Fault("out-of-range", message, step.count.span)
        given, _ = block.value(step.count)
        if given.is_a(Kind.PLAYER):
            raise mismatch(ctx, given, "a number", "`skip` alone passes over the next player")
        count = as_int(ctx, given)
        count = build.ensure(count, Scalar(INT.kind, 0, limits.LIST_LENGTH), fault)
        checked = s.Skip(count, step.span)
    if block.starts_turn and isinstance(checked, _TURN_STEPS):
        message = "`turn_start` cannot change whose turn it is"
        raise ctx.mistake("misplaced", message, step.span, "to pass over a player, use `sits_out`")
    if ctx.in_pause and isinstance(checked, s.KeepTurn):
        # It means that `me` plays on, so a player who answers out of turn takes the turn.
        seat = ctx.type_of(Kind.PLAYER)
        me, mover = e.Register(seat, "player"), e.Cell(seat, build.number(ctx.control.mover))
        checked = s.When(build.compare("==", me, mover), (checked,), (s.GiveTurn(me, step.span),))
    block.steps.append(checked)


def _if(block: StepBlock, step: ast.If) -> None:
    with block.ctx.watching() as reads:
        condition = typecheck.condition(block.ctx, step.condition, block.scope)
    then, otherwise = block.inner(reads), block.inner(reads)
    then.branch.rivals = otherwise.branch.rivals = then.branch, otherwise.branch
    block.branch.forks.append((then.branch, otherwise.branch))
    block.add_when(condition, check_steps(then, step.then), check_steps(otherwise, step.otherwise))


def _for(block: StepBlock, step: ast.For) -> None:
    with block.ctx.watching() as reads:
        inside = generators.loops(block.ctx, step.clauses, block.scope, in_steps=True)
    body = block.inner(reads, inside.scope)
    block.ctx.control_flow.add_loop(body.branch, inside.clauses)
    steps = check_steps(body, step.body)
    if not inside.broken and inside.clauses:
        block.steps.append(s.Loop(inside.clauses, steps))


def _while(block: StepBlock, step: ast.While) -> None:
    with block.ctx.watching() as reads:
        condition = typecheck.condition(block.ctx, step.condition, block.scope, default=False)
    inside = block.inner(reads)
    block.ctx.control_flow.add_loop(inside.branch)
    body = check_steps(inside, step.body)
    if not Facts()(condition).reads_state and condition != build.FALSE:
        message = "no step can change this condition, so the loop would never end"
        hint = "test a zone or a var (a `let` keeps its value), or count with `for: n in 1..3`"
        raise block.ctx.mistake("endless-loop", message, step.condition.span, hint)
    message = f"this `while` still holds after {limits.WHILE_ROUNDS:,} rounds"
    hint = "has a zone run out? Only the condition ends a loop: `goto` and `end game` do not"
    fault = e.Fault("endless-loop", message, step.condition.span, hint)
    block.steps.append(s.While(condition, body, fault))


def _run(block: StepBlock, step: ast.Run) -> None:
    ctx, name = block.ctx, step.name
    if (procedure := ctx.procedures.get(name.text)) is None:
        for argument in step.arguments:
            block.value(argument)
        raise _unknown_procedure(ctx, name)
    ctx.mention(name, procedure, f"procedure {calls.signature(name, procedure.parameters)}")
    calls.check_count(ctx, name, procedure.parameters, step.arguments, step.span)
    inline = partial(_inlined, block, step, procedure)
    block.steps += check_commentary(ctx, procedure, inline) if procedure.commentary else inline()


def _inlined(block: StepBlock, step: ast.Run, procedure: model.Procedure) -> s.Block:
    ctx, inside = block.ctx, block.inner(scope={})
    for parameter, node in zip(procedure.parameters, step.arguments, strict=True):
        with ctx.watching() as reads:
            value = calls.argument(ctx, parameter, node, block.scope)
        inside.bind(parameter, value, reads)
    ctx.control_flow.add(inside.branch, inside.steps, step.span)
    run_procedure(inside, procedure, step.name)
    return tuple(inside.steps)


def run_procedure(block: StepBlock, procedure: model.Procedure, called_as: ast.Name) -> None:
    """Inlines a procedure whose parameters are all that `block` has in scope."""
    with calls.entering(block.ctx, procedure, called_as.span, procedure.parameters):
        block.steps += check_steps(block.inner(), procedure.body)
        run_effects(block, ("", procedure.name.text))


def _unknown_procedure(ctx: Context, name: ast.Name) -> Reported:
    if ctx.damaged("procedures"):
        return Reported()
    hint = did_you_mean(name.text, ctx.procedures)
    if name.text in ctx.answers:
        hint = f"`{name.text}` is an answer: write `ask PLAYERS to {name.text}`"
    elif name.text in ctx.attributes:
        hint = f"`{name.text}` is an attribute: say whose, as in `run card.{name.text}`"
    elif name.text in ctx.functions or name.text in ctx.names:
        hint = f"`{name.text}` gives a value; only `procedures` can be run"
    message = f"there is no procedure called `{name.text}`"
    return ctx.mistake("unknown-procedure", message, name.span, hint)


def run_effects(block: StepBlock, trigger: tuple[str | None, str]) -> None:
    """Evaluates every effect's `when` first, so that no effect triggers or cancels another."""
    ctx, effects = block.ctx, block.ctx.effects.get(trigger, [])
    due: list[tuple[e.Expr, StepBlock]] = []
    for effect in effects:
        with ctx.watching() as reads:
            when = TypedExpr(typecheck.condition(ctx, effect.when, block.scope), effect.name.span)
        condition = block.settled(when).expr if len(effects) > 1 else when.expr
        ctx.note_secrecy(condition, reads)
        due.append((condition, block.inner(reads)))
    for effect, (condition, body) in zip(effects, due, strict=True):
        ctx.used.add(effect.name.span)
        with suppress(Reported), calls.entering(ctx, effect, effect.name.span):
            rule, reads = ctx.rule_number("effect", None, effect), body.branch.guard
            fire, flow = s.Fire(rule, reads.audience, (*sorted(reads.arguments),)), ctx.control_flow
            flow.effects.append((flow.heard(block.branch, effect.name.span), fire))
            body.steps.append(fire)
            block.add_when(condition, check_steps(body, effect.body), ())
