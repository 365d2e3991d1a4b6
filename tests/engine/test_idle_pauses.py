"""A question that changes nothing may stand between any two steps of a random rule file."""

from random import Random

import pytest
import yaml

from rulekit.diagnostics import Diagnostic
from tests.support.agreement import Pair, engines, failure, outcome
from tests.support.games import load_data
from tests.support.random_rules import random_game
from tests.support.random_secrets import random_secrets

IDLE = ["ask next to nod", "invite others to nod", "ask [me, next] together to nod"]


def with_pauses(steps, chance):
    paused = []
    for step in steps if isinstance(steps, list) else [steps]:
        if isinstance(step, dict):
            inner = step.keys() & {"do", "then", "else"}
            step = step | {key: with_pauses(step[key], chance) for key in sorted(inner)}
        is_binding = isinstance(step, str) and step.startswith(("let", "pick"))
        paused += [step, *[chance.choice(IDLE)] * (is_binding or chance.random() < 0.3)]
    return paused


def pausing_twin(game, chance):
    rules = yaml.safe_load(game.bundle.files[-1].source.text)
    for action in rules["phases"]["play"]["actions"].values():
        # A loop that never ends would meet `max_moves` first.
        if "do" in action and "while" not in str(action):
            action["do"] = with_pauses(action["do"], chance)
    rules["ending"]["max_moves"] = 100_000
    return load_data(rules | {"answers": {"nod": {}}})


def table(state):
    position = state.position()
    return {key: value for key, value in position.items() if key not in ("moves_made", "known")}


@pytest.mark.parametrize("seed", range(4))
def test_it_changes_nothing(seed):
    chance = Random(seed)
    game = random_game(chance) if seed % 2 else random_secrets(chance, asks=False)
    games, asked = engines(pausing_twin(game, chance)), 0
    plain, pair = outcome(game.new, seed), Pair(games, seed)
    for _ in range(25):
        if isinstance(plain, Diagnostic) or plain.over:
            plain, pair = outcome(game.new, seed := seed + 1), Pair(games, seed)
            continue
        move, before = str(chance.choice(plain.moves())), pair.copy()
        expected, error = failure(plain.apply, move), pair.apply(move)
        while not error and pair.state.question:
            if (asked := asked + 1) % 4 == 0:
                pair.compare()
            error = pair.apply(chance.choice(pair.state.moves()))
        assert (error and error.code) == (expected and expected.code), move
        pair = before if error else pair
        assert table(pair.state) == table(plain), move
    assert asked
