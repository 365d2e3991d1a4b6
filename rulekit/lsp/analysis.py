"""Running the checker on the editor's text."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rulekit import limits, resources
from rulekit.check import check_files, check_rules
from rulekit.check.context import Mention
from rulekit.diagnostics import Diagnostic, Diagnostics, Span
from rulekit.lsp.workspace import FileRange, TextFile, Workspace, declares
from rulekit.syntax import Bundle, check_form, gather, is_part, parse
from rulekit.syntax.imports.finder import real_path


@dataclass(frozen=True, slots=True)
class Analysis:
    bundle: Bundle | None
    diagnostics: tuple[Diagnostic, ...]
    mentions: Mapping[Span, Mention]

    def place(self, span: Span) -> FileRange:
        path = self.bundle.path_of(span.source) if self.bundle else None
        # Only bundled files have relative names.
        return FileRange(path or real_path(resources.GAMES.parent / span.file), span)

    def mention_at(self, path: Path, offset: int) -> tuple[Span, Mention] | None:
        """Of two names that touch the offset, the one that starts there."""
        touching = [
            span
            for span in self.mentions
            if span.start <= offset <= span.end and self.place(span).path == path
        ]
        span = max(touching, key=lambda span: (span.start, -span.end), default=None)
        return (span, self.mentions[span]) if span else None


def analyse(path: Path, unsaved: Mapping[Path, str], names_only: bool = False) -> Analysis:
    """With `names_only` it does not trace mistakes to their causes, which takes time."""
    diagnostics = Diagnostics()
    bundle = gather(path, diagnostics, unsaved=unsaved)
    if bundle and is_part(bundle):
        # This check still resolves names, for hover and completion, but reports nothing.
        rules = check_form(bundle, diagnostics)
        mentions = check_rules(rules, Diagnostics()) if rules else {}
    elif bundle and names_only:
        rules = parse(bundle, diagnostics)
        mentions = check_rules(rules, diagnostics) if rules else {}
    else:
        mentions = check_files(bundle, diagnostics)[1] if bundle else {}
    return Analysis(bundle, tuple(diagnostics), mentions)


def analyse_anyhow(
    lineage: list[TextFile], unsaved: Mapping[Path, str], invariant: str
) -> Analysis:
    """Checks as much as can be checked of an unfinished file, and `invariant` with it.

    It supplies a number of players if there is none, and blanks lines that stop the parser.
    """
    path, texts = lineage[0].path, dict(unsaved)
    top = {
        "rulekit": limits.FORMAT_VERSION,
        "extends": str(path),
        "invariants": {"asked by the editor": invariant},
        **({} if declares(lineage, ("players",)) else {"players": 4}),
    }
    scaffold = path.with_name(f"{path.name}.scaffold")
    texts[scaffold] = json.dumps(top, ensure_ascii=False)
    for _ in range(8):
        analysis = analyse(scaffold, texts, names_only=True)
        if analysis.bundle or not analysis.diagnostics:
            break
        place = analysis.place(analysis.diagnostics[-1].span)
        lines, line = place.span.source.text.split("\n"), place.span.line - 1
        lines[line] = " " * len(lines[line])
        texts[place.path] = "\n".join(lines)
    return analysis


class Analyses:
    """Checks a game again only when the text of one of its files has changed."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._kept: dict[Path, tuple[list[tuple[Path, str]], Analysis]] = {}

    def of(self, game: TextFile) -> Analysis:
        texts = [(file.path, file.source.text) for file in self._workspace.sources(game)]
        kept = self._kept.get(game.path)
        if kept is None or kept[0] != texts:
            kept = self._kept[game.path] = texts, analyse(game.path, self._workspace.unsaved())
        return kept[1]

    def forget(self) -> None:
        self._kept.clear()
