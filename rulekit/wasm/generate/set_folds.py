"""Generators over a zone that need no loop, because its cards are a bit set."""

from dataclasses import replace
from itertools import pairwise

from rulekit.engine.layout import bit_set
from rulekit.optimise.const_eval import evaluate, inputs_of
from rulekit.program import expr
from rulekit.program.expr import Expr
from rulekit.program.types import BOOL, NONE
from rulekit.wasm.assembly import I32, Bits
from rulekit.wasm.generate import masks, scalars
from rulekit.wasm.generate.context import Code
from rulekit.wasm.generate.sequences import Ascending, Sequence

# A sum is one population count for each value that its terms can have, up to this many.
_MOST_TERMS = 8


def is_plain(node: expr.Fold) -> bool:
    """Whether it is just `x for x in xs`."""
    match node.clauses, node.element:
        case (expr.Each(slot=slot),), expr.Local(slot=read):
            return slot == read
    return False


def _one_loop(c: Code, node: expr.Fold) -> tuple[masks.Domain, list[Expr]] | None:
    """The slot and the conditions of a generator that can be run for all its cards at once."""
    first, *rest = node.clauses
    conditions = [clause.condition for clause in rest if isinstance(clause, expr.Only)]
    parts = [*conditions, node.element, *filter(None, [node.key])]
    if c.literal or len(conditions) < len(rest) or any(c.facts(part).counts for part in parts):
        return None
    assert isinstance(first, expr.Each)
    return masks.Domain.of_cards(c, first.slot), conditions


def _may_ask(c: Code, conditions: list[Expr], domain: masks.Domain) -> bool:
    """Whether all cards may be tested at once, which could raise a spurious rule error."""
    if not any(c.facts(condition).fails for condition in conditions):
        return True
    return c.retreat is not None and masks.needs_no_loop(c, conditions, domain)


def might_retreat(c: Code, node: expr.Fold, source: Sequence) -> bool:
    """Whether a fold can do without its loop only inside `Code.attempt`."""
    if source.members is None or not (loop := _one_loop(c, node)):
        return False
    domain, conditions = loop
    conditions += [node.element] if node.reducer in ("any", "all") else []
    return not _may_ask(c, conditions, domain) and masks.needs_no_loop(c, conditions, domain)


def filtered(
    c: Code, node: expr.Fold, source: Sequence | None
) -> tuple[expr.Fold, Sequence | None]:
    """The same fold with its conditions already applied to its source, where that can be done."""
    if not isinstance(source, Ascending) or not (loop := _one_loop(c, node)):
        return node, source
    domain, conditions = loop
    if not conditions or not _may_ask(c, conditions, domain):
        return node, source
    chosen = masks.passing(c, conditions, domain, source.members)
    return replace(node, clauses=node.clauses[:1]), Ascending(chosen)


def reduced(c: Code, node: expr.Fold, source: Sequence) -> I32 | None:
    """The fold's value, or None if it takes a loop."""
    if source.members is None or not (loop := _one_loop(c, node)):
        return None
    domain, conditions = loop
    f, reducer, element = c.f, node.reducer, node.element
    if reducer in ("any", "all"):
        conditions.append(element if reducer == "any" else expr.Not(BOOL, element))
        if not _may_ask(c, conditions, domain) or not masks.needs_no_loop(c, conditions, domain):
            return None
        found = masks.passing(c, conditions, domain, source.members).any()
        return found if reducer == "any" else found.is_zero()
    if node.fault or c.facts(element).fails or not _may_ask(c, conditions, domain):
        return None
    if reducer == "sum":
        values = _for_every_card(element, domain)
        if values is None or len(terms := sorted(set(values) - {0})) > _MOST_TERMS:
            return None
        chosen, total = masks.passing(c, conditions, domain, source.members), I32.of(0)
        for term in terms:
            cards = bit_set(card for card, value in enumerate(values) if value == term)
            total += (chosen & Bits.of(cards, chosen.width)).count() * term
        return total
    if reducer in ("min", "max"):
        # Of equal keys the first wins, and the highest card is the last.
        keys = _for_every_card(node.key or element, domain)
        if keys is None or any(a > b for a, b in pairwise(keys)):
            return None
        if node.key and (reducer == "max" or not isinstance(source, Ascending)):
            return None
    elif not isinstance(source, Ascending):
        return None
    chosen = masks.passing(c, conditions, domain, source.members)
    result = f.counter(NONE)
    with f.when(chosen.any()):
        card = chosen.lowest() if reducer in ("first", "min") else chosen.highest()
        c.scalars[domain.slot] = f.keep(card)
        f.set(result, scalars.value(c, element))
    return result


def _for_every_card(node: Expr, domain: masks.Domain) -> list[int] | None:
    """An expression's value for each card, if it depends on nothing else."""
    inputs = inputs_of(node, domain.is_slot)
    if inputs is None or len(inputs) > 1:
        return None
    column = evaluate(node, inputs, [domain.values])
    values = [value for value in column if value is not None]
    return values if len(values) == len(column) else None
