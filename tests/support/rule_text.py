"""Reading rule files from text, and comparing what they declare apart from where it stands."""

import dataclasses
from collections.abc import Iterator, Mapping
from pathlib import Path

from rulekit import syntax
from rulekit.diagnostics import Diagnostic, Diagnostics, Span, render
from rulekit.syntax import model
from rulekit.syntax.imports.resolve import gather_text

SMALL_GAME = """\
rulekit: 1
name: Small
players: 2
ranks: [7, 8, 9, 10]
suits: [hearts, spades]
zones:
  draw:
    seen_by: nobody
  pile:
    seen_by: all
  hand:
    per: player
    seen_by: owner
    sorted: true
deal:
  from: draw
  each_player:
    hand: 3
phases:
  play:
    actions:
      play:
        when: me.hand and size(pile) < 10
        choose:
          card: me.hand
        do:
          - move card to pile
ending:
  when: not any(p.hand for p in players)
"""


def read(path: Path | str, *variants: Path | str) -> tuple[model.RuleFile | None, list[Diagnostic]]:
    diagnostics = Diagnostics()
    bundle = syntax.gather(path, diagnostics, variants=variants)
    return syntax.parse(bundle, diagnostics) if bundle else None, list(diagnostics)


def read_text(text: str) -> tuple[model.RuleFile | None, list[Diagnostic]]:
    diagnostics = Diagnostics()
    bundle = gather_text(text, "game.yaml", diagnostics)
    return syntax.parse(bundle, diagnostics) if bundle else None, list(diagnostics)


def clean(result: tuple[model.RuleFile | None, list[Diagnostic]]) -> model.RuleFile:
    rules, diagnostics = result
    assert not diagnostics, "\n".join(map(render, diagnostics))
    assert rules is not None
    return rules


def edited(old: str, new: str, text: str = SMALL_GAME) -> str:
    assert old in text
    return text.replace(old, new, 1)


def meaning(node: object) -> object:
    """Plain data without places."""
    if isinstance(node, Span):
        return None
    if dataclasses.is_dataclass(node):
        names = [f.name for f in dataclasses.fields(node) if f.name not in ("span", "sources")]
        return (type(node).__name__, *(meaning(getattr(node, name)) for name in names))
    if isinstance(node, Mapping):
        return {key: meaning(value) for key, value in node.items()}
    return [meaning(item) for item in node] if isinstance(node, tuple | list) else node


def nodes(node: object) -> Iterator[object]:
    """A node and every node under it."""
    if isinstance(node, tuple):
        for item in node:
            yield from nodes(item)
    elif dataclasses.is_dataclass(node) and not isinstance(node, Span):
        yield node
        for field in dataclasses.fields(node):
            yield from nodes(getattr(node, field.name))
