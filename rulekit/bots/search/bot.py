"""The bot itself, and the compiled games that all its seats and threads share."""

import atexit
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from rulekit.bots.search.budget import Budget, read_budget
from rulekit.bots.search.calibration import Calibration, calibrate
from rulekit.bots.search.history import History
from rulekit.bots.search.successive_halving import best_move
from rulekit.bots.simple import Dice
from rulekit.errors import UsageError
from rulekit.game import Game, Move, View
from rulekit.program import Program
from rulekit.program.chance import Chance, shuffle
from rulekit.wasm.search import Searcher

_SEEDS = 2**31


@dataclass
class _Pool:
    lock: threading.Lock = field(default_factory=threading.Lock)
    calibration: Calibration | None = None
    idle: list[Searcher] = field(default_factory=list)


_POOLS: WeakKeyDictionary[Program, _Pool] = WeakKeyDictionary()
# wasmtime cannot free objects during Python's shutdown, so they are freed before it.
atexit.register(_POOLS.clear)


@contextmanager
def _searcher_for(game: Game) -> Iterator[tuple[Searcher, Calibration]]:
    """Lends a Searcher that no other thread has. One that was interrupted is dropped."""
    program = game.program
    pool = _POOLS.get(program) or _POOLS.setdefault(program, _Pool())
    with pool.lock:
        calibration = pool.calibration = pool.calibration or calibrate(game)
        searcher = pool.idle.pop() if pool.idle else None
    searcher = searcher or Searcher(program)
    yield searcher, calibration
    pool.idle.append(searcher)


class SearchBot:
    """With a budget of rollouts, its moves depend only on the views it is shown and its chance.

    The first real choice in a game compiles and studies the rules, outside the budget.
    """

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._histories: defaultdict[int, History] = defaultdict(History)

    def __call__(self, view: View, chance: Dice) -> Move:
        moves = view.usual_moves()
        if not moves:
            raise UsageError(f"seat {view.seat} has no move to make")
        if len(moves) == 1:
            return moves[0]
        with _searcher_for(view.game) as (searcher, calibration), ExitStack() as lent:
            meter, seed = self.budget.start(), chance.pick(_SEEDS)
            effort = self.budget.study_effort * calibration.infers
            sampler = (
                lent.enter_context(view.game.informed_sampler(view, effort)) if effort else None
            )
            history = self._histories[view.seat]
            played = history.visit(view)
            searcher.configure(
                calibration.usual
                if history.idle_moves <= calibration.patience
                else calibration.thorough
            )
            advice = dict(zip((move.id for move in moves), view.advice(usual=True), strict=True))
            # A move that led back to this position may be going in circles, so others go first.
            # It is not barred: it may have been unlucky, or be waiting for something.
            preferences = {move: (-played[move], advice[move]) for move in advice}
            candidates = list(advice)
            shuffle(candidates, Chance(seed).pick)
            searcher.set_root(view.block, view.seat, seed, sampler)
            priors = {move: preferences[move] for move in candidates}
            best = best_move(searcher, priors, meter.rest())
        played[best] += 1
        return view.game.move(best)


def search_bot(game: Game, budget: str | None = None) -> SearchBot:
    """The bot for a budget such as `500` or `10ms`. Raises BotError."""
    return SearchBot(read_budget(budget))
