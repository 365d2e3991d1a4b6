"""The values on the cards of a position: `card_vars`, or a card written as `wolf: {wounds: 2}`."""

from collections.abc import Mapping
from typing import Any

from rulekit.engine.tables import Tables
from rulekit.game.positions.given import Given
from rulekit.program.snapshot import Snapshot


def write_card_vars(tables: Tables, state: Snapshot) -> dict[str, Any]:
    """By zone and place, the values that are not at their start."""
    table, labels, written = tables.program.card_vars, tables.labels, {}
    for name, cards in zip(labels.zones.names, state.zones, strict=True):
        rows = (labels.card_values(table.row(state.card_vars, card)) for card in cards)
        if marked := {str(place): values for place, values in enumerate(rows) if values}:
            written[name] = marked
    return written


def face_and_values(item: Given) -> tuple[Given, Given | None]:
    """A listed card, and the values that are written with it."""
    if not isinstance(item.raw, Mapping):
        return item, None
    if len(item.raw) != 1:
        item.fail("a card with values is written as in `wolf: {wounds: 2}`")
    [(face, values)] = item.raw.items()
    return Given(face, item.path), Given(values, (*item.path, str(face)))
