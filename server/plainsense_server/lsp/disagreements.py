"""Show where annotators differ, and offer to adjudicate. The original answers stay in the store."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec
from lsprotocol import types

from plainsense.corpus.agreement import answers, is_disputed, label_of
from plainsense.engine.document import Place
from plainsense.examples.decisions import by_key
from plainsense.examples.records import Record
from plainsense_server.lsp.actions import Request, recording
from plainsense_server.lsp.diagnostics import SOURCE
from plainsense_server.lsp.server import Buffer, Server
from plainsense_server.wording import answer_of

_Dispute = tuple[tuple[int, int], Sequence[Record]]


def of_disputes(server: Server, buffer: Buffer) -> Iterator[types.Diagnostic]:
    if buffer.document.project.store.records:
        yield from (_diagnostic(buffer, dispute) for dispute in _disputes(server, buffer, buffer.document.places))


def on_disputes(request: Request) -> Iterator[types.CodeAction]:
    buffer = request.buffer
    for dispute in _disputes(request.server, buffer, buffer.document.places_in(request.start, request.end)):
        (start, end), records = dispute
        if start <= request.end and request.start <= end:
            for record in {label_of(record): record for record in records}.values():
                fields = {"document": buffer.document.name, "suggested": None, "note": ""}
                draft = msgspec.structs.replace(record, kind="adjudication", origin="annotation", **fields)
                title = f"Adjudicate: {answer_of(record)}"
                yield recording(title, buffer.uri, draft, diagnostics=[_diagnostic(buffer, dispute)])


def _disputes(server: Server, buffer: Buffer, places: Iterable[Place]) -> Iterator[_Dispute]:
    decisions = buffer.document.project.knowledge.own
    for place in () if server.is_blind else places:
        if len(records := decisions.on(place.sentence.text)) > 1:
            for group in filter(is_disputed, by_key(records).values()):
                given = [*answers(group).values()]
                yield place.to_source(given[0].spans[0][0], given[0].spans[-1][1]), given


def _diagnostic(buffer: Buffer, dispute: _Dispute) -> types.Diagnostic:
    span, records = dispute
    return types.Diagnostic(
        range=buffer.positions.range(*span),
        message="Annotators differ. " + " ".join(f"{record.annotator}: {answer_of(record)}." for record in records),
        severity=types.DiagnosticSeverity.Warning,
        code="disagreement",
        source=SOURCE,
    )
