"""Keep buffers in step with the editor's text, and with the project files on the disk."""

import asyncio
import os
import re
from collections import defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lsprotocol import types

from plainsense.engine.document import Document
from plainsense.errors import PlainsenseError, Problem
from plainsense.markup import format_for
from plainsense_server.lsp import diagnostics
from plainsense_server.lsp.options import InlayHints
from plainsense_server.lsp.reading import LARGE, edit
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
        server.refused.discard(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def _look(_: Any) -> None:
        look_around(server)

    def take_root(_: types.InitializeParams) -> None:
        if (root := server.workspace.root_uri) and not server.workspace.folders:
            server.workspace.add_folder(types.WorkspaceFolder(uri=root, name=root))

    server.on_initialize.append(take_root)
    server.on_initialized.append(lambda: server.spawn(_watch(server)))


async def _watch(server: Server) -> None:
    """Not every editor watches files for us. A client in another container has a process that we cannot see."""
    is_client_seen = _is_running(server.process_id)
    while not is_client_seen or _is_running(server.process_id):
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        if not server.protocol.is_shut_down:
            asyncio.get_running_loop().call_soon(look_around, server)  # A failure there does not end the watch.
    server.protocol.end()


def _is_running(process: int | None) -> bool:
    if os.name != "posix" or not process or process < 0:  # On Windows, signal 0 is Ctrl+C.
        return False
    try:
        os.kill(process, 0)
    except OSError:
        return False
    return True


def look_around(server: Server) -> None:
    """Notice changed project files, and documents whose project has become another."""
    before = dict(server.buffers)
    for project in server.projects.by_root.values():
        project.refresh()
    for source in server.workspace.text_documents.values():
        _follow(server, source.uri, is_edit=False)
    _release_projects(server)
    if server.is_pulled:
        changed = {*before.values()} ^ {*server.buffers.values()}
        diagnostics.announce(server, [*changed])
    catch_up(server)


def _release_projects(server: Server) -> None:
    """Keep those of the workspace and of open documents."""
    folders, projects = server.folders(), server.projects.by_root
    used = {server.project_of(source.uri) for source in server.workspace.text_documents.values()}
    for root, project in [*projects.items()]:
        if not (project in used or any(root.is_relative_to(each) or each.is_relative_to(root) for each in folders)):
            del projects[root]


def catch_up(server: Server) -> None:
    """Tell the client of whatever has changed in the projects since it was last told."""
    stale = [buffer for buffer in server.buffers.values() if buffer.revision != buffer.document.project.revision]
    for buffer in stale:
        buffer.revision = buffer.document.project.revision
    diagnostics.announce(server, stale)
    if stale and server.options.inlay_hints != InlayHints():
        server.refresh_hints()
    _report({problem for project in server.projects.by_root.values() for problem in project.problems}, server)


def _follow(server: Server, uri: str, *, is_edit: bool) -> None:
    source, buffer = server.workspace.text_documents.get(unquote(uri)), server.buffers.get(uri)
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
                edit(buffer, text)
                buffer.version = source.version or 0
            else:
                _drop(server, uri)
                document = Document.of_text(project, text, format, project.name_of(path))
                buffer = server.buffers[uri] = Buffer(uri, source.version or 0, document, server.encoding)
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
    # No client pulls for these files, so nothing is shown twice.
    if not server.is_pulled or server.supports("text_document.publish_diagnostics"):
        for path, found in changed.items():
            params = types.PublishDiagnosticsParams(uri=path.as_uri(), diagnostics=found)
            server.text_document_publish_diagnostics(params)
    server.reported = problems
