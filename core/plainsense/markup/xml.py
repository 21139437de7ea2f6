"""XML files, which hold prose only if their root shows them to be DocBook or DITA."""

import re
from collections.abc import Iterator

from plainsense.markup.draft import Draft
from plainsense.markup.ignoring import Insertion, Place

_HEAD = 100_000
_PROLOGUE = re.compile(
    r"<!--.*?(?:-->|\Z)|<!DOCTYPE(?P<doctype>[^\[>]*+)|<!ENTITY(?:\"[^\"]*+\"|'[^']*+'|[^>])*+", re.S
)
_START = re.compile(rf"{_PROLOGUE.pattern}|<(?:[\w.-]++:)?(?P<root>[A-Za-z][\w.-]*+)(?P<attributes>[^<>]*+)", re.S)
# For each reader: a declaration that settles it, or else the roots it has and an element that other XML does not.
_SIGNS = {
    "docbook": (
        r"(?i)docbook\.org/ns|DTD DocBook|docbookx?\.dtd",
        r"set|book|part|article|chapter|appendix|preface|section|sect\d|simplesect|reference|refentry|refsect\d"
        r"|glossary|procedure|variablelist|itemizedlist|para",
        r"<(?:sim)?para[\s>]",
    ),
    "dita": (
        r"DTD DITA|dita\.oasis-open\.org|tc:dita",
        r"dita|topic|concept|task|reference|glossentry|troubleshooting|map|bookmap",
        r"<(?:(?:con|task|ref|trouble)?body|shortdesc|glossterm|topicref)[\s>]",
    ),
}


def reader_for(source: str) -> str:
    """The module that reads this file."""
    declared = ""
    for found in _START.finditer(source, 0, _HEAD):
        declared += found["doctype"] or found["attributes"] or ""
        if found["root"]:
            for reader, (declaration, roots, element) in _SIGNS.items():
                if re.search(declaration, declared) or (
                    re.fullmatch(roots, found["root"]) and re.search(element, source)
                ):
                    return reader
            break
    return "xml"


def read_part(draft: Draft, start: int) -> int:
    return len(draft.source)


def ignore_comments(place: Place) -> Iterator[Insertion]:
    return iter(())
