"""Type-checks an expression: the entry points, and the dispatch on its form.

The modules that check each form call back into `check`, so they are imported as modules.
"""

from collections.abc import Callable
from typing import TypeVar

from rulekit import limits
from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.cost import estimate
from rulekit.check.expressions import calls, facing, generators, names, operators
from rulekit.check.expressions.convert import as_condition, as_int
from rulekit.check.values import Reported, Scope, TypedExpr, broken, quoted
from rulekit.errors import RuleError
from rulekit.interpreter.expressions import constant
from rulekit.program import expr as e
from rulekit.program.types import Kind
from rulekit.syntax.expr import ast

T = TypeVar("T")


def check(ctx: Context, node: ast.Expr, scope: Scope, expected: Kind | None = None) -> TypedExpr:
    """The checked value, which is broken if a mistake was reported.

    `expected` only settles what an ambiguous label means; the caller still converts.
    """
    ctx.descend(node.span)
    try:
        match node:
            case ast.Name() | ast.Attribute() | ast.Index():
                found = names.read(ctx, names.resolve(ctx, node, scope, expected))
                return facing.narrowed(ctx, found)
            case ast.Quoted():
                return names.quoted_label(ctx, node, expected)
            case ast.Number():
                return _number(ctx, node)
            case ast.Constant():
                truth = build.TRUE if node.value else build.FALSE
                return TypedExpr(build.NO_VALUE if node.value is None else truth, node.span)
            case ast.ListDisplay():
                return operators.list_display(ctx, node, scope, expected)
            case ast.Unary():
                return operators.unary(ctx, node, scope)
            case ast.Binary():
                return operators.binary(ctx, node, scope)
            case ast.Logical():
                return operators.logical(ctx, node, scope)
            case ast.Conditional():
                return operators.conditional(ctx, node, scope, expected)
            case ast.Call():
                return facing.narrowed(ctx, calls.call(ctx, node, scope))
            case ast.Generator():
                return generators.reduce(ctx, "list", node, scope, node.span)
            case ast.Invalid():
                raise Reported
    except Reported:
        return broken(node.span)
    finally:
        ctx.depth -= 1


def _number(ctx: Context, node: ast.Number) -> TypedExpr:
    if node.value > limits.MAX_INT:
        fault = build.overflow(node.span)
        raise ctx.mistake(fault.code, fault.message, node.span)
    return TypedExpr(build.number(node.value), node.span, labels=frozenset({node.value}))


def converted(
    ctx: Context,
    node: ast.Expr,
    scope: Scope,
    convert: Callable[[Context, TypedExpr], T],
    fallback: T,
    expected: Kind | None = None,
) -> T:
    """A whole expression, fitted by `convert`. After a mistake it is `fallback`."""
    value = check(ctx, node, scope, expected)
    if ctx.depth + estimate.depth(value.expr) > limits.INLINED_DEPTH:
        raise ctx.too_deep(node.span)
    try:
        return convert(ctx, value)
    except Reported:
        return fallback


def condition(ctx: Context, node: ast.Expr | None, scope: Scope, default: bool = True) -> e.Expr:
    fallback: e.Expr = build.TRUE if default else build.FALSE
    return fallback if node is None else converted(ctx, node, scope, as_condition, fallback)


def integer(ctx: Context, node: ast.Expr | None, scope: Scope) -> e.Expr:
    zero: e.Expr = build.number(0)
    return zero if node is None else converted(ctx, node, scope, as_int, zero)


def constant_value(
    ctx: Context,
    node: ast.Expr,
    what: str,
    expected: Kind | None = None,
    scope: Scope | None = None,
) -> TypedExpr:
    """Checks an expression that may not read the state. `what` names its place in messages."""
    outer, ctx.constant_only = ctx.constant_only, what
    try:
        return check(ctx, node, scope or {}, expected)
    finally:
        ctx.constant_only = outer


def worked_out(ctx: Context, expr: e.Expr, node: ast.Expr) -> int:
    """The value of a stateless scalar. Raises Reported if it fails."""
    if estimate.cost(expr) > estimate.CONSTANT_BUDGET:
        raise ctx.too_large(f"{quoted(node.span)} is too much work for a constant", node.span)
    try:
        return int(constant(expr))
    except RuleError as error:
        ctx.diagnostics.add(error.diagnostic)
        raise Reported from None


def constant_int(
    ctx: Context, node: ast.Expr, what: str, low: int, high: int, scope: Scope | None = None
) -> int:
    """Raises Reported unless the expression is a constant from `low` to `high`."""
    value = worked_out(ctx, as_int(ctx, constant_value(ctx, node, what, None, scope)), node)
    if not low <= value <= high:
        message = f"{what} must be from {low:,} to {high:,}, but is {value:,}"
        raise ctx.mistake("out-of-range", message, node.span)
    return value
