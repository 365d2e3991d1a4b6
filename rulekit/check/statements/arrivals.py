"""Writes out the effects with `arrives_in` after each step that may bring a card to their zone.

The cards that arrive are those that lie in the zone after a step and did not before it. A `deal`
becomes a loop that restocks and deals one card at a time, so engines need no node for any of it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulekit.check import build
from rulekit.check.context import ARRIVES_IN, Context
from rulekit.check.expressions import generators, names, places, typecheck
from rulekit.check.expressions.convert import as_condition, as_list, as_list_of
from rulekit.check.statements import steps
from rulekit.check.statements.arrival_sources import Source
from rulekit.check.statements.block import StepBlock
from rulekit.check.values import Binding, CardVisibility, Reads, TypedExpr, item_of
from rulekit.check.visibility.control_flow import Origin
from rulekit.diagnostics import Span
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.board import ZoneFamily
from rulekit.program.steps import Audience
from rulekit.program.types import Kind, ListOf, Scalar
from rulekit.syntax.expr import ast


@dataclass(frozen=True, slots=True)
class Transfer:
    """A step that was just checked. `reads` decided its `cards`, or its `amount` if it deals."""

    written: ast.MoveCards | ast.DealCards | ast.Fill
    reads: Reads
    target: TypedExpr
    # The cards that are moved, or the zone that is dealt from.
    source: TypedExpr
    amount: e.Expr | None = None


def follow(block: StepBlock, transfer: Transfer) -> None:
    """Replaces the block's last step with the same and its effects, if it may have any."""
    ctx, written = block.ctx, transfer.written
    if not any(place == ARRIVES_IN for place, _ in ctx.effects):
        return
    if isinstance(written, ast.MoveCards):
        if families := _watched(ctx, transfer.target):
            move = block.steps.pop()
            assert isinstance(move, s.MoveCards)
            target = _zone(block, written.zone, transfer.target)
            move = replace(move, zone=target.expr)
            _arrive(block, move, transfer.source, transfer.reads, target, families)
    elif _watched(ctx, transfer.target) or any(_restocks(ctx, _watched(ctx, transfer.source))):
        draw = block.steps.pop()
        assert isinstance(draw, s.Draw)
        _deal(block, written, transfer, draw.turning)


def _zone(block: StepBlock, node: ast.Expr, zone: TypedExpr) -> TypedExpr:
    """The zone in a slot, with the `side` of its owner. All see which zones a card goes between."""
    with block.ctx.watching():
        place = names.resolve(block.ctx, node, block.scope)
    side = Audience.NOBODY
    if isinstance(place, places.Place):
        position = places.owner_position(place.family.dimensions)
        owner = None if position is None else place.subscripts[position]
        side = owner.side if owner else side
    settled = block.settled(zone)
    if settled.expr is not zone.expr:
        block.ctx.note_secrecy(settled.expr, Reads())
        block.ctx.control_flow.add(block.branch, block.steps[-1:], node.span)
    return replace(settled, side=side)


def _ranges(ctx: Context, zone: e.Expr) -> Iterator[Scalar]:
    """Bounds on a zone. Those of `a if c else z` alone would take in every zone between the two."""
    pending, origins, followed = [zone], ctx.control_flow.origins, set[int]()
    while pending:
        match zones := pending.pop():
            case e.If():
                pending += zones.then, zones.otherwise
            case e.Table():
                pending += (row.value for row in zones.rows)
            case e.Items():
                pending += zones.items
            case e.Concat():
                pending += zones.left, zones.right
            case e.Item(items=inner) | e.Let(body=inner):
                pending.append(inner)
            case e.Cast() | e.Ensure():
                pending.append(zones.operand)
            case e.Local() if zones.slot in origins:
                if zones.slot not in followed:
                    followed.add(zones.slot)
                    pending.append(origins[zones.slot].value)
            case _:
                yield item_of(zones.type)


def _families(ctx: Context, zone: TypedExpr) -> list[ZoneFamily]:
    ranges = set(_ranges(ctx, zone.expr))
    return [
        family
        for family in ctx.families.values()
        if isinstance(family, ZoneFamily)
        and any(family.first <= r.high and r.low < family.first + family.count for r in ranges)
    ]


def _watched(ctx: Context, zone: TypedExpr) -> list[ZoneFamily]:
    return [each for each in _families(ctx, zone) if (ARRIVES_IN, each.name) in ctx.effects]


def _restocks(ctx: Context, families: list[ZoneFamily]) -> Iterator[tuple[ZoneFamily, ast.Expr]]:
    written = {zone.name.text: zone.restock for zone in ctx.rules.zones}
    return ((family, node) for family in families if (node := written[family.name]))


def _is_in(family: ZoneFamily, zone: TypedExpr) -> e.Expr:
    last, tests = family.first + family.count - 1, []
    if zone.item.low < family.first:
        tests.append(build.compare(">=", zone.expr, build.const(Kind.ZONE, family.first)))
    if zone.item.high > last:
        tests.append(build.compare("<=", zone.expr, build.const(Kind.ZONE, last)))
    return build.logical("and", tests)


def _scope_of(ctx: Context, family: ZoneFamily, zone: TypedExpr) -> dict[str, Binding]:
    """`zone`, and `player`, `team`, `suit` or `rank` if the family is `per` that."""
    scope, subscripts, stride = dict[str, Binding](), [], family.count
    low, high = max(zone.item.low, family.first), family.first + family.count - 1
    index = build.folded(e.Cast(Scalar(Kind.ZONE, low, min(zone.item.high, high)), zone.expr))
    for position, dimension in enumerate(family.dimensions):
        stride //= dimension.size
        table = tuple((n - family.first) // stride % dimension.size for n in range(high + 1))
        is_owner = position == places.owner_position(family.dimensions)
        side = zone.side if is_owner else Audience.NOBODY
        subscripts.append(
            TypedExpr(build.lookup(dimension.kind, table, index), zone.span, side=side)
        )
        if dimension.kind is not Kind.INT:
            scope.setdefault(dimension.kind.value, Binding(subscripts[-1], None))
    whole = places.read(ctx, places.Place(family, tuple(subscripts), zone.span))
    return scope | {"zone": Binding(whole.with_expr(index), None)}


def _deal(
    block: StepBlock,
    written: ast.DealCards | ast.Fill,
    transfer: Transfer,
    turning: s.Turning | None,
) -> None:
    ctx, span = block.ctx, written.span
    assert transfer.amount is not None
    amount = block.settled(TypedExpr(transfer.amount, span)).expr
    if amount is not transfer.amount:
        ctx.note_secrecy(amount, transfer.reads)
    source = _zone(block, written.source, transfer.source)
    target = _zone(block, written.target, transfer.target)
    rounds: e.Expr = build.number(len(ctx.deck.cards))
    tests = []
    if isinstance(written, ast.Fill):
        tests.append(build.compare("<", build.size(as_list(ctx, target).expr), amount))
    else:
        rounds = build.arithmetic("min", amount, rounds, span)
    tests.append(build.compare("!=", source.expr, target.expr))
    counted = TypedExpr(build.between(build.number(1), rounds, span), span)
    each, number = generators.each_item(ctx, counted)
    ctx.note_secrecy(number.expr, transfer.reads)
    body = block.inner(Reads())
    ctx.control_flow.add_loop(body.branch)
    for family, node in _restocks(ctx, _families(ctx, source)):
        runs_out = [_is_in(family, source), build.negate(as_condition(ctx, source))]
        body.add_when(build.logical("and", runs_out), _restock(body, family, node, source), ())
    one = body.inner(Reads())
    top = names.item_at(ctx, source, build.number(-1), span)
    draw = s.Draw(build.number(1), source.expr, target.expr, turning)
    _arrive(one, draw, top, Reads(), target, _watched(ctx, target))
    body.add_when(as_condition(ctx, source), tuple(one.steps), ())
    block.steps.append(s.Loop((each, e.Only(build.logical("and", tests))), tuple(body.steps)))


def _restock(outer: StepBlock, family: ZoneFamily, node: ast.Expr, zone: TypedExpr) -> s.Block:
    ctx, block = outer.ctx, outer.inner(Reads())
    scope = _scope_of(ctx, family, zone)
    del scope["zone"]
    with ctx.watching() as reads:
        cards = as_list_of(ctx, typecheck.check(ctx, node, scope), Kind.CARD)
    # They are shuffled before their effects run, so only those who see the zone know their order.
    unseen = replace(cards, sight=replace(cards.sight, faces=Audience.NOBODY))
    watched = [family] if (ARRIVES_IN, family.name) in ctx.effects else []
    move = s.MoveCards(cards.expr, zone.expr, under=False)
    _arrive(block, move, unseen, reads, zone, watched, shuffled=True)
    return tuple(block.steps)


def _arrive(
    block: StepBlock,
    step: s.MoveCards | s.Draw,
    cards: TypedExpr,
    reads: Reads,
    target: TypedExpr,
    families: list[ZoneFamily],
    shuffled: bool = False,
) -> None:
    """Adds `step`, which brings `cards` to `target`, and then the effects of these families."""
    ctx, flow, held = block.ctx, block.ctx.control_flow, as_list(block.ctx, target)
    before = block.settled(held) if families else held
    block.steps += [step, s.Shuffle(target.expr)] if shuffled else [step]
    moved = Origin(cards.expr, flow.now._replace(cards=flow.now.cards - 1), whole=False)
    flow.now = flow.now._replace(cards=flow.now.cards + 1)
    most = build.max_length(cards.expr) if cards.is_list else 1
    assert isinstance(held.type, ListOf)
    new = e.Difference(held.type, held.expr, before.expr)
    arrived = e.Slice(ListOf(held.item, most), "take", new, build.number(most))
    on_top = not cards.is_list and not (isinstance(step, s.MoveCards) and step.under)
    if not families:
        return
    each, card = generators.each_item(ctx, TypedExpr(arrived, cards.span))
    assert isinstance(card.expr, e.Local)
    body, known = block.inner(Reads()), []
    flow.add_loop(body.branch)
    source = Source(ctx, step, cards.span)
    ctx.arriving.add(card.expr.slot)
    if isinstance(step, s.MoveCards) and not shuffled:
        flow.origins[card.expr.slot] = moved
    for family in families:
        scope = _scope_of(ctx, family, target)
        there = scope["zone"].value.sight
        sight, secrets = _who_sees(cards.sight, reads, there, on_top)
        known.append((secrets, sight.faces))
        seen = replace(card, sight=sight).named()
        scope = source.scope(min(sight.faces, secrets.audience)) | scope
        inside = body.inner(
            Reads(), scope | {"card": Binding(seen, None, secrets.remembered(card.expr))}
        )
        steps.run_effects(inside, (ARRIVES_IN, family.name))
        body.add_when(_is_in(family, target), tuple(inside.steps), ())
    everywhere = Reads()
    for secrets, _ in known:
        everywhere.include(secrets)
    ctx.note_secrecy(card.expr, everywhere, min(faces for _, faces in known))
    loop = source.bind(block, s.Loop((each,), tuple(body.steps)))
    block.steps.append(loop)


def _who_sees(
    leaving: CardVisibility, reads: Reads, there: CardVisibility, on_top: bool
) -> tuple[CardVisibility, Reads]:
    """A card is known from where it lands or, if that tells more seats, from where it was."""
    landing = there.top if on_top else there.faces
    if min(leaving.faces, reads.audience) > landing:
        return replace(leaving, placeless=there.placeless, named_at=None), reads
    return replace(there, faces=landing, named_at=None), Reads()


def check_unreached(ctx: Context, family: ZoneFamily, span: Span) -> None:
    """Finds the mistakes in the effects of a zone that no step brings a card to."""
    zones = Scalar(Kind.ZONE, family.first, family.first + family.count - 1)
    card = Binding(TypedExpr(ctx.new_local(ctx.type_of(Kind.CARD)), span), None)
    scope = _scope_of(ctx, family, TypedExpr(ctx.new_local(zones), span)) | {"card": card}
    scope = Source(ctx, None, span).scope(Audience.ALL) | scope
    steps.run_effects(StepBlock(ctx, scope), (ARRIVES_IN, family.name))
