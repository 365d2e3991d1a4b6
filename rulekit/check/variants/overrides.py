"""Warns of a variant that overrides more, or less, than its author may think."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher

from rulekit.diagnostics import Diagnostic, Note, Span
from rulekit.syntax.bundle import Bundle, stem_of
from rulekit.syntax.expr.lexer import RESERVED
from rulekit.syntax.expr.messages import VERBS
from rulekit.syntax.imports.changes import written_pair
from rulekit.syntax.imports.entries import TEXT_SECTIONS, Entry, Path, Uses, dotted, entries, tokens
from rulekit.syntax.model.names import declared_words
from rulekit.syntax.parsing import sound_tree
from rulekit.syntax.schema.desugar import is_removal, same
from rulekit.syntax.yaml.tree import MappingNode, Node, Pair, ScalarNode, listed, shortened

# The keys that an `about` beside them puts into words.
_DESCRIBED = (
    *("when", "is", "do", "after", "arrives_in", "from", "some", "goto"),
    *("first", "enter", "turn_start", "sits_out", "score", "winner"),
)
_NEEDED = {
    "effect": {"after", "do"},
    "row": {"when", "is"},
    "exit": {"when", "goto"},
    "action": {"do"},
    "answer": {"do"},
    "zone": {"seen_by"},
    "var": set(),
}
_LONGEST_COMPARED = 1000
_USES_SHOWN = 3


def override_warnings(bundle: Bundle) -> Iterator[Diagnostic]:
    """For each file that extends a whole game. The files must be free of errors."""
    for index, ancestors in enumerate(bundle.lineages()):
        if bundle.is_game(ancestors):
            yield from _Variant(bundle.only(ancestors), bundle.only({*ancestors, index})).warnings()


class _Variant:
    def __init__(self, base: Bundle, variant: Bundle) -> None:
        tree = sound_tree(variant)
        self._then, self._now = entries(sound_tree(base)), entries(tree)
        self._source, self._root = variant.files[-1].source, variant.files[-1].document.root
        self._labels, self._uses = declared_words(tree)[0], Uses(self._now)

    def warnings(self) -> Iterator[Diagnostic]:
        for path, old in self._then.items():
            written = written_pair(self._root, path)
            if not (written and (new := self._now.get(path))):
                continue
            is_meant = self._says(*path, "replace")
            if not is_meant and (replaced := self._replaced(old, new, written)):
                yield replaced
            else:
                yield from self._stale_texts(old, new)
        yield from self._half_changed()

    def _says(self, *path: str) -> bool:
        pair = written_pair(self._root, path)
        return pair is not None and pair.key.text.partition("(")[0].strip() == path[-1]

    def _is_own(self, pair: Pair) -> bool:
        return pair.value.span.source is self._source

    def _replaced(self, old: Entry, new: Entry, written: Pair) -> Diagnostic | None:
        """Whether it is written in full, as by someone who takes the name to be free."""
        what, given = _kind_of(old.path), written.value
        if not what or not isinstance(given, MappingNode):
            return None
        if not _NEEDED[what] <= {"after" if key == "arrives_in" else key for key in given.pairs}:
            return None
        then, now = old.played(), new.played()
        if then.keys() - now.keys() or any(is_removal(p.value) for p in given.pairs.values()):
            return None
        kept = [path for path in then if not self._is_own(now[path])]
        alike = then.keys() == now.keys() and all(same(then[p].value, now[p].value) for p in now)
        if what in ("zone", "var"):
            # To declare one again just as it was is to share it unawares.
            is_whole = alike and bool(then) and not [p for p in kept if p != ("sorted",)]
        elif what in ("action", "answer"):
            restated = {path[0] for path in then} - {"last_resort", "require"}
            # A parameter is often added along with the steps that use it.
            restated |= {"about" for path in kept if path[0] == "choose"}
            is_whole = not alike and len(restated) > 1 and restated <= given.pairs.keys()
        else:
            is_whole = not alike
        if not is_whole:
            return None
        name, base = shortened(old.path[-1]), stem_of(old.key.span.file)
        message = f"this replaces the {what} `{name}` of {base}"
        hint = "rename it to have both, or add `replace: true` if that is meant"
        if alike:
            message = f"{base} already has the {what} `{name}`, so the two are one"
            hint = "rename it to have both, or leave it out"
        elif kept:
            message += f", but inherits its `{dotted(kept[0][:2])}`"
            hint = (
                "rename it to have both, or add `replace: true` to inherit nothing, "
                "or `replace: false` to inherit the rest"
            )
        notes = (Note("the inherited one is here", old.key.span),)
        return Diagnostic("warning", "replaced-entry", message, written.key.span, hint, notes)

    def _stale_texts(self, old: Entry, new: Entry) -> Iterator[Diagnostic]:
        if old.path[0] in ("invariants", *TEXT_SECTIONS):
            return
        for path, text in new.fields.items():
            holder = (*old.path, *path[:-1])
            if path[-1:] != ("about",) or self._says(*holder, "about"):
                continue
            fields = [(*path[:-1], key) for key in _DESCRIBED]
            edits = [(old.path + f, old.fields.get(f), new.fields.get(f)) for f in fields]
            if holder == ("deal",):
                counts = [p for p in self._then | self._now if p[0] == "deal" and len(p) > 1]
                edits = [(p, _count(self._then.get(p)), _count(self._now.get(p))) for p in counts]
            for place, before, after in edits:
                written = written_pair(self._root, place)
                if written and self._outdates(place[-1], before, after):
                    name = shortened(holder[-1])
                    message = f"`{name}` does something else now, but players are told its old text"
                    hint = "give it a new `about`, or write `about: unchanged` if that still holds"
                    if written.key.text != place[-1]:
                        hint += f", with the rest under `{place[-1]}:`"
                    notes = (Note("this is inherited", text.value.span),)
                    yield Diagnostic(
                        "warning", "inherited-about", message, written.key.span, hint, notes
                    )
                    break

    def _outdates(self, key: str, before: Pair | None, after: Pair | None) -> bool:
        """A new key adds to what the text says, unless it is a condition."""
        if before is None or after is None:
            return before is not None or (after is not None and key == "when")
        then, now = tokens(before.value), tokens(after.value)
        if then == now or same(before.value, after.value):
            return False
        # The same sentence, read through a definition that the variant brings, says the same.
        is_new = [p in self._now and p not in self._then for p in (("define", w) for w in now)]
        return not any(is_new) or self._skeleton(then) != self._skeleton(now)

    def _skeleton(self, words: list[str]) -> list[str]:
        """All but the names, and the signs that join them."""
        fixed = {*self._labels, *RESERVED, *VERBS, "true", "false", "none"}
        return [w for w in words if w in fixed or not (w.isidentifier() or w in ".,()[]")]

    def _half_changed(self) -> Iterator[Diagnostic]:
        """Where something else is put in the place of a definition that others go on using."""
        reported = set()
        for place, before, after in self._own_edits():
            for name, stand_in in _substitutions(tokens(before), tokens(after.value)):
                path = ("options" if ("options", name) in self._now else "define", name)
                if name in reported or path not in self._then or self._says(*path):
                    continue
                others = self._inherited_uses(name)
                if not others or name in self._uses.distances(stand_in):
                    continue
                reported.add(name)
                users = ", ".join(
                    f"`{shortened(dotted(user))}`" for user in [*others][:_USES_SHOWN]
                )
                users += " and more" * (len(others) > _USES_SHOWN)
                message = (
                    f"`{shortened(dotted(place))}` no longer uses `{name}`, "
                    f"but {users} still {'do' if len(others) > 1 else 'does'}"
                )
                hint = (
                    f"to change it everywhere, set `{name}` under `{path[0]}:`; "
                    f"to change it only here, write `{name}: unchanged` there"
                )
                notes = tuple(Note("it is used here", s) for s in [*others.values()][:_USES_SHOWN])
                yield Diagnostic(
                    "warning", "partly-changed", message, after.value.span, hint, notes
                )

    def _own_edits(self) -> Iterator[tuple[Path, Node, Pair]]:
        for path, old in self._then.items():
            now = self._now[path].fields if path in self._now and path[0] != "invariants" else {}
            for field, before in old.played().items():
                if field in now and self._is_own(now[field]):
                    yield path, before.value, now[field]

    def _inherited_uses(self, name: str) -> dict[Path, Span]:
        """Those that decide play: not in text, advice or invariants, nor in what only they use."""
        rules = [e for path, e in self._now.items() if path[0] not in ("invariants", "require")]
        roots = (e for e in rules if e.path[0] != "define")
        live = self._uses.distances(
            w for e in roots for p in e.played().values() for w in tokens(p.value)
        )
        return {
            entry.path: _place_of(name, pair.value)
            for entry in rules
            if entry.path[0] != "define" or entry.path[1] in live
            for pair in entry.played().values()
            if not self._is_own(pair) and name in tokens(pair.value)
        }


def _kind_of(path: Path) -> str | None:
    match path:
        case ("effects" | "answers" | "zones" | "vars" as kind, _):
            return kind[:-1]
        case ("phases", _, kind, _):
            return kind[:-1]
        case ("rules", _, _):
            return "row"
    return None


def _count(entry: Entry | None) -> Pair | None:
    return entry.fields.get(("is",)) if entry else None


def _substitutions(then: list[str], now: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each name, or call, in whose place something else stands, with what does."""
    if max(len(then), len(now)) > _LONGEST_COMPARED:
        return
    lost = Counter(then) - Counter(now)
    for tag, start, end, low, high in SequenceMatcher(None, then, now, False).get_opcodes():
        if tag == "replace" and then[start] in lost and end <= _end_of_call(then, start):
            yield then[start], now[low:high]


def _end_of_call(words: list[str], start: int) -> int:
    end, depth = start + 1, 0
    while end < len(words) and (depth or (end == start + 1 and words[end] == "(")):
        depth += (words[end] == "(") - (words[end] == ")")
        end += 1
    return end


def _place_of(name: str, node: Node) -> Span:
    """The first step or expression that has the name."""
    if isinstance(node, ScalarNode):
        return node.span
    inner = (
        [p.value for p in node.pairs.values()] if isinstance(node, MappingNode) else listed(node)
    )
    return next(_place_of(name, item) for item in inner if name in tokens(item))
