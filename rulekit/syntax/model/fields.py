"""Typed access to the merged tree, for the code that builds the model.

The tree fits the schema, but any value may be Broken. Nothing here reports a mistake twice.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulekit.diagnostics import Diagnostics, Span
from rulekit.syntax.error_limit import stop_if_swamped
from rulekit.syntax.expr import ast
from rulekit.syntax.expr.sentences import Sentences
from rulekit.syntax.yaml import messages
from rulekit.syntax.yaml.tree import (
    Broken,
    MappingNode,
    Node,
    ScalarNode,
    SequenceNode,
    canonical,
    listed,
    shortened,
)


@dataclass(slots=True)
class ReadContext:
    """`labels` and `names` are the words that the game declares, in any scope."""

    diagnostics: Diagnostics
    sentences: Sentences
    labels: frozenset[str]
    names: frozenset[str]
    damaged: set[str] = field(default_factory=set)


def label(scalar: ScalarNode) -> ast.Name:
    """A scalar as a name. One of digits is a number, so `010` is `10`."""
    text, span = canonical(scalar.text), scalar.span
    if text.isdigit() and scalar.integer is not None:
        text = str(scalar.integer)
    if scalar.style in ("'", '"') and scalar.text:
        span = Span(span.source, span.start + 1, span.end - 1)
    return ast.Name(span, text)


class Fields:
    """The mapping under `key`, somewhere in the top-level `section`."""

    def __init__(
        self, context: ReadContext, section: str, key: ScalarNode, node: Node | None
    ) -> None:
        self.context = context
        self.diagnostics = context.diagnostics
        self.section = section
        self.key = key
        self.pairs = node.pairs if isinstance(node, MappingNode) else {}
        self.damaged = isinstance(node, Broken) or (isinstance(node, MappingNode) and node.damaged)

    def __contains__(self, key: str) -> bool:
        return key in self.pairs

    def node(self, key: str) -> Node | None:
        return self.pairs[key].value if key in self.pairs else None

    def lose(self) -> None:
        """Marks this section as damaged: it may have declared more than could be read."""
        self.context.damaged.add(self.section)

    def child(self, key: str) -> Fields:
        child_key = self.pairs[key].key if key in self.pairs else self.key
        child = Fields(self.context, self.section or key, child_key, self.node(key))
        child.damaged |= self.damaged and key not in self.pairs
        return child

    def entries(self, *, but: str | None = None) -> Iterator[Fields]:
        if self.damaged:
            self.lose()
        for name, pair in self.pairs.items():
            if name != but:
                stop_if_swamped(self.diagnostics, pair.key.span)
                yield self.child(name)

    def need(self, key: str, hint: str) -> None:
        if key not in self.pairs and not self.damaged:
            message = f"`{shortened(self.key.text)}` needs `{key}`"
            self.diagnostics.error("missing-key", message, self.key.span, hint)

    def scalar(self, key: str, wanted: str, node: Node | None = None) -> ScalarNode | None:
        """The value of `key`, or `node` within it, unless that is missing or empty."""
        node = node or self.node(key)
        if isinstance(node, ScalarNode) and node.is_empty:
            messages.report_missing_value(self.pairs[key].key, node, wanted, self.diagnostics)
            return None
        return node if isinstance(node, ScalarNode) else None

    def text(self, key: str) -> str | None:
        node = self.node(key)
        if not isinstance(node, ScalarNode) or (node.is_null and node.text in ("", "~")):
            return None
        self.warn_if_cut(node)
        return node.text.strip()

    def warn_if_cut(self, text: ScalarNode) -> None:
        comment = messages.comment_after(text)
        if comment and comment.text[1].isdigit():
            message = "YAML reads `#` as the start of a comment, so this text ends before it"
            self.diagnostics.warning("cut-by-comment", message, comment, "put the text in quotes")

    @property
    def about(self) -> str | None:
        return self.text("about") or None

    def integer(self, key: str) -> int | None:
        node = self.node(key)
        return node.integer if isinstance(node, ScalarNode) else None

    def truth(self, key: str) -> bool | None:
        node = self.node(key)
        return node.truth if isinstance(node, ScalarNode) else None

    def name(self, key: str) -> ast.Name | None:
        scalar = self.scalar(key, "a name")
        return label(scalar) if scalar else None

    def names(self, key: str, *, spaced: bool = False) -> tuple[ast.Name, ...]:
        """A list of labels. Those that are `spaced`, as moves are, usually have several words."""
        node = self.node(key)
        separator = "," if spaced else r"[,\s]"
        if isinstance(node, ScalarNode) and not node.style and re.search(separator, node.text):
            items = ", ".join(item.strip() for item in re.split(f"{separator}+", node.text))
            message = f"YAML reads this as one item of `{key}`, not as a list"
            hint = f"write `[{shortened(items)}]`"
            self.diagnostics.error("needs-brackets", message, node.span, hint)
            self.lose()
            return ()
        scalars = [self.scalar(key, "a name", item) for item in listed(node)]
        if None in scalars:
            self.lose()
        return tuple(label(scalar) for scalar in scalars if scalar)

    def condition(self, key: str) -> ast.Expr | None:
        """As `expression`, but `no` is false here even if the game has a label `no`."""
        return self.expression(key, is_condition=True)

    def expression(self, key: str, *, is_condition: bool = False) -> ast.Expr | None:
        node = self.node(key)
        return self._expression(key, node, is_condition) if node else None

    def needed_expression(self, key: str, hint: str, *, is_condition: bool = False) -> ast.Expr:
        self.need(key, hint)
        return self.expression(key, is_condition=is_condition) or ast.Invalid(self.key.span)

    def expressions(self, key: str) -> tuple[ast.Expr, ...]:
        return tuple(self._expression(key, item, False) for item in listed(self.node(key)))

    def source_text(self, key: str) -> str:
        """An expression on one line."""
        items = [
            " ".join(n.text.split()) for n in listed(self.node(key)) if isinstance(n, ScalarNode)
        ]
        return (
            f"[{', '.join(items)}]" if isinstance(self.node(key), SequenceNode) else "".join(items)
        )

    def _expression(
        self, key: str, node: Node, is_condition: bool, start: str = "expression"
    ) -> ast.Expr:
        if isinstance(node, SequenceNode):
            return self._list(key, node)
        scalar = self.scalar(key, "an expression", node)
        if scalar is None:
            return ast.Invalid(node.span)
        word = scalar.text.strip()
        if word not in self.context.names and (is_condition or word not in self.context.labels):
            if scalar.truth is not None:
                return ast.Constant(label(scalar).span, scalar.truth)
            if scalar.is_null:
                return ast.Constant(scalar.span, None)
        # YAML has taken the quotes off a label such as "wild card".
        if scalar.style and word in self.context.labels and not re.fullmatch(r"-?\w+", word):
            return ast.Quoted(scalar.span, word)
        return self.context.sentences.expression(scalar, start)

    def _list(self, key: str, node: SequenceNode) -> ast.Expr:
        """A YAML list reads as the list expression that it looks like."""
        start = "item" if len(node.items) == 1 else "expression"
        items = tuple(self._expression(key, item, False, start) for item in node.items)
        match items:
            case [ast.Generator() as generator] if generator.span.start == node.items[0].span.start:
                return generator
        return ast.ListDisplay(node.span, items)

    def template(self, key: str) -> ast.Template | None:
        scalar = self.scalar(key, "some text")
        if scalar is None:
            return None
        self.warn_if_cut(scalar)
        return self.context.sentences.template(scalar)
