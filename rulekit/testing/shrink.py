"""Shrinks a failing game. Effort is counted in moves, so the result is reproducible."""

from collections.abc import Iterable
from dataclasses import replace

from rulekit import limits
from rulekit.game import Game
from rulekit.program.chance import batch_seed
from rulekit.testing.findings import Case
from rulekit.testing.play_styles import KINDS
from rulekit.testing.playthrough import Chooser, Watch, following, in_style, play

_EFFORT_TO_SHORTEN = 15_000
_EFFORT_TO_FIND_AGAIN = 4_000
_EFFORT_FOR_ANOTHER_SETTING = 1_000
_READABLE = 30
# What a deal and a check for leaks cost, in moves.
_DEAL_COST = 10
_LEAK_COST = 20
# Runs of every length up to this are cut, since a round of turns may have any of them.
_SHORT_RUN = 6


def shorten(case: Case, watch: Watch, others: Iterable[Game]) -> Case:
    """A game of no more moves that shows the same fault.

    It keeps its setting, unless it is long and one of `others` halves it: a smaller deal, say.
    """
    best = case = _shorten_in_place(case, watch)
    for game in others if len(case.moves) > _READABLE else ():
        search = _Search(case, watch, _EFFORT_FOR_ANOTHER_SETTING)
        if found := search.in_new_deals(game, len(best.moves) // 2):
            best = replace(_shorten_in_place(found, watch), origin=case.game)
            if len(best.moves) <= _READABLE:
                break
    return best


def _shorten_in_place(case: Case, watch: Watch) -> Case:
    # The deal decides most of a game, so another seed may shorten it more than any cut.
    search = _Search(case, watch, _EFFORT_TO_SHORTEN)
    while case.moves and (shorter := search.in_new_deals(case.game, len(case.moves) - 1)):
        case = shorter
    return _cut_moves(case, _Search(case, watch, _EFFORT_TO_SHORTEN))


def find_again(case: Case, game: Game, watch: Watch) -> Case | None:
    """The fault of `case` under the setting of `game`, if a short search finds it."""
    return _Search(case, watch, _EFFORT_TO_FIND_AGAIN).in_new_deals(game, 2 * len(case.moves) + 20)


def _cut_moves(case: Case, search: "_Search") -> Case:
    """Leave out runs of moves, long ones first, for as long as the fault still shows."""
    size = max(len(case.moves) // 2, min(len(case.moves), _SHORT_RUN))
    while size > 0:
        start = 0
        while start + size <= len(case.moves) and search.effort > 0:
            script = case.moves[:start] + case.moves[start + size :]
            shorter = search.attempt(case.game, case.seed, following(script))
            if shorter and len(shorter.moves) < len(case.moves):
                case = shorter
            else:
                start += 1 if size <= _SHORT_RUN else size // 2
        size = size - 1 if size <= _SHORT_RUN else max(_SHORT_RUN, size // 2)
    return case


class _Search:
    """Searches for games that show one fault, until its effort is spent."""

    def __init__(self, case: Case, watch: Watch, effort: int) -> None:
        check = case.finding.check
        every = 1 if check in ("leak", "conservation") else watch.every
        self.effort = effort
        self._case = case
        self._watch = Watch(watch.known, every, limits.MAX_MOVES if check == "leak" else 0)
        self._move_cost = _LEAK_COST if check == "leak" else 1
        self._deals = 0

    def in_new_deals(self, game: Game, limit: int) -> Case | None:
        while self.effort > 0:
            self._deals += 1
            seed, kind = batch_seed(self._case.seed, self._deals), KINDS[self._deals % len(KINDS)]
            found = self.attempt(game, seed, in_style(kind, game, seed, limit))
            # Declines make a game longer to read, though they are not counted as moves.
            if found and len(found.moves) <= limit:
                return found
        return None

    def attempt(self, game: Game, seed: int, choose: Chooser) -> Case | None:
        played = play(game, seed, choose, self._watch)
        self.effort -= _DEAL_COST + played.steps * self._move_cost
        same = played.case and played.case.finding.key == self._case.finding.key
        return played.case if same else None
