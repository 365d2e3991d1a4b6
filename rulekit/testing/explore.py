"""Playing many games in search of faults.

A trial is a few games under one setting. The first trials change one thing at a time. Hypothesis
draws the settings of the rest, and shrinks one that fails to the simplest that still does.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from random import Random

import hypothesis
from hypothesis.errors import NoSuchExample

from rulekit.game import Move, State
from rulekit.program.chance import batch_seed
from rulekit.testing.budget import Budget
from rulekit.testing.coverage import Coverage
from rulekit.testing.findings import Case
from rulekit.testing.play_styles import KINDS
from rulekit.testing.playthrough import Chooser, Watch, in_style, play
from rulekit.testing.settings import Setting, SettingSpace
from rulekit.testing.shrink import find_again, shorten

_MOST_FAULTS = 5
_DRAWN_TRIALS = 12
_SHRINKING_TRIALS = 12
# A prime, so that the checks do not line up with the cycle of seats or tricks.
_CHECK_EVERY = 23
# Tracking events is slow, so few games are checked for leaks, but those more often. These are
# primes too, so that they do not line up with the kinds of play.
_LEAK_GAMES, _LEAK_EVERY = 7, 11
_LEAK_MOVES = 2_000
# Games of under this many moves would otherwise get a handful of checks in a whole run.
_SHORT_GAME, _LEAK_EVERY_IF_SHORT = 30, 3

_HYPOTHESIS = hypothesis.settings(
    hypothesis.settings.get_profile("default"),
    backend="hypothesis",
    database=None,
    deadline=None,
    derandomize=False,
    max_examples=8 * _DRAWN_TRIALS,
    phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
    print_blob=False,
    verbosity=hypothesis.Verbosity.quiet,
)


@dataclass(slots=True)
class ExploreCounts:
    """`capped` counts the games that reached `max_moves`, by kind of play. `stopped` counts those
    that were left unfinished to save time."""

    settings: set[Setting] = field(default_factory=set)
    capped: Counter[str] = field(default_factory=Counter)
    stopped: int = 0


class Explorer:
    def __init__(
        self,
        settings: SettingSpace,
        budget: Budget,
        coverage: Coverage,
        seed: int,
        progress: Callable[[float], None] | None,
    ) -> None:
        self.cases: list[Case] = []
        self.tally = ExploreCounts()
        self._settings = settings
        self._budget = budget
        self._coverage = coverage
        self._seed = seed
        self._progress = progress
        self._planned = settings.one_at_a_time()
        self._trials = 0

    def explore(self) -> None:
        """Fill `cases` with a short game for each different fault."""
        # However long the games are, every planned setting gets one.
        planned = self._allowed()
        while not self._must_stop and (setting := next(planned, None)):
            self._keep(self._try(setting))
        while not self._done:
            before = self._trials
            self._keep(self._hunt())
            if self._trials == before:
                # The file refuses nearly every setting, so go on with one that it allows.
                self._keep(self._try(self._planned[0][0]))

    def _allowed(self) -> Iterator[Setting]:
        """The planned settings that the file allows, each compiled when its turn comes."""
        for alternatives in self._planned:
            yield from islice(filter(self._settings.game, alternatives), 1)

    def _keep(self, case: Case | None) -> None:
        if case:
            others = filter(None, map(self._settings.game, self._allowed()))
            watch = self._watch
            # Record the case before shrinking it, in case the user interrupts.
            self.cases.append(case)
            self.cases[-1] = shorten(case, watch, others)

    @property
    def _must_stop(self) -> bool:
        return self._budget.games_played >= self._budget.games or len(self.cases) >= _MOST_FAULTS

    @property
    def _done(self) -> bool:
        return self._must_stop or self._budget.used >= 1

    @property
    def _watch(self) -> Watch:
        known = {case.finding.key for case in self.cases}
        if self._budget.games_played % _LEAK_GAMES:
            return Watch(known, _CHECK_EVERY, 0)
        short = self._budget.moves_played < _SHORT_GAME * self._budget.games_played
        return Watch(known, _LEAK_EVERY_IF_SHORT if short else _LEAK_EVERY, _LEAK_MOVES)

    def _hunt(self) -> Case | None:
        """Let Hypothesis draw settings until one fails, and simplify that one."""
        results: dict[Setting, Case | None] = {}
        first: Case | None = None
        retries = 0

        def fails(setting: Setting) -> bool:
            nonlocal first, retries
            if setting not in results:
                results[setting] = None
                if first is None and not self._done:
                    results[setting] = first = self._try(setting)
                elif first is not None and retries < _SHRINKING_TRIALS:
                    retries += 1
                    results[setting] = self._retry(setting, first)
            return results[setting] is not None

        random = Random(batch_seed(self._seed, self._trials))
        with suppress(NoSuchExample):
            strategy = self._settings.strategy()
            return results[hypothesis.find(strategy, fails, settings=_HYPOTHESIS, random=random)]
        return None

    def _try(self, setting: Setting) -> Case | None:
        """Play one trial's share of what is left of the budget, up to the first new fault."""
        if (game := self._settings.game(setting)) is None:
            return None
        budget = self._budget
        trials_left = max(1, len(self._planned) + _DRAWN_TRIALS - self._trials)
        until = min(1, budget.used + (1 - budget.used) / trials_left)
        self._trials += 1
        self.tally.settings.add(setting)
        while True:
            kind = KINDS[budget.games_played % len(KINDS)]
            seed = batch_seed(self._seed, budget.games_played)
            chooser = self._charging(in_style(kind, game, seed, budget.longest_game))
            counts = self._coverage.counts(game.program)
            played = play(game, seed, chooser, self._watch, counts)
            finished = played.state is not None and played.state.finished
            budget.spend(played.moves, played.steps, counted=counts is not None, finished=finished)
            if played.state and not played.state.over:
                self.tally.stopped += 1
            elif played.state and not finished:
                self.tally.capped[kind] += 1
            if self._progress:
                self._progress(budget.used)
            if played.case or budget.used >= until:
                return played.case

    def _charging(self, chooser: Chooser) -> Chooser:
        def choose(state: State) -> Move | None:
            self._budget.spend_on_listing(len(state.moves()))
            return chooser(state)

        return choose

    def _retry(self, setting: Setting, like: Case) -> Case | None:
        game = self._settings.game(setting)
        return None if game is None else find_again(like, game, self._watch)
