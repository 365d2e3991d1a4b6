"""Builds the deck from `ranks`, `suits` and the groups of `deck`."""

from collections import Counter
from collections.abc import Iterator

from rulekit import limits
from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.declarations.attributes import declare_attributes
from rulekit.check.declarations.namespaces import check_label, distinct
from rulekit.check.declarations.settings import listed_ranks
from rulekit.check.expressions import typecheck
from rulekit.check.values import Binding, Reported, TypedExpr
from rulekit.diagnostics import Note, Span, did_you_mean, nearest
from rulekit.program.board import Deck, Face, Suit
from rulekit.program.types import NONE, Kind
from rulekit.syntax import model
from rulekit.syntax.expr import ast


def declare_ranks_and_suits(ctx: Context) -> None:
    ranks = distinct(ctx, ctx.rules.ranks, "a rank")
    for group in ctx.rules.deck:
        for text, name in distinct(ctx, group.ranks or (), "a rank").items():
            twin = None if text in ranks else nearest(text, ranks)
            if twin and twin.casefold() == text.casefold():
                message = f"there is no rank called `{text}`"
                ctx.diagnostics.error("unknown-rank", message, name.span, f"did you mean `{twin}`?")
            else:
                ranks.setdefault(text, name)
            if len(ranks) > limits.FACES:
                raise _too_many_faces(ctx, name.span)
    ranks |= {card.name.text: card.name for card in ctx.rules.cards if card.name.text not in ranks}
    suits = distinct(ctx, (suit.name for suit in ctx.rules.suits), "a suit")
    for kind, labels in ((Kind.RANK, ranks), (Kind.SUIT, suits)):
        if len(labels) > limits.FACES:
            raise _too_many_faces(ctx, list(labels.values())[limits.FACES].span)
        for name in labels.values():
            check_label(ctx, name)
        ctx.labels[kind] = {text: number for number, text in enumerate(labels)}


def _too_many_faces(ctx: Context, span: Span) -> Exception:
    return ctx.too_large(f"a deck may have at most {limits.FACES} different cards", span)


def _suits(ctx: Context) -> tuple[Suit, ...]:
    suits: dict[str, Suit] = {}
    owners: dict[str, ast.Name] = {}
    for suit in ctx.rules.suits:
        name, letter = suit.name, suit.letter.text if suit.letter else suit.name.text[:1].upper()
        if suit.letter:
            check_label(ctx, suit.letter)
        if (owner := owners.setdefault(letter.casefold(), name)).text != name.text:
            ctx.diagnostics.error(
                "clashing-cards",
                f"`{owner.text}` and `{name.text}` would both be written `{letter}`",
                (suit.letter or name).span,
                f"give one another letter: `{{name: {name.text}, letter: X}}`",
                (Note("the other suit", owner.span),),
            )
        suits.setdefault(name.text, Suit(name.text, letter))
    return tuple(suits.values())


def _members(ctx: Context, group: model.DeckGroup) -> Iterator[tuple[int, int]]:
    ranks, suits = ctx.labels[Kind.RANK], ctx.labels[Kind.SUIT]
    chosen = list(suits.values())
    if group.suits is not None:
        chosen = []
        for text, name in distinct(ctx, group.suits, "a suit").items():
            if text not in suits and not ctx.damaged("suits"):
                message, hint = f"there is no suit called `{text}`", did_you_mean(text, suits)
                ctx.diagnostics.error("unknown-suit", message, name.span, hint)
            chosen += [suits[text]] if text in suits else []
    written = ctx.rules.ranks if group.ranks is None else group.ranks
    for rank in dict.fromkeys(ranks[name.text] for name in written if name.text in ranks):
        yield from ((rank, suit) for suit in chosen or [NONE])


def _copies(ctx: Context, group: model.DeckGroup, rank: int, suit: int) -> int:
    if group.copies is None:
        return 1
    span = group.copies.span
    scope = {
        "rank": Binding(TypedExpr(build.const(Kind.RANK, rank), span), None),
        "suit": Binding(TypedExpr(build.const(Kind.SUIT, suit), span), None),
    }
    try:
        return typecheck.constant_int(ctx, group.copies, "`copies`", 0, limits.MAX_INT, scope)
    except Reported:
        return 1


def _groups_of_cards(ctx: Context) -> Iterator[model.DeckGroup]:
    """A group for each entry of `cards` that is a new rank."""
    listed = listed_ranks(ctx.rules)
    for card in ctx.rules.cards:
        name, copies = card.name, card.copies
        if name.text not in listed:
            if (count := ctx.options.get(f"{name.text}.copies")) is not None:
                copies = ast.Number(name.span, int(count))
            _warn_if_misspelt(ctx, card, listed)
            yield model.DeckGroup(name, None, (name,), card.suits or (), copies)
        elif given := copies or next(iter(card.suits or ()), None):
            message = (
                f"`ranks` or `deck` has `{name.text}` already, so this only gives it attributes"
            )
            ctx.diagnostics.error("misplaced", message, given.span, "change its cards under `deck`")


def _warn_if_misspelt(ctx: Context, card: model.Card, listed: set[str]) -> None:
    """A slip in the name of a card that was to be changed would add one."""
    source = ctx.rules.span.source
    if card.title or card.text or card.copies or card.suits or card.name.span.source is not source:
        return
    inherited = [c.name.text for c in ctx.rules.cards if c.name.span.source is not source]
    if meant := nearest(card.name.text, [*sorted(listed), *inherited]):
        message = f"this adds a card called `{card.name.text}` to the deck"
        hint = f"did you mean `{meant}`? If it is new, give it a `title` or `copies`"
        ctx.diagnostics.warning("new-card", message, card.name.span, hint)


def build_deck(ctx: Context) -> None:
    rules, mistakes = ctx.rules, _error_count(ctx)
    ranks, suits = tuple(ctx.labels[Kind.RANK]), _suits(ctx)
    anchor = rules.ranks[0] if rules.ranks else ast.Name(rules.span, "")
    groups = rules.deck or (model.DeckGroup(anchor, None, None, None, None),)
    groups += tuple(_groups_of_cards(ctx))
    copies: Counter[tuple[int, int]] = Counter()
    for group in groups:
        for rank, suit in _members(ctx, group):
            copies[rank, suit] += _copies(ctx, group, rank, suit)
            if len(copies) > limits.FACES:
                raise _too_many_faces(ctx, group.name.span)
        if copies.total() > limits.CARDS:
            message = f"a deck may have at most {limits.CARDS:,} cards, not {copies.total():,}"
            raise ctx.too_large(message, (group.copies or group.name).span)
    faces = tuple(
        Face(ranks[rank] + ("" if suit == NONE else suits[suit].letter), rank, suit)
        for rank, suit in sorted(copies)
    )
    cards = tuple(n for n, face in enumerate(faces) for _ in range(copies[face.rank, face.suit]))
    ctx.deck = Deck(ranks, suits, faces, cards, declare_attributes(ctx))
    ctx.labels[Kind.FACE] = {face.text: number for number, face in enumerate(faces)}

    def is_sound() -> bool:
        return _error_count(ctx) == mistakes and not ctx.damaged("ranks", "suits", "deck", "cards")

    if is_sound():
        _check_faces(ctx, groups[-1].name.span)
    ctx.deck_is_sound = is_sound()


def _error_count(ctx: Context) -> int:
    return sum(found.severity == "error" for found in ctx.diagnostics)


def _check_faces(ctx: Context, span: Span) -> None:
    written = Counter(face.text.casefold() for face in ctx.deck.faces)
    for face in ctx.deck.faces:
        if written[face.text.casefold()] > 1:
            message = f"two different cards would both be written `{face.text}`"
            ctx.diagnostics.error("clashing-cards", message, span, "rename a rank or a letter")
    if not ctx.deck.cards:
        ctx.diagnostics.error("empty-deck", "the deck has no cards", span)
