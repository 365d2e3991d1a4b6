"""Small functions that generated code calls."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from operator import itemgetter

from rulekit.program.types import NONE


def lowest(bits: int, count: int) -> int:
    """The `count` lowest members of a bit set."""
    rest = bits
    while count > 0 and rest:
        rest &= rest - 1
        count -= 1
    return bits ^ rest


def weigh(bits: int, weights: Iterable[tuple[int, int]]) -> int:
    """The total of a bit set, given each weight with the mask of those that have it."""
    total = 0
    for weight, mask in weights:
        total += weight * (bits & mask).bit_count()
    return total


def subsets(items: Sequence[int], sizes: Iterable[int]) -> Iterator[tuple[int, ...]]:
    return chain.from_iterable(combinations(items, n) for n in sizes if 0 <= n <= len(items))


def by_key(pairs: list[tuple[int, int]]) -> tuple[int, ...]:
    pairs.sort(key=itemgetter(0))
    return tuple([item for _, item in pairs])


def present(items: Iterable[int]) -> tuple[int, ...]:
    return tuple([item for item in items if item != NONE])


def distinct_cards(cards: Iterable[int], faces: Sequence[int]) -> tuple[int, ...]:
    """The first card of each face."""
    found: dict[int, int] = {}
    for card in cards:
        found.setdefault(NONE if card == NONE else faces[card], card)
    return tuple(found.values())


def first_with_face(cards: Iterable[int], face: int, faces: Sequence[int]) -> int:
    for card in cards:
        if card != NONE and faces[card] == face:
            return card
    return NONE
