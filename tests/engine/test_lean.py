"""Lean code against traced code, on random rule files that use the whole language."""

import random

import pytest

from rulekit import RuleError
from rulekit.engine.layout import WORK
from tests.support.random_rules import random_game


def attempt(run, *arguments):
    try:
        return run(*arguments)
    except RuleError:
        return None


def check_every_move(game, seed, depth):
    """Gives the number of moves compared. Lean code is called directly, without its safety net."""
    machine, counts = game.machine, [0] * len(game.program.rules)
    now = attempt(machine.step, machine.undealt(seed), None, None, counts)
    compared, chance = 0, random.Random(seed)
    for _ in range(depth):
        if not now or not now[1]:
            break
        before, successors = now[0], []
        for move in now[1]:
            traced = attempt(machine.step, before, move, None, counts)
            data = before[:]
            moves = attempt(machine.lean.plays[move.id], data, move.id)
            if traced is None:
                assert moves is None, move
            elif moves is not None:
                data[WORK] = traced[0][WORK]
                assert (data, list(moves)) == (traced[0], list(traced[1])), move
                successors.append(traced)
                compared += 1
        now = chance.choice(successors) if successors else None
    return compared


@pytest.mark.parametrize("first", range(0, 20, 5))
def test_lean_code_does_what_traced_code_does(first):
    games = [random_game(random.Random(n)) for n in range(first, first + 5)]
    assert sum(check_every_move(game, seed, 5) for game in games for seed in range(3)) > 100
