"""Resolves names, `.attribute` and `[index]`."""

from dataclasses import replace

from rulekit.check import build
from rulekit.check.context import Context, Mention
from rulekit.check.expressions import attributes, builtins, calls, completion, places, typecheck
from rulekit.check.expressions.card_words import card_word, colour_of
from rulekit.check.expressions.convert import as_int, as_list, mismatch, unless_none
from rulekit.check.expressions.places import Place
from rulekit.check.values import Reported, Scope, TypedExpr, in_words, quoted, sound
from rulekit.diagnostics import Span, did_you_mean, nearest
from rulekit.program import expr as e
from rulekit.program.board import SUIT_SYMBOLS, VarFamily
from rulekit.program.card_vars import CardVarFamily
from rulekit.program.types import NONE, Kind
from rulekit.syntax import model
from rulekit.syntax.expr import ast

_LABEL_KINDS = (Kind.RANK, Kind.SUIT, Kind.CHOICE, Kind.FACE)
_CARD_PARTS = (Kind.RANK, Kind.SUIT)
_DECLARING: tuple[str, ...] = (
    "options",
    "zones",
    "vars",
    "define",
    "rules",
    "ranks",
    "suits",
    "deck",
)
_DECLARING += ("attributes", "cards")
_WHOSE = {
    **dict.fromkeys(
        ("owner", "player", "controller", "holder"),
        "only zones have owners: choose the player first, as in `player: players` and "
        "`card: player.ZONE`; in an effect with `arrives_in`, read `player` or `source_owner`",
    ),
    **dict.fromkeys(
        ("zone", "source", "location"),
        "choose the zone first or, in an effect with `arrives_in`, read `zone` or `source`",
    ),
}
_EXPECTED_ELSEWHERE = {
    **dict.fromkeys(
        ("source", "source_owner"),
        "only an effect with `arrives_in` can read that; pass it on as an argument",
    ),
    **dict.fromkeys(
        ("everyone", "everybody", "anyone", "anybody", "opponents"),
        "write `players`, or `others` for all but `me`",
    ),
    "turn": "`turns` counts the turns that have ended; `skip`, alone, makes a player miss one",
    "unchanged": "only what is inherited can be `unchanged`: check how its name is spelt",
    "asker": "in an answer, `mover` is the player whose turn it is",
    **dict.fromkeys(("my", "self", "I", "current"), "the mover is `me`"),
    **dict.fromkeys(("reverse", "skip", "redeal"), "that is a step: write one step a line"),
    **dict.fromkeys(("previous", "prev"), "the seat before yours is `left_of(me, -direction)`"),
    "player": "`player` is only given in `sits_out`, the ending and `restock`; the mover is `me`",
    **dict.fromkeys(
        ("deal_moves", "deal_turns", "deal_number"),
        "only a measure can read that; pass it to a definition as an argument",
    ),
}


def resolve(
    ctx: Context, node: ast.Expr, scope: Scope, expected: Kind | None = None
) -> TypedExpr | Place:
    """A zone or var stays a `Place`, so that it can take more subscripts or be set."""
    match node:
        case ast.Name():
            return _name(ctx, node, scope, expected)
        case ast.Attribute():
            return _attribute(ctx, node, typecheck.check(ctx, node.subject, scope))
        case ast.Index():
            return _index(ctx, node, scope)
    return typecheck.check(ctx, node, scope, expected)


def read(ctx: Context, found: TypedExpr | Place) -> TypedExpr:
    return places.read(ctx, found) if isinstance(found, Place) else found


def is_label(ctx: Context, node: ast.Expr) -> bool:
    return isinstance(node, ast.Name | ast.Quoted) and any(
        node.text in ctx.labels.get(kind, ()) for kind in _LABEL_KINDS
    )


def _label(ctx: Context, text: str, span: Span, *kinds: Kind | None) -> TypedExpr | None:
    for kind in kinds:
        kind = Kind.FACE if kind is Kind.CARD else kind
        if kind and (number := ctx.labels.get(kind, {}).get(text)) is not None:
            ctx.mentions[span] = Mention(f"{text}: {in_words(kind)}", None, None)
            labels = frozenset({number}) if kind is Kind.CHOICE else None
            return TypedExpr(build.const(kind, number), span, labels=labels)
    return None


def quoted_label(ctx: Context, node: ast.Quoted, expected: Kind | None) -> TypedExpr:
    if label := _label(ctx, node.text, node.span, expected, *_LABEL_KINDS):
        return label
    if ctx.damaged(*_DECLARING):
        raise Reported
    hint = did_you_mean(node.text, (t for kind in _LABEL_KINDS for t in ctx.labels.get(kind, ())))
    if node.text in ctx.names:
        hint = "leave out the quotes"
    message = f"there is no rank, suit, card or choice called `{node.text}`"
    raise ctx.mistake("unknown-name", message, node.span, hint)


def _name(ctx: Context, node: ast.Name, scope: Scope, expected: Kind | None) -> TypedExpr | Place:
    if binding := scope.get(node.text):
        if binding.reads:
            ctx.reads.include(binding.reads)
        summary = f"{node.text}: {in_words(binding.value.type)}"
        ctx.mentions[node.span] = Mention(summary, None, binding.declared)
        return binding.value.at(node.span)
    if label := _label(ctx, node.text, node.span, expected):
        return label
    match ctx.names.get(node.text):
        case model.Option() as option:
            return _option(ctx, node, option)
        case model.Zone() | model.Var() as entry:
            return places.named(ctx, node, entry)
        case model.Definition() | model.RuleTable() as function:
            return calls.inline(ctx, function, node, [], node.span)
    if label := _label(ctx, node.text, node.span, *_LABEL_KINDS):
        return label
    if builtin := builtins.NAMES.get(node.text):
        ctx.mentions[node.span] = builtin.mention
        return builtin.check(ctx, node.span)
    if node.text == completion.CURSOR:
        ctx.mentions[node.span] = completion.for_name(ctx, scope, expected)
    raise _unknown(ctx, node, scope, expected)


def _option(ctx: Context, node: ast.Name, option: model.Option) -> TypedExpr:
    setting = ctx.options.get(node.text)
    ctx.mention(node, option, f"option {node.text}, by default {str(option.default).lower()}")
    if setting is None:
        raise Reported
    if isinstance(setting, bool):
        return TypedExpr(build.const(Kind.BOOL, setting), node.span)
    if isinstance(setting, int):
        return TypedExpr(build.number(setting), node.span, labels=frozenset({setting}))
    choices = ctx.choices
    labels = frozenset(choices[choice.text] for choice in option.choices)
    return TypedExpr(build.const(Kind.CHOICE, choices[setting]), node.span, labels=labels)


def _unknown(ctx: Context, node: ast.Name, scope: Scope, expected: Kind | None) -> Reported:
    if ctx.damaged(*_DECLARING):
        return Reported()
    text = node.text
    wanted = ctx.labels.get(expected, {}) if expected else {}
    # `jack` is written `J`.
    initial = text[0].upper() if expected is Kind.RANK and text[0].upper() in wanted else None
    what, hint = "zone, var or definition", None
    if text in ctx.unchosen and not ctx.frames:
        hint = f"`{text}` is not chosen yet: a condition on it goes under `require`"
    elif face := _face_by_symbol(ctx, text):
        hint = f"did you mean `{face}`?"
    elif text in ctx.functions or text in builtins.FUNCTIONS:
        hint = f"`{text}` is a function: write `{text}(...)`"
    elif text in ctx.attributes:
        hint = f"`{text}` is an attribute: say whose, as in `card.{text}`"
    elif text in ctx.procedures:
        hint = f"`{text}` is a procedure: the step is `run {text}`"
    elif text in ctx.answers:
        hint = f"`{text}` is an answer: the step is `ask PLAYERS to {text}`"
    elif text in _EXPECTED_ELSEWHERE:
        hint = _EXPECTED_ELSEWHERE[text]
    elif meant := card_word(ctx, text, node.span, expected):
        what, hint = what if expected not in _CARD_PARTS else expected.value, meant
    elif expected and (label := nearest(text, wanted) or initial):
        what, hint = in_words(expected).removeprefix("a "), f"did you mean `{label}`?"
    else:
        hint = _nearest_name(ctx, text, scope, expected) or did_you_mean(text, wanted)
        if hint is None and scope:
            hint = "here you can use " + ", ".join(f"`{name}`" for name in scope)
    return ctx.mistake("unknown-name", f"there is no {what} called `{text}`", node.span, hint)


def _face_by_symbol(ctx: Context, text: str) -> str | None:
    """`QS` for `Q♠`, which is how cards are shown."""
    written = (
        face.text
        for face in ctx.deck.faces
        if face.suit != NONE
        and ctx.deck.ranks[face.rank] == text[:-1]
        and text[-1] in SUIT_SYMBOLS.get(ctx.deck.suits[face.suit].name.casefold(), "")
    )
    return next(written, None)


def _nearest_name(ctx: Context, text: str, scope: Scope, expected: Kind | None) -> str | None:
    kinds = [expected] if expected in (*_CARD_PARTS, Kind.CHOICE) else _LABEL_KINDS
    labels = [label for kind in kinds for label in ctx.labels.get(kind, ())]
    # A name that would only be the next mistake is no help: `burned` for the suit `red`.
    names = [name for name in ctx.names if len(kinds) > 1 or _may_be(ctx, name, expected)]
    # Short labels resemble almost any word: `card` is no misspelling of `AD`.
    alike = [label for label in labels if len(label) > 3 or label.casefold() == text.casefold()]
    built_in = [*builtins.NAMES, "true", "false"] if len(kinds) > 1 else ["ranks", "suits"]
    known = [*alike, *built_in, "none", *names, *scope]
    return f"did you mean `{match}`?" if (match := nearest(text, known)) else None


def _may_be(ctx: Context, name: str, kind: Kind | None) -> bool:
    entry, family = ctx.names[name], ctx.families.get(name)
    if isinstance(entry, model.Option):
        is_number = type(entry.default) is int
        return bool(entry.choices) if kind is Kind.CHOICE else kind is Kind.RANK and is_number
    return family.type.kind is kind if isinstance(family, VarFamily) else family is None


def _attribute(ctx: Context, node: ast.Attribute, subject: TypedExpr) -> TypedExpr | Place:
    if node.name.text == completion.CURSOR:
        ctx.mentions[node.name.span] = completion.for_attribute(ctx, subject)
    sound(subject)
    name, entry = node.name.text, ctx.names.get(node.name.text)
    kind = Kind.CARD if subject.kind is Kind.FACE else subject.kind
    if subject.is_a(Kind.PLAYER, Kind.TEAM) and isinstance(entry, model.Zone | model.Var):
        place = places.named(ctx, node.name, entry)
        if owned := places.owned_by(place, subject, node.span):
            return owned
    if subject.is_a(*attributes.OWNERS) and isinstance(entry, model.Var):
        on_cards = isinstance(ctx.families.get(name), CardVarFamily)
        # One whose declaration has a mistake is in no family, and `named` gives up on it.
        if on_cards or name not in (*ctx.families, *ctx.attributes, "rank", "suit"):
            return places.subscripted(ctx, places.named(ctx, node.name, entry), subject, node.span)
    is_own = kind is Kind.CARD and name.startswith("face_") and name in ctx.attributes
    if (builtin := builtins.ATTRIBUTES.get((kind, name))) and not (subject.is_list or is_own):
        ctx.mentions[node.name.span] = builtin.mention
        return builtin.check(ctx, subject, node.span)
    if subject.is_a(*attributes.OWNERS) and (name in ctx.attributes or ctx.damaged("attributes")):
        return attributes.read(ctx, subject, node)
    if ctx.damaged("zones", "vars") and kind in (Kind.PLAYER, Kind.TEAM):
        raise Reported
    if subject.lists_joined:
        raise mismatch(ctx, subject, "a zone")
    message = f"{quoted(subject.span)} is {in_words(subject.type)}, which has no `{name}`"
    raise ctx.mistake("unknown-attribute", message, node.name.span, _instead(ctx, subject, name))


def _instead(ctx: Context, subject: TypedExpr, name: str) -> str | None:
    kind = Kind.CARD if subject.kind is Kind.FACE else subject.kind
    if name in builtins.FUNCTIONS or name in ctx.functions or name in ("length", "count"):
        return f"write `{'size' if name in ('length', 'count') else name}({subject.span.text})`"
    if subject.is_list:
        return "`last(...)` gives a list's last item" if name == "top" else None
    if kind is Kind.CARD and name in ("colour", "color", "red", "black"):
        return colour_of(ctx, subject.span.text)
    if kind is Kind.ZONE and ((Kind.CARD, name) in builtins.ATTRIBUTES or name in ctx.attributes):
        return f"write `.top.{name}` for its top card"
    if family := ctx.families.get(name):
        kinds = [dimension.kind for dimension in family.dimensions]
        if Kind.CARD in kinds:
            return f"`{name}` is per card" + f": write `.top.{name}`" * (kind is Kind.ZONE)
        if kind is Kind.CARD and isinstance(family, VarFamily):
            return f"`{name}` is not declared `per: card`"
        if kind is Kind.PLAYER and Kind.TEAM in kinds:
            return f"`{name}` is per team: write `.team.{name}`"
        if kind in (Kind.PLAYER, Kind.TEAM):
            return f"`{name}` is not declared `per: {kind.value}`"
    if kind is Kind.CARD and name in _WHOSE:
        return _WHOSE[name]
    known = [attribute for owner, attribute in builtins.ATTRIBUTES if owner is kind]
    known += ctx.attributes if kind in attributes.OWNERS else ()
    if kind in (Kind.PLAYER, Kind.TEAM, Kind.CARD):
        known += [f.name for f in ctx.families.values() if places.has_dimension(f, kind)]
    return did_you_mean(name, known)


def _index(ctx: Context, node: ast.Index, scope: Scope) -> TypedExpr | Place:
    try:
        found = resolve(ctx, node.subject, scope)
    except Reported:
        typecheck.check(ctx, node.index, scope)
        raise
    if isinstance(found, Place) and (dimension := found.next_dimension):
        subscript = typecheck.check(ctx, node.index, scope, dimension.kind)
        return places.subscripted(ctx, found, subscript, node.span)
    subject, position = read(ctx, found), typecheck.check(ctx, node.index, scope)
    sound(subject)
    if not subject.is_list and subject.kind is not Kind.ZONE:
        raise mismatch(ctx, subject, "a list or zone")
    return item_at(ctx, subject, as_int(ctx, position), node.span)


def item_at(ctx: Context, subject: TypedExpr, index: e.Expr, span: Span) -> TypedExpr:
    if subject.is_list:
        return subject.with_expr(build.item_at(subject.expr, index)).at(span)
    card = unless_none(ctx, subject, lambda zone: build.item_at(as_list(ctx, zone).expr, index))
    on_top = index == build.number(-1)
    faces = subject.sight.top if on_top else subject.sight.faces
    return TypedExpr(card, span, replace(subject.sight, faces=faces, holder=card))
