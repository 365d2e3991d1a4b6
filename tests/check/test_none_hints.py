"""A value that is none at run time gets a hint about what can be none in that expression."""

import pytest

from rulekit.errors import RuleError
from tests.support.games import load_text

RULES = """
rulekit: 1
players: 2
ranks: [1, 2, J, joker]
suits: [hearts]
deck:
  pack: {ranks: [1, 2, J]}
  jokers: {ranks: [joker], suits: none}
zones: {stock: {seen_by: all, sorted: true}, pile: {seen_by: all}}
deal: {from: stock}
vars: {total: {start: 0}, bid: {type: int}}
define:
  low(cards): min(c.rank for c in cards)
phases: {play: {actions: {go: {do: "STEP"}}}}
ending: {when: false}
"""


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        ("order(pile.top.rank)", "the top of an empty zone is none, for one"),
        ("order(min(c.rank for c in stock if c in pile))", "`min` of no items is none: "),
        ("order(low(pile))", "`min` of no items is none: "),
        ("order(first(c.rank for c in pile if c.rank > 1))", "`first` of no items is none: "),
        ("order(last(take(pile, 2)).rank)", "an empty list has no last item: "),
        ("order(stock[size(stock)].rank)", "an index past the end gives none: "),
        ("bid", "a var that starts as `none` is none until it is set: "),
        ("index(pile, stock.top)", "`index` of an item that is not there is none: "),
        ("sum(number(c.rank) for c in stock)", "`number` of a rank such as `J` is none: "),
        ("sum(order(c.suit) for c in stock)", "a card such as a joker has no suit: "),
        ("number(pile.top.rank)", "`number` of a rank such as `J` is none, and the top of an "),
        ("sum(n for n in [bid, 1])", "test for that first"),
    ],
)
def test_the_hint_names_the_cause(value, reason):
    state = load_text(RULES.replace("STEP", f"set total to 1 + {value}")).new(0)
    with pytest.raises(RuleError) as raised:
        state.apply("go")
    assert raised.value.diagnostic.code == "none-value"
    assert raised.value.diagnostic.hint.startswith(reason)
