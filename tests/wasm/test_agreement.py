"""The two engines play the same games. bench/agreement.py does the same at length."""

import random
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulekit import RuleError
from rulekit.program.chance import Chance
from rulekit.wasm.generate import knowledge
from tests.support.agreement import Pair, engines, follow_many, play_both, play_many, try_every_move
from tests.support.conformance import by_whom, cases
from tests.support.games import GAMES, VARIANTS, bundled, player_counts
from tests.support.random_card_vars import random_card_vars
from tests.support.random_rules import random_game
from tests.support.random_secrets import random_secrets

# The interpreter tries thousands of sets for one move of this. bench/agreement.py plays on.
FEWER_MOVES = {"big-two": 20}


@pytest.mark.parametrize("name", GAMES + VARIANTS)
def test_a_bundled_file(name):
    moves = FEWER_MOVES.get(name, 150)
    play_many(bundled(name), moves, longest=moves)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.sampled
def test_rule_counts_with_the_most_players(name):
    game = bundled(name, player_counts(name)[-1])
    moves = FEWER_MOVES.get(name, 100)
    play_many(game, moves, first_seed=2, longest=moves, counting=True)


@pytest.mark.parametrize("name", ["euchre", "go-fish", "shiesta"])
def test_whole_games_in_brief(name):
    assert follow_many(bundled(name), 300) >= 300


@pytest.mark.parametrize("case", cases(), ids=str)
def test_a_conformance_case(case):
    pair = Pair(engines(case.game), case.seed, case.given)
    error = pair.error
    for move, seat in map(by_whom, case.play):
        error = pair.apply(move, seat=seat)
        pair.compare()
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
    for seed in range(2):
        try_every_move(game, seed, depth=3, counting=counting)
        play_both(game, seed, ["advised", *["random"] * (game.players - 1)], counting=counting)


@pytest.mark.parametrize("number", range(16))
def test_generated_secrets(number):
    assert play_many(random_secrets(random.Random(number)), 120) >= 120


@pytest.mark.parametrize("write", [random_game, random_secrets])
def test_a_generated_games_samples_give_their_views(write):
    source = random.Random(1)
    while Pair(engines(game := write(source)), 0).error:
        pass
    state, sampled = game.new(0), 0
    with suppress(RuleError):
        while sampled < 20 and not state.over:
            view = state.view(state.player)
            assert view.sample(sampled).view(view.seat) == view
            sampled += 1
            state.apply(source.choice(state.moves()))
    assert sampled > 1


def test_the_comparison_notices_a_seat_that_remembers_through_a_shuffle(monkeypatch):
    monkeypatch.setattr(knowledge, "shuffled", lambda *_: None)
    with pytest.raises(AssertionError, match="known is"):
        for number in range(16):
            play_many(random_secrets(random.Random(number)), 120)


@pytest.mark.parametrize("number", range(4))
def test_supplied_picks(number):
    write, source = (random_game, random_secrets)[number % 2], random.Random(number)
    # A random game may meet a rule error before its first move.
    while Pair(engines(game := write(source)), 0).error:
        pass
    asked = {}
    for twin in engines(game):
        widths, chance = asked.setdefault(twin, []), Chance(number)

        def pick(n, widths=widths, chance=chance):
            widths.append(n)
            return chance.pick(n)

        state = twin.new(0, chance=pick)
        for move in [move for _ in range(3) for move in state.moves()]:
            if not state.over and state.why_not(move) is None:
                try:
                    widths.append(list(state.apply(move, pick)))
                except RuleError as error:
                    widths.append(error.diagnostic)
        widths.append(state.snapshot())
    compiled, interpreted = asked.values()
    assert compiled == interpreted and len(compiled) > len(game.program.deck.cards)


@pytest.mark.parametrize("number", range(2))
def test_random_card_vars(number):
    assert play_many(random_card_vars(random.Random(number)), 50) >= 50
