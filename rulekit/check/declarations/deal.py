"""Turns `deal` into steps, and checks that the deck is large enough for it."""

from contextlib import suppress

from rulekit.check.context import Context
from rulekit.check.declarations.board import zone_family
from rulekit.check.expressions import typecheck
from rulekit.check.expressions.places import has_dimension
from rulekit.check.values import Reported
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.board import ZoneFamily
from rulekit.program.facts import Facts
from rulekit.program.types import Kind, Scalar
from rulekit.syntax import model
from rulekit.syntax.expr import ast


def check_deal(ctx: Context) -> tuple[s.Step, ...]:
    deal = ctx.rules.deal
    if deal is None or deal.source is None:
        return ()
    source = None
    with suppress(Reported):
        source = _source(ctx, deal, deal.source)
    rounds: list[s.DealRounds] = []
    for entries, per_player in ((deal.each_player, True), (deal.table, False)):
        for entry in entries:
            with suppress(Reported):
                rounds.append(_rounds(ctx, entry, per_player, source))
    if source is None:
        return ()
    rest = [step for step in rounds if step.count is None]
    if len(rest) > 1:
        ctx.diagnostics.error("bad-deal", "only one count can be `all`", rest[1].fault.span)
    counted = [step for step in rounds if step.count is not None]
    _check_enough_cards(ctx, counted)
    zone = e.Const(Scalar(Kind.ZONE, source.first, source.first), source.first)
    return (s.Gather(source.first), s.Shuffle(zone), *counted, *rest)


def _source(ctx: Context, deal: model.Deal, name: ast.Name) -> ZoneFamily:
    family = zone_family(ctx, name)
    if family.dimensions:
        raise ctx.mistake("bad-deal", "the deal must come from a zone without `per`", name.span)
    if family.sorted and (deal.each_player or deal.table):
        message = f"`{name.text}` is sorted, so it cannot be shuffled and dealt from"
        raise ctx.mistake("no-positions", message, name.span, "remove its `sorted`")
    return family


def _rounds(
    ctx: Context, entry: model.DealCount, per_player: bool, source: ZoneFamily | None
) -> s.DealRounds:
    the_rest = isinstance(entry.count, ast.Name) and entry.count.text == "all"
    count = None if the_rest else typecheck.integer(ctx, entry.count, {})
    family, name = zone_family(ctx, entry.zone), entry.zone
    if family is source:
        raise ctx.mistake("bad-deal", f"`{name.text}` cannot be dealt to itself", name.span)
    if has_dimension(family, Kind.PLAYER) != per_player:
        message = f"`{name.text}` is {'not ' * per_player}per player"
        hint = f"list it under `{'table' if per_player else 'each_player'}`"
        raise ctx.mistake("bad-deal", message, name.span, hint)
    if count is not None and not Facts()(count).reads_state:
        number = typecheck.worked_out(ctx, count, entry.count)
        if number < 0:
            message = f"a count of cards cannot be negative, but this is {number}"
            raise ctx.mistake("out-of-range", message, entry.count.span)
        count = e.Const(Scalar(Kind.INT, number, number), number)
    fault = e.Fault(
        "short-deal", f"the cards run out while dealing `{name.text}`", entry.count.span
    )
    targets = tuple(range(family.first, family.first + family.count))
    return s.DealRounds(count, source.first if source else 0, targets, fault)


def _check_enough_cards(ctx: Context, rounds: list[s.DealRounds]) -> None:
    needs = [(r.count.value * len(r.targets), r) for r in rounds if isinstance(r.count, e.Const)]
    needed, left = sum(cards for cards, _ in needs), len(ctx.deck.cards)
    for cards, step in needs:
        left -= cards
        if left < 0 and ctx.deck_is_sound:
            message = (
                f"with {ctx.players} player{'s' * (ctx.players != 1)} the deal needs "
                f"{needed:,} cards, but the deck has {len(ctx.deck.cards):,}"
            )
            hint = "deal fewer cards, add to the deck, or allow fewer players"
            ctx.diagnostics.error("short-deal", message, step.fault.span, hint)
            return
