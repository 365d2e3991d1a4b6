"""Validates one file against the schema, and returns a tree that fits it."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from rulekit.diagnostics import Diagnostics, did_you_mean
from rulekit.syntax.error_limit import stop_if_swamped
from rulekit.syntax.schema.messages import report_misfit, report_step_mapping, report_unknown_key
from rulekit.syntax.schema.shapes import ANYTHING, Shape, child_shape, meant_key, takes_steps
from rulekit.syntax.yaml import messages
from rulekit.syntax.yaml.tree import (
    Broken,
    MappingNode,
    Node,
    Pair,
    ScalarNode,
    SequenceNode,
    shortened,
)


def conform(key: ScalarNode, node: Node, shape: Shape, diagnostics: Diagnostics) -> Node:
    """A copy of `node`, the value of `key`, with Broken for each part that was reported.

    A misspelt key is reported and then read as the key that was meant.
    """
    holder = MappingNode(node.span, {"": Pair(key, _copy(node))})
    for error in _errors(_typed(node, shape), shape):
        place = _Place.find(holder, error.absolute_path)
        if place is None:
            continue
        stop_if_swamped(diagnostics, place.node.span)
        if error.validator == "additionalProperties":
            place.replace(_mend_keys(place, error.schema, diagnostics))
        else:
            _report(error, place, diagnostics)
            place.replace(Broken(place.node.span))
    return holder.pairs[""].value


def _errors(data: object, shape: Shape) -> Iterator[Any]:
    errors: Iterator[Any] = _validator_class()(shape).iter_errors(data)
    return errors


@cache
def _validator_class() -> Any:
    # Imported late: it is slow to load, and a file refused at a limit never needs it.
    from jsonschema import Draft202012Validator

    return Draft202012Validator


def _copy(node: Node) -> Node:
    """Aliases share nodes, which may be right in one place and wrong in another."""
    if isinstance(node, MappingNode):
        pairs = {name: Pair(key, _copy(value)) for name, (key, value) in node.pairs.items()}
        return MappingNode(node.span, pairs, node.damaged)
    if isinstance(node, SequenceNode):
        return SequenceNode(node.span, [_copy(item) for item in node.items])
    return node


def _typed(node: Node, shape: Shape) -> object:
    """JSON data, in which each scalar has the type that the schema wants if its text allows."""
    if isinstance(node, MappingNode):
        return {name: _typed(v, child_shape(shape, name)) for name, (_, v) in node.pairs.items()}
    if isinstance(node, SequenceNode):
        return [_typed(item, shape.get("items", ANYTHING)) for item in node.items]
    if isinstance(node, Broken) or node.is_null:
        return None
    types = shape.get("type", ())
    if "integer" in types and node.integer is not None:
        return node.integer
    if "boolean" in types and node.truth is not None:
        return node.truth
    return node.text.strip()


class _Place:
    """A node, its container and the nearest key above it."""

    def __init__(
        self, parent: MappingNode | SequenceNode, slot: Any, key: ScalarNode, node: Node
    ) -> None:
        self.parent, self.slot, self.key, self.node = parent, slot, key, node

    @staticmethod
    def find(holder: MappingNode, path: Any) -> "_Place | None":
        """None if the place, or one above it, has been reported already."""
        place = _Place(holder, "", *holder.pairs[""])
        for slot in path:
            node = place.node
            if isinstance(node, MappingNode) and slot in node.pairs:
                place = _Place(node, slot, *node.pairs[slot])
            elif isinstance(node, SequenceNode):
                place = _Place(node, slot, place.key, node.items[slot])
            else:
                return None
        return None if isinstance(place.node, Broken) else place

    def replace(self, node: Node) -> None:
        if isinstance(self.parent, MappingNode):
            self.parent.pairs[self.slot] = Pair(self.key, node)
        else:
            self.parent.items[self.slot] = node


def _report(error: Any, place: _Place, diagnostics: Diagnostics) -> None:
    node, shape, name = place.node, error.schema, shortened(place.key.text)
    choices = [choice for choice in shape.get("enum", ()) if choice != "remove"]
    wanted = shape.get("title") or "one of " + ", ".join(f"`{choice}`" for choice in choices)
    if isinstance(node, ScalarNode) and node.is_empty:
        messages.report_missing_value(place.key, node, wanted, diagnostics)
    elif isinstance(node, ScalarNode) and choices:
        message = f"`{name}` cannot be `{shortened(node.text)}`"
        diagnostics.error("unknown-value", message, node.span, did_you_mean(node.text, choices))
    elif error.validator in ("minimum", "maximum"):
        side = "least" if error.validator == "minimum" else "most"
        message = f"`{name}` must be at {side} {error.validator_value:,}"
        diagnostics.error("out-of-range", message, node.span)
    else:
        is_item = isinstance(place.parent, SequenceNode)
        report_misfit(place.key, node, is_item, wanted, shape, diagnostics)


def _mend_keys(place: _Place, shape: Shape, diagnostics: Diagnostics) -> Node:
    mapping = place.node
    assert isinstance(mapping, MappingNode)
    if takes_steps(shape) or "x-short" in shape:
        is_odd = report_step_mapping(mapping, takes_steps(shape), diagnostics)
        if is_odd:
            return Broken(mapping.span)
    mended = MappingNode(mapping.span, {}, mapping.damaged)
    for name, (key, value) in mapping.pairs.items():
        if name in shape["properties"]:
            mended.pairs[name] = Pair(key, value)
            continue
        stop_if_swamped(diagnostics, key.span)
        meant = meant_key(name, shape, mapping.pairs)
        report_unknown_key(key, meant, shape, diagnostics)
        if meant is None or meant in mended.pairs:
            mended.damaged = True
            continue
        found = Diagnostics()
        value = conform(key, value, shape["properties"][meant], found)
        # A value of quite another shape suggests that the guess was wrong.
        for diagnostic in () if isinstance(value, Broken) else found:
            diagnostics.add(diagnostic)
        mended.pairs[meant] = Pair(key, value)
    return mended
