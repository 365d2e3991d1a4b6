"""How much to play. It is counted in games and moves, never in seconds, so that a run repeats."""

from dataclasses import dataclass

_DEFAULT_GAMES = 600
_DEFAULT_EFFORT = 150_000
# The effort of a move whose rules are counted; any other costs 1.
_COUNTED_MOVE = 2
# Listing so many legal moves, as a range of amounts does, costs as much as making one.
_LISTED_PER_EFFORT = 500

_SHORT_GAME = 2_000
# Enough for one endless game to reach the usual cap in any run, or 50,000 moves by default.
_LEAST_OVERTIME = 12_000
_OVERTIME_PER_GAME = 110


@dataclass(slots=True)
class Budget:
    """Up to `games` games; fewer if they are long and there is a limit on `effort`.

    Any game may run to `ordinary_length`. What games play beyond that without ever finishing comes
    out of `overtime` instead, so that endless games cannot starve the settings still to be tried.
    """

    games: int
    effort: int | None
    overtime: int
    ordinary_length: int = _SHORT_GAME
    games_played: int = 0
    moves_played: int = 0
    effort_spent: int = 0

    @classmethod
    def of(cls, games: int | None) -> "Budget":
        wanted = _DEFAULT_GAMES if games is None else games
        overtime = max(_LEAST_OVERTIME, _OVERTIME_PER_GAME * wanted)
        return cls(wanted, _DEFAULT_EFFORT if games is None else None, overtime)

    @property
    def used(self) -> float:
        """From 0 to 1."""
        by_effort = self.effort_spent / self.effort if self.effort else 0.0
        by_games = self.games_played / self.games if self.games else 1.0
        return min(1.0, max(by_games, by_effort))

    @property
    def longest_game(self) -> int:
        return _SHORT_GAME if self.used >= 1 else self.ordinary_length + self.overtime * 3 // 4

    def spend_on_listing(self, legal_moves: int) -> None:
        self.effort_spent += legal_moves // _LISTED_PER_EFFORT

    def spend(self, moves: int, steps: int, *, counted: bool, finished: bool) -> None:
        """`steps` are the moves, the declines and the picks."""
        if finished:
            self.ordinary_length = max(self.ordinary_length, moves)
        beyond = max(0, moves - self.ordinary_length)
        self.games_played += 1
        self.moves_played += moves
        self.overtime -= beyond
        self.effort_spent += max(0, steps - beyond) * (_COUNTED_MOVE if counted else 1)
