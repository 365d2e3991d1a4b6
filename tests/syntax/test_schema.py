"""The JSON Schema as an editor uses it: on single files, read by an ordinary YAML loader."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
import yaml
from jsonschema import Draft202012Validator

from rulekit import resources
from rulekit.syntax.schema.shapes import schema
from tests.support.rule_text import edited

VALIDATOR = Draft202012Validator(schema())
FILES = sorted(resources.GAMES.rglob("*.yaml"))


def test_it_is_a_valid_schema() -> None:
    Draft202012Validator.check_schema(schema())


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_bundled_file_fits(path: Path) -> None:
    VALIDATOR.validate(yaml.safe_load(path.read_bytes()))


def test_a_variant_may_remove_anything() -> None:
    VALIDATOR.validate(
        yaml.safe_load(
            "{rulekit: 1, extends: x, teams: remove, deck: remove, players: {default: remove},"
            " zones: {a: remove, b: {sorted: remove, layout: remove}}, rules: {f: {r: remove}}}"
        )
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("zones:", "zone:"),
        ("seen_by: all", "seen_by: everyone"),
        ("seen_by: all", "sorted: true"),
        ("players: 2", "players: two"),
        ("rulekit: 1\n", ""),
        ("- move card to pile", "- {when: pile}"),
    ],
)
def test_it_refuses_mistakes(old: str, new: str) -> None:
    assert not VALIDATOR.is_valid(yaml.safe_load(edited(old, new)))


def keys(shape: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for name, child in shape.get("properties", {}).items():
        yield name, child
        yield from keys(child)


def test_every_key_has_a_description() -> None:
    root = schema()
    for shape in (root, *root["$defs"].values()):
        for name, key in keys(shape):
            shared = root["$defs"].get(key.get("$ref", "").rpartition("/")[2], {})
            assert key.get("description") or shared.get("description"), name
