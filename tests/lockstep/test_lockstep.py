"""Bundled games agree with OpenSpiel at every decision. bench/lockstep.py plays many more."""

import pyspiel
import pytest

from tests.lockstep.driver import Mismatch, play_in_lockstep
from tests.lockstep.pairings import (
    PAIRINGS,
    SINGLE,
    CrazyEights,
    Euchre,
    GinRummy,
    Hanabi,
    Hearts,
    Leduc,
    Spades,
)

DECISIONS = 1_000


@pytest.mark.parametrize("pairing", PAIRINGS, ids=str)
@pytest.mark.sampled
def test_agrees_with_openspiel(pairing):
    compared = seed = 0
    while compared < DECISIONS and seed < 100:
        compared += play_in_lockstep(pairing, seed)
        seed += 1
    assert compared > seed


class BundledSpades(Spades):
    variant = None


class ForgetfulHanabi(Hanabi):
    variant = "forgetful-hanabi.yaml"


class BundledCrazyEights(CrazyEights):
    variant = None


@pytest.mark.parametrize(
    ("pairing", "difference"),
    [
        (Hearts(4, SINGLE, no_pts_on_first_trick=False), "legal moves"),
        (Hearts(4, SINGLE, jd_bonus=True), "scores"),
        (Euchre(4, SINGLE, allow_lone_defender=True), "player|legal moves"),
        (BundledCrazyEights(5), "scores"),
        (Leduc(3), "scores"),
        (BundledSpades(SINGLE), "legal moves"),
        (GinRummy(knock_card=9), "legal moves"),
        (Spades(SINGLE | {"nil_tricks_count": False}), "scores"),
        (Hanabi(3, {"most_hints": 7}), "hint tokens"),
        (ForgetfulHanabi(3), "hints on cards"),
    ],
    ids=[
        "moves",
        "scores",
        "turns",
        "eights-without-variant",
        "leduc-without-variant",
        "spades-without-variant",
        "knock-limit",
        "nil",
        "tokens",
        "hints",
    ],
)
def test_a_different_rule_is_noticed(pairing, difference):
    with pytest.raises(Mismatch, match=difference):
        for seed in range(300):
            play_in_lockstep(pairing, seed)


def test_openspiel_counts_a_number_card_by_its_place_in_the_pack():
    """When this fails, OpenSpiel has been mended: update the variant and docs/openspiel.md."""
    card = CrazyEights(2).card
    state = pyspiel.load_game("crazy_eights", {"players": 2, "max_turns": 1}).new_initial_state()
    first = ["JC", "JD", "JH", "JS", "QC", "QD", "QH"]
    second = ["KC", "KD", "KH", "KS", "QS", "AC", "10S"]
    state.apply_action(52 + 1)
    for pair in zip(first, second, strict=True):
        for text in pair:
            state.apply_action(card(text))
    state.apply_action(card("3C"))
    state.apply_action(card("JC"))
    assert state.returns() == [-60, -60 - 37]
