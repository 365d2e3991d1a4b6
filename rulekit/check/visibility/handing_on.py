"""What stays known of a value that is passed to an answer, or kept for a `later` step."""

from collections.abc import Sequence
from dataclasses import replace

from rulekit.check.context import Context, is_constant
from rulekit.check.statements.block import StepBlock
from rulekit.check.values import Binding, Reads, SecretRead, TypedExpr
from rulekit.check.visibility.say_leaks import public_by_now, secret_choice
from rulekit.diagnostics import Span
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.machine import Parameter
from rulekit.program.steps import Audience
from rulekit.program.types import Kind
from rulekit.syntax.expr import ast

PUBLIC_BY_NATURE = (Kind.PLAYER, Kind.TEAM, Kind.ZONE)


def handed_on(
    block: StepBlock, name: ast.Name, value: TypedExpr, reads: Reads, same_seat: bool
) -> Binding:
    """The value in a slot of its own, for steps that are no part of this action.

    What the move has made public by now is no secret. Unless `me` is the `same_seat` there, what
    only `me` knows here is known to nobody there.
    """
    ctx = block.ctx
    if value.broken or is_constant(value.expr):
        return Binding(value, name.span)
    is_public = public_by_now(ctx, block.branch)
    secrets = [
        each for each in (*reads.secrets, *_of_arguments(block, reads)) if not is_public(each)
    ]
    sight = value.sight
    # A chosen card counts as seen, and one in the open may have been selected by a secret.
    audience = min(sight.faces, Reads(secrets).audience)
    faces = SecretRead(audience, "", value.span, value.expr)
    if value.kind is Kind.CARD and is_public(faces):
        # Seeing the cards says which were selected.
        sight, secrets = sight.opened(), []
    # It may be moved or shuffled before those steps run.
    sight = replace(sight, spot=None)
    local = ctx.new_local(value.type)
    itself = ctx.control_flow.uses.get(value.expr.slot) if isinstance(value.expr, e.Local) else None
    block.steps.append(s.Bind(local.slot, value.expr))
    ctx.note_secrecy(local, Reads(secrets), sight.faces)
    value = replace(value, expr=local, sight=sight)
    if not same_seat:
        secrets = [replace(secret, audience=Audience.NOBODY) for secret in secrets]
        sight = replace(sight, faces=_for_another(sight.faces), top=_for_another(sight.top))
        value = replace(value, sight=sight, side=Audience.NOBODY, not_me=False)
    uses = ctx.control_flow.uses
    for source in block.flows.of(reads):
        source.handed_to.append((uses[local.slot], source is itself and block.always_runs))
    kept = Reads(secrets, given={uses[local.slot]})
    return Binding(value.named(), name.span, kept.remembered(local))


def secret_conditions(block: StepBlock) -> list[tuple[Audience, bool]]:
    """Who knows each secret that decides whether `block` runs, and whether it is read in a loop."""
    found = list(block.branch.root.put_off_by)
    is_public = public_by_now(block.ctx, block.branch)
    for branch in block.branch.outwards():
        chosen = [block.flows.parameter_so_far(index) for index in branch.guard.arguments]
        secrets = [*branch.guard.secrets, *map(secret_choice, chosen)]
        found += [(each.audience, branch.in_loop) for each in secrets if not is_public(each)]
    return found


def _for_another(audience: Audience) -> Audience:
    return audience if audience is Audience.ALL else Audience.NOBODY


def _of_arguments(block: StepBlock, reads: Reads) -> list[SecretRead]:
    """The move's arguments as secrets. One that is public so far stays so, in this pass."""
    found = []
    for index in sorted(reads.arguments):
        parameter = block.flows.parameter_so_far(index)
        if parameter.audience is Audience.ALL:
            block.flows.uses[index].assumed_public = True
        else:
            found.append(secret_choice(parameter))
    return found


def told_too_widely(ctx: Context) -> dict[Span, Audience]:
    """The arguments that turned out, after they were handed on, to be for a smaller audience."""
    found: dict[Span, Audience] = {}
    for span, parameter in ctx.control_flow.arguments:
        uses = ctx.control_flow.uses[parameter.slot].with_handed_on()
        if (audience := uses.audience(parameter.kind in PUBLIC_BY_NATURE)) < parameter.audience:
            found[span] = min(audience, found.get(span, audience))
    return found


def settle_secrecy(block: StepBlock, parameters: Sequence[Parameter], first_slot: int) -> None:
    """Now that it is settled who is told each argument, says so of the slots that depend on one."""
    ctx, secrecy = block.ctx, block.ctx.secrecy
    if not (ctx.rules.answers or ctx.deferred or any(each.some for each in parameters)):
        return
    secrets = {
        index: _of_arguments(block, Reads(arguments={index})) for index in range(len(parameters))
    }
    for index, parameter in enumerate(parameters):
        faces = Audience.NOBODY if parameter.mode == "position" else Audience.ALL
        secrecy[parameter.slot] = Reads(arguments={index}), faces
    for slot in range(first_slot, ctx.slot_count):
        if slot in secrecy:
            reads, faces = secrecy[slot]
            own = [secret for index in reads.arguments for secret in secrets[index]]
            secrecy[slot] = Reads([*reads.secrets, *own]), faces
