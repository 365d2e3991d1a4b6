"""Merges a game's files into one tree, as the "Variants" section of docs/language.md says.

Each place is merged from all the files that mention it at once, so the result depends on who
extends whom and never on the order of a list.
"""

from typing import NamedTuple

from rulekit.diagnostics import Diagnostics, Note, did_you_mean
from rulekit.syntax.error_limit import stop_if_swamped
from rulekit.syntax.imports.ordering import ordered
from rulekit.syntax.model.names import declared_words
from rulekit.syntax.schema.desugar import UNSET, is_removal, longhand, merges, same
from rulekit.syntax.schema.shapes import (
    Shape,
    child_shape,
    has_named_entries,
    missing_sections,
    rule_file_shape,
)
from rulekit.syntax.yaml.composer import report_duplicate
from rulekit.syntax.yaml.tree import Broken, MappingNode, Node, Pair, ScalarNode, listed, shortened

_NOT_MERGED = ("rulekit", "extends", "name", "about", "examples", "clashes")
# A variant that changes one of these keys has outdated the words that it inherits beside it.
_OUTDATED_BY = {"refusal": ("about", "when", "is", "from"), "score_name": ("score",)}


class _Change(NamedTuple):
    """What one file says about one place."""

    file: int
    key: ScalarNode
    value: Node


def merge(
    roots: list[MappingNode], lineages: list[frozenset[int]], diagnostics: Diagnostics
) -> MappingNode:
    """`roots` fit the schema. The result is in longhand, with no `remove` or `before` left."""
    merger = _Merger(roots, lineages, diagnostics)
    top = roots[-1]
    shared = [
        MappingNode(r.span, {k: p for k, p in r.pairs.items() if k not in _NOT_MERGED}, r.damaged)
        for r in roots
    ]
    key = ScalarNode(top.span, "")
    changes = [_Change(file, key, root) for file, root in enumerate(shared)]
    merged = merger.mapping(changes, rule_file_shape(), ())
    own: dict[str, Pair] = {k: top.pairs[k] for k in ("name", "examples") if k in top.pairs}
    if about := merger.about(roots):
        own["about"] = about
    kept = {name: pair for name, pair in own.items() if not is_removal(pair.value)}
    return MappingNode(top.span, merged.pairs | kept, merged.damaged)


class _Merger:
    def __init__(
        self, roots: list[MappingNode], lineages: list[frozenset[int]], diagnostics: Diagnostics
    ) -> None:
        self._roots = roots
        self._lineages = lineages
        self._diagnostics = diagnostics

    def _latest(self, changes: list[_Change]) -> list[_Change]:
        """The changes that no descendant has overridden."""
        return self._not_under(changes, changes)

    def _not_under(self, changes: list[_Change], later: list[_Change]) -> list[_Change]:
        covered = frozenset[int]().union(*(self._lineages[change.file] for change in later))
        return [change for change in changes if change.file not in covered]

    def _is_game(self, file: int, roots: list[MappingNode]) -> bool:
        """Whether a file is a whole game or a variant of one, and not a shared part."""
        keys = {key for each in (file, *self._lineages[file]) for key in roots[each].pairs}
        return not missing_sections(keys)

    def about(self, roots: list[MappingNode]) -> Pair | None:
        """The game's own `about`, or else those of the nearest games that it extends, joined."""
        changes = [
            _Change(file, *root.pairs["about"])
            for file, root in enumerate(roots)
            if "about" in root.pairs and (root is roots[-1] or self._is_game(file, roots))
        ]
        changes = [c for c in changes if not self._inherits(c, changes, ("about",))]
        values = [change.value for change in self._latest(changes)]
        texts = [v.text.strip() for v in values if isinstance(v, ScalarNode) and not is_removal(v)]
        if not texts:
            return None
        if len(values) == 1:
            return Pair(changes[-1].key, values[0])
        return Pair(
            changes[-1].key, ScalarNode(values[-1].span, " ".join(dict.fromkeys(texts)), '"')
        )

    def mapping(self, changes: list[_Change], shape: Shape, path: tuple[str, ...]) -> MappingNode:
        merged = MappingNode(changes[-1].value.span, {})
        by_name: dict[str, list[_Change]] = {}
        for file, _, value in changes:
            merged.damaged |= not isinstance(value, MappingNode) or value.damaged
            for name, (key, child) in value.pairs.items() if isinstance(value, MappingNode) else ():
                bare = name.partition("(")[0].strip() if "x-signatures" in shape else name
                earlier = by_name.setdefault(bare, [])
                if earlier and earlier[-1].file == file:
                    report_duplicate(bare, key.span, earlier[-1].key.span, self._diagnostics)
                elif not self._inherits(_Change(file, key, child), earlier, (*path, bare)):
                    earlier.append(_Change(file, key, child))
                elif bare in _OUTDATED_BY:
                    # It is said again, so that it outlasts the keys that change beside it.
                    inherited = [c for c in earlier if c.file in self._lineages[file]]
                    earlier.append(_Change(file, key, inherited[-1].value))
        if "replace" in shape.get("properties", ()):
            by_name.pop("replace", None)
        for words in _OUTDATED_BY:
            if words in by_name and words in shape.get("properties", ()):
                self._drop_if_outdated(words, by_name)
        for name, its_changes in by_name.items():
            stop_if_swamped(self._diagnostics, its_changes[-1].key.span)
            self._check_removals(name, its_changes, by_name, merged.damaged)
            is_entry = name not in shape.get("properties", ())
            pair = self._place(its_changes, child_shape(shape, name), (*path, name), is_entry)
            if pair is not None:
                merged.pairs[name] = pair
        if has_named_entries(shape):
            merged.pairs = ordered(merged, list(by_name), self._diagnostics)
        return merged

    def _inherits(self, change: _Change, others: list[_Change], path: tuple[str, ...]) -> bool:
        """Whether it says `unchanged` of a text, definition or option that an ancestor has."""
        value, lineage = change.value, self._lineages[change.file]
        if not isinstance(value, ScalarNode) or value.style or value.text != "unchanged":
            return False
        inherited = [other.value for other in others if other.file in lineage]
        if not inherited or is_removal(inherited[-1]):
            return False
        if path[:-1] in (("define",), ("options",)):
            # An author's own name or label comes first.
            return not any("unchanged" in w for root in self._roots for w in declared_words(root))
        return path[-1] in ("about", *_OUTDATED_BY)

    def _without_replaced(self, changes: list[_Change]) -> list[_Change]:
        """An entry with `replace: true` inherits nothing but its place."""
        replacing = []
        for change in changes:
            flag = change.value.get("replace") if isinstance(change.value, MappingNode) else None
            if isinstance(flag, ScalarNode) and flag.truth:
                replacing.append(change)
                if not any(other.file in self._lineages[change.file] for other in changes):
                    message = f"there is no `{shortened(change.key.text)}` to replace"
                    hint = "spell it as the inherited one is spelt, or delete `replace`"
                    self._diagnostics.error("nothing-to-replace", message, change.key.span, hint)
        return self._not_under(changes, replacing)

    def _drop_if_outdated(self, words: str, by_name: dict[str, list[_Change]]) -> None:
        edits = [change for key in _OUTDATED_BY[words] for change in by_name.get(key, ())]
        standing = self._not_under(self._latest(by_name[words]), edits)
        if not standing:
            del by_name[words]

    def _check_removals(
        self, name: str, changes: list[_Change], by_name: dict[str, list[_Change]], damaged: bool
    ) -> None:
        for removal in changes:
            if not is_removal(removal.value) or removal.value is UNSET or damaged:
                continue
            lineage = self._lineages[removal.file]
            inherited = self._latest([change for change in changes if change.file in lineage])
            if all(is_removal(change.value) for change in inherited):
                names = [n for n, cs in by_name.items() if n != name and cs[0].file in lineage]
                hint = did_you_mean(name, names) if lineage else "this file extends no other"
                message = f"there is no `{shortened(name)}` to remove"
                self._diagnostics.error("nothing-to-remove", message, removal.key.span, hint)

    def _place(
        self, changes: list[_Change], shape: Shape, path: tuple[str, ...], is_entry: bool
    ) -> Pair | None:
        if not merges(shape):
            latest = self._latest(changes)
            agreed = self._agree(latest, path)
            _, key, value = latest[-1]
            return None if is_removal(value) else Pair(key, value if agreed else Broken(value.span))
        removals = [change for change in changes if is_removal(change.value)]
        kept = [
            _Change(file, key, longhand(key, value, shape))
            for file, key, value in self._not_under(changes, removals)
            if not is_removal(value)
        ]
        if not kept:
            return None
        key = self._signature(kept, shape, path) if is_entry else kept[-1].key
        if "replace" in shape.get("properties", ()):
            kept = self._without_replaced(kept)
        if standing := self._not_under(removals, changes):
            self._report_conflict(standing[-1], kept[-1], path)
            return Pair(key, Broken(key.span))
        if is_entry and not self._agree(self._rival_additions(kept, shape), path):
            return Pair(key, Broken(key.span))
        return Pair(key, self.mapping(kept, shape, path))

    def _rival_additions(self, changes: list[_Change], shape: Shape) -> list[_Change]:
        """Entries of one name that sibling files each added. They conflict, and are not merged."""
        if len(changes) == 1 or len(self._latest(changes)) == 1:
            return []
        if any(map(has_named_entries, (shape, *shape["properties"].values()))):
            return []
        files = {change.file for change in changes}
        return [change for change in changes if not self._lineages[change.file] & files]

    def _signature(self, changes: list[_Change], shape: Shape, path: tuple[str, ...]) -> ScalarNode:
        """The key to keep. A bare name in a variant leaves a function's parameters as they are."""
        written = [change for change in changes if "(" in change.key.text]
        if len(written) < 2 or len(path) != 2:
            return (written or changes)[-1].key
        spelt = [
            change._replace(value=ScalarNode(change.key.span, "".join(change.key.text.split())))
            for change in written
        ]
        first, last = spelt[0], spelt[-1]
        if not has_named_entries(shape):
            self._agree(self._latest(spelt), path)
        elif odd := next((c for c in spelt if not same(c.value, first.value)), None):
            self._diagnostics.error(
                "different-parameters",
                f"the rows of `{shortened(path[-1])}` must all have the same parameters",
                odd.key.span,
                f"write `{shortened(first.key.text)}`",
                (Note("the rule is declared here", first.key.span),),
            )
            return ScalarNode(odd.key.span, "")
        return last.key

    def _agree(self, changes: list[_Change], path: tuple[str, ...]) -> bool:
        for other in changes[1:]:
            if not same(changes[0].value, other.value):
                self._report_conflict(changes[0], other, path)
                return False
        return True

    def _report_conflict(self, one: _Change, other: _Change, path: tuple[str, ...]) -> None:
        first, second = sorted((one, other), key=lambda change: change.file)
        if any(isinstance(item, Broken) for c in (one, other) for item in listed(c.value)):
            return
        names = [change.key.span.file.rpartition("/")[2] for change in (first, second)]
        verb = "removes" if is_removal(first.value) else "sets"
        self._diagnostics.error(
            "variant-conflict",
            f"`{names[0]}` and `{names[1]}` disagree about `{'.'.join(map(shortened, path))}`",
            second.key.span,
            "leave one out, or settle it in a file that extends both",
            (Note(f"`{names[0]}` {verb} it here", first.key.span),),
        )
