"""Values as text and as JSON, and back again from the forms in which people type them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cached_property

from rulekit.diagnostics import did_you_mean, printable
from rulekit.program import Program
from rulekit.program.board import SUIT_SYMBOLS, Deck
from rulekit.program.types import NONE, Kind

JsonScalar = bool | int | str | None

_NUMBERS = (Kind.INT, Kind.PLAYER, Kind.TEAM)
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b"))
_LEADING_ZEROS = re.compile(r"(?<![0-9])0+(?=[0-9])")
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,40}")
_QUOTED_LENGTH = 60
_PLAIN = {"False": "false", "None": "none"}


def tidy(text: str) -> str:
    """`text` with plain characters and single spaces."""
    plain = unicodedata.normalize("NFKC", text).translate(_INVISIBLE).replace("−", "-")
    return " ".join(plain.split())


def quoted(raw: object) -> str:
    """Something that a user gave, short and safe to put in a message."""
    if isinstance(raw, dict | list | tuple):
        return "a mapping" if isinstance(raw, dict) else "a list"
    if raw is None or raw == "":
        return "nothing"
    if isinstance(raw, int) and raw.bit_length() > 128:
        return "a huge number"
    text = str(raw).lower() if isinstance(raw, bool) else printable(str(raw)[: _QUOTED_LENGTH + 1])
    return f"`{text}`" if len(text) <= _QUOTED_LENGTH else f"`{text[:_QUOTED_LENGTH]}...`"


def read_int(raw: object) -> int | None:
    if isinstance(raw, str):
        return int(text) if _WHOLE_NUMBER.fullmatch(text := tidy(raw)) else None
    if isinstance(raw, float):
        return int(raw) if raw.is_integer() else None
    return int(raw) if hasattr(raw, "__index__") and not isinstance(raw, bool) else None


def read_bool(raw: object) -> bool | None:
    if isinstance(raw, str):
        return _TRUTH.get(tidy(raw).casefold())
    return raw if isinstance(raw, bool) else None


def _folded(text: str) -> str:
    return _LEADING_ZEROS.sub("", tidy(text).casefold())


class Names:
    """Finds a name as it is written or, if only one fits, as it is loosely typed."""

    def __init__(self, names: Sequence[str], aliases: Sequence[tuple[str, int]] = ()) -> None:
        self.names = tuple(names)
        self._exact = {name: index for index, name in enumerate(names)}
        self._aliases = aliases

    @cached_property
    def _loose(self) -> dict[str, int | None]:
        loose: dict[str, int | None] = {}
        for spellings in (self._aliases, self._exact.items()):
            found: dict[str, int | None] = {}
            for name, index in spellings:
                key = _folded(name)
                found[key] = index if found.get(key, index) == index else None
            loose |= found
        return loose

    def find(self, raw: object) -> int | None:
        if not isinstance(raw, str):
            number = read_int(raw)
            if number is None or number.bit_length() > 64:
                return None
            raw = str(number)
        index = self._exact.get(raw, self._exact.get(raw.strip()))
        return self._loose.get(_folded(raw)) if index is None else index

    def hint(self, raw: object) -> str:
        """A suggestion to end a message with, or nothing."""
        hint = did_you_mean(raw if isinstance(raw, str) else "", self.names)
        return f"; {printable(hint)}" if hint else ""


class _Twins(Names):
    """`wolf` is the first wolf among the choices, and `wolf.2` the second. No face holds a dot."""

    def __init__(self, faces: Names, deck: Deck) -> None:
        super().__init__([faces.names[face] + f".{n + 1}" * bool(n) for face, n in deck.twins])
        self._faces = faces

    def find(self, raw: object) -> int | None:
        written, dot, number = raw.partition(".") if isinstance(raw, str) else (raw, "", "")
        face, copy = self._faces.find(written), read_int(number) if dot else 1
        if face is None:
            return None
        return self._exact.get(self._faces.names[face] + f".{copy}" * (copy != 1))


def face_of(argument: str) -> str:
    """The face of a card as a move names it: `wolf` for `wolf.2`."""
    return argument.partition(".")[0]


def value_texts(values: Mapping[str, JsonScalar]) -> list[str]:
    """The vars on a card in few words: `tired`, `wounds=2`."""
    return [
        name if value is True else f"{name}={_PLAIN.get(repr(value), value)}"
        for name, value in values.items()
    ]


def with_values(card: str, values: Mapping[str, JsonScalar]) -> str:
    """As one word: `wolf(tired,wounds=2)`."""
    return f"{card}({','.join(value_texts(values))})" if values else card


class Labels:
    """The texts of one program's values. A card has the text of its face."""

    def __init__(self, program: Program) -> None:
        deck = program.deck
        marks = [[suit.letter, *_symbols(program, suit.name, suit.letter)] for suit in deck.suits]
        suit_aliases = [(mark, suit) for suit, found in enumerate(marks) for mark in found]
        face_aliases = [
            (deck.ranks[face.rank] + mark, index)
            for index, face in enumerate(deck.faces)
            if face.suit != NONE
            for mark in marks[face.suit]
        ]
        self.faces = Names([face.text for face in deck.faces], face_aliases)
        self.zones = Names([zone.name for zone in program.zones])
        self.cells = Names([cell.name for cell in program.cells])
        self.phases = Names([phase.name for phase in program.phases])
        self.cards = tuple(self.faces.names[face] for face in deck.cards)
        self.names = {
            Kind.RANK: Names(deck.ranks),
            Kind.SUIT: Names([suit.name for suit in deck.suits], suit_aliases),
            Kind.FACE: self.faces,
            Kind.ZONE: self.zones,
            Kind.CHOICE: Names(program.choices),
        }
        self._columns = program.card_vars.columns
        self.card_vars = Names([column.name for column in self._columns])
        if program.card_vars or program.turns_cards or program.mixes_zones:
            self.names[Kind.TWIN] = _Twins(self.faces, deck)

    def card_values(self, row: Sequence[int]) -> dict[str, JsonScalar]:
        """Those of one card's vars that are not at their start."""
        return {
            column.name: self.json(column.family.type.kind, value)
            for column, value in zip(self._columns, row, strict=True)
            if value != column.family.start
        }

    def json(self, kind: Kind, value: int) -> JsonScalar:
        if value == NONE:
            return None
        if kind in _NUMBERS:
            return int(value)
        if kind is Kind.BOOL:
            return bool(value)
        return self.cards[value] if kind is Kind.CARD else self.names[kind].names[value]

    def text(self, kind: Kind, value: int) -> str:
        plain = self.json(kind, value)
        return plain if isinstance(plain, str) else str(plain).lower()

    def read(self, kind: Kind, raw: object) -> int | None:
        """The value that text or JSON stands for, or None. It does not check a number's range."""
        if kind in _NUMBERS:
            return read_int(raw)
        if kind is Kind.BOOL:
            truth = read_bool(raw)
            return None if truth is None else int(truth)
        return self.names[kind].find(raw) if kind in self.names else None


def _symbols(program: Program, name: str, letter: str) -> str:
    """A suit's symbols go by its name, or by its letter when the suits have other names."""
    if any(suit.name.casefold() in SUIT_SYMBOLS for suit in program.deck.suits):
        return SUIT_SYMBOLS.get(name.casefold(), "")
    return next((marks for known, marks in SUIT_SYMBOLS.items() if known[0] == letter.lower()), "")


def noun(kind: Kind) -> str:
    """What a value of this kind is called in a message."""
    special = {
        Kind.INT: "a whole number",
        Kind.BOOL: "true or false",
        Kind.FACE: "a card",
        Kind.TWIN: "a card",
        Kind.PLAYER: "a seat number",
        Kind.TEAM: "a team number",
        Kind.NOTHING: "none",
    }
    return special.get(kind, f"a {kind.value}")
