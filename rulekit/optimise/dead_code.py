"""Dead code elimination: drops steps that do not affect play, and bindings that only they read."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, assert_never

from rulekit.optimise.rewrite import FALSE, PassContext, substitute
from rulekit.program import expr, steps
from rulekit.program.expr import Expr
from rulekit.program.steps import Block, Step
from rulekit.program.traverse import rebuild
from rulekit.program.types import NOTHING, ListOf

_NOBODY = expr.Items(ListOf(NOTHING, 0), ())


def _is_alias(node: Expr) -> bool:
    """Whether it is as cheap as a slot, and no step can change it."""
    if isinstance(node, expr.Cast):
        return _is_alias(node.operand)
    return isinstance(node, expr.Const | expr.Local)


def prune(ctx: PassContext, block: Block, improve: Callable[[Expr], Expr]) -> Block:
    """`improve` is applied to each expression that is left."""
    facts = ctx.facts
    # Slots that only give another name to a constant or a slot.
    aliases: dict[int, Expr] = {}

    def operand(node: Any) -> Any:
        if isinstance(node, expr.Clause | steps.Clearance):
            return rebuild(node, operand)
        return improve(substitute(facts, node, aliases))

    def news(part: steps.Placeholder) -> steps.Placeholder:
        """A value without a witness is told only to seats that could work it out."""
        if part.witness is None:
            return replace(part, value=FALSE)
        return replace(part, value=operand(part.value), witness=_NOBODY)

    def improved(step: Step) -> Block:
        match step:
            case steps.Say() if ctx.events:
                return (rebuild(step, news),)
            case steps.When(commentary=True) if ctx.events:
                return (replace(step, then=run(step.then)),)
            case steps.Show() | steps.Open() if ctx.events:
                return (rebuild(step, operand),)
            case steps.Say() | steps.When(commentary=True):
                return ()
            case steps.Show():
                return (rebuild(step, operand),) if ctx.knowledge else ()
            case steps.Fire():
                return (step,) if ctx.counting else ()
            case steps.MoveCards():
                return (rebuild(step if ctx.knowledge else replace(step, picked_by=()), operand),)
            case steps.Bind():
                step = rebuild(step, operand)
                if _is_alias(step.value):
                    aliases[step.slot] = step.value
                return () if step.slot in aliases else (step,)
            case steps.When():
                condition = operand(step.condition)
                if isinstance(condition, expr.Const):
                    return run(step.then if condition.value else step.otherwise)
                then, otherwise = run(step.then), run(step.otherwise)
                idle = not then and not otherwise and facts(condition).pure
                return () if idle else (steps.When(condition, then, otherwise),)
            case steps.Loop():
                loop = replace(step, clauses=tuple(map(operand, step.clauses)), body=run(step.body))
                return () if not loop.body and facts(loop).pure else (loop,)
            case steps.While():
                return (replace(step, condition=operand(step.condition), body=run(step.body)),)
            case steps.Pick() | steps.Assign() | steps.Draw() | steps.Shuffle():
                return (rebuild(step, operand),)
            case steps.TurnCards():
                return (rebuild(step, operand),)
            case steps.DealRounds() | steps.Skip() | steps.GiveTurn() | steps.SetCardVar():
                return (rebuild(step, operand),)
            case steps.Gather() | steps.Redeal() | steps.Reverse() | steps.KeepTurn():
                return (step,)
            case steps.Goto() | steps.EndGame():
                return (step,)
            case steps.ActAs():
                return (rebuild(step, operand),)
            case steps.Open():
                return (replace(step, players=_NOBODY),) if ctx.knowledge else ()
            case steps.Announce():
                return (replace(step, move=FALSE, items=()),)
            case steps.Ask() | steps.Later():
                raise AssertionError("lowering replaces this step")
            case _:
                assert_never(step)

    def run(block: Block) -> Block:
        needed: list[Step] = []
        read: set[int] = set()
        for step in reversed([new for old in block for new in improved(old)]):
            if isinstance(step, steps.Bind) and step.slot not in read and facts(step).pure:
                continue
            read |= facts(step).reads
            needed.append(step)
        return tuple(reversed(needed))

    return run(block)
