"""Diagnostics, pushed or pulled as the client prefers."""

import asyncio
import time
from collections.abc import Iterator

from lsprotocol import types

from plainsense.attachments.flags import Flag
from plainsense.engine.document import Place
from plainsense_server.lsp.reading import read_backlog, read_edits
from plainsense_server.lsp.server import Buffer, Server

SOURCE = "plainsense"
_SECONDS_BETWEEN_PARTS = 1.0


def register(server: Server) -> None:
    """Call while initializing. A client that cannot be asked to pull again would miss decisions, so it is pushed to."""
    server.is_pulled = bool(server.supports("text_document.diagnostic")) and bool(
        server.supports("workspace.diagnostics.refresh_support")
        or not server.supports("text_document.publish_diagnostics")
    )
    if server.is_pulled:
        options = types.DiagnosticOptions(identifier=SOURCE, inter_file_dependencies=False, workspace_diagnostics=False)
        server.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)(_pull)


async def _pull(ls: Server, params: types.DocumentDiagnosticParams) -> types.RelatedFullDocumentDiagnosticReport:
    if (buffer := ls.buffers.get(params.text_document.uri)) is None:
        return types.RelatedFullDocumentDiagnosticReport(items=[])
    buffer.document.project.refresh()
    if buffer.reading and not ls.supports("workspace.diagnostics.refresh_support"):
        await asyncio.wait([buffer.reading])
    await read_edits(buffer)
    return types.RelatedFullDocumentDiagnosticReport(items=_gather(ls, buffer))


def update(server: Server, buffer: Buffer) -> None:
    """Call when a buffer's text has changed."""
    if buffer.backlog and (buffer.reading is None or buffer.reading.done()):
        buffer.reading = server.spawn(_first_pass(server, buffer))
    if not server.is_pulled:
        server.spawn(_push_when_read(server, buffer, buffer.version))


def announce(server: Server, buffers: list[Buffer]) -> None:
    """Call when findings have changed for another reason than an edit."""
    if not server.is_pulled:
        for buffer in buffers:
            server.spawn(_push_when_read(server, buffer, buffer.version))
    elif buffers and server.supports("workspace.diagnostics.refresh_support"):
        server.workspace_diagnostic_refresh(None)


def clear(server: Server, uri: str) -> None:
    if not server.is_pulled:
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri=uri, diagnostics=[]))


async def _push_when_read(server: Server, buffer: Buffer, version: int) -> None:
    if buffer.version == version:
        await read_edits(buffer)
    if buffer.version == version and server.buffers.get(buffer.uri) is buffer:
        found = _gather(server, buffer)
        if found or not buffer.backlog:  # An empty list would say that the file is clean.
            params = types.PublishDiagnosticsParams(uri=buffer.uri, version=version, diagnostics=found)
            server.text_document_publish_diagnostics(params)


async def _first_pass(server: Server, buffer: Buffer) -> None:
    told = 0.0

    def advance(share: float) -> None:
        nonlocal told
        report(share)
        if (
            share < 1
            and time.monotonic() - told > _SECONDS_BETWEEN_PARTS
            and any(buffer.document.flags(only_read=True))
        ):
            told = time.monotonic()
            announce(server, [buffer])

    async with server.progress_bar(f"Plainsense: reading {buffer.document.name or 'the document'}") as report:
        await read_backlog(buffer, advance)
        announce(server, [buffer])


def _gather(server: Server, buffer: Buffer) -> list[types.Diagnostic]:
    return [found for source in server.diagnostic_sources for found in source(server, buffer)]


def of_flags(server: Server, buffer: Buffer) -> Iterator[types.Diagnostic]:
    for place, flag in () if server.is_blind else buffer.document.flags(only_read=True):
        yield diagnostic(buffer, place, flag)


def of_refusals(_: Server, buffer: Buffer) -> Iterator[types.Diagnostic]:
    for start, end, reason in buffer.document.refusals:
        yield types.Diagnostic(
            range=buffer.positions.range(start, min(end, start + 80)),
            message=f"Not checked: {reason}.",
            severity=types.DiagnosticSeverity.Warning,
            code="limit-exceeded",
            source=SOURCE,
        )


def diagnostic(buffer: Buffer, place: Place, flag: Flag) -> types.Diagnostic:
    site, positions = flag.contest.site, buffer.positions
    severity = buffer.document.project.settings.severity_of(site.kind) or "information"
    related = [
        types.DiagnosticRelatedInformation(
            location=types.Location(uri=buffer.uri, range=positions.range(*place.span(reading.head, reading.head))),
            message=reading.meaning,
        )
        for reading in flag.readings
    ]
    return types.Diagnostic(
        range=positions.range(*place.span(site.first, site.last)),
        message=flag.message,
        severity=types.DiagnosticSeverity[severity.title()],
        code=f"ambiguous-{site.kind}",
        source=SOURCE,
        related_information=related,
    )
