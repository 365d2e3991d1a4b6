"""How games came out, as columns of ints, and the built-in measures that are made from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import lcm
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from rulekit.simulate.execution.plan import Entry
from rulekit.simulate.stats.accumulators import Ints
from rulekit.simulate.stats.intervals import Ratio

Kind = Literal["seat", "team", "bot"]


@dataclass(frozen=True, slots=True)
class Played:
    """Columns with an item for each game. `winners` are bit sets; `scores` has a row a seat.

    `counters` has a row a game, which is empty unless the program has probes.
    """

    moves: Ints
    choices: Ints
    finished: Ints
    winners: Ints
    scores: Ints
    counters: NDArray[np.int32]


@dataclass(frozen=True, slots=True)
class SeatGroup:
    """Seats whose wins and scores are pooled. `even` is their share of wins in a fair game."""

    kind: Kind
    name: str
    seats: tuple[int, ...]
    even: float

    @property
    def label(self) -> str:
        return self.name if self.kind == "bot" else f"{self.kind} {self.name}"

    @property
    def long_label(self) -> str:
        several = self.kind == "bot" and len(self.seats) > 1
        return f"{self.label} ({len(self.seats)} seats)" if several else self.label

    def key(self, measure: str) -> str:
        return f"{measure}.{self.kind}.{self.name}"

    @property
    def wins(self) -> str:
        return self.key("wins")

    @property
    def score(self) -> str:
        return self.key("score")

    @property
    def lead(self) -> str:
        return self.key("score lead")


def groups(players: int, teams: int, seating: Sequence[str]) -> list[SeatGroup]:
    """Each seat; each team, if there are any; and each bot, if there are several."""
    owners: dict[Kind, Sequence[object]] = {"seat": range(players)}
    if 1 < teams < players:
        owners["team"] = [seat % teams for seat in range(players)]
    if len(set(seating)) > 1:
        owners["bot"] = seating
    found = []
    for kind, owner_of in owners.items():
        for owner in dict.fromkeys(owner_of):
            seats = tuple(seat for seat in range(players) if owner_of[seat] == owner)
            found.append(SeatGroup(kind, str(owner), seats, len(seats) / players))
    return found


def rivals(everyone: Sequence[SeatGroup]) -> list[SeatGroup]:
    """The groups that play against each other: the teams, or else the seats, and the bots."""
    side = "team" if any(group.kind == "team" for group in everyone) else "seat"
    return [group for group in everyone if group.kind in (side, "bot") and group.even < 1]


def whole_win(players: int) -> int:
    """The fixed-point value of an outright win, chosen so that every shared win is an int."""
    return lcm(*range(1, players + 1))


def ratios(entry: Entry) -> dict[str, Ratio]:
    """Every built-in measure of an entry, by the key that results give it."""
    program = entry.game.program
    found = {
        "moves": Ratio("moves"),
        "choices": Ratio("choices", "moves"),
        "unfinished": Ratio("unfinished", share=True),
        "won": Ratio("won", share=True),
        "tied": Ratio("tied", share=True),
        "score": Ratio("score", scale=program.players),
    }
    for group in groups(program.players, program.teams, entry.bots):
        found[group.wins] = Ratio(group.wins, "won", whole_win(program.players), share=True)
        found[group.score] = Ratio(group.score, scale=len(group.seats))
    return found


def leads(entry: Entry) -> dict[SeatGroup, Ratio]:
    """How far each rival's score lies above the mean of all seats.

    Only for a game with a `payoff`, which is played for more than the win: a good poker player
    folds often, and may win few hands.
    """
    program = entry.game.program
    everyone = groups(program.players, program.teams, entry.bots) if program.ending.payoff else []
    return {
        group: Ratio(group.lead, scale=program.players * len(group.seats))
        for group in rivals(everyone)
    }


def outcome_codes(played: Played) -> Ints:
    """An int for each game that says who won and whether it finished."""
    return played.winners * 2 + played.finished


def outcome_columns(entry: Entry, rotation: int, codes: Ints) -> dict[str, Ints]:
    """The columns that follow from `outcome_codes` alone."""
    players, teams = entry.game.program.players, entry.game.program.teams
    won = codes >> np.arange(1, players + 1)[:, None] & 1
    winners = won.sum(axis=0)
    shares = won * (whole_win(players) // np.maximum(winners, 1))
    winning_teams = np.sum([won[team::teams].any(axis=0) for team in range(teams)], axis=0)
    columns = {
        "unfinished": 1 - (codes & 1),
        "won": np.minimum(winners, 1),
        "tied": (winning_teams > 1).astype(np.int64),
    }
    for group in groups(players, teams, entry.seating(rotation)):
        columns[group.wins] = shares[list(group.seats)].sum(axis=0)
    return columns


def score_columns(entry: Entry, rotation: int, scores: Ints) -> Iterator[tuple[str, Ints]]:
    program = entry.game.program
    yield "score", scores.sum(axis=0)
    for group in groups(program.players, program.teams, entry.seating(rotation)):
        yield group.score, sum((scores[seat] for seat in group.seats[1:]), scores[group.seats[0]])


def lead_columns(entry: Entry, rotation: int, scores: Ints) -> Iterator[tuple[str, Ints]]:
    program = entry.game.program
    if program.ending.payoff:
        total = scores.sum(axis=0)
        for group in rivals(groups(program.players, program.teams, entry.seating(rotation))):
            own = scores[list(group.seats)].sum(axis=0)
            yield group.lead, program.players * own - len(group.seats) * total
