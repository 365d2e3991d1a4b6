"""Reads the `examples` section."""

from collections.abc import Iterator

from rulekit.diagnostics import Span
from rulekit.syntax import model
from rulekit.syntax.expr import ast
from rulekit.syntax.model.fields import Fields, label
from rulekit.syntax.yaml.tree import (
    Broken,
    MappingNode,
    Node,
    Pair,
    ScalarNode,
    SequenceNode,
    listed,
)

_Path = tuple[str | int, ...]


def examples(section: Fields) -> Iterator[model.Example]:
    for entry in section.entries():
        places: dict[_Path, Span] = {}
        given = entry.node("given")
        position = _data(given, (), places, entry) if isinstance(given, MappingNode) else None
        yield model.Example(
            name=label(entry.key),
            about=entry.about,
            players=entry.integer("players"),
            options={key.text: value.text for key, value in _by_name(entry.child("options"))},
            seed=entry.integer("seed") or 0,
            given=position if isinstance(position, dict) else None,
            places=places,
            moves_are=_moves(entry, "moves_are"),
            refused=tuple(_by_name(entry.child("refused"))),
            play=_moves(entry, "play") or (),
            repeat=entry.integer("repeat") or 1,
            then_moves_are=_moves(entry, "then_moves_are"),
            expect=entry.expressions("expect"),
            outcome=dict(_outcome(entry)),
        )


def _moves(entry: Fields, key: str) -> tuple[ast.Name, ...] | None:
    if isinstance(node := entry.node(key), SequenceNode):
        moves = Pair(entry.pairs[key].key, SequenceNode(node.span, [*map(_move, node.items)]))
        entry = Fields(
            entry.context, entry.section, entry.key, MappingNode(node.span, {key: moves})
        )
    return entry.names(key, spaced=True) if key in entry else None


def _move(item: Node) -> Node:
    """YAML reads an unquoted `2: bid 5` as a mapping."""
    if not isinstance(item, MappingNode) or len(item.pairs) != 1:
        return item
    [(seat, move)] = item.pairs.values()
    if not isinstance(move, ScalarNode):
        return move
    span = Span(seat.span.source, seat.span.start, max(seat.span.end, move.span.end))
    return ScalarNode(span, f"{seat.text}: {move.text}")


def _by_name(fields: Fields) -> Iterator[tuple[ast.Name, ast.Name]]:
    for name, pair in fields.pairs.items():
        if value := fields.name(name):
            yield label(pair.key), value


def _outcome(entry: Fields) -> Iterator[tuple[str, tuple[object, Span]]]:
    for key, (name, node) in entry.pairs.items():
        if key in ("over", "finished") and isinstance(node, ScalarNode):
            yield key, (node.truth, node.span)
        elif key in ("scores", "winners", "actors") and not isinstance(node, Broken):
            numbers = tuple(item.integer for item in listed(node) if isinstance(item, ScalarNode))
            yield key, (numbers, node.span if node.span.text else name.span)


def _data(node: Node, path: _Path, places: dict[_Path, Span], entry: Fields) -> object:
    places[path] = node.span
    if isinstance(node, MappingNode):
        data = {k: _data(v, (*path, k), places, entry) for k, (_, v) in node.pairs.items()}
        # An empty value, or a collection written in block style, is best shown by its key.
        for name, (key, value) in node.pairs.items():
            if value.span.end - value.span.start <= 1 and not getattr(value, "text", ""):
                places[*path, name] = key.span
        return data
    if isinstance(node, SequenceNode):
        return [_data(item, (*path, i), places, entry) for i, item in enumerate(node.items)]
    if isinstance(node, Broken) or (node.is_null and node.text not in entry.context.labels):
        return None
    return label(node).text
