"""Checks `run card.on_play`. Each kind of card's steps are inlined, under a search by rank."""

from collections.abc import Sequence

from rulekit.check import build
from rulekit.check.expressions import attributes, calls
from rulekit.check.expressions.convert import present
from rulekit.check.statements import steps
from rulekit.check.statements.block import StepBlock
from rulekit.check.values import Binding, Reads, TypedExpr, sound
from rulekit.check.visibility.control_flow import Branch
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.types import Kind
from rulekit.syntax import model
from rulekit.syntax.expr import ast

Case = tuple[int, tuple[s.Step, ...]]


def run(block: StepBlock, step: ast.Run) -> None:
    ctx, inside = block.ctx, block.inner(scope={})
    subject, reads = block.value(step.arguments[0], Kind.RANK)
    sound(subject)
    attribute = attributes.declared(ctx, subject, step.name, as_steps=True)
    name = ast.Name(subject.span, "rank" if subject.kind is Kind.RANK else "card")
    inside.bind(name, present(subject), reads)
    with ctx.watching() as reads_of_rank:
        rank = attributes.rank_of(ctx, inside.scope[name.text].value, step.span)
    reads_of_rank.include(reads)
    ctx.control_flow.add(inside.branch, inside.steps, step.span)
    run_for_rank(inside, attribute, step.name, inside.settled(rank), reads_of_rank)
    block.steps += inside.steps


def run_for_rank(
    block: StepBlock, attribute: model.Attribute, name: ast.Name, rank: TypedExpr, reads: Reads
) -> None:
    ctx, cases = block.ctx, list[Case]()
    own = {card.name.text: card.steps.get(attribute.name.text) for card in ctx.rules.cards}
    block.scope.setdefault("rank", Binding(rank, None, reads.remembered(rank.expr)))
    ctx.note_secrecy(rank.expr, reads)
    rivals, ranks = list[Branch](), range(rank.item.low, rank.item.high + 1)

    def case(body: Sequence[ast.Step], may_run: bool = True) -> tuple[s.Step, ...]:
        inside = block.inner(reads)
        inside.branch.rivals = rivals
        rivals.extend([inside.branch] * may_run)
        return steps.check_steps(inside, body)

    with calls.entering(ctx, attribute, name.span):
        for number in ranks:
            if (body := own.get(ctx.deck.ranks[number])) is not None:
                cases.append((number, case(body)))
        otherwise = case(attribute.steps or (), may_run=len(cases) < len(ranks))
    if otherwise:
        has_own = tuple(int(own.get(text) is not None) for text in ctx.deck.ranks)
        block.add_when(
            build.lookup(Kind.BOOL, has_own, rank.expr), _find(rank.expr, cases), otherwise
        )
    else:
        block.steps += _find(rank.expr, cases)


def _find(rank: e.Expr, cases: Sequence[Case]) -> tuple[s.Step, ...]:
    """Halving keeps a long list of cards shallow."""
    if len(cases) < 2:
        return tuple(
            s.When(build.compare("==", rank, build.const(Kind.RANK, number)), body, ())
            for number, body in cases
        )
    half = len(cases) // 2
    is_lower = build.compare("<", rank, build.const(Kind.RANK, cases[half][0]))
    return (s.When(is_lower, _find(rank, cases[:half]), _find(rank, cases[half:])),)
