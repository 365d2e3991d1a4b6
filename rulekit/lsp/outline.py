"""An error-tolerant scan for the positions of a file's keys and values.

A YAML parser gives up on a half-typed line, which is just when an editor asks. This goes by
indentation and brackets alone. It judges nothing: all diagnostics come from the real parser.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from rulekit import limits
from rulekit.syntax.yaml.tree import canonical

# The keys that lead to a place, with ITEM for each list on the way.
Route = tuple[str, ...]
ITEM = "-"

_QUOTED = r""""(?>(?:[^"\\]|\\[\s\S])*)"|'(?>(?:[^']|'')*)'"""
_KEY = re.compile(r"""("[^"\n]*"|'[^'\n]*'|[^\s"'\[{#](?:(?! #)[^\n])*?):(?=\s|$)""")
_LINE = re.compile(r"^(?!(?:---|\.\.\.)(?:\s|$)|%)[ \t]*+(?=[^\s#])", re.MULTILINE)
_DASH = re.compile(r"-(?: +|$)", re.MULTILINE)
_BEFORE_VALUE = re.compile(r"[ \t]*(?:&[\w-]+[ \t]*)?")
_PLAIN = re.compile(r"(?:[ \t]*+(?!(?<=\s)#)\S)*")
_FLOW = re.compile(
    rf"""(?<!\S)\#.*|&[\w-]+|(?P<sign>[][{{}},:])|(?P<scalar>{_QUOTED}|["'].*
    |(?:[^][{{}},:\s]|:(?![\s\]}},]|$))(?>(?:[ \t]*+(?:\([^(){{}}\n]*\)|\[[^][{{}}\n]*\]
        |(?!(?<=\s)\#)[^][{{}},:\s]|:(?![\s\]}},]|$)))*))""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Slot:
    """A key or a scalar. `start` and `end` are inside any quotes, and `outer` is around them.

    A key's route ends with the key. A `loose` scalar has no key before it on its line or in its
    braces, so it may be a key that still lacks its colon.
    """

    route: Route
    start: int
    end: int
    outer: tuple[int, int]
    is_key: bool = False
    loose: bool = False


class Outline:
    """`unclosed` has the brackets that are missing at an offset. Never raises."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.slots: list[Slot] = []
        self.keys: dict[Route, Slot] = {}
        self.unclosed: dict[int, str] = {}
        self._values: dict[Route, list[Slot]] = {}
        self._read_lines()

    def at(self, offset: int) -> Slot | None:
        return next((slot for slot in self.slots if slot.start <= offset <= slot.end), None)

    def children(self, route: Route) -> list[Slot]:
        return [key for own, key in self.keys.items() if own[:-1] == route]

    def values(self, route: Route) -> list[Slot]:
        """The scalar at a route, or those of the list there."""
        return self._values.get(route) or self._values.get((*route, ITEM), [])

    def value(self, route: Route) -> str | None:
        return next((self.read(slot) for slot in self._values.get(route, ())), None)

    def read(self, slot: Slot) -> str:
        """A scalar's text, on one line."""
        text = canonical(self.text[slot.start : slot.end])
        if (quote := self.text[slot.outer[0] : slot.start]) == '"':
            with suppress(ValueError):
                # YAML has JSON's escapes, and a shorter one for the first 256 characters.
                escaped = re.sub(r"\\.", lambda found: found[0].replace("x", "u00"), text)
                return str(json.loads(f'"{escaped}"'))
        return text.replace("''", "'") if quote == "'" else text

    def _read_lines(self) -> None:
        text, position = self.text, 0
        open_: list[tuple[int, Route]] = [(-1, ())]
        while line := _LINE.search(text, position):
            position, column = line.end(), len(line[0])
            is_item = bool(_DASH.match(text, position))
            # A list may stand at the indentation of its key.
            while open_[-1][0] >= column + (is_item and open_[-1][1][-1:] != (ITEM,)):
                open_.pop()
            while len(open_) <= limits.NESTING and (dash := _DASH.match(text, position)):
                open_.append((position - line.start(), (*open_[-1][1], ITEM)))
                position = dash.end()
            if key := _KEY.match(text, position):
                route = self._add_key(open_[-1][1], *key.span(1))
                open_.append((position - line.start(), route))
                position = key.end()
            position = max(line.end() + 1, self._read_value(position, *open_[-1], loose=not key))

    def _read_value(self, position: int, indent: int, route: Route, loose: bool) -> int:
        text = self.text
        start = _end_of(_BEFORE_VALUE, text, position)
        first, end = text[start : start + 1], _end_of(_PLAIN, text, start)
        if end == start:
            return start
        if first in "[{":
            return self._read_flow(start, _block_end(text, start, indent), route)
        inside = None
        if first in "|>":
            inside = end, end = end, _block_end(text, start, indent)
        elif first in "\"'":
            limit = _block_end(text, start, indent)
            closed = re.compile(_QUOTED).match(text, start, limit)
            end = closed.end() if closed else _end_of(re.compile(".*"), text, start)
        else:
            while (line := _LINE.search(text, end)) and len(line[0]) > indent:
                if _KEY.match(text, line.end()) or "#" in text[end : line.start()]:
                    break
                end = _end_of(_PLAIN, text, line.end())
        self._add_value(
            Slot(route, *(inside or self._inside(start, end)), (start, end), False, loose)
        )
        return end

    def _read_flow(self, start: int, limit: int, route: Route) -> int:
        open_: list[tuple[str, Route]] = []
        here, end = route, start
        for token in _FLOW.finditer(self.text, start, limit):
            sign, end = token["sign"], token.end()
            if sign in ("[", "{"):
                here = (*here, ITEM) if sign == "[" else here
                open_.append(("]" if sign == "[" else "}", here))
            elif sign in ("]", "}"):
                open_.pop()
            if not open_ or len(open_) > limits.NESTING:
                return end
            closer, around = open_[-1]
            if sign == ",":
                here = around
            elif token["scalar"] and re.compile(" *:").match(self.text, end):
                here = self._add_key(around, *token.span())
            elif token["scalar"]:
                loose = closer == "}" and here == around
                self._add_value(
                    Slot(here, *self._inside(*token.span()), token.span(), False, loose)
                )
        self.unclosed[end] = "".join(closer for closer, _ in reversed(open_))
        return end

    def _inside(self, start: int, end: int) -> tuple[int, int]:
        if (quote := self.text[start]) not in "\"'":
            return start, end
        return start + 1, end - (end - start > 1 and self.text[end - 1] == quote)

    def _add_key(self, around: Route, start: int, end: int) -> Route:
        first, last = self._inside(start, end)
        name = canonical(self.text[first:last])
        if around in (("define",), ("rules",), ("procedures",), ("answers",)):
            name = name.partition("(")[0].strip()
        slot = Slot((*around, name), first, last, (start, end), is_key=True)
        self.slots.append(slot)
        self.keys.setdefault(slot.route, slot)
        return slot.route

    def _add_value(self, slot: Slot) -> None:
        self.slots.append(slot)
        self._values.setdefault(slot.route, []).append(slot)


@lru_cache(maxsize=256)
def outline_of(text: str) -> Outline:
    return Outline(text)


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def _block_end(text: str, start: int, indent: int) -> int:
    """The end of the line at `start`, and of the lines after it that are indented further."""
    deeper = rf".*(?>(?:\n(?>(?:[ \t]*\n)*)(?:[ \t]{{{indent + 1}}}|[ \t]*[]}}]).*)*)"
    return _end_of(re.compile(deeper), text, start)
