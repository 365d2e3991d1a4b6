"""Leaks planted in the engine's answers. The `leak` check must find each."""

from dataclasses import replace
from zlib import crc32

import pytest

from rulekit.game import State, View
from rulekit.testing import run
from rulekit.testing.checks import leak_to
from tests.support.exploring import ONE_SETTING
from tests.support.games import load_data
from tests.support.twins import Watched, every_hand, plant_in_views

SECRETS = """
vars:
  fate: {start: 0, seen_by: nobody}
  omen: {start: false, seen_by: nobody}
  plan: {per: player, type: [hold, run], seen_by: owner}
  lucky: {type: card, seen_by: nobody}
"""


def with_zone(name, change):
    def changed(view, position):
        zone = view.zones[name]
        return {"zones": view.zones | {name: replace(zone, **change(position["zones"]))}}

    return changed


def top_of_stock(zones):
    return {"cards": (None,) * (len(zones["stock"]) - 1) + (zones["stock"][-1],)}


def scoring(secret):
    return lambda view, position: {"scores": [secret(position)] * view.game.players}


LEAKS = {
    "every hand": (every_hand, "of `hand."),
    "a face-down card's place": (with_zone("stock", top_of_stock), "of `stock`"),
    "a known card never seen": (
        with_zone("stock", lambda zones: {"known": (zones["stock"][0],)}),
        "is in `stock`",
    ),
    "a known card that is not there": (
        with_zone("stock", lambda zones: {"known": tuple(zones["pile"][:1])}),
        "is in `stock`",
    ),
    "a hidden var": (
        lambda view, position: {"vars": view.vars | {"fate": position["vars"]["fate"]}},
        "shows the var `fate`",
    ),
    "a rival's var": (
        lambda view, position: {"vars": view.vars | {"plan.1": position["vars"]["plan.1"]}},
        "shows the var `plan.1`",
    ),
    "a score from cards": (
        scoring(lambda p: crc32(str(p["zones"]["stock"]).encode()) >> 1),
        "in `scores`",
    ),
    "a score from an int": (scoring(lambda p: p["vars"]["fate"]), "in `scores`"),
    "a score from a bool": (scoring(lambda p: int(p["vars"]["omen"])), "in `scores`"),
    "a score from a choice": (scoring(lambda p: int(not p["vars"]["plan.1"])), "in `scores`"),
    "a score from a face": (scoring(lambda p: int(not p["vars"]["lucky"])), "in `scores`"),
}


def hint_of_the_leak(house):
    [failure] = run(house(SECRETS), games=100, **ONE_SETTING).failures
    assert failure.check == "leak"
    return failure.diagnostic.hint


def test_an_honest_engine_passes(house):
    assert run(house(SECRETS), games=100, **ONE_SETTING).ok


@pytest.mark.parametrize("name", LEAKS)
def test_a_leak_in_the_views_is_found(house, monkeypatch, name):
    change, hint = LEAKS[name]
    plant_in_views(monkeypatch, change)
    assert hint in hint_of_the_leak(house)


def test_moves_that_depend_on_a_secret_are_found(house, monkeypatch):
    honest = State.moves

    def peeking(state):
        unseen = state.position()["zones"]["stock"][-1]
        return honest(state)[:: -1 if unseen.endswith("H") else 1]

    monkeypatch.setattr(State, "moves", peeking)
    assert hint_of_the_leak(house) == "when only those change, its legal moves change"


@pytest.mark.parametrize(
    ("method", "answer", "hint"),
    [
        ("advice", lambda state: [int(state.position()["zones"]["stock"][0][0])], "advice changes"),
        ("sample", lambda state: state, "samples change"),
    ],
)
def test_a_view_that_holds_on_to_its_state_is_found(house, monkeypatch, method, answer, hint):
    honest, states = State.view, []

    def remembering(state, seat):
        states.append(state.copy())
        return honest(state, seat)

    monkeypatch.setattr(State, "view", remembering)
    monkeypatch.setattr(View, method, lambda view, *_, **__: answer(states[-1]))
    assert hint in hint_of_the_leak(house)


def memory_game(steps):
    return load_data(
        {
            "rulekit": 1,
            "players": 2,
            "ranks": [1, 2, 3, 4, 5, 6, 7, 8],
            "suits": ["hearts"],
            "zones": {
                "stock": {"seen_by": "nobody"},
                "crib": {"seen_by": "nobody"},
                "pile": {"seen_by": "all"},
                "hand": {"per": "player", "seen_by": "owner"},
            },
            "deal": {"from": "stock", "each_player": {"hand": 2}, "table": {"pile": 1}},
            "phases": {"play": {"actions": {"act": {"do": steps}}}},
            "ending": {"when": "false"},
        }
    )


TAKE, BURY = "move pile to me.hand", "move pile to stock"


@pytest.mark.parametrize(
    ("steps", "zone", "claim", "allowed"),
    [
        ([TAKE], "hand.0", "cards", True),
        (["show me.hand"], "hand.0", "cards", True),
        ([BURY], "stock", "places", True),
        ([BURY, "shuffle stock"], "stock", "cards", True),
        (["deal 1 from stock to me.hand"], "hand.0", "cards", False),
        (["show me.hand to me"], "hand.0", "cards", False),
        ([TAKE, "move me.hand[0] to crib"], "hand.0", "cards", False),
        ([BURY, "redeal"], "stock", "cards", False),
        (["show stock", "shuffle stock"], "stock", "places", False),
    ],
    ids=str,
)
def test_an_engine_that_remembers_too_much_is_found(steps, zone, claim, allowed):
    """Its positions and views agree that seat 1 knows the card, so only the events can tell."""
    watched = Watched(memory_game(steps), seed=1)
    upcard = watched.state.position()["zones"]["pile"][0]
    watched.apply("act")
    position = watched.state.position()
    cards = position["zones"][zone]
    place = cards.index(upcard) if upcard in cards else len(cards) - 1
    memory = {claim: [place if claim == "places" else cards[place]]}
    knowing = watched.state.game.new(1, position | {"known": {"1": {zone: memory}}})
    assert (leak_to(1, knowing, watched.recall) is None) == allowed
