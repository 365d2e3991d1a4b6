"""Plays a game for each seed on either engine. Both return the same columns."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from rulekit.bots import SeatedBot, seat_bots
from rulekit.engine.interface import Counts
from rulekit.engine.layout import StateLayout
from rulekit.engine.tables import Tables
from rulekit.errors import BotError, RuleError
from rulekit.game import Move, State
from rulekit.game.reshuffle import reshuffled
from rulekit.interpreter.probes import counters_after
from rulekit.saves.move_log import is_decline
from rulekit.simulate.execution.origins import Origins
from rulekit.simulate.execution.plan import Entry
from rulekit.simulate.stats.outcomes import Played
from rulekit.simulate.stats.tally import RuleCounts
from rulekit.wasm import Batch, GameFailed, Machine

Seeds = NDArray[np.uint64]
CountRules = Callable[[], RuleCounts]


class GameStopped(Exception):
    """The game of the seed at `index` raised `error`."""

    def __init__(self, index: int, error: RuleError | BotError) -> None:
        self.index = index
        self.error = error


class BatchEngine(Protocol):
    def play(self, seeds: Seeds, bots: Sequence[str], sample: int) -> tuple[Played, CountRules]:
        """Play a game for each seed. Raises GameStopped for the first that fails.

        Counting is slow, so it is left for later: the function that is returned goes through
        the first `sample` games again and counts the rules that fire.
        """


class WasmEngine:
    """Whole games run inside the module."""

    def __init__(self, entry: Entry) -> None:
        self._program = entry.game.program
        self._origins = Origins(entry.game, entry.start) if entry.start else None
        played = entry.probed.program if entry.probed else self._program
        self._machine = Machine(played, origins=bool(self._origins))

    @cached_property
    def _counting_machine(self) -> Machine:
        return Machine(self._program, counting=True, origins=bool(self._origins))

    def _batch(self, machine: Machine, seeds: Seeds, bots: Sequence[str]) -> Batch:
        if not (origins := self._origins):
            return machine.play_seeds(seeds, bots)
        size = StateLayout(machine.program).core_size
        return machine.play_from(
            lambda first, count: origins.cores(seeds[first:][:count], size), seeds, bots
        )

    def play(self, seeds: Seeds, bots: Sequence[str], sample: int) -> tuple[Played, CountRules]:
        try:
            batch = self._batch(self._machine, seeds, bots)
        except GameFailed as failure:
            raise GameStopped(failure.index, failure) from None
        columns = batch.moves, batch.choices, batch.finished, batch.winners
        moves, choices, finished, winners = (np.asarray(c).astype(np.int64) for c in columns)
        scores = np.asarray(batch.scores).reshape(len(seeds), -1).T.astype(np.int64, order="C")
        counters = np.asarray(batch.counters, np.int32).reshape(len(seeds), -1)
        played = Played(moves, choices, finished, winners, scores, counters)
        return played, partial(self._count_rules, seeds[:sample], bots)

    def _count_rules(self, seeds: Seeds, bots: Sequence[str]) -> RuleCounts:
        batch = self._batch(self._counting_machine, seeds, bots)
        times, games = (Counter(dict(enumerate(c))) for c in (batch.fired, batch.games_fired))
        return RuleCounts(len(seeds), times, games)


class SteppedEngine:
    """Games are stepped in Python, so any bot can take a seat.

    Probes run afterwards, in the interpreter, so that no bot meets them.
    """

    def __init__(self, entry: Entry, compiled: bool) -> None:
        self._game = entry.game.on_engine("wasm" if compiled else "python")
        self._functions, self._start = entry.functions, entry.start
        self._probed = Tables(entry.probed.program) if entry.probed else None
        # The rules and the bots compile on first use, which must not count as play.
        with suppress(RuleError):
            self._game.new(0)
        self._seat(entry.bots, 0)

    def _new(self, seed: int, counts: Counts | None = None) -> State:
        game, start = self._game, self._start
        position = reshuffled(game, start.position, start.seat, seed).position() if start else None
        return game.new(seed, position, counts=counts)

    def _counters(self, seed: int, moves: Sequence[Move]) -> list[int]:
        if not self._probed:
            return []
        start = self._new(seed).snapshot() if self._start else seed
        return counters_after(self._probed, start, (move.id for move in moves))

    def _seat(self, bots: Sequence[str], seed: int) -> list[SeatedBot]:
        return seat_bots([self._functions.get(bot, bot) for bot in bots], self._game, seed)

    def play(self, seeds: Seeds, bots: Sequence[str], sample: int) -> tuple[Played, CountRules]:
        results = []
        sampled = []
        counters = []
        for index, seed in enumerate(seeds.tolist()):
            try:
                result, moves = self._play_one(seed, bots)
                counters.append(np.array(self._counters(seed, moves), np.int32))
            except (RuleError, BotError) as error:
                raise GameStopped(index, error) from None
            results.append(result)
            if index < sample:
                sampled.append((seed, moves))
        table = np.array(results, np.int64).T
        played = Played(table[0], table[1], table[2], table[3], table[4:], np.array(counters))
        return played, partial(self._count_rules, sampled)

    def _play_one(self, seed: int, bots: Sequence[str]) -> tuple[list[int], list[Move]]:
        state, seated = self._new(seed), self._seat(bots, seed)
        moves, outset = [], state.moves_made
        choices, pauses = 0, self._game.program.pauses
        while (seat := state.player) is not None:
            moves.append(seated[seat].choose(state))
            # A set counts at its first pick.
            if not (pauses and (is_decline(state, moves[-1]) or state.view(seat).picked)):
                choices += len(state.moves())
            state.apply(moves[-1])
        winners = sum(1 << seat for seat in state.winners)
        made = state.moves_made - outset
        return [made, choices, state.finished, winners, *state.scores], moves

    def _count_rules(self, games: Sequence[tuple[int, list[Move]]]) -> RuleCounts:
        """Counts rules by replaying the moves, so that a bot's own search is not counted."""
        counted = RuleCounts(len(games))
        for seed, moves in games:
            counts = [0] * len(self._game.program.rules)
            state = self._new(seed, counts)
            for move in moves:
                state.apply(move)
            fired = {rule: times for rule, times in enumerate(counts) if times}
            counted.times.update(fired)
            counted.games.update(fired.keys())
        return counted
