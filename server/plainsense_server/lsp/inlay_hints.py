"""Gather inlay hints. Those for senses and for what a phrase modifies are off until a setting asks for them."""

import asyncio
import re
import textwrap
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from plainsense.attachments.contests import label_extent
from plainsense.engine.document import Document, Place
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse
from plainsense_server.lsp.options import InlayHints
from plainsense_server.lsp.server import Buffer, Server
from plainsense_server.wording import percent

Provider = Callable[[Server, Buffer, int, int], Iterable[types.InlayHint] | Awaitable[Iterable[types.InlayHint]]]
"""The hints from one offset to another. Neovim asks for the whole document."""
_LONGEST_LABEL = 32


class _Label(NamedTuple):
    token: int  # It stands after this one.
    text: str
    tooltip: str


_known: WeakKeyDictionary[Buffer, tuple[object, dict[Sentence, list[_Label]]]] = WeakKeyDictionary()


def register(server: Server, providers: Sequence[Provider]) -> None:
    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    async def _hints(params: types.InlayHintParams) -> list[types.InlayHint]:
        if (buffer := server.buffers.get(params.text_document.uri)) is None:
            return []
        document, hints = buffer.document, list[types.InlayHint]()
        for provide in [server.overlay.hints] if server.overlay else providers:
            offered = provide(server, buffer, *buffer.positions.offsets(params.range))
            hints += await offered if isinstance(offered, Awaitable) else offered
            if buffer.document is not document:
                raise JsonRpcException("The text has changed", code=types.LSPErrorCodes.ContentModified.value)
        return hints


async def for_writers(server: Server, buffer: Buffer, start: int, end: int) -> list[types.InlayHint]:
    wanted, document, positions = server.options.inlay_hints, buffer.document, buffer.positions
    if wanted == InlayHints():
        return []
    state, labels = _known.get(buffer, (None, {}))
    if state != (wanted, document.project.revision) or len(labels) > 2 * len(document.places):
        labels = {}
        _known[buffer] = (wanted, document.project.revision), labels
    hints = []
    for place in document.places_in(start, end):
        if place.sentence not in labels:
            parse = await asyncio.to_thread(document.parse, place)
            if buffer.document is not document:
                break
            senses = _senses(document, place, parse) if wanted.senses else ()
            labels[place.sentence] = [*senses, *(_attachments(document, parse) if wanted.attachments else ())]
        for token, text, tooltip in labels[place.sentence]:
            if start <= (offset := place.span(token, token)[1]) <= end:
                position = positions.position(offset)
                hints.append(types.InlayHint(position=position, label=text, tooltip=tooltip, padding_left=True))
    return hints


def _senses(document: Document, place: Place, parse: Parse) -> Iterator[_Label]:
    for word in document.words(parse):
        if word.pos in "nv" and len(document.project.senses.inventory(word)) > 1:
            choice = document.sense(place, parse, word)
            for sense, chance in choice.senses[:1]:
                gist = re.sub(r"^(\(.*?\) )?((an?|the|to) )?|;.*", "", sense.gloss) or sense.gloss
                text = textwrap.shorten(gist, _LONGEST_LABEL, placeholder="…") + "?" * (not choice.is_sure)
                yield _Label(word.tokens[-1], f"= {text}", f"{sense.gloss} ({percent(chance)})")


def _attachments(document: Document, parse: Parse) -> Iterator[_Label]:
    for attachment in document.attachments(parse)[1]:
        if len(attachment.heads) > 1:
            site, head = attachment.site, parse.text(*label_extent(parse, attachment.head))
            tooltip = f"“{parse.text(site.first, site.last)}” modifies “{head}”"
            yield _Label(site.last, f"→ {head}", f"{tooltip} ({percent(attachment.confidence(attachment.head))})")
