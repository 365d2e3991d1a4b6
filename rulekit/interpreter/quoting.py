"""Fills in text that quotes values, as a `refusal` or a label does."""

from collections.abc import Callable
from typing import Any

from rulekit.engine.labels import Labels
from rulekit.engine.quotes import quote
from rulekit.errors import Quote, RuleError
from rulekit.program import expr as e
from rulekit.program.types import NONE, ListOf


def filled_in(
    template: e.Template, value_of: Callable[[e.Expr], Any], labels: Labels
) -> tuple[str | Quote, ...]:
    """The text with its values, or nothing at all if one of them fails or is none."""
    said: list[str | Quote] = []
    for part in template:
        if isinstance(part, str):
            said.append(part)
            continue
        try:
            value = value_of(part)
        except RuleError:
            return ()
        if value == NONE:
            return ()
        kind = part.type.item.kind if isinstance(part.type, ListOf) else part.type.kind
        said.append(quote(kind, value, labels.text))
    return tuple(said)
