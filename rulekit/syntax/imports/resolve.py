"""Follows `extends` from a game to all of its files, and puts them in the order they apply."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rulekit import limits
from rulekit.diagnostics import Diagnostics, Note, Source, Span
from rulekit.syntax.bundle import Bundle, CardList, File, stem_of
from rulekit.syntax.card_list import file_named
from rulekit.syntax.error_limit import Abandoned, stop_if_swamped
from rulekit.syntax.imports.finder import Finder, Location, real_path
from rulekit.syntax.schema.shapes import meant_key, missing_sections, rule_file_shape
from rulekit.syntax.yaml.composer import report_node_limit
from rulekit.syntax.yaml.decoding import whole_file
from rulekit.syntax.yaml.document import Document, read_document
from rulekit.syntax.yaml.tree import Broken, ScalarNode, listed


@dataclass(eq=False)
class _Found:
    """`asked_at` is the first place that named the file."""

    source: Source
    path: Path | None
    document: Document
    asked_at: Span
    card_list: CardList | None = None
    parents: list[_Found] = field(default_factory=list)
    ancestors: set[_Found] = field(default_factory=set)

    @property
    def stem(self) -> str:
        return stem_of(self.source.name)

    @property
    def content(self) -> object:
        return self.source.text, self.card_list and self.card_list.source.text, self.parents

    def extend(self, parents: list[_Found]) -> None:
        # A parent that another parent already extends is redundant, and must not affect the order.
        inherited = {ancestor for parent in parents for ancestor in parent.ancestors}
        self.ancestors = inherited | set(parents)
        self.parents = sorted(set(parents) - inherited, key=lambda f: (f.stem, f.source.text))

    def is_whole_game(self) -> bool:
        roots = (file.document.root for file in (self, *self.ancestors))
        return not missing_sections({key for root in roots if root for key in root.pairs})

    def bases(self) -> list[_Found]:
        """The whole games that it is, or is a variant of."""
        games = {file for file in (self, *self.ancestors) if file.is_whole_game()}
        return sorted((game for game in games if not game.ancestors & games), key=lambda f: f.stem)


def gather(
    game: str | os.PathLike[str],
    diagnostics: Diagnostics,
    *,
    variants: Sequence[str | os.PathLike[str]] = (),
    unsaved: Mapping[Path, str] | None = None,
) -> Bundle | None:
    """Reads a game, by bundled name or path, and all that it extends. This is the only I/O.

    `variants` stack on the game as siblings. `unsaved` holds text that stands in for files on
    disk. Gives None, after reporting why, if some file cannot be found or read as YAML.
    """
    gatherer = _Gatherer(Finder(unsaved or {}, diagnostics), diagnostics)
    try:
        named = [gatherer.visit_named(os.fspath(name)) for name in (game, *variants)]
        found = [file for file in named if file]
        return _bundle(_stack(found, diagnostics)) if len(found) == len(named) else None
    except Abandoned:
        return None


def gather_text(text: str, name: str, diagnostics: Diagnostics) -> Bundle | None:
    """As `gather` for a file called `name` that holds `text`, whether or not it exists."""
    location = Location(name, real_path(Path(name)))
    gatherer = _Gatherer(Finder({location.path: text}, diagnostics), diagnostics)
    try:
        top = gatherer.visit(location, whole_file(name))
    except Abandoned:
        return None
    if top is None:
        return None
    top.path = None
    return _bundle(top)


class _Gatherer:
    def __init__(self, finder: Finder, diagnostics: Diagnostics) -> None:
        self._finder = finder
        self._diagnostics = diagnostics
        self._done: dict[Path, _Found | None] = {}
        self._open: dict[Path, str] = {}
        self._nodes = 0

    def visit_named(self, wanted: str) -> _Found | None:
        span = whole_file(wanted)
        location = self._finder.find(wanted, None, span)
        return self.visit(location, span) if location else None

    def visit(self, location: Location, asked_at: Span) -> _Found | None:
        if location.path in self._open:
            names = list(self._open.values())[list(self._open).index(location.path) :]
            circle = " extends ".join(f"`{name}`" for name in (*names, names[0]))
            message = f"a file cannot extend itself: {circle}"
            self._diagnostics.error("extends-cycle", message, asked_at)
            return None
        if location.path not in self._done:
            if len(self._done) + len(self._open) >= limits.EXTENDED_FILES:
                message = f"a game may be made of at most {limits.EXTENDED_FILES} files"
                self._diagnostics.error("too-many-files", message, asked_at)
                raise Abandoned
            self._open[location.path] = os.path.basename(location.name)
            self._done[location.path] = self._read(location, asked_at)
            del self._open[location.path]
        return self._done[location.path]

    def _read(self, location: Location, asked_at: Span) -> _Found | None:
        source = self._finder.read(location, asked_at)
        if source is None:
            return None
        document = read_document(source)
        for diagnostic in document.diagnostics:
            self._diagnostics.add(diagnostic)
        self._nodes += document.nodes
        if self._nodes > limits.YAML_NODES:
            report_node_limit(asked_at, self._diagnostics)
            raise Abandoned
        parents = self._parents(document, location)
        if parents is None:
            return None
        found = _Found(source, location.path, document, asked_at)
        if named := file_named(document.root):
            place = self._finder.find_card_list(named.text.strip(), location, named.span)
            if not place or not (cards := self._finder.read(place, named.span)):
                return None
            found.card_list = CardList(cards, place.path)
        found.extend(parents)
        # A clone's copy of a bundled game is that game.
        for other in self._done.values():
            if other and other.content == found.content:
                return other
        return found if _has_one_base(found, self._diagnostics) else None

    def _parents(self, document: Document, location: Location) -> list[_Found] | None:
        if document.root is None:
            return None
        keys = list(document.root.pairs)[:50]
        # A misspelt `extends` is reported with the other keys; following it avoids false errors.
        key = next(
            (k for k in keys if meant_key(k, rule_file_shape(), keys) == "extends"), "extends"
        )
        parents: dict[str, _Found | None] = {}
        for item in listed(document.root.get(key)):
            stop_if_swamped(self._diagnostics, item.span)
            if not isinstance(item, ScalarNode):
                if not isinstance(item, Broken):
                    message = "`extends` takes a bundled name or a path, or a list of them"
                    self._diagnostics.error("wrong-shape", message, item.span)
                return None
            if (wanted := item.text.strip()) not in parents:
                place = self._finder.find(wanted, location, item.span)
                parents[wanted] = self.visit(place, item.span) if place else None
        found = [parent for parent in parents.values() if parent]
        return found if len(found) == len(parents) else None


def _has_one_base(file: _Found, diagnostics: Diagnostics) -> bool:
    bases = file.bases()
    if len(bases) > 1:
        root = file.document.root
        extends = root.get("extends") if root else None
        diagnostics.error(
            "different-bases",
            f"`{bases[0].stem}` and `{bases[1].stem}` are different games, and cannot be combined",
            extends.span if extends else file.asked_at,
            "extend one game and variants of that game",
            tuple(Note(f"`{base.stem}` comes in here", base.asked_at) for base in bases[:2]),
        )
    return len(bases) <= 1


def _stack(files: list[_Found], diagnostics: Diagnostics) -> _Found:
    """The game, or a file that extends both it and the variants, and says nothing else."""
    game = files[0]
    variants = sorted(set(files) - {game} - game.ancestors, key=lambda f: (f.stem, f.source.text))
    if not variants:
        return game
    misfits = [variant for variant in variants if not _fits(variant, game, diagnostics)]
    if misfits:
        raise Abandoned
    for variant in variants:
        if not variant.bases() and not variant.parents:
            variant.extend([game])
    name = game.document.root.get("name") if game.document.root else None
    *others, last = (variant.stem for variant in variants)
    title = name.text.strip() if isinstance(name, ScalarNode) else game.stem
    title += (
        " and " if " with " in title and not others else ", " if " with " in title else " with "
    )
    title += f"{', '.join(others)} and {last}" if others else last
    stems = [file.stem for file in (game, *variants)]
    text = f"rulekit: {limits.FORMAT_VERSION}\nname: {json.dumps(title)}\n"
    source = Source("+".join(stems) + ".yaml", text + f"extends: {json.dumps(stems)}\n")
    top = _Found(source, None, read_document(source), game.asked_at)
    top.extend([game, *variants])
    return top


def _fits(variant: _Found, game: _Found, diagnostics: Diagnostics) -> bool:
    for base in variant.bases():
        if base is game or base in game.ancestors:
            continue
        root = variant.document.root
        extends = root.get("extends") if root and base is not variant else None
        what = "a game of its own" if base is variant else f"a variant of `{base.stem}`"
        other = game.source.name if game.stem == base.stem else game.stem
        theirs = next(iter(game.bases()), game)
        wanted = theirs.source.name if theirs.stem == base.stem else theirs.stem
        added_to = f"`{other}`" if theirs is game else f"`{other}`, a variant of `{wanted}`"
        diagnostics.error(
            "different-bases",
            f"`{variant.stem}` is {what}, so it cannot be added to {added_to}",
            extends.span if extends else variant.asked_at,
            f"choose a variant of `{wanted}`",
        )
        return False
    return True


def _bundle(top: _Found) -> Bundle:
    order: dict[_Found, int] = {}

    def place(file: _Found) -> None:
        if file not in order:
            for parent in file.parents:
                place(parent)
            order[file] = len(order)

    place(top)
    return Bundle(
        tuple(
            File(f.source, tuple(order[p] for p in f.parents), f.path, f.document, f.card_list)
            for f in order
        )
    )
