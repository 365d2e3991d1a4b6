"""Short games for the adapter tests."""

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
