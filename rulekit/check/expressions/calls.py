"""Checks calls. An author's definitions and rules are inlined, so each use is typed afresh."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce

from rulekit.check import build, refusals
from rulekit.check.context import Context, Frame, Function, Proofs
from rulekit.check.expressions import builtins, facing, typecheck
from rulekit.check.expressions.convert import as_alternatives, as_kind, as_list, as_list_of
from rulekit.check.values import (
    Binding,
    Reported,
    Scope,
    TypedExpr,
    broken,
    in_words,
    one_of,
    sound,
)
from rulekit.diagnostics import Span, did_you_mean
from rulekit.program import expr as e
from rulekit.program.types import Kind
from rulekit.syntax import model
from rulekit.syntax.expr import ast

PARAMETER_KINDS = {
    "rank": Kind.RANK,
    "suit": Kind.SUIT,
    "card": Kind.CARD,
    "cards": Kind.CARD,
    "player": Kind.PLAYER,
    "team": Kind.TEAM,
    "zone": Kind.ZONE,
}
_FROM_ELSEWHERE = {"len": "size", "count": "size", "length": "size", "unique": "distinct"}


def call(ctx: Context, node: ast.Call, scope: Scope) -> TypedExpr:
    name = node.name.text
    if function := ctx.functions.get(name):
        ctx.used.add(function.name.span)
        check_count(ctx, node.name, function.parameters, node.arguments, node.span)
        pairs = zip(function.parameters, node.arguments, strict=True)
        arguments = [argument(ctx, parameter, given, scope) for parameter, given in pairs]
        return inline(ctx, function, node.name, arguments, node.span)
    if builtin := builtins.FUNCTIONS.get(name):
        builtin.accept(ctx, node)
        return builtin.check(ctx, node, scope)
    for given in node.arguments:
        if not isinstance(given, ast.Generator):
            typecheck.check(ctx, given, scope)
    if ctx.damaged("define", "rules"):
        raise Reported
    hint = did_you_mean(_FROM_ELSEWHERE.get(name, name), [*builtins.FUNCTIONS, *ctx.functions])
    if name in ctx.procedures:
        hint = f"`{name}` is a procedure: the step is `run {name}(...)`"
    elif name in ctx.answers:
        hint = f"`{name}` is an answer: the step is `ask PLAYERS to {name}(...)`"
    elif name == "some":
        hint = "write `any(...)` or, to choose several cards, `{some: 2..3, from: me.hand}`"
    elif name in ctx.names or name in scope:
        hint = f"`{name}` takes no arguments; an index goes in `[...]`"
    raise ctx.mistake(
        "unknown-function", f"there is no function called `{name}`", node.name.span, hint
    )


def signature(name: ast.Name, parameters: Sequence[ast.Name]) -> str:
    return f"{name.text}({', '.join(p.text for p in parameters)})" if parameters else name.text


def check_count(
    ctx: Context,
    name: ast.Name,
    parameters: Sequence[ast.Name],
    arguments: Sequence[ast.Expr],
    span: Span,
) -> None:
    if len(parameters) != len(arguments):
        takes = f"{len(parameters) or 'no'} argument{'' if len(parameters) == 1 else 's'}"
        message = f"`{name.text}` takes {takes}, not {len(arguments)}"
        hint = f"it is declared as `{signature(name, parameters)}`"
        raise ctx.mistake("wrong-argument-count", message, span, hint)


def argument(ctx: Context, parameter: ast.Name, node: ast.Expr, scope: Scope) -> TypedExpr:
    """An argument, fitted to the type that its parameter is named after."""
    kind = PARAMETER_KINDS.get(parameter.text)
    value = typecheck.check(ctx, node, scope, kind)
    try:
        if kind is None or value.broken:
            return value
        if parameter.text == "cards":
            faces = value.is_list and value.kind is Kind.FACE
            return as_list(ctx, value) if faces else as_list_of(ctx, value, kind)
        return value if kind is Kind.CARD and value.is_a(Kind.FACE) else as_kind(ctx, value, kind)
    except Reported:
        return broken(node.span)


@contextmanager
def entering(
    ctx: Context, entry: model.NamedEntry, called_at: Span, parameters: Sequence[ast.Name] = ()
) -> Iterator[None]:
    """Refuses recursion, while `entry` is inlined."""
    for position, frame in enumerate(ctx.frames):
        if frame.entry is entry:
            raise _recursion(ctx, ctx.frames[position:], called_at)
    untyped = any(parameter.text not in PARAMETER_KINDS for parameter in parameters)
    ctx.frames.append(Frame(entry, called_at, untyped))
    try:
        yield
    finally:
        ctx.frames.pop()


def _recursion(ctx: Context, cycle: list[Frame], closed_at: Span) -> Reported:
    """Reports a cycle at the same place, whichever of its members was called first."""
    entries = [frame.entry.name for frame in cycle]
    uses = [closed_at, *(frame.called_at for frame in cycle[1:])]
    first = min(range(len(cycle)), key=lambda n: (entries[n].span.file, entries[n].span.start))
    path = [name.text for name in entries[first:] + entries[: first + 1]]
    circle = " -> ".join(path if len(path) < 9 else [*path[:8], "..."])
    hint = f"definitions and rules cannot be recursive: {circle}"
    if steps := next((f.entry for f in cycle if isinstance(f.entry, model.Attribute)), None):
        hint = f"a card that plays another says `later run card.{steps.name.text}`"
    elif any(isinstance(frame.entry, model.Answer) for frame in cycle):
        hint = "to ask again from inside an answer, put `later` before the `ask` or `invite`"
    elif any(isinstance(f.entry, model.Effect) and f.entry.arrives_in for f in cycle):
        hint = (
            f"{circle}: put the step that brings the next card in a procedure, and `later run` it"
        )
    elif isinstance(cycle[0].entry, model.Procedure | model.Effect):
        hint = f"{circle}: use `while`, or `later run` to go on after the move's other steps"
    return ctx.mistake("recursion", f"`{path[0]}` depends on itself", uses[first], hint)


def inline(
    ctx: Context, function: Function, name: ast.Name, arguments: Sequence[TypedExpr], span: Span
) -> TypedExpr:
    ctx.mention(name, function, signature(function.name, function.parameters))
    bound: list[tuple[int, e.Expr]] = []
    scope = {
        parameter.text: Binding(ctx.share(value, bound), parameter.span)
        for parameter, value in zip(function.parameters, arguments, strict=True)
    }
    with entering(ctx, function, span, function.parameters):
        if isinstance(function, model.Definition):
            result = typecheck.check(ctx, function.value, scope)
        else:
            result = _table(ctx, function, scope)
    sound(result, *arguments)
    summary = f"{signature(function.name, function.parameters)}: {in_words(result.type)}"
    ctx.mention(name, function, summary)
    return result.with_expr(build.let(bound, result.expr)).at(span)


def _table(ctx: Context, table: model.RuleTable, scope: Scope) -> TypedExpr:
    whens: list[e.Expr] = []
    values: list[TypedExpr] = []
    early, proofs = facing.row_conditions(ctx, table.rows, scope), list[Proofs]()
    for number, row in enumerate(table.rows):
        when, proved = early.get(number) or (typecheck.condition(ctx, row.when, scope), ())
        whens.append(when)
        proofs.append(proved)
        with facing.assuming(ctx, proved):
            expected = values[0].kind if values else None
            values.append(typecheck.check(ctx, row.value, scope, expected))
    if not values:
        raise Reported
    values = as_alternatives(ctx, values)
    rows = tuple(
        e.Row(
            ctx.rule_number("row", table.name.text, row),
            when,
            value.expr,
            _refusal(ctx, row, scope, proved) if value.is_a(Kind.BOOL) else (),
        )
        for row, when, value, proved in zip(table.rows, whens, values, proofs, strict=True)
    )
    type_ = reduce(build.join, (value.type for value in values))
    return one_of(e.Table(type_, rows), table.name.span, values)


def _refusal(ctx: Context, row: model.RuleRow, scope: Scope, proved: Proofs) -> e.Template:
    if ctx.row_refusals is None or row.refusal is None:
        return ()
    ctx.row_refusals += 1
    with facing.assuming(ctx, proved):
        return refusals.check_refusal(ctx, row.refusal, scope)
