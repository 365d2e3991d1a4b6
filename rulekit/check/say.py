"""Checking `say` text, and working out who may be told each value in it."""

from contextlib import suppress

from rulekit import limits
from rulekit.check import build
from rulekit.check.block import Block
from rulekit.check.convert import as_list
from rulekit.check.values import Reads, Reported, Value, sound
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.types import Kind, ListOf
from rulekit.program.walk import can_fail, descendants
from rulekit.syntax import ast


def check_say(block: Block, template: ast.Template, headline: bool) -> None:
    parts: list[str | s.Placeholder] = []
    for part in template.parts:
        with suppress(Reported):
            parts.append(part if isinstance(part, str) else _placeholder(block, part))
    block.steps.append(s.Say(tuple(parts), headline))


def _placeholder(block: Block, node: ast.Expr) -> s.Placeholder:
    first_inner_slot = block.ctx.slot_count
    value, reads = block.value(node)
    sound(value)
    value = block.settled(
        as_list(block.ctx, value) if _means_its_cards(block, value, node) else value
    )
    audience, witness = reads.audience, None
    if value.kind is Kind.CARD:
        audience = min(audience, value.sight.faces)
        witness = _as_cards(block, value.expr)
    elif reads.arguments <= block.flows.by_position:
        witness = _cards_read(block, reads, first_inner_slot)
    return s.Placeholder(value.expr, audience, tuple(sorted(reads.arguments)), witness)


def _means_its_cards(block: Block, value: Value, node: ast.Expr) -> bool:
    """`{pile}` lists the pile's cards, but a zone that a parameter stands for is named."""
    return value.is_a(Kind.ZONE) and not (isinstance(node, ast.Name) and node.text in block.scope)


def _as_cards(block: Block, cards: e.Expr) -> e.Expr:
    if isinstance(cards.type, ListOf):
        if not cards.type.item.optional:
            return cards
        return build.items([], Kind.CARD)
    if not cards.type.optional:
        return build.items([cards])
    one = build.items([e.Cast(cards.type.required(), cards)])
    return build.choice(build.is_some(cards), one, build.items([], Kind.CARD))


def _cards_read(block: Block, reads: Reads, first_inner_slot: int) -> e.Expr | None:
    """The hidden cards that a value was worked out from, if they are all that was hidden."""
    holders = dict.fromkeys(secret.holder for secret in reads.secrets)
    witness: e.Expr | None = None
    for holder in holders:
        if holder is None or not _stands_alone(holder, first_inner_slot):
            return None
        cards = _as_cards(block, holder)
        if not build.max_length(cards):
            return None
        if witness and build.max_length(witness) + build.max_length(cards) > limits.LIST_LENGTH:
            return None
        witness = build.concat(witness, cards, reads.secrets[0].span) if witness else cards
    return witness


def _stands_alone(holder: e.Expr, first_inner_slot: int) -> bool:
    """Whether `holder` can be evaluated a second time, outside the expression it came from."""
    return not can_fail(holder) and not any(
        isinstance(node, e.Let | e.Fold | e.Table)
        or (isinstance(node, e.Local) and node.slot >= first_inner_slot)
        for node in descendants(holder)
    )
