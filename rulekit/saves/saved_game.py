"""Saved games: JSON that stands alone, with the rules, the settings, the seed and the moves."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from rulekit.diagnostics import did_you_mean, printable
from rulekit.engine.labels import quoted, read_int
from rulekit.errors import (
    IllegalMove,
    PositionError,
    RuleError,
    RuleFileError,
    SavedGameError,
    UsageError,
)
from rulekit.files import write_atomically
from rulekit.game import Events, Game, Move, State, from_bundle
from rulekit.saves.move_log import apply_entry, read_entry, with_patient_declines, with_whole_sets
from rulekit.syntax import Bundle

FORMAT = "rulekit saved game"
# Version 2 adds `patient` and `2: bid 5`. Only a game whose moves can pause is written in it.
# Version 3 adds `names` and `patient_deal`. Only a game that needs one is written in it.
VERSION = 3

_KEYS = ("format", "version", "game", "players", "options", "seed", "position", "seats", "moves")
_ADDED_IN_3 = ("names", "patient_deal")
_LARGEST_FILE = 128 << 20


@dataclass(frozen=True, eq=False)
class SavedGame:
    """`moves` are texts. `position` is where play began, if not with a deal. `seats` says who
    played each seat, for whoever resumes the game. In a `patient` game, seats that could not answer
    an invitation declined it, as they do in live play; with `patient_deal`, also before the first
    move. `names` are the players' own."""

    game: Game
    seed: int
    moves: Sequence[str]
    position: Mapping[str, Any] | None = None
    seats: Sequence[Any] | None = None
    patient: bool = False
    names: Sequence[str] | None = None
    patient_deal: bool = False

    def __post_init__(self) -> None:
        if (seed := read_int(self.seed)) is None:
            raise UsageError(f"a saved game needs its state's `seed`, not {quoted(self.seed)}")
        object.__setattr__(self, "seed", seed)
        object.__setattr__(self, "moves", tuple(map(str, self.moves)))

    def start(self) -> State:
        """The state before the first move."""
        if self.patient_deal and self.position is None:
            return self.game.new_patient(self.seed)
        try:
            state = self.game.new(self.seed, self.position)
        except PositionError as error:
            raise SavedGameError(f"the saved position is wrong: {error}") from error
        if self.patient:
            state.be_patient()
        return state

    def made_patient(self) -> "SavedGame":
        """Internal: the same game, for live play to add its moves to. Raises as `replay` does."""
        if self.patient or not self.game.program.pauses:
            return self
        self.state()  # For its errors, which name the move.
        hasty, made = self.start(), replace(self, patient=True, patient_deal=True)
        patient = made.start()
        moves = with_patient_declines(hasty, patient, self.moves)
        hasty.be_patient()
        return replace(made, moves=moves, patient_deal=hasty.position() != patient.position())

    def whole_moves(self) -> list[str]:
        """Internal: `moves` with each set as one, or just as they are if they do not replay."""
        if self.game.program.pauses:
            with suppress(IllegalMove, RuleError, SavedGameError):
                return with_whole_sets(self.start(), self.moves)
        return list(self.moves)

    def replay(self) -> Iterator[tuple[State, Move, Events]]:
        """Each move with its events, and the state after it, which is the caller's to keep.

        Raises SavedGameError at a move that is not legal, and RuleError where the game did.
        """
        state = self.start()
        for number, text in enumerate(self.moves, 1):
            move, events = _replay_move(state, number, text)
            yield state.copy(), move, events

    def state(self) -> State:
        """The state after the last move."""
        state = self.start()
        for number, text in enumerate(self.moves, 1):
            _replay_move(state, number, text)
        return state

    def to_json(self) -> dict[str, Any]:
        """In a game with sets, it replays the game to write each as one move."""
        pauses = self.game.program.pauses
        return {
            "format": FORMAT,
            "version": 3 if self.names or self.patient_deal else 2 if pauses else 1,
            "game": self.game.name,
            "players": self.game.players,
            "options": dict(self.game.options),
            "seed": self.seed,
            "position": None if self.position is None else dict(self.position),
            "seats": None if self.seats is None else list(self.seats),
            **({"names": list(self.names)} if self.names else {}),
            **({"patient": self.patient} if pauses else {}),
            **({"patient_deal": True} if self.patient_deal else {}),
            "moves": self.whole_moves(),
            "rules": self.game.bundle.to_json(),
        }

    @classmethod
    def from_json(cls, data: object) -> "SavedGame":
        """Raises SavedGameError. The moves are checked when they are replayed."""
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise SavedGameError("this is not a saved game of rulekit")
        version = _number(data, "version")
        if not 1 <= version <= VERSION:
            advice = ": update rulekit" * (version > VERSION)
            raise SavedGameError(f"this saved game has version {version}, not 1, 2 or 3{advice}")
        keys = [*_KEYS, "rules", *["patient"] * (version > 1), *_ADDED_IN_3 * (version > 2)]
        for key in data.keys() - keys:
            hint = did_you_mean(str(key), keys)
            raise SavedGameError(f"a saved game has no key {quoted(key)}; {hint}")
        moves, seats = _field(data, "moves", list), _field(data, "seats", list, optional=True)
        for number, move in enumerate(moves, 1):
            if not isinstance(move, str):
                raise SavedGameError(f"move {number} must be text, not {quoted(move)}")
        seed, position = _number(data, "seed"), _field(data, "position", dict, optional=True)
        patient, patient_deal = _flag(data, "patient"), _flag(data, "patient_deal")
        game = _game(data)
        if seats is not None and len(seats) != game.players:
            raise SavedGameError(f"`seats` must list {game.players} seats, not {len(seats)}")
        names = _field(data, "names", list, optional=True)
        if names is not None and [type(name) for name in names] != [str] * game.players:
            raise SavedGameError(f"`names` must list {game.players} texts, not {quoted(names)}")
        return cls(game, seed, moves, position, seats, patient, names, patient_deal)

    def write(self, path: str | PathLike[str]) -> None:
        """Replaces the file in one step. Raises SavedGameError and leaves it as it was."""
        try:
            text = json.dumps(self.to_json(), indent=1, ensure_ascii=False) + "\n"
            write_atomically(Path(path), text)
        except (OSError, TypeError, ValueError) as error:
            raise SavedGameError(f"cannot write {_shown(path)}: {_reason(error)}") from error

    @classmethod
    def read(cls, path: str | PathLike[str]) -> "SavedGame":
        """Raises SavedGameError. The file may be UTF-8, UTF-16 or UTF-32."""
        try:
            with open(path, "rb") as file:
                content = file.read(_LARGEST_FILE + 1)
        except (OSError, ValueError) as error:
            raise SavedGameError(f"cannot read {_shown(path)}: {_reason(error)}") from error
        try:
            return cls.from_json(_parse(content))
        except SavedGameError as error:
            raise SavedGameError(f"cannot open {_shown(path)}: {error}") from error


def _replay_move(state: State, number: int, text: str) -> tuple[Move, Events]:
    before, (seat, bare) = state.copy(), read_entry(state, text)
    try:
        events = apply_entry(state, text)
    except IllegalMove as error:
        refused = f"move {number} of the saved game, {quoted(text)}, is not legal"
        raise SavedGameError(f"{refused}: {error.refusal}") from error
    move = state.game.parse_move(bare, before.phase)
    if before.question and seat is not None:
        # An answer may have other ids in another question.
        move = next((m for m in before.for_actor(seat).moves() if str(m) == str(move)), move)
    return move, events


def _parse(content: bytes) -> object:
    if len(content) > _LARGEST_FILE:
        raise SavedGameError(f"it is larger than {_LARGEST_FILE >> 20} MiB")
    if not content.strip():
        raise SavedGameError("it is empty")
    try:
        return json.loads(content, object_pairs_hook=_without_repeats, parse_float=_whole_if_exact)
    except UnicodeDecodeError:
        raise SavedGameError(
            "it is not UTF-8 text; if it is a saved game, save it as UTF-8"
        ) from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise SavedGameError(f"it is not a saved game's JSON ({error.msg}: {where})") from None
    except (RecursionError, ValueError):
        raise SavedGameError("it is nested too deeply, or has a number that is too long") from None


def _whole_if_exact(text: str) -> float:
    """Some JSON tools write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise SavedGameError(f"the key {quoted(key)} is given twice")
        found[key] = value
    return found


def _field(data: dict[str, Any], key: str, kind: type, optional: bool = False) -> Any:
    value = data.get(key)
    if not isinstance(value, kind) and not (optional and value is None):
        wanted = "a list" if kind is list else "a mapping"
        raise SavedGameError(f"`{key}` must be {wanted}, not {quoted(value)}")
    return value


def _flag(data: dict[str, Any], key: str) -> bool:
    if not isinstance(value := data.get(key, False), bool):
        raise SavedGameError(f"`{key}` must be true or false, not {quoted(value)}")
    return value


def _number(data: dict[str, Any], key: str) -> int:
    value = data.get(key)
    rounded = isinstance(value, float) and abs(value) >= 2**53
    if rounded or (number := read_int(value)) is None:
        raise SavedGameError(f"`{key}` must be a whole number, not {quoted(value)}")
    return number


def _game(data: dict[str, Any]) -> Game:
    players, options = _number(data, "players"), _field(data, "options", dict, optional=True)
    try:
        bundle = Bundle.from_json(_field(data, "rules", dict))
    except ValueError as error:
        raise SavedGameError(f"its rules are damaged: {printable(str(error))}") from error
    try:
        return from_bundle(bundle, players, options)
    except (RuleFileError, UsageError) as error:
        raise SavedGameError(f"its rules or settings do not load:\n{error}") from error


def _shown(path: str | PathLike[str]) -> str:
    return f"`{printable(str(path))}`"


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
