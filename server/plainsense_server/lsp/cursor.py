"""What stands at a place in a buffer."""

from dataclasses import dataclass
from functools import cached_property

from lsprotocol import types

from plainsense.attachments.flags import Flag
from plainsense.attachments.ranking import Attachment
from plainsense.engine.document import Document, Place
from plainsense.examples.records import Record
from plainsense.senses.ranking import Choice
from plainsense.syntax.tree import Parse
from plainsense_server.lsp.server import Buffer, Server


@dataclass(frozen=True)
class Cursor:
    buffer: Buffer
    document: Document
    place: Place
    token: int

    @classmethod
    def at(cls, server: Server, uri: str, position: types.Position) -> "Cursor | None":
        buffer = None if server.is_blind else server.buffers.get(uri)
        found = buffer.document.place_at(buffer.positions.offset(position)) if buffer else None
        return cls(buffer, buffer.document, *found) if buffer and found else None

    @cached_property
    def parse(self) -> Parse:
        return self.document.parse(self.place)

    @cached_property
    def choice(self) -> Choice | None:
        word = next((word for word in self.document.words(self.parse) if self.token in word.tokens), None)
        return self.document.sense(self.place, self.parse, word) if word else None

    @cached_property
    def flags(self) -> list[Flag]:
        """Cleared ones too."""
        flags = self.document.flags_at(self.place)
        return [flag for flag in flags if flag.contest.site.first <= self.token <= flag.contest.site.last]

    @cached_property
    def attachment(self) -> Attachment | None:
        """Of the innermost phrase around the token."""
        attachments = self.document.attachments(self.parse)[1]
        around = (each for each in attachments if each.site.first <= self.token <= each.site.last)
        return min(around, key=lambda each: each.site.last - each.site.first, default=None)

    @cached_property
    def records(self) -> list[Record]:
        """The decisions that cover the token."""
        start, end, _ = self.place.sentence.spans[self.token]
        records = self.document.project.knowledge.own.on(self.place.sentence.text)
        return [record for record in records if any(first < end and start < last for first, last in record.spans)]
