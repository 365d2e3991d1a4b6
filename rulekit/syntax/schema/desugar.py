"""Expands short forms, so that they merge and compare with long ones."""

import re

from rulekit.diagnostics import Source, Span
from rulekit.syntax.schema.shapes import Shape, rule_file_shape, takes_steps
from rulekit.syntax.yaml.tree import (
    Broken,
    MappingNode,
    Node,
    Pair,
    ScalarNode,
    SequenceNode,
    listed,
)

# Removes a key if it is there, and is no mistake if it is not.
UNSET = ScalarNode(Span(Source("", ""), 0, 0), "remove")

_STEP_KEYS = frozenset(("if", "then", "else", "for", "while", "say", "ask", "invite"))
_OF_A_PROCEDURE = ("about", "before", "commentary")
_WORDS = re.compile(r""""[^"]*"|'[^']*'|\w+|\S""")


def is_removal(node: Node) -> bool:
    return isinstance(node, ScalarNode) and node.text.strip() == "remove"


def merges(shape: Shape) -> bool:
    """Whether values of this shape merge key by key. Lists, steps and scalars replace."""
    types = shape.get("type", ())
    return "x-short" in shape or ("object" in types and "array" not in types)


def longhand(key: ScalarNode, value: Node, shape: Shape) -> MappingNode | Broken:
    """The mapping that `value`, of a shape that merges, stands for."""
    if isinstance(value, Broken):
        return value
    if isinstance(value, MappingNode):
        if not takes_steps(shape) or _STEP_KEYS.isdisjoint(value.pairs):
            return value
        outer = {name: pair for name, pair in value.pairs.items() if name in _OF_A_PROCEDURE}
        inner = {name: pair for name, pair in value.pairs.items() if name not in outer}
        step = MappingNode(value.span, inner, value.damaged)
        return MappingNode(value.span, outer | {"do": Pair(key, step)})
    if "x-short" in shape:
        return MappingNode(value.span, {shape["x-short"]: Pair(key, value)})
    if shape is rule_file_shape()["properties"]["players"]:
        exactly = Pair(key, value)
        return MappingNode(
            value.span, {"min": exactly, "max": exactly, "default": Pair(key, UNSET)}
        )
    return MappingNode(value.span, {})


def same(one: Node, other: Node) -> bool:
    """Whether two values are equal, apart from spacing, quoting and `x` written for `[x]`."""
    if isinstance(one, SequenceNode) or isinstance(other, SequenceNode):
        ones, others = listed(one), listed(other)
        return len(ones) == len(others) and all(map(same, ones, others))
    if isinstance(one, MappingNode) and isinstance(other, MappingNode):
        return one.pairs.keys() == other.pairs.keys() and all(
            same(pair.value, other.pairs[name].value) for name, pair in one.pairs.items()
        )
    if isinstance(one, ScalarNode) and isinstance(other, ScalarNode):
        return _meaning(one) == _meaning(other)
    return isinstance(one, Broken) or isinstance(other, Broken)


def _meaning(scalar: ScalarNode) -> object:
    if scalar.integer is not None:
        return [str(scalar.integer)]
    return _WORDS.findall(scalar.text) if scalar.truth is None else scalar.truth
