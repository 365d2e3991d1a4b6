"""The two engines play the same games. bench/agreement.py does the same at length."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulekit.diagnostics import Diagnostic
from rulekit.wasm import Machine
from tests.support.agreement import (
    assert_same_state,
    failure,
    outcome,
    play_both,
    play_many,
    try_every_move,
)
from tests.support.conformance import cases
from tests.support.games import GAMES, VARIANTS, bundled, player_counts
from tests.support.random_rules import random_game


@pytest.mark.parametrize("name", GAMES + VARIANTS)
def test_a_bundled_file(name):
    game = bundled(name)
    play_many(game, Machine(game.program), 300, longest=300)


@pytest.mark.parametrize("name", GAMES)
def test_rule_counts_with_the_most_players(name):
    game = bundled(name, player_counts(name)[-1])
    play_many(game, Machine(game.program, counting=True), 200, first_seed=2, longest=200)


@pytest.mark.parametrize("case", cases(), ids=str)
def test_a_conformance_case(case):
    machine, state = Machine(case.game.program), outcome(case.start)
    if case.given is None:
        error = failure(machine.new, case.seed)
        assert error == (state if isinstance(state, Diagnostic) else None)
    else:
        error = failure(machine.restore, state.snapshot())
    for text in case.play:
        move = next(move for move in state.moves() if str(move) == str(text))
        error = failure(machine.apply, move.id)
        assert error == failure(state.apply, move)
        assert_same_state(state, machine, None, text)
    assert (error and error.code) == case.error


@settings(
    max_examples=20,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(chance=st.randoms(use_true_random=True), counting=st.sampled_from([False, False, True]))
def test_generated_expressions_and_steps(chance, counting):
    game = random_game(chance)
    machine = Machine(game.program, counting)
    for seed in range(2):
        try_every_move(game, machine, seed, depth=3)
        play_both(game, machine, seed, ["advised", *["random"] * (game.players - 1)])
