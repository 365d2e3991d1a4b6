"""The diagnostics to show for an open file, each in the file that it belongs to."""

import re
from dataclasses import dataclass

from rulekit.diagnostics import Diagnostic, Span
from rulekit.diagnostics.diagnostic import Severity
from rulekit.lsp.analysis import Analyses, Analysis
from rulekit.lsp.workspace import FileRange, TextFile, Workspace

_SUGGESTION = re.compile(r"did you mean `([^`]+)`\?")


@dataclass(frozen=True, slots=True)
class Problem:
    """`fix` is replacement text for a span."""

    place: FileRange
    severity: Severity
    code: str
    message: str
    related: tuple[tuple[str, FileRange], ...] = ()
    fix: tuple[Span, str] | None = None


def problems_of(file: TextFile, workspace: Workspace, analyses: Analyses) -> list[Problem]:
    """Those of the file and of all that it extends. A part is checked through a game."""
    game = workspace.game_of(file)
    analysis = analyses.of(game or file)
    problems = [_problem(found, analysis, game or file) for found in analysis.diagnostics]
    if game and game.path != file.path:
        own = {base.path for base in workspace.sources(file)}
        problems = [problem for problem in problems if problem.place.path in own]
    return problems + _inherited(file, problems, workspace)


def _problem(diagnostic: Diagnostic, analysis: Analysis, game: TextFile) -> Problem:
    place = analysis.place(diagnostic.span)
    related = [(note.message, analysis.place(note.span)) for note in diagnostic.notes]
    if place.path != game.path:
        related.append((f"found while checking `{game.path.name}`", _extends(game)))
    message = "\n".join(filter(None, (diagnostic.message, diagnostic.hint)))
    fix = _fix(diagnostic.span, diagnostic.hint or "")
    return Problem(place, diagnostic.severity, diagnostic.code, message, tuple(related), fix)


def _fix(span: Span, hint: str) -> tuple[Span, str] | None:
    """Only for a span that is just the misspelt word."""
    meant = _SUGGESTION.fullmatch(hint)
    word = re.fullmatch(r"""(["']?)([^\s"'(){}\[\],:]+)\1""", span.text)
    if not meant or not word:
        return None
    first, _, rest = meant[1].partition(" ")
    has_rest = span.source.text.startswith(f" {rest}", span.end)
    inside = Span(span.source, span.start + word.start(2), span.start + word.end(2))
    return inside, first if rest and has_rest else meant[1]


def _extends(file: TextFile) -> FileRange:
    key = file.outline.keys.get(("extends",))
    return file.place_of(key) if key else file.place(0, 0)


def _inherited(file: TextFile, problems: list[Problem], workspace: Workspace) -> list[Problem]:
    """One error at each entry of `extends`, and at a card list, that brings errors with it."""
    errors = [p for p in problems if p.severity == "error" and p.place.path != file.path]
    if not errors:
        return []
    summaries = []
    named = [(slot, workspace.sources(parent)) for slot, parent in workspace.parents(file)]
    named += [(slot, [cards]) for slot, cards in workspace.card_lists(file)]
    for slot, sources in named:
        paths = {source.path for source in sources}
        if theirs := [error for error in errors if error.place.path in paths]:
            first = theirs[0].place
            message = f"in {first.path.name}, line {first.span.line}: {theirs[0].message}"
            message += f"\nand {len(theirs) - 1} more" * (len(theirs) > 1)
            related = tuple((error.message, error.place) for error in theirs)
            summaries.append(
                Problem(file.place_of(slot), "error", theirs[0].code, message, related)
            )
    return summaries
