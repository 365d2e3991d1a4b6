"""A merged tree as a flat table of entries, and the names by which they use each other."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from rulekit.diagnostics import Span
from rulekit.syntax.schema.desugar import merges
from rulekit.syntax.schema.shapes import Shape, child_shape, has_named_entries, rule_file_shape
from rulekit.syntax.yaml.tree import (
    MappingNode,
    Node,
    Pair,
    ScalarNode,
    SequenceNode,
    listed,
    scalars,
)

# The keys that lead to something, with functions by their bare names.
Path = tuple[str, ...]

TEXT_SECTIONS = ("name", "about", "rulebook", "labels", "measures")
TEXT_KEYS = frozenset(("about", "refusal", "say", "title", "text", "score_name"))
TEXT_KEYS |= {"layout", "lies_on", "shows", "starts_deal", "confirm"}
BOT_KEYS = frozenset(("advice", "usual"))
# An entry of these sections is used by writing its name.
NAMED_SECTIONS = ("options", "zones", "vars", "define", "rules", "procedures", "answers")
_PART_OF_AN_ACTION = ("choose", "require")
_TOKEN = re.compile(r"\w+|[<>=!]=|//|\.\.|\S")


@dataclass(frozen=True, slots=True)
class Entry:
    """A named entry, or a section such as `ending`. Rows, actions and the like are entries of
    their own, but an action's parameters and a card's attributes are among its `fields`."""

    path: Path
    key: ScalarNode
    fields: dict[Path, Pair] = field(default_factory=dict)

    def holds(self, span: Span) -> bool:
        pairs = [Pair(self.key, self.key), *self.fields.values()]
        return any(covers(pair, span) for pair in pairs)

    def played(self) -> dict[Path, Pair]:
        """The fields that are neither text nor advice for bots."""
        return {
            path: pair
            for path, pair in self.fields.items()
            if self.path[0] not in TEXT_SECTIONS and not (path and path[-1] in TEXT_KEYS | BOT_KEYS)
        }


def entries(root: MappingNode) -> dict[Path, Entry]:
    """Each entry by its path, after the one that it lies in. Examples are left out."""
    found: dict[Path, Entry] = {}

    def visit(path: Path, pair: Pair, shape: Shape, owner: Entry | None) -> None:
        if owner is None:
            owner = found[path] = Entry(path, pair.key)
        if not (isinstance(pair.value, MappingNode) and merges(shape)):
            owner.fields[path[len(owner.path) :]] = pair
            return
        holds_entries = len(path) == 1 or path[-1] not in _PART_OF_AN_ACTION or path in found
        holds_entries &= path[0] != "cards" or len(path) == 1
        for name, inner in pair.value.pairs.items():
            is_entry = holds_entries and name not in shape.get("properties", ())
            visit((*path, name), inner, child_shape(shape, name), None if is_entry else owner)

    for name, pair in root.pairs.items():
        if name != "examples":
            shape = child_shape(rule_file_shape(), name)
            visit((name,), pair, shape, None)
            if merges(shape) and has_named_entries(shape) and not found[name,].fields:
                del found[name,]
    return found


def without_text(node: Node) -> Node:
    """Steps without their `say` steps and their `about`s. Anything else is as it was."""
    if isinstance(node, SequenceNode):
        items = map(without_text, node.items)
        return SequenceNode(node.span, [step for item in items for step in listed(item)])
    if isinstance(node, MappingNode):
        pairs = {n: Pair(k, without_text(v)) for n, (k, v) in node.pairs.items()}
        kept = {name: pair for name, pair in pairs.items() if name not in ("say", "about")}
        return MappingNode(node.span, kept) if kept else SequenceNode(node.span, [])
    return node


def tokens(node: Node) -> list[str]:
    """The words and signs of an expression or of steps, in order."""
    code = scalars(node, but=("say", "about"))
    return [token for scalar in code for token in _TOKEN.findall(scalar.text)]


class Uses:
    """Which names lead to which. It goes by spelling, so a parameter may pass for an entry."""

    def __init__(self, table: dict[Path, Entry]) -> None:
        self._words: dict[str, set[str]] = {}
        for path, entry in table.items():
            if path[0] in NAMED_SECTIONS and len(path) > 1:
                self._words.setdefault(path[1], set()).update(played_words(entry))

    def distances(self, words: Iterable[str]) -> dict[str, int]:
        """The words, at 0, and all that the entries with those names use, at 1, and so on."""
        found = dict.fromkeys(words, 0)
        for word in (queue := [*found]):
            new = sorted(self._words.get(word, set()) - found.keys())
            found |= dict.fromkeys(new, found[word] + 1)
            queue += new
        return found


def played_words(entry: Entry) -> set[str]:
    return {token for pair in entry.played().values() for token in tokens(pair.value)}


def covers(pair: Pair, span: Span) -> bool:
    """Whether the span starts in the key or in the value, which may be an alias of another."""
    return any(
        node.span.source is span.source and node.span.start <= span.start <= _end(node)
        for node in pair
    )


def _end(node: Node) -> int:
    """The span of a block is only its first character."""
    inner = [p.value for p in node.pairs.values()] if isinstance(node, MappingNode) else []
    inner += node.items if isinstance(node, SequenceNode) else []
    return max([node.span.end, *map(_end, inner)])


def dotted(path: Path) -> str:
    return ".".join(path)
