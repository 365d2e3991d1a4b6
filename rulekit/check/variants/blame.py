"""Moves an error that a variant causes in an inherited entry to the variant's own line."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from rulekit.diagnostics import Diagnostic, Diagnostics, Note, Span
from rulekit.syntax import model
from rulekit.syntax.bundle import Bundle, stem_of
from rulekit.syntax.error_limit import Abandoned
from rulekit.syntax.imports.changes import Change, changes, put_back
from rulekit.syntax.imports.entries import Entry, Uses, dotted, entries, played_words
from rulekit.syntax.parsing import merged_tree, parse_tree, sound_tree
from rulekit.syntax.yaml.tree import MappingNode, shortened

# Adds the mistakes of some rules to the diagnostics.
Checker = Callable[[model.RuleFile, Diagnostics], object]
_Key = tuple[str, Span]

# Each is a whole check of the game, so only the likeliest changes are tried.
_MOST_TRIED = 12
_FAR = 1000
_ENTRIES_NAMED = 3


def with_blame(bundle: Bundle, found: Sequence[Diagnostic], check: Checker) -> list[Diagnostic]:
    """The same findings, but that errors which a base lacks alone are at the changes behind them.

    Those with one code and one cause become one, with a note for each. A cause is found by putting
    back one change at a time. It costs nothing unless there is an error outside the top file.
    """
    numbers = {file.source: number for number, file in enumerate(bundle.files[:-1])}
    numbers |= {f.card_list.source: n for n, f in enumerate(bundle.files[:-1]) if f.card_list}
    inherited = [d for d in found if d.severity == "error" and d.span.source in numbers]
    of_form = Diagnostics()
    try:
        tree = merged_tree(bundle, of_form) if inherited else None
    except Abandoned:
        tree = None
    if tree is None:
        return list(found)

    def errors_of(root: MappingNode) -> set[_Key]:
        diagnostics = Diagnostics()
        if rules := parse_tree(root, bundle, diagnostics):
            check(rules, diagnostics)
        return {(d.code, d.span) for d in diagnostics if d.severity == "error"}

    known, lineages = {(d.code, d.span) for d in found}, bundle.lineages()
    malformed = {numbers.get(d.span.source) for d in of_form if d.severity == "error"}

    @cache
    def inquiry_for(number: int) -> _Inquiry | None:
        """Against the smallest whole game that has the file."""
        families = (frozenset({n, *lineage}) for n, lineage in enumerate(lineages[:-1]))
        family = next((f for f in families if number in f and bundle.is_game(f)), None)
        if family is None or family & malformed:
            return None
        return _Inquiry(bundle, sound_tree(bundle.only(family)), tree, errors_of, known)

    caused: dict[tuple[str, Change], list[Diagnostic]] = {}
    for error in inherited:
        inquiry = inquiry_for(numbers[error.span.source])
        if inquiry and error not in of_form and (cause := inquiry.cause_of(error)):
            caused.setdefault((error.code, cause), []).append(error)
    moved = {error for errors in caused.values() for error in errors}
    table = entries(tree)
    blamed = [
        _blamed(bundle, cause, errors, table.values()) for (_, cause), errors in caused.items()
    ]
    return [diagnostic for diagnostic in found if diagnostic not in moved] + blamed


class _Inquiry:
    def __init__(
        self,
        bundle: Bundle,
        base: MappingNode,
        tree: MappingNode,
        errors_of: Callable[[MappingNode], set[_Key]],
        known: set[_Key],
    ) -> None:
        self._known, self._alone = known, errors_of(base)
        self._uses = Uses(entries(base) | entries(tree))
        self._changes = [
            change
            for change in changes(base, tree)
            if change.path[0] not in ("name", "about") and change.written_at(bundle)
        ]
        self._without = cache(lambda change: errors_of(put_back(tree, base, [change])))

    def cause_of(self, error: Diagnostic) -> Change | None:
        """Putting a change back may only hide the error behind another, so the nearest is best."""
        key = error.code, error.span
        if key in self._alone:
            return None
        distances = self._distances(error)
        likely = sorted(distances, key=distances.__getitem__)[:_MOST_TRIED]
        hiding = []
        for change in likely:
            if key not in (errors := self._without(change)):
                if errors <= self._known or distances[change] <= 0:
                    return change
                hiding.append(change)
        return next(iter(hiding or [c for c in likely if distances[c] < _FAR]), None)

    def _distances(self, error: Diagnostic) -> dict[Change, int]:
        """How many definitions lie between each change and the error, or else the error's line."""
        spans = [error.span, *(note.span for note in error.notes)]
        lines = " ".join(span.source.line(span.line) for span in spans)
        near, far = (self._uses.distances(re.findall(r"\w+", t)) for t in (error.span.text, lines))

        def distance(change: Change) -> int:
            if change.new and any(map(change.new.holds, spans)):
                return -1
            names = {change.path[-1]}
            if change.path[0] in ("ranks", "suits", "deck") and change.old:
                kept = played_words(change.new) if change.new else set()
                names |= played_words(change.old) - kept
            return min(min(2 * near.get(n, _FAR), 2 * far.get(n, _FAR) + 1, _FAR) for n in names)

        return {change: distance(change) for change in self._changes}


def _blamed(
    bundle: Bundle, cause: Change, errors: list[Diagnostic], table: Iterable[Entry]
) -> Diagnostic:
    first, place = errors[0], cause.written_at(bundle)
    assert place
    verb = {"added": "adding", "removed": "removing"}.get(cause.kind, "changing")
    what = f"{verb} `{shortened(dotted(cause.path))}`"
    message = f"{what} breaks {stem_of(first.file)}: {first.message}"
    broken = [entry.path for entry in table if any(entry.holds(e.span) for e in errors)]
    names = [f"`{shortened(dotted(path))}`" for path in broken if path != cause.path]
    hint = "change this to fit what is inherited"
    if names:
        more = f" and {len(names) - _ENTRIES_NAMED} more" * (len(names) > _ENTRIES_NAMED)
        hint = f"change this, or override {', '.join(names[:_ENTRIES_NAMED])}{more} to fit it"
    notes = [Note(first.hint or "it goes wrong here", first.span), *first.notes]
    notes += [Note(error.message, error.span) for error in errors[1:]]
    return Diagnostic("error", first.code, message, place, hint, tuple(notes))
