"""Masquerade's advice is better for what it remembers."""

from rulekit.wasm import Machine
from tests.support.games import load_text

ONLY_SEAT_0_REMEMBERS = """
    rulekit: 1
    extends: masquerade
    define:
      recalled(zone): known(zone) if me.seat == 0 else []
"""


def test_the_same_advice_does_worse_without_what_was_seen():
    game = load_text(ONLY_SEAT_0_REMEMBERS, 2)
    winners = Machine(game.program).play_batch(1, 0, 1000, ["advised"] * 2).winners
    assert winners.count(0b01) > 600
