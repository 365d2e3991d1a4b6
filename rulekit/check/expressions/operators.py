"""Checks operators, conditionals and list displays."""

from contextlib import suppress
from typing import Any

from rulekit import limits
from rulekit.check import build
from rulekit.check.context import Context, is_constant
from rulekit.check.expressions import best_groups, facing, names, typecheck
from rulekit.check.expressions.convert import (
    as_alternatives,
    as_condition,
    as_faces,
    as_int,
    as_list,
    as_ordered,
    mismatch,
    of_one_kind,
    read_faces,
)
from rulekit.check.values import Reported, Scope, TypedExpr, one_of, quoted, sound
from rulekit.diagnostics import Note, Span, did_you_mean
from rulekit.program import expr as e
from rulekit.program.facts import list_type
from rulekit.program.types import Kind
from rulekit.syntax.expr import ast

_LONGEST_REPEATED = 60


def list_display(
    ctx: Context, node: ast.ListDisplay, scope: Scope, expected: Kind | None
) -> TypedExpr:
    members = [typecheck.check(ctx, item, scope, expected) for item in node.items]
    for member in members:
        if member.is_list:
            raise mismatch(ctx, member, "a single item", "lists are flat: join them with `+`")
    if any(member.kind is Kind.BOOL for member in members):
        members = as_alternatives(ctx, members)
    members = of_one_kind(ctx, members)
    return one_of(build.items([member.expr for member in members]), node.span, members)


def unary(ctx: Context, node: ast.Unary, scope: Scope) -> TypedExpr:
    operand = typecheck.check(ctx, node.operand, scope)
    if node.operator == "not":
        return TypedExpr(build.negate(as_condition(ctx, operand)), node.span)
    return TypedExpr(
        build.arithmetic("-", build.number(0), as_int(ctx, operand), node.span), node.span
    )


def logical(ctx: Context, node: ast.Logical, scope: Scope) -> TypedExpr:
    values: list[TypedExpr] = []
    with facing.assuming(ctx):
        for operand in node.operands:
            values.append(typecheck.check(ctx, operand, scope, values[0].kind if values else None))
            ctx.proofs += facing.proofs(values[-1].expr, holds=node.operator == "and")
    if node.operator == "or" and _are_fallbacks(values):
        return _first_present(ctx, of_one_kind(ctx, values), node.span)
    conditions = []
    for operand, value in zip(node.operands, values, strict=True):
        with suppress(Reported):
            bare = names.is_label(ctx, operand) or isinstance(operand, ast.Number)
            if bare and isinstance(value.expr, e.Const):
                _refuse_bare_label(ctx, value)
            conditions.append(as_condition(ctx, value))
    if len(conditions) < len(values):
        raise Reported
    joined = None
    if (
        node.operator == "or"
        and _is_collection(values[0])
        and Kind.BOOL not in (v.kind for v in values)
    ):
        joined = Note(_first_filled(node), node.span)
    return TypedExpr(build.logical(node.operator, conditions), node.span, lists_joined=joined)


def _first_filled(node: ast.Logical) -> str:
    """How to write what Python's `or` would give."""
    *firsts, last = texts = [" ".join(operand.span.text.split()) for operand in node.operands]
    is_plain = not any(isinstance(x, ast.Conditional | ast.Generator) for x in node.operands)
    if not is_plain or max(map(len, texts)) > _LONGEST_REPEATED:
        firsts, last = ["A"], "B"
    written = "".join(f"{text} if {text} else " for text in firsts) + last
    return f"for the first that is not empty, write `{written}`; `+` joins them"


def _are_fallbacks(values: list[TypedExpr]) -> bool:
    """Whether `a or b` asks for a value, as in `max(scores) or 0`, rather than a condition."""
    first, last = values[0], values[-1]
    if first.kind in (Kind.BOOL, Kind.ZONE) or any(v.is_list or v.broken for v in values):
        return False
    if first.kind is Kind.INT and not first.item.optional:
        return False
    kinds = {Kind.CARD if value.kind is Kind.FACE else value.kind for value in values}
    return len(kinds) == 1 or (kinds == {Kind.RANK, Kind.INT} and last.labels is not None)


def _first_present(ctx: Context, values: list[TypedExpr], span: Span) -> TypedExpr:
    result = values[-1].expr
    for value in reversed(values[:-1]):
        bound: list[tuple[int, e.Expr]] = []
        held = ctx.share(value, bound).expr
        present = e.Cast(value.item.required(), held)
        result = build.let(bound, build.choice(build.is_some(held), present, result))
    return one_of(result, span, values)


def _refuse_bare_label(ctx: Context, value: TypedExpr) -> None:
    """`rank == J or Q` would always hold."""
    if not value.broken and value.kind not in (Kind.BOOL, Kind.ZONE):
        raise mismatch(ctx, value, "a condition", "to allow one of several, write `x in [a, b]`")


def conditional(
    ctx: Context, node: ast.Conditional, scope: Scope, expected: Kind | None
) -> TypedExpr:
    # Rules are numbered in the order in which they are met, so only a game that needs to differs.
    early = typecheck.check(ctx, node.condition, scope) if ctx.turns_cards else None
    with facing.assuming(ctx, facing.proofs(early.expr) if early else ()):
        then = typecheck.check(ctx, node.then, scope, expected)
    condition = early or typecheck.check(ctx, node.condition, scope)
    with facing.assuming(ctx, facing.proofs(condition.expr, holds=False)):
        otherwise = typecheck.check(ctx, node.otherwise, scope, expected or then.kind)
    test = as_condition(ctx, condition)
    sides = as_alternatives(ctx, [then, otherwise])
    return one_of(build.choice(test, sides[0].expr, sides[1].expr), node.span, sides)


def binary(ctx: Context, node: ast.Binary, scope: Scope) -> TypedExpr:
    left, right = _operands(ctx, node, scope)
    operator: Any = node.operator
    sound(left, right)
    if operator in ("==", "!="):
        return TypedExpr(_equality(ctx, operator, left, right), node.span)
    if operator in ("in", "not in"):
        found = build.is_some(position_in(ctx, left, right))
        return TypedExpr(found if operator == "in" else build.negate(found), node.span)
    if operator in ("<", "<=", ">", ">="):
        left, right = of_one_kind(ctx, [as_ordered(ctx, left), as_ordered(ctx, right)])
        return TypedExpr(build.compare(operator, left.expr, right.expr), node.span)
    if operator == "..":
        return _range(ctx, left, right, node.span)
    if operator == "+" and _is_collection(left) and not right.is_a(Kind.INT):
        parts = of_one_kind(ctx, [as_list(ctx, left), as_list(ctx, right)])
        return one_of(build.concat(parts[0].expr, parts[1].expr, node.span), node.span, parts)
    # In `pile - 1` the mistake is the missing `size`, but in `ranks - 7` the missing brackets.
    counting = right.is_a(Kind.INT) and left.kind not in (Kind.INT, Kind.RANK)
    if operator == "-" and _is_collection(left) and not counting:
        return difference(ctx, left, right, node.span)
    result = build.arithmetic(operator, as_int(ctx, left), as_int(ctx, right), node.span)
    return TypedExpr(result, node.span)


def difference(ctx: Context, left: TypedExpr, right: TypedExpr, span: Span) -> TypedExpr:
    """Cards stay cards that can be moved, even if what is taken away is only faces."""
    left, right = as_list(ctx, left), as_list(ctx, right)
    if left.kind is Kind.CARD and right.kind is Kind.CARD:
        read_faces(ctx, left)
        read_faces(ctx, right)
    elif left.kind is Kind.CARD:
        right = of_one_kind(ctx, [as_faces(ctx, left), right])[1]
    else:
        left, right = of_one_kind(ctx, [left, right])
        check_choices(ctx, left, right)
    rest = e.Difference(list_type(left.expr), left.expr, right.expr)
    return left.with_expr(rest if left.kind is Kind.CARD else build.folded(rest)).at(span)


def _is_collection(value: TypedExpr) -> bool:
    return value.is_list or value.kind is Kind.ZONE


def _operands(ctx: Context, node: ast.Binary, scope: Scope) -> tuple[TypedExpr, TypedExpr]:
    """Both sides. A label is checked last, so that the other side can settle what it means."""
    if node.operator == "-" and best_groups.is_call(node.right, ctx):
        left = typecheck.check(ctx, node.left, scope)
        return as_list(ctx, left), best_groups.grouped_cards(ctx, node.right, scope)
    if names.is_label(ctx, node.left) and not names.is_label(ctx, node.right):
        right = typecheck.check(ctx, node.right, scope)
        # A card without a suit is spelt as its rank is, so `smith in me.hand` means the card.
        is_card = right.is_a(Kind.ZONE) and node.left.span.text not in ctx.names
        return typecheck.check(ctx, node.left, scope, Kind.CARD if is_card else right.kind), right
    left = typecheck.check(ctx, node.left, scope)
    return left, typecheck.check(ctx, node.right, scope, left.kind)


def _equality(ctx: Context, operator: str, left: TypedExpr, right: TypedExpr) -> e.Expr:
    for side, other in ((left, right), (right, left)):
        if side.is_list or (side.kind is Kind.ZONE and other.is_list):
            hint = "use `in`, `size(...)` or `all(...)`; an empty list is false"
            raise mismatch(ctx, side, "a single value", hint)
    left, right = of_one_kind(ctx, [left, right])
    check_choices(ctx, left, right)
    if Kind.NOTHING not in (left.kind, right.kind):
        left, right = as_faces(ctx, left), as_faces(ctx, right)
    return build.compare(operator, left.expr, right.expr)


def position_in(ctx: Context, value: TypedExpr, among: TypedExpr) -> e.Expr:
    sound(value, among)
    if value.is_list:
        raise mismatch(ctx, value, "a single value", "write `all(x in ... for x in ...)`")
    value, among = of_one_kind(ctx, [value, as_list(ctx, among)])
    check_choices(ctx, value, among)
    return build.find(as_faces(ctx, value).expr, as_faces(ctx, among).expr)


def check_choices(ctx: Context, holder: TypedExpr, other: TypedExpr, always: bool = False) -> None:
    """Refuses a named choice that an option or var can never be or, if `always`, may not be."""
    allowed, given = holder.labels or frozenset(), other.labels or frozenset()
    if holder.kind is not Kind.CHOICE or not allowed or not given:
        return
    if not always and len(allowed) == 1 and not other.is_list:
        holder, other, allowed, given = other, holder, given, allowed
    if not given <= allowed if always else len(allowed) > 1 and allowed.isdisjoint(given):
        texts = list(ctx.choices)
        message = f"{quoted(holder.span)} cannot be `{texts[min(given - allowed)]}`"
        hint = did_you_mean("", (texts[number] for number in sorted(allowed)))
        raise ctx.mistake("wrong-choice", message, other.span, hint)


def _range(ctx: Context, low: TypedExpr, high: TypedExpr, span: Span) -> TypedExpr:
    if Kind.RANK in (low.kind, high.kind):
        ends = of_one_kind(ctx, [as_ordered(ctx, low), as_ordered(ctx, high)])
        _warn_if_backwards(ctx, low, high, span)
        return TypedExpr(build.between(ends[0].expr, ends[1].expr, span), span)
    numbers = build.between(as_int(ctx, low), as_int(ctx, high), span)
    literal = is_constant(low.expr) and is_constant(high.expr) and low.labels and high.labels
    if not literal:
        return TypedExpr(numbers, span)
    if not is_constant(numbers):
        within = ctx.choosing
        if within and within.source is span.source and within.start <= span.start < within.end:
            return TypedExpr(numbers, span)
        message = f"{quoted(span)} makes a list of more than {limits.LIST_LENGTH:,} items"
        raise ctx.mistake("list-too-long", message, span)
    return TypedExpr(numbers, span, labels=frozenset(range(low.item.low, high.item.high + 1)))


def _warn_if_backwards(ctx: Context, low: TypedExpr, high: TypedExpr, span: Span) -> None:
    """Only for ranks that are written out: any other range may be empty on purpose."""
    ranks = ctx.labels[Kind.RANK]
    first, last = (end.span.text.strip("\"'") for end in (low, high))
    if first in ranks and last in ranks and ranks[first] > ranks[last]:
        message = f"{quoted(span)} is empty, since `{first}` ranks above `{last}` in this game"
        hint = "put the lower rank first, or list the ranks in `[...]`"
        ctx.diagnostics.warning("empty-range", message, span, hint)
