"""The folder in which a server keeps its tables, and which of its files holds which table."""

import logging
import os
import re
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rulekit.diagnostics import printable
from rulekit.errors import SavedGameError, UsageError
from rulekit.table.journal import Journal, JournalHeader, Stamp, stamp

logger = logging.getLogger(__name__)

_GIVEN_NAME = re.compile("[0-9a-f]{24}")


class _Stored(NamedTuple):
    path: Path
    header: JournalHeader
    moves: list[str]

    def continues(self, other: "_Stored") -> bool:
        """Whether it is the same table at a later time."""
        if self.header.number != other.header.number:
            return self.header.number > other.header.number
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
        owners = {token: journal.path for header, journal in taken for token in header.tokens}
        found = self._read_changed({journal.path for _, journal in taken})
        tables = []
        for table in _originals_first(found):
            journal = Journal(table.path)
            if owner := next((owners[t] for t in table.header.tokens if t in owners), None):
                journal.report(f"it has the same links as {owner.name}, which is in use")
                continue
            if _GIVEN_NAME.search(table.path.stem) and not _GIVEN_NAME.fullmatch(table.path.stem):
                logger.warning("%s", printable(f"{table.path} is in use, though named like a copy"))
            owners |= dict.fromkeys(table.header.tokens, table.path)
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

    def new_journal(self) -> Journal:
        return Journal(self.folder / f"{os.urandom(12).hex()}.jsonl")


def _originals_first(tables: list[_Stored]) -> list[_Stored]:
    """A table's file is the one that the server named, unless play has gone on in another."""
    by_token: dict[str, list[_Stored]] = {}
    for table in tables:
        by_token.setdefault(table.header.tokens[0], []).append(table)
    return sorted(
        tables,
        key=lambda table: (
            any(other.continues(table) for other in by_token[table.header.tokens[0]]),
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
