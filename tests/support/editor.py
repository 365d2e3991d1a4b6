"""An editor for tests: pygls's client, talking to a real `rulekit lsp` process."""

import asyncio
import re
from contextlib import contextmanager
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.protocol import default_converter

from tests.support.command_line import PROCESS

CURSOR = "‸"
_PATIENCE = 60
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}

CAPABLE = {
    "textDocument": {
        "publishDiagnostics": {
            "relatedInformation": True,
            "versionSupport": True,
            "tagSupport": {"valueSet": [1, 2]},
        },
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "completion": {
            "completionItem": {"documentationFormat": ["markdown", "plaintext"]},
            "completionItemKind": {"valueSet": list(range(1, 26))},
        },
        "documentSymbol": {
            "hierarchicalDocumentSymbolSupport": True,
            "symbolKind": {"valueSet": list(range(1, 27))},
        },
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
            "isPreferredSupport": True,
        },
    }
}

GAME = """\
rulekit: 1
name: Sample
about: A game to edit.
players: 2
options:
  pace: {default: slow, choices: [slow, fast], about: How quick the game is.}
ranks: [7, 8, J, Q, "+2"]
suits: [hearts, spades]
zones:
  stock: {seen_by: nobody}
  pile: {seen_by: all, about: Cards are played here.}
  hand: {per: player, seen_by: owner}
deal:
  from: stock
  each_player: {hand: 3}
vars:
  points: {per: player, start: 0}
define:
  top: pile.top
  worth(card): order(card.rank)
procedures:
  lay(card):
    - move card to pile
    - let gain = worth(card)
    - add gain to me.points
effects:
  hurry:
    after: lay
    when: pace == fast and top.suit == hearts
    do: skip
phases:
  main:
    actions:
      play:
        say: "{me} plays {chosen}"
        choose:
          chosen: me.hand
        do: run lay(chosen)
    exits:
      done: {when: not me.hand, goto: tally}
  tally:
    about: The points are counted.
    enter: end game
ending:
  score: player.points
"""


def changed(old, new, text=GAME):
    assert text.count(old) == 1
    return text.replace(old, new)


class Editor:
    """Counts positions by itself, as the protocol defines them."""

    def __init__(self, encoding, capabilities):
        self.loop = asyncio.new_event_loop()
        self.client = LanguageClient("tests", "1")
        self.texts, self.published, self.version = {}, {}, 0
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published.update({params.uri: params})
        )
        self.client.feature(types.WINDOW_SHOW_MESSAGE)(lambda params: None)
        self.wait(self.client.start_io(*PROCESS, "lsp", "--stdio"))
        general = {"positionEncodings": [encoding]} if encoding else {}
        abilities = default_converter().structure(
            capabilities | {"general": general}, types.ClientCapabilities
        )
        self.offered = self.request("initialize", types.InitializeParams(abilities)).capabilities
        self.encoding = self.offered.position_encoding
        self.client.initialized(types.InitializedParams())

    def wait(self, awaitable):
        return self.loop.run_until_complete(asyncio.wait_for(awaitable, _PATIENCE))

    def request(self, method, params):
        async def ask():
            return await self.client.protocol.send_request_async(method, params)

        return self.wait(ask())

    def write(self, path, text):
        """Opens or changes a buffer without saving it. Gives its URI."""
        uri = path.as_uri() if isinstance(path, Path) else path
        self.version += 1
        if uri in self.texts:
            document = types.VersionedTextDocumentIdentifier(self.version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = types.TextDocumentItem(uri, "yaml", self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        return uri

    def close(self, uri):
        del self.texts[uri]
        document = types.TextDocumentIdentifier(uri)
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    def diagnostics(self, path):
        """What stands for a file, once the server has caught up with all that was sent."""
        # Files are published in the order they were opened, so this one comes after the others.
        marker = self.write(f"untitled:marker-{self.version}", "rulekit: 1")
        self.wait(self._until(lambda: marker in self.published))
        self.close(marker)
        self.ask_at("hover", marker, types.Position(0, 0))
        found = self.published.get(path.as_uri() if isinstance(path, Path) else path)
        return list(found.diagnostics) if found else []

    async def _until(self, condition):
        while not condition():
            await asyncio.sleep(0.005)

    def ask(self, what, path, marked):
        """Asks for `hover`, `completion` or `definition` at the CURSOR in `marked`."""
        before, after = marked.split(CURSOR)
        uri, lines = self.write(path, before + after), re.split("\r\n|\r|\n", before)
        codec, width = _CODECS[self.encoding]
        position = types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // width)
        return self.ask_at(what, uri, position)

    def ask_at(self, what, uri, position):
        params = getattr(types, f"{what.title()}Params")
        document = types.TextDocumentIdentifier(uri)
        return self.request(f"textDocument/{what}", params(document, position))

    def fixes(self, uri, only=None):
        everything = types.Range(types.Position(0, 0), types.Position(99, 0))
        document, context = types.TextDocumentIdentifier(uri), types.CodeActionContext([], only)
        params = types.CodeActionParams(document, everything, context)
        return list(self.request("textDocument/codeAction", params))

    def symbols(self, uri):
        params = types.DocumentSymbolParams(types.TextDocumentIdentifier(uri))
        return self.request("textDocument/documentSymbol", params)

    def split(self, text, place):
        """The line that a range is on: before it, inside it and after it."""
        assert place.start.line == place.end.line
        codec, width = _CODECS[self.encoding]
        data = re.split("\r\n|\r|\n", text)[place.start.line].encode(codec)
        start, end = place.start.character * width, place.end.character * width
        return tuple(part.decode(codec) for part in (data[:start], data[start:end], data[end:]))

    def leave(self):
        """Gives the server's exit status."""
        self.request("shutdown", None)
        self.client.exit(None)
        self.wait(self.client.stop())
        self.loop.close()
        return self.client._server.returncode


@contextmanager
def running_editor(encoding=None, capabilities=CAPABLE):
    editor = Editor(encoding, capabilities)
    try:
        yield editor
    finally:
        assert editor.leave() == 0
