"""What a server was started with, and its limits."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from rulekit.program.chance import MASK

# A quiet connection is tested this often, and given up after this long without an answer.
BEAT_SECONDS = 4
SILENCE_SECONDS = 8
MESSAGE_BYTES = 16 * 1024
NAME_LENGTH = 24
PAGES_PER_SEAT = 8
WAITING_MESSAGES = 4096
WAIT_SECONDS = range(1, 301)
STAND_IN = "advised"
BUILT_IN_BOTS = ("advised", "search", "random")


@dataclass(frozen=True, slots=True)
class ServerSettings:
    """`players` and `options` fill in the form. `pace` is the seconds that a bot's move takes.

    `wait` is the seconds until an invitation lapses, at a table whose host has not changed it.
    A person counts as away after `grace` seconds without an open page.
    """

    players: int | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    bots: tuple[str, ...] = BUILT_IN_BOTS
    seed: int | None = None
    pace: float = 0.9
    max_tables: int = 200
    wait: int = 5
    grace: float = 5

    def seed_for(self, number: int) -> int:
        """The seed of a table's game. Unless one was given, nobody can guess it."""
        return secrets.randbits(64) if self.seed is None else (self.seed + number) & MASK
