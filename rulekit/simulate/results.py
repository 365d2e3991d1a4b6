"""The results of a run. Pickled results name this module, so it must not move."""

import json
import shlex
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from itertools import accumulate
from typing import Any

from rulekit.game import Game
from rulekit.game.reshuffle import UNLISTED
from rulekit.program.chance import batch_seed
from rulekit.simulate.estimates import Estimate
from rulekit.simulate.execution.plan import Entry, Plan
from rulekit.simulate.recorded import CardReport, OwnMeasure, WinsBy

FORMAT = 1


@dataclass(frozen=True, slots=True)
class GameRecord:
    """One game of a run. `command` plays it again, if the rules were given by name or path."""

    index: int
    seed: int
    bots: tuple[str, ...]
    command: str | None
    moves: int | None = None


def game_record(plan: Plan, entry: Entry, index: int, moves: int | None = None) -> GameRecord:
    seed, bots = batch_seed(plan.seed, index), entry.seating(index % plan.rotations)
    names = ",".join(bots if len(set(bots)) > 1 else bots[:1])
    words, start = ["rulekit", "run", *(entry.arguments or ())], starting_point(entry)
    if start:
        words += ["--from", start.name or "", "--reshuffle", str(start.reshuffle)]
    words += ["--seed", str(seed), "--bots", names]
    is_replayable = entry.arguments and (not start or start.name)
    return GameRecord(index, seed, bots, shlex.join(words) if is_replayable else None, moves)


@dataclass(frozen=True, slots=True)
class StartingPoint:
    """The position at which every game began. It left `unlisted` cards to be shuffled."""

    name: str | None
    reshuffle: str | int
    unlisted: int
    position: Mapping[str, Any] = field(repr=False)


def starting_point(entry: Entry) -> StartingPoint | None:
    if not (start := entry.start):
        return None
    reshuffle = UNLISTED if start.seat is None else start.seat
    return StartingPoint(start.name, reshuffle, start.unlisted, start.position)


@dataclass(frozen=True, slots=True)
class Firing:
    """How many `times` an action, row, effect or exit fired, and in how many `games`.

    `name` starts with the phase or the rule table that it belongs to.
    """

    kind: str
    name: str
    about: str | None
    times: int
    games: int


@dataclass(frozen=True, slots=True)
class Distribution:
    """How often each value came up, by ascending value."""

    counts: Mapping[int, int] = field(repr=False)

    def percentile(self, percent: int) -> int | None:
        """The least value that this many in a hundred do not exceed."""
        total = sum(self.counts.values())
        reached = zip(self.counts, accumulate(self.counts.values()), strict=True)
        return next((value for value, so_far in reached if so_far * 100 >= total * percent), None)

    def to_json(self) -> dict[str, int | None]:
        names = {"min": 0, "p5": 5, "p25": 25, "median": 50, "p75": 75, "p95": 95, "max": 100}
        return {name: self.percentile(percent) for name, percent in names.items()}


@dataclass(frozen=True)
class Simulation:
    """The games of one rule file. docs/simulate.md describes each field."""

    label: str
    game: Game = field(repr=False)
    bots: tuple[str, ...]
    rotated: bool
    seed: int
    games: int
    requested: int
    moves: int
    unfinished: int
    wins: tuple[float, ...]
    engine: str
    seconds: float
    findings: tuple[str, ...]
    measures: Mapping[str, Estimate] = field(repr=False)
    lengths: Distribution = field(repr=False)
    scores: Distribution = field(repr=False)
    rule_sample: int = field(repr=False)
    rules: tuple[Firing, ...] = field(repr=False)
    notable: Mapping[str, GameRecord] = field(repr=False)
    # Older pickles lack these, and so need defaults that stand in the class.
    start: StartingPoint | None = field(default=None, repr=False)
    own_measures: tuple[OwnMeasure, ...] = field(default=(), repr=False)
    wins_by: Mapping[str, WinsBy] | None = field(default=None, repr=False)
    cards: CardReport | None = field(default=None, repr=False)

    @property
    def mean_moves(self) -> float | None:
        return self.measures["moves"].value

    def to_json(self) -> dict[str, Any]:
        """What `rulekit simulate --json` prints."""
        asked = {key: getattr(self, key) for key in ("start", "own_measures", "wins_by", "cards")}
        return {
            "format": FORMAT,
            "label": self.label,
            "name": self.game.name,
            "players": self.game.players,
            "options": dict(self.game.options),
            "bots": list(self.bots),
            "rotated": self.rotated,
            "seed": self.seed,
            "games": self.games,
            "requested": self.requested,
            "moves": self.moves,
            "unfinished": self.unfinished,
            "wins": list(self.wins),
            "mean_moves": self.mean_moves,
            "engine": self.engine,
            "seconds": self.seconds,
            "findings": list(self.findings),
            "measures": {key: asdict(value) for key, value in self.measures.items()},
            "lengths": self.lengths.to_json(),
            "scores": self.scores.to_json(),
            "rule_sample": self.rule_sample,
            "rules": [asdict(firing) for firing in self.rules],
            "notable": {
                name: {**asdict(record), "bots": list(record.bots)}
                for name, record in self.notable.items()
            },
            **{key: json.loads(json.dumps(x, default=asdict)) for key, x in asked.items() if x},
        }


@dataclass(frozen=True)
class Contrast:
    """How one game differs from the baseline: each difference is its value less the baseline's.

    `clear` has the keys of the differences that stand out, allowing for how many were looked at.
    `changed` counts the seeds whose two games differ in length, choices, winners or scores.
    """

    label: str
    finding: str
    changed: int
    differences: Mapping[str, Estimate] = field(repr=False)
    clear: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "finding": self.finding,
            "changed": self.changed,
            "differences": {
                key: {**asdict(value), "clear": key in self.clear}
                for key, value in self.differences.items()
            },
        }


@dataclass(frozen=True)
class Comparison:
    """Games played on the same seeds. The first is the baseline; each other has a contrast."""

    simulations: tuple[Simulation, ...]
    contrasts: tuple[Contrast, ...]
    swept_cards: tuple[str, ...] = ()

    @property
    def games(self) -> int:
        """How many games of each were played."""
        return self.simulations[0].games

    @property
    def findings(self) -> tuple[str, ...]:
        return tuple(contrast.finding for contrast in self.contrasts)

    def to_json(self) -> dict[str, Any]:
        """What `rulekit compare --json` prints."""
        baseline = self.simulations[0]
        return {
            "format": FORMAT,
            "baseline": baseline.label,
            "seed": baseline.seed,
            "games": self.games,
            "requested": baseline.requested,
            "findings": list(self.findings),
            "contrasts": [contrast.to_json() for contrast in self.contrasts],
            "simulations": [simulation.to_json() for simulation in self.simulations],
            **({"swept_cards": list(self.swept_cards)} if self.swept_cards else {}),
        }
