"""Finds and reads the file that a bundled name or a path stands for."""

import os
import stat
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from rulekit import limits, resources
from rulekit.diagnostics import Diagnostics, Source, Span, nearest
from rulekit.syntax.yaml import decoding
from rulekit.syntax.yaml.tree import shortened

_SUFFIXES = (".yaml", ".yml", ".json")
_CARD_LISTS = (".csv", ".tsv", ".txt")


@dataclass(frozen=True, slots=True)
class Location:
    """`name` is the path as messages show it, and `path` has no links left in it."""

    name: str
    path: Path


class Finder:
    """`unsaved` holds text that stands in for files on disk."""

    def __init__(self, unsaved: Mapping[Path, str], diagnostics: Diagnostics) -> None:
        self._unsaved = {real_path(path): text for path, text in unsaved.items()}
        self._diagnostics = diagnostics
        self._bundled = (
            resources.bundled_parts() | resources.bundled_variants() | resources.bundled_games()
        )

    def find(self, wanted: str, beside: Location | None, span: Span) -> Location | None:
        """A bundled name comes before a path, which is relative to the file `beside`."""
        if wanted in self._bundled:
            path = self._bundled[wanted]
            return Location(path.relative_to(resources.GAMES.parent).as_posix(), real_path(path))
        folder = beside.path.parent if beside else Path()
        written = _as_path(wanted) if beside else os.path.expanduser(wanted)
        for suffix in ("", *_SUFFIXES) if wanted and "\0" not in wanted else ():
            path = real_path(folder / (written + suffix))
            if path in self._unsaved or os.path.isfile(path):
                return Location(_shown(written + suffix, beside), path)
        self._report_missing(wanted, folder / written, span)
        return None

    def find_card_list(self, wanted: str, beside: Location, span: Span) -> Location | None:
        written = _as_path(wanted)
        path = real_path(beside.path.parent / written)
        if not wanted.lower().endswith(_CARD_LISTS):
            message = f"`cards` takes named cards or a `.csv` file, not `{shortened(wanted)}`"
            hint = "save the spreadsheet as CSV, or list plain ranks under `ranks`"
            self._diagnostics.error("wrong-shape", message, span, hint)
        elif path in self._unsaved or os.path.isfile(path):
            return Location(_shown(written, beside), path)
        else:
            near = nearest(path.name, [file.name for file in _files_beside(path, _CARD_LISTS)])
            hint = f"did you mean `{near}`?" if near else "the path starts from this file's folder"
            message = f"there is no file called `{shortened(wanted)}`"
            self._diagnostics.error("file-not-found", message, span, hint)
        return None

    def read(self, location: Location, span: Span) -> Source | None:
        if location.path in self._unsaved:
            text = self._unsaved[location.path]
            return decoding.from_text(text, location.name, self._diagnostics)
        try:
            with location.path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except OSError as error:
            self._report_unreadable(location.name, error, span)
            return None
        return decoding.decode(data, location.name, self._diagnostics)

    def _report_unreadable(self, name: str, error: OSError, span: Span) -> None:
        message = f"`{shortened(name)}` cannot be read: {(error.strerror or 'failed').lower()}"
        self._diagnostics.error("unreadable-file", message, span)

    def _report_missing(self, wanted: str, path: Path, span: Span) -> None:
        try:
            mode = os.stat(path).st_mode if wanted else None
        except (FileNotFoundError, NotADirectoryError, ValueError):
            mode = None
        except OSError as error:
            self._report_unreadable(wanted, error, span)
            return
        if mode is None:
            is_path = wanted.endswith(_SUFFIXES) or "/" in wanted
            kind = "file" if is_path else "bundled game, variant or file"
            shown = wanted if len(wanted) < 300 else shortened(wanted)
            message = f"there is no {kind} called `{shown}`"
            self._diagnostics.error("file-not-found", message, span, self._suggest(wanted, path))
        else:
            kind = "a folder" if stat.S_ISDIR(mode) else "a device, pipe or socket"
            message = f"`{wanted}` is {kind}, not a rule file"
            self._diagnostics.error("not-a-file", message, span, "name a `.yaml` file")

    def _suggest(self, wanted: str, path: Path) -> str:
        files = _files_beside(path, _SUFFIXES)
        folder = wanted.removesuffix(path.name)
        names = {file.stem: folder + file.name for file in sorted(files)}
        names = {name: name for name in self._bundled} | names
        match = nearest(unicodedata.normalize("NFKC", path.stem), names)
        if match is None:
            return "`rulekit list` shows the bundled games"
        is_bundled_name = not folder and not path.suffix and match in self._bundled
        return f"did you mean `{match if is_bundled_name else names[match]}`?"


def _files_beside(path: Path, suffixes: tuple[str, ...]) -> list[Path]:
    try:
        return [p for p in islice(path.parent.iterdir(), 1000) if p.suffix.lower() in suffixes]
    except (OSError, ValueError):
        return []


def _as_path(text: str) -> str:
    """A path from inside a rule file, which means the same on any system and in any locale."""
    path = text.replace("\\", "/")
    try:
        os.fsencode(path)
    except UnicodeEncodeError:
        return os.fsdecode(path.encode("utf-8", "replace"))
    return path


def real_path(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except (OSError, ValueError):
        return path


def _shown(written: str, beside: Location | None) -> str:
    if beside is None:
        return written
    return os.path.normpath(os.path.join(os.path.dirname(beside.name), written))
