"""Reads `attributes` and `cards`."""

import re
from collections.abc import Iterator, Sequence

from rulekit.diagnostics import did_you_mean
from rulekit.syntax import model
from rulekit.syntax.card_list import CARD_KEYS
from rulekit.syntax.expr import ast
from rulekit.syntax.model import read_setup
from rulekit.syntax.model.fields import Fields, label
from rulekit.syntax.model.names import usable_name
from rulekit.syntax.model.read_steps import steps
from rulekit.syntax.yaml.tree import Broken, ScalarNode, shortened

_TAKEN = (*CARD_KEYS, "about", "before", "name", "rank", "suit")
# As spreadsheets write whole numbers. Three zeros would be a thousand.
_DECIMAL_ZERO = re.compile(r"([-+]?[0-9]+)[.,]00?")


def attributes(section: Fields) -> Iterator[model.Attribute]:
    for entry in section.entries():
        if (name := usable_name(entry, "an attribute")) is None:
            continue
        if name.text in _TAKEN:
            message = f"every card has `{name.text}` already, so it cannot name an attribute"
            entry.diagnostics.error("reserved-word", message, name.span, "choose another name")
            entry.lose()
            continue
        choices, low, high = entry.names("choices"), entry.integer("min"), entry.integer("max")
        body = steps(entry, "default") if "type" in entry else None
        default = None
        if body is None:
            entry.need("default", "give the value of a card that has none, or `type: steps`")
            default = read_setup.default_value(entry, choices, "attribute")
        aside = "layout" in entry
        yield model.Attribute(name, entry.about, default, low, high, choices, body, aside)


def cards(section: Fields, declared: Sequence[model.Attribute]) -> Iterator[model.Card]:
    by_name = {attribute.name.text: attribute for attribute in declared}
    for entry in section.entries():
        values: dict[str, ast.Name] = {}
        bodies: dict[str, tuple[ast.Step, ...]] = {}
        for key, pair in entry.pairs.items():
            if key in (*CARD_KEYS, "about") or isinstance(pair.value, Broken):
                continue
            if key not in by_name:
                _report_undeclared(entry, pair.key, by_name)
            elif by_name[key].steps is not None:
                bodies[key] = steps(entry, key)
            elif not isinstance(pair.value, ScalarNode):
                message = f"`{key}` holds one value for each card"
                hint = "an attribute that holds steps says `type: steps`"
                entry.diagnostics.error("wrong-shape", message, pair.value.span, hint)
            elif scalar := entry.scalar(key, "a value"):
                values[key] = _whole_number(scalar) or label(scalar)
        copies = entry.node("copies")
        count = _whole_number(copies) if isinstance(copies, ScalarNode) else None
        yield model.Card(
            label(entry.key),
            entry.about,
            title=" ".join((entry.text("title") or "").split()) or None,
            text=entry.text("text") or None,
            suits=read_setup.suit_names(entry) if "suits" in entry else None,
            copies=ast.Number(count.span, int(count.text)) if count else entry.expression("copies"),
            values=values,
            steps=bodies,
        )


def _whole_number(scalar: ScalarNode) -> ast.Name | None:
    found = _DECIMAL_ZERO.fullmatch(scalar.text.strip()[:30])
    return ast.Name(scalar.span, found[1]) if found else None


def _report_undeclared(entry: Fields, key: ScalarNode, known: dict[str, model.Attribute]) -> None:
    if "attributes" not in entry.context.damaged:
        hint = did_you_mean(key.text, [*known, *CARD_KEYS]) or "declare it under `attributes`"
        message = f"there is no attribute called `{shortened(key.text)}`"
        entry.diagnostics.error("unknown-attribute", message, key.span, hint)
