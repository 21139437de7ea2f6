"""Commands that list the recorded decisions, and find the place of one."""

from typing import Any

from lsprotocol import types

from plainsense.corpus.documents import own_document
from plainsense.engine.project import Project
from plainsense.examples.records import Record
from plainsense.files import read_text
from plainsense_server.lsp.commands import changing
from plainsense_server.lsp.positions import Positions
from plainsense_server.lsp.server import Server
from plainsense_server.wording import answer_of

DECISIONS, LOCATE = "plainsense.decisions", "plainsense.locate"


def register(server: Server) -> None:
    @server.command(DECISIONS)
    def _decisions() -> list[dict[str, Any]]:
        """Those of the workspace's folders and of open documents, newest first."""
        roots = [server.project_of(folder.as_uri()) for folder in server.folders()]
        owners = {buffer.document.project: buffer.uri for buffer in server.buffers.values()}
        owners |= {project: project.root.as_uri() for project in roots}
        for project in owners:
            project.refresh()
        listed = [_listed(uri, each) for project, uri in owners.items() for each in project.store.records.values()]
        listed = [each for each in listed if not server.is_blind or each["annotator"] in {p.annotator for p in owners}]
        return sorted(listed, key=lambda each: each["time"], reverse=True)

    @server.command(LOCATE)
    def _locate(uri: str, id: str) -> types.Location | None:
        """The decision's words, or else its line in the store."""
        with changing(server):
            project = server.project_of(uri)
            record = project.store.records.get(id)
            return (_in_text(server, project, record) or _in_store(project, record)) if record else None


def _listed(uri: str, record: Record) -> dict[str, Any]:
    return {
        "project": uri,  # names it to `plainsense.forget` and `plainsense.locate`
        "id": record.id,
        "words": record.words,
        "answer": answer_of(record),
        **{name: getattr(record, name) for name in ("topic", "sentence", "document", "annotator", "time", "note")},
    }


def _in_text(server: Server, project: Project, record: Record) -> types.Location | None:
    documents = {
        buffer.uri: buffer.document
        for buffer in server.buffers.values()
        if (buffer.document.project, buffer.document.name) == (project, record.document)
    }
    if record.document and not documents and (saved := own_document(project, record.document)):
        documents = {(project.root / record.document).as_uri(): saved}
    for uri, document in documents.items():
        for place in document.places:
            if place.sentence.text == record.sentence:
                span = place.to_source(record.spans[0][0], record.spans[-1][1])
                return types.Location(uri=uri, range=Positions(document.lines, server.encoding).range(*span))
    return None


def _in_store(project: Project, record: Record) -> types.Location:
    line = read_text(project.store.path).partition(f'"{record.id}"')[0].count("\n")
    start = types.Position(line=line, character=0)
    return types.Location(uri=project.store.path.as_uri(), range=types.Range(start=start, end=start))
