"""Shrinks a failing game. Effort is counted, so the result is reproducible."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace

from rulekit.game import Game
from rulekit.testing.budget import SECOND, effort_of
from rulekit.testing.findings import Key
from rulekit.testing.playthrough import Playthrough, SlowChecks, finding_in
from rulekit.wasm.fuzzer import Fuzzer, Leg

_EFFORT_FOR_NEW_DEALS = SECOND // 4
_EFFORT_TO_CUT = SECOND // 2
_EFFORT_FOR_ANOTHER_SETTING = SECOND // 20
_READABLE = 30
# Runs of every length up to this are cut, since a round of turns may have any of them.
_SHORT_RUN = 6

Fuzzers = Callable[[Game], Fuzzer]


def shorten(
    found: Playthrough, fuzzers: Fuzzers, known: Collection[Key], others: Iterable[Game]
) -> Playthrough:
    """A game of no more steps that shows the same fault. `known` faults are ignored.

    It keeps its setting, unless it is long and one of `others` halves it: a smaller deal, say.
    """
    best = found = _shorten_in_place(found, fuzzers, known)
    for game in others if len(found.case().moves) > _READABLE else ():
        search = _Search(found, fuzzers, known, _EFFORT_FOR_ANOTHER_SETTING)
        if shorter := search.in_new_deals(game, len(best.ids) // 2):
            best = _shorten_in_place(shorter, fuzzers, known)
            best = best if game is found.game else replace(best, origin=found.game)
            if len(best.ids) <= _READABLE:
                break
    return best


def _shorten_in_place(found: Playthrough, fuzzers: Fuzzers, known: Collection[Key]) -> Playthrough:
    # The deal decides most of a game, so another seed may shorten it more than any cut.
    search = _Search(found, fuzzers, known, _EFFORT_FOR_NEW_DEALS)
    while found.ids and (shorter := search.in_new_deals(found.game, len(found.ids) - 1)):
        found = shorter
    return _cut_steps(found, _Search(found, fuzzers, known, _EFFORT_TO_CUT))


def find_again(
    found: Playthrough, game: Game, fuzzers: Fuzzers, known: Collection[Key]
) -> Playthrough | None:
    """The same fault under the setting of `game`, if a short search finds it."""
    search = _Search(found, fuzzers, known, _EFFORT_FOR_ANOTHER_SETTING)
    return search.in_new_deals(game, 2 * len(found.ids) + 20)


def _cut_steps(found: Playthrough, search: "_Search") -> Playthrough:
    """Leave out runs of steps, long ones first, for as long as the fault still shows."""
    size = max(len(found.ids) // 2, min(len(found.ids), _SHORT_RUN))
    while size > 0:
        start = 0
        while start + size <= len(found.ids) and search.effort > 0:
            shorter = search.following(found.ids[:start] + found.ids[start + size :])
            if shorter and len(shorter.ids) < len(found.ids):
                found = shorter
            else:
                start += 1 if size <= _SHORT_RUN else size // 2
        size = size - 1 if size <= _SHORT_RUN else max(_SHORT_RUN, size // 2)
    return found


class _Search:
    """Searches for games that show one fault, until its effort is spent."""

    def __init__(
        self, like: Playthrough, fuzzers: Fuzzers, known: Collection[Key], effort: int
    ) -> None:
        self.effort = effort
        self._like, self._fuzzers, self._known = like, fuzzers, known
        self._muted = {span for _, span in known}
        self._deals = 0

    def in_new_deals(self, game: Game, steps: int) -> Playthrough | None:
        fuzzer, found = self._fuzzer(game), None
        while self.effort > 0 and not found:
            self._deals += 1
            found = self._attempt(game, fuzzer, fuzzer.play(self._like.seed, self._deals, 1, steps))
        return found

    def following(self, script: tuple[int, ...]) -> Playthrough | None:
        fuzzer = self._fuzzer(self._like.game)
        return self._attempt(self._like.game, fuzzer, fuzzer.follow(self._like.seed, script))

    def _fuzzer(self, game: Game) -> Fuzzer:
        fuzzer = self._fuzzers(game)
        fuzzer.mute(self._muted)
        return fuzzer

    def _attempt(self, game: Game, fuzzer: Fuzzer, legs: Iterator[Leg]) -> Playthrough | None:
        wanted, played = self._like.finding, 0
        for leg in legs:
            # With a floor for each step, the search seldom depends on the code that is generated.
            self.effort -= max(effort_of(leg), 2 * leg.steps + 30)
            played += effort_of(leg)
            if (finding := finding_in(leg, game)) and finding.key == wanted.key:
                return Playthrough(finding, game, fuzzer.seed, fuzzer.ids)
            if self.effort <= 0:
                return None
        if wanted.check not in ("leak", "conservation"):
            return None
        slow = SlowChecks(self._known, for_leaks=wanted.check == "leak")
        found = slow.replay(game, fuzzer.seed, fuzzer.ids, every=1, played=played, most=self.effort)
        self.effort -= slow.effort
        return found if found and found.finding.key == wanted.key else None
