"""Checks text that quotes values for one seat, as a `refusal` or a label does."""

from rulekit.check.context import Context
from rulekit.check.expressions import typecheck
from rulekit.check.expressions.convert import as_faces, as_list
from rulekit.check.values import Reads, Scope, sound
from rulekit.check.visibility.turned_down import way_round
from rulekit.diagnostics import Note
from rulekit.program import expr as e
from rulekit.program.steps import Audience
from rulekit.program.types import Kind
from rulekit.syntax.expr import ast


def quoted_value(ctx: Context, node: ast.Expr, scope: Scope) -> tuple[e.Expr, Reads]:
    """What stands in one pair of braces, and what telling it would tell. Raises Reported."""
    with ctx.watching() as reads:
        value = typecheck.check(ctx, node, scope)
        sound(value)
        # As in `say`, a zone that a parameter stands for is named, and any other is listed.
        if value.is_a(Kind.ZONE) and not (isinstance(node, ast.Name) and node.text in scope):
            value = as_list(ctx, value)
        return as_faces(ctx, value).expr, reads


def refuse_secrets(
    ctx: Context, reads: Reads, node: ast.Expr, what: str, who: str, hint: str
) -> None:
    """Reports an error if `node` read something that `me`, who is `who`, cannot see."""
    if reads.audience is Audience.NOBODY:
        read = reads.worst.span
        inside = read.source is node.span.source and node.span.start <= read.start < node.span.end
        message = f"{what} reads {reads.worst.what}, which {who} cannot see"
        notes = () if inside else (Note("it is read here", read),)
        hint, causes = way_round(ctx, reads.worst) or (hint, ())
        ctx.diagnostics.error("hidden-information", message, node.span, hint, (*notes, *causes))
