"""A position in plain lines, with the names that expressions and examples use."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from rulekit.engine.labels import with_values

_WIDTH = 100
_MARGIN = " " * 6
_TURNED = ("face_up", "face_down")


def table_lines(when: str, position: Mapping[str, Any], most: int = 14) -> Iterator[str]:
    """Of each zone it shows the top `most` cards."""
    turn = f"phase {position['phase']}, seat {position['player']} to move"
    turn += ", anticlockwise" * (position["direction"] < 0)
    yield f"The table {when} ({'game over' if position['over'] else turn}), top cards last:"
    zones = {name: cards for name, cards in position["zones"].items() if cards}
    width = max(map(len, zones), default=0)
    for name, cards in zones.items():
        marked = position.get("card_vars", {}).get(name, {})
        turned = {n: {key: True} for key in _TURNED for n in position.get(key, {}).get(name, ())}
        cards = [
            with_values(card, turned.get(n, {}) | marked.get(str(n), {}))
            for n, card in enumerate(cards)
        ]
        lead = f"({len(cards) - most} more) " * (len(cards) > most)
        yield from _wrapped(lead + " ".join(cards[-most:]), f"{_MARGIN}{name:<{width}}  ")
    values = ", ".join(f"{name}={value_text(value)}" for name, value in position["vars"].items())
    yield from _wrapped(values, _MARGIN)


def _wrapped(text: str, lead: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead))


def value_text(value: object) -> str:
    """An option's or var's value as a rule file writes it."""
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
