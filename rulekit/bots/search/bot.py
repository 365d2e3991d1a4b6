"""The bot itself, and the compiled games that all its seats and threads share."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from rulekit.bots.search.budget import Budget, read_budget
from rulekit.bots.search.halving import best_move
from rulekit.bots.search.outlook import form_outlook
from rulekit.bots.search.posing import pose
from rulekit.bots.simple import Dice
from rulekit.game import Game, Move, View
from rulekit.program import Program
from rulekit.program.chance import Chance, shuffle
from rulekit.wasm.search import Outlook, Searcher

_SEEDS = 2**31


@dataclass
class _Pool:
    lock: threading.Lock = field(default_factory=threading.Lock)
    outlook: Outlook | None = None
    idle: list[Searcher] = field(default_factory=list)


_POOLS: WeakKeyDictionary[Program, _Pool] = WeakKeyDictionary()


@contextmanager
def _searcher_for(program: Program) -> Iterator[Searcher]:
    """Lends one that no other thread has. One that was interrupted is not used again."""
    pool = _POOLS.get(program) or _POOLS.setdefault(program, _Pool())
    with pool.lock:
        pool.outlook = pool.outlook or form_outlook(program)
        searcher = pool.idle.pop() if pool.idle else None
    if searcher is None:
        searcher = Searcher(program)
        searcher.adopt(pool.outlook)
    yield searcher
    pool.idle.append(searcher)


class SearchBot:
    """With a budget of rollouts, its moves depend only on the views it is shown and its chance.

    The first real choice in a game compiles and studies the rules, outside the budget.
    """

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        # For each seat: the move at which it last chose, and what it has played in each position.
        self._history: dict[int, tuple[int, dict[int, Counter[int]]]] = {}

    def __call__(self, view: View, chance: Dice) -> Move:
        moves = view.moves()
        if len(moves) == 1:
            return moves[0]
        played = self._played_before(view)
        fewest = min(played[move.id] for move in moves)
        advice = dict(zip((move.id for move in moves), view.advice(), strict=True))
        fresh = [move.id for move in moves if played[move.id] == fewest]
        seed = chance.pick(_SEEDS)
        shuffle(fresh, Chance(seed).pick)
        with _searcher_for(view.game.program) as searcher:
            meter = self.budget.start()
            pose(searcher, view, seed)
            best = best_move(searcher, fresh, [advice[move] for move in fresh], meter)
        played[best] += 1
        return view.game.move(best)

    def _played_before(self, view: View) -> Counter[int]:
        """A move that has led back to this very position got nowhere, so others go first."""
        last, positions = self._history.get(view.seat, (0, {}))
        if view.moves_made <= last:
            positions = {}
        self._history[view.seat] = view.moves_made, positions
        position = view.phase, view.direction, *view.vars.values(), *view.zones.values()
        return positions.setdefault(hash(position), Counter())


def search_bot(game: Game, budget: str | None = None) -> SearchBot:
    """The bot for a budget such as `500` or `10ms`. Raises BotError."""
    return SearchBot(read_budget(budget))
