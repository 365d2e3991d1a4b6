"""Parses the text of a scalar: an expression, a step, a loop, a signature or a template."""

from typing import Any

from rulekit import limits
from rulekit.diagnostics import Diagnostics
from rulekit.syntax.error_limit import stop_if_swamped
from rulekit.syntax.expr import ast, parser
from rulekit.syntax.expr.ast_builder import ParseItem, TooDeep, asking
from rulekit.syntax.expr.lexer import words
from rulekit.syntax.expr.messages import report
from rulekit.syntax.yaml import messages
from rulekit.syntax.yaml.offsets import Offsets
from rulekit.syntax.yaml.tree import ScalarNode, canonical


class Sentences:
    """Each method reports any mistake and returns a placeholder, so that checking goes on."""

    def __init__(self, diagnostics: Diagnostics) -> None:
        self._diagnostics = diagnostics
        self._parsed: dict[tuple[ScalarNode, str], Any] = {}

    def expression(self, scalar: ScalarNode, start: str = "expression") -> ast.Expr:
        parsed: ast.Expr | None = self._parse(scalar, start)
        return parsed or ast.Invalid(scalar.span)

    def step(self, scalar: ScalarNode) -> ast.Step:
        parsed: ast.Step | None = self._parse(scalar, "step")
        if parsed is not None:
            return parsed
        # A name that the step would have brought in must not be reported as unknown later.
        invalid = ast.Invalid(scalar.span)
        name = _bound_name(scalar)
        return ast.Let(scalar.span, name, invalid) if name else invalid

    def loop(self, scalar: ScalarNode) -> tuple[ast.Clause, ...] | None:
        parsed: tuple[ast.Clause, ...] | None = self._parse(scalar, "loop")
        return parsed

    def question(self, verb: str, scalar: ScalarNode) -> ast.Ask | None:
        parsed = self._parse(scalar, "question")
        return asking(scalar.span, verb, parsed) if parsed else None

    def signature(self, scalar: ScalarNode) -> tuple[ast.Name, tuple[ast.Name, ...]] | None:
        parsed: tuple[ast.Name, tuple[ast.Name, ...]] | None = self._parse(scalar, "signature")
        return parsed

    def template(self, scalar: ScalarNode) -> ast.Template:
        trimmed = ScalarNode(scalar.span, scalar.text.rstrip("\n"), scalar.style)
        if not trimmed.text:
            return ast.Template(scalar.span, ())
        parsed: ast.Template | None = self._parse(trimmed, "template")
        return parsed or ast.Template(scalar.span, (ast.Invalid(scalar.span),))

    def _parse(self, scalar: ScalarNode, start: str) -> Any:
        # Aliases share a scalar, and may do so many thousands of times.
        if (scalar, start) not in self._parsed:
            stop_if_swamped(self._diagnostics, scalar.span)
            self._parsed[scalar, start] = self._parse_afresh(scalar, start)
        return self._parsed[scalar, start]

    def _parse_afresh(self, scalar: ScalarNode, start: str) -> Any:
        if len(scalar.text.rstrip()) > limits.EXPRESSION_CHARACTERS:
            message = (
                f"an expression may have at most {limits.EXPRESSION_CHARACTERS:,} characters, "
                f"and this has {len(scalar.text.rstrip()):,}"
            )
            hint = "name parts of it under `define`"
            self._diagnostics.error("expression-too-long", message, scalar.span, hint)
            return None
        found = words(scalar.text, template=start == "template")
        offsets = Offsets(scalar)
        try:
            result = parser.parse(start, found, offsets)
        except TooDeep:
            message = f"an expression may nest at most {limits.EXPRESSION_DEPTH} deep"
            hint = "name parts of it under `define`"
            self._diagnostics.error("expression-too-deep", message, scalar.span, hint)
            return None
        if isinstance(result, ParseItem):
            return result.value
        if result.index == len(found) and (comment := messages.comment_after(scalar)):
            messages.report_comment(comment, self._diagnostics)
        else:
            report(result, self._diagnostics)
        return None


def _bound_name(scalar: ScalarNode) -> ast.Name | None:
    """The name that a faulty `let` or `pick` was meant to bring in."""
    found = words(scalar.text[:200])
    if len(found) < 2 or found[0].text.lower() not in ("let", "pick") or found[1].kind != "NAME":
        return None
    return ast.Name(scalar.span, canonical(found[1].text))
