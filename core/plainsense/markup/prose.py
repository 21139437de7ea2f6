"""What a reader gives back: blocks of prose, and where each of their characters stands in the source."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from operator import attrgetter, itemgetter
from typing import Literal, NamedTuple

from plainsense.markup.formats import Format

Kind = Literal["paragraph", "heading", "item", "cell"]
Span = tuple[int, int]
Inline = tuple[int, int, int, int]
"""A piece of inline markup: outer start, inner start, inner end, outer end."""
Run = tuple[int, int, int, int]
"""Text start, text end, source start, source end. Where the lengths differ (an entity), the run is indivisible."""

START = attrgetter("start")


class Content(NamedTuple):
    """All of a block that stays the same when text before it changes. Source offsets count from the block's start."""

    text: str
    kind: Kind
    atoms: tuple[Span, ...]
    runs: tuple[Run, ...]
    inlines: tuple[Inline, ...]
    length: int
    fixed_width: bool = False


@dataclass(frozen=True, slots=True)
class Block:
    """A unit of prose that no sentence crosses."""

    start: int
    content: Content

    @property
    def end(self) -> int:
        return self.start + self.content.length

    @property
    def text(self) -> str:
        """The prose without its markup, with each run of white space as one space."""
        return self.content.text

    @property
    def kind(self) -> Kind:
        return self.content.kind

    @property
    def has_fixed_width(self) -> bool:
        """Whether a change of length would break the markup around it: a drawn table, or a title's underline."""
        return self.content.fixed_width

    @property
    def atoms(self) -> tuple[Span, ...]:
        """The ranges of `text` that stand in as one noun each: code, maths, variables, addresses."""
        return self.content.atoms

    @property
    def inlines(self) -> tuple[Inline, ...]:
        """The inline markup, in source offsets. Markup that shows no prose has an empty inner range."""
        base = self.start
        return tuple((base + a, base + b, base + c, base + d) for a, b, c, d in self.content.inlines)

    def to_source(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the source."""
        if start >= len(self.text):
            return (self.start + self.content.runs[-1][3],) * 2
        first = self._character(start)[0]
        return first, self._character(min(end, len(self.text)) - 1)[1] if end > start else first

    def from_source(self, offset: int) -> int | None:
        """The offset in `text` of a source character, or None if it is markup or lies outside the block."""
        offset -= self.start
        index = bisect_right(self.content.runs, offset, key=itemgetter(2)) - 1
        text_start, text_end, start, end = self.content.runs[max(index, 0)]
        if not start <= offset < end:
            return None
        return text_start + offset - start if text_end - text_start == end - start else text_start

    def _character(self, index: int) -> Span:
        runs = self.content.runs
        text_start, text_end, start, end = runs[bisect_right(runs, index, key=itemgetter(0)) - 1]
        if text_end - text_start == end - start:
            start += index - text_start
            end = start + 1
        return self.start + start, self.start + end


class Refusal(NamedTuple):
    """Source that was not read because it is past a limit."""

    start: int
    end: int
    reason: str


class Switch(NamedTuple):
    """An ignore comment. `scope` is what follows `plainsense-ignore-`."""

    start: int
    end: int
    scope: str


@dataclass(frozen=True, slots=True)
class Prose:
    """A document as read. Blocks are in order of their starts; a footnote's lies inside the block that holds it."""

    source: str = field(repr=False)
    format: Format
    blocks: tuple[Block, ...]
    ignored: tuple[Span, ...]
    refused: tuple[Refusal, ...]
    switches: tuple[Switch, ...] = field(repr=False)
    parts: tuple[int, ...] = field(repr=False)
    """The offsets at which reading can begin afresh."""
    unclosed: tuple[int, ...] = field(repr=False)
    """The parts that searched the whole rest of the source for a closing mark, so that any later edit matters."""

    def is_ignored(self, offset: int) -> bool:
        """Whether a comment switches off the findings that start here."""
        index = bisect_left(self.ignored, (offset + 1,))
        return index > 0 and offset < self.ignored[index - 1][1]

    def block_at(self, offset: int) -> Block | None:
        """The block whose text holds this source character."""
        for index in reversed(range(bisect_right(self.blocks, offset, key=START))):
            block = self.blocks[index]
            if offset < block.end and block.from_source(offset) is not None:
                return block
        return None
