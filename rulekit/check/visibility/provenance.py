"""Finds the hidden cards that a value derives from. A seat that sees them all may see it."""

from rulekit import limits
from rulekit.check import build
from rulekit.check.values import Reads
from rulekit.program import expr as e
from rulekit.program.facts import Facts
from rulekit.program.traverse import descendants
from rulekit.program.types import Kind, ListOf


def as_witness(cards: e.Expr) -> e.Expr | None:
    """A card, or a list of cards, as a list without none."""
    if isinstance(cards.type, ListOf):
        return None if cards.type.item.optional else cards
    if not cards.type.optional:
        return build.items([cards])
    one = build.items([e.Cast(cards.type.required(), cards)])
    return build.choice(build.is_some(cards), one, build.items([], Kind.CARD))


def cards_behind(reads: Reads) -> e.Expr | None:
    """The hidden cards that were read, if nothing else that was read is hidden."""
    witness: e.Expr | None = None
    for holder in {id(secret.holder): secret.holder for secret in reads.secrets}.values():
        if holder is None or not stands_alone(holder, reads.first_slot):
            return None
        if (cards := as_witness(holder)) is None:
            return None
        if witness is None or witness == cards:
            witness = cards
        elif build.max_length(witness) + build.max_length(cards) <= limits.LIST_LENGTH:
            witness = build.concat(witness, cards, reads.secrets[0].span)
        else:
            return None
    return witness


def stands_alone(holder: e.Expr, first_inner_slot: int) -> bool:
    """Whether `holder` can be evaluated a second time, outside the expression it came from."""
    return not Facts()(holder).fails and not any(
        isinstance(node, e.Let | e.Fold | e.Table)
        or (isinstance(node, e.Local) and node.slot >= first_inner_slot)
        for node in descendants(holder)
    )
