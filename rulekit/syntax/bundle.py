"""Every file of a game, as text: all that checking needs, and all that a saved game keeps."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from rulekit import limits
from rulekit.diagnostics import Diagnostics, Source
from rulekit.syntax.schema.shapes import missing_sections
from rulekit.syntax.yaml import decoding
from rulekit.syntax.yaml.document import Document, read_document

# The second version is for rules with a card list.
_JSON_VERSIONS = (1, 2)


@dataclass(frozen=True)
class CardList:
    """The CSV file that a rule file's `cards` names."""

    source: Source
    path: Path | None = None


@dataclass(frozen=True)
class File:
    """`parents` are the indexes, in the bundle, of the files that this one extends."""

    source: Source
    parents: tuple[int, ...] = ()
    path: Path | None = None
    already_read: Document | None = field(default=None, repr=False)
    card_list: CardList | None = None

    @cached_property
    def document(self) -> Document:
        return self.already_read or read_document(self.source)

    @property
    def stem(self) -> str:
        return stem_of(self.source.name)

    def __reduce__(self) -> tuple[Any, ...]:
        source = Source(self.source.name, self.source.text)
        return File, (source, self.parents, self.path, None, self.card_list)


def stem_of(name: str) -> str:
    return PurePosixPath(name.replace("\\", "/")).stem


@dataclass(frozen=True, eq=False)
class Bundle:
    """The files in the order they apply: ancestors first, and the game itself last.

    Bundles are equal when their texts and their `extends` graphs are.
    """

    files: tuple[File, ...]

    @property
    def parts(self) -> list[File | CardList]:
        """The card lists, and then the rule files."""
        return [*(file.card_list for file in self.files if file.card_list), *self.files]

    @property
    def paths(self) -> tuple[Path, ...]:
        """The files on disk that it came from."""
        return tuple(part.path for part in self.parts if part.path)

    def path_of(self, source: Source) -> Path | None:
        """Where on disk the source of a span is, if it is anywhere."""
        return next((part.path for part in self.parts if part.source is source), None)

    def lineages(self) -> list[frozenset[int]]:
        """For each file, the indexes of all its ancestors."""
        lineages: list[frozenset[int]] = []
        for file in self.files:
            lineages.append(frozenset(file.parents).union(*(lineages[i] for i in file.parents)))
        return lineages

    def ancestor(self, index: int) -> Bundle:
        """One of the files as a game of its own, with those that it extends."""
        return self.only({*self.lineages()[index], index})

    def only(self, numbers: Collection[int]) -> Bundle:
        """The files with these indexes, which include all their ancestors."""
        kept = sorted(numbers)
        files = (self.files[number] for number in kept)
        return Bundle(
            tuple(
                replace(f, parents=tuple(map(kept.index, f.parents)), already_read=f.document)
                for f in files
            )
        )

    def is_game(self, numbers: Collection[int]) -> bool:
        """Whether these files together have every section that a game needs."""
        roots = (self.files[number].document.root for number in numbers)
        return not missing_sections({key for root in roots if root for key in root.pairs})

    def _content(self) -> tuple[object, ...]:
        return *(part.source.text for part in self.parts), *(file.parents for file in self.files)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bundle) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def to_json(self) -> dict[str, object]:
        """Data that stands alone. Of each path it keeps only the file's name."""
        files = [
            {
                "name": _last_name(file.source),
                "extends": list(file.parents),
                "text": file.source.text,
            }
            | ({"cards": _stored(file.card_list.source)} if file.card_list else {})
            for file in self.files
        ]
        return {"version": _JSON_VERSIONS[len(self.parts) > len(files)], "files": files}

    @staticmethod
    def from_json(data: object) -> Bundle:
        """Reads no file. Raises ValueError if `data` is not what `to_json` gives."""
        if not isinstance(data, dict) or not isinstance(data.get("files"), list):
            raise ValueError("the rules must be a mapping with a list of `files`")
        if data.get("version") not in _JSON_VERSIONS:
            raise ValueError("the rules are not stored in version 1 or 2 of their form")
        # Stacking variants adds one file to those that were read.
        if not 1 <= len(data["files"]) <= limits.EXTENDED_FILES + 1:
            raise ValueError(f"the rules must have from 1 to {limits.EXTENDED_FILES} files")
        return Bundle(tuple(_file_from_json(*entry) for entry in enumerate(data["files"])))


def _last_name(source: Source) -> str:
    return re.split(r"[/\\]", source.name)[-1]


def _stored(source: Source) -> dict[str, str]:
    return {"name": _last_name(source), "text": source.text}


def _file_from_json(index: int, data: Any) -> File:
    which = f"rule file {index + 1}"
    source, parents = _source_from_json(which, data), data.get("extends")
    if not isinstance(parents, list) or not all(type(i) is int and 0 <= i < index for i in parents):
        raise ValueError(f"the `extends` of {which} must list the numbers of earlier files")
    cards = None
    if "cards" in data:
        cards = CardList(_source_from_json(f"the card list of {which}", data["cards"]))
    return File(source, tuple(dict.fromkeys(parents)), card_list=cards)


def _source_from_json(which: str, data: object) -> Source:
    if not isinstance(data, dict):
        raise ValueError(f"{which} must be a mapping")
    name, text = data.get("name"), data.get("text")
    if not isinstance(name, str) or not isinstance(text, str):
        raise ValueError(f"{which} needs a `name` and a `text`")
    source = decoding.from_text(text, name, Diagnostics())
    if source is None:
        raise ValueError(f"{which} is larger than a rule file may be")
    return source
