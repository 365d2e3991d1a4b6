"""Refuses a file that would be too large once inlined, before anything is inlined."""

from collections.abc import Iterable, Iterator
from typing import Any

from rulekit import limits
from rulekit.check.context import ARRIVES_IN, Context
from rulekit.diagnostics import Span
from rulekit.syntax import model
from rulekit.syntax.expr import ast

_NOT_INLINED = ("name", "after", "arrives_in")


def _field_names(node: object) -> Iterable[str]:
    return () if isinstance(node, Span) else getattr(node, "__dataclass_fields__", ())


def _survey(ctx: Context, entry: model.NamedEntry) -> tuple[int, list[model.NamedEntry]]:
    """The number of an entry's own nodes, and the entries that are inlined in it."""
    parts, inlined = 0, list[model.NamedEntry]()
    own_names = {name.text for name in getattr(entry, "parameters", ())}
    pending: list[Any] = [getattr(entry, key) for key in _field_names(entry) if key != "name"]
    while pending:
        node = pending.pop()
        if isinstance(node, tuple):
            pending += node
        elif keys := _field_names(node):
            parts += 1
            inlined += _targets(ctx, node, own_names)
            pending += [getattr(node, key) for key in keys if key not in _NOT_INLINED]
    if isinstance(entry, model.Procedure):
        inlined += ctx.effects.get(("", entry.name.text), ())
    return parts, inlined


def _targets(ctx: Context, node: object, own_names: set[str]) -> Iterator[model.NamedEntry]:
    target: model.NamedEntry | None = None
    if isinstance(node, ast.Call):
        target = ctx.functions.get(node.name.text)
    elif isinstance(node, ast.Run) and not node.is_attribute:
        target = ctx.procedures.get(node.name.text)
    elif isinstance(node, ast.Name) and node.text not in own_names:
        target = ctx.names.get(node.text)
    if isinstance(target, model.Definition | model.RuleTable | model.Procedure):
        yield target
    if isinstance(node, ast.MoveCards | ast.DealCards | ast.Fill):
        zone = node.zone if isinstance(node, ast.MoveCards) else node.target
        while isinstance(zone, ast.Index):
            zone = zone.subject
        if isinstance(name := zone.name if isinstance(zone, ast.Attribute) else zone, ast.Name):
            yield from ctx.effects.get((ARRIVES_IN, name.text), ())


def refuse_if_huge(ctx: Context) -> None:
    """Raises TooLarge. A cycle counts once here; inlining reports it."""
    rules = ctx.rules
    sizes: dict[int, int] = {}
    for root in (*rules.define, *rules.rules, *rules.procedures, *rules.phases, *rules.invariants):
        stack: list[tuple[model.NamedEntry, tuple[int, list[model.NamedEntry]] | None]] = [
            (root, None)
        ]
        while stack:
            entry, survey = stack.pop()
            if survey is not None:
                sizes[id(entry)] = survey[0] + sum(sizes[id(inner)] for inner in survey[1])
                if sizes[id(entry)] > limits.INLINED_NODES:
                    raise ctx.too_many_nodes(entry.name.span)
            elif id(entry) not in sizes:
                sizes[id(entry)], survey = 0, _survey(ctx, entry)
                stack += [(entry, survey), *((inner, None) for inner in survey[1])]
    total = 0
    for entry in (*rules.phases, *rules.invariants):
        total += sizes[id(entry)]
        if total > limits.INLINED_NODES:
            raise ctx.too_many_nodes(entry.name.span)
