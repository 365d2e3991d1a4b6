"""What holds for every bundled game and variant, and the founding games at every player count."""

import json
import pickle
import random
from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from rulekit import IllegalMove
from rulekit.bots import advised
from rulekit.program.chance import Chance
from rulekit.saves import SavedGame
from rulekit.testing.checks import leak_to
from tests.support.games import FOUNDING_GAMES, GAMES, VARIANTS, bundled, player_counts
from tests.support.twins import Watched

pytestmark = pytest.mark.sampled

SETTINGS = [
    pytest.param(name, players, id=f"{name}-{players or 'default'}")
    for name in GAMES + VARIANTS
    for players in (player_counts(name) if name in FOUNDING_GAMES else [None])
]
plays = st.tuples(st.integers(0, 2**64 - 1), st.integers(-60, 90), st.sampled_from([0.5, 0.1, 1.0]))


def for_every_game(examples):
    quick = settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
    )
    every = pytest.mark.parametrize(("name", "players"), SETTINGS)
    return lambda test: every(quick(given(play=plays)(test)))


def played(name, players, play):
    """A state some way into a game that mixes advised and random moves, and those moves."""
    # The length is an offset, so that the first and simplest example is a real game too.
    seed, length, randomness = play
    state, mixer, moves = bundled(name, players).new(seed), random.Random(seed), []
    while len(moves) < 60 + length and not state.over:
        at_random = mixer.random() < randomness
        moves.append(mixer.choice(state.moves()) if at_random else advised(state, Chance(seed)))
        state.apply(moves[-1])
    return state, moves


def views(state):
    return [state.view(seat) for seat in range(state.game.players)]


@for_every_game(examples=3)
def test_a_seed_repeats_its_game_cards_are_conserved_and_a_live_game_has_a_move(
    name, players, play
):
    end, moves = played(name, players, play)
    state, deck = end.game.new(end.seed), list(range(len(end.game.program.deck.cards)))
    for move in moves:
        ids = [legal.id for legal in state.moves()]
        assert ids and ids == sorted(set(ids)) and state.player is not None
        state.apply(str(move))
        assert sorted(card for zone in state.snapshot().zones for card in zone) == deck
    assert state.snapshot() == end.snapshot()


@for_every_game(examples=3)
def test_exactly_the_listed_moves_are_accepted_and_a_refusal_changes_nothing(name, players, play):
    state, _ = played(name, players, play)
    game, before, listed = state.game, state.position(), {str(move) for move in state.moves()}
    others = random.Random(play[0]).sample(range(game.move_count), min(game.move_count, 40))
    for move in state.moves()[:20] + [game.move(number) for number in others]:
        refusal = state.why_not(move)
        assert (refusal is None) == (str(move) in listed)
        if refusal is None:
            events = state.copy().apply(move)
            # A pick or an answer may be announced only later.
            assert game.program.pauses or events[0].action == move.action
            continue
        assert refusal.name and refusal.text
        assert state.view(state.player or 0).why_not(str(move)) == refusal
        with pytest.raises(IllegalMove):
            state.apply(move)
    assert state.position() == before


@for_every_game(examples=2)
def test_copies_are_independent(name, players, play):
    state, _ = played(name, players, play)
    copy, untouched = state.copy(), played(name, players, play)[0]
    later = []
    while len(later) < 20 and not copy.over:
        later.append(copy.moves()[-1])
        copy.apply(later[-1])
    assert views(copy) and state.position() == untouched.position()
    for move in later:
        state.apply(move)
    assert (state.position(), state.snapshot()) == (copy.position(), copy.snapshot())


@for_every_game(examples=2)
def test_a_position_round_trips_and_plays_on_alike(name, players, play):
    state, _ = played(name, players, play)
    twin = state.game.new(1, json.loads(json.dumps(state.position())))
    assert twin.position() == state.position()
    assert views(twin) == views(state) == views(pickle.loads(pickle.dumps(state)))
    # The twin numbers equal cards differently, which nobody may be able to tell.
    for _ in range(0 if state.over else 10):
        move = state.moves()[0]
        events = [each.apply(move, chance=lambda n: n // 2) for each in (state, twin)]
        assert events[0].seen_by(0) == events[1].seen_by(0) and views(twin) == views(state)
        if state.over:
            break


@for_every_game(examples=1)
def test_a_saved_game_round_trips(name, players, play):
    state, moves = played(name, players, play)
    text = json.dumps(SavedGame(state.game, state.seed, moves).to_json())
    assert SavedGame.from_json(json.loads(text)).state().position() == state.position()


@for_every_game(examples=2)
def test_unseen_cards_never_change_a_view(name, players, play):
    end, moves = played(name, players, play)
    watched = Watched(end.game, end.seed)
    for move in moves:
        watched.apply(move)
    assert not any(leak_to(seat, watched.state, watched.recall) for seat in range(end.game.players))


@for_every_game(examples=3)
def test_a_sample_gives_the_view_that_it_came_from(name, players, play):
    state, _ = played(name, players, play)
    for view in views(state):
        sample = view.sample(seed=play[0])
        assert sample.view(view.seat) == view
        assert sample.view(view.seat).advice() == view.advice()
        if view.seat == state.player:
            assert (sample.moves(), sample.advice()) == (state.moves(), state.advice())


@for_every_game(examples=2)
def test_what_a_seat_knows_is_true(name, players, play):
    end, moves = played(name, players, play)
    state = end.game.new(end.seed)
    for number, move in enumerate(moves):
        state.apply(move)
        truth = state.position()["zones"]
        for zone, seen in state.view(number % state.game.players).zones.items():
            pairs = list(zip(seen.cards, truth[zone], strict=True))
            assert all(card in (None, real) for card, real in pairs)
            assert Counter(seen.known) <= Counter(real for card, real in pairs if card is None)
    assert state.position() == end.position()


@for_every_game(examples=2)
def test_counting_rules_changes_nothing(name, players, play):
    end, moves = played(name, players, play)
    game, counts = end.game, [0] * len(end.game.program.rules)
    plain, counted = game.new(end.seed), game.new(end.seed, counts=counts)
    for move in moves:
        plain.apply(move)
        counted.apply(move)
        assert plain.moves() == counted.moves() and plain.snapshot() == counted.snapshot()
    actions = [
        count
        for count, rule in zip(counts, game.program.rules, strict=True)
        if rule.kind == "action"
    ]
    assert sum(actions) == end.moves_made
    assert game.resume(end.snapshot()).snapshot() == end.snapshot()
