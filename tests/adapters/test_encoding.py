import numpy as np
import pytest

from rulekit.adapters.encoding import Encoder
from tests.support.games import load_text

RULES = """
rulekit: 1
players: 2
ranks: [1, 2]
suits: [cups]
deck: {pack: {copies: 4}}
zones:
  stock: {seen_by: nobody, top_seen_by: all}
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner, sorted: true}
deal: {from: stock}
vars:
  guess: {per: player, type: int, min: -3, max: 3, seen_by: owner}
  ready: {start: true}
  mood: {type: [calm, bold], start: bold}
  leader: {type: player, start: 1}
  side: {type: team, start: 0}
  best: {type: card, start: 2C}
  wanted: {type: rank, start: 2}
  trump: {type: suit}
phases:
  play:
    actions:
      take:
        when: pile
        do: move pile.top to me.hand
      wait: {}
ending: {max_moves: 4, score: size(player.hand)}
"""
POSITION = {
    "zones": {"stock": ["1C", "2C"], "pile": ["2C", "1C", "2C", "1C"], "hand.0": ["1C", "2C"]},
    "vars": {"guess.0": -2, "guess.1": 0},
}


@pytest.fixture
def game():
    return load_text(RULES)


def test_the_layout_is_as_documented(game):
    state = game.new(seed=0, position=POSITION)
    state.apply("take")
    encoder = Encoder(game)
    blocks = encoder.split(encoder.encode(state.view(1)))
    assert [(name, block.tolist()) for name, block in blocks.items()] == [
        ("seat", [0, 1]),
        ("player", [0, 1]),
        ("phase", [1]),
        ("direction", [1]),
        ("turns", [1]),
        ("progress", [0.25]),
        ("scores", [3, 0]),
        ("zones.stock.size", [2]),
        ("zones.stock.cards", [[0, 1]]),
        ("zones.stock.top", [[0, 1]]),
        ("zones.stock.depth", [[0, 1]]),
        ("zones.pile.size", [3]),
        ("zones.pile.cards", [[1, 2]]),
        ("zones.pile.top", [[0, 1]]),
        ("zones.pile.depth", [[2, 1]]),
        ("zones.hand.size", [3, 0]),
        ("zones.hand.cards", [[1, 0], [0, 0]]),
        ("vars.guess", [0, 0]),
        ("vars.guess.set", [0, 1]),
        ("vars.ready", [1]),
        ("vars.mood", [[0, 1]]),
        ("vars.leader", [[0, 1]]),
        ("vars.side", [[1, 0]]),
        ("vars.best", [[0, 1]]),
        ("vars.wanted", [[0, 1]]),
        ("vars.trump", [[0]]),
    ]
    assert sum(block.size for block in blocks.values()) == encoder.size


def test_values_stay_within_the_bounds(game):
    encoder = Encoder(game)
    tensor = encoder.encode(game.new(seed=0, position=POSITION).view(0))
    low, high = encoder.bounds()
    assert tensor.dtype == np.float32
    assert tensor.min() == -2
    assert np.all((low <= tensor) & (tensor <= high))
