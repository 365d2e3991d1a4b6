"""Keeps the editor's diagnostics up to date, for every open file and what it extends."""

import asyncio
import logging
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from rulekit.lsp.analysis import Analyses
from rulekit.lsp.problems import Problem, problems_of
from rulekit.lsp.to_protocol import Presenter
from rulekit.lsp.workspace import Buffer, Workspace, is_rule_file

# The debounce delay: a burst of keystrokes is checked once.
_PAUSE_SECONDS = 0.12


class Publisher:
    """`problems` are those last published, by URI."""

    def __init__(self, server: LanguageServer, workspace: Workspace, analyses: Analyses) -> None:
        self.problems: dict[str, list[Problem]] = {}
        self._server = server
        self._workspace = workspace
        self._analyses = analyses
        self._sent: dict[str, types.PublishDiagnosticsParams] = {}
        self._timer: asyncio.TimerHandle | None = None

    def publish_soon(self, presenter: Presenter) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self.publish, presenter)

    def publish(self, presenter: Presenter) -> None:
        """Sends what has changed, and clears the files that no longer have anything."""
        workspace, self.problems, current = self._workspace, {}, {}

        def prepare(uri: str, problems: list[Problem]) -> None:
            self.problems[uri] = problems
            current[uri] = presenter.diagnostics(uri, problems)

        for uri, document in workspace.documents.items():
            # Another name for an open file may hold another text.
            if workspace.buffers[document.path] is not document:
                with workspace.seen_from(uri):
                    prepare(uri, self._gathered().get(document.path, []))
        for path, problems in self._gathered().items():
            prepare(workspace.uri_of(path), problems)
        cleared = [types.PublishDiagnosticsParams(u, []) for u in self._sent if u not in current]
        for message in (*cleared, *current.values()):
            if message != self._sent.get(message.uri):
                self._server.text_document_publish_diagnostics(message)
        self._sent = current

    def _gathered(self) -> dict[Path, list[Problem]]:
        buffers = [b for b in self._workspace.buffers.values() if is_rule_file(b.source.text)]
        found = [(buffer.path, problem) for buffer in buffers for problem in self._check(buffer)]
        # A base's mistake is shown once, and as the base's own if it is one.
        found.sort(key=lambda pair: pair[0] != pair[1].place.path)
        by_file: dict[Path, dict[object, Problem]] = {buffer.path: {} for buffer in buffers}
        for _, problem in found:
            same = problem.place.span.start, problem.code
            by_file.setdefault(problem.place.path, {}).setdefault(same, problem)
        return {path: list(problems.values()) for path, problems in by_file.items()}

    def _check(self, buffer: Buffer) -> list[Problem]:
        try:
            return problems_of(buffer, self._workspace, self._analyses)
        except Exception as error:
            # One file's trouble must not leave the others stale, or look like a clean file.
            logging.getLogger(__name__).exception("checking %s failed", buffer.path)
            message = f"rulekit has a bug, and could not check this file: {error!r}"
            return [Problem(buffer.place(0, 0), "error", "internal-error", message)]
