"""The card report: exact sums for all cards at once, and the rows that follow from them."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulekit.lower.probes import CardCounters
from rulekit.simulate.execution.plan import Entry
from rulekit.simulate.recorded import CardReport, CardRow
from rulekit.simulate.stats.accumulators import ONE, Column, Products
from rulekit.simulate.stats.intervals import RISK, Ratio, estimate
from rulekit.simulate.stats.outcomes import Played
from rulekit.simulate.stats.splits import SPLIT, SplitEstimator, seat_wins

_TIMES: Column = (0, "times")


class CardSums:
    """As `Products`, but each sum is an array of Python ints, by use and by row."""

    def __init__(self) -> None:
        self.games = 0
        self.sums: dict[tuple[Column, Column], NDArray[Any]] = {}

    def add(self, entry: Entry, cards: CardCounters, played: Played) -> None:
        games, players = len(played.moves), entry.game.players
        counts = played.counters[:, cards.first :].reshape(games, -1, players, len(cards.rows))
        wins, had = seat_wins(entry, played), counts > 0
        seats = had.sum(axis=2)
        won = sum(had[:, :, seat] * wins[:, seat, None, None] for seat in range(players))
        found = players - seats, wins.sum(axis=1)[:, None, None] - won, seats, won
        columns = dict(zip(SPLIT, found, strict=True)) | {_TIMES: counts.sum(axis=2)}
        if max(int(np.max(each, initial=0)) for each in columns.values()) ** 2 * games >= 2**63:
            columns = {name: np.asarray(each, object) for name, each in columns.items()}
        more = CardSums()
        more.games = games
        more.sums = {(ONE, name): np.sum(each, axis=0) for name, each in columns.items()}
        for one, other in (*combinations_with_replacement(SPLIT, 2), (_TIMES, _TIMES)):
            more.sums[one, other] = np.einsum("gur,gur->ur", columns[one], columns[other])
        self.merge(more)

    def merge(self, other: "CardSums") -> None:
        self.games += other.games
        for pair, sums in other.sums.items():
            self.sums[pair] = self.sums.get(pair, 0) + sums.astype(object)

    def of(self, use: int, row: int) -> Products:
        found = Products(self.games)
        found.sums.update({pair: sums[use, row] for pair, sums in self.sums.items()})
        return found


def card_report(entry: Entry, cards: CardCounters, sums: CardSums) -> CardReport:
    if not sums.games:
        return CardReport(cards.by, {})
    times = sums.sums[ONE, _TIMES]
    wanted = [
        n for n, use in enumerate(cards.uses) if times[n].any() and entry.recording.wants(use)
    ]
    # Bonferroni over all the rows of the report.
    estimator = SplitEstimator(entry, RISK / max(1, int(np.count_nonzero(times[wanted]))))
    uses = {}
    for use in wanted:
        rows = []
        for row, (card, rank, title) in enumerate(_names(entry, cards)):
            own = sums.of(use, row)
            often = estimate(Ratio(_TIMES[1]), [own])
            rows.append(
                CardRow(**estimator.fields(own), card=card, rank=rank, title=title, times=often)
            )
        uses[cards.uses[use]] = tuple(sorted(rows, key=_standing, reverse=True))
    return CardReport(cards.by, dict(sorted(uses.items(), key=lambda use: -_variety(*use))))


def _variety(use: str, rows: Sequence[CardRow]) -> float:
    """How well a use tells seats apart: not at all, if each card goes to all of them or to none."""
    variety = sum(share * (1 - share) for row in rows if (share := row.seats.value))
    # Playing mostly repeats some choice, which says more, as it names the action.
    return variety / 2 if use == "played" else variety


def _standing(row: CardRow) -> tuple[bool, bool, float, float]:
    """A rare card's luck must not put it first, so what is sure of a difference decides."""
    value, low, high = astuple(row.difference)
    leaning = 0 if value is None else value / (high - low)
    return bool(row.times.value), value is not None, row.sure_difference, leaning


def _names(entry: Entry, cards: CardCounters) -> Iterator[tuple[str, str, str | None]]:
    deck = entry.game.program.deck
    for number in cards.rows:
        rank = deck.ranks[number if cards.by == "rank" else deck.faces[number].rank]
        card = rank if cards.by == "rank" else deck.faces[number].text
        title = deck.printings[rank].title if rank in deck.printings else None
        yield card, rank, f"{title} ({card})" if title and card != rank else title
