"""Checks the declarations that nothing uses, and warns of them."""

from collections.abc import Sequence
from contextlib import suppress

from rulekit.check.context import Context, Function
from rulekit.check.expressions import calls
from rulekit.check.statements.arrivals import check_unreached
from rulekit.check.statements.block import StepBlock
from rulekit.check.statements.card_steps import run_for_rank
from rulekit.check.statements.pauses import check_answer
from rulekit.check.statements.steps import run_procedure
from rulekit.check.values import Binding, Reads, Reported, TypedExpr, broken
from rulekit.program.board import ZoneFamily
from rulekit.program.types import Kind, ListOf
from rulekit.syntax import model
from rulekit.syntax.expr import ast


def _stand_in(ctx: Context, parameter: ast.Name) -> TypedExpr:
    kind = calls.PARAMETER_KINDS.get(parameter.text)
    if kind is None or kind is Kind.ZONE:
        return broken(parameter.span)
    one = ctx.type_of(kind)
    return TypedExpr(
        ctx.new_local(ListOf(one, 1) if parameter.text == "cards" else one), parameter.span
    )


def check_uncalled(ctx: Context) -> None:
    """Finds the mistakes in definitions and procedures that were never inlined."""
    rules, fireable = ctx.rules, len(ctx.fireable)
    functions: list[Function] = [*rules.define, *rules.rules]
    for function in functions:
        if function.name.span not in ctx.used:
            arguments = [_stand_in(ctx, parameter) for parameter in function.parameters]
            with suppress(Reported), ctx.reading_for("advice"):
                calls.inline(ctx, function, function.name, arguments, function.name.span)
            ctx.used.discard(function.name.span)
    for procedure in rules.procedures:
        if procedure.name.span not in ctx.used:
            scope = {p.text: Binding(_stand_in(ctx, p), p.span) for p in procedure.parameters}
            with suppress(Reported):
                run_procedure(StepBlock(ctx, scope), procedure, procedure.name)
    for attribute in rules.attributes:
        if attribute.steps is not None and attribute.name.span not in ctx.used:
            name = attribute.name
            card, rank = (_stand_in(ctx, ast.Name(name.span, text)) for text in ("card", "rank"))
            with suppress(Reported):
                block = StepBlock(ctx, {"card": Binding(card, None)})
                run_for_rank(block, attribute, name, rank, Reads())
    for answer in rules.answers:
        if answer.name.span not in ctx.used:
            scope = {p.text: Binding(_stand_in(ctx, p), p.span) for p in answer.parameters}
            with suppress(Reported):
                check_answer(StepBlock(ctx, scope), answer, answer.name.span)
    for effect in [each for each in rules.effects if each.name.span not in ctx.used]:
        for name in effect.arrives_in:
            if isinstance(family := ctx.families.get(name.text), ZoneFamily):
                check_unreached(ctx, family, name.span)
        ctx.used.discard(effect.name.span)
    del ctx.fireable[fireable:]


def warn_of_unused(ctx: Context, leads_to: Sequence[set[int]]) -> None:
    """Only the top file's own entries count: a variant need not use all that it inherits."""
    rules = ctx.rules
    sections: list[tuple[str, Sequence[model.NamedEntry]]] = [
        ("option", rules.options),
        ("zone", rules.zones),
        ("var", rules.vars),
        ("definition", rules.define),
        ("rule", rules.rules),
        ("procedure", rules.procedures),
        ("answer", rules.answers),
        ("effect", [each for each in rules.effects if each.arrives_in]),
        # Any other attribute may be there only to be printed.
        ("attribute", [each for each in rules.attributes if each.steps is not None]),
    ]
    for what, entries in sections:
        for name in (entry.name for entry in entries):
            if name.span not in ctx.used and name.span.source is rules.span.source:
                message = f"the {what} `{name.text}` is never used"
                hint = "use it or remove it; to replace an inherited one, spell it the same"
                if what == "answer":
                    hint = f"a step must wait for it: `ask PLAYERS to {name.text}`, or `invite`"
                elif what == "effect":
                    hint = "no step brings a card there; the opening deal and `redeal` do not count"
                ctx.diagnostics.warning("unused-name", message, name.span, hint)
    for table in rules.rules:
        for text in (row.refusal.span for row in table.rows if row.refusal):
            if text not in ctx.used and text.source is rules.span.source:
                hint = f"it is for when a `require` asks `{table.name.text}`, and the row says no"
                ctx.diagnostics.warning("unused-name", "this `refusal` is never shown", text, hint)
    reached, pending = {0}, [0] if leads_to else []
    while pending:
        new = leads_to[pending.pop()] - reached
        reached |= new
        pending += new
    for number, phase in enumerate(rules.phases):
        if number not in reached:
            message = f"play never reaches the phase `{phase.name.text}`"
            hint = "lead to it with an exit or `goto`; play starts in the first phase"
            ctx.diagnostics.warning("unreachable-phase", message, phase.name.span, hint)
