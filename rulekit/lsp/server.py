"""The protocol's requests and notifications. Everything runs on one thread, in order."""

import signal
import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from rulekit.diagnostics import Span
from rulekit.lsp.analysis import Analyses
from rulekit.lsp.capabilities import Capabilities
from rulekit.lsp.cursor import cursor_at
from rulekit.lsp.offers import Offer
from rulekit.lsp.publisher import Publisher
from rulekit.lsp.queries import meaning_at, offers_at
from rulekit.lsp.references import References, Refused
from rulekit.lsp.to_protocol import APPLY_FIX, Presenter, completion_items, hover_text
from rulekit.lsp.workspace import Buffer, Workspace, is_rule_file

Handler = TypeVar("Handler", bound=Callable[[Buffer, Any], object])


class _Protocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls leaves a malformed request unanswered, and the editor waiting for ever."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise


class RuleServer(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls misplaces an edit after a form feed or U+2028.
        whole = types.TextDocumentSyncKind.Full
        super().__init__("rulekit", version("rulekit-cards"), whole, protocol_cls=_Protocol)
        self.files = Workspace()
        self.analyses = Analyses(self.files)
        self.publisher = Publisher(self, self.files, self.analyses)
        self.editor = Capabilities()
        self.was_shut_down = False

    @property
    def presenter(self) -> Presenter:
        encoding = types.PositionEncodingKind(self.workspace.position_encoding)
        return Presenter(self.files, encoding.value, self.editor)

    def document_feature(self, method: str, options: object = None) -> Callable[[Handler], Handler]:
        """Registers a request about a document, whose answer is null unless that is open."""

        def register(handler: Handler) -> Handler:
            @self.feature(method, options)
            def answer(params: Any) -> object:
                with self.files.seen_from(params.text_document.uri) as file:
                    return handler(file, params) if file else None

            return handler

        return register

    def meaning(self, file: Buffer, position: types.Position) -> tuple[Span, Offer] | None:
        if not is_rule_file(file.source.text):
            return None
        offset = self.presenter.ruler(file).offset(file.source, position)
        return meaning_at(file, offset, self.files, self.analyses)

    def references(self, file: Buffer, position: types.Position) -> References | None:
        if not is_rule_file(file.source.text):
            return None
        offset = self.presenter.ruler(file).offset(file.source, position)
        return References(file, offset, self.files, self.analyses)


server = RuleServer()


def serve() -> int:
    """Talks on standard input and output until the editor leaves, and gives the exit status."""
    # Python's own handler would wait for the thread that is blocked on standard input.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # pygls closes the stream that it is given.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)
    return 0 if server.was_shut_down else 1


@server.feature(types.INITIALIZE)
def _initialize(params: types.InitializeParams) -> None:
    server.editor = Capabilities.of(params.capabilities)
    # Only an editor that takes code actions may be told their kinds. Others get commands.
    kinds = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    literals = server.editor.action_literals
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds if literals else None)(_quick_fixes)
    if not literals and server.editor.applies_edits:
        server.command(APPLY_FIX)(_apply_fix)


@server.feature(types.INITIALIZED)
def _initialized(params: types.InitializedParams) -> None:
    if server.editor.watches_files:
        watchers = [types.FileSystemWatcher("**/*.{yaml,yml,csv,tsv,txt}")]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        watch = types.Registration("bases", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([watch]))


@server.feature(types.SHUTDOWN)
def _shut_down(params: None) -> None:
    server.was_shut_down = True


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    server.files.put(document.uri, document.version, document.text)
    server.publisher.publish_soon(server.presenter)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: types.DidChangeTextDocumentParams) -> None:
    document = params.text_document
    for change in params.content_changes[-1:]:
        server.files.put(document.uri, document.version, change.text)
    server.publisher.publish_soon(server.presenter)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: types.DidCloseTextDocumentParams) -> None:
    server.files.close(params.text_document.uri)
    server.analyses.forget()
    server.publisher.publish_soon(server.presenter)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def _saved(params: types.DidSaveTextDocumentParams) -> None:
    server.publisher.publish_soon(server.presenter)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _changed_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
    server.publisher.publish_soon(server.presenter)


@server.document_feature(types.TEXT_DOCUMENT_HOVER)
def _hover(file: Buffer, params: types.HoverParams) -> types.Hover | None:
    if (found := server.meaning(file, params.position)) is None:
        return None
    span, offer = found
    place = server.presenter.ruler(file).range(span)
    return types.Hover(hover_text(offer, file, server.editor), place)


@server.document_feature(types.TEXT_DOCUMENT_DEFINITION)
def _definition(file: Buffer, params: types.DefinitionParams) -> types.Location | None:
    found = server.meaning(file, params.position)
    place = found[1].declared if found else None
    return server.presenter.location(place) if place else None


@server.document_feature(types.TEXT_DOCUMENT_REFERENCES)
def _references(file: Buffer, params: types.ReferenceParams) -> list[types.Location] | None:
    found = server.references(file, params.position)
    if found is None or (declared := found.declared) is None:
        return None
    return [
        server.presenter.location(use)
        for use in found.uses
        if params.context.include_declaration
        or (use.path, use.span.start) != (declared.path, declared.span.start)
    ]


@server.document_feature(types.TEXT_DOCUMENT_RENAME)
def _rename(file: Buffer, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if (found := server.references(file, params.position)) is None:
        return None
    try:
        found.check_rename(params.new_name)
    except Refused as reason:
        raise JsonRpcException(str(reason), types.LSPErrorCodes.RequestFailed) from None
    edits: dict[str, list[types.TextEdit]] = {}
    for place in map(server.presenter.location, found.uses):
        edits.setdefault(place.uri, []).append(types.TextEdit(place.range, params.new_name))
    return types.WorkspaceEdit(edits)


@server.document_feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([".", "{"]))
def _completion(file: Buffer, params: types.CompletionParams) -> types.CompletionList | None:
    is_new = "rulekit".startswith(file.source.text.strip())
    ruler = server.presenter.ruler(file)
    if not is_new and not is_rule_file(file.source.text):
        return None
    if (cursor := cursor_at(file, ruler.offset(file.source, params.position))) is None:
        return None
    offers = [o for o in offers_at(cursor, server.files) if not is_new or o.name == "rulekit"]
    typed = ruler.range(Span(file.source, cursor.start, cursor.offset))
    items = completion_items(offers, typed, server.editor)
    return types.CompletionList(is_incomplete=False, items=items)


@server.document_feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _symbols(
    file: Buffer, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation] | None:
    return server.presenter.symbols(file) if is_rule_file(file.source.text) else None


def _quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction | types.Command]:
    # A kind includes those below it, and the empty kind is above them all.
    wanted = params.context.only or [types.CodeActionKind.Empty]
    if types.CodeActionKind.QuickFix not in wanted and types.CodeActionKind.Empty not in wanted:
        return []
    if not (server.editor.action_literals or server.editor.applies_edits):
        return []
    # A fix must fit the text as it is now.
    server.publisher.publish(presenter := server.presenter)
    lines = range(params.range.start.line + 1, params.range.end.line + 2)
    with server.files.seen_from(uri := params.text_document.uri) as file:
        return [
            presenter.quick_fix(problem, *problem.fix)
            for problem in server.publisher.problems.get(uri, ())
            if file and problem.fix and problem.place.span.line in lines
        ]


def _apply_fix(edit: types.WorkspaceEdit) -> None:
    server.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))
