"""How much to play. Work is counted, never timed, so that a run repeats.

Effort is in microseconds of the machine in docs/performance.md, estimated from those counts.
"""

from dataclasses import dataclass
from math import ceil, inf

from rulekit.game import Game
from rulekit.wasm.fuzzer import LONG_GAME, Leg

SECOND = 1_000_000

# By default, compiling the settings and playing them share this much.
_EFFORT = 7 * SECOND
_LEAST_PLAY = 3 * SECOND
_LEAST_GRACE = SECOND // 10
_MOST_COMPILING = 15 * SECOND
_DEFAULT_GAMES = 250_000
_MOST_DRAWN, _LEAST_DRAWN, _DRAWN_COMPILING = 12, 2, 2 * SECOND
# The slow checks get so much for each game that is asked for, within these bounds.
_STEPPING_PER_GAME, _LEAST_STEPPING, _MOST_STEPPING = 2_000, SECOND // 10, 3 * SECOND // 2

_FUEL_PER_EFFORT = 12_000
_EFFORT_PER_CALL = 20
_COMPILING_PER_NODE = 140
# More than it costs, so that a file in which most games fail is soon reported.
_FAILED_GAME = 1_000

# Enough for one endless game to reach the usual cap in any run.
_LEAST_OVERTIME, _OVERTIME_PER_GAME, _DEFAULT_OVERTIME = 12_000, 110, 4_000_000


def effort_of(leg: Leg) -> int:
    return _EFFORT_PER_CALL + leg.fuel // _FUEL_PER_EFFORT


def effort_to_compile(game: Game) -> int:
    return _COMPILING_PER_NODE * game.nodes


@dataclass(slots=True)
class Budget:
    """Up to `games` games; fewer if there is a limit on `effort`.

    They are played under up to `planned` settings, then `drawn` ones. Any game may run to
    `ordinary_length`. What games play beyond that without ever finishing comes out of `overtime`.
    """

    games: int
    effort: int | None
    overtime: int
    planned: int
    drawn: int
    least_stepping: int
    ordinary_length: int = LONG_GAME
    games_played: int = 0
    moves_played: int = 0
    effort_spent: int = 0

    @classmethod
    def of(cls, games: int | None, game: Game, planned: int, combinations: bool) -> "Budget":
        """`planned` settings are to be tried, and `combinations` if there are any."""
        drawn = _MOST_DRAWN * combinations
        if games is not None:
            overtime = max(_LEAST_OVERTIME, _OVERTIME_PER_GAME * games)
            stepping = min(_LEAST_STEPPING + _STEPPING_PER_GAME * games, _MOST_STEPPING)
            return cls(games, None, overtime, planned, drawn, stepping)
        each = effort_to_compile(game)
        planned = min(planned, max(1, _MOST_COMPILING // each))
        drawn = min(drawn, max(_LEAST_DRAWN, _DRAWN_COMPILING // each))
        drawn = min(drawn, max(0, _MOST_COMPILING // each - planned))
        effort = max(_LEAST_PLAY, _EFFORT - (planned + drawn) * each)
        return cls(_DEFAULT_GAMES, effort, _DEFAULT_OVERTIME, planned, drawn, _MOST_STEPPING)

    @property
    def used(self) -> float:
        """From 0 to 1."""
        by_effort = self.effort_spent / self.effort if self.effort else 0.0
        by_games = self.games_played / self.games if self.games else 1.0
        return min(1.0, max(by_games, by_effort))

    @property
    def stepping(self) -> int:
        """The effort that the slow checks may take in all, besides the rest."""
        return max(self.least_stepping, self.effort_spent // 4)

    @property
    def longest_game(self) -> int:
        return self.ordinary_length + self.overtime * 3 // 4

    def last_call(self, until: float) -> float:
        """The effort at which to stop a game that is under way when `until` has been used.

        It may take half of what is left, so that costly games still reach their ending.
        """
        if self.effort is None:
            return inf
        return max(self.effort * (1 + until) / 2, self.effort * until + _LEAST_GRACE)

    def games_until(self, used: float) -> int:
        return max(1, ceil(round(used * self.games, 6)) - self.games_played)

    def spend(self, leg: Leg, moves_made: int) -> None:
        """`moves_made` are those of the leg's last game."""
        self.games_played += leg.games
        self.moves_played += leg.moves
        self.effort_spent += effort_of(leg) + _FAILED_GAME * leg.failed
        if leg.event == "finished":
            self.ordinary_length = max(self.ordinary_length, moves_made)
        elif leg.ended:
            self.overtime -= max(0, moves_made - self.ordinary_length)
