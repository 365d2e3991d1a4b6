"""Checks `card.cost` and `rank.cost`, which are lookups in a table by rank."""

from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.expressions import builtins
from rulekit.check.expressions.convert import mismatch, unless_none
from rulekit.check.values import Reported, TypedExpr
from rulekit.diagnostics import Span, did_you_mean
from rulekit.program.types import Kind
from rulekit.syntax import model
from rulekit.syntax.expr import ast

OWNERS = (Kind.CARD, Kind.FACE, Kind.RANK)


def summary(attribute: model.Attribute) -> str:
    default = "steps" if attribute.steps is not None else f"by default {attribute.default}".lower()
    return f"attribute {attribute.name.text}, {default}"


def declared(ctx: Context, subject: TypedExpr, name: ast.Name, as_steps: bool) -> model.Attribute:
    if name.text not in ctx.attributes:
        if ctx.damaged("attributes"):
            raise Reported
        hint = did_you_mean(name.text, ctx.attributes) or "declare it under `attributes`"
        message = f"there is no attribute called `{name.text}`"
        raise ctx.mistake("unknown-attribute", message, name.span, hint)
    attribute, _ = ctx.attributes[name.text]
    ctx.mention(name, attribute, summary(attribute))
    if not subject.is_a(*OWNERS):
        raise mismatch(ctx, subject, Kind.CARD)
    if as_steps and attribute.steps is None:
        hint = "only an attribute with `type: steps` can be run"
        raise ctx.mistake("wrong-type", f"`{name.text}` holds a value", name.span, hint)
    if not as_steps and attribute.steps is not None:
        hint = f"the step is `run {subject.span.text}.{name.text}`"
        raise ctx.mistake("wrong-type", f"`{name.text}` holds steps", name.span, hint)
    return attribute


def rank_of(ctx: Context, subject: TypedExpr, span: Span) -> TypedExpr:
    if subject.kind is Kind.RANK:
        return subject
    return builtins.ATTRIBUTES[Kind.CARD, "rank"].check(ctx, subject, span)


def read(ctx: Context, subject: TypedExpr, node: ast.Attribute) -> TypedExpr:
    attribute = declared(ctx, subject, node.name, as_steps=False)
    if attribute.default is None:
        raise Reported
    rank, table = rank_of(ctx, subject, node.span), ctx.attributes[node.name.text][1]
    if isinstance(attribute.default, bool):
        truth = unless_none(ctx, rank, lambda some: build.lookup(Kind.BOOL, table, some.expr))
        return TypedExpr(truth, node.span)
    labels = frozenset(ctx.choices[choice.text] for choice in attribute.choices)
    value = build.lookup(Kind.CHOICE if labels else Kind.INT, table, rank.expr)
    return TypedExpr(value, node.span, labels=labels or None)
