"""Keep buffers in step with the editor's text, and with the project files on the disk."""

import asyncio
import re
from collections import defaultdict
from pathlib import Path

from lsprotocol import types

from plainsense.engine.document import Document
from plainsense.errors import PlainsenseError, Problem
from plainsense.markup import format_for
from plainsense_server.lsp import diagnostics
from plainsense_server.lsp.reading import LARGE
from plainsense_server.lsp.server import Buffer, Server, path_of

_SECONDS_BETWEEN_LOOKS = 1.0
_MOST_MESSAGES = 3
_HALF_A_PAIR = re.compile("[\ud800-\udfff]")


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def _open(params: types.DidOpenTextDocumentParams) -> None:
        _drop(server, params.text_document.uri)
        _follow(server, params.text_document.uri, is_edit=True)
        catch_up(server)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def _change(params: types.DidChangeTextDocumentParams) -> None:
        _follow(server, params.text_document.uri, is_edit=True)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def _close(params: types.DidCloseTextDocumentParams) -> None:
        _drop(server, params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def _look(_: object) -> None:
        look_around(server)


async def watch(server: Server) -> None:
    """Not every editor watches files for us."""
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        look_around(server)


def look_around(server: Server) -> None:
    """Notice changed project files, and documents whose project has become another."""
    before = dict(server.buffers)
    for project in server.projects.by_root.values():
        project.refresh()
    for uri in server.workspace.text_documents:
        _follow(server, uri, is_edit=False)
    if server.is_pulled:
        changed = {*before.values()} ^ {*server.buffers.values()}
        diagnostics.announce(server, [*changed])
    catch_up(server)


def catch_up(server: Server) -> None:
    """Tell the client of whatever has changed in the projects since it was last told."""
    stale = [buffer for buffer in server.buffers.values() if buffer.revision != buffer.document.project.revision]
    for buffer in stale:
        buffer.revision = buffer.document.project.revision
    diagnostics.announce(server, stale)
    _report({problem for project in server.projects.by_root.values() for problem in project.problems}, server)


def _follow(server: Server, uri: str, *, is_edit: bool) -> None:
    source, buffer = server.workspace.text_documents.get(uri), server.buffers.get(uri)
    if source is None:
        return
    path = path_of(uri)
    project = buffer.document.project if buffer and is_edit else server.project_of(uri)
    if is_edit and not buffer:
        project.refresh()
    format = format_for(path.name if path else uri, source.language_id, comments=project.settings.comments)
    is_same = buffer is not None and (buffer.document.project, buffer.document.prose.format) == (project, format)
    if format is None or (path and not (is_edit and is_same) and not project.includes(path)):
        _drop(server, uri)
    elif is_edit or not (is_same or uri in server.refused):
        text = source.source if source.source.isascii() else _HALF_A_PAIR.sub("\ufffd", source.source)
        try:
            if buffer and is_same:
                buffer.document, buffer.version = buffer.document.edited(text), source.version or 0
            else:
                _drop(server, uri)
                document = Document.of_text(project, text, format, project.name_of(path))
                buffer = server.buffers[uri] = Buffer(uri, source.version or 0, document, _encoding(server))
                buffer.revision = project.revision
                if len(unread := document.unread()) > LARGE:
                    buffer.backlog = set(unread)
            server.refused.discard(uri)
            diagnostics.update(server, buffer)
        except PlainsenseError as error:
            _drop(server, uri)
            if uri not in server.refused:
                server.refused.add(uri)
                server.tell(f"{error}, so it is not checked.", types.MessageType.Warning)


def _encoding(server: Server) -> str:
    return types.PositionEncodingKind(server.workspace.position_encoding or "utf-16").value


def _drop(server: Server, uri: str) -> None:
    if buffer := server.buffers.pop(uri, None):
        if buffer.reading:
            buffer.reading.cancel()
        diagnostics.clear(server, uri)


def _report(problems: set[Problem], server: Server) -> None:
    """Each fault in a project file is a diagnostic on that file, and a message when it first appears."""
    fresh = sorted(problems - server.reported, key=str)
    for problem in fresh[:_MOST_MESSAGES]:
        server.tell(str(problem), types.MessageType.Warning)
    changed: dict[Path, list[types.Diagnostic]] = defaultdict(
        list, {each.path: [] for each in problems ^ server.reported}
    )
    for problem in sorted((each for each in problems if each.path in changed), key=lambda each: each.line or 0):
        line = (problem.line or 1) - 1
        whole = types.Range(
            start=types.Position(line=line, character=0), end=types.Position(line=line + 1, character=0)
        )
        severity = types.DiagnosticSeverity.Warning
        changed[problem.path].append(
            types.Diagnostic(range=whole, message=problem.message, severity=severity, source=diagnostics.SOURCE)
        )
    for path, found in changed.items():
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri=path.as_uri(), diagnostics=found))
    server.reported = problems
