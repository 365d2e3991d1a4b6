"""Offers, problems and outlines in the protocol's terms."""

import re
from collections.abc import Sequence

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as ItemKind

from rulekit.describe import markdown
from rulekit.describe.document import Paragraph
from rulekit.diagnostics import Span, printable
from rulekit.lsp.cursor import shape_at
from rulekit.lsp.offers import Offer, sort_of
from rulekit.lsp.outline import ITEM, Route
from rulekit.lsp.positions import Ruler
from rulekit.lsp.problems import Problem
from rulekit.lsp.workspace import File, Place, Workspace
from rulekit.syntax.shapes import has_named_entries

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
    "action": types.SymbolKind.Method,
}
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_UNNECESSARY = ("unused-name", "unreachable-phase")

Formats = Sequence[types.MarkupKind] | None


class Presenter:
    def __init__(self, workspace: Workspace, encoding: str) -> None:
        self._workspace = workspace
        self._encoding = encoding

    def ruler(self, place: Place | File) -> Ruler:
        buffer = self._workspace.buffers.get(place.path)
        return Ruler(self._encoding, buffer.mark if buffer else "")

    def range(self, place: Place) -> types.Range:
        return self.ruler(place).range(place.span)

    def location(self, place: Place) -> types.Location:
        return types.Location(self._workspace.uri_of(place.path), self.range(place))

    def diagnostic(self, problem: Problem) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(self.location(place), _lines(message))
            for message, place in problem.related
        ]
        return types.Diagnostic(
            range=self.range(problem.place),
            message=_lines(problem.message),
            severity=_SEVERITIES[problem.severity],
            code=problem.code,
            source="rulekit",
            tags=[types.DiagnosticTag.Unnecessary] if problem.code in _UNNECESSARY else None,
            related_information=related or None,
        )

    def quick_fix(self, problem: Problem, span: Span, text: str) -> types.CodeAction:
        target = self.location(Place(problem.place.path, span))
        return types.CodeAction(
            title=printable(f"Change to {text}"),
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[self.diagnostic(problem)],
            is_preferred=True,
            edit=types.WorkspaceEdit({target.uri: [types.TextEdit(target.range, text)]}),
        )

    def symbols(self, file: File) -> list[types.DocumentSymbol]:
        """The sections, and the named entries in them."""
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
                symbol = types.DocumentSymbol(
                    name=printable(outline.read(key)),
                    kind=kind if is_entry else types.SymbolKind.Namespace,
                    range=ruler.range(Span(file.source, key.outer[0], ends[route])),
                    selection_range=ruler.range(file.place_of(key).span),
                    children=children[route],
                )
                siblings.append(symbol)
        return children[()]


def completion_items(
    offers: list[Offer], replaced: types.Range, formats: Formats
) -> list[types.CompletionItem]:
    distinct: dict[tuple[str, bool], Offer] = {}
    for offer in offers:
        distinct.setdefault((offer.name, offer.sort in ("function", "key")), offer)
    return [
        types.CompletionItem(
            label=printable(offer.name),
            kind=_ITEM_KINDS.get(offer.sort, ItemKind.Reference),
            detail=printable(offer.summary) if offer.summary not in ("", offer.name) else None,
            documentation=_markup(offer, formats) if offer.about or offer.manual else None,
            sort_text=f"{order:05}",
            text_edit=types.TextEdit(replaced, offer.insert or offer.name),
        )
        for order, offer in enumerate(distinct.values())
    ]


def hover_text(offer: Offer, file: File, formats: Formats) -> types.MarkupContent:
    place, origin = offer.declared, None
    if place and place.path != file.path and offer.sort != "file":
        origin = f"See {place.path.name}, line {place.span.line}."
    return _markup(offer, formats, printable(offer.summary), origin)


def _markup(
    offer: Offer, formats: Formats, heading: str = "", origin: str | None = None
) -> types.MarkupContent:
    """Plain text, unless the editor takes Markdown; then an author's text is escaped."""
    about, origin = (printable(" ".join((text or "").split())) for text in (offer.about, origin))
    kind = types.MarkupKind.PlainText
    if types.MarkupKind.Markdown in (formats or ()):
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
