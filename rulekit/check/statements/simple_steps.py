"""Checks the steps that move cards, set vars and bind names."""

from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.expressions import card_vars, generators, names, places
from rulekit.check.expressions.convert import as_int, as_kind, as_list, as_list_of, as_one, present
from rulekit.check.expressions.operators import check_choices
from rulekit.check.statements import arrivals
from rulekit.check.statements.block import StepBlock
from rulekit.check.values import (
    Reads,
    Reported,
    SecretRead,
    TypedExpr,
    broken,
    item_of,
    quoted,
    sound,
)
from rulekit.check.visibility.clearances import with_clearances
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.board import VarFamily, ZoneFamily
from rulekit.program.card_vars import CardVarFamily
from rulekit.program.traverse import descendants
from rulekit.program.types import INT, Kind
from rulekit.syntax import model
from rulekit.syntax.expr import ast


def move(block: StepBlock, step: ast.MoveCards) -> "arrivals.Transfer":
    ctx, turning = block.ctx, _turning(block, step)
    (given, reads), (target, _) = block.value(step.cards), block.value(step.zone)
    sound(given)
    cards = present(given) if given.is_a(Kind.CARD) else as_list_of(ctx, given, Kind.CARD)
    checked = s.MoveCards(cards.expr, as_one(ctx, target, Kind.ZONE), step.under, turning=turning)
    block.steps.append(with_clearances(block, checked, cards, reads))
    family = ctx.families.get(target.sight.zone)
    lands_open = target.sight.faces is s.Audience.ALL or (
        isinstance(family, ZoneFamily) and family.is_open
    )
    in_the_open = cards.sight.faces is s.Audience.ALL or (
        turning.face_up if turning else lands_open
    )
    _note_pick(block, cards.expr, reads, in_the_open)
    return arrivals.Transfer(step, reads, target.with_expr(checked.zone), cards)


def _turning(block: StepBlock, step: ast.MoveCards | ast.DealCards | ast.Fill) -> s.Turning | None:
    block.ctx.met_turning |= step.face_up is not None
    return None if step.face_up is None else s.Turning(step.face_up, step.span)


def turn(block: StepBlock, step: ast.TurnCards) -> None:
    block.ctx.met_turning = True
    given, reads = block.value(step.cards)
    cards, fault = as_list_of(block.ctx, given, Kind.CARD), None
    if step.face_up:
        _note_pick(block, cards.expr, reads, in_the_open=True)
    else:
        message = (
            f"{quoted(step.cards.span)} has moved to a zone in which no card may lie face down"
        )
        hint = "name the card by its zone, as in `turn pile.top face down`"
        fault = e.Fault("hidden-information", message, step.span, hint)
        if reads.secrets:
            _note_pick(block, cards.expr, reads, in_the_open=False)
    block.steps.append(s.TurnCards(cards.expr, s.Turning(step.face_up, step.span), fault))


def draw(block: StepBlock, step: ast.DealCards | ast.Fill) -> "arrivals.Transfer":
    ctx, turning = block.ctx, _turning(block, step)
    amount, reads = block.value(step.count if isinstance(step, ast.DealCards) else step.size)
    (source, _), (target, _) = block.value(step.source), block.value(step.target)
    count, origin = as_int(ctx, amount), as_one(ctx, source, Kind.ZONE)
    target = target.with_expr(as_one(ctx, target, Kind.ZONE))
    transfer = arrivals.Transfer(step, reads, target, source.with_expr(origin), count)
    if isinstance(step, ast.Fill):
        target = block.settled(target)
        held = build.size(as_list(ctx, target).expr)
        count = build.arithmetic("-", count, held, step.span)
    whole_deck = len(ctx.deck.cards)
    if item_of(count.type).high > whole_deck:
        # Dealing onto the zone that restocks the source never runs out of cards.
        count = build.arithmetic("min", count, build.number(whole_deck), step.span)
    block.steps.append(s.Draw(count, origin, target.expr, turning))
    return transfer


def shuffle(block: StepBlock, step: ast.Shuffle) -> None:
    block.steps.append(s.Shuffle(as_one(block.ctx, block.value(step.zone)[0], Kind.ZONE)))


def show(block: StepBlock, step: ast.Show) -> None:
    ctx = block.ctx
    given, reads = block.value(step.cards)
    everyone = TypedExpr(build.every(ctx.type_of(Kind.PLAYER)), step.span)
    audience = everyone if step.players is None else block.value(step.players)[0]
    cards = block.settled(as_list_of(ctx, given, Kind.CARD))
    players = block.settled(as_list_of(ctx, audience, Kind.PLAYER))
    block.steps.append(s.Show(cards.expr, players.expr))
    if step.players is None:
        _note_pick(block, given.expr, reads, in_the_open=True)


def let(block: StepBlock, step: ast.Let) -> None:
    block.bind(step.name, *block.value(step.value))


def pick(block: StepBlock, step: ast.Pick) -> None:
    ctx = block.ctx
    with ctx.watching() as reads:
        items = generators.source(ctx, step.source, block.scope)
    if items.broken:
        block.bind(step.name, broken(step.span), reads)
        return
    item = ctx.new_local(items.item.or_none())
    block.steps.append(s.Pick(item.slot, items.expr))
    if items.kind is not Kind.CARD:
        reads.secrets.append(SecretRead(s.Audience.NOBODY, "a random pick", step.span))
    block.bind(step.name, items.with_expr(build.never_none_if_bool(item)).at_spot(None), reads)


def assign(block: StepBlock, step: ast.Set | ast.Add) -> None:
    ctx = block.ctx
    written = step.value if isinstance(step, ast.Set) else step.amount
    try:
        with ctx.watching() as reads:
            place, family = _var(ctx, step.target, block)
    except Reported:
        block.value(written)
        raise
    value, more = block.value(written, family.type.kind)
    if isinstance(family, CardVarFamily):
        card, index = card_vars.card_and_column(ctx, place)
        told = family.seen_by
        if told is not s.Audience.ALL:
            told = card_vars.audience(family, card)
        target = [present(card).expr, index]
    else:
        told, target = places.audience(place, family.seen_by), [places.instance(ctx, place)]
    on_card = len(target) > 1
    if isinstance(step, ast.Add):
        target = [block.settled(TypedExpr(each, place.span)).expr for each in target]
        held = (
            e.CardVar(family.type, target[0], target[1])
            if on_card
            else e.Cell(family.type, target[0])
        )
        old = as_int(ctx, TypedExpr(held, place.span))
        value = TypedExpr(build.arithmetic("+", old, as_int(ctx, value), step.span), step.span)
    new = _stored(ctx, place, family, value)
    if on_card:
        block.steps.append(mark := s.SetCardVar(target[0], target[1], new))
        ctx.card_var_uses.setdefault(step.span, []).append(mark)
    else:
        block.steps.append(s.Assign(target[0], new))
    _note_flow(block, told, reads, more)
    if block.always_runs and family.seen_by is s.Audience.ALL and isinstance(value.expr, e.Local):
        ctx.control_flow.uses[value.expr.slot].published = True


def _var(ctx: Context, node: ast.Expr, block: StepBlock) -> tuple[places.Place, VarFamily]:
    found = names.resolve(ctx, node, block.scope)
    if isinstance(found, places.Place) and isinstance(found.family, VarFamily):
        return found, found.family
    hint = "declare it under `vars`"
    if isinstance(found, places.Place):
        hint = "it is a zone: `move` cards to it"
    elif found.broken:
        raise Reported
    elif node.span.text in block.scope:
        hint = "a parameter or `let` keeps its value"
    elif isinstance(ctx.names.get(node.span.text), model.Option):
        hint = "an option keeps its value for the whole game"
    raise ctx.mistake("not-a-var", f"{quoted(node.span)} is not a var", node.span, hint)


def _stored(ctx: Context, place: places.Place, family: VarFamily, value: TypedExpr) -> e.Expr:
    """`value`, with a run-time check if it might not fit the var."""
    wanted = family.type
    never_none = f"`{family.name}` cannot be none", "a var may be none only if it starts as `none`"
    if value.is_a(Kind.NOTHING) and not value.broken and not wanted.optional:
        raise ctx.mistake("wrong-type", never_none[0], value.span, never_none[1])
    value = as_kind(ctx, value, wanted.kind)
    if family.choices:
        holder = TypedExpr(
            e.Cell(wanted, build.number(0)), place.span, labels=frozenset(family.choices)
        )
        check_choices(ctx, holder, value, always=True)
    stored = value.expr
    if not wanted.optional:
        fault = e.Fault("none-value", never_none[0], value.span, never_none[1])
        stored = build.ensure(stored, value.item.required(), fault)
    bounds = [f"at least {wanted.low:,}"] if wanted.low > INT.low else []
    bounds += [f"at most {wanted.high:,}"] if wanted.high < INT.high else []
    message = f"`{family.name}` must stay {' and '.join(bounds)}"
    return build.ensure(stored, wanted, e.Fault("out-of-range", message, value.span))


def _note_flow(block: StepBlock, audience: s.Audience, *reads: Reads) -> None:
    for uses in block.deciders.union(*map(block.flows.of, reads)):
        uses.into_vars = min(audience, uses.into_vars)


def _note_pick(block: StepBlock, cards: e.Expr, reads: Reads, in_the_open: bool) -> None:
    """In a loop, a condition on hidden cards picks among them, as it would in a list."""
    pickers = block.flows.of(reads)
    if not block.ctx.as_released and any(isinstance(x, e.Local) for x in descendants(cards)):
        for branch in block.branch.outwards():
            if branch.in_loop and branch.guard.secrets:
                pickers |= block.flows.of(branch.guard)
    for uses in pickers:
        uses.picks_open_cards |= in_the_open
        uses.picks_hidden_cards |= not in_the_open
