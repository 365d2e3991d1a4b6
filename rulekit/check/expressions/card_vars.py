"""Checks `card.wounds`: which card and column it means, and who can read it."""

from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.expressions import places
from rulekit.check.expressions.convert import present, unless_none
from rulekit.check.values import Reported, SecretRead, TypedExpr, quoted
from rulekit.program import expr as e
from rulekit.program.card_vars import CardVarFamily
from rulekit.program.steps import Audience
from rulekit.program.types import Kind


def refuse_a_face(ctx: Context, family: CardVarFamily, card: TypedExpr) -> Reported:
    message = f"`{family.name}` lies on a card in a zone, but {quoted(card.span)} is only " + (
        "a face" if card.kind is Kind.FACE else "a rank"
    )
    hint = (
        "a literal or a var cannot say which copy it means: take the card from a zone, "
        f"as in `first(c for c in ZONE if ...).{family.name}`"
    )
    return ctx.mistake("only-a-face", message, card.span, hint)


def card_and_column(ctx: Context, place: "places.Place") -> tuple[TypedExpr, e.Expr]:
    """Raises Reported if a subscript is missing."""
    card, *rest = place.subscripts
    if card is None:
        name = place.family.name
        message = f"there is one `{name}` for each card: say which"
        raise ctx.mistake("missing-subscript", message, place.span, f"as in `card.{name}`")
    anywhere = TypedExpr(build.number(0), card.span)
    return card, places.instance(ctx, places.Place(place.family, (anywhere, *rest), place.span))


def audience(family: CardVarFamily, card: TypedExpr) -> Audience:
    """Who is sure to know this card's value, counting the mover as the owner."""
    spot = card.sight.spot
    if family.seen_by is Audience.ALL:
        return spot.place if spot else card.sight.faces
    if spot is None or family.seen_by is Audience.NOBODY:
        return Audience.NOBODY
    return min(spot.place, spot.owner if family.seen_by is Audience.OWNER else spot.team)


def read(ctx: Context, place: "places.Place", family: CardVarFamily) -> TypedExpr:
    card, column = card_and_column(ctx, place)
    if (seen_by := audience(family, card)) < Audience.ALL:
        ctx.reads.secrets.append(_secret(family, card, place, seen_by))
    fault = None
    if ctx.as_the_mover and card.sight.spot is None:
        message = f"{quoted(card.span)} lies out of this player's sight, and so does its place"
        hint = f"pass the answer `{' '.join(place.span.text.split())}` as an argument of its own"
        fault = e.Fault("hidden-information", message, place.span, hint)

    def value(some: TypedExpr) -> e.Expr:
        node = e.CardVar(family.type, present(some).expr, column, fault)
        ctx.card_var_uses.setdefault(place.span, []).append(node)
        return node

    labels = frozenset(family.choices) or None
    return TypedExpr(unless_none(ctx, card, value), place.span, labels=labels)


def _secret(
    family: CardVarFamily, card: TypedExpr, place: "places.Place", seen_by: Audience
) -> SecretRead:
    if family.seen_by is not Audience.ALL:
        return SecretRead(seen_by, f"the var `{family.name}`", place.span)
    # The value is public, but not which card has it. Whoever sees the card knows that too.
    sight = card.sight
    what = f"`{family.name}` by a card's place in the {'sorted ' * sight.placeless}`{sight.zone}`"
    return SecretRead(seen_by, what, place.span, sight.holder, sight.named_at)
