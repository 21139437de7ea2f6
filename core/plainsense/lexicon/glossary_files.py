"""Read glossary files, and add to them. A bad entry is reported with its line, and the rest are used."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from plainsense.errors import PlainsenseError, Problem
from plainsense.files import decode_with_encoding, read_bytes, read_text, replace_file, require_inside
from plainsense.lexicon import glossary_tables, glossary_tbx, glossary_toml
from plainsense.lexicon.glossary import Entry
from plainsense.lexicon.glossary_fields import Fields
from plainsense.syntax.sentences import Sentence

_READERS = {
    ".toml": glossary_toml.read,
    **dict.fromkeys((".csv", ".tsv", ".tab", ".txt"), glossary_tables.read),
    **dict.fromkeys((".tbx", ".tbxm", ".xml"), glossary_tbx.read),
}
_WRITERS = {glossary_toml.read: glossary_toml.blank_entry, glossary_tables.read: glossary_tables.blank_entry}
_POS = {
    **dict.fromkeys(("n", "noun", "propernoun", "nounphrase", "name", "acronym", "abbreviation"), "n"),
    **dict.fromkeys(("v", "vb", "verb"), "v"),
    **dict.fromkeys(("a", "adj", "adjective"), "a"),
    **dict.fromkeys(("r", "adv", "adverb"), "r"),
    **dict.fromkeys(("", "other"), None),
}
_WITH_ACRONYM = re.compile(r"(.+) \(([A-Z]\w*[A-Z\d])\)|([A-Z]\w*[A-Z\d]) \((.+ .+)\)")
_LONGEST_TERM = 120


def read_glossary(path: Path) -> tuple[list[Entry], list[Problem]]:
    if (reader := _READERS.get(path.suffix.lower())) is None:
        return [], [Problem(path, None, "is not used: save the glossary as TOML, CSV, TSV or TBX")]
    try:
        text = read_text(path)
    except PlainsenseError as error:
        return [], [Problem(path, None, str(error).removeprefix(f"{path}: "))]
    entries: list[Entry] = []
    problems: list[Problem] = []
    for line, fields in reader(re.sub(r"\r\n?", "\n", text)):
        for found in [fields] if isinstance(fields, str) else _entries(fields, path, line):
            if isinstance(found, str):
                problems.append(Problem(path, line, found))
            else:
                entries.append(found)
    return entries, problems


def can_add_to(path: Path) -> bool:
    return _READERS.get(path.suffix.lower()) in _WRITERS


def add_entry(path: Path, root: Path, term: str, pos_name: str) -> tuple[int, int]:
    """Append an entry with an empty definition. Gives the line and column, from 0, at which to type that."""
    require_inside(path, root)
    content = read_bytes(path) if path.exists() else b""
    text, encoding = decode_with_encoding(content, str(path))
    line_end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
    text = re.sub(r"\r\n?", "\n", text)
    before, after = _WRITERS[_READERS[path.suffix.lower()]](text, _plain(term), pos_name, path)
    before = "\n" * (text[-1:] not in ("", "\n")) + before
    if encoding in ("utf_16", "utf_32"):  # These would write a second byte order mark.
        encoding += "_le" if content.startswith(codecs.BOM_UTF16_LE) else "_be"
    try:
        addition = f"{before}{after}\n".replace("\n", line_end).encode(encoding)
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, content + addition)
    except UnicodeEncodeError as error:
        raise PlainsenseError(f"The encoding of {path} cannot hold “{term}”; save that file as UTF-8") from error
    except OSError as error:
        raise PlainsenseError(f"Could not write {path}: {error.strerror}") from error
    return (text + before).count("\n"), len(before.rpartition("\n")[2])


def _entries(fields: Fields, path: Path, line: int) -> Iterator[Entry | str]:
    """One for each of the term's names, and what is wrong."""
    term, definition = _plain(fields.term), _plain(fields.definition)
    if term.endswith((".", ":")) and Sentence.of(term).words[-1] in ".:":  # "pig:", but not "approx."
        term = term[:-1].rstrip()
    if not any(map(str.isalnum, term)) or len(term) > _LONGEST_TERM:
        yield "this entry is not used: " + ("its term is too long" if len(term) > _LONGEST_TERM else "it has no term")
        return
    if not definition:
        yield f"“{term}” has no definition yet, so it is not used"
    if (pos := re.sub(r"[\W_]", "", fields.pos.lower())) not in _POS:
        yield f"“{term}” has the unknown part of speech “{_plain(fields.pos)}”; use noun, verb, adjective or adverb"
    both = _WITH_ACRONYM.fullmatch(term)
    examples = tuple(filter(None, map(_plain, fields.examples)))
    for name in dict.fromkeys(filter(None, (*(both.groups() if both else [term]), *map(_plain, fields.synonyms)))):
        yield Entry(name, definition, _POS.get(pos), examples, path, line, _plain(fields.id))


def _plain(text: str) -> str:
    return " ".join(re.sub("[\u00ad\u200b\ufeff]", "", unicodedata.normalize("NFC", text)).split())
