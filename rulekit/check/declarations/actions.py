"""Checks an action: its choices, its move ids, and that it reads only what the mover can see."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Literal

from rulekit import limits
from rulekit.check import build, refusals
from rulekit.check.context import Context
from rulekit.check.cost import estimate
from rulekit.check.declarations.choice_limits import with_room_for_amounts
from rulekit.check.declarations.move_ids import id_count
from rulekit.check.expressions import facing, generators, known, typecheck
from rulekit.check.expressions.convert import adapted, as_list_of, mismatch, without_none
from rulekit.check.statements import steps
from rulekit.check.statements.block import StepBlock
from rulekit.check.statements.say import check_say
from rulekit.check.values import (
    Binding,
    Reads,
    Reported,
    Scope,
    SecretRead,
    TypedExpr,
    broken,
    in_words,
    item_of,
    quoted,
    sound,
)
from rulekit.check.visibility.handing_on import PUBLIC_BY_NATURE, settle_secrecy
from rulekit.check.visibility.turned_down import way_round
from rulekit.diagnostics import Note, Span
from rulekit.program.board import ZoneFamily
from rulekit.program.expr import Expr
from rulekit.program.machine import Action, Check, Parameter
from rulekit.program.steps import Audience, EndGame
from rulekit.program.types import Kind, ListOf
from rulekit.syntax import model
from rulekit.syntax.expr import ast


def check_action(
    block: StepBlock, phase: str | None, action: model.Action, first_id: int
) -> Action:
    """An answer has no phase, and its arguments are in the block's scope."""
    ctx, first_slot = block.ctx, block.ctx.slot_count
    rule, private = ctx.rule_number("action", phase, action), list[SecretRead]()
    handed = tuple((name, binding.value.expr) for name, binding in block.scope.items())
    ctx.unchosen = frozenset(entry.name.text for entry in action.choose)
    with _as_the_mover(ctx, action.last_resort, "last_resort", private):
        last_resort = typecheck.condition(ctx, action.last_resort, block.scope, default=False)
    with _as_the_mover(ctx, action.when, "when", private):
        when = _when(block, action)
    ctx.proofs = facing.proofs(when.condition)
    parameters: list[Parameter] = []
    for entry in action.choose:
        given = block.scope.get(entry.name.text)
        block.scope[entry.name.text] = given or Binding(broken(entry.name.span), entry.name.span)
        with suppress(Reported), _as_the_mover(ctx, entry.value, "choose", private):
            parameters.append(_parameter(block, entry, len(parameters), entry is action.choose[-1]))
    ctx.unchosen = frozenset()
    require = []
    for condition in action.require:
        with _as_the_mover(ctx, condition.value, "require", private) as reads:
            require.append(_requirement(block, condition))
        ctx.proofs += facing.proofs(require[-1].condition)
        # A condition on a card that was chosen from a hand depends on that hand.
        hidden = [parameters[n] for n in reads.arguments if parameters[n].audience < Audience.ALL]
        private += [SecretRead(each.audience, each.name, each.span) for each in hidden]
    with _as_the_mover(ctx, action.advice, "advice"):
        advice = typecheck.integer(ctx, action.advice, block.scope)
    shown = tuple(dict.fromkeys(ctx.shown.read)) if ctx.shown else ()
    ctx.proofs = ()
    entries = {entry.name.text: entry for entry in action.choose}

    def so_far(index: int, final: bool = False) -> Parameter:
        parameter = parameters[index]
        audience = _audience(block, entries[parameter.name], parameter, index, final)
        return replace(parameter, audience=audience)

    block.flows.parameter_so_far = so_far
    if action.say:
        check_say(block, action.say, headline=True)
    for name in entries:
        chosen = block.scope[name]
        block.scope[name] = replace(chosen, value=chosen.value.named())
    block.steps += steps.check_steps(block.inner(), action.body)
    steps.run_effects(block, (phase, action.name.text))
    told = tuple(so_far(index, final=True) for index in range(len(parameters)))
    block.branch.parameters = told
    settle_secrecy(block, told, first_slot)
    if told and when.condition != build.FALSE:
        _warn_if_no_set(ctx, entries[told[-1].name], told[-1])
    gives_up = not told and any(isinstance(step, EndGame) for step in block.steps)
    return Action(
        name=action.name.text,
        rule=rule,
        first_id=first_id,
        id_count=id_count(ctx, action, told, first_id),
        last_resort=last_resort,
        when=when,
        parameters=told,
        require=tuple(require),
        advice=advice,
        body=tuple(block.steps),
        secret=bool(private),
        given=handed,
        shown=shown,
        confirm=gives_up if action.confirm is None else action.confirm,
    )


def named_check(ctx: Context, entry: model.NamedExpr, block: StepBlock) -> Check:
    condition = typecheck.condition(ctx, entry.value, block.scope)
    text = entry.about or entry.text
    return Check(entry.name.text, text, bool(entry.about), entry.value.span, condition)


def _requirement(block: StepBlock, entry: model.NamedExpr) -> Check:
    ctx = block.ctx
    ctx.row_refusals = 0
    check = named_check(ctx, entry, block)
    if ctx.row_refusals:
        plain = refusals.without_refusals(check.condition)
        check = replace(check, condition=plain, worded=check.condition)
    ctx.row_refusals = None
    with facing.assuming(ctx, facing.proofs(check.condition, holds=False)):
        return replace(check, refusal=refusals.check_refusal(ctx, entry.refusal, block.scope))


def _when(block: StepBlock, action: model.Action) -> Check:
    span = (action.when or action.name).span
    text = action.about or " ".join(span.text.split())
    return Check(
        "when",
        text,
        bool(action.about),
        span,
        typecheck.condition(block.ctx, action.when, block.scope),
        refusals.check_refusal(block.ctx, action.refusal, block.scope),
    )


@contextmanager
def _as_the_mover(
    ctx: Context, node: ast.Expr | None, key: str, private: list[SecretRead] | None = None
) -> Iterator[Reads]:
    """Refuses reads of what the mover cannot see, since the legal moves would reveal it.

    What only the mover sees is added to `private`.
    """
    outer, ctx.as_the_mover = ctx.as_the_mover, True
    try:
        with ctx.watching() as reads, ctx.reading_for(key):
            yield reads
    finally:
        ctx.as_the_mover = outer
    if private is not None:
        private += reads.secrets
    for secret in reads.secrets:
        if secret.audience is Audience.NOBODY and node is not None:
            _report_peek(ctx, secret, node.span, key)


def _report_peek(ctx: Context, secret: SecretRead, asked: Span, key: str) -> None:
    def within(inner: Span | None) -> bool:
        return bool(
            inner and inner.source is asked.source and asked.start <= inner.start < asked.end
        )

    read, zone = secret.span, secret.zone_named_at
    place = zone if zone and within(zone) and zone.start != read.start else read
    who = "the player who answers" if ctx.in_pause else "the mover"
    remedy = "only steps, exits and the ending may look"
    if ctx.in_pause:
        remedy = "`show` it before you ask, or look at it only in `do`"
    if ctx.in_pause and zone:
        remedy = f"`show` it just before you ask, and read `known({zone.text})`"
    general = remedy
    for family in ctx.families.values():
        shows_top = isinstance(family, ZoneFamily) and family.top_seen_by is Audience.ALL
        if shows_top and secret.what.endswith(f" `{family.name}`"):
            remedy = f"of `{family.name}`, only `.top` may be read here"
        if family.seen_by_others and secret.what.endswith(f" `{family.name}`"):
            remedy = f"`{family.name}` may be read only for another player, such as one of `others`"
    remedy, causes = way_round(ctx, secret) or (remedy, ())
    hint = f"the moves on offer would give it away; {remedy}"
    if key == "advice" and zone and remedy == general:
        hint = f"advice may use what the player has seen: write `known({zone.text})`"
    ctx.diagnostics.error(
        "hidden-information",
        f"`{key}` reads {secret.what}, which {who} cannot see",
        place if within(place) else asked,
        hint,
        causes if within(read) else (Note("it is read here", read), *causes),
    )


def _parameter(block: StepBlock, entry: model.Choose, index: int, is_last: bool) -> Parameter:
    ctx, name = block.ctx, entry.name
    earlier = {
        text: binding
        for text, binding in block.scope.items()
        if text != name.text or binding.declared != name.span
    }
    expected = Kind.RANK if name.text == "rank" else None
    ctx.choosing = entry.value.span
    options = generators.source(ctx, entry.value, earlier, expected)
    ctx.choosing = None
    if expected and not options.broken:
        options = adapted(ctx, options, expected)
    sound(options)
    if estimate.depth(options.expr) >= limits.INLINED_DEPTH - 2:
        raise ctx.too_deep(entry.value.span)
    mode = _mode(ctx, options)
    usual = _usual(ctx, entry.usual, options, earlier) if entry.usual else None
    kind, low, high = options.kind, options.item.low, options.item.high
    audience, sight = Audience.ALL, options.sight
    if kind is Kind.INT:
        options = options.with_expr(with_room_for_amounts(options.expr))
    if mode == "face":
        kind, low, high = Kind.FACE, 0, len(ctx.deck.faces) - 1
        if ctx.tells_twins_apart:
            kind, high = Kind.TWIN, len(ctx.deck.twins) - 1
        # Whoever is told the argument knows the face.
        spot = sight.spot and sight.spot._replace(place=Audience.ALL)
        audience, sight = options.sight.faces, replace(sight.opened(), spot=spot)
    elif mode == "position":
        options = without_none(ctx, options)
        kind, low, high = Kind.INT, 0, build.max_length(options.expr) - 1
        block.flows.by_position.add(index)
    some = None
    if entry.some:
        some = _sizes(ctx, entry.some, options, earlier, mode == "face", is_last)
    item = options.item.required()
    most = max(0, min(item_of(some.type).high, build.max_length(options.expr))) if some else None
    local = ctx.new_local(item if most is None else ListOf(item, most))
    block.flows.uses[index] = ctx.control_flow.uses[local.slot]
    block.flows.set_slot = local.slot if some else None
    # No step has moved it yet, so it is not `named` until they begin.
    holder = local if options.kind is Kind.CARD else sight.holder
    bound = replace(options, expr=local, sight=replace(sight, holder=holder))
    block.scope[name.text] = Binding(bound, name.span, Reads(arguments={index}))
    parameter = Parameter(
        name=name.text,
        about=entry.about,
        span=entry.value.span,
        slot=local.slot,
        options=options.expr,
        mode=mode,
        kind=Kind.INT if kind is Kind.NOTHING else kind,
        low=low,
        size=max(1, high - low + 1),
        audience=audience,
        usual=usual,
        some=some,
        located=options.sight.spot is not None,
        every_twin=kind is Kind.TWIN and known.hides_values(ctx, options),
    )
    if entry.refusal is None:
        return parameter
    scope = refusals.with_refused_value(ctx, parameter, earlier)
    return replace(parameter, refusal=refusals.check_refusal(ctx, entry.refusal, scope))


def _usual(ctx: Context, node: ast.Expr, options: TypedExpr, earlier: Scope) -> Expr | None:
    if options.kind not in (Kind.INT, Kind.NOTHING):
        message = f"`usual` is for amounts, but {quoted(options.span)} is {in_words(options.type)}"
        ctx.diagnostics.error("wrong-type", message, node.span, "steer the bots with `advice`")
        return None
    with suppress(Reported), _as_the_mover(ctx, node, "usual"):
        amounts = generators.source(ctx, node, earlier)
        sound(amounts)
        if amounts.kind not in (Kind.INT, Kind.NOTHING):
            raise mismatch(ctx, amounts, "a list of numbers")
        if estimate.depth(amounts.expr) >= limits.INLINED_DEPTH - 2:
            raise ctx.too_deep(node.span)
        return amounts.expr
    return None


def _sizes(
    ctx: Context, node: ast.Expr, options: TypedExpr, earlier: Scope, by_face: bool, is_last: bool
) -> Expr:
    if options.kind is not Kind.CARD:
        message = f"`some` picks cards, but {quoted(options.span)} is {in_words(options.type)}"
        hint = "for anything else, give one parameter for each choice"
        raise ctx.mistake("wrong-type", message, options.span, hint)
    if not by_face:
        message = (
            f"`some` picks cards by their faces, and the player cannot see {quoted(options.span)}"
        )
        hint = "choose a number and `deal` so many, or give one parameter for each blind card"
        raise ctx.mistake("hidden-information", message, options.span, hint)
    if known.has_shown_cards(ctx, options.expr):
        message = "`some` picks from cards that the player sees, not from those that were shown"
        hint = "give one parameter for each card, or move them to a zone that the player sees"
        raise ctx.mistake("hidden-information", message, options.span, hint)
    if not is_last:
        message = "a parameter with `some` comes last, so an action has only one"
        raise ctx.mistake("misplaced", message, node.span, "move it to the end of `choose`")
    return as_list_of(ctx, typecheck.check(ctx, node, earlier), Kind.INT).expr


def _mode(ctx: Context, options: TypedExpr) -> Literal["value", "face", "position"]:
    if options.kind is not Kind.CARD:
        return "value"
    if options.sight.faces is not Audience.NOBODY:
        return "face"
    if options.sight.placeless:
        message = (
            f"the mover cannot see `{options.sight.zone}`, "
            "and a sorted zone has no positions to choose by"
        )
        hint = "take a card at random in `do`, with `pick card from ...`"
        raise ctx.mistake("no-positions", message, options.span, hint)
    return "position"


def _audience(
    block: StepBlock, entry: model.Choose, parameter: Parameter, index: int, final: bool
) -> Audience:
    ctx, flows = block.ctx, block.flows
    if entry.seen_by:
        return Audience[entry.seen_by.upper()]
    if parameter.mode != "value":
        return parameter.audience
    uses, by_nature = flows.uses[index], parameter.kind in PUBLIC_BY_NATURE
    audience = Audience.ALL if uses.assumed_public else uses.audience(by_nature)
    audience = min(audience, ctx.secret_arguments.get(entry.name.span, audience))
    if final:
        ctx.control_flow.arguments.append((entry.name.span, replace(parameter, audience=audience)))
        is_muted = audience < Audience.ALL and index in flows.said and not by_nature
        if is_muted and (uses.picks_in_secret or uses.with_handed_on().picks_in_secret):
            message = f"only the mover is told `{parameter.name}`, since it picks hidden cards"
            hint = "say who hears it: `{from: ..., seen_by: all}`, or `seen_by: owner`"
            ctx.diagnostics.warning("secret-argument", message, entry.name.span, hint)
    return audience


def _warn_if_no_set(ctx: Context, entry: model.Choose, parameter: Parameter) -> None:
    if entry.some is None or parameter.some is None:
        return
    sizes, most = item_of(parameter.some.type), build.max_length(parameter.options)
    if sizes.low > sizes.high or sizes.high < 0:
        reason, hint = "has no size in it", "write the sizes from low to high, as in `2..3`"
    elif sizes.low > most:
        reason = f"asks for more than the {most} card{'s' * (most != 1)} that `from` can have"
        hint = "ask for fewer, or pick from more"
    else:
        return
    message = f"{quoted(entry.some.span)} {reason}, so this move is never offered"
    ctx.diagnostics.warning("empty-some", message, entry.some.span, hint)
