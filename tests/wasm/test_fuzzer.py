"""The fuzzer's games are real games, and modules for other uses carry none of its code."""

import pytest

from rulekit.program.chance import batch_seed
from rulekit.wasm import Machine
from rulekit.wasm.fuzzer import KINDS, Fuzzer
from rulekit.wasm.generate.batches import Batches
from rulekit.wasm.generate.context import PLAIN, Unit
from rulekit.wasm.generate.turn_watch import TurnWatch
from tests.support.games import bundled, load_text
from tests.support.pauses import KITCHEN


@pytest.fixture(scope="module", params=["shiesta", "pauses"])
def game(request):
    return bundled("shiesta") if request.param == "shiesta" else load_text(KITCHEN)


def test_its_games_replay_and_fire_the_same_rules(game):
    fuzzer, counts = Fuzzer(game.program, counting=True), [0] * len(game.program.rules)
    for index in range(2 * len(KINDS)):
        legs = list(fuzzer.play(7, index, 1, steps=25))
        state = game.new(fuzzer.seed, counts=counts)
        for move in fuzzer.ids:
            state.apply(game.move(move))
        assert fuzzer.seed == batch_seed(7, index)
        assert sum(leg.moves for leg in legs) == state.moves_made > 0
    assert list(fuzzer.fired) == counts


def test_a_script_is_followed_without_its_illegal_moves(game):
    fuzzer = Fuzzer(game.program, counting=True)
    list(fuzzer.play(7, 1, 1, steps=40))
    ids, seed = fuzzer.ids, fuzzer.seed
    legal = {move.id for move in game.new(seed).moves()}
    illegal = min(set(range(game.move_count)) - legal)
    list(fuzzer.follow(seed, [illegal, *ids]))
    assert fuzzer.ids == ids


@pytest.mark.parametrize("kind", ["advised", "random"])
def test_plain_games_are_those_of_simulate(kind):
    program = bundled("shiesta").program
    fuzzer, indexes = Fuzzer(program, counting=True), range(KINDS.index(kind), 40, len(KINDS))
    batch = Machine(program).play_batch(3, 0, 40, [kind] * program.players)
    moves = [sum(leg.moves for leg in fuzzer.play(3, index, 1)) for index in indexes]
    assert moves == [batch.moves[index] for index in indexes]


def test_simulate_does_not_watch_the_turns(game, monkeypatch):
    monkeypatch.delattr(TurnWatch, "__init__")
    Batches(Unit(game.program, PLAIN))
    with pytest.raises(TypeError):
        Batches(Unit(game.program, PLAIN._replace(fuzzing=True)))
