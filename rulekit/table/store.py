"""The folder in which a server keeps its tables, and which of its files holds which table."""

import logging
import os
import re
import sys
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from rulekit.diagnostics import printable
from rulekit.errors import SavedGameError, UsageError
from rulekit.files import write_atomically, writing
from rulekit.table.journal import Journal, JournalHeader, Stamp, stamp

logger = logging.getLogger(__name__)

_GIVEN_NAME = re.compile("[0-9a-f]{24}")


class _Stored(NamedTuple):
    path: Path
    header: JournalHeader
    moves: list[str]

    def continues(self, other: "_Stored") -> bool:
        """Whether it is the same table at a later time."""
        mine, theirs = ((each.header.number, each.header.taken_back) for each in (self, other))
        if mine != theirs:
            return mine > theirs
        return (
            self.header.start == other.header.start
            and len(self.moves) > len(other.moves)
            and self.moves[: len(other.moves)] == other.moves
        )


class Store:
    """A folder of journals. `unreadable` has the tokens seen in each file that is damaged."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.unreadable: dict[Path, set[str]] = {}
        self._scanned: dict[Path, Stamp] = {}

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

    def scan(
        self, taken: Collection[tuple[JournalHeader, Journal]]
    ) -> list[tuple[JournalHeader, Journal]]:
        """The tables besides `taken` in files that are new or changed since the last scan.

        No two share a link. Copies and damaged files are reported once, and left alone.
        """
        owners = {key: journal.path for header, journal in taken for key in _keys(header)}
        found = self._read_changed({journal.path for _, journal in taken})
        tables = []
        for table in _originals_first(found):
            journal = Journal(table.path)
            if owner := next((owners[k] for k in _keys(table.header) if k in owners), None):
                journal.report(f"it has the same links as {owner.name}, which is in use")
                continue
            if _GIVEN_NAME.search(table.path.stem) and not _GIVEN_NAME.fullmatch(table.path.stem):
                logger.warning("%s", printable(f"{table.path} is in use, though named like a copy"))
            owners |= dict.fromkeys(_keys(table.header), table.path)
            tables.append((table.header, journal))
        return tables

    def _read_changed(self, taken: set[Path]) -> list[_Stored]:
        before, found = self._scanned, []
        paths = (path for path in self.folder.glob("*.jsonl") if path not in taken)
        self._scanned = {path: stamp(path) for path in paths if os.path.isfile(path)}
        unchanged = {path for path in self._scanned if self._scanned[path] == before.get(path)}
        self.unreadable = {p: tokens for p, tokens in self.unreadable.items() if p in unchanged}
        for path in sorted(self._scanned.keys() - unchanged):
            journal = Journal(path)
            try:
                found.append(_Stored(path, *journal.read()))
            except SavedGameError as error:
                journal.report(error)
                self.unreadable[path] = journal.salvage_tokens()
        return found

    def new_journal(self, name: str = "") -> Journal:
        return Journal(self.folder / f"{name or os.urandom(12).hex()}.jsonl")

    def note_address(self, address: str) -> None:
        """Keeps where the server listens, for `links`. Raises UsageError."""
        with writing(self.folder, UsageError):
            write_atomically(self.folder / "address", address)

    def links(self, otherwise: str) -> Iterator[str]:
        """Lines that list each table's links, the latest table last. It needs no lock.

        The links begin with the last server's address, or `otherwise`.
        """
        home = otherwise
        with suppress(OSError, ValueError):
            home = (self.folder / "address").read_text("utf-8").strip()
        tables = [(h.dealt or j.path.stat().st_mtime, h) for h, j in self.scan([])]
        for when, header in sorted(tables, key=lambda table: table[0]):
            yield f"{header.start.get('game')}, {time.strftime('%F %R', time.localtime(when))}"
            for seat in header.seats:
                if seat.token and not seat.open:
                    yield f"  {seat.name}: {home}seat/{seat.token}"
            if any(seat.open for seat in header.seats):
                yield f"  (open seats): {home}join/{header.join}"


def _keys(header: JournalHeader) -> list[str]:
    return [header.id, *header.tokens]


def _originals_first(tables: list[_Stored]) -> list[_Stored]:
    """A table's file is the one that the server named, unless play has gone on in another."""
    by_id: dict[str, list[_Stored]] = {}
    for table in tables:
        by_id.setdefault(table.header.id, []).append(table)
    return sorted(
        tables,
        key=lambda table: (
            any(other.continues(table) for other in by_id[table.header.id]),
            not _GIVEN_NAME.fullmatch(table.path.stem),
            len(table.path.name),
        ),
    )


def _lock(descriptor: int) -> None:
    """The operating system releases this lock however the process ends."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
