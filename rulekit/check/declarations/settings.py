"""Validates the requested player count and options, and fills in their defaults."""

import re
from collections.abc import Mapping
from numbers import Integral

from rulekit import limits
from rulekit.diagnostics import Diagnostics, Source, Span, did_you_mean, nearest
from rulekit.program.machine import OptionValue
from rulekit.syntax import model

_TRUTHS = {
    **dict.fromkeys(("true", "yes", "on", "y", "1"), True),
    **dict.fromkeys(("false", "no", "off", "n", "0"), False),
}
_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,18}")


def _whole_number(given: object) -> int | None:
    if isinstance(given, Integral) and not isinstance(given, bool):
        return int(given)
    # Spreadsheets in some languages write the typographic minus sign.
    if isinstance(given, str) and _WHOLE_NUMBER.fullmatch(text := given.strip().replace("−", "-")):
        return int(text)
    return None


def _nowhere(rules: model.RuleFile) -> Span:
    """A span for the whole file, since the mistake is the caller's and is on no line."""
    return Span(Source(rules.span.file, ""), 0, 0)


def settle_players(rules: model.RuleFile, given: object, diagnostics: Diagnostics) -> int:
    allowed = rules.players
    count = allowed.default if given is None else _whole_number(given)
    if count is not None and allowed.minimum <= count <= allowed.maximum:
        return count
    counts = f"{allowed.minimum} to {allowed.maximum}"
    if allowed.minimum == allowed.maximum:
        counts = str(allowed.minimum)
    message = f"{rules.name} is for {counts} player{'s' * (counts != '1')}, not {given}"
    diagnostics.error("wrong-player-count", message, allowed.span)
    return allowed.default


def settle_options(
    rules: model.RuleFile, given: Mapping[str, object], diagnostics: Diagnostics
) -> dict[str, OptionValue]:
    declared = {option.name.text: option for option in rules.options}
    settled = {name: o.default for name, o in declared.items() if o.default is not None}
    for typed_name, value in given.items():
        name = str(typed_name).strip()
        if "." in name and rules.cards and name not in declared:
            declared |= _card_settings(rules, name)
        if (option := declared.get(name)) is None:
            hint = did_you_mean(name, declared) if declared else "it has no options"
            message = f"{rules.name} has no option called `{name}`"
            diagnostics.error("unknown-option", message, _nowhere(rules), hint)
        elif (setting := fitted(option, value)) is None:
            message = f"the option `{name}` must be {allowed_values(option)}, not `{value}`"
            choices = [choice.text for choice in option.choices]
            hint = did_you_mean(str(value), choices)
            diagnostics.error("wrong-option-value", message, option.name.span, hint)
        else:
            settled[name] = setting
    return settled


def _card_settings(rules: model.RuleFile, name: str) -> dict[str, model.Option]:
    """Those of the card that a setting such as `smith.cost` names, or nearly names."""
    cards = {card.name.text: card for card in rules.cards}
    written = name.partition(".")[0]
    card = cards.get(written) or cards[nearest(written, cards) or next(iter(cards))]
    values = [attribute for attribute in rules.attributes if attribute.steps is None]
    found: dict[str, model.Option] = {each.name.text: each for each in values}
    if card.name.text not in listed_ranks(rules):
        found["copies"] = model.Option(card.name, None, 1, 0, limits.CARDS, ())
    return {f"{card.name.text}.{key}": option for key, option in found.items()}


def listed_ranks(rules: model.RuleFile) -> set[str]:
    """The ranks whose cards come from `ranks` and `deck`, whatever `cards` says of them."""
    return {
        rank.text for ranks in (rules.ranks, *(g.ranks for g in rules.deck)) for rank in ranks or ()
    }


def fitted(option: model.Option, given: object) -> OptionValue | None:
    text = str(given).strip()
    if option.choices:
        choices = [choice.text for choice in option.choices]
        alike = (choice for choice in choices if choice.casefold() == text.casefold())
        return text if text in choices else next(alike, None)
    if isinstance(option.default, bool):
        return _TRUTHS.get(text.casefold())
    number, (low, high) = _whole_number(given), model.int_bounds(option.minimum, option.maximum)
    return number if number is not None and low <= number <= high else None


def allowed_values(option: model.Option) -> str:
    if option.choices:
        return "one of " + ", ".join(choice.text for choice in option.choices)
    if isinstance(option.default, bool):
        return "true or false"
    if option.minimum is None and option.maximum is None:
        return "a whole number"
    return "a whole number from {} to {}".format(*model.int_bounds(option.minimum, option.maximum))
