"""A table's finished games, and the standings that they add up to.

Each is a file in a folder beside the table's own, so storing a move never touches them. A game
goes there when the next one is dealt.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from rulekit.errors import RulekitError, SavedGameError, UsageError
from rulekit.files import write_atomically
from rulekit.table.journal import (
    Journal,
    JournalHeader,
    Seat,
    Stamp,
    damage,
    fingerprint,
    moment,
    optional,
    stamp,
    typed,
)
from rulekit.table.layout import Json
from rulekit.table.match import Match

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Player:
    """`id` stays the same when a person takes another name or seat."""

    id: str
    name: str
    bot: str | None


@dataclass(frozen=True, slots=True)
class FinishedGame:
    """`key` is a digest of its seed and moves. `saved` gives its saved game, read when asked."""

    key: str
    number: int
    dealt: int | None
    title: str
    players: tuple[Player, ...]
    result: Json = field(compare=False)
    saved: Callable[[], Json] = field(compare=False)

    def seat_of(self, seat: Seat) -> int | None:
        """Where somebody who is now at the table sat in this game."""
        ids = [player.id for player in self.players]
        return ids.index(_player(seat).id) if _player(seat).id in ids else None

    def describe(self, viewer: Seat) -> Json:
        return {
            "key": self.key,
            "number": self.number,
            "dealt": self.dealt,
            "game": self.title,
            "seat": self.seat_of(viewer),
            "seats": [{"name": player.name, "bot": player.bot} for player in self.players],
            **self.result,
        }


class Evening:
    """`unreadable` counts the files that the last listing left out."""

    def __init__(self, header: JournalHeader, journal: Journal) -> None:
        self.folder = journal.path.with_name(f"{header.id}.games")
        self.unreadable = 0
        self._read: dict[tuple[Path, Stamp], FinishedGame | None] = {}

    def games(self, match: Match) -> list[FinishedGame]:
        """Oldest first, with `match` if it is over. A file is read once for each change."""
        files = [(path, stamp(path)) for path in sorted(self.folder.glob("*.json"))]
        before = self._read
        self._read = read = {f: before[f] if f in before else _read(f[0]) for f in files}
        self.unreadable = sum(game is None for game in read.values())
        games = {game.key: game for game in [*read.values(), *_unfiled(match)] if game}
        return sorted(games.values(), key=lambda game: (game.dealt or 0, game.number))

    def find(self, match: Match, key: str) -> tuple[int, FinishedGame]:
        """A game and its place in the evening, from 1. Raises UsageError."""
        for place, game in enumerate(self.games(match), 1):
            if game.key == key:
                return place, game
        raise UsageError("This table has no such game.")

    def current(self, match: Match) -> tuple[int, FinishedGame]:
        """As `find`, for `match` itself."""
        match.require_over()
        return self.find(match, _key(match.header.start["seed"], match.moves))

    def last_before(self, match: Match) -> tuple[int, FinishedGame] | None:
        games = enumerate(self.games(match), 1)
        earlier = [found for found in games if found[1].number < match.header.number]
        return earlier[-1] if earlier else None

    def keep(self, match: Match) -> None:
        """Files the finished games that only the table's own file holds. Raises OSError."""
        for game in _unfiled(match):
            data = {
                "rulekit_finished_game": FORMAT,
                "key": game.key,
                "number": game.number,
                "dealt": game.dealt,
                "players": [asdict(player) for player in game.players],
                "result": game.result,
                "saved": game.saved(),
            }
            self.folder.mkdir(mode=0o700, exist_ok=True)
            path = self.folder / f"{game.number + 1:04}-{game.key}.json"
            write_atomically(path, json.dumps(data), private=True)


def standings(games: Sequence[FinishedGame], seats: Sequence[Seat]) -> list[Json]:
    """A row for all who have played, under their latest names. Most wins first."""
    rows: dict[str, Json] = {}
    for game in games:
        for seat, player in enumerate(game.players):
            row = rows.setdefault(player.id, {"games": 0, "wins": 0, "score": 0, "seat": None})
            row |= {"name": player.name, "bot": player.bot, "games": row["games"] + 1}
            row["wins"] += seat in game.result["winners"]
            row["score"] += game.result["scores"][seat] if game.result["scores"] else 0
    for seat, player in enumerate(map(_player, seats)):
        if player.id in rows:
            rows[player.id] |= {"name": player.name, "seat": seat}
    return sorted(rows.values(), key=lambda row: (-row["wins"], row["games"]))


@lru_cache(maxsize=8)
def replayed(game: FinishedGame) -> Match:
    """Plays it again, to be stepped through. Raises SavedGameError."""
    saved, seats = game.saved(), tuple(Seat(player.name) for player in game.players)
    header = JournalHeader(game.number, "", (), seats, saved | {"moves": []})
    try:
        return Match.resume(header, saved["moves"], Journal(Path()))
    except RulekitError as error:
        raise SavedGameError(f"This game cannot be replayed: {error}") from None


def _player(seat: Seat) -> Player:
    return Player(fingerprint(seat.token or f"bot {seat.name}"), seat.name, seat.bot)


def _key(seed: object, moves: object) -> str:
    return hashlib.sha256(json.dumps([seed, moves]).encode()).hexdigest()[:12]


def _unfiled(match: Match) -> Iterator[FinishedGame]:
    header, players = match.header, tuple(map(_player, match.header.seats))
    if last := header.last:
        # Such a file was written when seats could not change.
        saved = last["saved"] | {"version": 3, "names": [player.name for player in players]}
        key, title = _key(saved["seed"], saved["moves"]), saved["game"]
        yield FinishedGame(
            key, header.number - 1, None, title, players, last["result"], lambda: saved
        )
    if match.state.over:
        key, title = _key(header.start["seed"], match.moves), match.game.name
        yield FinishedGame(
            key, header.number, header.dealt, title, players, match.result(), match.saved
        )


def _load(path: Path) -> Any:
    data = json.loads(path.read_bytes())
    if typed(data["rulekit_finished_game"], int) > FORMAT:
        raise SavedGameError("it was written by a newer rulekit")
    return data


def _saved_in(path: Path) -> Json:
    try:
        saved: Json = _load(path)["saved"]
    except (OSError, ValueError, KeyError, TypeError):
        raise SavedGameError("That game's file cannot be read any more.") from None
    return saved


def _read(path: Path) -> FinishedGame | None:
    """None for a file that is no finished game, which is reported."""
    try:
        data = _load(path)
        saved, result = data["saved"], data["result"]
        for move in saved["moves"]:
            typed(move, str)
        players = tuple(
            Player(typed(one["id"], str), typed(one["name"], str), optional(one["bot"], str))
            for one in data["players"]
        )
        scores = result["scores"] and [typed(score, int) for score in result["scores"]]
        if scores and len(scores) != len(players):
            raise ValueError("its scores do not fit its players")
        winners = [range(len(players))[seat] for seat in result["winners"]]
        return FinishedGame(
            typed(data["key"], str),
            typed(data["number"], int),
            moment(data["dealt"]),
            typed(saved["game"], str),
            players,
            {"finished": typed(result["finished"], bool), "winners": winners, "scores": scores},
            lambda: _saved_in(path),
        )
    except OSError as error:
        Journal(path).report(f"it cannot be read: {error.strerror}")
    except SavedGameError as error:
        Journal(path).report(error)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        Journal(path).report(f"it is damaged, or no finished game: {damage(error)}")
    return None
