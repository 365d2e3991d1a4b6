"""Builds the tree from YAML events: aliases, `<<`, repeated keys, tags and the limits."""

import re
from collections.abc import Collection
from typing import Any

import yaml

from rulekit import limits
from rulekit.diagnostics import Diagnostics, Note, Source, Span
from rulekit.syntax.error_limit import Abandoned, stop_if_swamped
from rulekit.syntax.yaml import flow_style, messages
from rulekit.syntax.yaml.events import ANCHOR_NAME, events, scalar_text
from rulekit.syntax.yaml.tree import (
    Broken,
    MappingNode,
    Node,
    Pair,
    ScalarNode,
    SequenceNode,
    canonical,
    listed,
    shortened,
)

_ENDS = (yaml.MappingEndEvent, yaml.SequenceEndEvent)
_ANCHOR = re.compile(rf"&{ANCHOR_NAME}(?>(?:\s|#.*)*)")


class Composer:
    """One pass over one file. An alias shares its anchor's node, but counts as a copy.

    `text` is the source with the same offsets, made fit for the parser. A scalar that starts at
    one of `masked` stands for a reported mistake. `tabbed` holds the offsets of the lines that
    are indented with something other than spaces.
    """

    def __init__(
        self, source: Source, text: str, masked: Collection[int], tabbed: Collection[int]
    ) -> None:
        self.diagnostics = Diagnostics()
        self.nodes = 0
        self._source = source
        self._text = text
        self._masked = masked
        self._tabbed = tabbed
        self._events = events(text)
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._deepest = 0

    def document(self) -> Node | None:
        """The only document, or None if there is none. Raises Abandoned and MarkedYAMLError."""
        root: Node | None = None
        for event in self._events:
            if not isinstance(event, yaml.DocumentStartEvent):
                continue
            node = self._node(next(self._events), 0)
            if isinstance(node, ScalarNode) and node.is_empty:
                continue
            if root is not None:
                self.diagnostics.error(
                    "several-documents",
                    "a second YAML document starts here, but a rule file is one document",
                    self._span(event),
                    "delete this line, or move what follows to a file of its own",
                )
                raise Abandoned
            root = node
        return root

    def _span(self, event: Any) -> Span:
        return Span(self._source, event.start_mark.index, event.end_mark.index)

    def _node(self, event: Any, depth: int) -> Node:
        span = self._span(event)
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self._alias(event.anchor, span, depth)
        nodes_before, deepest_before = self.nodes, self._deepest
        self._deepest = depth
        node: Node
        if kind is yaml.ScalarEvent:
            self._count(1, depth, span)
            node = self._scalar(event, span)
        else:
            self._count(1, depth + 1, span)
            node = self._collection(event, span, depth + 1)
        if event.tag is not None:
            messages.report_tag(span, self.diagnostics)
            node = Broken(span)
        if event.anchor is not None:
            self._anchors[event.anchor] = (node, self.nodes - nodes_before, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return node

    def _count(self, nodes: int, depth: int, span: Span) -> None:
        self.nodes += nodes
        if depth > self._deepest:
            self._deepest = depth
        if depth > limits.NESTING:
            messages.report_nesting(span, self.diagnostics)
            raise Abandoned
        if self.nodes > limits.YAML_NODES:
            report_node_limit(span, self.diagnostics)
            raise Abandoned
        if self.diagnostics.has_errors:
            stop_if_swamped(self.diagnostics, span)

    def _alias(self, anchor: str, span: Span, depth: int) -> Node:
        if anchor not in self._anchors:
            self._count(1, depth, span)
            messages.report_alias(anchor, self._anchors, span, self.diagnostics)
            return Broken(span)
        node, nodes, height = self._anchors[anchor]
        self._count(nodes, depth + height, span)
        return node

    def _scalar(self, event: Any, span: Span) -> Node:
        if span.start in self._masked:
            return Broken(span)
        if event.anchor is not None and (anchor := _ANCHOR.match(self._text, span.start, span.end)):
            span = Span(self._source, anchor.end(), span.end)
        scalar = ScalarNode(span, scalar_text(event), event.style or "")
        if scalar.style == ">" and not scalar.text and re.match(r">[0-9]", span.text):
            messages.report_comparison(
                Span(span.source, span.start, span.start + 2), self.diagnostics
            )
            return Broken(span)
        return scalar

    def _collection(self, start: Any, span: Span, depth: int) -> Node:
        children: list[Node] = []
        is_mapping = type(start) is yaml.MappingStartEvent
        while type(event := next(self._events)) not in _ENDS:
            if self._tabbed and not start.flow_style and not (is_mapping and len(children) % 2):
                self._check_indentation(event.start_mark)
            children.append(self._node(event, depth))
        # A block collection's end mark is the start of the next node, so a message cannot use it.
        end = event.end_mark.index if start.flow_style else span.end
        span = Span(self._source, span.start, end)
        if not is_mapping:
            items = (
                flow_style.mend_items(children, self.diagnostics) if start.flow_style else children
            )
            return SequenceNode(span, items)
        pairs = list(zip(children[::2], children[1::2], strict=True))
        if start.flow_style:
            pairs = flow_style.mend_pairs(pairs, self.diagnostics)
        return self._mapping(span, pairs)

    def _check_indentation(self, mark: Any) -> None:
        line_start = mark.index - mark.column
        if line_start in self._tabbed:
            messages.report_indentation(self._source, line_start, self.diagnostics)
            raise Abandoned

    def _mapping(self, span: Span, pairs: list[tuple[Node, Node]]) -> MappingNode:
        mapping = MappingNode(span, {})
        for key, value in pairs:
            if not isinstance(key, ScalarNode):
                mapping.damaged = True
                if not isinstance(key, Broken):
                    message = "a key must be a name, not a list or a mapping"
                    hint = "if this is text or an expression, put all of it in quotes"
                    self.diagnostics.error("bad-key", message, key.span, hint)
            elif key.text == "<<" and not key.style:
                self._merge_into(mapping, value)
            else:
                name = canonical(key.text)
                earlier = mapping.pairs.get(name)
                if earlier is None or isinstance(earlier, _MergedPair):
                    mapping.pairs[name] = Pair(key, value)
                else:
                    report_duplicate(name, key.span, earlier.key.span, self.diagnostics)
                    mapping.damaged = True
            if self.diagnostics.has_errors:
                stop_if_swamped(self.diagnostics, key.span)
        return mapping

    def _merge_into(self, mapping: MappingNode, value: Node) -> None:
        for other in listed(value) or [value]:
            if isinstance(other, MappingNode):
                mapping.damaged |= other.damaged
                for name, pair in other.pairs.items():
                    mapping.pairs.setdefault(name, _MergedPair(*pair))
                continue
            mapping.damaged = True
            if not isinstance(other, Broken):
                message = "`<<` takes the keys of a mapping, and this is not one"
                self.diagnostics.error("bad-key", message, other.span, "write `<<: *anchor`")


class _MergedPair(Pair):
    """A pair that came through `<<`, which the mapping's own key may override."""


def report_duplicate(name: str, again: Span, first: Span, diagnostics: Diagnostics) -> None:
    diagnostics.error(
        "duplicate-key",
        f"`{shortened(name)}` is given twice",
        again,
        "join the two, or rename one",
        (Note("first given here", first),),
    )


def report_node_limit(span: Span, diagnostics: Diagnostics) -> None:
    diagnostics.error(
        "too-many-nodes",
        f"a game may have at most {limits.YAML_NODES:,} keys and values",
        span,
        "each alias counts as a copy of its anchor",
    )
