"""Glossaries in TBX, both the 2008 kind (`termEntry`) and the 2019 kind (`conceptEntry`).

Each entry is parsed by itself. So a fault stays inside it, and no DTD is ever seen, to be fetched or expanded.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from plainsense.lexicon.glossary_fields import Fields, Found

_NAME = r"(?:[\w.-]++:)?(?:termEntry|conceptEntry)\b"
_ENTRY = re.compile(rf"<!--.*?(?:-->|\Z)|(?P<entry><{_NAME}.*?(?:</{_NAME}\s*>|(?=<{_NAME})|\Z))", re.DOTALL)
_ENGLISH = re.compile(r"(?i)eng?(?![a-z])|english")
_LANGUAGES = ("langSet", "langSec")
_TERMS = ("tig", "ntig", "termSec")


def read(text: str) -> Iterator[Found]:
    line, position = 1, 0
    is_empty, undefined = True, []
    for match in (match for match in _ENTRY.finditer(text) if match["entry"]):
        line, position = line + text.count("\n", position, match.start()), match.start()
        try:
            concept = _parse(match[0], line)
        except expat.ExpatError as error:
            is_empty = False
            yield line + error.lineno - 1, f"this entry is not used: {expat.ErrorString(error.code)} in its XML"
            continue
        for found in _terms(concept):
            is_empty = False
            if found[1].definition.strip():
                yield found
            else:
                undefined.append(found)
    # TBX does not require definitions, and a term base may lack thousands.
    if undefined:
        yield undefined[0][0], f"terms with no English definition are not used: {len(undefined)}, from this one on"
    if is_empty:
        yield 1, "holds no TBX entry in English"


def _parse(source: str, first_line: int) -> Element:
    builder, parser = TreeBuilder(), expat.ParserCreate()

    def start(name: str, attributes: dict[str, str]) -> None:
        builder.start(name.rpartition(":")[2], attributes | {"line": str(first_line + parser.CurrentLineNumber - 1)})

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, builder.end, builder.data
    parser.Parse(source, True)
    return builder.close()


def _terms(concept: Element) -> Iterator[tuple[int, Fields]]:
    for language in (each for each in concept if each.tag in _LANGUAGES and _is_english(each)):
        for group in (each for each in language if each.tag in _TERMS):
            levels = group, language, concept
            definition, pos = (next(_values(levels, kind), "") for kind in ("definition", "partOfSpeech"))
            examples = [*_values(levels, "context"), *_values(levels, "example")]
            for term in group.iter("term"):
                name = "".join(term.itertext())
                yield int(term.attrib["line"]), Fields(name, definition, pos, examples, id=concept.get("id", ""))


def _values(levels: tuple[Element, ...], kind: str) -> Iterator[str]:
    """Nearest level first. A kind is a `type` attribute or, in the other style of TBX, an element's name."""
    for level in levels:
        for own in (each for each in level if each.tag not in (*_LANGUAGES, *_TERMS)):
            found = (each for each in own.iter() if kind in (each.tag, each.get("type")) and _is_english(each))
            yield from ("".join(each.itertext()) for each in found)


def _is_english(element: Element) -> bool:
    return bool(_ENGLISH.match(element.get("xml:lang") or element.get("lang") or "en"))
