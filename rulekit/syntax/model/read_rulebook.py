"""Reads the `rulebook` section."""

from collections.abc import Iterator

from rulekit.syntax import model
from rulekit.syntax.expr import ast
from rulekit.syntax.model.fields import Fields, label
from rulekit.syntax.yaml.tree import ScalarNode, listed

_CONTENT = ("text", "list", "quote", "example")


def sections(rulebook: Fields) -> Iterator[model.Section]:
    for section in rulebook.entries():
        paragraphs = tuple(map(_paragraph, section.entries(but="title")))
        yield model.Section(label(section.key), section.text("title"), paragraphs)


def _paragraph(entry: Fields) -> model.Paragraph:
    name = label(entry.key)
    if name.text in ("when", "covers", "quote", "example", "list"):
        message = f"`{name.text}` is a key of a paragraph, but this is a section"
        hint = f"give the paragraph a name, and indent `{name.text}` under it"
        entry.diagnostics.error("misplaced", message, name.span, hint)
    elif not any(key in entry for key in _CONTENT):
        entry.need("text", "a paragraph has `text`, `list`, `quote` or `example`")
    return model.Paragraph(
        name,
        entry.condition("when"),
        next(iter(_templates(entry, "text")), None),
        _templates(entry, "list"),
        entry.names("quote"),
        entry.names("covers"),
        entry.name("example"),
    )


def _templates(entry: Fields, key: str) -> tuple[ast.Template, ...]:
    scalars = (entry.scalar(key, "some text", item) for item in listed(entry.node(key)))
    return tuple(_template(entry, scalar) for scalar in scalars if scalar)


def _template(entry: Fields, scalar: ScalarNode) -> ast.Template:
    entry.warn_if_cut(scalar)
    # Most prose quotes nothing, and every load would pay for parsing it.
    if "{" in scalar.text or "}" in scalar.text:
        return entry.context.sentences.template(scalar)
    return ast.Template(scalar.span, (scalar.text.rstrip("\n"),))
