"""The search of `EachBestGroup`: weighted set packing, by branch and bound."""

from collections.abc import Callable, Iterator
from itertools import accumulate, islice
from typing import NamedTuple


class _Group(NamedTuple):
    worth: int
    cards: tuple[int, ...]


def _candidates(listed: tuple[int, ...]) -> Iterator[_Group]:
    items = iter(listed)
    for worth in items:
        cards = tuple(islice(items, next(items)))
        if cards and worth > 0:
            yield _Group(worth, cards)


def best_groups(listed: tuple[int, ...], step: Callable[[], object]) -> list[tuple[int, ...]]:
    """Exponential at worst, so `step` is called as it goes, and may raise."""
    groups = list(_candidates(listed))
    worth_from = [*accumulate((group.worth for group in reversed(groups)), initial=0)][::-1]
    taken, best, used = list[int](), list[int](), set[int]()
    place = total = most = 0
    while True:
        step()
        if total + worth_from[place] > most:
            if used.isdisjoint(groups[place].cards):
                taken.append(place)
                used.update(groups[place].cards)
                total += groups[place].worth
                if total > most:
                    best, most = taken.copy(), total
        elif taken:
            place = taken.pop()
            used.difference_update(groups[place].cards)
            total -= groups[place].worth
        else:
            return [groups[place].cards for place in best]
        place += 1
