"""Finding the uses of a name, by asking what each word with its spelling stands for."""

import re
from pathlib import Path

from rulekit import resources
from rulekit.lsp.analysis import Analyses
from rulekit.lsp.key_completion import move_offers
from rulekit.lsp.queries import meaning_at
from rulekit.lsp.workspace import FileRange, TextFile, Workspace, is_rule_file, neighbours
from rulekit.syntax.expr.lexer import words
from rulekit.syntax.imports.finder import real_path


class Refused(Exception):
    """A rename that would break a game. The message says why."""


class References:
    """The uses of the name at an offset, in its game's files and in the variants beside them.

    `declared` is None, and there are no uses, unless the rules declare that name.
    """

    def __init__(
        self, file: TextFile, offset: int, workspace: Workspace, analyses: Analyses
    ) -> None:
        self._workspace, self._analyses = workspace, analyses
        self.declared = self._origin(file, offset)
        self.uses: list[FileRange] = []
        if self.declared is None:
            return
        self._name = re.split(r"[(\s]", self.declared.span.text.strip("\"'"))[0]
        self._files = self._files_that_see(self.declared, file) if self._name else []
        spelling = re.compile(rf"(?<!\w){re.escape(self._name)}(?!\w)")
        for each in self._files:
            for word in spelling.finditer(each.source.text):
                place = each.place(*word.span())
                # The name of a `let` or a parameter does not lead to itself.
                if _start(self._origin(each, word.start()) or place) == _start(self.declared):
                    self.uses.append(place)

    def _origin(self, file: TextFile, offset: int) -> FileRange | None:
        """The first declaration, since a variant's entry leads to the one that it changes."""
        origin, seen = None, set()
        while found := meaning_at(file, offset, self._workspace, self._analyses):
            place = found[1].declared
            if place is None or found[1].sort == "file" or _start(place) in seen:
                break
            seen.add(_start(place))
            origin, file, offset = place, self._workspace.read(place.path), place.span.start
        return origin

    def _files_that_see(self, declared: FileRange, asked_in: TextFile) -> list[TextFile]:
        workspace = self._workspace
        paths = [*workspace.buffers, *neighbours(asked_in.path.parent)]
        files: dict[Path, TextFile] = {}
        for file in map(workspace.read, dict.fromkeys(paths)):
            lineage = workspace.lineage(file) if is_rule_file(file.source.text) else []
            if any(each.path == declared.path for each in lineage):
                files |= {each.path: each for each in lineage}
        return list(files.values())

    def check_rename(self, new: str) -> None:
        """Raises Refused. Only answers are renamed, since only their uses are all found."""
        home = self._workspace.read(self.declared.path) if self.declared else None
        key = home.outline.at(self.declared.span.start) if home and self.declared else None
        if key is None or key.route != ("answers", self._name):
            raise Refused("only an answer can be renamed")
        if any(use.path.is_relative_to(real_path(resources.GAMES)) for use in self.uses):
            raise Refused(f"`{self._name}` belongs to a bundled game")
        if [(word.kind, word.text) for word in words(new)] != [("NAME", new)]:
            raise Refused(f"`{new}` is not a name")
        for file in self._files:
            lineage = self._workspace.lineage(file)
            moves = move_offers(lineage, qualified=False)
            taken = [offer.name for offer in moves if offer.sort != "answer"]
            taken += [
                k.route[1] for each in lineage for k in each.outline.children(("procedures",))
            ]
            if self._name in taken:
                raise Refused(f"an action or a procedure is also called `{self._name}`")
            if new != self._name and new in [*taken, *(offer.name for offer in moves)]:
                raise Refused(f"`{new}` is in use")


def _start(place: FileRange | None) -> object:
    return place and (place.path, place.span.start)
