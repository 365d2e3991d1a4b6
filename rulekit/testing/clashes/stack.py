"""A game's files by their part in it, and the smaller games that some of them make."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from rulekit import limits, resources
from rulekit.diagnostics import Diagnostics, Source
from rulekit.game import Game
from rulekit.syntax import Bundle
from rulekit.syntax.bundle import File
from rulekit.syntax.model import Example, RuleFile
from rulekit.syntax.parsing import parse
from rulekit.syntax.schema.shapes import missing_sections
from rulekit.syntax.yaml.tree import MappingNode, Pair

# The keys that lead to an entry, such as ("rules", "playable(rank)", "higher").
Path = tuple[str, ...]

_NO_RULES: tuple[str, ...] = ("rulekit", "extends", "name", "about", "examples", "clashes")
_NO_RULES += ("rulebook", "labels", "measures")


class Rules(NamedTuple):
    bundle: Bundle
    model: RuleFile

    def game(self, players: int | None, options: Mapping[str, object]) -> Game:
        return Game(self.bundle, self.model, players, options)

    def having(self, **sections: object) -> "Rules":
        return Rules(self.bundle, replace(self.model, **sections))  # type: ignore[arg-type]


class Stack:
    """Files are named by their indexes in the bundle.

    `base` is the first whole game. Every file that it does not extend is one of the `house_rules`,
    unless it is a shared part.
    """

    def __init__(self, game: Game) -> None:
        self.whole = Rules(game.bundle, game.rules)
        self.files, self.lineages = game.bundle.files, game.bundle.lineages()
        self.top = len(self.files) - 1
        self.base = next((n for n in range(self.top) if self._is_whole_game(n)), self.top)
        self.house_rules = [
            n
            for n, file in enumerate(self.files)
            if n not in self.with_ancestors([self.base])
            and not (file.path and file.path.parent.name == "parts")
        ]
        self._parsed = cache(self._parse)

    def _is_whole_game(self, file: int) -> bool:
        keys = {key for n in self.with_ancestors([file]) for key in self.root(n).pairs}
        return not missing_sections(keys)

    def root(self, file: int) -> MappingNode:
        root = self.files[file].document.root
        assert root
        return root

    def stem(self, file: int) -> str:
        return self.files[file].stem

    def is_bundled(self, file: int) -> bool:
        path = self.files[file].path
        return path is not None and path.is_relative_to(resources.GAMES.resolve())

    def with_ancestors(self, files: Iterable[int]) -> frozenset[int]:
        return frozenset(n for file in files for n in (file, *self.lineages[file]))

    def parents(self, file: int) -> list[int]:
        """Those that are games or house rules."""
        return [n for n in self.files[file].parents if n == self.base or n in self.house_rules]

    def entries(self, file: int) -> dict[Path, Pair]:
        """All that a file says about play, a row, an action or a definition at a time."""
        pairs = self.root(file).pairs.items()
        return dict(
            entry for key, pair in pairs if key not in _NO_RULES for entry in _entries((key,), pair)
        )

    def example_names(self, file: int) -> list[str]:
        section = self.root(file).get("examples")
        return [*section.pairs] if isinstance(section, MappingNode) else []

    def examples(self, file: int) -> tuple[Example, ...]:
        own = self.only([file]) if self.example_names(file) else None
        return own.model.examples if own else ()

    def only(self, files: Iterable[int], without: Iterable[tuple[int, Path]] = ()) -> Rules | None:
        """The base with these files, less some entries. None if they do not merge on their own."""
        return self._parsed(self.with_ancestors([self.base, *files]), frozenset(without))

    def _parse(self, kept: frozenset[int], without: frozenset[tuple[int, Path]]) -> Rules | None:
        if len(kept) == len(self.files) and not without:
            return self.whole
        order, files = sorted(kept), []
        for n in order:
            file, root = self.files[n], self.root(n)
            for path in (path for owner, path in without if owner == n):
                root = _without(root, path)
            # A file that extends nothing is a house rule for the base all the same.
            parents = file.parents or ((self.base,) if n > self.base else ())
            document = replace(file.document, root=root)
            parents = tuple(map(order.index, parents))
            files.append(replace(file, parents=parents, already_read=document))
        if len(Bundle(tuple(files)).lineages()[-1]) < len(files) - 1:
            top = Source("stack.yaml", f"rulekit: {limits.FORMAT_VERSION}\n")
            files.append(File(top, tuple(range(len(files)))))
        bundle, diagnostics = Bundle(tuple(files)), Diagnostics()
        model = parse(bundle, diagnostics)
        return Rules(bundle, model) if model and not diagnostics.has_errors else None


def _entries(path: Path, pair: Pair) -> Iterator[tuple[Path, Pair]]:
    match path:
        case [_] | ["rules" | "phases", _] | ["phases", _, "actions" | "exits"]:
            inner = pair.value.pairs if isinstance(pair.value, MappingNode) else {}
        case _:
            inner = {}
    for key, child in inner.items():
        yield from _entries((*path, key), child)
    if not inner:
        yield path, pair


def _without(node: MappingNode, path: Path) -> MappingNode:
    pairs, (key, value) = dict(node.pairs), node.pairs[path[0]]
    if len(path) > 1 and isinstance(value, MappingNode):
        pairs[path[0]] = Pair(key, _without(value, path[1:]))
    else:
        del pairs[path[0]]
    return MappingNode(node.span, pairs)
