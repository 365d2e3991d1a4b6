"""Rows, effects and exits of sibling files whose order no file has chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal, TypeVar

from rulekit.syntax import model
from rulekit.syntax.expr import ast
from rulekit.syntax.schema.desugar import is_removal
from rulekit.syntax.yaml.tree import MappingNode, ScalarNode, canonical
from rulekit.testing.clashes.stack import Path, Rules, Stack

Entry = model.RuleRow | model.Effect | model.Exit
_Item = TypeVar("_Item")
_Names = tuple[ast.Name, ...]


@dataclass(frozen=True, eq=False)
class Rivals:
    """Where both apply, `winner` decides or runs first. `reversed` is the same but for that.

    `section` leads to both, and `files` added the loser and the winner. `by_file_names` is false
    if a `before` about some other entry happens to order them.
    """

    kind: Literal["row", "effect", "exit"]
    section: Path
    winner: Entry
    loser: Entry
    files: tuple[int, int]
    by_file_names: bool
    reversed: Rules

    @property
    def name(self) -> str:
        """It changes with the order, so that accepting one order never accepts the other."""
        word = "before" if self.kind == "effect" else "over"
        return f"{self.winner.name.text} {word} {self.loser.name.text}"


def rivals(stack: Stack) -> Iterator[Rivals]:
    origins, whole = _Origins(stack), stack.whole
    rules = whole.model
    for table in rules.rules:
        section: Path = ("rules", table.name.text)
        for loser, winner, files, by_names in origins.open_pairs(section, table.rows):
            if isinstance(loser.value, ast.Constant) and loser.text == winner.text:
                continue
            # Where a row of the base overrules the loser anyway, the winner takes nothing from it.
            between = table.rows[table.rows.index(loser) + 1 : table.rows.index(winner)]
            unless = [_not(row) for row in reversed(between) if origins.is_common(section, row)]
            turned = _where(loser, _when(winner), *unless)
            changed = replace(table, rows=_swap(table.rows, winner, winner, turned))
            other = whole.having(rules=_swap(rules.rules, table, changed))
            yield Rivals("row", section, winner, loser, files, by_names, other)
    for first, second, files, by_names in origins.open_pairs(("effects",), rules.effects):
        after, only_after = _split(second.after, first.after)
        zones, only_zones = _split(second.arrives_in, first.arrives_in)
        if after or zones:
            both = replace(second, after=after, arrives_in=zones)
            elsewhere = replace(second, after=only_after, arrives_in=only_zones)
            effects = _swap(rules.effects, second, _where(both, _not(first)), elsewhere)
            effects = _swap(effects, first, _where(both, _when(first)), first)
            other = whole.having(effects=effects)
            yield Rivals("effect", ("effects",), first, second, files[::-1], by_names, other)
    for phase in rules.phases:
        section = ("phases", phase.name.text, "exits")
        for taken, passed, files, by_names in origins.open_pairs(section, phase.exits):
            exits = _swap(phase.exits, taken, _where(passed, _when(taken)), taken)
            other = whole.having(phases=_swap(rules.phases, phase, replace(phase, exits=exits)))
            yield Rivals("exit", section, taken, passed, files[::-1], by_names, other)


_Entry = TypeVar("_Entry", model.RuleRow, model.Effect, model.Exit)


class _Origins:
    """Which files added each entry, and which put it `before` another."""

    def __init__(self, stack: Stack) -> None:
        self._stack = stack
        self._adders: dict[Path, list[int]] = {}
        self._before: dict[Path, tuple[int, str]] = {}
        for file in range(len(stack.files)):
            for written, (_, value) in stack.entries(file).items():
                path = tuple(key.partition("(")[0].strip() for key in written)
                adders = self._adders.setdefault(path, [])
                if is_removal(value):
                    adders.clear()
                    self._before.pop(path, None)
                elif stack.lineages[file].isdisjoint(adders):
                    adders.append(file)
                before = value.get("before") if isinstance(value, MappingNode) else None
                if isinstance(before, ScalarNode):
                    self._before[path] = file, canonical(before.text)

    def is_common(self, section: Path, entry: Entry) -> bool:
        """Whether no house rule added it."""
        return not self._house_rules(section, entry.name.text)

    def _house_rules(self, section: Path, name: str) -> list[int]:
        adders = self._adders.get((*section, name), [])
        return adders if all(file in self._stack.house_rules for file in adders) else []

    def open_pairs(
        self, section: Path, entries: Sequence[_Entry]
    ) -> Iterator[tuple[_Entry, _Entry, tuple[int, int], bool]]:
        """The earlier and the later, their files, and whether those files' names order them."""
        family = self._stack.with_ancestors
        for one, other in combinations(entries, 2):
            names = one.name.text, other.name.text
            ours: list[int] = self._house_rules(section, names[0])
            theirs: list[int] = self._house_rules(section, names[1])
            if not (ours and theirs) or family(ours) & {*theirs} or family(theirs) & {*ours}:
                continue
            files = ours[0], theirs[0]
            ahead_of = [self._ahead_of(section, name) for name in names]
            if names[1] not in ahead_of[0] and not self._placed(section, names, files):
                anchors = [
                    [name for name in each if not self._house_rules(section, name)]
                    for each in ahead_of
                ]
                yield one, other, files, anchors[0] == anchors[1]

    def _ahead_of(self, section: Path, name: str) -> list[str]:
        """The entry that it is `before`, the one that that is `before`, and so on."""
        chain: list[str] = []
        while (found := self._before.get((*section, name))) and found[1] not in chain:
            chain.append(name := found[1])
        return chain

    def _placed(self, section: Path, names: tuple[str, str], files: tuple[int, int]) -> bool:
        """Whether a file that knows both has given one of them a place among the base's entries."""
        befores = filter(None, (self._before.get((*section, name)) for name in names))
        return any(
            self._stack.lineages[file].issuperset(files) and not self._house_rules(section, target)
            for file, target in befores
        )


def _split(names: _Names, others: _Names) -> tuple[_Names, _Names]:
    """Those that are among the others, and the rest."""
    texts = {name.text for name in others}
    shared = tuple(name for name in names if name.text in texts)
    return shared, tuple(name for name in names if name not in shared)


def _swap(items: tuple[_Item, ...], old: _Item, *new: _Item) -> tuple[_Item, ...]:
    return tuple(each for item in items for each in (new if item is old else (item,)))


def _when(entry: Entry) -> ast.Expr:
    return entry.when or ast.Constant(entry.name.span, True)


def _not(entry: Entry) -> ast.Expr:
    return ast.Unary(entry.name.span, "not", _when(entry))


def _where(entry: _Entry, *conditions: ast.Expr) -> _Entry:
    return replace(entry, when=ast.Logical(entry.name.span, "and", (*conditions, _when(entry))))
