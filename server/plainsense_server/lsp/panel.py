"""`plainsense.readings`: all that a panel needs to draw a flag and to act on it."""

import asyncio
from collections.abc import Iterator
from typing import Any

from lsprotocol import types

from plainsense.attachments.evidence import Question, gather
from plainsense.attachments.flags import Flag
from plainsense.engine.document import Document, Place
from plainsense.engine.results import finding
from plainsense.engine.rewriting import rewrites
from plainsense.examples.ranker import Evidence, shipped_ranker
from plainsense_server.drawing import draw
from plainsense_server.lsp.actions import as_command
from plainsense_server.lsp.fixes import deciding, forgetting, rewriting
from plainsense_server.lsp.server import Server
from plainsense_server.wording import percent, why

READINGS = "plainsense.readings"
_LEAST_MARGIN = 0.1
_NARROWEST = 200


def register(server: Server) -> None:
    @server.command(READINGS)
    async def _readings(uri: str, position: types.Position, width: int) -> dict[str, Any] | None:
        """Of the flag nearest to the position in its sentence, cleared or not. Each button is a command."""
        if server.is_blind or (buffer := server.buffers.get(uri)) is None:
            return None
        document = buffer.document
        document.project.refresh()
        if (nearest := _nearest(document, buffer.positions.offset(position))) is None:
            return None
        place, flag = nearest
        offered = await asyncio.to_thread(rewrites, document, place, flag)
        if buffer.document is not document:
            return None

        def button(action: types.CodeAction | None) -> types.Command | None:
            return as_command(server, action) if action else None

        record = flag.record
        return {
            "drawing": draw(finding(document, place, flag), max(width, _NARROWEST)),
            "readings": [
                {
                    "meaning": reading.meaning,
                    "share": percent(reading.probability),
                    "evidence": [why(each) for each in _evidence(document, flag, reading.head)],
                    "sentence": rewrite and rewrite.sentence,
                    "rewrite": button(rewriting(server, buffer, place, rewrite)) if rewrite else None,
                    "choose": button(deciding(buffer, flag, reading)),
                }
                for reading, rewrite in zip(flag.readings, offered, strict=True)
            ],
            "clear": button(deciding(buffer, flag, None)),
            "forget": button(forgetting(buffer, record)) if record else None,
        }


def _nearest(document: Document, offset: int) -> tuple[Place, Flag] | None:
    def distance(entry: tuple[Place, Flag]) -> int:
        start, end = entry[0].span(entry[1].contest.site.first, entry[1].contest.site.last)
        return max(start - offset, offset - end, 0)

    flags = ((place, flag) for place in document.places_in(offset, offset) for flag in document.flags_at(place))
    return min(flags, key=distance, default=None)


def _evidence(document: Document, flag: Flag, head: int) -> list[Evidence]:
    """What speaks for this reading more than for its likeliest rival, strongest first."""
    found = {each.source: each for each in _margins(document, flag, head) if each.weight > _LEAST_MARGIN}
    leading = {flag.reason.source: flag.reason} if head == flag.readings[0].head else {}
    return [*(leading | dict(sorted(found.items(), key=lambda entry: -entry[1].weight))).values()]


def _margins(document: Document, flag: Flag, head: int) -> Iterator[Evidence]:
    contest, heads = flag.contest, [option.head for option in flag.contest.options]
    if contest.form not in ("phrase", "joined"):
        return
    gathered = gather(Question.of(contest.parse, contest.site, heads, document.project.knowledge))
    rival = next(reading.head for reading in flag.readings if reading.head != head)
    sides = gathered[heads.index(head)], gathered[heads.index(rival)]
    for source in dict.fromkeys(each.source.partition(":")[0] for side in sides for each in side):
        own, other = ([each for each in side if each.source.partition(":")[0] == source] for side in sides)
        yield shipped_ranker("attachments").decider(own, other)
