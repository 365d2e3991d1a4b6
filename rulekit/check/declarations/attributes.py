"""Works out each rank's attributes, and what is printed on its cards."""

from collections.abc import Mapping

from rulekit.check.context import Context
from rulekit.check.declarations.settings import allowed_values, fitted
from rulekit.diagnostics import did_you_mean
from rulekit.program.board import Printing
from rulekit.program.machine import OptionValue
from rulekit.program.types import Kind
from rulekit.syntax import model


def declare_attributes(ctx: Context) -> Mapping[str, Printing]:
    """Fills in `ctx.attributes`. A setting such as `smith.cost` overrides the file."""
    ranks, cards = ctx.labels[Kind.RANK], {card.name.text: card for card in ctx.rules.cards}
    shown: dict[str, dict[str, OptionValue]] = {name: {} for name in cards}
    for attribute in ctx.rules.attributes:
        name, values = attribute.name.text, []
        for rank in ranks if attribute.default is not None else ():
            value = _value(ctx, attribute, cards[rank]) if rank in cards else None
            if value is not None and not attribute.aside:
                shown[rank][name] = value
            value = attribute.default if value is None else value
            values.append(ctx.choices[value] if isinstance(value, str) else int(value or 0))
        ctx.attributes[name] = attribute, tuple(values)
    return {name: Printing(card.title, card.text, shown[name]) for name, card in cards.items()}


def _value(ctx: Context, attribute: model.Attribute, card: model.Card) -> OptionValue | None:
    """None where the card has the default, or after a reported mistake."""
    name = attribute.name.text
    value = None
    if written := card.values.get(name):
        value = fitted(attribute, written.text)
        if value is None:
            message = f"`{name}` must be {allowed_values(attribute)}, not `{written.text[:60]}`"
            hint = did_you_mean(written.text, [choice.text for choice in attribute.choices])
            ctx.diagnostics.error("wrong-attribute-value", message, written.span, hint)
    return ctx.options.get(f"{card.name.text}.{name}", value)
