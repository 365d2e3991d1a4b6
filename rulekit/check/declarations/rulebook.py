"""Checks the rulebook's paragraphs, and works out the constants in them.

Loading a game does none of this, and every finding is a warning: a variant may remove what
inherited prose quotes, and it must still play.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from rulekit.check.context import Context, TooLarge
from rulekit.check.cost import estimate
from rulekit.check.expressions import typecheck
from rulekit.check.expressions.convert import as_condition
from rulekit.check.values import Reported, quoted, sound
from rulekit.diagnostics import Diagnostic, Diagnostics, Note, did_you_mean
from rulekit.errors import RuleError
from rulekit.interpreter.expressions import constant
from rulekit.program.types import Kind
from rulekit.syntax import model
from rulekit.syntax.expr import ast
from rulekit.syntax.model import paths


@dataclass(frozen=True, slots=True)
class Constant:
    kind: Kind
    items: tuple[int, ...]


Prose = tuple[str | Constant, ...]


@dataclass(frozen=True, slots=True)
class Filled:
    """A paragraph's `text` and `list`, for one player count and set of options."""

    text: Prose
    items: tuple[Prose, ...]


def warn_of_own_paragraphs(ctx: Context) -> None:
    """Inherited paragraphs are left to `rulekit describe`, which knows who changed what."""
    top, found = ctx.rules.span.source, Diagnostics()
    paragraphs = [each for section in ctx.rules.rulebook for each in section.paragraphs]
    for paragraph in paragraphs:
        if any(part.span.source is top for part in _expressions(paragraph)):
            fill(ctx, paragraph, found)
    warn_of_unknown_names(ctx.rules, found)
    for diagnostic in found:
        ctx.diagnostics.add(diagnostic)


def _expressions(paragraph: model.Paragraph) -> list[ast.Expr]:
    return [*filter(None, [paragraph.when]), *paths.constants(paragraph)]


def warn_of_unknown_names(rules: model.RuleFile, found: Diagnostics) -> None:
    """Of the entries and examples that the top file's paragraphs name."""
    # A list may be quoted while it is empty, for variants to fill.
    top, entries = rules.span.source, [*paths.entries(rules), ("effects",), ("answers",)]
    examples = [example.name.text for example in rules.examples]
    for paragraph in (each for section in rules.rulebook for each in section.paragraphs):
        for name in (*paragraph.quote, *paragraph.covers):
            if name.span.source is top and not any(paths.is_named(p, name.text) for p in entries):
                known = {".".join(paths.spellings(path)[-1]): path[-1] for path in entries}
                inner = [f"did you mean `{k}`?" for k, last in known.items() if last == name.text]
                hint = inner[0] if inner else did_you_mean(name.text, known)
                message = f"there is no entry called {quoted(name.span)}"
                found.warning("unknown-entry", message, name.span, hint)
        example = paragraph.example
        if example and example.span.source is top and example.text not in examples:
            message = f"this file has no example called {quoted(example.span)}"
            hint = did_you_mean(example.text, examples)
            found.warning("unknown-entry", message, example.span, hint)


def fill(ctx: Context, paragraph: model.Paragraph, found: Diagnostics) -> Filled | None:
    """None if its `when` is false, or after adding its mistakes to `found` as warnings."""
    kept = ctx.diagnostics, ctx.used, ctx.nodes, ctx.depth
    ctx.diagnostics, ctx.used = Diagnostics(), set()
    try:
        holds = True
        if node := paragraph.when:
            value = typecheck.constant_value(ctx, node, "a paragraph's `when`")
            holds = bool(typecheck.worked_out(ctx, as_condition(ctx, value), node))
        text = tuple(_prose(ctx, paragraph.text, holds))
        items = tuple(tuple(_prose(ctx, item, holds)) for item in paragraph.items)
        return Filled(text, items) if holds else None
    except (Reported, TooLarge):
        for mistake in ctx.diagnostics:
            message = f"{mistake.message}, so the rulebook leaves out `{paragraph.name.text}`"
            own = [node.span for node in _expressions(paragraph)]
            at, notes = mistake.span, mistake.notes
            if not any(s.source is at.source and s.start <= at.start <= s.end for s in own):
                at, notes = own[0] if len(own) == 1 else paragraph.name.span, (Note("here", at),)
            found.add(Diagnostic("warning", mistake.code, message, at, mistake.hint, notes))
        return None
    finally:
        ctx.diagnostics, ctx.used, ctx.nodes, ctx.depth = kept


def _prose(ctx: Context, template: ast.Template | None, wanted: bool) -> Iterator[str | Constant]:
    """Text that is not `wanted` is only checked: its `when` may guard a division, say."""
    for part in template.parts if template else ():
        if isinstance(part, str):
            yield part
            continue
        value = typecheck.constant_value(ctx, part, "what a paragraph quotes")
        sound(value)
        if estimate.cost(value.expr) > estimate.CONSTANT_BUDGET:
            raise ctx.too_large(f"{quoted(part.span)} is too much work for a constant", part.span)
        try:
            if wanted:
                result = constant(value.expr)
                yield Constant(value.kind, tuple(result) if value.is_list else (int(result),))
        except RuleError as error:
            ctx.diagnostics.add(error.diagnostic)
            raise Reported from None
