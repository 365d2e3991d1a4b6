"""What differs between two merged trees, entry by entry, and how to put an entry back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from rulekit.diagnostics import Span
from rulekit.syntax.bundle import Bundle
from rulekit.syntax.imports.entries import Entry, Path, entries
from rulekit.syntax.schema.desugar import is_removal, same
from rulekit.syntax.yaml.tree import MappingNode, Node, Pair

# Stands among a change's `fields` for a function's parameters.
PARAMETERS = ("parameters",)


@dataclass(frozen=True, eq=False)
class Change:
    """What is added or removed with an entry is not listed apart. `reordered` is of a collection.

    `fields` are those that differ in a changed entry, with the ones that are played first.
    """

    kind: Literal["added", "changed", "removed", "reordered"]
    path: Path
    old: Entry | None = None
    new: Entry | None = None
    fields: tuple[Path, ...] = ()

    def written_at(self, bundle: Bundle) -> Span | None:
        """The key by which one of these files, the last that could, makes the change."""
        first = self.fields[0] if self.fields and self.fields[0] != PARAMETERS else ()
        # A `remove` is the only trace of what is not there.
        is_gone = self.kind == "removed" or bool(
            first and self.new and first not in self.new.fields
        )
        listed = self.new.fields[first].key if self.new and first in self.new.fields else None
        listed = self.new.key if self.new and self.kind == "added" else listed
        for file in reversed(bundle.files):
            if listed and file.card_list and listed.span.source is file.card_list.source:
                return listed.span
            pair = written_pair(file.document.root, self.path + first)
            if pair and (is_removal(pair.value) or not (is_gone or pair.key.text == "cards")):
                return pair.key.span
        return self.new.key.span if self.new else None


def written_pair(root: Node | None, path: Path) -> Pair | None:
    """What one file says at `path`, or the short form or `remove` that stands for it."""
    pair, node = None, root
    for name in path:
        if not isinstance(node, MappingNode):
            break
        named = (p for key, p in node.pairs.items() if key.partition("(")[0].strip() == name)
        if (pair := node.pairs.get(name) or next(named, None)) is None:
            return None
        node = pair.value
    return pair


def changes(old: MappingNode, new: MappingNode) -> list[Change]:
    """In the order of the new tree, then what was removed. Takes linear time."""
    then, now = entries(old), entries(new)

    def lies_within_new(path: Path, own: dict[Path, Entry], other: dict[Path, Entry]) -> bool:
        return any(path[:n] in own and path[:n] not in other for n in range(1, len(path)))

    found = []
    for path, entry in now.items():
        if path not in then and not lies_within_new(path, now, then):
            found.append(Change("added", path, None, entry))
        elif path in then and (fields := _unlike_fields(then[path], entry)):
            found.append(Change("changed", path, then[path], entry, fields))
    found += [Change("reordered", path) for path in _reordered(then, now)]
    gone = [path for path in then if path not in now and not lies_within_new(path, then, now)]
    return found + [Change("removed", path, then[path]) for path in gone]


def _unlike_fields(old: Entry, new: Entry) -> tuple[Path, ...]:
    unlike = [
        path
        for path in new.fields | old.fields
        if path not in old.fields
        or path not in new.fields
        or not same(old.fields[path].value, new.fields[path].value)
    ]
    chosen = [[p for p in e.fields if p[::2] == ("choose", "from")] for e in (old, new)]
    if chosen[0] != chosen[1]:
        unlike += [path for path in chosen[1][:1] if path not in unlike]
    played = old.played() | new.played()
    unlike.sort(key=lambda path: path not in played)
    signatures = {"".join(entry.key.text.partition("(")[2].split()) for entry in (old, new)}
    return (*[PARAMETERS] * (len(signatures) > 1), *unlike)


def _reordered(then: dict[Path, Entry], now: dict[Path, Entry]) -> Iterator[Path]:
    orders: dict[Path, tuple[list[str], list[str]]] = {}
    for side, (own, other) in enumerate(((then, now), (now, then))):
        for path in own:
            if path in other and _order_matters(path[:-1]):
                orders.setdefault(path[:-1], ([], []))[side].append(path[-1])
    return (path for path, (before, after) in orders.items() if before != after)


def _order_matters(collection: Path) -> bool:
    match collection:
        case ("effects" | "phases" | "deck",) | ("rules" | "deal", _) | ("phases", _, "exits"):
            return True
    return False


def put_back(new: MappingNode, old: MappingNode, chosen: Iterable[Change]) -> MappingNode:
    """The new tree with these changes undone. Neither tree is altered."""
    for change in chosen:
        new = _undone(new, old, change, change.path)
    return new


def _undone(new: MappingNode, old: MappingNode, change: Change, path: Path) -> MappingNode:
    pairs = dict(new.pairs)
    if not path and change.kind == "reordered":
        earlier = iter(name for name in old.pairs if name in pairs)
        order = [next(earlier) if name in old.pairs else name for name in pairs]
        pairs = {name: pairs[name] for name in order}
    elif not path:
        for name in dict.fromkeys(field[0] for field in change.fields):
            pairs = _as_before(pairs, old, name)
    elif len(path) == 1 and (change.kind in ("added", "removed") or () in change.fields):
        pairs = _as_before(pairs, old, path[0])
    else:
        ours, theirs = pairs.get(path[0]), old.pairs.get(path[0])
        named = theirs if len(path) == 1 and PARAMETERS in change.fields else ours or theirs
        assert named
        inner = _undone(_mapping(ours, new), _mapping(theirs, old), change, path[1:])
        pairs[path[0]] = Pair(named.key, inner)
    return MappingNode(new.span, pairs, new.damaged)


def _mapping(pair: Pair | None, parent: MappingNode) -> MappingNode:
    if pair and isinstance(pair.value, MappingNode):
        return pair.value
    return MappingNode(parent.span, {})


def _as_before(pairs: dict[str, Pair], old: MappingNode, name: str) -> dict[str, Pair]:
    """One that had gone returns to its place, after the nearest that stood before it."""
    if name not in old.pairs:
        return {key: pair for key, pair in pairs.items() if key != name}
    if name in pairs:
        return pairs | {name: old.pairs[name]}
    names, items = [*old.pairs], [*pairs.items()]
    before = [key for key in names[: names.index(name)] if key in pairs]
    items.insert([*pairs].index(before[-1]) + 1 if before else 0, (name, old.pairs[name]))
    return dict(items)
