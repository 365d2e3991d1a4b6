"""Known facts about cribbage hands, over every hand that can score differently."""

from collections import Counter
from itertools import combinations_with_replacement, product

from tests.support.games import load_text

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SCORER = """
    rulekit: 1
    extends: cribbage
    ending:
      score: hand_points(player.laid, false) if player.laid else 0
"""


def suited(ranks, order):
    """The cards of these ranks, equal ranks taking the suits in `order` in turn."""
    seen = Counter()
    for rank in ranks:
        yield rank + order[seen[rank]]
        seen[rank] += 1


def hands():
    """Four cards and a starter. Suits count only through a flush or the starter's jack."""
    for ranks in combinations_with_replacement(RANKS, 5):
        if len(set(ranks)) == 1:
            continue
        ways = {}
        for starter, odd_one, suit in product(ranks, (None, "J", *ranks[:2]), "CSH"):
            held = list(ranks)
            held.remove(starter)
            cards = [c[:-1] + "S" if c == f"{odd_one}C" else c for c in suited(held, "CDHS")]
            if len({*cards, starter + suit}) == 5:
                suits = {card[-1] for card in cards}
                flush, nob = len(suits) == 1 and len(suits | {suit}), "J" + suit in cards
                ways[flush, nob] = (*cards, starter + suit)
        yield from ways.values()


def test_the_best_hand_is_29_and_four_scores_cannot_be_made():
    game = load_text(SCORER)
    position = {"phase": "discarding", "rest": "stock", "over": False}
    best, scores = [], set()
    for *held, starter in hands():
        zones = {"laid.0": held, "starter": [starter], "hand.0": [_spare(held, starter)]}
        score = game.new(1, {**position, "zones": zones}).scores[0]
        scores.add(score)
        best += [(*held, starter)] if score == 29 else []
    assert scores == set(range(30)) - {19, 25, 26, 27}
    assert best == [("5S", "5D", "5H", "JC", "5C")]


def _spare(held, starter):
    """A card for the player to hold, so that the position has a legal move."""
    return next(rank + "H" for rank in RANKS if rank + "H" not in (*held, starter))
