"""Offer a rewrite for each reading of a flag, if one can be shown to work."""

from typing import NamedTuple

from plainsense.attachments.flags import Flag
from plainsense.engine.document import Document, Place
from plainsense.examples.records import Record


class Rewrite(NamedTuple):
    sentence: str  # the new sentence, as prose
    start: int  # the source from here to `end` gives way to `text`
    end: int
    text: str
    draft: Record  # the decision, which belongs to the new sentence


def rewrites(document: Document, place: Place, flag: Flag) -> list[Rewrite | None]:
    """One for each of the flag's readings."""
    return [None for _ in flag.readings]
