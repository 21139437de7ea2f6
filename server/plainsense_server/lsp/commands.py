"""The commands that record, forget and learn. Each takes a document's URI first, to say which project is meant."""

import asyncio
import contextlib
import threading
from collections.abc import Awaitable, Iterator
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
from plainsense_server.lsp.server import Server, path_of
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
            items = [types.MessageActionItem(title=title) for title in choices]
            question = types.ShowMessageRequestParams(
                type=types.MessageType.Info, message="Which do you mean?", actions=items
            )
            chosen = await server.window_show_message_request_async(question)
            return record(server, uri, [choices[chosen.title]]) if chosen and chosen.title in choices else []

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
    loop, over = asyncio.get_running_loop(), threading.Event()

    def parses(sentences: list[Sentence]) -> Iterator[Parse]:
        for done, parse in enumerate(project.parser.parse_all(sentences)):
            if over.is_set():
                raise asyncio.CancelledError
            loop.call_soon_threadsafe(report, done / len(sentences))
            yield parse

    def work() -> int:
        sentences, projects = list[Sentence](), Projects()
        for path in documents_in(project.root, projects):
            with contextlib.suppress(PlainsenseError):
                sentences += (place.sentence for place in Document.of_file(project, path).places)
        save_learned(project.root, acquire(parses(sentences), project.settings.shipped_examples))
        return len(sentences)

    async with server.progress_bar(f"Plainsense: learning from {project.root.name}") as report:
        try:
            count = await asyncio.to_thread(work)
        finally:
            over.set()
    project.refresh()
    server.tell(f"Learned from {count:,} sentences in {project.root}.")
