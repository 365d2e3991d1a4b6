"""Which of a game's files wrote, changed or removed each entry."""

from collections.abc import Iterator
from typing import NamedTuple

from rulekit.syntax import Bundle
from rulekit.syntax.model.paths import ENDING_KEYS, PHASE_KEYS, Path
from rulekit.syntax.schema.desugar import is_removal
from rulekit.syntax.schema.shapes import missing_sections
from rulekit.syntax.yaml.tree import MappingNode, Node, ScalarNode

_PLACES = (
    *("ranks", "suits", "teams", "deal", "ending", "rules.*.*", "rulebook.*.*"),
    *(f"ending.{key}" for key in ENDING_KEYS),
    *(f"{key}.*" for key in ("options", "deck", "zones", "vars", "define", "rules", "procedures")),
    *("effects.*", "answers.*", "answers.*.require.*", "phases.*", "phases.*.exits.*"),
    *(f"phases.*.{key}" for key in (*PHASE_KEYS, "actions.*", "actions.*.require.*")),
)
# The keys that change how an entry plays or, in a paragraph, what it claims.
_SUBSTANCE = frozenset((
    "is", "when", "do", "after", "from", "some", "last_resort", "goto", "before", "replace",
    "arrives_in", "if", "for", "while", "ask", "invite", "default", "copies", "ranks", "suits",
    "seen_by", "top_seen_by", "per", "restock", "start", "each_player", "table",
))  # fmt: skip
_CLAIMS = frozenset(("text", "list", "covers"))


class Edit(NamedTuple):
    """What one file says about one entry. `key` is where it says so.

    It `vouches` for the entry's words if it writes an `about`, or says that it is `unchanged`.
    """

    file: int
    key: ScalarNode
    changes: bool
    about: str | None
    vouches: bool


class History:
    """`edits` are in the order that the files apply, and include entries that are gone."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self._knows = [lineage | {file} for file, lineage in enumerate(bundle.lineages())]
        self._roots = [file.document.root for file in bundle.files]
        self.edits: dict[Path, list[Edit]] = {}
        for file, root in enumerate(self._roots):
            found = {
                path: pair for place in _PLACES for path, *pair in _at(root, place.split("."), ())
            }
            for path, (key, node) in found.items():
                assert isinstance(key, ScalarNode)
                inside = (known for known in self.edits if known[: len(path)] == path)
                for each in [*inside] if is_removal(node) else [path]:
                    about = _text(node, "about")
                    kept = isinstance(node, MappingNode) and _is_unchanged(node.get("about"))
                    edit = Edit(file, key, _changes(path, node), about, bool(about) or kept)
                    self.edits.setdefault(each, []).append(edit)

    def known_to(self, path: Path) -> frozenset[int]:
        """The files whose rules the author of a paragraph, or of an entry's `about`, could see."""
        is_prose = path[0] == "rulebook"
        edits = [e for e in self.edits.get(path, ()) if (e.changes if is_prose else e.vouches)]
        return frozenset[int]().union(*(self._knows[edit.file] for edit in edits))

    def existed(self, path: Path, known: frozenset[int]) -> bool:
        return any(edit.file in known for edit in self.edits.get(path, ()))

    def change_since(self, path: Path, known: frozenset[int]) -> Edit | None:
        later = [e for e in self.edits.get(path, ()) if e.changes and e.file not in known]
        return later[-1] if later else None

    def is_told_by_prose(self, path: Path) -> bool:
        """Whether the last file to touch the entry has a `rulebook`, and so chose what to tell."""
        edits = [edit for edit in self.edits.get(path, ()) if edit.changes or edit.about]
        return all((root := self._roots[e.file]) and "rulebook" in root.pairs for e in edits[-1:])

    def said_by(self, file: int, key: str) -> str | None:
        """A file's own `name` or `about`."""
        return _text(self._roots[file], key)

    def base(self) -> tuple[int, frozenset[int]]:
        """The first file that is a whole game, and the files that make it."""
        for file, known in enumerate(self._knows):
            roots = filter(None, (self._roots[each] for each in known))
            if not missing_sections({key for root in roots for key in root.pairs}):
                return file, known
        return len(self._knows) - 1, self._knows[-1]

    def lineage(self, file: int) -> frozenset[int]:
        return self._knows[file]


def _at(node: Node | None, place: list[str], path: Path) -> Iterator[tuple[Path, ScalarNode, Node]]:
    """What stands at a place, and any `remove` on the way to it."""
    for written, (key, value) in node.pairs.items() if isinstance(node, MappingNode) else ():
        name = written if path[:1] == ("rulebook",) else written.partition("(")[0].strip()
        is_key = len(path) == 2 and path[0] in ("rules", "rulebook") and name in ("about", "before")
        if place[0] in ("*", name) and not is_key:
            if len(place) == 1 or is_removal(value):
                yield (*path, name), key, value
            else:
                yield from _at(value, place[1:], (*path, name))


def _is_unchanged(node: Node | None) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.text == "unchanged"


def _changes(path: Path, node: Node) -> bool:
    if path[0] in ("define", "options") and _is_unchanged(node):
        return False
    if not isinstance(node, MappingNode) or (path[-1] in PHASE_KEYS and len(path) == 3):
        return True
    if path[0] == "rulebook":
        return not _CLAIMS.isdisjoint(node.pairs)
    if path == ("ending",) or (path[0] in ("rules", "phases") and len(path) == 2):
        return False
    choose = node.get("choose")
    choices = (
        [pair.value for pair in choose.pairs.values()] if isinstance(choose, MappingNode) else []
    )
    return not _SUBSTANCE.isdisjoint(node.pairs) or any(_changes(("", ""), c) for c in choices)


def _text(node: Node | None, key: str) -> str | None:
    value = node.get(key) if isinstance(node, MappingNode) else None
    if not isinstance(value, ScalarNode) or is_removal(value) or value.text.strip() in ("", "~"):
        return None
    return None if _is_unchanged(value) else " ".join(value.text.split())
