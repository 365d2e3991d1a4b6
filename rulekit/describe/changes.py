"""What a variant changes in its base."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace

from rulekit.check import check_rules
from rulekit.describe.document import Block, DocumentTable, Heading, InlineCode, Line, Paragraph
from rulekit.describe.wording import about, code, setting
from rulekit.diagnostics import Diagnostics, Span
from rulekit.game import Game
from rulekit.syntax import Bundle, model, parse
from rulekit.syntax.expr import ast

# What a rulebook leaves out cannot be a difference in it.
_HINTS = ("layout", "aside", "lies_on", "shows", "score_name", "starts_deal", "confirm")
_UNSEEN = ("about", "refusal", "advice", "say", "payoff", "text", *_HINTS)
_NESTED = ("rows", "actions", "exits")

Part = tuple[str, str]


def files_of(bundle: Bundle, lineage: frozenset[int]) -> Bundle:
    """The bundle of one file and its ancestors."""
    kept = sorted(lineage)
    files = [bundle.files[number] for number in kept]
    return Bundle(tuple(replace(f, parents=tuple(map(kept.index, f.parents))) for f in files))


def base_of(bundle: Bundle) -> model.RuleFile | None:
    """The first ancestor that is a whole game, and not just a shared part."""
    for index, ancestors in enumerate(bundle.lineages()[:-1]):
        diagnostics = Diagnostics()
        if (
            rules := parse(files_of(bundle, ancestors | {index}), diagnostics)
        ) and not diagnostics.has_errors:
            check_rules(rules, diagnostics)
            if not diagnostics.has_errors:
                return rules
    return None


def _parts(rules: model.RuleFile) -> dict[Part, object]:
    parts: dict[Part, object] = {
        (key, ""): getattr(rules, key)
        for key in ("players", "teams", "ranks", "suits", "deal", "ending")
        if getattr(rules, key)
    }
    sections: list[tuple[str, Sequence[model.NamedEntry]]] = [
        ("option", rules.options),
        ("cards", rules.deck),
        ("zone", rules.zones),
        ("var", rules.vars),
        *((f"rule of {table.name.text}", table.rows) for table in rules.rules),
        ("effect", rules.effects),
        ("answer", rules.answers),
        ("phase", rules.phases),
        *((f"move in {phase.name.text}", phase.actions) for phase in rules.phases),
        *((f"exit from {phase.name.text}", phase.exits) for phase in rules.phases),
        ("definition", rules.define),
        ("procedure", rules.procedures),
    ]
    return parts | {(what, e.name.text): e for what, entries in sections for e in entries}


def _content(node: object) -> object:
    """A declaration's content without its source positions, for comparison."""
    if isinstance(node, ast.Name | ast.Quoted):
        return node.text
    if isinstance(node, tuple):
        return [_content(item) for item in node if not isinstance(item, ast.Say)]
    if isinstance(node, Span) or not is_dataclass(node):
        return None if isinstance(node, Span) else node
    keys = [f.name for f in fields(node) if f.name not in _UNSEEN + _NESTED]
    return {"": type(node), **{key: _content(getattr(node, key)) for key in keys}}


def _summary(part: object, before: object) -> Line:
    if isinstance(part, model.Players):
        counts = dict.fromkeys((part.minimum, part.maximum))
        return [" to ".join(map(str, counts))]
    if isinstance(part, model.Definition):
        return [code(part.value)]
    if isinstance(part, model.Option) and before:
        return [f"By default {setting(part.default)}. ", *about(part)]
    if isinstance(part, ast.Expr):
        return [code(part)]
    text = getattr(part, "about", None)
    if text and text != getattr(before, "about", None):
        return [text]
    now, then = _content(part), _content(before)
    if isinstance(now, dict) and isinstance(then, dict):
        keys = [{"body": "do", "value": "is"}.get(k, str(k)) for k in now if now[k] != then.get(k)]
        return ["It differs in ", InlineCode(", ".join(keys)), "; see below."]
    return ["See below."]


def changes(game: Game, base: model.RuleFile) -> Iterator[Block]:
    then, now = _parts(base), _parts(game.rules)
    rows: list[list[Line]] = []
    for (what, name), part in now.items():
        before = then.get((what, name))
        if _content(part) != _content(before):
            rows.append(
                [["Changed" if before else "New"], _name(what, name), _summary(part, before)]
            )
    for (what, name), part in then.items():
        if (what, name) not in now:
            said = getattr(part, "about", None) or ""
            was = code(part.value) if isinstance(part, model.Definition) and not said else said
            rows.append([["Removed"], _name(what, name), [was]])
    if rows:
        yield Heading(2, f"What differs from {base.name}")
        if base.about and base.about != game.about:
            yield Paragraph([f"{base.name}: {base.about}"])
        yield DocumentTable(["Change", "Part", "What it says"], rows)


def _name(what: str, name: str) -> Line:
    return [InlineCode(name), f" ({what})"] if name else [what]
