"""`source` and `source_owner` in an arrival effect. Steps work them out only if one is read."""

from dataclasses import replace

from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.expressions import generators, places
from rulekit.check.statements.block import StepBlock
from rulekit.check.values import Binding, CardVisibility, Reads, SecretRead, TypedExpr, item_of
from rulekit.diagnostics import Span
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.board import ZoneFamily
from rulekit.program.steps import Audience
from rulekit.program.traverse import descendants
from rulekit.program.types import NONE, Kind, ListOf, Scalar


class Source:
    """The zone that a card of one step has left. `step` is None where no step brings any."""

    def __init__(self, ctx: Context, step: s.MoveCards | s.Draw | None, span: Span) -> None:
        self._ctx, self._step, self._span = ctx, step, span
        self._owners = tuple(_owners(ctx))
        cards = step.cards if isinstance(step, s.MoveCards) else None
        while isinstance(cards, e.Slice | e.Reversed | e.Let):
            cards = cards.body if isinstance(cards, e.Let) else cards.items
        known = step.source if isinstance(step, s.Draw) else None
        known = cards.zone if isinstance(cards, e.Cards) else known
        self._is_one_zone = bool(known) or not (cards and isinstance(cards.type, ListOf))
        self._type = item_of(known.type) if known else Scalar(Kind.ZONE, 0, len(self._owners) - 1)
        self._slot = ctx.new_local(self._type)
        self._reads = Reads()

    def scope(self, faces: Audience) -> dict[str, Binding]:
        """All see which zones cards leave, but only `faces` know which card left which."""
        ctx, span, reads = self._ctx, self._span, Reads()
        if not self._is_one_zone and faces is not Audience.ALL:
            reads.secrets.append(SecretRead(faces, "the zone that a hidden card has left", span))
        self._reads.include(reads)
        unseen = CardVisibility(Audience.NOBODY, Audience.NOBODY, "source", placeless=True)
        owner = build.lookup(Kind.PLAYER, self._owners, self._slot)
        values = {
            "source": TypedExpr(self._slot, span, unseen),
            "source_owner": TypedExpr(e.Cast(ctx.type_of(Kind.PLAYER).or_none(), owner), span),
        }
        return {
            name: Binding(value, None, reads.remembered(self._slot))
            for name, value in values.items()
            if name not in ctx.names and not any(name in each for each in ctx.labels.values())
        }

    def bind(self, block: StepBlock, loop: s.Loop) -> s.Loop:
        """`loop` has the effects of the step, which is near the end of `block`."""
        ctx, step, slot = self._ctx, self._step, self._slot
        if not any(node == slot for node in descendants(loop) if isinstance(node, e.Local)):
            return loop
        ctx.note_secrecy(slot, self._reads)
        if not isinstance(step, s.MoveCards):
            assert step
            return replace(loop, body=(s.Bind(slot.slot, step.source), *loop.body))
        at = next(n for n, each in enumerate(block.steps) if each is step)
        before = block.inner()
        cards = before.settled(TypedExpr(step.cards, self._span)).expr
        if isinstance(cards.type, ListOf):
            loop = self._for_each_card(block, before, cards, loop)
        else:
            before.steps.append(s.Bind(slot.slot, e.ZoneOf(self._type, cards)))
        block.steps[at : at + 1] = [*before.steps, replace(step, cards=cards)]
        return loop

    def _for_each_card(
        self, after: StepBlock, before: StepBlock, cards: e.Expr, loop: s.Loop
    ) -> s.Loop:
        """Only the order of arrival outlives a pause, as the order of leaving may be secret."""
        ctx, span, (clause,) = self._ctx, self._span, loop.clauses
        assert isinstance(clause, e.Each)
        each, card = generators.each_item(ctx, TypedExpr(cards, span))
        some = e.Only(build.is_some(card.expr))
        zone = e.ZoneOf(self._type, e.Cast(card.item.required(), card.expr))
        type_ = ListOf(self._type, build.max_length(cards))
        listed = e.Fold(type_, "list", (each, some), zone, None, None)
        zones = before.settled(TypedExpr(listed, span)).expr
        each, card = generators.each_item(ctx, TypedExpr(cards, span))
        cards = e.Fold(
            cards.type, "list", (each, e.Only(build.is_some(card.expr))), card.expr, None, None
        )
        arrived = after.settled(TypedExpr(clause.items, span)).expr
        ctx.note_secrecy(arrived, *ctx.secrecy[clause.slot])
        each, card = generators.each_item(ctx, TypedExpr(arrived, span))
        found = self._zone_at(zones, build.find(card.expr, cards))
        in_order = after.settled(TypedExpr(e.Fold(type_, "list", (each,), found, None, None), span))
        ctx.note_secrecy(in_order.expr, self._reads)
        place = build.find(e.Local(item_of(arrived.type), clause.slot), arrived)
        bound = s.Bind(self._slot.slot, self._zone_at(in_order.expr, place))
        return s.Loop((replace(clause, items=arrived),), (bound, *loop.body))

    def _zone_at(self, zones: e.Expr, place: e.Expr) -> e.Expr:
        """In a sample of a paused move, a secret card may be missing from its list."""
        ctx = self._ctx
        index, zone = ctx.new_local(place.type), ctx.new_local(self._type.or_none())
        there = e.Cast(item_of(place.type).required(), index)
        at = build.choice(build.is_some(index), there, build.number(0))
        first = build.const(Kind.ZONE, self._type.low)
        value = build.choice(build.is_some(zone), e.Cast(self._type, zone), first)
        item = e.Item(self._type.or_none(), zones, at)
        return build.let([(index.slot, place), (zone.slot, item)], value)


def _owners(ctx: Context) -> list[int]:
    """For each zone, the player whose it is, or NONE."""
    owners = []
    for family in ctx.families.values():
        if isinstance(family, ZoneFamily):
            position, stride = places.owner_position(family.dimensions), 1
            if position is None or family.dimensions[position].kind is not Kind.PLAYER:
                owners += [NONE] * family.count
                continue
            for later in family.dimensions[position + 1 :]:
                stride *= later.size
            owners += [n // stride % ctx.players for n in range(family.count)]
    return owners
