"""Reading a document, and reading it again after an edit.

A reader takes one part at a time. What it makes of a part may depend only on that part and on the first line of the
next, unless it searched on with `Draft.find`. So after an edit, reading starts just before it, and stops as soon as
it comes to the start of an old part.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from typing import Protocol, TypeVar, cast

from plainsense.markup.draft import Draft
from plainsense.markup.formats import Format
from plainsense.markup.ignoring import Insertion, Place, ignored_ranges
from plainsense.markup.prose import START, Block, Prose, Refusal, Span, Switch

_Placed = TypeVar("_Placed")


class _Reader(Protocol):
    def read_part(self, draft: Draft, start: int) -> int: ...

    def ignore_comments(self, place: Place) -> Iterable[Insertion]: ...


def read(source: str, format: Format) -> Prose:
    """The prose of any text, however broken its markup."""
    return reread(Prose("", format, (), (), (), (), (), ()), source)


def reread(previous: Prose, source: str) -> Prose:
    """The same as `read`, but faster when `source` is an edited `previous.source`."""
    if source == previous.source:
        return previous
    reader = _reader(previous.format, source)
    if previous.source and reader is not _reader(previous.format, previous.source):
        return read(source, previous.format)
    shift = len(source) - len(previous.source)
    edit_start, edit_end = _changed_range(previous.source, source)
    kept = max(bisect_right(previous.parts, edit_start - 1) - 2, 0)
    if previous.unclosed:
        kept = min(kept, bisect_left(previous.parts, previous.unclosed[0]))
    start = position = previous.parts[kept] if kept else 0

    draft = Draft(source, previous.format)
    parts, unclosed = list(previous.parts[:kept]), []
    while position < len(source) and not (position > edit_end and _holds(previous.parts, position - shift)):
        parts.append(position)
        draft.searched_to_end = False
        position = reader.read_part(draft, position)
        if draft.searched_to_end:
            unclosed.append(parts[-1])
    resume = position - shift

    redone = start, resume
    blocks = _spliced(previous.blocks, redone, draft.blocks, lambda old: Block(old.start + shift, old.content))
    refused = _spliced(previous.refused, redone, draft.refused, lambda old: Refusal(*_moved(old, shift), old.reason))
    switches = _spliced(previous.switches, redone, draft.switches, lambda old: Switch(*_moved(old, shift), old.scope))
    parts += [part + shift for part in previous.parts[bisect_left(previous.parts, resume) :]]
    unclosed += [part + shift for part in previous.unclosed if part >= resume]
    ignored = ignored_ranges(source, blocks, switches)
    return Prose(source, previous.format, blocks, ignored, refused, switches, tuple(parts), tuple(unclosed))


def ignore_edit(prose: Prose, offset: int) -> Insertion | None:
    """The comment to insert, and where, to switch off findings that start at `offset`; None if no place is safe."""
    block = prose.block_at(offset)
    if block is None:
        return None
    line_end = re.search(r"\r\n?|\n", prose.source)
    wording = _wording(prose)
    for position, comment in _reader(prose.format, prose.source).ignore_comments(Place(prose.source, block, offset)):
        comment = comment.replace("\n", line_end[0] if line_end else "\n")
        edited = reread(prose, prose.source[:position] + comment + prose.source[position:])
        if edited.is_ignored(offset + len(comment) * (position <= offset)) and _wording(edited) == wording:
            return position, comment
    return None


def _spliced(
    old: Sequence[_Placed], redone: Span, new: list[_Placed], moved: Callable[[_Placed], _Placed]
) -> tuple[_Placed, ...]:
    first, last = (bisect_left(old, edge, key=START) for edge in redone)
    return (*old[:first], *sorted(new, key=START), *map(moved, old[last:]))


def _moved(old: Refusal | Switch, shift: int) -> Span:
    return old.start + shift, old.end + shift


def _wording(prose: Prose) -> list[object]:
    return [(block.text, block.kind, block.atoms) for block in prose.blocks]


def _reader(format: Format, source: str) -> _Reader:
    module = import_module(f"plainsense.markup.{format.reader}")
    if hasattr(module, "reader_for"):
        module = import_module(f"plainsense.markup.{module.reader_for(source)}")
    return cast(_Reader, module)


def _holds(ordered: Sequence[int], value: int) -> bool:
    return bisect_left(ordered, value) != bisect_right(ordered, value)


def _changed_range(old: str, new: str) -> tuple[int, int]:
    """The range of `new` outside which the two are the same."""
    shorter = min(len(old), len(new))
    prefix = _matching_length(shorter, lambda a, b: old[a:b] == new[a:b])
    suffix = _matching_length(
        shorter - prefix, lambda a, b: old[len(old) - b : len(old) - a] == new[len(new) - b : len(new) - a]
    )
    return prefix, len(new) - suffix


def _matching_length(limit: int, same: Callable[[int, int], bool]) -> int:
    low, high = 0, limit
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if same(low, middle) else (low, middle - 1)
    return low
