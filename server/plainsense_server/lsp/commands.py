"""The commands that record, forget and learn. Each takes a document's URI first, to say which project is meant."""

import contextlib
import itertools
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from plainsense.engine.discovery import documents_in
from plainsense.engine.document import Document
from plainsense.engine.learning import acquire
from plainsense.engine.project import Project, Projects
from plainsense.errors import PlainsenseError
from plainsense.examples.learned import save_learned
from plainsense.examples.records import Record
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse
from plainsense_server.lsp.server import Advance, Server, path_of
from plainsense_server.lsp.sync import catch_up
from plainsense_server.wording import answer_of

RECORD, CHOOSE, FORGET, LEARN, APPLY = (
    f"plainsense.{name}" for name in ("record", "choose", "forget", "learn", "apply")
)


def register(server: Server) -> None:
    @server.command(RECORD)
    def _record(uri: str, drafts: Any) -> list[str]:
        with changing(server):
            return record(server, uri, msgspec.convert(drafts, list[Record]))

    @server.command(CHOOSE)
    async def _choose(uri: str, drafts: Any) -> list[str]:
        """Ask which one of these decisions to record."""
        with changing(server):
            choices = {answer_of(draft): draft for draft in msgspec.convert(drafts, list[Record])}
            index = await server.ask("Which do you mean?", [*choices])
            return [] if index is None else record(server, uri, [[*choices.values()][index]])

    @server.command(FORGET)
    def _forget(uri: str, id: str) -> None:
        with changing(server):
            server.project_of(uri).forget([id])

    @server.command(APPLY)
    async def _apply(edit: types.WorkspaceEdit, then: Any) -> None:
        """Have the client make an edit, and if it does, run the command that goes with it."""
        outcome = await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit=edit))
        if not (outcome and outcome.applied):
            server.tell("The editor did not make the edit. Has the text changed?", types.MessageType.Warning)
        elif then and isinstance(result := server.protocol.fm.commands[then["command"]](*then["arguments"]), Awaitable):
            await result

    @server.command(LEARN)
    async def _learn(*uris: Any) -> None:
        roots = [*uris] or [folder.as_uri() for folder in server.folders()]
        with changing(server):
            if not roots:
                raise PlainsenseError("Open a folder to learn from.")
            for project in dict.fromkeys(server.project_of(uri) for uri in roots):
                await learn(server, project)


@contextlib.contextmanager
def changing(server: Server) -> Iterator[None]:
    """Around a command that changes a project: show a failure, and update every open document."""
    try:
        yield
    except (PlainsenseError, msgspec.ValidationError) as error:
        server.tell(str(error), types.MessageType.Error)
        raise JsonRpcException(str(error), code=types.LSPErrorCodes.RequestFailed.value) from error
    finally:
        catch_up(server)


def record(server: Server, uri: str, drafts: list[Record]) -> list[str]:
    project = server.project_of(uri)
    records = project.record(drafts)
    if project.name_of(path_of(uri)) is None:
        server.tell(f"This text is not a file of a project, so the decision was saved in {project.store.path}.")
    return [each.id for each in records]


async def learn(server: Server, project: Project) -> None:
    count = await server.on_thread(f"Plainsense: learning from {project.root.name}", partial(_learn_in, project.root))
    for each in server.projects.by_root.values():
        each.refresh()
    server.tell(f"Learned from {count:,} sentences in {project.root}.")


def _learn_in(root: Path, advance: Advance) -> int:
    """As on the command line, each project in the folder learns from its own documents."""
    # The server's own projects change on the event loop, so this thread has its own.
    projects, by_project = Projects(), defaultdict[Project, list[Sentence]](list)
    for path in documents_in(root, projects, root):
        with contextlib.suppress(PlainsenseError):
            document = Document.of_file(projects.of(path, root), path)
            by_project[document.project] += (place.sentence for place in document.places)
    total, done = sum(map(len, by_project.values())), itertools.count()

    def advancing(parses: Iterator[Parse]) -> Iterator[Parse]:
        for parse in parses:
            advance(next(done) / total)
            yield parse

    for project, sentences in by_project.items():
        parses = advancing(project.parser.parse_all(sentences))
        save_learned(project.root, acquire(parses, project.settings.shipped_examples))
    return total
