"""Tables on disk: one file each, with a header line and then one line for each move.

A move is on disk before anyone hears of it. A file that cannot be read is never written to.
"""

import json
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from rulekit.diagnostics import printable
from rulekit.errors import SavedGameError, UsageError
from rulekit.files import write_atomically

FORMAT = 1
logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Seat:
    """A person has a `token`, and a bot has its kind in `bot`."""

    name: str
    token: str | None = None
    bot: str | None = None


@dataclass(frozen=True, slots=True)
class Header:
    """`number` counts the table's games. `game` and `variants` are keys of the catalog.

    `start` is a saved game without moves. It holds the rules, so the files may change. `last` is
    the table's last finished game: its `result`, and the whole of it as `saved`.
    """

    number: int
    game: str
    variants: tuple[str, ...]
    seats: tuple[Seat, ...]
    start: dict[str, Any]
    last: dict[str, Any] | None = None

    @property
    def host(self) -> int:
        """The first person's seat."""
        return next(number for number, seat in enumerate(self.seats) if seat.token)


class Journal:
    """One table's file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._length = 0

    def begin(self, header: Header) -> None:
        """Replace the file with a new game. Raises OSError and leaves it as it was."""
        line = json.dumps({"rulekit_table": FORMAT, **asdict(header)})
        write_atomically(self.path, line, private=True)
        self._length = len(line)

    def append(self, move: str) -> None:
        """Return once the move is on disk. After an OSError it counts as not written."""
        line = b"\n" + json.dumps(move).encode()
        with self.path.open("r+b", buffering=0) as file:
            file.truncate(self._length)
            file.seek(self._length)
            try:
                if file.write(line) != len(line):
                    raise OSError(0, "The disk is full")
                os.fsync(file.fileno())
            except OSError:
                file.truncate(self._length)
                raise
        self._length += len(line)

    def report(self, trouble: Exception) -> None:
        logger.warning("%s", printable(f"{self.path} is left as it is: {trouble}"))

    def read(self) -> tuple[Header, list[str]]:
        """Raises SavedGameError. A last move that a crash cut short is left out."""
        try:
            content = self.path.read_bytes().rstrip(b"\r\n\0")
            first, *lines = content.split(b"\n")
            header = _header(json.loads(first))
            if lines and lines[-1].startswith(b'"') and not lines[-1].rstrip()[1:].endswith(b'"'):
                content = content[: -len(lines.pop()) - 1]
            moves = [_typed(json.loads(line), str) for line in lines]
        except OSError as error:
            raise SavedGameError(f"it cannot be read: {error.strerror}") from None
        except (ValueError, KeyError, TypeError, RecursionError):
            raise SavedGameError("it is damaged") from None
        self._length = len(content)
        return header, moves


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(value)
    return value


def _header(data: Any) -> Header:
    if _typed(data["rulekit_table"], int) > FORMAT:
        raise SavedGameError("it was written by a newer rulekit")
    seats = tuple(
        Seat(_typed(seat["name"], str), seat["token"], seat["bot"]) for seat in data["seats"]
    )
    for seat in seats:
        _typed(seat.bot if seat.token is None else seat.token, str)
    if not any(seat.token for seat in seats):
        raise ValueError("nobody sits here")
    last = data.get("last")
    return Header(
        _typed(data["number"], int),
        _typed(data["game"], str),
        tuple(_typed(variant, str) for variant in data["variants"]),
        seats,
        _typed(data["start"], dict),
        None if last is None else {key: _typed(last[key], dict) for key in ("result", "saved")},
    )


class Store:
    """A folder of journals."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @contextmanager
    def held(self) -> Iterator[None]:
        """Create the folder and keep other servers out of it. Raises UsageError."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = (self.folder / "lock").open("ab")
        except OSError as error:
            raise UsageError(f"cannot keep tables in {self.folder}: {error.strerror}") from None
        with lock:
            try:
                _lock(lock.fileno())
            except OSError:
                raise UsageError(
                    f"another server keeps its tables in {self.folder}: choose another --store"
                ) from None
            yield

    def journals(self) -> list[Journal]:
        return [Journal(path) for path in sorted(self.folder.glob("*.jsonl")) if path.is_file()]

    def new_journal(self) -> Journal:
        return Journal(self.folder / f"{os.urandom(12).hex()}.jsonl")


def _lock(descriptor: int) -> None:
    """The system lets go of such a lock however the process ends."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
