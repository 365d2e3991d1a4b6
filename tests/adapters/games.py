"""Short games for the adapter tests, and ways through their OpenSpiel states."""

import random
from functools import cache

from tests.support.games import bundled, load_text


@cache
def one_deal_of(name):
    """A bundled game, cut down to one deal where it has the option."""
    game = bundled(name)
    return game.configured(options={"single_deal": True}) if "single_deal" in game.options else game


def capped(name, max_moves):
    """A bundled game that stops, unfinished, after `max_moves`. Its rules are in no file."""
    return load_text(f"{{rulekit: 1, extends: {name}, ending: {{max_moves: {max_moves}}}}}")


def advance(state, decisions, seed=0):
    """Plays at random up to a decision that has `decisions` before it, or to the end."""
    chance = random.Random(seed)
    while not state.is_terminal() and (decisions or state.is_chance_node()):
        decisions -= not state.is_chance_node()
        state.apply_action(chance.choice(state.legal_actions()))
    return state


def walk(state, probability=1.0):
    yield state, probability
    for action in state.legal_actions():
        share = 1 / len(state.legal_actions())
        yield from walk(state.child(action), probability * share)
