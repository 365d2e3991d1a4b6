"""The games between A and B: B with some of its changes put back, at any setting."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rulekit.diagnostics import Diagnostic, Diagnostics, Span
from rulekit.errors import RuleFileError
from rulekit.game import Game
from rulekit.syntax.imports.changes import Change, changes, put_back
from rulekit.syntax.imports.entries import Path, Uses, entries
from rulekit.syntax.model import RuleFile
from rulekit.syntax.parsing import parse_tree, sound_tree
from rulekit.syntax.yaml.tree import MappingNode
from rulekit.testing.divergence import compiled

Group = frozenset[Change]
# They decide nothing in play, and might name what has been put back.
_LEFT_OUT = ("examples", "invariants", "rulebook", "labels", "measures")
# These depend on each other without naming each other: a deal needs enough cards.
_CARDS = ("ranks", "suits", "deck", "cards", "deal")


@dataclass(frozen=True)
class Setting:
    """Each game takes those of the `options` that it has. `start` stands in for the deal."""

    players: int
    options: tuple[tuple[str, object], ...]
    start: Mapping[str, Any] | None = field(default=None, compare=False)


class Versions:
    def __init__(self, a: Game, b: Game, setting: Setting) -> None:
        self.bundles, self.setting = (a.bundle, b.bundle), setting
        self._trees = sound_tree(a.bundle), sound_tree(b.bundle)
        self.tables = entries(self._trees[0]), entries(self._trees[1])
        self.uses = Uses(self.tables[0] | self.tables[1])
        # A name is never inherited, so to give none is not to remove one.
        self.changes = [c for c in changes(*self._trees) if c.path != ("name",) or c.fields]
        # A is the game with every change put back, and B the one with none.
        self.a, self.b = frozenset(self.changes), Group()
        self._rules: dict[Group, RuleFile] = {self.a: a.rules, self.b: b.rules}
        self._games: dict[tuple[Group, Setting], Game | None] = {
            (self.a, setting): a,
            (self.b, setting): b,
        }
        self._at = {change.path: change for change in self.changes if change.kind != "reordered"}

    def change_at(self, path: Path) -> Change | None:
        """The change to this entry, or the one that adds or removes it along with another."""
        outer = (self._at.get(path[:length]) for length in range(1, len(path)))
        return self._at.get(path) or next((c for c in outer if c and c.kind != "changed"), None)

    def last_place(self, change: Change) -> Span:
        """Where a removed entry stood, or where the first entry of a collection now stands."""
        inner = (entry for path, entry in self.tables[1].items() if path[:-1] == change.path)
        return (change.old or next(inner)).key.span

    def game(self, group: Group, setting: Setting) -> Game | None:
        """Compiled, or None if it refuses the setting. The group is `a`, `b` or from `closure`."""
        if (group, setting) not in self._games:
            self._games[group, setting] = None
            with suppress(RuleFileError):
                self._games[group, setting] = self._loaded(group, setting)
        if game := self._games[group, setting]:
            game = self._games[group, setting] = compiled(game)
        return game

    def _loaded(self, group: Group, setting: Setting) -> Game:
        """Raises RuleFileError."""
        if group not in self._rules:
            tree = put_back(self._trees[1], self._trees[0], [c for c in self.changes if c in group])
            pairs = {name: pair for name, pair in tree.pairs.items() if name not in _LEFT_OUT}
            diagnostics = Diagnostics()
            rules = parse_tree(MappingNode(tree.span, pairs), self.bundles[1], diagnostics)
            if rules is None or diagnostics.has_errors:
                raise RuleFileError(d for d in diagnostics if d.severity == "error")
            self._rules[group] = rules
        rules = self._rules[group]
        own = {option.name.text for option in rules.options}
        options = {name: value for name, value in setting.options if name in own}
        return Game(self.bundles[group != self.a], rules, setting.players, options)

    def closure(self, change: Change) -> Group:
        """The change, and those that must be put back with it for the rules to load."""
        group = frozenset({change})
        while not self._games.get((group, self.setting)):
            try:
                self._games[group, self.setting] = self._loaded(group, self.setting)
            except RuleFileError as error:
                needed = {c for found in error.diagnostics for c in self._needed(found, group)}
                group = group | needed if needed else self.a
        return group

    def _needed(self, error: Diagnostic, group: Group) -> list[Change]:
        """What the failing line names and lacks, or else the new entry that has the line."""
        spans = [error.span, *(note.span for note in error.notes)]
        left = [change for change in self.changes if change not in group]
        words = re.findall(r"\w+", error.span.text)
        lacking = [c for c in left if c.kind == "removed" and c.path[-1] in words]
        holders = (p for p, entry in self.tables[1].items() if any(map(entry.holds, spans)))
        new = [change for path in holders if (change := self.change_at(path)) and change in left]
        near = self.uses.distances(re.findall(r"\w+", error.span.source.line(error.span.line)))
        named = [change for change in left if change.path[-1] in near]
        of_cards = any(change.path[0] in _CARDS for change in group)
        return lacking or new or named or [c for c in left if of_cards and c.path[0] in _CARDS]
