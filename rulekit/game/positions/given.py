"""One value of a position as it was given, with the path to it for messages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NoReturn

from rulekit.engine.labels import Names, quoted, read_bool, read_int
from rulekit.errors import PositionError


@dataclass(frozen=True, slots=True)
class Given:
    raw: object
    path: tuple[str | int, ...] = ()

    @property
    def name(self) -> str:
        keys = [key for key in self.path if isinstance(key, str)]
        return quoted(keys[-1]) if keys else "a position"

    def fail(self, message: str) -> NoReturn:
        raise PositionError(message, self.path)

    def refuse(self, wanted: str, hint: str = "") -> NoReturn:
        self.fail(f"{self.name} must be {wanted}, not {quoted(self.raw)}{hint}")

    def number(self, low: int, high: int) -> int:
        value = read_int(self.raw)
        if value is None or not low <= value <= high:
            self.refuse(f"a whole number from {low} to {high}")
        return value

    def truth(self) -> bool:
        value = read_bool(self.raw)
        if value is None:
            self.refuse("true or false")
        return value

    def one_of(self, names: Names, noun: str) -> int:
        found = names.find(self.raw)
        if found is None:
            self.fail(f"there is no {noun} {quoted(self.raw)}{names.hint(self.raw)}")
        return found

    def entries(self, names: Names, noun: str) -> dict[int, "Given"]:
        """A mapping's values, by the index of their keys in `names`."""
        if self.path and self.raw in (None, ""):
            return {}
        if not isinstance(self.raw, Mapping):
            self.refuse("a mapping")
        found: dict[int, Given] = {}
        for key, value in self.raw.items():
            path = (*self.path, key if isinstance(key, str) else quoted(key).strip("`"))
            index = Given(key, path).one_of(names, noun)
            if index in found:
                Given(key, path).fail(f"`{names.names[index]}` is given twice")
            found[index] = Given(value, path)
        return found

    def items(self, names: Names | None = None) -> list["Given"]:
        """A list's items. Text is split at commas or spaces, unless it is one of `names`."""
        raw = self.raw
        if isinstance(raw, str) and (names is None or names.find(raw) is None):
            return [Given(word, self.path) for word in raw.replace(",", " ").split()]
        if isinstance(raw, str | int) and not isinstance(raw, bool):
            return [self]
        if raw is not None and (not isinstance(raw, Sequence) or isinstance(raw, bytes)):
            self.refuse("a list")
        return [Given(item, (*self.path, index)) for index, item in enumerate(raw or ())]
