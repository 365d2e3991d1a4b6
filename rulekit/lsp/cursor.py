"""What the cursor is in: which key or value, what the schema wants there, and which word."""

import re
from dataclasses import dataclass
from typing import Literal

from rulekit.lsp.outline import ITEM, Outline, Route, Slot
from rulekit.lsp.workspace import TextFile
from rulekit.syntax.expr.grammar import patterns
from rulekit.syntax.schema.shapes import Shape, child_shape, rule_file_shape, takes_steps

Sentence = Literal["expression", "step", "loop", "question", "template"]

_TEXTS: dict[str, Sentence] = {
    "for": "loop",
    "say": "template",
    "refusal": "template",
    "text": "template",
    "ask": "question",
    "invite": "question",
}
_EXPRESSIONS = ("an expression", "a list of expressions", "a condition", "a number of cards")


@dataclass(frozen=True, slots=True)
class Cursor:
    """`start` and `end` are those of the word at the cursor, which may be empty.

    `closers` are the brackets that YAML still lacks after the slot.
    """

    file: TextFile
    offset: int
    slot: Slot
    start: int
    end: int
    closers: str

    @property
    def word(self) -> str:
        return self.file.source.text[self.start : self.end]

    @property
    def before(self) -> str:
        """The slot's text up to the word."""
        return self.file.source.text[self.slot.start : self.start]

    @property
    def after(self) -> str:
        return self.file.source.text[self.end : self.slot.end]


def cursor_at(file: TextFile, offset: int) -> Cursor | None:
    """None in a comment, and wherever else no key or value can stand."""
    text = file.source.text
    # A letter typed at the cursor makes a slot of a place that is still empty.
    outline = Outline(f"{text[:offset]}x{text[offset:]}")
    found = next((slot for slot in outline.slots if slot.start <= offset < slot.end), None)
    if found is None:
        return None
    outer = found.outer[0], found.outer[1] - 1
    slot = Slot(found.route, found.start, found.end - 1, outer, found.is_key, found.loose)
    if slot.route[:1] == ("extends",) and not slot.is_key:
        start, end = slot.start, slot.end
    else:
        pattern = patterns()["NAME"]
        pattern = pattern if sentence_of(slot) else f"(?:{pattern}|[-.])+"
        words = re.compile(pattern).finditer(text, slot.start, slot.end)
        spans = (word.span() for word in words if word.start() <= offset <= word.end())
        start, end = next(spans, (offset, offset))
    return Cursor(file, offset, slot, start, end, outline.unclosed.get(found.outer[1], ""))


def shape_at(route: Route) -> Shape:
    shape = rule_file_shape()
    for key in route:
        shape = shape.get("items", shape) if key == ITEM else child_shape(shape, key)
    return shape


def field_of(route: Route) -> tuple[str, str]:
    """The schema's title for the mapping that holds a value, and the value's key."""
    while route[-1:] == (ITEM,):
        route = route[:-1]
    return shape_at(route[:-1]).get("title", ""), route[-1] if route else ""


def sentence_of(slot: Slot) -> Sentence | None:
    shape, (holder, key) = shape_at(slot.route), field_of(slot.route)
    if slot.is_key:
        return None
    if takes_steps(shape):
        return "step"
    if shape.get("title") == "a paragraph" or (holder == "a paragraph" and key in ("text", "list")):
        return "template"
    if shape.get("title") == "text":
        return _TEXTS.get(key)
    return "expression" if shape.get("title") in _EXPRESSIONS else None
