"""The files that the editor has open, and the files that they extend."""

import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from pygls import uris

from rulekit import limits, resources
from rulekit.diagnostics import Diagnostics, Source, Span
from rulekit.lsp.outline import Outline, Route, Slot, outline_of
from rulekit.syntax.imports.finder import Finder, Location, real_path
from rulekit.syntax.schema.shapes import NEEDED_SECTIONS, missing_sections
from rulekit.syntax.yaml.decoding import whole_file

_NEIGHBOURS = 100
_TOP_KEY = re.compile(r"^(\w+): *(.*)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class FileRange:
    path: Path
    span: Span


@dataclass(frozen=True, slots=True)
class TextFile:
    """A file's text as the checker reads it: without a byte-order mark, and with `\\n` ends."""

    path: Path
    source: Source

    @property
    def outline(self) -> Outline:
        return outline_of(self.source.text)

    def place(self, start: int, end: int) -> FileRange:
        return FileRange(self.path, Span(self.source, start, end))

    def place_of(self, slot: Slot) -> FileRange:
        return self.place(slot.start, slot.end)


@dataclass(frozen=True, slots=True)
class Buffer(TextFile):
    """An open file. `mark` is the byte-order mark that the editor sent, if it sent one."""

    uri: str
    version: int
    mark: str


class Workspace:
    """Open buffers stand in for files on disk, which are read afresh each time.

    Links let one file be open under several URIs. `documents` has them all, and `buffers` the one
    that stands in for the file: the last to be opened or changed.
    """

    def __init__(self) -> None:
        self.documents: dict[str, Buffer] = {}
        self.buffers: dict[Path, Buffer] = {}

    def put(self, uri: str, version: int, text: str) -> None:
        path, bare = path_of(uri), text.lstrip("\ufeff")
        source = Source(str(path), re.sub(r"\r\n?", "\n", bare))
        self.close(uri)
        buffer = Buffer(path, source, uri, version, text[: len(text) - len(bare)])
        self.documents[uri] = self.buffers[path] = buffer

    def close(self, uri: str) -> None:
        self.documents.pop(uri, None)
        self.buffers = {buffer.path: buffer for buffer in self.documents.values()}

    @contextmanager
    def seen_from(self, uri: str) -> Iterator[Buffer | None]:
        """Gives the document if it is open, and lets it stand in for its file meanwhile."""
        usual, document = self.buffers, self.documents.get(uri)
        self.buffers = usual | ({document.path: document} if document else {})
        try:
            yield document
        finally:
            self.buffers = usual

    def uri_of(self, path: Path) -> str:
        return self.buffers[path].uri if path in self.buffers else path.as_uri()

    def unsaved(self) -> dict[Path, str]:
        return {path: buffer.source.text for path, buffer in self.buffers.items()}

    def read(self, path: Path) -> TextFile:
        """A file that cannot be decoded has what text the message about it shows, if any."""
        if path in self.buffers:
            return self.buffers[path]
        trouble = Diagnostics()
        source = Finder({}, trouble).read(Location(str(path), path), whole_file(str(path)))
        return TextFile(path, source or next(iter(trouble)).span.source)

    def find(self, wanted: str, beside: TextFile) -> TextFile | None:
        """The file that an entry of `extends` names."""
        finder = Finder(self.unsaved(), Diagnostics())
        found = finder.find(wanted, Location(str(beside.path), beside.path), whole_file(""))
        return self.read(found.path) if found else None

    def parents(self, file: TextFile) -> list[tuple[Slot, TextFile]]:
        entries = file.outline.values(("extends",))[: limits.EXTENDED_FILES]
        found = ((slot, self.find(file.outline.read(slot), file)) for slot in entries)
        return [(slot, parent) for slot, parent in found if parent]

    def card_lists(self, file: TextFile) -> list[tuple[Slot, TextFile]]:
        """The spreadsheet that its `cards` names, if there is one."""
        finder, here = Finder(self.unsaved(), Diagnostics()), Location(str(file.path), file.path)
        return [
            (slot, self.read(found.path))
            for slot in file.outline.values(("cards",))[:1]
            if (found := finder.find_card_list(file.outline.read(slot), here, whole_file("")))
        ]

    def sources(self, file: TextFile) -> list[TextFile]:
        """Its lineage, and their card lists."""
        lineage = self.lineage(file)
        return lineage + [cards for each in lineage for _, cards in self.card_lists(each)]

    def lineage(self, file: TextFile) -> list[TextFile]:
        """The file and all that it extends, each before its own ancestors."""
        seen, order = {file.path}, list[TextFile]()

        def visit(child: TextFile) -> None:
            for _, parent in self.parents(child):
                if parent.path not in seen and len(seen) <= limits.EXTENDED_FILES:
                    seen.add(parent.path)
                    visit(parent)
            order.append(child)

        visit(file)
        return order[::-1]

    def game_of(self, file: TextFile) -> TextFile | None:
        """The file itself if it is a whole game, or else an open or nearby game that extends it."""
        if is_whole(self.lineage(file)):
            return file
        paths = [*self.buffers, *neighbours(file.path.parent), *neighbours(file.path.parent.parent)]
        for other in map(self.read, dict.fromkeys(paths)):
            if is_rule_file(other.source.text):
                lineage = self.lineage(other)
                if is_whole(lineage) and any(base.path == file.path for base in lineage):
                    return other
        return None


def path_of(uri: str) -> Path:
    """A buffer that is no file, such as an unnamed one, is placed in the working folder."""
    # pygls takes any host for a network share, though these two mean this machine.
    local = re.sub(rf"(?i)^file://(localhost|{re.escape(socket.gethostname())})/", "file:///", uri)
    path = uris.to_fs_path(local) if uri.lower().startswith("file:") else None
    return real_path(Path(path or quote(uri, safe="", errors="replace")))


def neighbours(folder: Path) -> list[Path]:
    try:
        found = (p for p in islice(folder.iterdir(), 5000) if p.suffix in (".yaml", ".yml"))
        return sorted(real_path(path) for path in islice(found, _NEIGHBOURS) if path.is_file())
    except (OSError, ValueError):
        return []


def is_rule_file(text: str) -> bool:
    """By its version or, where that was forgotten, by its sections or the game it extends."""
    if "rulekit" in text and ("rulekit",) in (outline := outline_of(text)).keys:
        return not outline.children(("rulekit",))
    keys = dict(_TOP_KEY.findall(text))
    bundled = resources.bundled_games() | resources.bundled_variants()
    return len(keys.keys() & NEEDED_SECTIONS) >= 3 or keys.get("extends", "").strip() in bundled


def declares(lineage: list[TextFile], route: Route) -> bool:
    return any(route in file.outline.keys for file in lineage)


def is_whole(lineage: list[TextFile]) -> bool:
    return not missing_sections([s for s in (*NEEDED_SECTIONS, "cards") if declares(lineage, (s,))])
