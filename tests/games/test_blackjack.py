"""Blackjack under basic strategy, against published figures. docs/games.md has a longer run."""

from statistics import mean, stdev

import pytest

import rulekit
from rulekit.wasm import Machine

ROUNDS, GAMES, BET = 1000, 200, 10


def edges(**options):
    """For each game, the house's gain as a percentage of the first bets."""
    game = rulekit.load("blackjack", 1, {"rounds": ROUNDS, **options})
    batch = Machine(game.program).play_batch(seed=1, first=0, count=GAMES, policies=["advised"])
    return [-100 * score / (ROUNDS * BET) for score in batch.scores.tolist()]


def test_the_house_edge_and_what_a_soft_17_adds_to_it():
    usual = edges()
    # The same seeds give the same shoes, so the difference is known far better than either edge.
    added = [more - base for more, base in zip(edges(hits_soft_17=True), usual, strict=True)]
    for found, published in ((usual, 0.40), (added, 0.20)):
        assert mean(found) == pytest.approx(published, abs=3 * stdev(found) / GAMES**0.5)
    assert mean(added) > 0
