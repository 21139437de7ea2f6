"""Tables drawn with characters, in reStructuredText and Pandoc's Markdown. A cell may run over several lines."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from plainsense.markup.draft import Draft
from plainsense.markup.gathering import PartReader, dedented, lines_of, read_lines
from plainsense.markup.prose import Span

_GRID = re.compile(r".*+(?:\n[ \t]*+[|+].*+)*+")
_BORDER = re.compile(r"[ \t]*+\+[-=:+]++[ \t]*+$", re.MULTILINE)
_WALL = re.compile(r"\||(?<=[-=:])\+|\+(?=[-=:])")
_RULE = re.compile(r"[ \t]*+[-=:]{2}[-=:+ \t]*+")
_DASHES = re.compile(r"[-=]++")
_NEXT_LINE = re.compile(r"\n((?:[ \t]*+\n)*+)([ \t]*+\S.*+)")


def read_grid(draft: Draft, start: int, read_part: PartReader) -> int:
    """Read a table whose cells are boxed in, from the start of its top border's line."""
    source = draft.source
    grid = _GRID.match(source, start)
    end = grid.end() if grid else start
    for is_border, lines in groupby(lines_of(source, start, end), lambda line: bool(_BORDER.match(source, line[0]))):
        if not is_border:
            for cell in zip(*_boxes(source, list(lines)), strict=True):
                _read_cell(draft, list(cell), read_part)
    return end


def read_columns(draft: Draft, start: int, read_part: PartReader, header: Sequence[Span] = ()) -> int:
    """Read a table whose columns are marked out by the rule above it, from the start of that rule's line."""
    source, end = draft.source, draft.line_end(start)
    columns = [dashes.start() - start for dashes in _DASHES.finditer(source, start, end)]
    rows = [[line] for line in header]
    after_rule = True
    while line := _NEXT_LINE.match(source, end):
        text = line[2]
        if line[1] and (after_rule or text[columns[1] - 2 : columns[1]].strip()):
            break
        end = line.end()
        if not _RULE.fullmatch(text):
            if after_rule or text[: columns[1]].strip():
                rows.append([])
            elif line[1]:
                rows[-1].append((line.start(1),) * 2)
            rows[-1].append(line.span(2))
        after_rule = bool(_RULE.fullmatch(text))
    for row in rows:
        longest = max(b - a for a, b in row)
        # Text that runs across the gap before a column spans both.
        walls = [at for at in columns[1:longest] if all(a + at > b or source[a + at - 1] == " " for a, b in row)]
        for left, right in pairwise([0, *walls, longest + 1]):
            cell = [(min(a + left, b), min(a + right - 1, b)) for a, b in row if a + left < b or not source[a:b]]
            _read_cell(draft, cell, read_part)
    return end


def _boxes(source: str, lines: list[Span]) -> list[list[Span]]:
    """For each line of a row, its share of each cell."""
    walls = [[wall.start() - start for wall in _WALL.finditer(source, start, end)] for start, end in lines]
    shared = sorted(set(walls[0]).intersection(*walls))
    # Wide characters and unfinished edits put the walls out of line; then they are counted instead.
    is_lined_up = all(own[-1:] == shared[-1:] for own in walls)
    if is_lined_up or len(set(map(len, walls))) > 1:
        walls = [shared] * len(lines)
    return [
        [(start + left + 1, start + right) for left, right in pairwise([*(own or [-1]), end - start])]
        for (start, end), own in zip(lines, walls, strict=True)
    ]


def _read_cell(draft: Draft, lines: list[Span], read_part: PartReader) -> None:
    source = draft.source
    lines = [(end, end) if _RULE.fullmatch(source, start, end) else (start, end) for start, end in lines]
    read_lines(draft, dedented(source, lines), read_part, "cell", fixed_width=True)
