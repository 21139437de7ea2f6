"""Markdown: CommonMark and GitHub's extensions through pyromark, after the dialects' own marks are masked."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

from pyromark import Markdown, Options

from plainsense.markup.draft import Draft
from plainsense.markup.elements import ENTITY, Elements, entity
from plainsense.markup.html import HTML
from plainsense.markup.ignoring import NEXT_LINE, THIS_LINE, Insertion, Place
from plainsense.markup.markdown_dialects import FILL, HOLE, MARKDOWN, Dialect, Part, scan
from plainsense.markup.prose import Kind

_PARSER = Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_DEFINITION_LIST
)
_KINDS: dict[str, Kind] = {
    "Heading": "heading",
    "DefinitionListTitle": "heading",
    "Item": "item",
    "DefinitionListDefinition": "item",
    "TableCell": "cell",
}
_SPANS = frozenset({"Emphasis", "Strong", "Strikethrough", "Link"})
_SPECIAL = re.compile(rf"{HOLE}{FILL}*|{FILL}+|{ENTITY}|\\ ?$")
_MAY_BE_SPECIAL = re.compile(rf"[{HOLE}{FILL}&\\]")
_REFERENCE = re.compile(
    r"""(?<![\w\]\\])\[(?:(?:[^\[\]]|\[[^\[\]]*+\])*+\]\[([^\[\]]{1,200}+)\]
    |(?![\^!]|[ xX]\])(?=[^\[\]A-Za-z]*+[A-Za-z])([^\[\]]{1,200}+)\](?!\())""",
    re.VERBOSE,
)

_Event = tuple[Any, int, int]


def read_part(draft: Draft, start: int) -> int:
    return read_dialect(draft, start, MARKDOWN)


def read_dialect(draft: Draft, start: int, dialect: Dialect) -> int:
    part = scan(draft, start, dialect)
    masked = part.masked()
    if not masked.isspace():
        events = _events(masked, start) if dialect.has_indented_code else _unindented_events(masked, start)
        _Walk(part, masked).follow(events)
    return part.end


def ignore_comments(place: Place, form: str = "<!-- {} -->") -> Iterator[Insertion]:
    # A comment on a line of its own would end a paragraph, a list or a table.
    if place.on_first_line and place.block.kind != "cell" and not place.before_block.strip(" #\t"):
        yield place.line_above(form.format(NEXT_LINE))
    for offset, comment in place.within_line(form.format(THIS_LINE)):
        if place.source[max(place.line_start, place.block.start) : offset].strip(" \t>"):
            yield offset, " " + comment
            yield offset, comment


def _events(masked: str, base: int) -> list[_Event]:
    """The parser's events. A reference is taken as defined, since its definition may be in any other part."""
    definitions = ""
    if "[" in masked:
        labels = {" ".join((full or short).split()) for full, short in _REFERENCE.findall(masked)}
        definitions = "".join(f"[{label}]: x\n\n" for label in labels if label and not label.endswith("\\"))
    base -= len(definitions)
    events = _PARSER.events_with_range(definitions + masked)
    return [
        (event, base + span["start"], base + span["end"]) for event, span in events if span["start"] >= len(definitions)
    ]


def _unindented_events(masked: str, base: int) -> list[_Event]:
    written = masked.split("\n")
    lines = [line.lstrip() for line in written]
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    removed = list(accumulate(len(old) - len(new) for old, new in zip(written, lines, strict=True)))

    def moved(offset: int) -> int:
        return base + offset + removed[bisect_right(starts, offset) - 1]

    return [
        (event, moved(start), moved(end - 1) + 1) for event, start, end in _events("\n".join(lines), 0) if end > start
    ]


def _skip_to_end(events: Iterator[_Event]) -> None:
    depth = 1
    for event, _, _ in events:
        if not isinstance(event, str):
            depth += ("Start" in event) - ("End" in event)
        if not depth:
            return


class _Walk:
    """Turns the parser's events into prose."""

    def __init__(self, part: Part, masked: str) -> None:
        self.part = part
        self.masked = masked
        self.draft = part.draft
        self.elements = Elements(part.draft, HTML)
        self.kinds: list[Kind] = ["paragraph"]
        self.spans: list[int] = []
        """For each open span of inline markup, where its content starts, or -1 until that is known."""
        self.reached = part.start

    def follow(self, events: Iterable[_Event]) -> None:
        events = iter(events)
        for event, start, end in events:
            name, value = (event, "") if isinstance(event, str) else next(iter(event.items()))
            if self.spans and self.spans[-1] < 0:
                self.spans[-1] = start if name != "End" else end
            if name == "Text":
                self._text(start, end)
            elif name in ("Start", "End"):
                tag = value if isinstance(value, str) else next(iter(value))
                if name == "End":
                    self._end(tag, start, end)
                elif self._is_whole(tag, value, start, end):
                    _skip_to_end(events)
                else:
                    self._start(tag, start)
            else:
                self._leaf(name, start, end)
            self.reached = end
        self.elements.finish()

    def _is_whole(self, tag: str, value: Any, start: int, end: int) -> bool:
        """Deal with markup whose inner events are of no use."""
        if tag == "Link" and value["Link"]["link_type"] in ("Autolink", "Email"):
            self.draft.atom(start, start + 1, end - 1, end)
        elif tag == "Image":
            self.draft.named_atom("image", start, end)
        elif tag == "HtmlBlock":
            self.elements.finish(self.kinds[-1])
            self._html_block(start, end)
        elif tag == "CodeBlock":
            self.elements.finish(self.kinds[-1])
        else:
            return self.draft.too_deep(start, end, len(self.kinds) + len(self.spans))
        return True

    def _html_block(self, start: int, end: int) -> None:
        """Read it with the masked comments and template tags, and the marks of a quotation around it, blanked."""
        source, offset = self.draft.source, self.part.start
        masked = self.masked[start - offset : end - offset]
        if masked != source[start:end]:
            masked = "".join(
                " " if mask in (" ", HOLE, FILL) else written
                for written, mask in zip(source[start:end], masked, strict=True)
            )
        if ">" in source[max(start - 8, offset) : start]:
            masked = re.sub(r"\n[ >]+", lambda marks: "\n".ljust(len(marks[0])), masked)
        with self.draft.excerpt(masked, start) as excerpt:
            elements = Elements(excerpt, HTML)
            elements.read(0, len(masked))
            elements.finish()

    def _start(self, tag: str, start: int) -> None:
        if tag in _SPANS:
            self.spans.append(-1)
        else:
            self.elements.finish(self.kinds[-1])
            is_admonition = tag == "Item" and start in self.part.admonitions
            self.kinds.append("paragraph" if is_admonition else _KINDS.get(tag, self.kinds[-1]))

    def _end(self, tag: str, start: int, end: int) -> None:
        if tag in _SPANS:
            inner_start = self.spans.pop()
            if tag == "Link" and self.draft.source.startswith("[]", end) and self.draft.source[end - 1] == "]":
                end += 2
            self.draft.inline(start, inner_start, min(max(self.reached, inner_start), end), end)
        elif len(self.kinds) > 1:
            self.elements.finish(self.kinds.pop())

    def _leaf(self, name: str, start: int, end: int) -> None:
        draft = self.draft
        if name == "InlineHtml":
            tag = re.match(r"</?([\w:-]+)", draft.source[start:end])
            if tag:
                self.elements.tag(tag[1], start, end)
            else:
                draft.hide(start, end)
        elif self.elements.muted:
            return
        elif name in ("SoftBreak", "HardBreak"):
            draft.space(start, end)
        elif name in ("Code", "InlineMath", "DisplayMath"):
            written = draft.source[start:end]
            marks = min(len(written) - len(written.lstrip(written[0])), len(written) // 2)
            self._code(start, start + marks, end - marks, end)
        elif name == "Rule":
            self.elements.finish(self.kinds[-1])
        else:
            draft.hide(start, end)

    def _code(self, start: int, inner_start: int, inner_end: int, end: int) -> None:
        draft = self.draft
        written = draft.source[inner_start:inner_end]
        if "\n" not in written and written == written.strip():
            draft.atom(start, inner_start, inner_end, end)
            return
        draft.begin_atom()
        lines = list(re.finditer(r"(?:\n[ \t>]*+|^\s*+)(\S(?:.*\S)?)", written))
        for line in lines:
            if line is not lines[0]:
                draft.space(inner_start + line.start(), inner_start + line.start(1))
            draft.text(inner_start + line.start(1), inner_start + line.end(1))
        if not lines:
            draft.put("X", start, end)
        draft.end_atom()
        draft.inline(start, inner_start, inner_end, end) if lines else draft.inline(start, start, end, end)

    def _text(self, start: int, end: int) -> None:
        draft, offset = self.draft, self.part.start
        is_escaped = start > offset and self.masked[start - offset - 1] == "\\" and self.reached != start
        if is_escaped and start < end and not self.elements.muted:
            draft.put(draft.source[start], start - 1, start + 1)
            start += 1
        if _MAY_BE_SPECIAL.search(self.masked, start - offset, end - offset):
            for special in _SPECIAL.finditer(self.masked, start - offset, end - offset):
                if special[0][0] == "\\" and not draft.source.startswith(("\n", " \n"), offset + special.end()):
                    continue
                if not self.elements.muted:
                    draft.text(start, offset + special.start())
                start = offset + special.end()
                self._special(special[0][0], offset + special.start(), start)
        if not self.elements.muted:
            draft.text(start, end)

    def _special(self, mark: str, start: int, end: int) -> None:
        if start in self.part.tags:
            name, end = self.part.tags[start]
            self.elements.tag(name, start, end)
        elif self.elements.muted:
            return
        elif mark == HOLE:
            self.part.holes[start]()
        elif mark == "&":
            entity(self.draft, start, end)
        else:
            self.draft.hide(start, end)
