"""Plays whole games in search of faults, for `rulekit test`."""

from array import array
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulekit import limits
from rulekit.diagnostics import Span
from rulekit.engine.layout import MOVES_MADE, STATUS
from rulekit.errors import RuleError
from rulekit.program import Program
from rulekit.program.chance import MASK
from rulekit.program.machine import Check
from rulekit.program.snapshot import Status
from rulekit.wasm.assembly import I64, Array
from rulekit.wasm.generate.context import Instrumentation
from rulekit.wasm.generate.fuzzing import LONG_GAME, Fuzzing, Register, Stop
from rulekit.wasm.generate.play_styles import KINDS
from rulekit.wasm.generate.turn_watch import Cause
from rulekit.wasm.instance import Instance

__all__ = ["KINDS", "LONG_GAME", "Cause", "Fuzzer", "Lapse", "Leg", "TurnTally"]

# A call is sized to burn about this much fuel, so that Python soon sees Ctrl-C or a spent budget.
_FUEL_PER_CALL = 20_000_000
_FIRST_STEPS, _MOST_STEPS = 16, 2_048

Ending = Literal["finished", "capped", "stopped"]
_ENDINGS: dict[int, Ending] = {Status.FINISHED: "finished", Status.UNFINISHED: "capped"}


class Lapse(NamedTuple):
    """A `skip` or `keep turn` that has come to nothing. The game goes on."""

    step: Cause
    cause: Cause


class Leg(NamedTuple):
    """What one call into the module did. `games` and `moves` are those of the games that ended.

    `event` is about the latest game: a rule error or a broken invariant, which end it; a lapse; or
    its ending, unless it finished within LONG_GAME moves.
    """

    games: int
    moves: int
    steps: int
    fuel: int
    event: RuleError | Check | Lapse | Ending | None

    @property
    def failed(self) -> bool:
        return isinstance(self.event, RuleError | Check)

    @property
    def ended(self) -> bool:
        return self.failed or isinstance(self.event, str)


@dataclass(slots=True)
class TurnTally:
    """Who has had the turn, as `TurnWatch` counts it. Keys are phases, or a phase and a seat."""

    movers: int = 0
    passes: Counter[int] = field(default_factory=Counter)
    placed: Counter[tuple[int, Cause | None]] = field(default_factory=Counter)
    long_games: Counter[int] = field(default_factory=Counter)
    idle: Counter[tuple[int, int]] = field(default_factory=Counter)
    witnesses: dict[tuple[int, int], int] = field(default_factory=dict)


class Fuzzer:
    """Plays one Program, for one thread. The same calls give the same legs on any machine.

    With `counting` it also tallies Program.rules in `fired`, which is slower.
    """

    def __init__(self, program: Program, counting: bool) -> None:
        self._program = program
        wanted = Instrumentation(counting=counting, fuzzing=True)
        self._instance = instance = Instance(program, Fuzzing, wanted)
        self._places, self._view = instance.exports, instance.view
        self._registers = self._view(self._places.registers)
        self._state = self._view(instance.layout.registers)
        self.fired = self._view(instance.layout.fired)
        self._steps_per_call = _FIRST_STEPS

    def mute(self, spans: Container[Span]) -> None:
        """From now on, the invariants and steps at these places raise no event."""
        invariants, steps = self._view(self._places.muted), self._view(self._places.turns.muted)
        for index, invariant in enumerate(self._program.invariants):
            invariants[index] = invariant.span in spans
        for span, number in self._places.turns.numbers.items():
            steps[number] = span in spans

    def play(
        self, series: int, first: int, games: int, steps: int = limits.MAX_INT
    ) -> Iterator[Leg]:
        """Plays the games with the seeds `batch_seed(series, first + i)`, for up to `steps` each.

        Their kinds of play are `KINDS[(first + i) % 4]`.
        """
        self._view(self._places.series)[0] = series & MASK
        self._view(self._places.next_index)[0] = first
        return self._legs(games, steps, 0)

    def follow(self, seed: int, script: Sequence[int]) -> Iterator[Leg]:
        """Plays one game by the ids in `script`, leaving out those that are not legal."""
        self._view(self._places.seed)[0] = seed
        self._view(self._places.script)[: len(script)] = array("H", script)
        return self._legs(1, limits.MAX_INT, len(script) + 1)

    def stop_games_at(self, moves: int) -> None:
        """For the rest of a `play`."""
        self._registers[Register.MOST_MOVES] = min(moves, limits.MAX_INT)

    def begin_no_more(self) -> None:
        self._registers[Register.GAMES_LEFT] = 0

    def _legs(self, games: int, steps: int, scripted: int) -> Iterator[Leg]:
        registers = self._registers
        registers[Register.GAMES_LEFT] = min(games, limits.MAX_INT)
        registers[Register.MOST_MOVES] = limits.MAX_INT
        registers[Register.MOST_STEPS] = min(steps, self._places.log.length)
        registers[Register.SCRIPTED], registers[Register.UNDER_WAY] = scripted, 0
        return iter(self._leg, None)

    def _leg(self) -> Leg | None:
        registers, allowed, before = self._registers, self._steps_per_call, self._instance.fuel_used
        if not (registers[Register.GAMES_LEFT] or registers[Register.UNDER_WAY]):
            return None
        registers[Register.ALLOWANCE] = allowed
        registers[Register.GAMES] = registers[Register.MOVES] = 0
        event: RuleError | Check | Lapse | Ending | None
        try:
            event = self._event(self._instance.call("play"))
        except RuleError as error:
            event = error
        games, moves = registers[Register.GAMES], registers[Register.MOVES]
        if event and not isinstance(event, Lapse):
            games, moves, registers[Register.UNDER_WAY] = games + 1, moves + self.moves_made, 0
        steps, fuel = allowed - registers[Register.ALLOWANCE], self._instance.fuel_used - before
        self._steps_per_call = max(1, min(2 * allowed, _MOST_STEPS, _FUEL_PER_CALL * steps // fuel))
        return Leg(games, moves, steps, fuel, event)

    def _event(self, stop: int) -> Check | Lapse | Ending | None:
        if stop >= Stop.BROKEN:
            return self._program.invariants[stop - Stop.BROKEN]
        if stop == Stop.LAPSE:
            lapse, causes = self._view(self._places.turns.lapse), self._places.turns.causes
            found, lapse[0] = Lapse(causes[lapse[0] - 1], causes[lapse[1] - 1]), 0
            return found
        return _ENDINGS.get(self._state[STATUS], "stopped") if stop == Stop.ENDED else None

    # The latest game

    @property
    def seed(self) -> int:
        return self._view(self._places.seed)[0]

    @property
    def moves_made(self) -> int:
        return self._state[MOVES_MADE]

    @property
    def ids(self) -> tuple[int, ...]:
        """Its steps so far, with one that failed."""
        return tuple(self._view(self._places.log)[: self._registers[Register.STEPS]])

    def drain(self, tally: TurnTally) -> None:
        """Moves to `tally` what has been counted since the last call."""
        watch, players = self._places.turns, self._program.players

        def taken(counts: Array[I64]) -> dict[int, int]:
            view = self._view(counts)
            found = {index: count for index, count in enumerate(view) if count}
            view[:] = array("Q", [0] * len(view))
            return found

        tally.movers |= self._registers[Register.MOVERS]
        self._registers[Register.MOVERS] = 0
        tally.passes.update(taken(watch.passes))
        tally.long_games.update(taken(watch.long_games))
        for index, count in taken(watch.placed).items():
            phase, cause = divmod(index, watch.entries)
            tally.placed[phase, watch.causes[cause - 1] if cause else None] += count
        for index, count in taken(watch.idle).items():
            tally.idle[divmod(index, players)] += count
            tally.witnesses[divmod(index, players)] = self._view(watch.witnesses)[index]
