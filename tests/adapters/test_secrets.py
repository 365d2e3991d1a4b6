"""Cards that a seat has not seen never change what either adapter tells it."""

import random

import numpy as np
import pytest

from rulekit.adapters.openspiel import to_openspiel
from rulekit.adapters.pettingzoo import CardEnv
from tests.adapters.games import one_deal_of
from tests.support.games import GAMES
from tests.support.twins import Watched, every_hand, plant_in_views


def observed(state, seat):
    return (
        state.information_state_string(seat),
        state.information_state_tensor(seat),
        state.observation_string(seat),
        state.observation_tensor(seat),
        state.legal_actions(seat),
    )


def dealt_with(game, order):
    """The state after a shuffle that leaves the cards in `order`, bottom first."""
    state, cards = game.new_initial_state(), sorted(order)
    for top in range(len(cards) - 1, 0, -1):
        other = cards.index(order[top])
        cards[top], cards[other] = cards[other], cards[top]
        state.apply_action(other)
    return state


@pytest.mark.parametrize("name", ["hearts", "euchre", "oh-hell", "leduc-poker", "cquence"])
def test_swapping_two_unseen_cards_changes_nothing_until_one_is_seen(name):
    """What the seat has seen is read from the referee's positions, not from any view."""
    rules = one_deal_of(name)
    game, program = to_openspiel(rules, history=2), rules.program
    chance = random.Random(1)
    deck = program.deck
    compared = 0
    for _ in range(12):
        order = chance.sample(range(len(deck.cards)), len(deck.cards))
        here, there = chance.sample(range(len(order)), 2)
        swapped = list(order)
        swapped[here], swapped[there] = order[there], order[here]
        one, other = dealt_with(game, order), dealt_with(game, swapped)
        unaware = set(range(rules.players))
        for _ in range(20):
            if not (one.is_player_node() and one.current_player() == other.current_player()):
                break
            unaware -= seats_facing_a_difference(program, one, other)
            for seat in unaware:
                assert observed(one, seat) == observed(other, seat)
                compared += str(one) != str(other)
            shared = sorted(set(one.legal_actions()) & set(other.legal_actions()))
            if not shared:
                break
            action = chance.choice(shared)
            one.apply_action(action)
            other.apply_action(action)
    assert compared > 10


def seats_facing_a_difference(program, one, other):
    ours, theirs = (state.node.moment.state.position() for state in (one, other))
    viewers = 0
    for zone in program.zones:
        cards, others = ours["zones"][zone.name], theirs["zones"][zone.name]
        viewers |= zone.viewers if cards != others else 0
        viewers |= zone.top_viewers if cards[-1:] != others[-1:] else 0
    for cell in program.cells:
        viewers |= cell.viewers if ours["vars"][cell.name] != theirs["vars"][cell.name] else 0
    return {seat for seat in range(program.players) if viewers >> seat & 1}


def observations_beside_twins(name):
    game = one_deal_of(name)
    env, watched, chance = CardEnv(game), Watched(game, seed=2), random.Random(2)
    for move in watched.at_random(40):
        if move % 8 == 0:
            seat = chance.randrange(game.players)
            observations = []
            for world in (watched.state, watched.twin(seat, move)):
                env.reset(seed=0, options={"position": world.position()})
                observations.append(env.observe(f"player_{seat}"))
            yield observations


@pytest.mark.parametrize("name", GAMES)
def test_redealing_the_unseen_cards_changes_no_observation(name):
    for observations in observations_beside_twins(name):
        np.testing.assert_equal(*observations)


def test_the_twins_notice_views_that_show_every_hand(monkeypatch):
    plant_in_views(monkeypatch, every_hand)
    with pytest.raises(AssertionError):
        np.testing.assert_equal(*next(observations_beside_twins("hearts")))
