"""Which words explain each entry of a game, and which words a later file has made untrue.

A paragraph explains the entries that it `covers`, and an `about` explains its own. Either also
explains the definitions and procedures that those use, unless other words do.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rulekit.check import fill_rulebook
from rulekit.check.declarations.rulebook import Filled
from rulekit.describe.history import Edit, History
from rulekit.describe.relevance import names_in, relevance
from rulekit.diagnostics import Diagnostic, Diagnostics, Note
from rulekit.game import Game
from rulekit.syntax import model
from rulekit.syntax.expr import ast
from rulekit.syntax.model import paths
from rulekit.syntax.model.paths import Path

CARD = "reference"
_CALLED = ("define", "procedures")
# The rulebook has words of its own for these, which follow any change.
WORDED = ("deal", "zones", "options")


@dataclass
class Passage:
    """A paragraph in force. `changed` are the entries that files after it have changed.

    If it is `superseded`, they all have a newer `about`, which is printed in its place.
    """

    section: str
    written: model.Paragraph
    filled: Filled
    known: frozenset[int]
    covered: list[Path]
    superseded: bool = False
    changed: dict[Path, Edit] = field(default_factory=dict)


def kind_of(path: Path) -> str:
    """Such as `rows`, `actions` or `zones`. `first` and `ending.when` are `keys`."""
    if path[0] == "rules":
        return "rows" if len(path) == 3 else "rules"
    is_key = len(path) == (2 if path[0] == "ending" else 3)
    return "keys" if is_key else path[-2] if len(path) > 1 else path[0]


def short_name(path: Path) -> str:
    return ".".join(paths.spellings(path)[-1])


class Claims:
    """`told` are the entries whose own words are printed, each with what has changed under them.

    `unexplained` entries have no words at all. `findings` are for the author.
    """

    def __init__(self, game: Game) -> None:
        self.game, self.history = game, History(game.bundle)
        self.entries, self.findings = paths.entries(game.rules), Diagnostics()
        self.relevant = relevance(game)
        self.live = [path for path in self.entries if self._is_live(path)]
        self._live, self._constants = set(self.live), set[Path]()
        # The sentence on the players and the cards follows these by itself.
        for path in (path for path in self.entries if path[0] in ("deck", "teams")):
            self._note_constants(self.entries[path].code)
        self.passages = list(self._passages())
        self.covered = {
            path
            for passage in self.passages
            if passage.section != CARD and not passage.superseded
            for path in passage.covered
        }
        self._loose: dict[Path, list[Path]] = {}
        for path in self.live:
            if path not in self.covered and not self._needs_no_words(path):
                self._loose.setdefault(self.head(path), []).append(path)
        self.unexplained: list[Path] = []
        self.told: dict[Path, dict[Path, Edit]] = {path: {} for path in self._to_tell()}
        for passage in self.passages:
            if not passage.superseded:
                self._check_passage(passage)
        for path in self.told:
            self._check_about(path)
        self._report_unexplained()

    def _is_live(self, path: Path) -> bool:
        if path[0] in (*_CALLED, "rules") and path[1] not in self.relevant.names:
            return False
        reached = (self.game.rules.phases[number].name.text for number in self.relevant.phases)
        if path[0] == "phases" and path[1] not in reached:
            return False
        holders = (self.entries.get(path[:length]) for length in range(2, len(path) + 1))
        return not any(entry and entry.span in self.relevant.idle for entry in holders)

    def head(self, path: Path) -> Path:
        """The entry whose `about` speaks for this one: itself, or else the one that holds it."""
        kind, entry = kind_of(path), self.entries.get(path)
        if entry and entry.about:
            return path
        if kind == "rows":
            table = self.entries.get(path[:-1])
            return path[:-1] if table and table.about else path
        return path[:-1] if kind == "keys" else path[:-2] if kind in ("exits", "require") else path

    def _needs_no_words(self, path: Path) -> bool:
        """An exit that is always taken, or a condition that leaves it all to a rule's rows."""
        about, code = self.entries[path].about, self.entries[path].code
        if about or kind_of(path) not in ("exits", "require"):
            return False
        called = code[0].name if isinstance(code[0], ast.Call) else code[0]
        return not called or (
            isinstance(called, ast.Name) and ("rules", called.text) in self.entries
        )

    def _passages(self) -> Iterable[Passage]:
        game, history = self.game, self.history
        filled = fill_rulebook(game.rules, game.program, self.findings)
        for section in game.rules.rulebook:
            name = section.name.text
            for written in section.paragraphs:
                text = filled[name, written.name.text]
                self._note_constants((written.when, *(paths.constants(written) if text else ())))
                # An option is the prose's to tell, even where that is by saying nothing.
                self._constants.update(self._used_by((*paths.constants(written),), ("options",)))
                if text is None:
                    continue
                known = history.known_to(("rulebook", name, written.name.text))
                named = [
                    path
                    for path in history.edits
                    if path[0] != "rulebook"
                    and any(paths.is_named(path, each.text) for each in written.covers)
                    and history.existed(path, known)
                    and (path in self.entries or history.change_since(path, known))
                ]
                live = [path for path in named if path in self._live]
                # With a `when`, it may be saying that the options switch these entries off.
                if live or not named or (written.when and named[0] in self.entries):
                    changed = any(history.change_since(path, known) for path in named)
                    reworded = all(self.has_newer_words(path, known) for path in live)
                    yield Passage(name, written, text, known, named, changed and reworded)

    def _note_constants(self, code: tuple[object, ...]) -> None:
        """What prose quotes follows any change by itself."""
        for path in self._used_by(code, ("define", "options")):
            if path not in self._constants:
                self._constants.add(path)
                self._note_constants(self.entries[path].code)

    def _used_by(self, code: tuple[object, ...], sections: Iterable[str]) -> list[Path]:
        names = dict.fromkeys(names_in(code))
        return [(s, name) for s in sections for name in names if (s, name) in self.entries]

    def has_newer_words(self, path: Path, known: frozenset[int]) -> bool:
        head = self.head(path)
        if head not in self.entries or not self.entries[head].about:
            return False
        is_newer = any(e.about and e.file not in known for e in self.history.edits.get(head, ()))
        return is_newer and not self.history.change_since(path, self.history.known_to(head))

    def quoted(self, name: ast.Name) -> list[Path]:
        """The entries with an `about` that a `quote` stands for."""
        named = [p for p in self.live if paths.is_named(p, name.text) and self.entries[p].about]
        return [
            path for path in named if kind_of(path) not in ("zones", "vars", "options")
        ] or named

    def is_exactly(self, path: Path, name: ast.Name) -> bool:
        return tuple(name.text.split(".")) in paths.spellings(path)

    def _to_tell(self) -> Iterable[Path]:
        for name in (name for passage in self.passages for name in passage.written.quote):
            yield from (
                p for p in self.quoted(name) if p not in self.covered or self.is_exactly(p, name)
            )
        bookkeeping = {("vars", var.name.text) for var in self.game.rules.vars if var.aside}
        effects = {effect.about for effect in self.game.rules.effects if effect.about}
        for head, members in self._loose.items():
            kind, about = kind_of(head), self.entries[head].about
            is_repeated = kind == "options" and about in effects
            if head in self.covered or head in self._constants or is_repeated:
                continue
            # These matter to players only through the entries inside them, or that use them.
            is_minor = kind in (*_CALLED, "rules", "phases", "ending", "zones", "vars", "deck")
            if is_minor and members == [head]:
                has_words = kind == "zones" or (about and head not in bookkeeping)
                if has_words and not self.history.is_told_by_prose(head):
                    yield head
            elif about or kind in WORDED:
                yield head
            elif kind not in ("ranks", "suits", "teams"):
                self.unexplained.append(head)

    def _changes(self, start: Iterable[Path], known: frozenset[int]) -> dict[Path, Edit]:
        changed, pending = {}, list(dict.fromkeys(start))
        for path in pending:
            if edit := self.history.change_since(path, known):
                changed[path] = edit
            elif path in self._live:
                sections = (*_CALLED, "zones") if path == ("deal",) else _CALLED
                for used in self._used_by(self.entries[path].code, sections):
                    has_about = used in self.told and used[0] != "zones"
                    if has_about or any(
                        used in s for s in (self.covered, self._constants, pending)
                    ):
                        continue
                    if self.history.existed(used, known):
                        pending.append(used)
                    elif used[0] != "zones" and used not in self.unexplained:
                        # A shared part left it to the game.
                        self.unexplained.append(used)
        return changed

    def _check_passage(self, passage: Passage) -> None:
        inside = [path for head in passage.covered for path in self._loose.get(head, ())]
        passage.changed = self._changes([*passage.covered, *inside], passage.known)
        place = f"rulebook.{passage.section}.{passage.written.name.text}"
        for path, edit in passage.changed.items() if passage.section != CARD else ():
            self._report_outdated(
                path,
                edit,
                Note("the paragraph", passage.written.name.span),
                f"the paragraph `{passage.written.name.text}`",
                f"rewrite or remove `{place}` in this file, or repeat its `covers` if it holds",
            )

    def _check_about(self, head: Path) -> None:
        if not self.entries[head].about or head[0] in WORDED[1:]:
            return
        inside = [path for path in self._loose.get(head, ()) if path != head]
        self.told[head] = self._changes([head, *inside], self.history.known_to(head))
        for path, edit in self.told[head].items():
            self._report_outdated(
                path,
                edit,
                Note("the entry", self.entries[head].span),
                f"the `about` of `{short_name(head)}`",
                f"give `{short_name(path if path[0] in _CALLED else head)}` a new `about`",
            )

    def _report_outdated(self, path: Path, edit: Edit, note: Note, what: str, hint: str) -> None:
        verb = "changes" if path in self.entries else "removes"
        message = f"this {verb} `{short_name(path)}`, so {what} may be wrong"
        notes = (note,) if note.span != edit.key.span else ()
        self.findings.add(
            Diagnostic("warning", "outdated-prose", message, edit.key.span, hint, notes)
        )

    def _report_unexplained(self) -> None:
        for card in self.game.rules.cards:
            if card.steps and not (card.text or card.about):
                message = f"nothing in the rulebook explains `{card.name.text}`"
                self.findings.warning("unexplained", message, card.name.span, "give it a `text`")
        for path in self.unexplained:
            name = short_name(path)
            message = f"nothing in the rulebook explains `{name}`"
            hint = f"give it an `about`, or write a paragraph with `covers: {name}`"
            self.findings.warning("unexplained", message, self.entries[path].span, hint)
