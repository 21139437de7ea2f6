"""The fields of a glossary entry, and what people call them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

NAMES = {
    name: field
    for field, names in {
        "term": "term terms word phrase headword name english en",
        "definition": "definition definitions meaning description explanation gloss",
        "pos": "pos partofspeech wordclass",
        "examples": "example examples examplesentence context usage",
        "synonyms": "synonym synonyms abbreviation acronym aliases",
        "id": "id",
    }.items()
    for name in names.split()
}
"""For each field, the best name comes first."""


class Fields(NamedTuple):
    """An entry as it is written."""

    term: str = ""
    definition: str = ""
    pos: str = ""
    examples: Sequence[str] = ()
    synonyms: Sequence[str] = ()
    id: str = ""


Found = tuple[int, Fields | str]
"""What a reader gives: a line number, and the entry there or what is wrong with it."""


def bare_name(name: str) -> str:
    """A column named "Part of speech (optional)" is `partofspeech`."""
    return re.sub(r"\(.*?\)|\[.*?\]|[\W_]", "", name.lower())
