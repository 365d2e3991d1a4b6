"""The JSON Schema, and what it says about each place in a rule file."""

import json
from collections.abc import Collection
from functools import cache
from typing import Any

from rulekit import resources
from rulekit.diagnostics import nearest

# A subschema with its `$ref` written out. The shapes of steps contain themselves.
Shape = dict[str, Any]

ANYTHING: Shape = {}
NEEDED_SECTIONS = ("players", "ranks", "zones", "deal", "phases", "ending")

_SYNONYMS = {
    "description": ("about",),
    "title": ("name",),
    "extend": ("extends",),
    "base": ("extends",),
    "settings": ("options",),
    "variables": ("vars",),
    "definitions": ("define",),
    "functions": ("define",),
    "piles": ("zones",),
    "tests": ("examples",),
    "end": ("ending",),
    "visible": ("seen_by",),
    "visibility": ("seen_by",),
    "visible_to": ("seen_by",),
    "steps": ("do",),
    "then": ("do", "is"),
    "if": ("when",),
    "condition": ("when", "is"),
    "value": ("is", "start", "default"),
    "default": ("start",),
    "initial": ("start",),
    "start": ("default", "first"),
    "minimum": ("min",),
    "maximum": ("max",),
    "count": ("copies",),
    "moves": ("actions", "play"),
    "to": ("goto",),
    "next": ("goto",),
}


def schema() -> dict[str, Any]:
    """The JSON Schema of a single rule file, as a fresh copy."""
    text = (resources.GRAMMAR / "rulekit.schema.json").read_text(encoding="utf-8")
    loaded: dict[str, Any] = json.loads(text)
    return loaded


@cache
def rule_file_shape() -> Shape:
    """The schema with references inlined for speed, and without what only editors need."""
    root = schema()
    definitions = root.pop("$defs")
    # The version is checked before anything else, and needed keys once the files are merged.
    for key in ("$schema", "required", "if", "else"):
        del root[key]
    root["properties"]["rulekit"] = ANYTHING

    def children(shape: Shape) -> list[Shape]:
        inner = [shape.get("items"), shape.get("additionalProperties")]
        return [s for s in (*inner, *shape.get("properties", {}).values()) if isinstance(s, dict)]

    shapes = [root, *definitions.values()]
    for shape in shapes:
        shapes += children(shape)
    for shape in shapes:
        if "$ref" in shape:
            shape.update(definitions[shape.pop("$ref").rpartition("/")[2]] | shape)
    return root


def missing_sections(keys: Collection[str]) -> list[str]:
    """Those that a game needs and that are not among these top-level keys."""
    given = {*keys, "ranks"} if "cards" in keys else keys
    return [section for section in NEEDED_SECTIONS if section not in given]


def child_shape(shape: Shape, key: str) -> Shape:
    child = shape.get("properties", {}).get(key, shape.get("additionalProperties"))
    return child if isinstance(child, dict) else ANYTHING


def has_named_entries(shape: Shape) -> bool:
    return isinstance(shape.get("additionalProperties"), dict)


def takes_steps(shape: Shape) -> bool:
    return "then" in shape.get("properties", ())


def meant_key(key: str, shape: Shape, present: Collection[str]) -> str | None:
    """The key of `shape` that an unknown `key` probably stands for, if that one is not there."""
    known = shape.get("properties", {})
    if key in known:
        return None
    synonyms = (word for word in _SYNONYMS.get(key.lower(), ()) if word in known)
    meant = next(synonyms, None) or nearest(key, known)
    return None if meant in present else meant
