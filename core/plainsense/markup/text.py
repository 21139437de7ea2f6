"""Plain text, in which only the layout shows what is a heading, a list, a table or code."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from plainsense.markup.draft import SWITCH, Draft
from plainsense.markup.english import FUNCTION_WORDS
from plainsense.markup.ignoring import Insertion, Place
from plainsense.markup.prose import Kind, Span

_PARAGRAPH = re.compile(r"(?:[^\S\n]*+\n)*+((?:[^\S\n]*+\S.*+\n?)*+)")
_COMMENT = re.compile(rf"\W{{0,9}}{SWITCH.pattern}")
_RULE = re.compile(r"[-=~_*#+|^:.─━═\s]{3,}")
_BULLET = re.compile(
    r"(?:[-*+•‣◦▪●·–]|[o.](?= [ A-Z])|\d{1,4}(?:\.\d{1,3})*[.)]|\d{1,3}(?:\.\d{1,3})+(?= +[A-Z])|[a-zA-Z][.)]"
    r"|[ivx]{2,4}[.)]|\(_?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})_?\)|\[(?:\d{1,3}|[ xX])\])\s+(?=\S)"
)
_PREFIX = re.compile(r"(?:>\s*)+|#{1,6} +")
_COLUMN_GAP = re.compile(r"\s*[|│]\s*|(?<=\S)(?: {3,}| *\t\s*|\s?\.{4,}\s*)")
_PADDED = re.compile(r"[a-z,]  [a-z]")
_INLINE = re.compile(
    r"`(?P<code>[^`']{1,200})`|(?<![\w*])(?P<mark>\*\*?|_)(?P<stressed>[^\s*_][^*_]{0,600}+)(?<!\s)(?P=mark)(?![\w*])"
    r"|(?<=[^\W_])(?P<hyphen>[-‐] *\n\s*)(?=\w)"
)
_WORD = re.compile(r"[\"'(\[“‘_*]*[^\W\d_]+(?:[-'’][^\W_]+)*[-\"')\]”’_*.,;:!?]*")
_CODE = re.compile(r"[$%#>] |>>>|#\w|/[*/]|.*(?:[{}]|\);|=.*;)$")
_SENTENCE_END = (".", "!", "?", ":", '."', ".)", ".”")


class _Line(NamedTuple):
    start: int
    indent: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def width(self) -> int:
        return self.indent + len(self.text)

    def after(self, count: int) -> "_Line":
        return _Line(self.start + count, self.indent + count, self.text[count:])


@dataclass
class _Unit:
    """Lines that belong to one block."""

    kind: Kind
    lines: list[_Line]


def read_part(draft: Draft, start: int) -> int:
    """Read up to the next blank line."""
    paragraph = _PARAGRAPH.match(draft.source, start)
    if not paragraph or not paragraph[1]:
        return len(draft.source)
    lines = list(_lines(draft, *paragraph.span(1)))
    margin = _justified_margin(lines)
    for unit in _units(lines, margin):
        if not _is_code(unit):
            for span in _spans(draft.source, unit.lines):
                _write(draft, *span, hyphenated=margin > 0)
            draft.finish(unit.kind)
    return paragraph.end()


def ignore_comments(place: Place) -> Iterator[Insertion]:
    """None: in plain text the document's readers would see it."""
    return iter(())


def _lines(draft: Draft, start: int, end: int) -> Iterator[_Line]:
    for written in draft.source[start:end].split("\n"):
        text = written.strip()
        lead = len(written) - len(written.lstrip())
        if "plainsense-" in text and _COMMENT.match(text):
            draft.comment(start + lead, start + lead + len(text))
        elif text:
            line = _Line(start + lead, len(written[:lead].expandtabs()), text)
            if text[0] in ">#" and not lead and (prefix := _PREFIX.match(text)):
                line = _Line(start + prefix.end(), 0, text[prefix.end() :])
            yield line
        start += len(written) + 1


def _justified_margin(lines: list[_Line]) -> int:
    """The right margin of text padded out to it, as in a man page, or else 0."""
    widths = Counter(line.width for line in lines if line.width >= 60 and _PADDED.search(line.text))
    if not widths:
        widths = Counter(line.width for line in lines if line.width >= 60 and line.indent >= 7 and line.text[-1] == "-")
    return widths.most_common(1)[0][0] if widths else 0


def _units(lines: list[_Line], margin: int) -> list[_Unit]:
    units: list[_Unit] = []
    current: _Unit | None = None
    widest = max((line.width for line in lines), default=0)
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if not line.text or _RULE.fullmatch(line.text):
            if current and len(current.lines) == 1 and line.text and line.indent <= current.lines[0].indent:
                current.kind = "heading"
            current = None
            continue
        if (bullet := _BULLET.match(line.text)) and _starts_item(line, current, widest):
            line = line.after(bullet.end())
            units.append(current := _Unit("item", []))
        cells = _cells(line, following, margin) if not current or not current.lines or line.width != margin else [line]
        if len(cells) > 1:
            units += [_Unit("cell", [cell]) for cell in cells]
            current = units[-1]
        elif current and (not current.lines or _continues(current, line, widest)):
            current.lines += cells
        elif cells:
            is_heading = line.text.isupper() and not line.text.endswith(_SENTENCE_END) and len(line.text) < 60
            is_heading = is_heading and (not following or following.indent > line.indent)
            units.append(current := _Unit("heading" if is_heading else "paragraph", cells))
    return [unit for unit in units if unit.lines]


def _starts_item(line: _Line, current: _Unit | None, widest: int) -> bool:
    """A dash or a number can also come first on a line by the chance of wrapping."""
    if not current or not current.lines:
        return True
    last = current.lines[-1]
    if line.indent != last.indent or last.text.endswith((*_SENTENCE_END, ";")):
        return True
    return line.text[0] in "•‣◦▪●" or last.width < max(widest - 15, 45)


def _cells(line: _Line, following: _Line | None, margin: int) -> list[_Line]:
    """The columns of a table's row, or an option and its description, or else the line alone."""
    text = line.text
    if following and 0 < (column := following.indent - line.indent) < len(text) and text[column - 1] == " ":
        tag = text[:column]
        if text[column] != " " and (tag[0] == "-" or (tag.endswith("  ") and len(tag.split()) <= 3)):
            return [line._replace(text=tag.rstrip()), line.after(column)]
    if not ("   " in text or "\t" in text or "|" in text or "│" in text or "...." in text):
        return [line]
    cells, start = [], 0
    is_ruled = text[0] in "|│" or " | " in text or "  |" in text or " │ " in text
    for gap in _COLUMN_GAP.finditer(text):
        is_padding = gap[0].isspace() and len(gap[0]) < 5 and (line.width == margin or text[gap.start() - 1] in ".!?")
        if not (is_padding and (start or text[0] != "-")) and (is_ruled or gap[0].strip() != "|"):
            cells.append(line.after(start)._replace(text=text[start : gap.start()]))
            start = gap.end()
    return [cell for cell in (*cells, line.after(start)) if cell.text]


def _continues(unit: _Unit, line: _Line, widest: int) -> bool:
    """Whether the break before this line is a mere wrap."""
    last = unit.lines[-1]
    if unit.kind == "heading":
        return False
    if unit.kind == "cell":
        return line.indent >= last.indent or (line.text[0].islower() and last.width >= 60)
    if line.indent > last.indent and (last.text.endswith(":") or (last.text[0] == "-" and len(unit.lines) == 1)):
        return False
    if line.indent != last.indent and last.text.endswith(_SENTENCE_END):
        return len(unit.lines) == 1 and line.indent < last.indent and unit.kind == "paragraph"
    if last.text.endswith((",", "-")) or last.text.rpartition(" ")[2] in FUNCTION_WORDS:
        return True
    first_word = line.text.partition(" ")[0]
    if line.text[0].islower() and _WORD.fullmatch(first_word):
        return True
    had_room = last.width + len(first_word) + 10 < widest
    return not had_room and (widest >= 50 or not first_word.istitle())


def _is_code(unit: _Unit) -> bool:
    """Code is set in from the margin and has few plain words. Prose that is set in has many."""
    first, last = unit.lines[0], unit.lines[-1]
    if unit.kind in ("item", "heading") or (first.indent < 2 and unit.kind != "cell" and first.text[:2] != "$ "):
        return False
    tokens = [token for line in unit.lines[:3] for token in line.text.split()]
    linked = sum(token in FUNCTION_WORDS for token in tokens)
    if _CODE.match(first.text) and linked < 3:
        return True
    if linked >= 2 or (first.text[0].isupper() and last.text.endswith(_SENTENCE_END)):
        return False
    plain = sum(1 for token in tokens if _WORD.fullmatch(token))
    return plain <= len(tokens) * (0.5 if linked or first.text[0].isupper() else 0.8)


def _spans(source: str, lines: list[_Line]) -> Iterator[Span]:
    """The lines as few ranges of the source, without the quote marks and comments between them."""
    start = lines[0].start
    for line, following in pairwise(lines):
        if not source[line.end : following.start].isspace():
            yield start, source.index("\n", line.end) + 1
            start = following.start
    yield start, lines[-1].end


def _write(draft: Draft, start: int, end: int, *, hyphenated: bool) -> None:
    source = draft.source
    if any(source.find(mark, start, end) >= 0 for mark in ("`", "*", "_", "-\n", "- \n", "‐")):
        for found in _INLINE.finditer(source, start, end):
            draft.text(start, found.start())
            start = found.end()
            if found["code"]:
                draft.atom(found.start(), *found.span("code"), start)
            elif found["stressed"]:
                _write(draft, *found.span("stressed"), hyphenated=hyphenated)
                draft.inline(found.start(), *found.span("stressed"), start)
            elif source.startswith(("and ", "or "), start):
                draft.text(*found.span())
            elif not (hyphenated and source[found.start() - 1].islower() and source[start].islower()):
                draft.text(found.start(), found.start() + 1)
    draft.text(start, end)
