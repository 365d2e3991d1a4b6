"""The protocol's requests and notifications. Everything runs on one thread, in order."""

import signal
import sys
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from rulekit.diagnostics import Span
from rulekit.lsp.analysis import Analyses
from rulekit.lsp.asking import meaning_at, offers_at
from rulekit.lsp.cursor import cursor_at
from rulekit.lsp.offers import Offer
from rulekit.lsp.presenting import Presenter, completion_items, hover_text
from rulekit.lsp.publishing import Publisher
from rulekit.lsp.workspace import Buffer, Workspace, is_rule_file, path_of


class _Protocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls leaves a malformed request unanswered, and the editor waiting for ever."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls misplaces an edit after a form feed or U+2028.
        whole = types.TextDocumentSyncKind.Full
        super().__init__("rulekit", version("rulekit-cards"), whole, protocol_cls=_Protocol)
        self.files = Workspace()
        self.analyses = Analyses(self.files)
        self.publisher = Publisher(self, self.files, self.analyses)
        self.was_shut_down = False

    @property
    def presenter(self) -> Presenter:
        encoding = types.PositionEncodingKind(self.workspace.position_encoding)
        return Presenter(self.files, encoding.value)

    def rule_file(self, document: types.TextDocumentIdentifier) -> Buffer | None:
        buffer = self.files.buffers.get(path_of(document.uri))
        return buffer if buffer and is_rule_file(buffer.source.text) else None

    def meaning(
        self, params: types.HoverParams | types.DefinitionParams
    ) -> tuple[Buffer, Span, Offer] | None:
        if (file := self.rule_file(params.text_document)) is None:
            return None
        offset = self.presenter.ruler(file).offset(file.source, params.position)
        found = meaning_at(file, offset, self.files, self.analyses)
        return (file, *found) if found else None

    def ability(self, *names: str) -> Any:
        """One of the editor's capabilities, or None."""
        found: Any = self.client_capabilities
        for name in names:
            found = getattr(found, name, None)
        return found


server = Server()


def serve() -> int:
    """Talks on standard input and output until the editor leaves, and gives the exit status."""
    # Python's own handler would wait for the thread that is blocked on standard input.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # pygls closes the stream that it is given.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)
    return 0 if server.was_shut_down else 1


@server.feature(types.INITIALIZED)
def _initialized(params: types.InitializedParams) -> None:
    if server.ability("workspace", "did_change_watched_files", "dynamic_registration"):
        watchers = [types.FileSystemWatcher("**/*.{yaml,yml}")]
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


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    if (found := server.meaning(params)) is None:
        return None
    file, span, offer = found
    formats = server.ability("text_document", "hover", "content_format")
    return types.Hover(hover_text(offer, file, formats), server.presenter.ruler(file).range(span))


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def _definition(params: types.DefinitionParams) -> types.Location | None:
    found = server.meaning(params)
    place = found[2].declared if found else None
    return server.presenter.location(place) if place else None


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([".", "{"]))
def _completion(params: types.CompletionParams) -> types.CompletionList | None:
    if (file := server.files.buffers.get(path_of(params.text_document.uri))) is None:
        return None
    is_new = "rulekit".startswith(file.source.text.strip())
    ruler = server.presenter.ruler(file)
    if not is_new and not is_rule_file(file.source.text):
        return None
    if (cursor := cursor_at(file, ruler.offset(file.source, params.position))) is None:
        return None
    offers = [o for o in offers_at(cursor, server.files) if not is_new or o.name == "rulekit"]
    formats = server.ability(
        "text_document", "completion", "completion_item", "documentation_format"
    )
    typed = ruler.range(Span(file.source, cursor.start, cursor.offset))
    return types.CompletionList(is_incomplete=False, items=completion_items(offers, typed, formats))


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _symbols(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | None:
    file = server.rule_file(params.text_document)
    return server.presenter.symbols(file) if file else None


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def _quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction] | None:
    if (file := server.rule_file(params.text_document)) is None:
        return None
    # A fix must fit the text as it is now.
    server.publisher.publish(presenter := server.presenter)
    lines = range(params.range.start.line + 1, params.range.end.line + 2)
    return [
        presenter.quick_fix(problem, *problem.fix)
        for problem in server.publisher.problems[file.path]
        if problem.fix and problem.place.span.line in lines
    ]
