"""Records which secrets a `move` step depends on.

A seat that cannot see one of them must not be able to track where the moved cards went.
"""

from dataclasses import replace

from rulekit.check.statements.block import StepBlock
from rulekit.check.values import Reads, TypedExpr
from rulekit.check.visibility.provenance import stands_alone
from rulekit.program import expr as e
from rulekit.program.steps import Audience, Clearance, MoveCards
from rulekit.program.traverse import descendants


def with_clearances(block: StepBlock, step: MoveCards, cards: TypedExpr, reads: Reads) -> MoveCards:
    """The step with its clearances. `reads` is what was read to compute `cards`."""
    picked_by, guarded_by = _of_secrets(reads, still_lies=True), list[Clearance]()
    if cards.sight.faces is Audience.NOBODY or cards.sight.followed:
        picked_by += _of_arguments(reads)
        varies = any(isinstance(node, e.Local) for node in descendants(step.cards))
        for branch in block.branch.outwards():
            still_lies = branch.moment == block.ctx.control_flow.now and not block.branch.in_loop
            guards = _of_secrets(branch.guard, still_lies) + _of_arguments(branch.guard)
            # In a loop, a condition selects which iterations' cards move.
            (picked_by if branch.in_loop and varies else guarded_by).extend(guards)
        for audience, in_loop in block.branch.root.put_off_by:
            (picked_by if in_loop and varies else guarded_by).append(Clearance(audience, None))
    return replace(
        step, picked_by=(*dict.fromkeys(picked_by),), guarded_by=(*dict.fromkeys(guarded_by),)
    )


def _of_secrets(reads: Reads, still_lies: bool) -> list[Clearance]:
    """`still_lies` means that nothing has changed since the reads.

    Otherwise only a bound name is sure to hold the cards that were read.
    """

    def witness(holder: e.Expr | None) -> e.Expr | None:
        usable = holder and (still_lies or isinstance(holder, e.Local))
        return holder if holder and usable and stands_alone(holder, reads.first_slot) else None

    return [Clearance(secret.audience, witness(secret.holder)) for secret in reads.secrets]


def _of_arguments(reads: Reads) -> list[Clearance]:
    return [Clearance(Audience.NOBODY, None, index) for index in sorted(reads.arguments)]
