"""Knowledge and masking under random steps, with equal cards in every kind of hidden zone."""

import random
from collections import Counter

import pytest

from tests.support.conformance import merged, read
from tests.support.games import load_data

ZONES = ["draw", "pile", "me.hand", "next.hand", "me.row", "next.row", "stock", "me.tower", "bag"]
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
        "bag": {"seen_by": "nobody", "sorted": True},
    },
    "deal": {"each_player": {"hand": 2, "row": 1}, "table": {"stock": 2, "bag": 2}},
}


def shuffling_game(chance):
    def step():
        zones = [chance.choice(ZONES[:-1] if n == 0 else ZONES) for n in range(2)]
        zones.append(chance.choice(ZONES))
        cards = chance.choice([*CARDS, "bag"]).format(*zones)
        unsorted = chance.choice(["draw", "stock", "me.row", "me.tower"])
        return chance.choice(STEPS).format(*zones, cards=cards, unsorted=unsorted)

    actions = {f"act{n}": {"do": [step() for _ in range(chance.randint(1, 4))]} for n in range(25)}
    return load_data(
        merged(read("base.yaml")["rules"], RULES | {"phases": {"main": {"actions": actions}}})
    )


def fixed(n):
    return n * 7 // 11


def assert_true_knowledge(state):
    truth = state.position()["zones"]
    for seat in range(3):
        for zone, seen in state.view(seat).zones.items():
            pairs = list(zip(seen.cards, truth[zone], strict=True))
            assert all(card in (None, real) for card, real in pairs)
            assert Counter(seen.known) <= Counter(real for card, real in pairs if card is None)


@pytest.mark.parametrize("seed", range(6))
def test_knowledge_is_true_and_comes_only_from_what_was_seen(seed):
    chance = random.Random(seed)
    state, alike = shuffling_game(chance).new(seed), 0
    for _ in range(120):
        seat, move = chance.randrange(3), chance.choice(state.moves())
        renumbered = state.game.new(0, state.position())
        other_world = state.view(seat).sample(chance.getrandbits(32))
        assert other_world.view(seat) == state.view(seat)
        here, same, there = (
            each.apply(move, chance=fixed).seen_by(seat)
            for each in (state, renumbered, other_world)
        )
        assert_true_knowledge(state)
        assert here == same and renumbered.position() == state.position()
        if here == there and visible(other_world, seat) == visible(state, seat):
            assert other_world.view(seat) == state.view(seat)
            alike += 1
    assert alike > 30


def visible(state, seat):
    """What the seat would see if it had just sat down."""
    return state.game.restore(state.snapshot()).view(seat)
