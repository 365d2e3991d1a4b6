"""Checks the hints that the file works out for the table: labels, and how many cards show."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from rulekit import limits
from rulekit.check import templates
from rulekit.check.context import Context
from rulekit.check.cost.insert_charges import ChargeInserter
from rulekit.check.declarations.apart import check_apart
from rulekit.check.declarations.board import zone_family
from rulekit.check.expressions import facing, places, typecheck
from rulekit.check.values import Binding, Reads, Reported, Scope, TypedExpr
from rulekit.diagnostics import Span
from rulekit.program import expr as e
from rulekit.program.board import ZoneFamily
from rulekit.program.display import Display, Label
from rulekit.program.types import Kind, Scalar
from rulekit.syntax import model
from rulekit.syntax.expr import ast

T = TypeVar("T")


def check_display(ctx: Context) -> Display:
    """Call it after the phases, on which `next` depends."""
    labels, shows = [], {}
    for entry in ctx.rules.labels:
        written = [each.span for each in (entry.zone, entry.when, entry.text) if each]
        what, hint = (
            f"label `{entry.name.text}`",
            f"replace it, or write `{entry.name.text}: remove`",
        )
        if label := _apart(ctx, partial(_label, entry), written or [entry.name.span], what, hint):
            labels.append(label)
    for zone in ctx.rules.zones:
        if node := zone.shows:
            count = partial(
                typecheck.constant_int, node=node, what="`shows`", low=1, high=limits.CARDS
            )
            if found := _apart(ctx, count, [node.span], "`shows`", "write `shows: remove`"):
                shows[zone.name.text] = found
    ending = ctx.rules.ending
    return Display(tuple(labels), shows, ending.score_name if ending else None)


def _apart(
    ctx: Context, check: Callable[[Context], T], written: list[Span], what: str, hint: str
) -> T | None:
    result, lost = check_apart(ctx, check, written)
    for each in lost:
        message = f"the inherited {what} is not shown: {each.message}"
        ctx.diagnostics.warning("lost-label", message, written[-1], hint)
    return result


def _label(entry: model.Label, ctx: Context) -> Label:
    if entry.zone and entry.per:
        message = "a label is for a `zone` or is `per` a player or team, but not both"
        hint = "a zone's label is worked out for each of its instances"
        raise ctx.mistake("bad-layout", message, entry.zone.span, hint)
    family = zone_family(ctx, entry.zone) if entry.zone else None
    types = [Scalar(d.kind, 0, d.size - 1) for d in family.dimensions] if family else []
    types += [ctx.type_of(Kind(entry.per))] if entry.per else []
    given = [ctx.new_local(each) for each in types]
    scope = _scope(
        ctx, family, [TypedExpr(each, entry.name.span) for each in given], entry.name.span
    )

    def seen(node: ast.Expr, value: e.Expr, reads: Reads) -> e.Expr:
        hint = "a label is worked out for each seat, as `me`, from what that seat sees"
        templates.refuse_secrets(ctx, reads, node, "a label", "a player", hint)
        return ChargeInserter(ctx).meter(value, 1, None)

    with ctx.watching() as reads:
        when = typecheck.condition(ctx, entry.when, scope)
    ctx.proofs = facing.proofs(when)
    when = seen(entry.when, when, reads) if entry.when else when
    if entry.text is None:
        raise Reported
    text: list[str | e.Expr] = []
    for part in entry.text.parts:
        with suppress(Reported):
            text.append(
                part
                if isinstance(part, str)
                else seen(part, *templates.quoted_value(ctx, part, scope))
            )
    if len(text) < len(entry.text.parts):
        raise Reported
    slots = tuple(each.slot for each in given)
    return Label(entry.name.text, entry.about, family or entry.per, slots, when, tuple(text))


def _scope(ctx: Context, family: ZoneFamily | None, given: list[TypedExpr], span: Span) -> Scope:
    """As in `restock`, the first subscript of each kind has that kind's name."""
    names = {each.kind.value: each for each in reversed(given) if each.kind is not Kind.INT}
    if family:
        names["zone"] = places.read(ctx, places.Place(family, tuple(given), span))
    return {name: Binding(value, None) for name, value in names.items()}
