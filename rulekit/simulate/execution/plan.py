"""The plan of a run: the games, bots and seeds that a worker needs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulekit.bots import Bot
from rulekit.diagnostics import Diagnostic
from rulekit.game import Game
from rulekit.lower.probes import CardCounters, MeasureCounters, Probed
from rulekit.program import chance
from rulekit.simulate.execution.recording import Recording, probed
from rulekit.wasm import POLICIES


@dataclass(frozen=True)
class Start:
    """Games begin at this position, `reshuffled` for `seat`. `name` is what `--from` calls it.

    `unlisted` is how many of its cards have no set place.
    """

    position: Mapping[str, Any]
    seat: int | None
    name: str | None
    unlisted: int


@dataclass(frozen=True)
class Entry:
    """One of the games of a run, with a bot for each seat.

    `functions` has the bots that were given as such, by the names that they have in `bots`.
    `arguments` are the words after `rulekit run` that load the game, if a command can play it.
    """

    label: str
    game: Game
    bots: tuple[str, ...]
    functions: Mapping[str, Bot]
    arguments: tuple[str, ...] | None
    recording: Recording = Recording()  # noqa: RUF009
    start: Start | None = None

    @cached_property
    def probing(self) -> tuple[Probed | None, list[Diagnostic]]:
        """What `probed` gives. Each worker makes its own."""
        return probed(self.game, self.recording)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "probing"}

    @property
    def probed(self) -> Probed | None:
        return self.probing[0]

    @property
    def measures(self) -> tuple[MeasureCounters, ...]:
        """The game's own."""
        return self.probed.measures if self.probed else ()

    @property
    def cards(self) -> CardCounters | None:
        return self.probed.cards if self.probed else None

    @property
    def quick(self) -> bool:
        """Whether the wasm engine has all of its bots built in."""
        return all(bot in POLICIES for bot in self.bots)

    def seating(self, rotation: int) -> tuple[str, ...]:
        """The bots, each moved on by `rotation` seats."""
        return self.bots[-rotation:] + self.bots[:-rotation]


@dataclass(frozen=True)
class Plan:
    """Game i of every entry has the same seed, and the seating `i % rotations`.

    Rules are counted in the first `rule_sample` games. `rows` asks for a CSV row for each game.
    `swept_cards` are the ranks whose attributes differ between the entries.
    """

    entries: tuple[Entry, ...]
    seed: int
    rotate: bool
    wasm_wanted: bool
    rule_sample: int
    rows: bool
    swept_cards: tuple[str, ...] = ()

    @cached_property
    def rotations(self) -> int:
        """How many different seatings there are. It is the same for all entries."""
        entry = self.entries[0]
        turns = range(1, len(entry.bots) + 1) if self.rotate else ()
        return next((turn for turn in turns if entry.seating(turn) == entry.bots), 1)

    @property
    def in_wasm(self) -> bool:
        return self.wasm_wanted and self.entries[0].quick

    def seeds(self, games: range) -> NDArray[np.uint64]:
        """`chance.batch_seed` of each game, all at once."""
        states = np.arange(games.start + 1, games.stop + 1, games.step, dtype=np.uint64)
        states *= np.uint64(chance.GAMMA)
        states += np.uint64(chance.stream_start(self.seed, chance.BATCH_STREAM))
        return mixed(states) >> np.uint64(16)


def mixed(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """`chance.mix` of each."""
    values = values.copy()
    for shift, factor in (30, chance.MIX_1), (27, chance.MIX_2):
        values ^= values >> np.uint64(shift)
        values *= np.uint64(factor)
    values ^= values >> np.uint64(31)
    return values
