"""Glossaries in TOML. Each statement is parsed by itself, which gives its line and confines a syntax error."""

import difflib
import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from plainsense.lexicon.glossary_fields import NAMES, Fields, Found, bare_name

_HEADER = re.compile(r"\s*\[")
_NEXT_ENTRY = re.compile(r"\s*\[\[?[\w.-]+\]\]?\s*$")
_NOT_TERMS = frozenset({"", "term", "terms", "entry", "entries", "glossary", "sense", "senses"})
_LISTS = ("examples", "synonyms")
_MOST_LINES = 200
_OPENING = "# The project's own terms. An entry may also have `examples` and `synonyms`, each a list.\n"


class _Statement(NamedTuple):
    line: int
    key: str
    value: Any


class _Table(NamedTuple):
    line: int
    name: str  # empty if the header names no term, as in [[term]]
    statements: list[_Statement]
    faults: list[Found]


def read(text: str) -> Iterator[Found]:
    for line, name, statements, faults in _tables(text.replace("\u00a0", " ").split("\n")):
        fields = {NAMES.get(bare_name(each.key)) for each in statements if isinstance(each.value, str)}
        if (
            name
            or {"term", "definition"} & {bare_name(each.key) for each in statements if line}
            or fields >= {"term", "definition"}
        ):
            yield from faults[:1] or _entry(line or statements[0].line, name, statements)
        else:
            yield from sorted([*faults, *(found for each in statements for found in _short_entries(each))], key=_line)


def blank_entry(text: str, term: str, pos_name: str, path: Path) -> tuple[str, str]:
    """What goes before and after the definition."""
    used = re.search(r"^\[\[(terms?|entry|entries|glossary)\]\]", text, re.MULTILINE)
    lines = [f"[[{used[1] if used else 'term'}]]", f"term = {json.dumps(term, ensure_ascii=False)}"]
    lines += [f'pos = "{pos_name}"'] * bool(pos_name)
    return "\n".join([_OPENING * (not text), *lines, 'definition = "']), '"'


def _line(found: Found) -> int:
    return found[0]


def _tables(lines: list[str]) -> Iterator[_Table]:
    table, at = _Table(0, "", [], []), 0
    while at < len(lines):
        parsed, end = _parse(lines, at)
        if _HEADER.match(lines[at]):
            yield table
            table = _Table(at + 1, "" if isinstance(parsed, str) else _name(parsed), [], [])
        elif not isinstance(parsed, str):
            table.statements.extend(_Statement(at + 1, *pair) for pair in parsed.items())
        if isinstance(parsed, str):
            table.faults.append((at + 1, f"this entry is not used, as it is not valid TOML: {parsed}"))
        at = end
    yield table


def _parse(lines: list[str], first: int) -> tuple[dict[str, Any] | str, int]:
    """The statement that starts here, or its fault; and the line to go on from."""
    end = first + 1
    while True:
        try:
            return tomllib.loads("\n".join(lines[first:end]) + "\n"), end
        except (ValueError, RecursionError) as error:
            may_go_on = "end of document" in str(error) and end < min(len(lines), first + _MOST_LINES)
            if not may_go_on or _NEXT_ENTRY.match(lines[end]):
                reason = re.sub(r" \(at .*\)$", "", str(error))
                return "a closing quotation mark is missing" if "'\\n'" in reason else reason, first + 1
        end += 1


def _name(header: Any) -> str:
    name = ""
    while isinstance(header, dict) and header:
        [(name, header)] = header.items()
    return "" if name.lower() in _NOT_TERMS else name


def _short_entries(statement: _Statement) -> Iterator[Found]:
    """`pig = "…"`, with a list for several senses and an inline table for more fields."""
    line, key, value = statement
    for each in value if isinstance(value, list) else [value]:
        pairs = each.items() if isinstance(each, dict) else [("definition", each)]
        yield from _entry(line, key, [_Statement(line, *pair) for pair in pairs])


def _entry(line: int, name: str, statements: list[_Statement]) -> Iterator[Found]:
    values: dict[str, Any] = {}
    for at, key, value in statements:
        if (field := NAMES.get(bare_name(key))) is None:
            if near := difflib.get_close_matches(bare_name(key), Fields._fields, 1, 0.75):
                yield at, f"unknown key `{key}`; did you mean `{near[0]}`?"
        elif field in _LISTS:
            values.setdefault(field, []).extend(value if isinstance(value, list) else [value])
        elif [each.key for each in statements].count(key) > 1:
            yield line, f"this entry is not used: it has `{key}` twice; start each entry with [[term]]"
            return
        elif field not in values or bare_name(key) == field:
            values[field] = str(value) if field == "id" else value
    try:
        checked = msgspec.convert([*(Fields(name)._asdict() | values).values()], Fields)
    except msgspec.ValidationError:
        yield line, "this entry is not used: each of its values must be text in quotation marks"
    else:
        yield line, checked
