"""Checks the phases and the ending."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from rulekit import limits
from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.declarations.actions import check_action
from rulekit.check.expressions import typecheck
from rulekit.check.expressions.builtins import ATTRIBUTES
from rulekit.check.expressions.convert import as_condition, as_one
from rulekit.check.statements.block import StepBlock
from rulekit.check.statements.steps import check_steps, phase_number
from rulekit.check.values import Binding, Reads, Reported, Scope, TypedExpr
from rulekit.diagnostics import did_you_mean, nearest
from rulekit.program import expr as e
from rulekit.program.machine import Ending, Exit, Payoff, Phase, SeatExpr
from rulekit.program.steps import Audience
from rulekit.program.traverse import descendants
from rulekit.program.types import INT, Kind, Scalar
from rulekit.syntax import model
from rulekit.syntax.expr import ast

_WINNERS = ("lowest", "highest")


def _about_player(
    ctx: Context, node: ast.Expr, check: Callable[[Context, ast.Expr, Scope], e.Expr]
) -> SeatExpr:
    seat = ctx.new_local(ctx.type_of(Kind.PLAYER))
    return SeatExpr(
        seat.slot, check(ctx, node, {"player": Binding(TypedExpr(seat, node.span), None)})
    )


def check_phases(ctx: Context) -> tuple[tuple[Phase, ...], list[set[int]]]:
    """The phases, and the phases that each can lead to."""
    phases, leads_to = [], []
    first_id, in_any_phase = 0, Reads()
    for phase in ctx.rules.phases:
        ctx.next_reads, ctx.gotos = None, set()
        with ctx.watching() as reads:
            out = phase.sits_out
            sits_out = _about_player(ctx, out, typecheck.condition) if out else None
        ctx.next_reads, ctx.next_may_be_me = reads.remembered(), bool(out) or ctx.players == 1
        in_any_phase.include(reads)
        phases.append(_phase(ctx, phase, sits_out, first_id))
        leads_to.append(ctx.gotos)
        first_id += sum(action.id_count for action in phases[-1].actions)
    ctx.next_reads, ctx.gotos = in_any_phase.remembered(), set()
    ctx.next_may_be_me = ctx.players == 1 or any(phase.sits_out for phase in phases)
    return tuple(phases), leads_to


def _phase(ctx: Context, phase: model.Phase, sits_out: SeatExpr | None, first_id: int) -> Phase:
    name, span = phase.name.text, phase.name.span
    if not phase.actions and not ctx.damaged("phases"):
        _check_automatic(ctx, phase)
    enter = check_steps(StepBlock(ctx), phase.enter)
    as_player = partial(as_one, kind=Kind.PLAYER)
    first = typecheck.converted(ctx, phase.first, {}, as_player, None) if phase.first else None
    turn_start = check_steps(StepBlock(ctx, starts_turn=True), phase.turn_start)
    actions = []
    for action in phase.actions:
        actions.append(check_action(StepBlock(ctx), name, action, first_id))
        first_id += actions[-1].id_count
    exits = []
    for entry in phase.exits:
        when = typecheck.condition(ctx, entry.when, {})
        with suppress(Reported):
            if entry.goto:
                target = phase_number(ctx, entry.goto)
                exits.append(Exit(ctx.rule_number("exit", name, entry), when, target))
    if actions:
        hint = "add an action for this case, such as a `pass` with `last_resort: true`"
        stuck = e.Fault("no-legal-move", f"the player has no legal move in `{name}`", span, hint)
    else:
        message = f"`{name}` has no actions, and none of its exits holds"
        stuck = e.Fault("no-way-out", message, span, "give its last exit no `when`")
    deserted = e.Fault(
        "everyone-sits-out",
        f"every player sits out of `{name}`, so nobody can take the turn",
        (phase.sits_out or phase.name).span,
        "add an exit, or end the game, before this happens",
    )
    runaway = e.Fault(
        "phase-loop",
        f"phases led to each other {limits.PHASE_ENTRIES_PER_MOVE} times without a move, "
        f"and were stopped at `{name}`",
        span,
        "look for exits that lead round in a circle",
    )
    flow = first, enter, turn_start, sits_out, tuple(actions), tuple(exits)
    return Phase(name, phase.about, *flow, stuck, deserted, runaway, phase.starts_deal)


def _check_automatic(ctx: Context, phase: model.Phase) -> None:
    for key, node in (("first", phase.first), ("turn_start", next(iter(phase.turn_start), None))):
        if node is not None:
            message = f"`{phase.name.text}` has no actions, so nobody takes a turn in it"
            hint = f"remove `{key}`; steps go under `enter`"
            ctx.diagnostics.error("misplaced", message, node.span, hint)


def check_ending(ctx: Context) -> Ending:
    ending = ctx.rules.ending or model.Ending(ctx.rules.span, None, None, None, None, None, None)
    when = typecheck.condition(ctx, ending.when, {}, default=False)
    with ctx.watching() as reads:
        score = _about_player(ctx, ending.score or ast.Number(ending.span, 0), typecheck.integer)
    if ending.score:
        _warn_if_impersonal(ctx, "score", ending.score, score)
    max_moves, payoff = limits.DEFAULT_MAX_MOVES, None
    with suppress(Reported):
        if node := ending.max_moves:
            max_moves = typecheck.constant_int(ctx, node, "`max_moves`", 1, limits.MAX_MOVES)
    with suppress(Reported):
        payoff = _payoff(ctx, ending.payoff) if ending.payoff else None
    public = reads.audience is Audience.ALL
    match ending.winner:
        case ast.Name(text="lowest"):
            return Ending(when, score, public, "lowest", max_moves, payoff)
        case None | ast.Name(text="highest"):
            return Ending(when, score, public, "highest", max_moves, payoff)
        case ast.Name(text=text) if text not in ctx.names and nearest(text, _WINNERS):
            message = "`winner` is `lowest`, `highest` or a condition on `player`"
            ctx.mistake("unknown-name", message, ending.winner.span, did_you_mean(text, _WINNERS))
            return Ending(when, score, public, "highest", max_moves, payoff)
    winner = _about_player(ctx, ending.winner, _wins)
    _warn_if_impersonal(ctx, "winner", ending.winner, winner)
    return Ending(when, score, public, winner, max_moves, payoff)


def _wins(ctx: Context, node: ast.Expr, scope: Scope) -> e.Expr:
    """A condition on `player`, or else the player or team that wins."""
    seat = scope["player"].value

    def condition(ctx: Context, value: TypedExpr) -> e.Expr:
        if not value.is_a(Kind.PLAYER, Kind.TEAM):
            return as_condition(ctx, value)
        own = (
            seat
            if value.kind is Kind.PLAYER
            else ATTRIBUTES[Kind.PLAYER, "team"].check(ctx, seat, node.span)
        )
        return build.compare("==", own.expr, value.expr)

    fallback: e.Expr = build.TRUE
    return typecheck.converted(ctx, node, scope, condition, fallback)


def _warn_if_impersonal(ctx: Context, key: str, node: ast.Expr, about: SeatExpr) -> None:
    parts = list(descendants(about.value))
    reads_me = any(isinstance(part, e.Register) and part.name == "player" for part in parts)
    reads_player = any(isinstance(part, e.Local) and part.slot == about.slot for part in parts)
    if reads_me and not reads_player and ctx.rules.players.maximum > 1:
        message = f"every seat gets the same `{key}`, since `me` is whoever has the turn"
        hint = "write `player` for the seat that is asked about"
        ctx.diagnostics.warning("same-for-everyone", message, node.span, hint)


def _payoff(ctx: Context, payoff: model.Payoff) -> Payoff:
    amount = _about_player(ctx, payoff.value, typecheck.integer)
    low = typecheck.constant_int(ctx, payoff.minimum, "`min`", INT.low, INT.high - 1)
    high = typecheck.constant_int(ctx, payoff.maximum, "`max`", low + 1, INT.high)
    message = f"a payoff must be from {low:,} to {high:,}"
    fault = e.Fault("out-of-range", message, payoff.value.span, "widen its `min` and `max`")
    bounded = build.ensure(amount.value, Scalar(Kind.INT, low, high), fault)
    return Payoff(SeatExpr(amount.slot, bounded), low, high)
