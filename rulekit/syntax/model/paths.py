"""The entries of a rule file by their paths of keys, and the names that a rulebook calls them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rulekit.diagnostics import Span
from rulekit.syntax import model
from rulekit.syntax.expr import ast

Path = tuple[str, ...]

PHASE_KEYS = ("first", "enter", "turn_start", "sits_out")
ENDING_KEYS = ("when", "score", "winner")


class Entry(NamedTuple):
    """`code` has its expressions and steps, without those of the entries inside it."""

    span: Span
    about: str | None
    code: tuple[object, ...]


def entries(rules: model.RuleFile) -> dict[Path, Entry]:
    """Whatever a rulebook may describe, such as `("phases", "play", "actions", "flip")`."""
    return dict(_entries(rules))


@lru_cache(maxsize=1024)
def spellings(path: Path) -> Sequence[Path]:
    """The whole path first and the shortest last. The section, `actions`, `exits` and `require`
    may be left out."""
    short = path[:2] + path[3::2] if path[0] in ("phases", "answers") and len(path) > 3 else path
    return [path] if path[0] == "ending" or len(path) == 1 else [path, short, path[1:], short[1:]]


def is_named(path: Path, name: str) -> bool:
    """Whether `name` is that of the entry, or of something that holds it."""
    words = tuple(name.split("."))
    return any(spelt[: len(words)] == words for spelt in spellings(path))


def _named(holder: Path, entry: model.NamedEntry, *code: object) -> tuple[Path, Entry]:
    return (*holder, entry.name.text), Entry(entry.name.span, entry.about, code)


def _keys(
    holder: Path, owner: object, keys: Sequence[str], span: Span
) -> Iterator[tuple[Path, Entry]]:
    for key in keys:
        if code := getattr(owner, key):
            yield (*holder, key), Entry(span, None, (code,))


def _action(holder: Path, action: model.Action) -> Iterator[tuple[Path, Entry]]:
    yield _named(holder, action, action.when, action.choose, action.body, action.last_resort)
    for check in action.require:
        yield _named((*holder, action.name.text, "require"), check, check.value)


def _entries(rules: model.RuleFile) -> Iterator[tuple[Path, Entry]]:
    yield from _keys((), rules, ("ranks", "suits", "teams"), rules.span)
    yield from (_named(("options",), option) for option in rules.options)
    yield from (_named(("deck",), group, group.copies) for group in rules.deck)
    if deal := rules.deal:
        yield ("deal",), Entry(deal.span, deal.about, (deal.each_player, deal.table))
    yield from (_named(("zones",), zone, zone.restock) for zone in rules.zones)
    yield from (_named(("vars",), var, var.start) for var in rules.vars)
    for phase in rules.phases:
        path = ("phases", phase.name.text)
        yield _named(("phases",), phase)
        yield from _keys(path, phase, PHASE_KEYS, phase.name.span)
        for action in phase.actions:
            yield from _action((*path, "actions"), action)
        yield from (_named((*path, "exits"), exit_, exit_.when) for exit_ in phase.exits)
    for answer in rules.answers:
        yield from _action(("answers",), answer)
    for table in rules.rules:
        yield _named(("rules",), table)
        yield from (_named(("rules", table.name.text), r, r.when, r.value) for r in table.rows)
    yield from (_named(("effects",), each, each.when, each.body) for each in rules.effects)
    yield from (_named(("define",), each, each.value) for each in rules.define)
    yield from (_named(("procedures",), each, each.body) for each in rules.procedures)
    if ending := rules.ending:
        yield ("ending",), Entry(ending.span, ending.about, ())
        yield from _keys(("ending",), ending, ENDING_KEYS, ending.span)


def constants(paragraph: model.Paragraph) -> list[ast.Expr]:
    """What stands in braces in it."""
    templates = filter(None, (paragraph.text, *paragraph.items))
    return [part for each in templates for part in each.parts if not isinstance(part, str)]
