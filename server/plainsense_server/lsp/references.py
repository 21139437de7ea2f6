"""A word's uses in the same sense, and the terms that a project uses in two senses."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import msgspec
from lsprotocol import types

from plainsense.engine.discovery import documents_in
from plainsense.engine.document import Document
from plainsense.engine.project import Project, Projects
from plainsense.engine.terms import chosen, terms_in_two_senses, uses_of
from plainsense.errors import PlainsenseError
from plainsense_server.lsp.commands import changing
from plainsense_server.lsp.cursor import Cursor
from plainsense_server.lsp.glossary import location_of
from plainsense_server.lsp.positions import Positions
from plainsense_server.lsp.server import Advance, Server, path_of

TERMS = "plainsense.terms"
_Result = TypeVar("_Result")
_Documents = Iterator[tuple[str, Document]]


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    async def _references(params: types.ReferenceParams) -> list[types.Location] | None:
        if (cursor := Cursor.at(server, params.text_document.uri, params.position)) is None:
            return None
        project = cursor.document.project
        project.refresh()
        if (choice := cursor.choice) is None:
            return None
        word, sense = choice.word, chosen(choice)
        entry = project.glossary.entries.get(sense.id) if sense and params.context.include_declaration else None

        def locations(documents: _Documents) -> list[types.Location]:
            return [
                types.Location(uri=uri, range=Positions(document.lines, server.encoding).range(*span))
                for uri, document in documents
                for span in uses_of(document, word, sense)
            ]

        return [*([location_of(entry)] if entry else []), *await _search(server, project, locations)]

    @server.command(TERMS)
    async def _terms(*uris: Any) -> list[dict[str, Any]]:
        """Of these documents' projects, or else of the workspace's. Each example has a `location`."""

        def listed(documents: _Documents) -> list[dict[str, Any]]:
            read = dict[str, Positions]()

            def noting() -> _Documents:
                for uri, document in documents:
                    read[uri] = Positions(document.lines, server.encoding)
                    yield uri, document

            terms: list[dict[str, Any]] = msgspec.to_builtins(terms_in_two_senses(noting()))
            for example in (meaning["example"] for term in terms for meaning in term["meanings"]):
                span = read[example["path"]].range(example["start"], example["end"])
                example["location"] = types.Location(uri=example.pop("path"), range=span)
            return terms

        with changing(server):
            if server.is_blind:
                raise PlainsenseError("Leave blind mode to see the senses of terms.")
            roots = [*uris] or [folder.as_uri() for folder in server.folders()] or [*server.buffers]
            projects = dict.fromkeys(server.project_of(uri) for uri in roots)
            return [term for project in projects for term in await _search(server, project, listed)]


async def _search(server: Server, project: Project, work: Callable[[_Documents], _Result]) -> _Result:
    """Give `work` each document of the project, with its URI, on another thread. Open ones are as they are now."""
    opened = {uri: buffer.document for uri, buffer in server.buffers.items() if buffer.document.project is project}
    open_paths = {path_of(uri) for uri in opened}
    is_searched = server.may_search(project)

    def documents(advance: Advance) -> _Documents:
        # The server's own projects change on the event loop, so this thread has its own.
        own = Project(project.root, annotator=project.chosen_annotator)
        projects = Projects()
        projects.by_root[own.root] = own
        yield from ((uri, Document(own, each.prose, each.name)) for uri, each in opened.items())
        paths = [*documents_in(own.root, projects, own.root)] if is_searched else []
        for done, path in enumerate(paths):
            advance(done / len(paths))
            with contextlib.suppress(PlainsenseError):
                if path not in open_paths and projects.of(path, own.root) is own:
                    yield path.as_uri(), Document.of_file(own, path)

    title = f"Plainsense: searching {project.root.name}"
    return await server.on_thread(title, lambda advance: work(documents(advance)))
