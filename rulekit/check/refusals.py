"""Checks `refusal` text, which may quote only what the mover sees."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from rulekit.check.context import Context
from rulekit.check.cost.insert_charges import counting_work
from rulekit.check.templates import quoted_value, refuse_secrets
from rulekit.check.values import Binding, CardVisibility, Reported, Scope, TypedExpr, item_of
from rulekit.diagnostics import Diagnostics
from rulekit.engine.quotes import plain, quote
from rulekit.errors import Quote, RuleError
from rulekit.interpreter.expressions import constant
from rulekit.program import expr as e
from rulekit.program.board import ZoneFamily
from rulekit.program.machine import Parameter
from rulekit.program.steps import Audience
from rulekit.program.traverse import rebuild
from rulekit.program.types import INT, NONE, Kind, ListOf, Scalar
from rulekit.syntax.expr import ast


def check_refusal(ctx: Context, template: ast.Template | None, scope: Scope) -> e.Template:
    """The text with its expressions, or nothing if there is none or it has a mistake.

    A mistake in an inherited one is only a warning: a variant may take away what it quotes.
    """
    if template is None:
        return ()
    ctx.used.add(template.span)
    parts: list[str | e.Expr] = []
    with _apart(ctx) as found:
        for part in template.parts:
            with suppress(Reported):
                parts.append(part if isinstance(part, str) else _quoted(ctx, part, scope))
    for each in found:
        if template.span.source is ctx.rules.span.source:
            ctx.diagnostics.add(each)
        elif each.severity == "error":
            message = f"this inherited `refusal` is not shown: {each.message}"
            hint = "give the entry a `refusal` of your own, or write `refusal: remove`"
            ctx.diagnostics.warning("lost-refusal", message, template.span, hint)
    return tuple(parts) if len(parts) == len(template.parts) and not found.has_errors else ()


def constant_refusal(ctx: Context, template: ast.Template | None) -> str | None:
    """The refusal of a top-level `require`, with its values, unless one fails or is none."""
    ctx.constant_only = "a top-level `refusal`"
    parts = check_refusal(ctx, template, {})
    ctx.constant_only = None
    said: list[str | Quote] = []
    with suppress(RuleError):
        for part in parts:
            if isinstance(part, str):
                said.append(part)
            elif (value := constant(part)) != NONE:
                said.append(quote(item_of(part.type).kind, value, ctx.label))
    return plain(said) if len(said) == len(parts) else None


@contextmanager
def _apart(ctx: Context) -> Iterator[Diagnostics]:
    """A refusal is no part of the rule that it stands in, so it may even ask that rule."""
    outer = ctx.diagnostics, ctx.frames, ctx.row_refusals
    ctx.diagnostics, ctx.frames, ctx.row_refusals = Diagnostics(), [], None
    try:
        yield ctx.diagnostics
    finally:
        ctx.diagnostics, ctx.frames, ctx.row_refusals = outer


def _quoted(ctx: Context, node: ast.Expr, scope: Scope) -> e.Expr:
    value, reads = quoted_value(ctx, node, scope)
    who = "the player who answers" if ctx.in_pause else "the mover"
    refuse_secrets(ctx, reads, node, "`refusal`", who, "trying the move would give it away")
    return counting_work(ctx, value)


def with_refused_value(ctx: Context, parameter: Parameter, scope: Scope) -> Scope:
    """The scope of a `choose` entry's refusal, in which its name is what the player asked for.

    That may be any value of its kind, so nothing that holds of the choices is assumed of it. A card
    is only a face, and one that is chosen by position is its place.
    """
    sight = CardVisibility()
    if parameter.kind is Kind.INT:
        item = INT
    elif parameter.kind is Kind.BOOL:
        item = Scalar(Kind.BOOL, 0, 1)
    elif parameter.kind is Kind.ZONE:
        zones = sum(each.count for each in ctx.families.values() if isinstance(each, ZoneFamily))
        item = Scalar(Kind.ZONE, 0, zones - 1)
        sight = CardVisibility(Audience.NOBODY, Audience.NOBODY, parameter.name)
    else:
        item = ctx.type_of(Kind.FACE if parameter.kind is Kind.TWIN else parameter.kind)
    local = e.Local(ListOf(item, len(ctx.deck.cards)) if parameter.some else item, parameter.slot)
    return {**scope, parameter.name: Binding(TypedExpr(local, parameter.span, sight), None)}


def without_refusals(node: Any) -> Any:
    """What the engines run: to them a refusal is nothing."""
    if isinstance(node, e.Row) and node.refusal:
        node = replace(node, refusal=())
    return rebuild(node, without_refusals)
