"""The plan of a run: the games, bots and seeds that a worker needs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rulekit.bots import Bot
from rulekit.game import Game
from rulekit.program import chance
from rulekit.wasm import POLICIES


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
    """

    entries: tuple[Entry, ...]
    seed: int
    rotate: bool
    wasm_wanted: bool
    rule_sample: int
    rows: bool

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
        mixed = np.arange(games.start + 1, games.stop + 1, games.step, dtype=np.uint64)
        mixed *= np.uint64(chance.GAMMA)
        mixed += np.uint64(chance.stream_start(self.seed, chance.BATCH_STREAM))
        for shift, factor in (30, chance.MIX_1), (27, chance.MIX_2):
            mixed ^= mixed >> np.uint64(shift)
            mixed *= np.uint64(factor)
        mixed ^= mixed >> np.uint64(31)
        mixed >>= np.uint64(16)
        return mixed
