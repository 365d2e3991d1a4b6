"""A game starts on the interpreter, and is compiled once that pays."""

import subprocess
import sys

import rulekit
from rulekit.game import game as games
from rulekit.program.chance import Chance
from rulekit.wasm.generate.layout import MOST_PICKS
from tests.support.agreement import engines
from tests.support.conformance import merged, read, with_steps
from tests.support.games import load_data


def played(game, moves=700):
    state = game.new(1)
    for _ in range(moves):
        state = game.new(1) if state.over else state
        state.apply(state.moves()[0])
    return state


def test_a_game_goes_on_alike_after_it_is_compiled():
    game = rulekit.load("oh-hell")
    assert played(game, 10) and not game.compiled
    state, interpreted = played(game), played(game.on_engine("python"))
    assert game.compiled and not interpreted.game.compiled
    assert state.snapshot() == interpreted.snapshot()


def test_people_do_not_wait_for_a_long_compile(monkeypatch):
    small, large = rulekit.load("kuhn-poker"), rulekit.load("euchre")
    monkeypatch.setattr(games, "_MOST_NODES_WHEN_PACED", 1_000)
    small.paced = large.paced = True
    assert played(small).game.compiled and not played(large).game.compiled


def test_a_short_run_never_loads_the_compiler():
    script = (
        "import sys; from rulekit.cli import main; sys.argv[1:] = ['run', 'kuhn-poker']\n"
        "try: main()\nfinally: print('wasmtime' in sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "False\n")


def test_more_supplied_picks_than_a_module_has_room_for():
    steps = [{"for": "n in 1..95", "do": "shuffle draw"}]
    rules = merged(
        read("base.yaml")["rules"], with_steps({"deck": {"pack": {"copies": 62}}}, steps)
    )
    ends = []
    for game in engines(load_data(rules)):
        state, chance, asked = game.new(1), Chance(1), []
        state.apply("go", lambda n, chance=chance, asked=asked: asked.append(n) or chance.pick(n))
        ends.append((state.snapshot(), asked))
    assert ends[0] == ends[1] and len(ends[0][1]) > MOST_PICKS


def test_one_very_costly_move_is_compiled_and_asks_for_no_pick_twice():
    loops = {"for": "a in 1..1000", "do": [{"for": "b in 1..long", "do": "set total to a + b"}]}
    numbers = {"total": {"start": 0}, "long": {"start": 300}}
    rules = merged(
        read("base.yaml")["rules"], with_steps({"vars": numbers}, ["shuffle draw", loops])
    )
    game, ends = load_data(rules), []
    for each in (game, game.on_engine("wasm")):
        state, chance, asked = each.new(1), Chance(1), []
        assert not game.compiled or ends
        state.apply("go", lambda n, chance=chance, asked=asked: asked.append(n) or chance.pick(n))
        ends.append((state.snapshot(), asked))
    assert game.compiled and ends[0] == ends[1] and ends[0][1]
