"""Shuffled cards whose order is still open, and the draws that settle it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Pool:
    """`cards` has a card for each of some places. Those at the `open` places are stand-ins: they
    are equally likely to lie there in any order. Cards with equal `kinds` are one outcome."""

    cards: tuple[int, ...]
    kinds: tuple[int, ...]
    open: tuple[int, ...]

    @classmethod
    def of(cls, cards: Iterable[int], kinds: Sequence[int]) -> "Pool":
        ordered = sorted(cards)
        return cls._unless_alike(ordered, [kinds[card] for card in ordered], range(len(ordered)))

    @classmethod
    def _unless_alike(cls, cards: list[int], kinds: list[int], places: Sequence[int]) -> "Pool":
        differ = len({kinds[place] for place in places}) > 1
        return cls(tuple(cards), tuple(kinds), tuple(places) if differ else ())

    def settled(self, place: int, source: int) -> "Pool":
        """The card that stood in at `source` truly lies at `place`."""
        cards, kinds = list(self.cards), list(self.kinds)
        for each in cards, kinds:
            each[place], each[source] = each[source], each[place]
        return self._unless_alike(cards, kinds, [each for each in self.open if each != place])


@dataclass(frozen=True, slots=True)
class Draw:
    """A question to chance about pool number `pool` of a move: which card lies at `place`?

    If it `locates`, it asks instead where the stand-in at that place truly lies.
    """

    pool: int
    place: int
    locates: bool = False

    def outcomes(self, pool: Pool) -> list[tuple[int, float]]:
        """Kinds of card, or places, in ascending order and with their probabilities."""
        counts = Counter(self._outcome(pool, place) for place in pool.open)
        return [(outcome, counts[outcome] / len(pool.open)) for outcome in sorted(counts)]

    def answered(self, pool: Pool, outcome: int) -> Pool:
        other = next(each for each in pool.open if self._outcome(pool, each) == outcome)
        return pool.settled(other, self.place) if self.locates else pool.settled(self.place, other)

    def _outcome(self, pool: Pool, place: int) -> int:
        return place if self.locates else pool.kinds[place]
