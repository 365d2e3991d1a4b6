"""A YAML document as a tree whose scalars are still text, and whose nodes know their place."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulekit.diagnostics import Span

_INTEGER = re.compile(r"[-+]?[0-9]{1,30}")
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(slots=True, eq=False)
class ScalarNode:
    """`style` is empty for a plain scalar, else its first character: `'`, `"`, `|` or `>`."""

    span: Span
    text: str
    style: str = ""

    @property
    def is_empty(self) -> bool:
        return not self.text and not self.style

    @property
    def is_null(self) -> bool:
        """Whether YAML would read it as null. As a name, `null` is still text."""
        return not self.style and self.text in ("", "~", "null", "Null", "NULL")

    @property
    def integer(self) -> int | None:
        text = self.text.strip()
        return int(text) if _INTEGER.fullmatch(text) else None

    @property
    def truth(self) -> bool | None:
        return _TRUTH.get(self.text.strip().lower())


@dataclass(slots=True, eq=False)
class SequenceNode:
    span: Span
    items: list[Node]


class Pair(NamedTuple):
    key: ScalarNode
    value: Node


@dataclass(slots=True, eq=False)
class MappingNode:
    """A mapping is `damaged` when it lost a pair to a mistake that has been reported."""

    span: Span
    pairs: dict[str, Pair]
    damaged: bool = False

    def get(self, key: str) -> Node | None:
        pair = self.pairs.get(key)
        return pair.value if pair else None


@dataclass(slots=True, eq=False)
class Broken:
    """Stands for a value whose mistake has been reported."""

    span: Span


Node = ScalarNode | SequenceNode | MappingNode | Broken


def listed(node: Node | None) -> list[Node]:
    """The items of a list, for which a single item or nothing at all may stand."""
    if isinstance(node, SequenceNode):
        return node.items
    if node is None or (isinstance(node, ScalarNode) and node.is_null):
        return []
    return [node]


def scalars(node: Node | None, but: Collection[str]) -> Iterator[ScalarNode]:
    """Every value inside a node, in order, except under the keys `but`."""
    if isinstance(node, ScalarNode):
        yield node
    elif isinstance(node, SequenceNode):
        for item in node.items:
            yield from scalars(item, but)
    elif isinstance(node, MappingNode):
        for name, pair in node.pairs.items():
            if name not in but:
                yield from scalars(pair.value, but)


def canonical(text: str) -> str:
    """A name as it is compared: accents composed, and spaces single."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def shortened(text: str) -> str:
    """An author's text, cut to a length that fits in a message."""
    text = " ".join(text[:200].split())
    return text if len(text) <= 60 else text[:57] + "..."
