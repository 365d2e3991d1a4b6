"""A game: rules compiled for one player count and set of options."""

import json
import os
from collections.abc import Callable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any

from rulekit.check import compile_program
from rulekit.engine.history import Entry, Past
from rulekit.engine.labels import quoted, read_int
from rulekit.engine.layout import unpack
from rulekit.engine.machine import Machine, Picks
from rulekit.engine.moves import Move
from rulekit.engine.notation import read_move
from rulekit.engine.positions import read_position
from rulekit.errors import IllegalMove, Refusal, UsageError
from rulekit.game.lens import Lens
from rulekit.game.state import State
from rulekit.program.machine import OptionValue
from rulekit.program.snapshot import Snapshot, Status
from rulekit.syntax import Bundle
from rulekit.syntax.model import RuleFile

# Few enough that JavaScript and spreadsheets keep every digit.
_SEED_BYTES = 6


def seed_number(seed: object) -> int:
    """The seed that was asked for or, for None, a fresh one."""
    if type(seed) is int:
        return seed
    if seed is None:
        return int.from_bytes(os.urandom(_SEED_BYTES))
    if (number := read_int(seed)) is None:
        raise UsageError(f"a seed is a whole number, not {quoted(seed)}")
    return number


class Game:
    """It never changes, so states and threads can share it. `rulekit.load` makes one."""

    def __init__(
        self,
        bundle: Bundle,
        rules: RuleFile,
        players: int | None = None,
        options: Mapping[str, object] | None = None,
    ) -> None:
        count = read_int(players)
        if players is not None and count is None:
            raise UsageError(f"`players` is a whole number, not {quoted(players)}")
        if options is not None and not isinstance(options, Mapping):
            raise UsageError(f"`options` maps names to values; it cannot be {quoted(options)}")
        self.bundle, self.rules = bundle, rules
        self.program = compile_program(rules, count, options or {})
        self.name: str = self.program.name
        self.about: str | None = self.program.about
        self.players: int = self.program.players
        self.options: Mapping[str, OptionValue] = MappingProxyType(dict(self.program.options))
        self.move_count: int = self.program.move_count

    @cached_property
    def machine(self) -> Machine:
        return Machine(self.program)

    @cached_property
    def lens(self) -> Lens:
        return Lens(self.machine)

    def configured(
        self, players: int | None = None, options: Mapping[str, object] | None = None
    ) -> "Game":
        """The same rules with other settings. What is left out takes the file's default."""
        return Game(self.bundle, self.rules, players, options)

    def new(
        self,
        seed: int | None = None,
        position: Mapping[str, Any] | None = None,
        *,
        chance: Callable[[int], int] | None = None,
        counts: list[int] | None = None,
    ) -> State:
        """A freshly dealt game, or one that goes on from `position`.

        Raises PositionError, or RuleError if the rules go wrong before the first move.
        `chance` and `counts` are as in `State.apply` and `State.count_rules`, from the deal on.
        """
        machine, seed = self.machine, seed_number(seed)
        before, picks = machine.undealt(seed), Picks(chance) if chance else None
        if position is not None:
            data, known = read_position(machine, before, position, picks)
            return State.at(self, seed, data, known, counts)
        data, moves = machine.step(before, None, picks, counts)
        entry: Entry = (None, tuple(picks.made)) if picks else None
        return State(
            self, seed, data, moves, Past((before, None), [entry]), (before, entry), counts
        )

    def restore(self, snapshot: Snapshot, seed: int = 0) -> State:
        """A state in which the seats know only what they can see."""
        data = unpack(self.program, snapshot)
        if snapshot.status != Status.LIVE:
            data = self.machine.finished(data, snapshot.status == Status.FINISHED)
        return State.at(self, seed, data, None)

    def move(self, id: int) -> Move:
        """The move with this id, from 0 to `move_count - 1`."""
        number = read_int(id)
        if number is None or not 0 <= number < self.move_count:
            raise UsageError(f"a move's id is from 0 to {self.move_count - 1}, not {quoted(id)}")
        return self.machine.moves[number]

    def parse_move(self, text: str, phase: str | None = None) -> Move:
        """The move that `text` names, legal or not. Raises IllegalMove if it names none."""
        within = next((each for each in self.program.phases if each.name == phase), None)
        found = read_move(self.machine, text, within)
        if isinstance(found, Refusal):
            raise IllegalMove(text, found)
        return found

    @cached_property
    def _settings(self) -> str:
        return json.dumps([self.bundle.to_json(), self.players, dict(self.options)])

    def __reduce__(self) -> tuple[Any, ...]:
        from rulekit.game.loading import unpickled

        return unpickled, (self._settings,)

    def __deepcopy__(self, memo: object) -> "Game":
        return self

    def __repr__(self) -> str:
        return f"<Game {self.name!r} for {self.players}>"
