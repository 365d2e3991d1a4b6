"""The wins of the seats that had something, such as a card, against those of the others."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rulekit.simulate.execution.plan import Entry
from rulekit.simulate.stats.accumulators import Column, Ints, Products
from rulekit.simulate.stats.intervals import Ratio, difference, estimate
from rulekit.simulate.stats.outcomes import Played, whole_win

# For one game: how many seats lacked it and their wins, and then the same for those that had it.
SPLIT: tuple[Column, ...] = ((0, "seats"), (0, "wins"), (1, "seats"), (1, "wins"))


def seat_wins(entry: Entry, played: Played) -> Ints:
    """By game and seat, in parts of `whole_win(teams)`. Partners each have their side's share."""
    players, teams = entry.game.program.players, entry.game.program.teams
    won = played.winners[:, None] >> np.arange(players) & 1
    sides = np.sum([won[:, team::teams].any(axis=1) for team in range(teams)], axis=0)
    shares: Ints = won * (whole_win(teams) // np.maximum(sides, 1))[:, None]
    return shares


@dataclass(frozen=True, slots=True)
class SplitEstimator:
    """`risk` is the level at which a difference is clear."""

    entry: Entry
    risk: float

    def fields(self, sums: Products) -> dict[str, Any]:
        """Those of a `Split`, from the products of the SPLIT columns."""
        program, strata = self.entry.game.program, [sums]
        wins = Ratio("wins", "seats", whole_win(program.teams), share=True, clustered=True)
        return {
            "seats": estimate(Ratio("seats", scale=program.players, share=True), strata, side=1),
            "wins_with": estimate(wins, strata, side=1),
            "wins_without": estimate(wins, strata),
            "difference": difference(wins, wins, strata),
            "clear": difference(wins, wins, strata, self.risk).excludes(0),
        }
