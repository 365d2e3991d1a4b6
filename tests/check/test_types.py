"""Labels, fallbacks, bounds and constant folding."""

import re
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulekit
from rulekit.check.expressions.builtins import reference_table
from tests.support.checking import codes_of, with_action


@pytest.mark.parametrize(
    "condition",
    [
        "pace != hearts and hearts in suits and hearts != pace",
        "10 < J and ranks[2] == 10",
        "size(3..J) == 3",
        "all(r in ranks for r in [2, 3, 10])",
        "(2 if pile else 10) == ranks[0]",
        "(max(n for n in 1..0) or 5) == 5",
        "(min([0, 1]) or 5) == 0",
        "(leader or me) == me",
        "(me.tray[hearts].top.rank or 10) == 10",
        "number(10) == 10 and number(J) == none and (number(Q) or 12) == 12",
        "size(z for z in me.tray) == 4",
        "leader.hand.top == none and leader.bid == none and not leader.hand",
    ],
)
def test_it_holds_at_the_start(condition):
    game = with_action({}, invariants={"it": condition})
    assert game.new(seed=1).holds(game.program.invariants[0])


@pytest.mark.parametrize(
    "condition", ["x", "x or y", "pile.top.rank == size(pile)", "pile == []", "me < next"]
)
def test_it_is_refused(condition):
    assert set(codes_of({"when": condition})) == {"wrong-type"}


@pytest.mark.parametrize(("winner", "seats"), [("me", [0]), ("next.team", [1, 3]), ("leader", [])])
def test_the_winner_may_be_a_player_or_a_team(winner, seats):
    state = with_action({"do": "end game"}, ending={"winner": winner}).new(seed=1)
    state.apply("act")
    assert state.winners == seats


@pytest.mark.parametrize(
    "condition", ["(c.rank == J for c in me.hand)", "[x == 99]", "not [x == 99, true]"]
)
def test_a_list_of_conditions_is_no_condition(condition):
    assert codes_of({"when": condition}) == ["wrong-type"]


@pytest.mark.parametrize(
    ("action", "hint"),
    [
        ({"when": "card.rank == J", "choose": {"card": "me.hand"}}, "goes under `require`"),
        ({"when": "pile.top == Q♠"}, "did you mean `QS`?"),
        ({"do": {"while": True, "do": "end game"}}, "test a zone or a var"),
        ({"do": {"while": "pille", "do": "reverse"}}, "did you mean `pile`?"),
    ],
)
def test_a_newcomers_slip_gets_one_message_with_the_way_out(action, hint):
    with pytest.raises(rulekit.RuleFileError) as caught:
        with_action(action)
    [found] = caught.value.diagnostics
    assert hint in found.hint


def test_the_side_that_the_options_rule_out_is_checked_too():
    assert codes_of({"when": "true if pace == slow else pille"}) == ["unknown-name"]


def test_a_constant_that_fails_is_harmless_until_it_is_reached():
    state = with_action({"do": "set x to 1 // 0"}).new(seed=1)
    state.apply("wait")
    with pytest.raises(rulekit.RuleError, match="divides by zero"):
        state.apply("act")


ARITHMETIC = st.recursive(
    st.sampled_from(["x", "y", "0", "1", "3", "-2"]),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(["+", "-", "*", "//", "%"]), inner),
        st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), inner, inner),
        st.builds("abs({})".format, inner),
        st.builds("({} if x > y else {})".format, inner, inner),
    ),
    max_leaves=6,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(ARITHMETIC)
def test_bounds_hold_every_value_and_folding_agrees_with_python(text):
    def score_of(expression):
        return with_action({}, ending={"score": expression}).program.ending.score.value

    bounds = score_of(text).type
    for x, y in product(range(-7, 6), range(-3, 5)):
        try:
            value = eval(text, {"x": x, "y": y})
        except ZeroDivisionError:
            continue
        assert bounds.low <= value <= bounds.high
        if (x, y) == (-5, 3):
            assert score_of(re.sub(r"\bx\b", "(-5)", text).replace("y", "3")).value == value


def test_the_reference_lists_the_built_ins_as_they_are_declared():
    page = (Path(__file__).parents[2] / "docs" / "language.md").read_text(encoding="utf-8")
    assert reference_table() in page
