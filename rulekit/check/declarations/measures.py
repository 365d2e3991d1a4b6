"""Checks the measures. A Program has none: a simulation checks them again, and adds probes."""

from dataclasses import dataclass
from functools import partial

from rulekit import limits
from rulekit.check.context import Context
from rulekit.check.cost.insert_charges import counting_work
from rulekit.check.declarations.apart import check_apart
from rulekit.check.expressions import typecheck
from rulekit.check.expressions.convert import as_kind, mismatch
from rulekit.check.values import Binding, Reported, TypedExpr, sound
from rulekit.program import expr as e
from rulekit.program.types import Kind, Scalar
from rulekit.syntax import model

# The first words of the built-in measures' keys.
BUILT_IN = ("moves", "choices", "unfinished", "won", "tied", "score", "wins")
OF_THE_DEAL = ("deal_moves", "deal_turns", "deal_number")


@dataclass(frozen=True, slots=True)
class CheckedMeasure:
    """`value` is a scalar that reads `seat`, and a slot for each name of OF_THE_DEAL."""

    entry: model.Measure
    value: e.Expr
    seat: e.Local
    of_the_deal: tuple[e.Local, ...]


def check_measures(ctx: Context) -> list[CheckedMeasure]:
    """Those of the rule file. An inherited one that no longer works is left out, with a warning."""
    found = []
    for entry in ctx.rules.measures:
        name, span = entry.name.text, entry.value.span
        checked, lost = check_apart(ctx, partial(check_measure, entry), [span])
        found += [checked] if checked else []
        for each in lost:
            message = f"the inherited measure `{name}` is not recorded: {each.message}"
            hint = f"replace it, or write `{name}: remove`"
            ctx.diagnostics.warning("lost-measure", message, span, hint)
    return found


def check_measure(entry: model.Measure, ctx: Context) -> CheckedMeasure:
    """`ctx` is one `for_a_hint`. Raises Reported or TooLarge."""
    name, span = entry.name, entry.value.span
    # A simulation keeps no track of what seats know, so `known` would be wrong.
    ctx.reading = None
    if name.text in BUILT_IN:
        message = f"`{name.text}` is a built-in measure, so it cannot name another"
        raise ctx.mistake("bad-name", message, name.span, "choose another name")
    seat = ctx.new_local(ctx.type_of(Kind.PLAYER))
    counts = tuple(ctx.new_local(Scalar(Kind.INT, 0, limits.MAX_MOVES + 1)) for _ in OF_THE_DEAL)
    given = {
        word: count for word, count in zip(OF_THE_DEAL, counts, strict=True) if _is_free(ctx, word)
    }
    scope = {
        word: Binding(TypedExpr(local, span), None)
        for word, local in (given | {"player": seat}).items()
    }
    value: e.Expr | None = typecheck.converted(ctx, entry.value, scope, _one_value, None)
    if value is None:
        raise Reported
    return CheckedMeasure(entry, counting_work(ctx, value), seat, counts)


def _is_free(ctx: Context, word: str) -> bool:
    return word not in ctx.names and not any(word in each for each in ctx.labels.values())


def _one_value(ctx: Context, value: TypedExpr) -> e.Expr:
    sound(value)
    if value.is_list or value.kind is Kind.ZONE:
        raise mismatch(ctx, value, "one value", "`size(...)` counts them")
    if value.kind is Kind.NOTHING:
        raise mismatch(ctx, value, "a value")
    return as_kind(ctx, value, Kind.FACE).expr if value.kind is Kind.CARD else value.expr
