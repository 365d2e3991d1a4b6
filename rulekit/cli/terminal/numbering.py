"""Numbers for the moves of a menu, chosen so that `10` is never the way to bet 11."""

from collections.abc import Mapping
from itertools import count, groupby

from rulekit.engine.labels import read_int
from rulekit.game import Move


def leading_number(label: str) -> int | None:
    return read_int(label.partition(" ")[0].rstrip(","))


def number_moves(labels: Mapping[Move, str]) -> dict[Move, int]:
    """Each move's number, in the order in which to list them.

    They count from 1. But moves that are listed as different plain numbers have those numbers,
    with 0 last as on a keyboard, and the other moves count on from the highest.
    """
    own = {
        move: number
        for move, label in labels.items()
        if (number := read_int(label)) is not None and number >= 0
    }
    if len(labels) == 1 or len(set(own.values())) < len(own):
        own = {}
    spare = count(max(own.values(), default=0) + 1)
    return {
        move: own[move] if move in own else next(spare)
        for _, run in groupby(labels, lambda move: move.action)
        for move in sorted(run, key=lambda move: own.get(move) == 0)
    }
