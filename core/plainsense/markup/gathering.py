"""Reading text whose lines lie scattered in the source: a table's cell, or a comment without its marks."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from plainsense.markup.draft import Draft
from plainsense.markup.prose import Block, Inline, Kind, Refusal, Span, Switch

PartReader = Callable[[Draft, int], int]

_LINE_END = " \n"  # Two characters of white space are a run of their own, so no run of words crosses a line.


def read_lines(
    draft: Draft, lines: Sequence[Span], read_part: PartReader, kind: Kind = "paragraph", *, fixed_width: bool = False
) -> None:
    """Read these ranges as a document of their own, whose paragraphs are of the given kind."""
    text = "".join([draft.source[start:end] + _LINE_END for start, end in lines])
    if not text.strip() or draft.too_deep(lines[0][0], lines[-1][1], 1):
        return
    inner, position = Draft(text, draft.format), 0
    inner.depth = draft.depth + 1
    while position < len(text):
        position = read_part(inner, position)
    places = _Places(lines, len(draft.source))
    draft.blocks += [places.block(block, kind, fixed_width) for block in inner.blocks]
    draft.refused += [Refusal(*places.span(start, end), reason) for start, end, reason in inner.refused]
    draft.switches += [Switch(*places.span(start, end), scope) for start, end, scope in inner.switches]


def lines_of(source: str, start: int, end: int) -> list[Span]:
    lines = []
    for line in source[start:end].split("\n"):
        lines.append((start, start + len(line)))
        start += len(line) + 1
    return lines


def trimmed(source: str, start: int, end: int) -> Span:
    """The range without the white space at its ends."""
    text = source[start:end]
    start = end - len(text.lstrip())
    return start, start + len(text.strip())


def dedented(source: str, lines: Sequence[Span]) -> list[Span]:
    """The lines without the indent that they share."""
    indents = [first - start for start, end in lines if (first := trimmed(source, start, end)[0]) < end]
    shared = min(indents, default=0)
    return [(min(start + shared, end), end) for start, end in lines]


class _Places:
    """Where the offsets of the gathered text stand in the source."""

    def __init__(self, lines: Sequence[Span], limit: int) -> None:
        self.lines = lines
        self.limit = limit
        self.starts = list(accumulate([end - start + len(_LINE_END) for start, end in lines[:-1]], initial=0))

    def span(self, start: int, end: int) -> Span:
        first = self._within_line(start, 0)[0]
        return first, self._within_line(end - 1, 1)[1] if end > start else first

    def block(self, block: Block, kind: Kind, fixed_width: bool) -> Block:
        content = block.content
        base, end = self.span(block.start, block.end)
        runs = []
        for a, b, c, d in content.runs:
            c, d = self._within_line(block.start + c, d - c)
            runs.append((a, b, c - base, d - base))
        return Block(
            base,
            content._replace(
                kind=kind if content.kind == "paragraph" else content.kind,
                runs=tuple(runs),
                inlines=tuple([self._inline(inline, base) for inline in block.inlines]),
                length=end - base,
                fixed_width=fixed_width or content.fixed_width,
            ),
        )

    def _inline(self, inline: Inline, base: int) -> Inline:
        start, end = self.span(inline[0], inline[3])
        inner_start, inner_end = self.span(inline[1], inline[2])
        return start - base, min(inner_start, end) - base, min(inner_end, end) - base, end - base

    def _within_line(self, offset: int, length: int) -> Span:
        index = bisect_right(self.starts, offset) - 1
        start, end = self.lines[index]
        start = min(start + offset - self.starts[index], end)
        return start, min(start + length, end + 1, self.limit)
