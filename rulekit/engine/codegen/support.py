"""Small functions that generated code calls."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations
from operator import itemgetter
from typing import Any

from rulekit.program.types import NONE


class Memo(dict[Any, Any]):
    """A table whose entries are worked out when they are first needed."""

    __slots__ = ("_work_out",)

    def __init__(self, work_out: Callable[[Any], object]) -> None:
        self._work_out = work_out

    def __missing__(self, key: object) -> object:
        value = self[key] = self._work_out(key)
        return value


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
