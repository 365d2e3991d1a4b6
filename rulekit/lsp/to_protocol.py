"""Converts offers, problems and outlines to the LSP types that the editor supports."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as ItemKind

from rulekit.describe import markdown
from rulekit.describe.document import Paragraph
from rulekit.diagnostics import Span, printable
from rulekit.lsp.capabilities import Capabilities
from rulekit.lsp.cursor import shape_at
from rulekit.lsp.offers import Offer, sort_of
from rulekit.lsp.outline import ITEM, Route
from rulekit.lsp.positions import PositionMap
from rulekit.lsp.problems import Problem
from rulekit.lsp.workspace import FileRange, TextFile, Workspace
from rulekit.syntax.schema.shapes import has_named_entries

_ITEM_KINDS = {
    **dict.fromkeys(("local", "builtin", "var", "parameter"), ItemKind.Variable),
    **dict.fromkeys(("function", "procedure", "rule", "action"), ItemKind.Function),
    **dict.fromkeys(("label", "value"), ItemKind.EnumMember),
    **dict.fromkeys(("keyword", "verb"), ItemKind.Keyword),
    **dict.fromkeys(("zone", "attribute"), ItemKind.Field),
    "definition": ItemKind.Value,
    "option": ItemKind.Constant,
    "key": ItemKind.Property,
    "file": ItemKind.File,
}
_SYMBOL_KINDS = {
    **dict.fromkeys(("definition", "rule", "procedure"), types.SymbolKind.Function),
    "zone": types.SymbolKind.Array,
    "var": types.SymbolKind.Variable,
    "option": types.SymbolKind.Constant,
    "effect": types.SymbolKind.Event,
    "phase": types.SymbolKind.Class,
    **dict.fromkeys(("action", "answer"), types.SymbolKind.Method),
}
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_UNNECESSARY = ("unused-name", "unreachable-phase")

APPLY_FIX = "rulekit.applyFix"

Kind = TypeVar("Kind", ItemKind, types.SymbolKind)


class Presenter:
    def __init__(self, workspace: Workspace, encoding: str, editor: Capabilities) -> None:
        self._workspace = workspace
        self._encoding = encoding
        self._editor = editor

    def ruler(self, place: FileRange | TextFile) -> PositionMap:
        buffer = self._workspace.buffers.get(place.path)
        return PositionMap(self._encoding, buffer.mark if buffer else "")

    def range(self, place: FileRange) -> types.Range:
        return self.ruler(place).range(place.span)

    def location(self, place: FileRange) -> types.Location:
        return types.Location(self._workspace.uri_of(place.path), self.range(place))

    def diagnostics(self, uri: str, problems: list[Problem]) -> types.PublishDiagnosticsParams:
        document = self._workspace.documents.get(uri)
        version = document.version if document and self._editor.diagnostic_versions else None
        return types.PublishDiagnosticsParams(uri, list(map(self._diagnostic, problems)), version)

    def _diagnostic(self, problem: Problem) -> types.Diagnostic:
        message, related = problem.message, []
        for note, place in problem.related:
            if self._editor.related_information:
                related.append(
                    types.DiagnosticRelatedInformation(self.location(place), _lines(note))
                )
            else:
                message += f"\n{place.path.name}, line {place.span.line}: {note}"
        tag = types.DiagnosticTag.Unnecessary
        is_tagged = problem.code in _UNNECESSARY and tag in self._editor.diagnostic_tags
        return types.Diagnostic(
            range=self.range(problem.place),
            message=_lines(message),
            severity=_SEVERITIES[problem.severity],
            code=problem.code,
            source="rulekit",
            tags=[tag] if is_tagged else None,
            related_information=related or None,
        )

    def quick_fix(
        self, problem: Problem, span: Span, text: str
    ) -> types.CodeAction | types.Command:
        target = self.location(FileRange(problem.place.path, span))
        title = printable(f"Change to {text}")
        edit = types.WorkspaceEdit({target.uri: [types.TextEdit(target.range, text)]})
        if not self._editor.action_literals:
            return types.Command(title=title, command=APPLY_FIX, arguments=[edit])
        return types.CodeAction(
            title=title,
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[self._diagnostic(problem)],
            is_preferred=self._editor.preferred_actions or None,
            edit=edit,
        )

    def symbols(self, file: TextFile) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
        """The sections, and the named entries in them."""
        tree, uri = self._symbol_tree(file), self._workspace.uri_of(file.path)
        return tree if self._editor.nested_symbols else list(_flattened(tree, uri))

    def _symbol_tree(self, file: TextFile) -> list[types.DocumentSymbol]:
        outline, ruler = file.outline, self.ruler(file)
        ends = {s.route[: n + 1]: s.outer[1] for s in outline.slots for n in range(len(s.route))}
        children: dict[Route, list[types.DocumentSymbol]] = {(): []}
        for route, key in outline.keys.items():
            children[route] = children.get(route[:-1], [])
            around = shape_at(route[:-1])
            is_entry = has_named_entries(around) and route[-1] not in around.get("properties", ())
            if ITEM not in route and route[-1] and (is_entry or len(route) == 1):
                siblings, children[route] = children[route], []
                kind = _SYMBOL_KINDS.get(sort_of(route), types.SymbolKind.Key)
                kind = kind if is_entry else types.SymbolKind.Namespace
                symbol = types.DocumentSymbol(
                    name=printable(outline.read(key)),
                    kind=_known(kind, self._editor.symbol_kinds, types.SymbolKind.Property),
                    range=ruler.range(Span(file.source, key.outer[0], ends[route])),
                    selection_range=ruler.range(file.place_of(key).span),
                    children=children[route],
                )
                siblings.append(symbol)
        return children[()]


def _flattened(
    symbols: Sequence[types.DocumentSymbol], uri: str, container: str | None = None
) -> Iterator[types.SymbolInformation]:
    for symbol in symbols:
        location = types.Location(uri, symbol.range)
        yield types.SymbolInformation(
            name=symbol.name, kind=symbol.kind, location=location, container_name=container
        )
        yield from _flattened(symbol.children or (), uri, symbol.name)


def _known(kind: Kind, known: Collection[int], otherwise: Kind) -> Kind:
    return kind if kind in known else otherwise


def completion_items(
    offers: list[Offer], replaced: types.Range, editor: Capabilities
) -> list[types.CompletionItem]:
    def documentation(offer: Offer) -> types.MarkupContent | str:
        content = _markup(offer, editor.item_format)
        return content if editor.item_format else content.value

    distinct: dict[tuple[str, bool], Offer] = {}
    for offer in offers:
        distinct.setdefault((offer.name, offer.sort in ("function", "key")), offer)
    return [
        types.CompletionItem(
            label=printable(offer.name),
            kind=_known(
                _ITEM_KINDS.get(offer.sort, ItemKind.Reference), editor.item_kinds, ItemKind.Value
            ),
            detail=printable(offer.summary) if offer.summary not in ("", offer.name) else None,
            documentation=documentation(offer) if offer.about or offer.manual else None,
            sort_text=f"{order:05}",
            text_edit=types.TextEdit(replaced, offer.insert or offer.name),
        )
        for order, offer in enumerate(distinct.values())
    ]


def hover_text(offer: Offer, file: TextFile, editor: Capabilities) -> types.MarkupContent:
    place, origin = offer.declared, None
    if place and place.path != file.path and offer.sort != "file":
        origin = f"See {place.path.name}, line {place.span.line}."
    return _markup(offer, editor.hover_format, printable(offer.summary), origin)


def _markup(
    offer: Offer, wanted: types.MarkupKind | None, heading: str = "", origin: str | None = None
) -> types.MarkupContent:
    """Plain text, unless the editor prefers Markdown; then an author's text is escaped."""
    about, origin = (printable(" ".join((text or "").split())) for text in (offer.about, origin))
    kind = types.MarkupKind.PlainText
    if wanted == types.MarkupKind.Markdown:
        kind, about, origin = types.MarkupKind.Markdown, _escaped(about), _escaped(origin)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", heading))])
        heading = heading and f"{fence}text\n{heading}\n{fence}"
    return types.MarkupContent(
        kind, "\n\n".join(filter(None, (heading, about, offer.manual, origin)))
    )


def _escaped(text: str) -> str:
    return markdown.render([Paragraph((text,))]).strip()


def _lines(message: str) -> str:
    return "\n".join(map(printable, message.split("\n")))
