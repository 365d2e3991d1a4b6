"""What the checker knows about an expression, beyond the type that engines see."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulekit.check.visibility.argument_uses import Uses
from rulekit.diagnostics import Note, Span
from rulekit.program import expr as e
from rulekit.program.steps import Audience
from rulekit.program.types import NONE, NOTHING, Kind, ListOf, Scalar, Type


class Reported(Exception):
    """Abandons a piece of checking whose mistake has been reported already."""


class Spot(NamedTuple):
    """Who can read the vars on some cards, counting the mover as the owner.

    `place` can tell where the cards lie. `owner` and `team` see vars with that `seen_by` there.
    """

    place: Audience
    owner: Audience = Audience.NOBODY
    team: Audience = Audience.NOBODY


@dataclass(frozen=True, slots=True)
class CardVisibility:
    """Who can see the faces of some cards, counting the mover as the owner.

    `zone` names the most hidden zone that they may come from, and `holder` is an expression for
    cards that include them. `placeless` cards may come from a sorted zone. Those without a
    `spot` may lie anywhere. `followed` cards may be seen by the mover, and yet lie where other
    seats follow them by their places. `unless_down` is who sees one that does not lie face down.
    """

    faces: Audience = Audience.ALL
    top: Audience = Audience.ALL
    zone: str = ""
    placeless: bool = False
    holder: e.Expr | None = None
    named_at: Span | None = None
    spot: Spot | None = None
    unless_down: Audience = Audience.NOBODY
    followed: bool = False

    def opened(self) -> "CardVisibility":
        """For the same cards, once whoever has them knows their faces."""
        return CardVisibility(zone=self.zone, followed=self.followed)


IN_THE_OPEN = CardVisibility()


@dataclass(frozen=True, slots=True)
class SecretRead:
    """A read of something that not every seat sees. `holder` has the cards read, if any.

    One that is read through a name has that name's `slot`, and the `sources` that went into it.
    """

    audience: Audience
    what: str
    span: Span
    holder: e.Expr | None = None
    zone_named_at: Span | None = None
    slot: int | None = None
    sources: tuple["SecretRead", ...] = field(default=(), compare=False, repr=False)


@dataclass(slots=True)
class Reads:
    """The secrets, and the move's arguments (by index), that went into a value."""

    secrets: list[SecretRead] = field(default_factory=list)
    arguments: set[int] = field(default_factory=set)
    # Slots from this one on are bound inside the value.
    first_slot: int = 0
    # In an answer or a `later` step, the values that it was given.
    given: set[Uses] = field(default_factory=set)

    @property
    def worst(self) -> SecretRead:
        return min(self.secrets, key=lambda secret: secret.audience)

    @property
    def audience(self) -> Audience:
        return min((secret.audience for secret in self.secrets), default=Audience.ALL)

    def include(self, other: "Reads") -> None:
        self.secrets += other.secrets
        self.arguments |= other.arguments
        self.given |= other.given

    def remembered(self, name: e.Expr | None = None, snapshot: e.Expr | None = None) -> "Reads":
        """The reads of a value that outlives this step. Its cards are then those of `snapshot`."""
        if not self.secrets:
            return Reads([], set(self.arguments), given=set(self.given))
        slot = name.slot if isinstance(name, e.Local) else None
        secret = replace(self.worst, holder=snapshot, slot=slot, sources=tuple(self.secrets))
        return Reads([secret], set(self.arguments), given=set(self.given))


@dataclass(frozen=True, slots=True)
class TypedExpr:
    """A checked expression. For a list, the facts are about its items.

    `side` says how close a player or team is to the mover: OWNER is the mover, TEAM the mover's
    team or someone in it. `labels` are the named choices that it may be or, for an int written
    as a literal, the numbers, which may turn out to mean ranks. A player who is `not_me` is sure to
    be another than the mover, and such a team is sure not to have the mover in it.
    """

    expr: e.Expr
    span: Span
    sight: CardVisibility = IN_THE_OPEN
    side: Audience = Audience.NOBODY
    labels: frozenset[int] | None = None
    broken: bool = False
    # For a condition that was made by `or` from lists: its place, and how to get a list instead.
    lists_joined: Note | None = None
    not_me: bool = False

    @property
    def type(self) -> Type:
        return self.expr.type

    @property
    def is_list(self) -> bool:
        return isinstance(self.expr.type, ListOf)

    @property
    def item(self) -> Scalar:
        """The type of its items, or its own type if it is not a list."""
        return item_of(self.expr.type)

    @property
    def kind(self) -> Kind:
        return self.item.kind

    def is_a(self, *kinds: Kind) -> bool:
        return not self.is_list and self.kind in kinds

    def with_expr(self, expr: e.Expr) -> "TypedExpr":
        facts = self.sight, self.side, self.labels, self.broken, self.lists_joined, self.not_me
        return TypedExpr(expr, self.span, *facts)

    def named(self) -> "TypedExpr":
        """A bound card is its own provenance: a seat that sees it may see what derives from it."""
        if self.kind is not Kind.CARD:
            return self
        # A step may move it to a zone that has another owner, or that other seats see.
        spot = self.sight.spot and Spot(self.sight.spot.place)
        sight = replace(self.sight, holder=self.expr, spot=spot, unless_down=Audience.NOBODY)
        return replace(self, sight=sight)

    def at_spot(self, spot: Spot | None) -> "TypedExpr":
        return replace(self, sight=replace(self.sight, spot=spot))

    def at(self, span: Span) -> "TypedExpr":
        facts = self.sight, self.side, self.labels, self.broken, self.lists_joined, self.not_me
        return TypedExpr(self.expr, span, *facts)


def item_of(type_: Type) -> Scalar:
    return type_.item if isinstance(type_, ListOf) else type_


def broken(span: Span) -> TypedExpr:
    """The poison value: it stands for a reported mistake, and suppresses further errors."""
    return TypedExpr(e.Const(NOTHING, NONE), span, broken=True)


def sound(*values: TypedExpr) -> None:
    if any(value.broken for value in values):
        raise Reported


def one_of(expr: e.Expr, span: Span, values: Iterable[TypedExpr]) -> TypedExpr:
    """A value that is, or is made of, any of `values`. It keeps only the facts common to all."""
    some = [value for value in values if value.kind is not Kind.NOTHING]
    if not some:
        return TypedExpr(expr, span)
    most_hidden = min((value.sight for value in some), key=lambda sight: sight.faces)
    spots = [value.sight.spot for value in some if value.sight.spot]
    hidden = sum(value.sight.faces < Audience.ALL for value in some)
    sight = CardVisibility(
        most_hidden.faces,
        min(value.sight.top for value in some),
        most_hidden.zone,
        any(value.sight.placeless for value in some),
        most_hidden.holder if hidden == 1 else None,
        most_hidden.named_at,
        Spot(*map(min, zip(*spots, strict=True))) if len(spots) == len(some) else None,
        followed=any(value.sight.followed for value in some),
        unless_down=min(max(value.sight.faces, value.sight.unless_down) for value in some),
    )
    labels = None
    if all(value.labels is not None for value in some):
        labels = frozenset(label for value in some for label in value.labels or ())
    side, not_me = min(value.side for value in some), all(value.not_me for value in some)
    return TypedExpr(expr, span, sight, side, labels, not_me=not_me)


@dataclass(frozen=True, slots=True)
class Binding:
    """A parameter, loop variable or `let`. `reads` is what an earlier step read to compute it."""

    value: TypedExpr
    declared: Span | None
    reads: Reads | None = None


Scope = Mapping[str, Binding]

_WORDS = {
    Kind.INT: ("a number", "numbers"),
    Kind.BOOL: ("true or false", "conditions"),
    Kind.RANK: ("a rank", "ranks"),
    Kind.SUIT: ("a suit", "suits"),
    Kind.CARD: ("a card", "cards"),
    Kind.FACE: ("a card", "cards"),
    Kind.PLAYER: ("a player", "players"),
    Kind.TEAM: ("a team", "teams"),
    Kind.ZONE: ("a zone", "zones"),
    Kind.CHOICE: ("a named choice", "named choices"),
    Kind.NOTHING: ("none", "nothing"),
}


def in_words(type_: Type | Kind) -> str:
    if isinstance(type_, ListOf):
        return f"a list of {_WORDS[type_.item.kind][1]}"
    return _WORDS[type_ if isinstance(type_, Kind) else type_.kind][0]


def quoted(span: Span) -> str:
    """The author's own text, short enough for a message."""
    text = " ".join(span.source.text[span.start : min(span.end, span.start + 200)].split())
    return f"`{text}`" if len(text) <= 50 else f"`{text[:47]}...`"
