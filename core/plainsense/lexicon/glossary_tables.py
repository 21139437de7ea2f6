"""Glossaries in CSV and TSV, as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from plainsense.errors import PlainsenseError
from plainsense.lexicon.glossary_fields import NAMES, Fields, Found, bare_name

_DELIMITERS = "\t;,|"
_ROWS_SEARCHED = 30
_NO_HEADER = "is not used: no row names the columns `term` and `definition`"


class _Layout(NamedTuple):
    delimiter: str
    header: list[str]
    first_line: int  # of the entries, from 0

    def columns(self, field: str) -> list[int]:
        """Best first."""
        names = [bare_name(cell) for cell in self.header]
        return [at for name in NAMES if NAMES[name] == field for at, each in enumerate(names) if each == name]


def read(text: str) -> Iterator[Found]:
    lines = text.split("\n")
    if (layout := _layout(lines)) is None:
        yield from [(1, _NO_HEADER)] * bool(text.strip())
        return
    columns = {field: layout.columns(field) for field in Fields._fields}
    for line, _, row in _rows(lines, layout.delimiter, layout.first_line):
        if row is None:
            yield line, "this entry is not used: a quotation mark is missing or out of place"
        elif any(cell.strip() for cell in row[len(layout.header) :]):
            yield line, f"this entry is not used: it has too many cells; quote a cell that holds {layout.delimiter!r}"
        elif row != layout.header:
            cells = {field: [row[at] for at in each if at < len(row)] for field, each in columns.items()}
            term, definition, pos, id = (next(iter(cells[each]), "") for each in ("term", "definition", "pos", "id"))
            synonyms = re.split("[,;\n]", "\n".join(cells["synonyms"]))
            yield line, Fields(term, definition, pos, "\n".join(cells["examples"]).split("\n"), synonyms, id)


def blank_entry(text: str, term: str, pos_name: str, path: Path) -> tuple[str, str]:
    """What goes before and after the definition."""
    new = _Layout("," if path.suffix.lower() == ".csv" else "\t", ["term", "pos", "definition"], 0)
    if (layout := _layout(text.split("\n")) if text.strip() else new) is None:
        raise PlainsenseError(f"{path} {_NO_HEADER}")
    cells = [""] * len(layout.header)
    # A spreadsheet would take "--force" or "=x" for a formula.
    cells[layout.columns("term")[0]] = _cell(" " * (term[:1] in "=+-@") + term, layout.delimiter)
    for at in layout.columns("pos")[:1]:
        cells[at] = pos_name
    cells[layout.columns("definition")[0]] = '"\n"'  # In quotation marks, so that the writer may type commas.
    before, _, after = layout.delimiter.join(cells).partition("\n")
    return f"{new.delimiter.join(new.header)}\n" * (layout is new) + before, after


def _cell(text: str, delimiter: str) -> str:
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter, lineterminator="").writerow([text])
    return written.getvalue()


def _layout(lines: list[str]) -> _Layout | None:
    """By the header row, which a title may stand above. Without one, two columns are a term and its definition."""
    tops = {delimiter: list(islice(_rows(lines, delimiter), _ROWS_SEARCHED)) for delimiter in _DELIMITERS}
    for delimiter, rows in tops.items():
        for _, end, row in rows:
            layout = _Layout(delimiter, row or [], end)
            if layout.columns("term") and layout.columns("definition"):
                return layout
    pairs = {delimiter: [len(row or ()) for _, _, row in rows].count(2) for delimiter, rows in tops.items()}
    best = max(pairs, key=pairs.__getitem__)
    return _Layout(best, ["term", "definition"], 0) if 2 * pairs[best] > len(tops[best]) else None


def _rows(lines: list[str], delimiter: str, at: int = 0) -> Iterator[tuple[int, int, list[str] | None]]:
    """The first line, last line and cells of each row that is not empty. One with broken quoting has no cells."""
    while at < len(lines):
        rest = (lines[each].rstrip(" ") + "\n" for each in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            row, end = next(reader), at + reader.line_num
        except csv.Error:
            row, end = None, at + 1
        if row is None or (any(cell.strip() for cell in row) and not re.match("# |#$", row[0])):
            yield at + 1, end, row
        at = end
