"""Checks `say` text, and works out who may be told each value in it."""

from contextlib import suppress

from rulekit.check.expressions.convert import as_list
from rulekit.check.statements.block import StepBlock
from rulekit.check.values import Reported, TypedExpr, quoted, sound
from rulekit.check.visibility.provenance import as_witness, cards_behind
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.types import Kind
from rulekit.syntax.expr import ast


def check_say(block: StepBlock, template: ast.Template, headline: bool) -> None:
    parts: list[str | s.Placeholder] = []
    for part in template.parts:
        with suppress(Reported):
            parts.append(part if isinstance(part, str) else _placeholder(block, part))
    block.steps.append(s.Say(tuple(parts), headline))


def _placeholder(block: StepBlock, node: ast.Expr) -> s.Placeholder:
    value, reads = block.value(node)
    sound(value)
    if _means_its_cards(block, value, node):
        value = as_list(block.ctx, value)
    value = block.settled(value)
    if value.kind is not Kind.CARD:
        block.flows.said |= reads.arguments
    audience, witness = reads.audience, None
    if value.kind is Kind.CARD:
        audience, witness = min(audience, value.sight.faces), as_witness(value.expr)
    elif reads.arguments <= block.flows.by_position:
        witness = cards_behind(reads)
    if reads.audience is s.Audience.NOBODY and witness is None:
        message = f"no player is ever told {quoted(node.span)}: it depends on {reads.worst.what}"
        hint = "to announce it, put it in a var or zone that all can see, and say that"
        block.ctx.diagnostics.warning("never-told", message, node.span, hint)
    is_a_set = isinstance(value.expr, e.Local) and value.expr.slot == block.flows.set_slot
    return s.Placeholder(value.expr, audience, tuple(sorted(reads.arguments)), witness, is_a_set)


def _means_its_cards(block: StepBlock, value: TypedExpr, node: ast.Expr) -> bool:
    """`{pile}` lists the pile's cards, but a zone that a parameter stands for is named."""
    return value.is_a(Kind.ZONE) and not (isinstance(node, ast.Name) and node.text in block.scope)
