"""Big Two's legal sets, against a reference that counts ranks and suits."""

import random
from collections import Counter
from itertools import combinations

import pytest

from tests.support.games import bundled

RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
PACK = [rank + suit for rank in RANKS for suit in "DCHS"]
KINDS = ["alike", "straight", "flush", "full house", "four", "straight flush"]


def value(cards):
    """What sets of one size are compared by, or None if the cards are no set."""
    ranks = Counter(RANKS.index(card[:-1]) for card in cards)
    shape, best = sorted(ranks.values()), max(map(PACK.index, cards))
    if len(cards) != 5:
        return (0, best) if shape in ([1], [2], [3]) else None
    if len(shape) == 2:
        return KINDS.index("four" if 4 in shape else "full house"), ranks.most_common(1)[0][0]
    straight = any(set(ranks) == set(range(low, low + 5)) for low in range(8))
    flush = len({card[-1] for card in cards}) == 1
    kind = " ".join(["straight"] * straight + ["flush"] * flush)
    return (KINDS.index(kind), best) if kind else None


def sets_of(hand):
    return [cards for size in range(1, 6) for cards in combinations(hand, size) if value(cards)]


def some_set(kind, pool, chance):
    while True:
        cards = chance.sample(pool, chance.randint(1, 3) if kind == "alike" else 5)
        if (found := value(cards)) and KINDS[found[0]] == kind:
            return cards


def picked_sets(state, begun=()):
    """Every set that can be picked from here. Each is reached once, from its lowest card up."""
    for move in state.moves():
        _, *words = str(move).split()
        if words == ["done"]:
            yield begun
        elif words and (not begun or PACK.index(words[0]) > PACK.index(begun[-1])):
            after = state.copy()
            after.apply(move)
            cards = (*begun, words[0])
            yield from [cards] if after.moves_made else picked_sets(after, cards)


@pytest.mark.parametrize("kind", ["lead", "opening", *KINDS])
def test_the_sets_that_can_be_picked_are_those_of_the_reference(kind):
    game, chance, beaten = bundled("big-two", 2).on_engine("wasm"), random.Random(1), 0
    for _ in range(8):
        # Six ranks in a row make every kind of set common.
        low = 4 * chance.randrange(8)
        pool = PACK[low : low + 24]
        pile = some_set(kind, pool, chance) if kind in KINDS else []
        hand = sorted(chance.sample([c for c in pool if c not in pile], 9), key=PACK.index)
        zones = {"hand.0": hand, "pile": sorted(pile, key=PACK.index)}
        leader = None if kind == "opening" else 1
        state = game.new(
            1, {"phase": "play", "vars": {"leader": leader}, "zones": zones, "rest": "pack"}
        )
        expected = {
            each
            for each in sets_of(hand)
            if not pile or (len(each) == len(pile) and value(each) > value(pile))
            if kind != "opening" or hand[0] in each
        }
        assert set(picked_sets(state)) == expected, zones
        assert ("pass" in map(str, state.moves())) == bool(pile)
        beaten += len(expected)
    assert beaten or kind in ("four", "straight flush")
