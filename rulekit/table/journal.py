"""One table on disk: a file with a header line, and then one line for each move.

A move is on disk before anyone hears of it. A file that cannot be read is never written to.
"""

import hashlib
import json
import logging
import os
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, cast

from rulekit.diagnostics import printable
from rulekit.errors import SavedGameError
from rulekit.files import write_atomically
from rulekit.table.settings import WAIT_SECONDS

# Version 2 adds `wait`, and moves as `2: bid 5`. Version 3 lets seats change: it adds `id`, `join`,
# `dealt` and the seats' flags, and keeps finished games in a folder in place of `last`.
FORMAT = 3
logger = logging.getLogger(__name__)

Stamp = tuple[int, ...] | None

_ID = re.compile("[0-9a-f]{24}")
_KINDS = {int: "a whole number", str: "a text", bool: "true or false", dict: "a mapping"}
_FLAGS = ("host", "private", "open", "stand_in")
_SPACE = re.compile(r"[\s\ufeff]*")
# What may follow the last whole move: one that a crash cut short, and padding.
_TAIL = re.compile(r'(?:"(?>(?:[^"\\\r\n]|\\.)*)\\?)?[\s\0\x1a]*')


@dataclass(frozen=True, slots=True)
class Seat:
    """A person has a `token`, and a bot has its kind in `bot`.

    The `host` is told the tokens that are not `private`. An `open` seat waits for somebody to
    claim it. With `stand_in`, a bot plays until its owner is back.
    """

    name: str
    token: str | None = None
    bot: str | None = None
    host: bool = False
    private: bool = False
    open: bool = False
    stand_in: bool = False


@dataclass(frozen=True, slots=True)
class JournalHeader:
    """`number` counts the table's games. `game` and `variants` are keys of the catalog.

    `start` is a saved game without moves. It holds the rules, so the files may change. `last` is
    the one finished game that a file before version 3 kept, as `result` and `saved`. `files` are
    the real paths behind keys that are not bundled. `over` spares a replay to learn whether the
    game has ended. Files of the first release have neither. `wait` is the seconds until an
    invitation lapses, if the game's moves can pause.

    `id` names the table for good. `join` is the key of its invitation link. `dealt` is when the
    game began, in seconds since 1970. `taken_back` counts the moves that were seen and then taken
    back. The first `settled` moves stand, since a move that was taken back had followed them.
    """

    number: int
    game: str
    variants: tuple[str, ...]
    seats: tuple[Seat, ...]
    start: dict[str, Any]
    last: dict[str, Any] | None = None
    files: tuple[str, ...] = ()
    over: bool | None = None
    wait: int | None = None
    id: str = ""
    join: str | None = None
    dealt: int | None = None
    taken_back: int = 0
    settled: int = 0

    def __post_init__(self) -> None:
        if not self.id and self.tokens:
            object.__setattr__(self, "id", fingerprint(self.tokens[0]))

    @property
    def tokens(self) -> list[str]:
        return [seat.token for seat in self.seats if seat.token]

    @property
    def host(self) -> int:
        """The seat that hosts whenever it is there: the first person's, unless one is marked."""
        people = [number for number, seat in enumerate(self.seats) if seat.token]
        return next((number for number in people if self.seats[number].host), people[0])


class Journal:
    """One table's file. It is written to only while it holds what was last read or written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._content = b""
        # The same table as the server writes it, which an editor may not have kept to.
        self._text = ""

    def begin(self, header: JournalHeader, moves: Sequence[str] = ()) -> None:
        """Replace the file with another game. Raises OSError and leaves it as it was."""
        self._require_unchanged()
        self._replace(_text(header, moves))

    def append(self, move: str, header: JournalHeader | None = None) -> None:
        """Return once the move is on disk, in one step with a new `header` if there is one.

        After an OSError it counts as not written. A file that has been deleted is written anew.
        """
        content, line = self._require_unchanged(), "\n" + json.dumps(move)
        if header:
            return self._replace(self._under(header) + line)
        if content != self._text.encode():
            return self._replace(self._text + line)
        with self.path.open("ab", buffering=0) as file:
            try:
                if file.write(line.encode()) != len(line):
                    raise OSError(0, "The disk is full")
                os.fsync(file.fileno())
            except OSError:
                file.truncate(len(self._content))
                raise
        self._text += line
        self._content = self._text.encode()

    def amend(self, header: JournalHeader) -> None:
        """Replace the header and keep the moves. Raises OSError and leaves the file as it was."""
        self._require_unchanged()
        self._replace(self._under(header))

    def _under(self, header: JournalHeader) -> str:
        return "\n".join([_line(header), *self._text.split("\n")[1:]])

    def _replace(self, text: str) -> None:
        write_atomically(self.path, text, private=True)
        self._content, self._text = text.encode(), text

    def _require_unchanged(self) -> bytes | None:
        try:
            content = self.path.read_bytes()
        except FileNotFoundError:
            return None
        if content != self._content:
            raise OSError(0, "Another program has changed the table's file")
        return content

    def was_replaced(self) -> bool:
        """Whether the file now holds anything but the same game, however that is laid out.

        Raises OSError. It reads the whole file.
        """
        try:
            content = self.path.read_bytes()
            if content != self._content and _text(*_parse(content)) != self._text:
                return True
            self._content = content
        except SavedGameError:
            return True
        except FileNotFoundError:
            pass
        return False

    def set_aside(self) -> None:
        """Keep what was last read or written in a file beside this one. Raises OSError."""
        digest = hashlib.sha256(self._text.encode()).hexdigest()[:8]
        aside = self.path.with_name(f"{self.path.name}.replaced-{digest}")
        if not aside.exists():
            write_atomically(aside, self._text, private=True)
            news = f"{self.path} was changed by another program. What it held is in {aside.name}"
            logger.warning("%s", printable(news))

    def report(self, trouble: object) -> None:
        logger.warning("%s", printable(f"{self.path} is left as it is: {trouble}"))

    def read(self) -> tuple[JournalHeader, list[str]]:
        """Raises SavedGameError. A last move that a crash cut short is left out."""
        try:
            content = self.path.read_bytes()
        except OSError as error:
            raise SavedGameError(f"it cannot be read: {error.strerror}") from None
        header, moves = _parse(content)
        self._content, self._text = content, _text(header, moves)
        return header, moves

    def salvage_tokens(self) -> set[str]:
        """Those that can still be made out in a damaged file."""
        try:
            text = self.path.read_bytes().replace(b"\0", b"").decode("ascii", "replace")
        except OSError:
            return set()
        return set(re.findall(r'"(?:token|join)":\s*"([\w-]+)"', text))


def fingerprint(text: str) -> str:
    """A name for a key, which does not give the key away."""
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:24]


def stamp(path: Path) -> Stamp:
    """Changes when the file does."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _line(header: JournalHeader) -> str:
    return json.dumps({"rulekit_table": FORMAT, **asdict(header)})


def _text(header: JournalHeader, moves: Sequence[str]) -> str:
    return "\n".join([_line(header), *map(json.dumps, moves)])


def _parse(content: bytes) -> tuple[JournalHeader, list[str]]:
    """Takes any spacing and line ends, in UTF-8, UTF-16 or UTF-32. Raises SavedGameError."""
    decode, text, at = json.JSONDecoder().raw_decode, "", 0

    def next_value(start: int) -> int:
        space = _SPACE.match(text, start)
        return space.end() if space else start

    try:
        text = content.decode(json.detect_encoding(content), "surrogatepass")
        data, end = decode(text, next_value(0))
        header, moves = _header(data), []
        while not _TAIL.fullmatch(text, at := next_value(end)):
            move, end = decode(text, at)
            moves.append(typed(move, str))
    except UnicodeDecodeError:
        raise SavedGameError("it is not UTF-8 text") from None
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        line = len(re.findall(r"\r*\n|\r", text[:at])) + 1
        where = f"line {line}" if at else "its header"
        raise SavedGameError(f"it is damaged in {where}: {damage(error)}") from None
    return header, moves


def damage(error: Exception) -> str:
    """What went wrong in reading stored JSON, for whoever is to mend the file."""
    return f"the key {error} is missing" if isinstance(error, KeyError) else str(error)


def typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(f"{json.dumps(value)[:40]} should be {_KINDS[kind]}")
    return value


def optional(value: Any, kind: type) -> Any:
    return None if value is None else typed(value, kind)


def moment(value: Any) -> int | None:
    if value is not None and not 0 <= typed(value, int) < 2**34:
        raise ValueError(f"{value} is not a time in seconds since 1970")
    return cast(int | None, value)


def _seat(data: Any) -> Seat:
    name, token, bot = typed(data["name"], str), optional(data["token"], str), data["bot"]
    flags = {flag: typed(data.get(flag, False), bool) and bool(token) for flag in _FLAGS}
    return Seat(name, token, optional(bot, str) if token else typed(bot, str), **flags)


def _last(data: Any) -> dict[str, Any]:
    result, saved = (typed(data[key], dict) for key in ("result", "saved"))
    if not (result.keys() >= {"winners", "scores"} and saved.keys() >= {"game", "seed", "moves"}):
        raise ValueError("`last` is incomplete")
    return {"result": result, "saved": saved}


def _header(data: Any) -> JournalHeader:
    if typed(typed(data, dict)["rulekit_table"], int) > FORMAT:
        raise SavedGameError("it was written by a newer rulekit")
    seats = tuple(map(_seat, data["seats"]))
    if not any(seat.token for seat in seats):
        raise ValueError("nobody sits here")
    last, wait, name = data.get("last"), data.get("wait"), data.get("id", "")
    if name and not _ID.fullmatch(name):
        raise ValueError("`id` should be 24 hexadecimal digits")
    if wait is not None and typed(wait, int) not in WAIT_SECONDS:
        raise ValueError(f"`wait` should be from 1 to {WAIT_SECONDS[-1]}")
    return JournalHeader(
        typed(data["number"], int),
        typed(data["game"], str),
        tuple(typed(variant, str) for variant in data["variants"]),
        seats,
        typed(data["start"], dict),
        None if last is None else _last(last),
        tuple(typed(path, str) for path in data.get("files", ())),
        optional(data.get("over"), bool),
        wait,
        name,
        optional(data.get("join"), str),
        moment(data.get("dealt")),
        typed(data.get("taken_back", 0), int),
        typed(data.get("settled", 0), int),
    )
