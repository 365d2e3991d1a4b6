"""A game: rules compiled for one player count and set of options."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from itertools import chain
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal

from rulekit.check import compile_program
from rulekit.engine.interface import Counts, Engine, Picks
from rulekit.engine.labels import quoted, read_int
from rulekit.engine.moves import Move
from rulekit.engine.notation import read_move
from rulekit.engine.tables import Tables
from rulekit.errors import IllegalMove, Refusal, RuleError, UsageError
from rulekit.game.history import made_patient
from rulekit.game.positions import read_position
from rulekit.game.state import State
from rulekit.game.view_decoding import ViewDecoder
from rulekit.game.warm_up import WarmUp
from rulekit.interpreter.engine import Interpreter
from rulekit.lower import lower
from rulekit.program.chance import SAMPLE_STREAM, TABLE_STREAM, stream_start
from rulekit.program.machine import OptionValue
from rulekit.program.snapshot import Snapshot
from rulekit.program.traverse import descendants, roots
from rulekit.syntax import Bundle
from rulekit.syntax.model import RuleFile

if TYPE_CHECKING:
    from rulekit.game.view import View
    from rulekit.wasm.from_views import FromViews
    from rulekit.wasm.inference import Sampler
    from rulekit.wasm.instance import Pool
    from rulekit.wasm.search.playouts import Playouts

# The interpreter serves until it has taken about as long as compiling would: this many calls, and
# one more for every so many nodes of the program.
_WARM_UP_CALLS, _NODES_PER_CALL = 200, 20
# A larger program takes more than about a second to compile.
_MOST_NODES_WHEN_PACED = 10_000
# The rules may have no move for the seat on turn in some deals that could never really happen.
_SAMPLE_ATTEMPTS = 200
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
        self.program = compile_program(rules, count, options or {}, lower)
        self.name: str = self.program.name
        self.about: str | None = self.program.about
        self.players: int = self.program.players
        self.options: Mapping[str, OptionValue] = MappingProxyType(dict(self.program.options))
        self.move_count: int = self.program.move_count
        self.tables = Tables(self.program)
        self.interpreter = Interpreter(self.tables)
        # Hot paths read this before they call `engine()`.
        self.compiled: Engine | None = None
        # Set where people wait for each move, so that they never wait for a long compile.
        self.paced = False
        self._only: Literal["python", "wasm"] | None = None
        self._calls = 0

    @property
    def changed_options(self) -> dict[str, OptionValue]:
        """Internal: the options that differ from the file's, and any such as `smith.cost`."""
        defaults = {option.name.text: option.default for option in self.rules.options}
        return {name: value for name, value in self.options.items() if value != defaults.get(name)}

    def engine(self) -> Engine:
        """Internal: the engine for one call. Both give the same results."""
        if self.compiled:
            return self.compiled
        self._calls += 1
        if self._only == "python" or (self.paced and self._is_slow_to_compile()):
            return self.interpreter
        if self._only == "wasm" or self._is_worth_compiling():
            return self._compile()
        return WarmUp(self.tables, self._compile)

    def _compile(self) -> Engine:
        from rulekit.wasm.engine import CompiledEngine

        self.compiled = CompiledEngine(self.tables)
        return self.compiled

    def _is_slow_to_compile(self) -> bool:
        return not self._only and self.nodes > _MOST_NODES_WHEN_PACED

    def _is_worth_compiling(self) -> bool:
        beyond = self._calls - _WARM_UP_CALLS
        return beyond > 0 and beyond > self.nodes // _NODES_PER_CALL

    @cached_property
    def nodes(self) -> int:
        """Internal: the size of the program, which compiling takes time in proportion to."""
        return sum(1 for _ in descendants(*roots(self.program)))

    def on_engine(self, engine: Literal["python", "wasm"]) -> Game:
        """Internal: the same game, on the interpreter alone or compiled from the start."""
        twin = object.__new__(Game)
        vars(twin).update(vars(self), compiled=None, _only=engine)
        return twin

    @cached_property
    def view_decoder(self) -> ViewDecoder:
        return ViewDecoder(self.tables)

    @cached_property
    def from_views(self) -> FromViews:
        from rulekit.wasm.from_views import FromViews

        return FromViews(self.program)

    def configured(
        self, players: int | None = None, options: Mapping[str, object] | None = None
    ) -> Game:
        """The same rules with other settings. What is left out takes the file's default."""
        return Game(self.bundle, self.rules, players, options)

    def new(
        self,
        seed: int | None = None,
        position: Mapping[str, Any] | None = None,
        *,
        chance: Callable[[int], int] | None = None,
        counts: Counts | None = None,
    ) -> State:
        """A freshly dealt game, or one that goes on from `position`.

        Raises PositionError, or RuleError if the rules go wrong before the first move.
        `chance` and `counts` are as in `State.apply` and `State.count_rules`, from the deal on.
        """
        seed, picks = seed_number(seed), chance and Picks(chance)
        if position is not None:
            state = read_position(self.tables, self.interpreter.undealt(seed), position, picks)
            return self.resume(state, seed, counts)
        block, moves = (self.compiled or self.engine()).start(seed, picks, counts)
        return State(self, seed, block, moves, (seed, None, picks.made if picks else None), counts)

    def new_patient(self, seed: int) -> State:
        """Internal: a game that is patient already during its deal. See `State.be_patient`."""
        seed = seed_number(seed)
        undealt = self.interpreter.undealt(seed)
        if pauses := self.program.pauses:
            undealt.cells[pauses.control.patient] = 1
        before = self.tables.layout.pack(undealt)
        return State(self, seed, *self.interpreter.start(before), (before, None, None))

    def resume(self, snapshot: Snapshot, seed: int = 0, counts: Counts | None = None) -> State:
        """Internal: the state of a snapshot."""
        return State.at(self, seed, self.tables.layout.pack(snapshot), counts)

    @cached_property
    def samplers(self) -> Pool[Sampler]:
        """Internal. Whoever takes one puts it back."""
        from rulekit.wasm.inference import Sampler
        from rulekit.wasm.instance import Pool

        return Pool(partial(Sampler, self.tables))

    @cached_property
    def playouts(self) -> Pool[Playouts]:
        """Internal, as `samplers`."""
        from rulekit.wasm.instance import Pool
        from rulekit.wasm.search.playouts import Playouts

        return Pool(partial(Playouts, self.program))

    @contextmanager
    def informed_sampler(self, view: View, effort: int | None = None) -> Iterator[Sampler | None]:
        """Internal: lends a sampler that is ready for the view, unless plain samples will do."""
        observed = view.observed
        if not (observed or self.program.invariants):
            yield None
            return
        sampler = self.samplers.take()
        is_ready = sampler.prepare(observed, view.block, effort)
        yield sampler if is_ready and sampler.is_informed else None
        self.samplers.append(sampler)

    def sample(self, view: View, seed: int | None) -> State:
        """Internal: `View.sample`."""
        seed, observed = seed_number(seed), view.observed
        if not observed and self._keeps_invariants(plain := self.stand_in(view.block, seed)):
            return plain
        sampler, state = self.samplers.take(), None
        if sampler.prepare(observed, view.block):
            state = self._state_of(view, seed, sampler.samples(stream_start(seed, SAMPLE_STREAM)))
        self.samplers.append(sampler)
        return (state or self.stand_in(view.block, seed)).remembering(view.seat, observed)

    def _keeps_invariants(self, state: State) -> bool:
        with suppress(RuleError):
            return bool(state.question) or all(map(state.holds, self.program.invariants))
        return False

    def _state_of(self, view: View, seed: int, worlds: Iterator[bytes]) -> State | None:
        """The first that gives the view, with a future of its own."""
        first = next(worlds)
        # If nobody can answer an invitation, they can at least decline it.
        patient = [made_patient(self, first)] if view.question else []
        for world in chain([first], worlds, patient):
            block = bytearray(world)
            self.tables.layout.chance.write(block, [stream_start(seed, TABLE_STREAM)])
            with suppress(RuleError):
                state = State.at(self, seed, bytes(block))
                if state.view(view.seat).block == view.block:
                    return state
        return None

    def stand_in(self, view: bytes, seed: int) -> State:
        """Internal: `View.stand_in`."""
        seed = seed_number(seed)
        block = self.from_views.sample(view, stream_start(seed, TABLE_STREAM))
        for _ in range(_SAMPLE_ATTEMPTS - 1):
            with suppress(RuleError):
                return State.at(self, seed, block)
            block = self.from_views.sample(view, *self.tables.layout.chance.read(block))
        # If nobody could answer an invitation, they can at least decline it.
        return State.at(self, seed, made_patient(self, block) if self.program.pauses else block)

    def move(self, id: int) -> Move:
        """The move with this id, from 0 to `move_count - 1`."""
        number = id if type(id) is int else read_int(id)
        if number is None or not 0 <= number < self.move_count:
            raise UsageError(f"a move's id is from 0 to {self.move_count - 1}, not {quoted(id)}")
        return self.tables.moves[number]

    def parse_move(self, text: str, phase: str | None = None) -> Move:
        """The move that `text` names, legal or not. Raises IllegalMove if it names none."""
        within = next((each for each in self.program.phases if each.name == phase), None)
        found = read_move(self.tables, text, within)
        if isinstance(found, Refusal):
            raise IllegalMove(text, found)
        return found

    @cached_property
    def _settings(self) -> str:
        return json.dumps([self.bundle.to_json(), self.players, dict(self.options)])

    def __reduce__(self) -> tuple[Any, ...]:
        from rulekit.game.loading import unpickled

        return unpickled, (self._settings,)

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def __repr__(self) -> str:
        return f"<Game {self.name!r} for {self.players}>"
