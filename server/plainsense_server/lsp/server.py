"""The server's state, and what every feature needs of it. All of it is changed on the event loop only."""

import asyncio
import contextlib
import threading
import uuid
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.exceptions import FeatureNotificationError, JsonRpcInternalError
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from plainsense import __version__
from plainsense.engine import settings
from plainsense.engine.document import Document
from plainsense.engine.project import Project, Projects
from plainsense.errors import Problem
from plainsense.syntax.sentences import Sentence
from plainsense_server.lsp.options import Options
from plainsense_server.lsp.positions import Positions
from plainsense_server.lsp.protocol import Protocol, log

if TYPE_CHECKING:
    from plainsense_server.lsp.annotation_views import View

_Result = TypeVar("_Result")
Advance = Callable[[float], None]
"""Takes the share of a task that is done."""


@dataclass(eq=False)
class Buffer:
    """An open document that is being checked."""

    uri: str
    version: int
    document: Document
    encoding: str
    backlog: set[Sentence] = field(default_factory=set)  # of a large file's first pass; edits go before it
    reading: asyncio.Task[None] | None = None
    searching: asyncio.Lock = field(default_factory=asyncio.Lock)  # held while edited sentences are searched
    revision: int = 0  # the project's, when the client was last told

    @property
    def positions(self) -> Positions:
        return Positions(self.document.lines, self.encoding)


DiagnosticSource = Callable[["Server", Buffer], Iterable[types.Diagnostic]]
"""It runs on the event loop after each edit, so it must be quick."""


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self, diagnostic_sources: Sequence[DiagnosticSource]) -> None:
        # pygls splits lines at form feeds too, so its incremental sync cannot be trusted.
        super().__init__("plainsense", __version__, types.TextDocumentSyncKind.Full, protocol_cls=Protocol)
        self.diagnostic_sources = diagnostic_sources
        self.on_initialize: list[Callable[[types.InitializeParams], object]] = []
        self.on_initialized: list[Callable[[], object]] = []
        self.options = Options()
        self.projects = Projects()
        self.buffers: dict[str, Buffer] = {}
        self.reported: set[Problem] = set()
        self.refused: set[str] = set()  # open documents that are past the size limit
        self.is_pulled = False
        self.overlay: View | None = None  # in annotation mode, it answers in place of the writer's features
        self.is_blind = False  # No suggestion, and no other person's answer, may be shown.
        self._has_failed = False
        self._tasks: set[asyncio.Task[None]] = set()

    def supports(self, capability: str) -> Any:
        """A client capability by its path, such as "window.work_done_progress"."""
        return get_capability(self.client_capabilities, capability)

    @property
    def encoding(self) -> str:
        return types.PositionEncodingKind(self.workspace.position_encoding or "utf-16").value

    def refresh_hints(self) -> None:
        if self.buffers and self.supports("workspace.inlay_hint.refresh_support"):
            self.workspace_inlay_hint_refresh(None)

    def folders(self) -> list[Path]:
        return [path for folder in self.workspace.folders.values() if (path := path_of(folder.uri))]

    def project_of(self, uri: str | None) -> Project:
        path, folders = path_of(uri or ""), self.folders()
        around = [folder for folder in folders if path.is_relative_to(folder)] if path else folders[:1]
        return self.projects.of(path, max(around, key=lambda folder: len(folder.parts), default=None))

    def may_search(self, project: Project) -> bool:
        """The folder of a stray file, such as a home folder, is not searched for documents."""
        is_marked = any((project.root / name).exists() for name in (settings.FILE, ".git"))
        return is_marked or any(project.root.is_relative_to(folder) for folder in self.folders())

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.window_show_message(types.ShowMessageParams(type=kind, message=_inert(f"Plainsense: {message}")))

    async def ask(self, question: str, titles: Sequence[str]) -> int | None:
        """The place of the title that the user picks."""
        items = [types.MessageActionItem(title=title) for title in titles]
        params = types.ShowMessageRequestParams(type=types.MessageType.Info, message=_inert(question), actions=items)
        chosen = await self.window_show_message_request_async(params)
        return titles.index(chosen.title) if chosen and chosen.title in titles else None

    async def reveal(self, location: types.Location) -> bool:
        """Whether the editor went there."""
        params = types.ShowDocumentParams(uri=location.uri, take_focus=True, selection=location.range)
        shown = self.supports("window.show_document.support") and await self.window_show_document_async(params)
        return bool(shown and shown.success)

    def report_server_error(self, error: Exception, source: object) -> None:
        if isinstance(error, JsonRpcInternalError):
            if source is FeatureNotificationError:  # pygls logs only those of requests.
                log.error("%s", error.data or error)
            self._admit(str(error))

    def _admit(self, fault: str) -> None:
        """Once, because the same fault may follow every key. Silence would pass for a clean document."""
        if not self._has_failed:
            self._has_failed = True
            advice = "Flags may be missing. See the server's log, or run `plainsense doctor`."
            self.tell(f"{fault.strip().rstrip('.')}. {advice}", types.MessageType.Error)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run in the background, and log a failure."""

        def finish(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                log.error("A background task failed", exc_info=error)
                self._admit(f"{type(error).__name__}: {error}")

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finish)
        return task

    async def on_thread(self, title: str, work: Callable[[Advance], _Result]) -> _Result:
        """With a progress bar. If the caller is cancelled, the work ends when it next advances."""
        loop, over = asyncio.get_running_loop(), threading.Event()

        def advance(share: float) -> None:
            if over.is_set():
                raise asyncio.CancelledError
            loop.call_soon_threadsafe(report, share)

        async with self.progress_bar(title) as report:
            try:
                return await asyncio.to_thread(work, advance)
            finally:
                over.set()

    @contextlib.asynccontextmanager
    async def progress_bar(self, title: str) -> AsyncIterator[Advance]:
        """The work does not wait for the client to agree."""
        token, bar = uuid.uuid4().hex, self.work_done_progress
        is_over, shown = False, -1

        def begin(*_: object) -> None:
            nonlocal shown
            bar.begin(token, types.WorkDoneProgressBegin(title=title, percentage=0))
            shown = 0
            if is_over:
                bar.end(token, types.WorkDoneProgressEnd())

        def report(share: float) -> None:
            nonlocal shown
            if not is_over and 0 <= shown < int(100 * share):
                shown = int(100 * share)
                bar.report(token, types.WorkDoneProgressReport(percentage=shown))

        if self.supports("window.work_done_progress"):
            bar.create(token, begin)
        try:
            yield report
        finally:
            is_over = True
            if shown >= 0:
                bar.end(token, types.WorkDoneProgressEnd())


def _inert(message: str) -> str:
    """VS Code turns Markdown links in a message into live ones, commands included."""
    return message.replace("](", "]\u200b(")


def path_of(uri: str) -> Path | None:
    """None for an untitled buffer, or anything else that is not a file."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None
