"""The state of annotation mode: the queue over a project's documents, the item last shown, and what can be undone."""

import asyncio
import contextlib
from collections.abc import Hashable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from plainsense.corpus.items import Item, Option, PhraseItem, decision_on, items_in, key_of
from plainsense.corpus.queue import Queue
from plainsense.engine.discovery import documents_in
from plainsense.engine.document import Document
from plainsense.engine.parsing import BATCH
from plainsense.engine.project import Project, Projects
from plainsense.errors import PlainsenseError
from plainsense.examples.records import Key, Record
from plainsense.examples.store import FOLDER
from plainsense.files import Stamp, stamp
from plainsense.syntax.sentences import Sentence
from plainsense_server.lsp.positions import Positions
from plainsense_server.lsp.server import Server, path_of

_SECONDS_FOR_FIRST_ITEM = 3.0  # A large project is then annotated while the rest of it is read.
_SECONDS_BETWEEN_SLICES = 0.01


class Step(NamedTuple):
    """An answer or a skip."""

    key: Key
    ids: Sequence[str] = ()


class Mode:
    def __init__(self, server: Server, project: Project, *, is_blind: bool = False, only: str = "") -> None:
        self.server, self.project, self.is_blind, self.only = server, project, is_blind, only
        self.annotator = project.annotator
        self.queue = Queue(project, self.annotator if is_blind else None)
        self.current: Key | None = None
        self.steps: list[Step] = []
        self.noting: asyncio.Task[None] | None = None
        self._stamps: dict[Path, Stamp] = {}  # of the files that the queue has from the disk
        self._follow()
        self._reading = server.spawn(self._read_project())
        self._renewing: asyncio.Task[None] | None = None
        self._patience = _SECONDS_FOR_FIRST_ITEM

    def stop(self) -> None:
        for task in filter(None, (self._reading, self._renewing, self.noting)):
            task.cancel()

    @property
    def is_reading(self) -> bool:
        return not self._reading.done()

    async def catch_up(self) -> None:
        """Take in edits and new decisions. It waits for a little reading, and leaves more to the background."""
        self.project.refresh()
        self._follow()
        if self._reading.done() and (unread := [*islice(self.queue.unread(), BATCH + 1)]):
            await self.read(unread[:BATCH])
            self._reading = self.server.spawn(self._read_rest()) if unread[BATCH:] else self._reading
        if self._patience:
            await asyncio.wait([self._reading], timeout=self._patience)
            self._patience = 0

    async def next(self) -> Item | None:
        await self.catch_up()
        while (item := self.queue.next(self.only)) is None and self.is_reading:
            await asyncio.wait([self._reading], timeout=0.2)
        if self._renewing is None or self._renewing.done():
            self._renewing = self.server.spawn(self._renew())
        return item

    async def read(self, sentences: Sequence[Sentence]) -> None:
        for parse in await asyncio.to_thread(list, self.project.parser.parse_all(sentences)):
            self.queue.take([parse])
            await asyncio.sleep(0)

    def items_at(self, document: Document, offset: int) -> list[Item]:
        """Those of the word there, or else the innermost phrase around it. One shown last or open comes first."""
        if (found := document.place_at(offset)) is None:
            return []
        place, token = found
        items = items_in(document, place, document.parse(place), self.queue.annotator)
        phrases = (
            each for each in items if isinstance(each, PhraseItem) and each.site.first <= token <= each.site.last
        )
        innermost = sorted(phrases, key=lambda each: each.site.last - each.site.first)[:1]
        own: Sequence[Item] = [item for item in items if token in item.tokens] or innermost
        return sorted(own, key=lambda item: (key_of(item) != self.current, not self.is_open(item)))

    def record(self, item: Item, drafts: Sequence[Record]) -> None:
        """As one step to undo."""
        self.steps.append(Step(key_of(item), [record.id for record in self.project.record(drafts)]))

    def is_open(self, item: Item) -> bool:
        return decision_on(item, self.queue.annotator) is None

    def proposed(self, item: Item) -> list[Option]:
        return item.unranked if self.is_blind else item.ranked

    def choices(self, item: Item) -> list[Option]:
        return [*self.proposed(item), *(item.other_heads if isinstance(item, PhraseItem) else ())]

    def location(self, item: Item) -> types.Location:
        document = item.document
        uris = (uri for uri, buffer in self.server.buffers.items() if buffer.document is document)
        name = next(uris, None) or self.queue.name_of(document)
        span = Positions(document.lines, self.server.encoding).range(*item.place.span(item.tokens[0], item.tokens[-1]))
        return types.Location(uri=name.as_uri() if isinstance(name, Path) else str(name), range=span)

    def _follow(self) -> None:
        """Open documents count as they are in the editor, and the others as they are on the disk."""
        opened: dict[Hashable, Document] = {
            path_of(uri) or uri: buffer.document
            for uri, buffer in self.server.buffers.items()
            if buffer.document.project is self.project and not (buffer.document.name or "").startswith(f"{FOLDER}/")
        }
        for name in [*{**self.queue.documents, **opened}]:
            if name in opened or not isinstance(name, Path):
                self.queue.show(name, opened.get(name))
            elif name not in self._stamps or self._stamps[name] != stamp(name):
                self._stamps[name] = stamp(name)
                self.queue.show(name, self._from_disk(name))
        self._stamps = {path: seen for path, seen in self._stamps.items() if path not in opened}

    def _from_disk(self, path: Path) -> Document | None:
        with contextlib.suppress(PlainsenseError):
            return Document.of_file(self.project, path)
        return None

    async def _read_project(self) -> None:
        root, projects = self.project.root, Projects()

        def paths() -> list[Path]:
            return [path for path in documents_in(root, projects, root) if projects.of(path, root).root == root]

        for path in await asyncio.to_thread(paths) if self.server.may_search(self.project) else ():
            seen, document = stamp(path), await asyncio.to_thread(self._from_disk, path)
            if path not in self.queue.documents:
                self._stamps[path] = seen
                self.queue.show(path, document)
        await self._read_rest()

    async def _read_rest(self) -> None:
        total, done = sum(1 for _ in self.queue.unread()), 0
        async with self.server.progress_bar(f"Plainsense: finding items in {self.project.root.name}") as report:
            while batch := [*islice(self.queue.unread(), BATCH)]:
                await self.read(batch)
                done += len(batch)
                report(min(done / max(total, 1), 1))

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_SLICES)
            if not self.queue.renew(4):
                return
