"""The language server: it checks each open lesson whenever that, or what it rests on, changes."""

import asyncio
import os
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from lessonpress import __version__
from lessonpress.adapters.lsp import answers
from lessonpress.adapters.lsp.buffers import Buffer, Lines
from lessonpress.publish.check_text import check_file_of
from lessonpress.publish.discovery import CHECK_SUFFIXES
from lessonpress.readers.registry import LESSON_SUFFIXES

BURST_SECONDS = 0.003
"""Long enough to read the changes that came in during the last check. Only the last is checked."""
PAUSE_SECONDS = 0.4
"""An editor asks for actions at every move. Formulas are sought once the typing has paused."""
QUICK_FIX, REWRITE = types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite
SUFFIXES = tuple(suffix for suffix in LESSON_SUFFIXES if suffix != ".ipynb")


class LessonServer(LanguageServer):
    def __init__(self) -> None:
        whole_text = types.TextDocumentSyncKind.Full
        super().__init__("lessonpress", __version__, text_document_sync_kind=whole_text)
        self.open: dict[str, Path] = {}
        """The lessons and check files in the editor, by their URIs as it spells them."""
        self.buffers: dict[str, Buffer] = {}
        self.edits = 0
        self._stale: set[str] = set()

    def buffer(self, uri: str) -> Buffer | None:
        """None for what is no open lesson."""
        if uri not in self.buffers and uri in self.open and not _is_check_file(self.open[uri]):
            checks = self._check_file(uri)
            self.buffers[uri] = Buffer(
                self.open[uri],
                self._source(uri),
                checks and self._source(checks),
                self.workspace.position_codec,
            )
        return self.buffers.get(uri)

    async def refresh(self, changed: str | None = None) -> None:
        """Check the lesson that changed, or else all of them."""
        self.edits = edit = self.edits + 1
        is_one = changed in self.open and not _is_check_file(self.open[changed])
        self.buffers = {u: buffer for u, buffer in self.buffers.items() if is_one and u != changed}
        self._stale.update([changed] if changed and is_one else self.open)
        await asyncio.sleep(BURST_SECONDS)
        while self._stale and edit == self.edits:
            self._publish(self._stale.pop())

    def _publish(self, uri: str) -> None:
        if not (buffer := self.buffer(uri)):
            return
        found: dict[str, list[types.Diagnostic]] = {uri: []}
        if checks := self._check_file(uri):
            found[checks] = []
        for fault in buffer.checked.report.diagnostics:
            if checks and buffer.file_of(fault.place) == self.open[checks]:
                lines = Lines(self._source(checks), self.workspace.position_codec)
                found[checks].append(answers.diagnostic(fault, lines))
            else:
                is_here = buffer.holds(fault.place)
                found[uri].append(answers.diagnostic(fault, buffer.lines if is_here else None))
        for target, diagnostics in found.items():
            version = self.workspace.get_text_document(target).version
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(target, diagnostics, version)
            )

    def forget(self, uri: str) -> None:
        for shown in filter(None, (uri, self._check_file(uri))):
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(shown, []))
        del self.open[uri]

    def _source(self, uri: str) -> str:
        return self.workspace.get_text_document(uri).source

    def _check_file(self, lesson: str) -> str | None:
        """Its URI, if the editor has it open."""
        beside = check_file_of(self.open[lesson])
        return next((uri for uri, path in self.open.items() if path == beside), None)


def _is_check_file(path: Path) -> bool:
    return path.name.lower().endswith(CHECK_SUFFIXES)


def _path_of(document: types.TextDocumentItem) -> Path | None:
    """Markdown that has no file yet is taken to be in the working folder."""
    path = to_fs_path(document.uri) if document.uri.startswith("file:") else None
    if path and path.lower().endswith((*SUFFIXES, *CHECK_SUFFIXES)):
        return Path(os.path.abspath(path))
    return Path.cwd() / "untitled.md" if document.language_id == "markdown" else None


def make_server() -> LessonServer:
    server = LessonServer()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    async def did_open(params: types.DidOpenTextDocumentParams) -> None:
        if path := _path_of(params.text_document):
            server.open[params.text_document.uri] = path
            await server.refresh(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    async def did_change(params: types.DidChangeTextDocumentParams) -> None:
        if params.text_document.uri in server.open:
            await server.refresh(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    async def did_save(params: types.DidSaveTextDocumentParams) -> None:
        await server.refresh()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    async def did_close(params: types.DidCloseTextDocumentParams) -> None:
        if params.text_document.uri in server.open:
            server.forget(params.text_document.uri)
            await server.refresh()

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        buffer = server.buffer(params.text_document.uri)
        return answers.hover(buffer, params.position) if buffer else None

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([QUICK_FIX, REWRITE]))
    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        uri, context, edit = params.text_document.uri, params.context, server.edits
        if context.trigger_kind == types.CodeActionTriggerKind.Automatic:
            await asyncio.sleep(PAUSE_SECONDS)
        if edit != server.edits or not (buffer := server.buffer(uri)):
            return []
        return [
            action
            for kind, find in ((QUICK_FIX, answers.fixes), (REWRITE, answers.suggestions))
            if not context.only or kind.startswith(tuple(context.only))
            for action in find(buffer, uri, params.range)
        ]

    return server
