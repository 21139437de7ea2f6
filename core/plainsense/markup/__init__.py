"""Readers that turn a document's source into blocks of prose, each with a map back to the source."""

from plainsense.markup.formats import FORMATS, Format, format_for
from plainsense.markup.prose import Block, Inline, Kind, Prose, Refusal
from plainsense.markup.reading import ignore_edit, read, reread

__all__ = [
    "FORMATS",
    "Block",
    "Format",
    "Inline",
    "Kind",
    "Prose",
    "Refusal",
    "format_for",
    "ignore_edit",
    "read",
    "reread",
]
