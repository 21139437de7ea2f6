"""Ignore comments: the ranges that they switch off, and the places where a new one can go."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from plainsense.markup.draft import match_end, merged
from plainsense.markup.prose import START, Block, Span, Switch

NEXT_LINE = "plainsense-ignore-next-line"
NEXT_PARAGRAPH = "plainsense-ignore-next-paragraph"
THIS_LINE = "plainsense-ignore-line"

Insertion = tuple[int, str]

_REST_OF_LINE = re.compile(r"[^\r\n]*")
_NEXT_LINE = re.compile(r"\s*[^\r\n]*")


def ignored_ranges(source: str, blocks: Sequence[Block], switches: Sequence[Switch]) -> tuple[Span, ...]:
    """The ranges, in order and apart. A region that is never ended runs to the end of the file."""
    ranges: list[Span] = []
    regions: list[int] = []
    line = (0, -1)
    for start, end, scope in switches:
        if end > line[1]:
            line = _line_start(source, start, max(line[1], 0)), match_end(_REST_OF_LINE, source, end)
        if scope == "file":
            return ((0, len(source)),)
        if scope == "start":
            regions.append(end)
        elif scope == "end" and regions:
            ranges.append((regions.pop(), start))
        elif scope == "line":
            ranges.append(line)
        elif scope == "next-line" and not (ranges and ranges[-1][0] == line[1]):
            ranges.append((line[1], match_end(_NEXT_LINE, source, line[1])))
        elif scope == "next-paragraph" and (index := bisect_left(blocks, end, key=START)) < len(blocks):
            ranges.append((blocks[index].start, blocks[index].end))
    return tuple(merged(ranges + [(start, len(source)) for start in regions]))


@dataclass(frozen=True)
class Place:
    """Where a finding starts. Insertions are written with line feeds, whatever the file uses."""

    source: str
    block: Block
    offset: int

    @property
    def line_start(self) -> int:
        return _line_start(self.source, self.offset)

    @property
    def line_end(self) -> int:
        return match_end(_REST_OF_LINE, self.source, self.offset)

    @property
    def on_first_line(self) -> bool:
        return self.line_start <= self.block.start

    @property
    def before_block(self) -> str:
        """What stands before the block on its first line: an indent, a bullet, earlier cells."""
        return self.source[_line_start(self.source, self.block.start) : self.block.start]

    @property
    def indent(self) -> str:
        line = self.source[self.line_start : self.offset]
        return line[: len(line) - len(line.lstrip())]

    def line_above(self, comment: str) -> Insertion:
        return self.line_start, f"{self.indent}{comment}\n"

    def within_line(self, comment: str) -> list[Insertion]:
        """Places on the finding's own line that lie outside all inline markup, latest first."""
        line_end = self.line_start + len(self.source[self.line_start : self.line_end].rstrip())
        inlines = self.block.inlines
        return [
            (offset, comment)
            for offset in (min(self.block.end, line_end), self.offset, *(inline[0] for inline in inlines[:20]))
            if self.line_start <= offset <= line_end and not any(a < offset < d for a, _, _, d in inlines)
        ]


def _line_start(source: str, offset: int, earliest: int = 0) -> int:
    start = max(source.rfind("\n", earliest, offset), source.rfind("\r", earliest, offset), earliest - 1) + 1
    return start or int(source.startswith("\ufeff"))
