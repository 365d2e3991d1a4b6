"""Playing many games in search of faults.

A trial is some games under one setting. The first trials change one thing at a time. Hypothesis
draws the settings of the rest, and shrinks one that fails to the simplest that still does.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from random import Random

import hypothesis
from hypothesis.errors import NoSuchExample

from rulekit.errors import RuleError
from rulekit.game import Game
from rulekit.program.chance import batch_seed
from rulekit.syntax.gc_pause import collector_paused
from rulekit.testing.budget import Budget
from rulekit.testing.coverage import Coverage
from rulekit.testing.findings import Key
from rulekit.testing.lost_turns import idle_seats, opening_of
from rulekit.testing.playthrough import Playthrough, SlowChecks, finding_in
from rulekit.testing.settings import Setting, SettingSpace
from rulekit.testing.shrink import find_again, shorten
from rulekit.wasm.fuzzer import KINDS, LONG_GAME, Fuzzer, Lapse, TurnTally

_MOST_FAULTS = _MOST_LAPSES = 5
# The first setting is the one that most people will play.
_FIRST_TRIAL_SHARE = 1 / 4
# The slow checks replay at most one game in this many, and check one state in so many. These are
# primes, so that they do not line up with the kinds of play or the cycle of seats or tricks.
_SLOW_GAMES, _SLOW_EVERY = 7, 11
# Games of under this many steps would otherwise get hardly any checks.
_SHORT_GAME, _SLOW_EVERY_IF_SHORT = 30, 3

_HYPOTHESIS = hypothesis.settings(
    hypothesis.settings.get_profile("default"),
    backend="hypothesis",
    database=None,
    deadline=None,
    derandomize=False,
    max_examples=96,
    phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
    print_blob=False,
    verbosity=hypothesis.Verbosity.quiet,
)


@dataclass(slots=True)
class ExploreCounts:
    """`capped` counts the games that reached `max_moves`, by kind of play. `stopped` counts those
    that were left unfinished to save time, and `untried` the settings that were left out."""

    settings: set[Setting] = field(default_factory=set)
    capped: Counter[str] = field(default_factory=Counter)
    stopped: int = 0
    untried: int = 0


class Explorer:
    """`explore` fills `faults` and `lost_turns` with a short game for each different one."""

    def __init__(
        self,
        settings: SettingSpace,
        games: int | None,
        coverage: Coverage,
        seed: int,
        progress: Callable[[float], None] | None,
    ) -> None:
        self.faults: list[Playthrough] = []
        self.lost_turns: list[Playthrough] = []
        planned = settings.one_at_a_time()
        self.budget = Budget.of(games, settings.base, len(planned), settings.has_open_options)
        self.tally = ExploreCounts(untried=len(planned) - self.budget.planned)
        self._planned = planned[: self.budget.planned]
        self._settings = settings
        self._coverage = coverage
        self._seed = seed
        self._progress = progress
        self._trials = self._latest_effort = 0
        self._known: set[Key] = set()
        self._slow = SlowChecks(self._known)
        self._fuzzers: dict[Game, Fuzzer] = {}
        self._turns = defaultdict[Game, TurnTally](TurnTally)
        # For each setting, the indexes of the games of its first trial.
        self._first_games: dict[Game, range] = {}

    def explore(self) -> None:
        # However costly the games are, every planned setting gets one.
        planned = self._allowed()
        while not self._must_stop and (setting := next(planned, None)):
            self._keep(self._try(setting))
        before = -1
        while self.budget.drawn and self._trials > before and not self._done:
            before = self._trials
            self._keep(self._hunt())
        # What is left goes to the first setting, if the file has or allows hardly any other.
        while not self._done:
            self._keep(self._try(self._planned[0][0]))
        self._look_for_idle_seats()

    def _allowed(self) -> Iterator[Setting]:
        """The planned settings that the file allows, each compiled when its turn comes."""
        for alternatives in self._planned:
            yield from islice(filter(self._settings.game, alternatives), 1)

    def _fuzzer(self, game: Game) -> Fuzzer:
        if game not in self._fuzzers:
            counting = self._coverage.counts(game.program) is not None
            with collector_paused():
                self._fuzzers[game] = Fuzzer(game.program, counting)
        return self._fuzzers[game]

    def _keep(self, found: Playthrough | None) -> None:
        if found:
            # Record it before shrinking it, in case the user interrupts.
            self.faults.append(found)
            self.faults[-1] = self._shortened(found)
            self._known.add(found.finding.key)

    def _shortened(self, found: Playthrough) -> Playthrough:
        others = filter(None, map(self._settings.game, self._allowed()))
        return shorten(found, self._fuzzer, self._known - {found.finding.key}, others)

    @property
    def _must_stop(self) -> bool:
        return self.budget.games_played >= self.budget.games or len(self.faults) >= _MOST_FAULTS

    @property
    def _done(self) -> bool:
        return self._must_stop or self.budget.used >= 1

    def _hunt(self) -> Playthrough | None:
        """Let Hypothesis draw settings until one fails, and simplify that one."""
        results: dict[Setting, Playthrough | None] = {}
        first: Playthrough | None = None
        retries = 0

        def fails(setting: Setting) -> bool:
            nonlocal first, retries
            if setting not in results:
                results[setting] = None
                if first is None and not self._done:
                    results[setting] = first = self._try(setting)
                elif first is not None and retries < self.budget.drawn:
                    retries += 1
                    if game := self._settings.game(setting):
                        results[setting] = find_again(first, game, self._fuzzer, self._known)
            return results[setting] is not None

        random = Random(batch_seed(self._seed, self._trials))
        with suppress(NoSuchExample):
            strategy = self._settings.strategy()
            return results[hypothesis.find(strategy, fails, settings=_HYPOTHESIS, random=random)]
        return None

    def _try(self, setting: Setting) -> Playthrough | None:
        """Play one trial's share of what is left of the budget, up to the first new fault."""
        if (game := self._settings.game(setting)) is None:
            return None
        budget, fuzzer = self.budget, self._fuzzer(game)
        first, lapses = budget.games_played, len(self.lost_turns)
        trials_left = max(1, budget.planned + budget.drawn - self._trials)
        share = 1 / trials_left
        if not self._trials and budget.games * _FIRST_TRIAL_SHARE >= trials_left:
            share = max(share, _FIRST_TRIAL_SHARE)
        until = min(1, budget.used + (1 - budget.used) * share)
        self._trials += 1
        self.tally.settings.add(setting)
        # What shrinking has played is no fair sample.
        fuzzer.drain(TurnTally())

        while not (found := self._play_some(game, fuzzer, until)) and budget.used < until:
            pass

        fuzzer.drain(self._turns[game])
        self._first_games.setdefault(game, range(first, budget.games_played))
        if (counts := self._coverage.counts(game.program)) is not None:
            counts[:] = fuzzer.fired
        self.lost_turns[lapses:] = map(self._shortened, self.lost_turns[lapses:])
        return found

    def _play_some(self, game: Game, fuzzer: Fuzzer, until: float) -> Playthrough | None:
        """Plays one game for the slow checks if that is due, or else all games before the next."""
        budget, slow, games = self.budget, self._slow, self.budget.games_until(until)
        # Half goes to the first setting, since each one needs more modules to be compiled.
        if (allowance := int(budget.stepping * (1 + until) / 2) - slow.effort) <= 0:
            return self._play(game, fuzzer, games, until)
        if wait := -budget.games_played % _SLOW_GAMES:
            return self._play(game, fuzzer, min(games, wait), until)
        if found := self._play(game, fuzzer, 1, until):
            return found
        ids = fuzzer.ids
        every = _SLOW_EVERY_IF_SHORT if len(ids) < _SHORT_GAME else _SLOW_EVERY
        # A long game may run into the allowance of later trials, or its end would never be checked.
        played, most = self._latest_effort, max(allowance, budget.stepping // 3)
        return slow.replay(game, fuzzer.seed, ids, every=every, played=played, most=most)

    def _play(self, game: Game, fuzzer: Fuzzer, games: int, until: float) -> Playthrough | None:
        """Plays up to a new fault, or until so much of the budget is used."""
        budget, before = self.budget, self.budget.effort_spent
        last_call = budget.last_call(until)
        fuzzer.mute({span for _, span in self._known})
        legs = fuzzer.play(self._seed, budget.games_played, games)
        fuzzer.stop_games_at(budget.longest_game)
        for leg in legs:
            budget.spend(leg, fuzzer.moves_made)
            if leg.event == "stopped":
                self.tally.stopped += 1
            elif leg.event == "capped":
                self.tally.capped[KINDS[(budget.games_played - 1) % len(KINDS)]] += 1
            if self._progress and leg.games:
                self._progress(budget.used)
            if (finding := finding_in(leg, game)) and finding.key not in self._known:
                found = Playthrough(finding, game, fuzzer.seed, fuzzer.ids)
                if not isinstance(leg.event, Lapse):
                    return found
                self.lost_turns += [found] * (len(self.lost_turns) < _MOST_LAPSES)
                self._known.add(finding.key)
                fuzzer.mute({span for _, span in self._known})
            if budget.used >= until:
                fuzzer.begin_no_more()
            fuzzer.stop_games_at(budget.longest_game if budget.effort_spent < last_call else 0)
        self._latest_effort = budget.effort_spent - before
        return None

    def _look_for_idle_seats(self) -> None:
        for game, tally in self._turns.items():
            games = () if self.faults else self._first_games[game]
            for finding, phase, witness in idle_seats(game, tally, games):
                if finding.key not in self._known:
                    self._known.add(finding.key)
                    fuzzer = self._fuzzer(game)
                    for _ in fuzzer.play(self._seed, witness, 1, LONG_GAME):
                        pass
                    # A game that was stopped early may have had a fault still to come.
                    with suppress(RuleError):
                        ids = opening_of(game, fuzzer.seed, fuzzer.ids, phase)
                        self.lost_turns.append(Playthrough(finding, game, fuzzer.seed, ids))
