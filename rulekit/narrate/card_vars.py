"""Words for the vars on a card, and sentences about their changes."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from rulekit.engine.events import CardChanged
from rulekit.narrate import english
from rulekit.narrate.lines import Line, Phrase, joined, phrase, sentence
from rulekit.narrate.wording import Wording
from rulekit.program.card_vars import Column
from rulekit.program.types import Kind


def counters(values: Mapping[str, object], wording: Wording) -> Phrase:
    """ "tired, wounds 2, ruled out 1 4". Bookkeeping is left out, so it may be empty."""
    columns = [c for c in wording.program.card_vars.columns if c.name in values]
    told = []
    for family, group in groupby(columns, lambda column: column.family):
        entries = [(_which(each, wording), values[each.name]) for each in group]
        name = english.words(family.name)
        if family.aside:
            continue
        if family.type.kind is not Kind.BOOL:
            told += [
                _spaced(phrase(name), which, wording.value(family.type.kind, _text(value)))
                for which, value in entries
            ]
        else:
            name = f"not {name}" if family.start else name
            told.append(_spaced(phrase(name), *(which for which, _ in entries)))
    return joined(told, ", ")


def tell_card_changes(changes: Sequence[CardChanged], wording: Wording) -> list[Line]:
    """One sentence for the cards of a zone that get the same value."""
    columns = {column.name: column for column in wording.program.card_vars.columns}
    alike: dict[tuple[str, str, object], list[str | None]] = {}
    for change in changes:
        if not columns[change.var].family.aside:
            alike.setdefault((change.zone, change.var, change.value), []).append(change.card)
    lines = []
    for (zone, var, value), cards in alike.items():
        column = columns[var]
        kind = column.family.type.kind
        name = _spaced(phrase(english.words(column.family.name)), _which(column, wording))
        if kind is Kind.BOOL:
            news = phrase("now " if value else "no longer ", name)
        else:
            news = phrase(name, " now ", wording.value(kind, _text(value)))
        where = wording.zone(wording.zones[zone])
        lines.append(sentence("detail", wording.cards(cards), " in ", where, ": ", news))
    return lines


def _text(value: object) -> str:
    return "none" if value is None else str(value)


def _which(column: Column, wording: Wording) -> Phrase:
    pairs = zip(column.family.dimensions[1:], column.name.split(".")[1:], strict=True)
    return _spaced(*(wording.value(dimension.kind, text) for dimension, text in pairs))


def _spaced(*parts: Phrase) -> Phrase:
    return joined(filter(None, parts), " ")
