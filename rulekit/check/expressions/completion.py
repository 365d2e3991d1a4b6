"""Completion candidates. An editor inserts `CURSOR` in the text and then checks the rules."""

from collections.abc import Iterator

from rulekit.check.context import Candidate, Context, Mention
from rulekit.check.expressions import attributes, builtins, calls, places
from rulekit.check.values import Scope, TypedExpr, in_words
from rulekit.diagnostics import Span
from rulekit.program.types import Kind
from rulekit.syntax import model

CURSOR = "_at_the_cursor_"

_STATEFUL = ("me", "mover", "others", "next", "turns", "direction", "next_after")


def for_name(ctx: Context, scope: Scope, expected: Kind | None) -> Mention:
    """The names in scope, likeliest first. A shadowed name comes after the one that shadows it."""
    expected = Kind.FACE if expected is Kind.CARD else expected
    found = [
        Candidate(name, "local", Mention(_typed(name, binding.value), None, binding.declared))
        for name, binding in reversed(list(scope.items()))
    ]
    found += _labels(ctx, expected)
    for entry in (*reversed(ctx.names.values()), *reversed(ctx.functions.values())):
        if not (ctx.constant_only and isinstance(entry, model.Zone | model.Var)):
            found.append(_declared(entry))
    offered = [Candidate(n, "builtin", b.mention) for n, b in builtins.NAMES.items()]
    offered += [Candidate(n, "function", b.mention) for n, b in builtins.FUNCTIONS.items()]
    found += [c for c in offered if not (ctx.constant_only and c.name in _STATEFUL)]
    for kind in (Kind.SUIT, Kind.CHOICE, Kind.RANK, Kind.FACE):
        found += _labels(ctx, kind) if kind is not expected else ()
    return Mention(CURSOR, None, None, tuple(found))


def for_attribute(ctx: Context, subject: TypedExpr) -> Mention:
    """Every attribute there is, if the subject's type is not known."""
    kinds = [Kind.CARD if subject.kind is Kind.FACE else subject.kind]
    kinds = list(Kind) if subject.broken else [] if subject.is_list else kinds
    owners = [kind for kind in kinds if kind in (Kind.PLAYER, Kind.TEAM, Kind.CARD)]
    found = [
        _declared(ctx.names[name])
        for name, family in ctx.families.items()
        if any(places.has_dimension(family, kind) for kind in owners)
    ]
    found += [
        Candidate(name, "attribute", builtin.mention)
        for (kind, name), builtin in builtins.ATTRIBUTES.items()
        if kind in kinds
    ]
    for each in ctx.rules.attributes if {*kinds} & {*attributes.OWNERS} else ():
        mention = Mention(attributes.summary(each), each.about, each.name.span)
        found.append(Candidate(each.name.text, "attribute", mention))
    return Mention(CURSOR, None, None, tuple(found))


def _typed(name: str, value: TypedExpr) -> str:
    return name if value.broken else f"{name}: {in_words(value.type)}"


def _declared(entry: model.NamedEntry) -> Candidate:
    name = entry.name
    sort, summary = "option", f"option {name.text}"
    if isinstance(entry, model.Zone | model.Var):
        sort, summary = "zone" if isinstance(entry, model.Zone) else "var", places.summary(entry)
    elif isinstance(entry, model.Definition | model.RuleTable):
        sort = "function" if entry.parameters else "definition"
        summary = calls.signature(name, entry.parameters)
    return Candidate(name.text, sort, Mention(summary, entry.about, name.span))


def _labels(ctx: Context, kind: Kind | None) -> Iterator[Candidate]:
    rules = ctx.rules
    names = [*rules.ranks, *(suit.name for suit in rules.suits)]
    names += [rank for group in rules.deck for rank in group.ranks or ()]
    names += [card.name for card in rules.cards]
    names += [choice for each in (*rules.options, *rules.attributes) for choice in each.choices]
    names += [choice for var in rules.vars if isinstance(var.type, tuple) for choice in var.type]
    declared: dict[str, Span] = {name.text: name.span for name in reversed(names)}
    if kind:
        for text in ctx.labels.get(kind, ()):
            mention = Mention(f"{text}: {in_words(kind)}", None, declared.get(text))
            yield Candidate(text, "label", mention)
