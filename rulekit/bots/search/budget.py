"""How much the bot may think about one move: a number of rollouts, or a time."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

from rulekit.engine.labels import quoted
from rulekit.errors import BotError

DEFAULT_ROLLOUTS = 2_000
MOST_ROLLOUTS = 1_000_000_000
MOST_SECONDS = 3_600

# How much effort the sampler may spend on studying a view: about a quarter of the budget.
_STUDY_A_ROLLOUT, _STUDY_A_SECOND = 50, 10_000_000
# Reading the history would take too much of a shorter time.
_LEAST_SECONDS_TO_INFER = 0.004
# The rollouts get this share of a time, however long the history took.
_LEAST_LEFT = 0.25

_ROLLOUTS = re.compile(r"[0-9]{1,12}|[0-9]{1,3}(?:_[0-9]{3}){1,3}")
_TIME = re.compile(r"([0-9]{1,12}(?:\.[0-9]*)?|\.[0-9]+) ?(ms|s)")


class Meter(Protocol):
    """One decision's budget, as it is spent."""

    def affordable(self, done: int, share: float, each: int) -> int:
        """How many more samples of `each` rollouts fit in a share of it, after `done` rollouts."""

    def rest(self) -> "Meter":
        """What is left, before any rollout, as a budget of its own."""


@dataclass(frozen=True, slots=True)
class Rollouts:
    count: int

    @property
    def study_effort(self) -> int:
        return self.count * _STUDY_A_ROLLOUT

    def start(self) -> Meter:
        return self

    def rest(self) -> Meter:
        return self

    def affordable(self, done: int, share: float, each: int) -> int:
        return (int(self.count * share) - done) // each


@dataclass(frozen=True, slots=True)
class Time:
    seconds: float
    clock: Callable[[], float] = time.perf_counter

    @property
    def study_effort(self) -> int:
        """0 if there is no time to draw conclusions."""
        return int(self.seconds * _STUDY_A_SECOND) * (self.seconds >= _LEAST_SECONDS_TO_INFER)

    def start(self) -> Meter:
        return _Stopwatch(self)


class _Stopwatch:
    """Extrapolates from the rate so far, to at most eight times the work already done."""

    def __init__(self, budget: Time) -> None:
        self._budget, self._began = budget, budget.clock()

    def rest(self) -> Meter:
        whole, spent = self._budget.seconds, self._budget.clock() - self._began
        return _Stopwatch(replace(self._budget, seconds=max(whole - spent, whole * _LEAST_LEFT)))

    def affordable(self, done: int, share: float, each: int) -> int:
        spent = max(1e-9, self._budget.clock() - self._began)
        left = self._budget.seconds * share - spent
        return int(min(8, left / spent) * done) // each if done else int(left > 0)


Budget = Rollouts | Time


def read_budget(text: str | None) -> Budget:
    """The budget after `search:`, or the default for None. Raises BotError."""
    if text is None:
        return Rollouts(DEFAULT_ROLLOUTS)
    typed = text.strip().lower()
    if _ROLLOUTS.fullmatch(typed):
        if 1 <= int(typed) <= MOST_ROLLOUTS:
            return Rollouts(int(typed))
        reason = f"give from 1 to {MOST_ROLLOUTS:,} rollouts"
    elif timed := _TIME.fullmatch(typed):
        seconds = float(timed[1]) / (1_000 if timed[2] == "ms" else 1)
        if 0 < seconds <= MOST_SECONDS:
            return Time(seconds)
        reason = "give a time above zero, and of an hour at most"
    else:
        reason = "give a number of rollouts or a time, as in `search:500` or `search:10ms`"
    raise BotError(f"{quoted(text)} is no budget for the search bot: {reason}")
