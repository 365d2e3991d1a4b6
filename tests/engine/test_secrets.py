"""Knowledge and masking under random steps, with equal cards in every kind of hidden zone."""

import random
from collections import Counter

import pytest

from rulekit.check.statements import arrivals
from rulekit.check.values import IN_THE_OPEN, Reads
from rulekit.game import Events
from rulekit.testing.checks import leak_to
from tests.support.conformance import merged, read
from tests.support.games import load_data
from tests.support.twins import Watched, every_hand, in_sight, peeks, plant_in_views

ZONES = ["draw", "pile", "me.hand", "next.hand", "me.row", "next.row", "stock", "me.tower", "bag"]
ZONES[-1:-1] = "me.brow", "next.brow"
CARDS = ["{0}", "take({0}, 1)", "take({0}, 2)", "take_last({0}, 2)", "drop({0}, 1)", "{0} + {1}"]
STEPS = [
    "move {cards} to {2}",
    "move {cards} to {2}",
    "move {cards} under {2}",
    "deal 2 from {0} to {2}",
    "show {cards}",
    "show {cards} to next",
    "shuffle {unsorted}",
]
RULES = {
    "players": 3,
    "ranks": [2, 3, 4],
    "deck": {"pack": {"suits": ["hearts"], "copies": 5}},
    "zones": {
        "row": {"per": "player", "seen_by": "owner"},
        "stock": {"seen_by": "nobody", "top_seen_by": "all"},
        "tower": {"per": "player", "seen_by": "owner", "top_seen_by": "all"},
        "brow": {"per": "player", "seen_by": "others"},
        "bag": {"seen_by": "nobody", "sorted": True},
    },
    "deal": {"each_player": {"hand": 2, "row": 1}, "table": {"stock": 2, "bag": 2}},
}
# They run for every card, wherever it lands, and change nothing that all can see.
EVERYWHERE = ["draw", "pile", "hand", "row", "stock", "tower", "bag"]
ARRIVALS = {
    "effects": {
        "named": {"arrives_in": EVERYWHERE, "do": {"say": "{card}, {order(card.rank)}"}},
        "low": {"arrives_in": EVERYWHERE, "when": "card.rank == 2", "do": "shuffle bag"},
    },
    "zones": {"draw": {"restock": "drop_last(pile, 1)"}},
}


def shuffling_game(chance, extra):
    def step():
        zones = [chance.choice(ZONES[:-1] if n == 0 else ZONES) for n in range(2)]
        zones.append(chance.choice(ZONES))
        cards = chance.choice([*CARDS, "bag"]).format(*zones)
        unsorted = chance.choice(["draw", "stock", "me.row", "me.tower", "me.brow"])
        return chance.choice(STEPS).format(*zones, cards=cards, unsorted=unsorted)

    actions = {f"act{n}": {"do": [step() for _ in range(chance.randint(1, 4))]} for n in range(25)}
    rules = merged(RULES, extra) | {"phases": {"main": {"actions": actions}}}
    return load_data(merged(read("base.yaml")["rules"], rules))


def fixed(n):
    return n * 7 // 11


def assert_true_knowledge(state):
    truth = state.position()["zones"]
    for seat in range(3):
        for zone, seen in state.view(seat).zones.items():
            pairs = list(zip(seen.cards, truth[zone], strict=True))
            assert all(card in (None, real) for card, real in pairs)
            assert Counter(seen.known) <= Counter(real for card, real in pairs if card is None)


def play_beside_twins(seed, extra=None):
    """Makes each move in the real game, and in one that differs in all that a seat may not know."""
    chance = random.Random(seed)
    watched, alike = Watched(shuffling_game(chance, extra or {}), seed), 0
    state = watched.state
    for _ in range(120):
        seat, move = chance.randrange(3), chance.choice(state.moves())
        assert leak_to(seat, state, watched.recall) is None
        renumbered = state.game.new(0, state.position())
        other_world = watched.twin(seat, chance.getrandbits(32))
        assert other_world.view(seat) == state.view(seat)
        here, same, there = (
            each.apply(move, chance=fixed) for each in (watched, renumbered, other_world)
        )
        assert_true_knowledge(state)
        assert here.seen_by(seat) == same.seen_by(seat)
        assert renumbered.position() == state.position()
        if in_sight(here, state, seat) == in_sight(there, other_world, seat):
            assert other_world.view(seat) == state.view(seat)
            if not any(peeks(state, event, seat) for event in here):
                assert here.seen_by(seat) == there.seen_by(seat)
            alike += 1
    assert alike > 30


@pytest.mark.parametrize("seed", range(6))
def test_knowledge_is_true_and_comes_only_from_what_was_seen(seed):
    play_beside_twins(seed)


# In these two games the planted fault below shows.
@pytest.mark.parametrize("seed", [2, 3])
def test_effects_tell_nothing_of_a_card_that_arrives_unseen(seed):
    play_beside_twins(seed, ARRIVALS)


def test_the_twins_notice_an_arrival_that_is_taken_to_be_seen(monkeypatch):
    monkeypatch.setattr(arrivals, "_who_sees", lambda *_: (IN_THE_OPEN, Reads()))
    with pytest.raises(AssertionError, match=r"Said|EffectBegan"):
        play_beside_twins(2, ARRIVALS)


def test_the_twins_notice_views_that_show_every_hand(monkeypatch):
    plant_in_views(monkeypatch, every_hand)
    with pytest.raises(AssertionError, match="hand"):
        play_beside_twins(0)


def test_the_twins_notice_unmasked_events(monkeypatch):
    monkeypatch.setattr(Events, "seen_by", lambda events, seat: list(events))
    with pytest.raises(AssertionError, match=r"Moved|Shown"):
        play_beside_twins(0)
