"""Reads the sections that set a game up: players, options, cards, zones, the deal and vars."""

import re
from collections.abc import Iterator
from typing import Any

from rulekit import limits
from rulekit.diagnostics import Note, did_you_mean
from rulekit.syntax import model
from rulekit.syntax.expr import ast
from rulekit.syntax.model.fields import Fields, label
from rulekit.syntax.model.names import usable_name
from rulekit.syntax.yaml.tree import (
    Broken,
    MappingNode,
    ScalarNode,
    SequenceNode,
    listed,
    shortened,
)


def players(fields: Fields) -> model.Players | None:
    fields.need("min", "write `players: 4` or `players: {min: 2, max: 5}`")
    fields.need("max", "write `players: 4` or `players: {min: 2, max: 5}`")
    low, high, usual = (fields.integer(key) for key in ("min", "max", "default"))
    if low is None or high is None:
        return None
    if high > limits.PLAYERS:
        message = f"a game may have at most {limits.PLAYERS} players"
        fields.diagnostics.error("too-many-players", message, fields.pairs["max"].value.span)
        return None
    if not _is_in_range(fields, low, high, None):
        return None
    if usual is None or not _is_in_range(fields, low, high, usual):
        usual = low
    return model.Players(fields.key.span, low, high, usual)


def _is_in_range(fields: Fields, low: int, high: int, default: int | None) -> bool:
    if low > high:
        key, bound, message = "min", "max", f"`min` is {low}, which is more than `max`, {high}"
    elif default is not None and not low <= default <= high:
        key, bound = "default", "min" if default < low else "max"
        message = f"the default must be from {low} to {high}, not {default}"
    else:
        return True
    span, other = (fields.pairs.get(k, fields.pairs[key]).value.span for k in (key, bound))
    is_near = other.source is span.source and other.line == span.line
    notes = () if is_near else (Note(f"`{bound}` is set here", other),)
    fields.diagnostics.error("out-of-range", message, span, None, notes)
    return False


def options(section: Fields) -> Iterator[model.Option]:
    for entry in section.entries():
        if name := usable_name(entry, "an option"):
            entry.need("default", "give the value to use when none is chosen")
            choices = entry.names("choices")
            low, high = entry.integer("min"), entry.integer("max")
            default = default_value(entry, choices, "option")
            yield model.Option(name, entry.about, default, low, high, choices)


def default_value(
    entry: Fields, choices: tuple[ast.Name, ...], sort: str
) -> bool | int | str | None:
    """Of an option or an attribute. Only an option's number needs bounds."""
    if isinstance(node := entry.node("default"), SequenceNode | MappingNode):
        message = "`default` is one value"
        entry.diagnostics.error("wrong-shape", message, node.span, "for steps, add `type: steps`")
    default = entry.scalar("default", "a value")
    if default is None or any(isinstance(pair.value, Broken) for pair in entry.pairs.values()):
        return None
    text, bounds = label(default).text, [key for key in ("min", "max") if key in entry]
    shown, span = shortened(text), default.span
    hint: str | None
    if "choices" in entry and not bounds:
        texts = [choice.text for choice in choices]
        if text in texts:
            return text
        if not texts and listed(entry.node("choices")):
            return None
        message, hint = f"`{shown}` is not one of the `choices`", did_you_mean(text, texts)
    elif "choices" in entry:
        message = f"an {sort} has either `choices` or `min` and `max`"
        span, hint = entry.pairs[bounds[0]].key.span, "delete one or the other"
    elif default.integer is not None:
        return _number_default(entry, default.integer, needs_bounds=sort == "option")
    elif bounds:
        message = f"an {sort} with `{bounds[0]}` needs a whole number, not `{shown}`"
        hint = None
    elif default.truth is not None or entry.damaged:
        return default.truth
    else:
        message = f"`{shown}` is not `true`, `false` or a whole number"
        hint = f"for a named value, add `choices: [{shown}, ...]`"
    entry.diagnostics.error("bad-option", message, span, hint)
    return None


def _number_default(entry: Fields, default: int, needs_bounds: bool) -> int | None:
    low, high = entry.integer("min"), entry.integer("max")
    if not needs_bounds:
        low, high = model.int_bounds(low, high)
    if low is None or high is None:
        entry.need("min" if low is None else "max", "a number option has `min` and `max`")
        return None
    for key, bound in (("min", low), ("max", high)):
        if abs(bound) > limits.MAX_INT:
            message = f"`{key}` must be from {limits.MIN_INT:,} to {limits.MAX_INT:,}"
            entry.diagnostics.error("out-of-range", message, entry.pairs[key].value.span)
            return None
    return default if _is_in_range(entry, low, high, default) else None


def ranks(fields: Fields) -> tuple[ast.Name, ...]:
    found = fields.names("ranks")
    for rank in found:
        if re.fullmatch(r"[0-9]+ ?\.\. ?[0-9]+", rank.text):
            message = f"`{shortened(rank.text)}` would be one rank, not a range of them"
            fields.diagnostics.error("needs-brackets", message, rank.span, "list every rank")
            fields.lose()
    return found


def suits(top: Fields) -> Iterator[model.Suit]:
    node = top.node("suits")
    if isinstance(node, ScalarNode):
        yield from (model.Suit(name, None) for name in suit_names(top))
        return
    for item in listed(node):
        suit = Fields(top.context, "suits", ScalarNode(item.span, "a suit"), item)
        if not isinstance(item, MappingNode):
            if scalar := top.scalar("suits", "a name", item):
                yield model.Suit(label(scalar), None)
            else:
                suit.lose()
        elif "name" not in suit and "letter" not in suit:
            for name, pair in item.pairs.items():
                yield model.Suit(label(pair.key), suit.name(name))
        else:
            yield from _suit_with_keys(suit)


def _suit_with_keys(suit: Fields) -> Iterator[model.Suit]:
    for key, pair in suit.pairs.items():
        if key not in ("name", "letter", "about"):
            message = f"`{shortened(key)}` is not a key of a suit"
            hint = did_you_mean(key, ("name", "letter"))
            suit.diagnostics.error("unknown-key", message, pair.key.span, hint)
            suit.damaged = True
    suit.need("name", "write `{name: coins, letter: D}`")
    if suit.damaged or "name" not in suit:
        suit.lose()
    if name := suit.name("name"):
        yield model.Suit(name, suit.name("letter"))


def suit_names(fields: Fields) -> tuple[ast.Name, ...]:
    names = fields.names("suits")
    is_none = len(names) == 1 and names[0].text.lower() == "none"
    return () if is_none else names


def deck(section: Fields) -> Iterator[model.DeckGroup]:
    for entry in section.entries():
        if entry.damaged:
            entry.lose()
        yield model.DeckGroup(
            label(entry.key),
            entry.about,
            ranks(entry) if "ranks" in entry else None,
            suit_names(entry) if "suits" in entry else None,
            entry.expression("copies"),
        )


def one_of(entry: Fields, key: str) -> Any:
    """A word that the schema has found among its choices."""
    return entry.text(key)


def _per(entry: Fields) -> tuple[ast.Expr, ...]:
    if entry.damaged and "per" not in entry:
        return (ast.Invalid(entry.key.span),)
    return entry.expressions("per")


def zones(section: Fields) -> Iterator[model.Zone]:
    for entry in section.entries():
        if name := usable_name(entry, "a zone"):
            entry.need("seen_by", "say who sees its cards: `all`, `owner`, `team` or `nobody`")
            yield model.Zone(
                name,
                entry.about,
                one_of(entry, "seen_by") or "all",
                one_of(entry, "top_seen_by") or ("all" if "top_seen_by" in entry else None),
                _per(entry),
                bool(entry.truth("sorted")),
                entry.expression("restock"),
                one_of(entry, "layout"),
                entry.name("lies_on"),
                entry.expression("shows"),
            )


def deal(fields: Fields) -> model.Deal:
    def counts(key: str) -> tuple[model.DealCount, ...]:
        return tuple(
            model.DealCount(label(entry.key), entry.needed_expression("is", "say how many cards"))
            for entry in fields.child(key).entries()
        )

    fields.need("from", "name the zone that holds the shuffled deck")
    source = fields.name("from")
    return model.Deal(fields.key.span, fields.about, source, counts("each_player"), counts("table"))


def variables(section: Fields) -> Iterator[model.Var]:
    for entry in section.entries():
        name = usable_name(entry, "a var")
        if name is None:
            continue
        listing = entry.names("type")
        kind = (
            listing if isinstance(entry.node("type"), SequenceNode) else next(iter(listing), None)
        )
        is_bool = kind is None or (isinstance(kind, ast.Name) and kind.text == "bool")
        node = entry.node("start")
        is_truth = is_bool and isinstance(node, ScalarNode) and node.truth is not None
        start = entry.expression("start", is_condition=is_truth)
        if (entry.damaged and start is None) or (listed(entry.node("type")) and not listing):
            start = ast.Invalid(name.span)
        yield model.Var(
            name,
            entry.about,
            start,
            kind,
            _per(entry),
            one_of(entry, "seen_by") or "all",
            entry.expression("min"),
            entry.expression("max"),
            one_of(entry, "layout") == "aside",
            bool(entry.truth("keep")),
        )
