"""Batches and rollouts, as the code that simulates and searches sees them."""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import weakref
from array import array
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from rulekit.errors import RuleError, UsageError
from rulekit.program.chance import TABLE_STREAM, Chance, batch_seed, stream_start
from rulekit.wasm import GameFailed, Machine
from rulekit.wasm.generate.batches import CAPACITY
from tests.support.agreement import pick_move
from tests.support.games import bundled, load_text

MIXED = ["random", "advised", "random", "advised"]
DICE = """
    rulekit: 1
    players: 2
    ranks: [1, 2, 3]
    zones: {pack: {seen_by: nobody}}
    deal: {from: pack}
    vars: {total: {start: 0}}
    phases:
      play:
        actions:
          roll:
            do:
              - pick side from 0..4000
              - add %s to total
    ending: {when: turns == 2, score: total}
"""


@pytest.fixture(scope="module")
def shiesta():
    return Machine(bundled("shiesta").program)


@pytest.mark.parametrize("seed", [0, 7, -1, 2**64 + 5])
def test_a_batch_plays_the_games_of_its_seeds(shiesta, seed):
    batch = shiesta.play_batch(seed, 10, 6, MIXED)
    seeds = [batch_seed(seed, 10 + index) for index in range(6)]
    assert batch.seeds.tolist() == seeds
    assert batch == shiesta.play_seeds(seeds, MIXED) == shiesta.play_seeds(array("Q", seeds), MIXED)


def test_seeds_may_be_a_strided_buffer(shiesta):
    every_other = memoryview(array("Q", range(8)))[::2]
    assert shiesta.play_seeds(every_other, MIXED) == shiesta.play_seeds([0, 2, 4, 6], MIXED)


def test_a_batch_is_the_same_however_it_is_split():
    machine, policies = Machine(load_text(DICE % "side").program, counting=True), ["random"] * 2
    count = 2 * CAPACITY + 3
    whole = machine.play_batch(1, 0, count, policies)
    parts = machine.play_batch(1, 0, 5, policies), machine.play_batch(1, 5, count - 5, policies)
    assert len(whole) == count and len(machine.play_batch(1, 0, 0, policies)) == 0
    assert whole.scores == parts[0].scores + parts[1].scores
    assert (whole.fired.tolist(), whole.games_fired.tolist()) == ([2 * count], [count])


def test_pauses_do_not_change_a_batch(shiesta, monkeypatch):
    unbroken = shiesta.play_batch(1, 0, 3000, MIXED)
    monkeypatch.setattr("rulekit.wasm.instance.PAUSE_SECONDS", 0.0001)
    assert shiesta.play_batch(1, 0, 3000, MIXED) == unbroken


def test_a_failing_game_is_named():
    game = load_text(DICE % "1 // side")
    machine = Machine(game.program)
    with pytest.raises(GameFailed) as caught:
        machine.play_batch(3, 100, 100_000, ["random"] * 2)
    failed = pickle.loads(pickle.dumps(caught.value))
    assert failed.seed == batch_seed(3, 100 + failed.index)
    assert len(machine.play_batch(3, 100, failed.index, ["random"] * 2)) == failed.index
    state = game.new(failed.seed)
    with pytest.raises(RuleError) as in_python:
        state.apply("roll")
        state.apply("roll")
    assert str(failed) == str(in_python.value)


@pytest.mark.parametrize("horizon", [None, 0, 5])
def test_a_rollout_is_the_game_that_its_seed_would_play_on(horizon):
    game = bundled("cquence", 2).configured(2, {"target": 1})
    machine, policies = Machine(game.program), ["advised", "random"]
    start = game.new(4)
    for _ in range(9):
        start.apply(start.moves()[0])
    batch = machine.rollouts(start.snapshot(), 11, 2, policies, horizon)
    for index in range(2):
        seed = batch_seed(11, index)
        state = game.resume(replace(start.snapshot(), chance=stream_start(seed, TABLE_STREAM)))
        streams = [Chance.for_seat(seed, seat) for seat in range(2)]
        while not state.over and state.moves_made - 9 != horizon:
            state.apply(pick_move(state, policies[state.player], streams[state.player]))
        assert (batch.moves[index], batch.finished[index]) == (state.moves_made - 9, state.finished)
        assert batch.scores[2 * index : 2 * index + 2].tolist() == state.scores


def test_rollouts_of_a_game_that_is_over_give_its_result():
    game = load_text(DICE % "side")
    state = game.new(1)
    state.apply("roll")
    state.apply("roll")
    batch = Machine(game.program).rollouts(state.snapshot(), 1, 2, ["random"] * 2)
    assert (batch.moves.tolist(), batch.winners.tolist()) == ([0, 0], [0b11, 0b11])
    assert batch.scores.tolist() == state.scores * 2


def test_wrong_calls_are_refused(shiesta):
    with pytest.raises(UsageError, match="4 seats"):
        shiesta.play_batch(1, 0, 1, ["random"])
    with pytest.raises(UsageError, match="random or advised"):
        shiesta.play_batch(1, 0, 1, ["search"] * 4)
    with pytest.raises(UsageError, match="not a state of Shiesta"):
        shiesta.rollouts(bundled("hearts").new(1).snapshot(), 1, 1, MIXED)
    with pytest.raises(UsageError, match="not a state of Shiesta"):
        shiesta.rollouts(replace(bundled("shiesta").new(1).snapshot(), player=4), 1, 1, MIXED)


def test_machines_in_threads_and_from_pickles_agree(shiesta):
    expected = shiesta.play_batch(5, 0, 2000, MIXED)
    machines = [
        Machine(shiesta.program),
        Machine(shiesta.program),
        pickle.loads(pickle.dumps(shiesta)),
    ]
    with ThreadPoolExecutor(3) as pool:
        batches = list(pool.map(lambda machine: machine.play_batch(5, 0, 2000, MIXED), machines))
    assert batches == [expected] * 3


def test_compiled_code_goes_with_its_program():
    program = replace(load_text(DICE % "side").program)
    Machine(program)
    watched = weakref.ref(program)
    del program
    gc.collect()
    assert watched() is None


def test_ctrl_c_stops_a_game_that_would_take_hours():
    slow = "sum((a * b + side) % 2 for a in 1..700 for b in 1..700) % 2"
    game = load_text((DICE % slow).replace("when: turns == 2", "max_moves: 1000000"))
    machine = Machine(game.program)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        machine.play_batch(1, 0, 100, ["random"] * 2)
    assert machine.rollouts(game.new(1).snapshot(), 1, 1, ["random"] * 2, 2).moves[0] == 2


def test_a_machine_that_outlives_the_modules_is_quiet_at_exit():
    script = (
        "import os, sys, rulekit; from rulekit.wasm import Machine; "
        "os.kept = Machine(rulekit.load('kuhn-poker').program); "
        "sys.kept = list(sys.modules.values())"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_limit_on_address_space_is_no_obstacle():
    script = (
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)); "
        "import rulekit; from rulekit.wasm import Machine; "
        "print(Machine(rulekit.load('kuhn-poker').program).play_batch(1, 0, 9, ['random'] * 2))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    expected = Machine(bundled("kuhn-poker").program).play_batch(1, 0, 9, ["random"] * 2)
    assert done.stdout == f"{expected}\n", done.stderr
