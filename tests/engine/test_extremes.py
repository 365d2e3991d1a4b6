"""Programs at the language's limits, on both engines."""

import pytest

from rulekit.wasm.generate.context import PLAIN, Unit
from rulekit.wasm.generate.stepping import Stepping
from tests.support.agreement import engines
from tests.support.conformance import merged, read, with_steps
from tests.support.games import load_data

BASE = read("base.yaml")


def both_ways(rules, given=BASE["given"]):
    game = load_data(merged(BASE["rules"], rules))
    return [twin.new(1, given) for twin in engines(game)]


def counted(steps, **rules):
    states = both_ways(with_steps(rules, steps))
    for state in states:
        assert state.apply("go")[0].kind == "action"
    (count,) = {state.position()["vars"]["count"] for state in states}
    return count


def chain(depth, first, link):
    """Definitions `f0` to `f{depth}`, each made by `link` from a call of the one before."""
    return {"f0(x)": first} | {f"f{n}(x)": link(f"f{n - 1}") for n in range(1, depth + 1)}


def test_deeply_inlined_arithmetic():
    assert counted("set count to f60(two)", define=chain(60, "x", lambda f: f"{f}(x) + 1")) == 62


def test_deeply_inlined_conditions_that_may_fail():
    define = chain(40, "x", lambda f: f"{f}(x) if seven // x > 0 else zero")
    assert counted("set count to f40(two)", define=define) == 2


def test_deeply_nested_folds():
    define = chain(30, "x", lambda f: f"sum({f}(y) for y in [x])")
    assert counted("set count to f30(seven)", define=define) == 7


def test_deeply_nested_tests_of_cards():
    define = chain(30, "x.rank == 4", lambda f: f"{f}(x) or x == pile[seven // two]")
    assert counted("set count to size(c for c in me.hand if f30(c))", define=define) == 2


@pytest.mark.parametrize(("reducer", "wanted"), [("sum", 11), ("first", 5), ("max", 6)])
def test_a_generator_with_many_clauses(reducer, wanted):
    clauses = " ".join(f"for x{n + 1} in [x{n}] if x{n + 1} > 4" for n in range(50))
    assert counted(f"set count to {reducer}(x50 for x0 in seven - 4..6 {clauses})") == wanted


@pytest.mark.parametrize(("zone", "wanted"), [("pile", 2), ("me.hand", 3)])
def test_lists_made_from_lists(zone, wanted):
    define = chain(35, "list(x)", lambda f: f"[c for c in {f}(x) if c.rank > 2]")
    assert counted(f"set count to size(f35({zone}))", define=define) == wanted


def test_deeply_nested_steps():
    procedures = {"p0(n)": "add n to count"}
    for n in range(1, 36):
        procedures[f"p{n}(n)"] = [{"for": "m in [n] if m > zero", "do": f"run p{n - 1}(m)"}]
    assert counted("run p35(seven)", procedures=procedures) == 7


def test_a_table_of_many_rows():
    rows = {f"row{n}": {"when": f"n * two == {2 * n}", "is": 3 * n} for n in range(1, 400)}
    rules = {"triple(n)": {"other": {"is": -1}} | rows}
    assert counted("set count to triple(seven) + triple(zero)", rules=rules) == 20


def test_a_require_with_many_rows():
    rows = {
        f"row{n}": {"when": f"count + order(card.rank) == {n}", "is": n % 2 == 0}
        for n in range(200)
    }
    lay = {"choose": {"card": "me.hand"}, "require": {"fits": "fits(card)"}}
    rules = {
        "rules": {"fits(card)": {"other": {"is": False}} | rows},
        "phases": {"main": {"actions": {"lay": lay}}},
    }
    for state in both_ways(rules):
        assert [str(move) for move in state.moves()] == ["go", "lay 2C", "lay 4H"]
        assert state.why_not("lay JC").name == "row3"


def test_many_parameters():
    choose = {f"a{n}": "[1]" for n in range(120)} | {"card": "me.hand"}
    for state in both_ways({"phases": {"main": {"actions": {"lay": {"choose": choose}}}}}):
        assert str(state.moves()[-1]) == "lay" + " 1" * 120 + " JC"
        state.apply(str(state.moves()[-1]))
        assert state.player == 1


def test_the_most_move_ids():
    go = {"choose": {"a": "0..255", "b": "0..255"}, "do": "set count to 1000 * a + b"}
    for state in both_ways({"phases": {"main": {"actions": {"go": go}}}}):
        assert state.game.move_count == len(state.moves()) == 65_536
        state.apply(state.moves()[-2])
        assert state.view(0).vars["count"] == 255_254


def test_the_most_cards_and_players():
    lay = {
        "choose": {"card": "me.hand"},
        "require": {"red": "card.suit == hearts"},
        "do": "move card to pile",
    }
    rules = {
        "players": 16,
        "deck": {"pack": {"copies": 85}, "twins": {"copies": 3}},
        "deal": {"each_player": {"hand": "all"}},
        "phases": {"main": {"actions": {"lay": lay}}},
    }
    compiled, interpreted = both_ways(rules, None)
    assert len(compiled.game.program.deck.cards) == 1_024
    for _ in range(20):
        move = compiled.moves()[-1]
        assert compiled.apply(move) == interpreted.apply(move) and move.arguments[0].endswith("H")
    assert compiled.view(15).sample(1).view(15) == interpreted.view(15)


def test_an_authors_text_stays_out_of_the_code():
    text = "'''\"\"\"\\ {{0.__class__}} %s ); import os #"
    state = both_ways(with_steps({}, [{"say": text}]))[0]
    assert state.apply("go")[1].parts == (text.replace("{{", "{").replace("}}", "}"),)
    unit = Unit(state.game.program, PLAIN)
    Stepping(unit)
    assert "import" not in unit.module.text()
