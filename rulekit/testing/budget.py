"""How much to play. It is counted in games and moves, never in seconds, so that a run repeats."""

from dataclasses import dataclass

DEFAULT_GAMES = 400
DEFAULT_MOVES = 120_000

# Any game may run this long. Beyond it, games share an allowance.
_ORDINARY_LENGTH = 2_000
_OVERTIME_PER_GAME = 250
_LEAST_OVERTIME = 20_000


@dataclass(slots=True)
class Budget:
    """Up to `games` games; fewer if they are long and there is a limit on `moves`."""

    games: int
    moves: int | None
    overtime: int
    games_played: int = 0
    moves_played: int = 0

    @classmethod
    def of(cls, games: int | None) -> "Budget":
        wanted = DEFAULT_GAMES if games is None else games
        overtime = max(_LEAST_OVERTIME, _OVERTIME_PER_GAME * wanted)
        return cls(wanted, DEFAULT_MOVES if games is None else None, overtime)

    @property
    def used(self) -> float:
        """From 0 to 1."""
        by_moves = self.moves_played / self.moves if self.moves else 0.0
        by_games = self.games_played / self.games if self.games else 1.0
        return min(1.0, max(by_games, by_moves))

    @property
    def longest_game(self) -> int:
        """Half of the allowance at most, so that one endless game does not starve the rest."""
        return _ORDINARY_LENGTH + self.overtime // 2

    def spend(self, moves: int) -> None:
        self.games_played += 1
        self.moves_played += moves
        self.overtime -= max(0, moves - _ORDINARY_LENGTH)
