"""Folds over a bit set of cards, as masks and counts of bits instead of loops."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulekit import limits
from rulekit.engine.codegen import folds as plain
from rulekit.engine.codegen.expressions import NO
from rulekit.engine.codegen.lean import columns
from rulekit.engine.codegen.lean.masks import Sieve
from rulekit.program import expr as e
from rulekit.program.types import BOOL, ListOf

if TYPE_CHECKING:
    from rulekit.engine.codegen.lean.expressions import LeanExpressions


@dataclass(frozen=True, slots=True)
class Selection:
    """The cards of `items` that pass the conditions, each bound to `slot` and giving `element`."""

    x: LeanExpressions
    slot: int
    items: e.Expr
    conditions: tuple[e.Expr, ...]
    element: e.Expr

    def cards(self, *more: e.Expr) -> str:
        cards, sieve = self.x.bits(self.items), Sieve(self.x, self.slot)
        for condition in (*self.conditions, *more):
            cards = sieve.select(condition, cards)
        return cards

    def ascends(self) -> bool:
        return columns.ascends(columns.projection(self.x, self.element, self.slot))

    def suits(self, *more: e.Expr) -> bool:
        return all(map(Sieve(self.x, self.slot).suits, (*self.conditions, *more)))


def selection(x: LeanExpressions, node: e.Expr) -> Selection | None:
    """A fold's rounds, if they are over the cards of one bit set."""
    if not isinstance(node, e.Fold) or x.facts(node).charges or not node.clauses:
        return None
    first, rest = node.clauses[0], node.clauses[1:]
    conditions = tuple(clause.condition for clause in rest if isinstance(clause, e.Only))
    if not isinstance(first, e.Each) or len(conditions) < len(rest):
        return None
    if node.key or not isinstance(first.items, e.Fold):
        direct = Selection(x, first.slot, first.items, conditions, node.element)
        return direct if x.is_bits(first.items) else None
    inner = listed(x, first.items)
    if inner is None:
        return None

    def through(part: e.Expr) -> e.Expr:
        if isinstance(part, e.Local) and part.slot == first.slot:
            return inner.element
        return e.Let(part.type, first.slot, inner.element, part)

    joined = inner.conditions + tuple(map(through, conditions))
    return replace(inner, conditions=joined, element=through(node.element))


def listed(x: LeanExpressions, node: e.Expr) -> Selection | None:
    """A list with an item for each selected card, where working the items out can be put off."""
    if isinstance(node, e.Fold) and node.reducer == "list" and not x.facts(node.element).fails:
        return selection(x, node)
    return None


def equal_to(x: LeanExpressions, find: e.Find) -> str | None:
    """The cards whose items equal the value that is looked for."""
    found = listed(x, find.items)
    if found is None or x.facts(find.value).fails:
        return None
    same = e.Compare(BOOL, "==", found.element, find.value)
    return found.cards(same) if found.suits(same) else None


def end_card(cards: str, lowest: bool) -> str:
    return f"({cards} & -{cards}).bit_length() - 1" if lowest else f"({cards}).bit_length() - 1"


def is_end_of_list(x: LeanExpressions, node: e.Fold) -> bool:
    """Whether the fold gives its element for just the first or the last item of a list."""
    if len(node.clauses) != 1 or not isinstance(node.clauses[0], e.Each):
        return False
    return node.reducer == "first" or (node.reducer == "last" and not x.facts(node.element).fails)


def fold(x: LeanExpressions, node: e.Fold) -> str | None:
    """None if there is no better way than the loops."""
    found, reducer = selection(x, node), node.reducer
    if found is None:
        return _end_of_list(x, node) if is_end_of_list(x, node) else None
    if reducer in ("any", "all"):
        wanted = found.element if reducer == "any" else e.Not(BOOL, found.element)
        if found.suits(wanted):
            return f"({found.cards(wanted)} {'!=' if reducer == 'any' else '=='} 0)"
    elif not found.suits():
        return None
    elif reducer == "sum" and (code := _sum(x, node, found)) is not None:
        return code
    elif reducer == "first" or (reducer == "last" and not x.facts(found.element).fails):
        return _at_end(x, found, reducer == "first")
    elif reducer in ("min", "max") and not node.key and found.ascends():
        return _at_end(x, found, reducer == "min")
    if not found.conditions or not found.suits():
        return None
    assert isinstance(found.items.type, ListOf)
    kept = e.Fold(
        found.items.type,
        "list",
        (e.Each(found.slot, found.items), *map(e.Only, found.conditions)),
        e.Local(found.items.type.item, found.slot),
        None,
        None,
    )
    return plain.fold(x, replace(node, clauses=(e.Each(found.slot, kept),), element=found.element))


def _at_end(x: LeanExpressions, found: Selection, lowest: bool) -> str:
    cards = x.out.atom(found.cards())

    def element() -> str:
        x.out.line(f"{x.variable(found.slot)} = {end_card(cards, lowest)}")
        return x.value(found.element)

    return x.branch(cards, element, lambda: NO)


def _end_of_list(x: LeanExpressions, node: e.Fold) -> str:
    clause = node.clauses[0]
    assert isinstance(clause, e.Each)
    items = x.atom(clause.items)

    def element() -> str:
        item = f"{items}[{0 if node.reducer == 'first' else -1}]"
        x.variable(clause.slot)
        x.slots[clause.slot] = item if x.facts(node.element).size <= 3 else x.out.store(item)
        return x.value(node.element)

    return x.branch(items, element, lambda: NO)


def _sum(x: LeanExpressions, node: e.Fold, found: Selection) -> str | None:
    of = found.element.type
    assert not isinstance(of, ListOf)
    may_overflow = max(-of.low, of.high) * len(x.program.deck.cards) > limits.MAX_INT
    keys = columns.inputs(x, found.element, found.slot)
    if (node.fault and may_overflow) or keys is None or not all(map(x.is_cheap, keys)):
        return None
    cards = x.out.atom(found.cards())
    weights = columns.remembered(x, found.element, found.slot, keys, columns.as_weights)
    return f"weigh({cards}, {weights})"
