"""What each pass makes of a program. tests/wasm checks that the games stay the same."""

import random

import pytest

from rulekit.optimise import optimise
from rulekit.program import expr, steps
from rulekit.program.facts import Facts
from rulekit.program.traverse import descendants, roots
from tests.support.games import GAMES, bundled, load_data
from tests.support.random_rules import BASE, random_game


def after(do, counting=False):
    """The nodes that are left of an action's steps."""
    rules = BASE | {"players": 3, "phases": {"play": {"actions": {"go": {"do": do}}}}}
    program = optimise(load_data(rules).program, counting=counting)
    return list(descendants(*program.phases[0].actions[0].body))


def of_kind(nodes, kind):
    return [node for node in nodes if isinstance(node, kind)]


def test_what_only_tells_is_dropped():
    assert after(["let mine = size(me.hand)", {"say": "{mine}"}, "show me.hand"]) == []


def test_an_unused_value_that_may_fail_is_kept():
    (division,) = of_kind(after(["let unused = 1 // total"]), expr.Arithmetic)
    assert division.fault


def test_rules_are_kept_only_to_be_counted():
    do = ["run lay(me.hand)", "set total to sum(worth(c) for c in pile)"]
    assert not of_kind(after(do), expr.Table | steps.Fire)
    assert len(of_kind(after(do, counting=True), expr.Table | steps.Fire)) == 3


def test_a_function_of_a_card_becomes_one_lookup():
    nodes = after("set total to sum(7 if c == KH else 2 * order(c.rank) for c in pile)")
    (fold,) = of_kind(nodes, expr.Fold)
    assert fold.element.table == (0, 0, 0, 2, 2, 2, 4, 4, 4, 6, 7, 6, 8, 8, 8)


def test_generators_are_fused_and_stop_early():
    nodes = after("set flag to size([r for r in [c.rank for c in me.hand] if r > 3]) > 0")
    assert [fold.reducer for fold in of_kind(nodes, expr.Fold)] == ["any"]


def test_a_generator_that_may_fail_runs_to_its_end():
    nodes = after("set flag to 1 in [1 // (total + order(c.rank)) for c in me.hand]")
    assert [fold.reducer for fold in of_kind(nodes, expr.Fold)] == ["any", "list"]


def test_a_loop_over_the_players_is_unrolled():
    assert not of_kind(after("set flag to any(p.hand for p in players)"), expr.Fold)


@pytest.mark.parametrize(("term", "loops_inside"), [("total % 2", 0), ("1 // total", 1)])
def test_only_what_cannot_fail_is_hoisted(term, loops_inside):
    nodes = after(f"set flag to any(order(c.rank) == max({term} for x in tray) for c in me.hand)")
    (loop,) = [fold for fold in of_kind(nodes, expr.Fold) if fold.reducer == "any"]
    assert len(of_kind(descendants(loop.element), expr.Fold)) == loops_inside


def test_a_repeated_loop_runs_once():
    best = "max(c.rank for c in pile)"
    assert len(of_kind(after(f"set flag to {best} == K or {best} == high"), expr.Fold)) == 1


@pytest.mark.parametrize("source", [*GAMES, *range(5)])
def test_each_slot_is_bound_once_and_read_in_its_scope(source):
    game = bundled(source) if isinstance(source, str) else random_game(random.Random(source))
    program = optimise(game.program)
    binders = expr.Let | expr.Each | expr.EachSubset | steps.Bind | steps.Pick
    bound = [node.slot for node in of_kind(descendants(*roots(program)), binders)]
    assert len(bound) == len(set(bound)) and all(slot < program.slot_count for slot in bound)
    facts = Facts(program)
    for action in (action for phase in program.phases for action in phase.actions):
        block = steps.When(action.advice, action.body, ())
        assert facts(block).reads <= {parameter.slot for parameter in action.parameters}
