"""What comes back from playing many games."""

from __future__ import annotations

from array import array
from dataclasses import dataclass, field

from rulekit.diagnostics import Diagnostic
from rulekit.errors import RuleError


@dataclass(slots=True)
class Batch:
    """Columns with an entry for each game; `scores` and `payoffs` have one for each seat of each.

    - `moves`: how many were made, and `choices`: how many were legal, summed over the decisions.
    - `finished`: 0 for a game that was stopped by `max_moves` or a rollout's horizon.
    - `winners`: a bit set of seats.
    - `payoffs`: those of `ending.payoff`. Without that they are 0, and the winners share the win.

    A counting machine also has, for each of Program.rules, how often it `fired` in all, and in how
    many games it fired at all (`games_fired`). A program with `probes` has each game's `counters`.
    """

    seeds: array[int] = field(default_factory=lambda: array("Q"))
    moves: array[int] = field(default_factory=lambda: array("I"))
    choices: array[int] = field(default_factory=lambda: array("Q"))
    finished: array[int] = field(default_factory=lambda: array("B"))
    winners: array[int] = field(default_factory=lambda: array("H"))
    scores: array[int] = field(default_factory=lambda: array("i"))
    payoffs: array[int] = field(default_factory=lambda: array("i"))
    fired: array[int] = field(default_factory=lambda: array("Q"))
    games_fired: array[int] = field(default_factory=lambda: array("Q"))
    counters: array[int] = field(default_factory=lambda: array("i"))

    def __len__(self) -> int:
        return len(self.seeds)


class GameFailed(RuleError):
    """A rule error in one game of a batch: the one with this `index` in the call, and `seed`."""

    def __init__(self, diagnostic: Diagnostic, index: int, seed: int) -> None:
        super().__init__(diagnostic)
        self.index = index
        self.seed = seed
        self.args = (diagnostic, index, seed)
