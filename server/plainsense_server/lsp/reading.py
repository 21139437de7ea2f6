"""Search open documents in the background, a batch at a time, so that stale work is dropped."""

import asyncio
import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from plainsense.engine.parsing import BATCH
from plainsense.syntax.sentences import Sentence
from plainsense_server.lsp.server import Buffer

LARGE = 150
"""With more sentences than this waiting, a document is answered for in parts."""
_FEW = 6


def _give_way() -> None:
    """On Linux a priority belongs to a thread, and the encoder's threads inherit it from this one."""
    if sys.platform == "linux":
        os.nice(15)


_worker = ThreadPoolExecutor(1, "reader", _give_way)


async def read_edits(buffer: Buffer) -> None:
    """Return when all is searched but a first pass's backlog."""
    async with buffer.searching:
        while waiting := [sentence for sentence in buffer.document.unread() if sentence not in buffer.backlog]:
            await _read(buffer, waiting[:BATCH])


def edit(buffer: Buffer, text: str) -> None:
    before, buffer.document = buffer.document, buffer.document.edited(text)
    if buffer.backlog:  # A copy of a sentence that is still waiting is an edit like any other.
        old, new = (Counter(place.sentence for place in each.places) for each in (before, buffer.document))
        buffer.backlog.difference_update(new - old)


async def read_backlog(buffer: Buffer, advance: Callable[[float], None]) -> None:
    total, document, waiting = len(buffer.backlog), None, list[Sentence]()
    while True:
        if buffer.document is not document:
            document = buffer.document
            waiting = document.unread()
        if not waiting:
            buffer.backlog = set()
            return
        batch, waiting = waiting[:BATCH], waiting[BATCH:]
        await _read(buffer, batch)
        advance(1 - len(waiting) / max(total, len(waiting), 1))


async def _read(buffer: Buffer, sentences: Sequence[Sentence]) -> None:
    parser = buffer.document.project.parser
    # A few sentences are an edit: they get a thread of their own, and do not queue behind a first pass.
    parses = map(parser.parse, sentences) if len(sentences) <= _FEW else parser.parse_all(sentences)
    done = await asyncio.get_running_loop().run_in_executor(None if len(sentences) <= _FEW else _worker, list, parses)
    for parse in done:
        buffer.document.take([parse])
        if len(done) > _FEW:
            await asyncio.sleep(0)  # A hover need not wait for the batch.
