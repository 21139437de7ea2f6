"""What the dialects of Markdown add to it, masked so that a CommonMark parser sees the same structure.

A mask has the length of what it covers and is ASCII, so the parser's byte offsets are offsets in the source.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from plainsense.markup import sphinx
from plainsense.markup.draft import Draft, blank
from plainsense.markup.gathering import lines_of, read_lines
from plainsense.markup.grids import read_columns, read_grid

HOLE, FILL = "\x01", "\x02"

_FRONT_MATTER = re.compile(r"\s*(?:(---)[ \t]*\n(?=\s*(?:#.*\n\s*)*+[\w\"'$-][^\n:]*:(?:\s|$))|(\+\+\+)[ \t]*\n)")
_LINE_MARKS = r"""
    (?P<fence>[ \t]*+(?:(?:[-*+:]|\d{1,9}[.)])[ \t]++)?(?P<ticks>`{3,}+(?=[^`\n]*$)|~{3,}+)(?P<info>.*))
    |(?P<colons>[ \t]*+:{3,}+(?P<label>.*))
    |(?P<admonition>[ \t]*+(?P<bangs>!!!|\?\?\?\+?|===\+?(?=[ ]+"))[ ]*+(?=[\w"])[\w -]*+(?:"(?P<title>.*)")?[ \t]*$)
    |(?P<target>\([\w:. -]++\)=[ \t]*$|\*\[[^\]\n]++\]:.*|[ \t]*+(?:\[TOC\]|\[\[_TOC_\]\]|-+8<-+.*|\+\+\+)[ \t]*$)
    |(?P<remark>%[ ].*|\[(?://|comment)\]:[ ]*+(?:\#|<>).*)
    |(?P<container>[ \t]*+<\w++(?=[^<>\n]*[ ]markdown[=>\s])[^<>\n]*+>(?:[ ]*+<!--[ ](?!plainsense).*-->[ ]*+$)?)
    |(?P<definition>[ ]{0,2}~(?=[ ]++\S))
    |(?P<columns>(?P<header>.*+\n)??[ ]{0,3}-{3,}+(?:[ ]++-{3,}+)++[ ]*+(?=\n[ ]*+\S))
    |(?P<grid>[ ]*+\+[-=:]{2}[-=:+]*+[ ]*+\n[ ]*+\|)
"""
CODE_SPAN = r"""(?P<code>\\[^\n]|(?P<run>`++)
    (?:(?:[^`\n]++|\n(?![ \t]*+(?:\n|```|~~~|[-*+#|]))|(?!(?P=run)(?!`))`++){1,40}+(?P=run))?)"""
_INLINE_MARKS = r"""
    (?P<role>\{(?P<role_name>[\w:+-]++)\}`(?P<role_text>[^`\n]++(?:\n[^`\n]++)?)`)
    |(?P<template>\{\{[<%](?:[^{}\n]|\n(?=[^\n]*[=}]))*+\}\}|\{%(?:[^{}\n]|\{\{[^{}\n]*\}\}|\n(?=[ \t]+\S))*+(?<=%)\})
    |(?P<variable>\{\{[^{}\n]*+\}\})
    |(?P<attributes>\{(?::|[ ]?[\#.][\w-]|=\w|[ ]?[\w-]++=)[^{}\n]*+\})
"""
VERBATIM_MARKS = r"""
    (?P<verbatim><!--|<(?:pre|PRE|script|SCRIPT|style|STYLE|textarea)(?=[\s>]))
    |(?P<footnote>\[\^[^\[\]\s]++\](?!:)|(?<=\S)\[\^[^\[\]\s]++\])
    |(?P<maths>\$\$(?:[^$\n]|\n(?![ \t]*+\n))++\$\$|\\\((?:(?!\\[()]).){1,300}+\\\))
"""
_ITEM = r"[-*+][ \t]|\d{1,9}[.)][ \t]"
_CUT = rf"(?P<cut>(?:[ \t]*+\n)++(?=[^\s:])|(?=\#{{1,6}}[ ]|{_ITEM}))"
_STARTS_ITEM = re.compile(_ITEM)
_VERBATIM_TAG = re.compile(r"\{[{<%-]+\s*(highlight|comment|mermaid|math|katex|code-block|codeblock)\b(?!.*/[>%]\}\})")
_NOUN_TAG = re.compile(r"\{[{<%-]+\s*(param|ref|relref|glossary_tooltip|var|data|link|icon|octicon|skew|kbd)\b")
_DIRECTIVE = re.compile(r"[ \t]*\{([\w:-]+)\}[ \t]*")
_OPTIONS = re.compile(r"\n[ \t]*---[ \t]*(?:\n.+)+?\n[ \t]*---[ \t]*$|(?:\n[ \t]*:[\w-]+:(?:[ \t].*)?$)*", re.MULTILINE)
_OPEN_ADDRESS = re.compile(r"(?:\]\(|^\[[^\^\]]++\]: +)(?:[^\s(){]|\{[^{}\n]*+\}|\{\{[^{}\n]*+\}\})*+\Z", re.MULTILINE)
_NOT_ASCII = re.compile(r"[^\t\n -~]")


def marks(inline: str, lines: str = "") -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The patterns for what is masked at the start of a line, and anywhere."""
    return (
        re.compile(f"{lines}{_LINE_MARKS}", re.VERBOSE | re.MULTILINE),
        re.compile(rf"(?=[\n\\`{{<$]|\[\^)(?:{inline}|{CODE_SPAN}|\n(?:{_CUT}|(?:[ \t]*+\n)*+))", re.VERBOSE),
    )


@dataclass
class Part:
    """A stretch of Markdown that can be parsed alone, and its masks."""

    draft: Draft
    start: int
    end: int = 0
    masks: list[tuple[int, str]] = field(default_factory=list)
    holes: dict[int, Callable[[], None]] = field(default_factory=dict)
    """For inline masks, by their start: what to write to the draft when the parser gets there."""
    tags: dict[int, tuple[str, int]] = field(default_factory=dict)
    """Inline masks over tags, by their start: the name and the end."""
    admonitions: set[int] = field(default_factory=set)
    """The starts of the list items that stand for admonitions."""
    directives: list[str] = field(default_factory=list)
    """The fences of the open directives that hold prose."""

    def blank(self, start: int, end: int) -> int:
        self.masks.append((start, blank(self.draft.source[start:end])))
        return end

    def hole(self, start: int, end: int, write: Callable[[], None] | None = None) -> int:
        # A link's address can hold a template's tag, but not a control character.
        before = self.draft.source[max(start - 200, self.start) : start]
        in_address = "]" in before and _OPEN_ADDRESS.search(before)
        self.masks.append((start, "x" * (end - start) if in_address else HOLE + FILL * (end - start - 1)))
        self.holes[start] = write or partial(self.draft.hide, start, end)
        return end

    def remove(self, start: int, end: int) -> int:
        """Mask markup that shows nothing. On a line of its own it parts paragraphs."""
        return self.blank(start, end) if self.is_alone(start, end) else self.hole(start, end)

    def comment(self, start: int, end: int) -> int:
        self.draft.switch(start, end)
        return self.remove(start, end)

    def is_alone(self, start: int, end: int) -> bool:
        source = self.draft.source
        before = source[max(start - 200, self.start) : start].rpartition("\n")[2]
        return not before.strip(" \t>") and not source[end : end + 200].partition("\n")[0].strip()

    def masked(self) -> str:
        source, pieces, position = self.draft.source, [], self.start
        for start, mask in [*self.masks, (self.end, "")]:
            pieces += [_NOT_ASCII.sub(_stand_in, source[position:start]), mask]
            position = start + len(mask)
        return "".join(pieces)


@dataclass(frozen=True)
class Dialect:
    patterns: tuple[re.Pattern[str], re.Pattern[str]]
    mask: Callable[[Part, re.Match[str]], int]
    """Masks what a pattern found, and returns where to go on."""
    has_indented_code: bool = True


def scan(draft: Draft, start: int, dialect: Dialect) -> Part:
    """Mask from `start` to the next line that begins a block at the margin."""
    source, part, position = draft.source, Part(draft, start), start
    at_line, anywhere = dialect.patterns
    if start == 0 and (front := _FRONT_MATTER.match(source)):
        closer = draft.find(r"^(?:---|\.\.\.)[ \t]*$" if front[1] else r"^\+\+\+[ \t]*$", front.end())
        if closer:
            part.end = part.blank(0, min(closer.end() + 1, len(source)))
            return part
    found = at_line.match(source, start)
    while found := found or anywhere.search(source, position):
        position = found.end()
        if found.lastgroup == "cut" and not part.directives and _may_cut(part, found):
            break
        if found.lastgroup in ("cut", None):
            found = at_line.match(source, position := found.start() + 1 if found[0][1:].strip() else position)
        else:
            position = position if found.lastgroup == "code" else dialect.mask(part, found)
            found = None
    else:
        position = len(source)
    part.end = position
    return part


def _may_cut(part: Part, cut: re.Match[str]) -> bool:
    """Within a paragraph, a number at the start of a line does not begin a list."""
    source = part.draft.source
    return bool(cut["cut"]) or not source[cut.end()].isdigit() or bool(_STARTS_ITEM.match(source, part.start))


def mask(part: Part, found: re.Match[str]) -> int:
    draft, (start, end) = part.draft, found.span()
    match found.lastgroup:
        case "fence":
            return _fence(part, found, "ticks", "info")
        case "colons":
            return _colons(part, found)
        case "admonition":
            return _admonition(part, found)
        case "remark":
            draft.switch(start if found[0][0] == "%" else start + found[0].index(":"), end)
            return part.blank(start, end)
        case "target" | "container":
            return part.blank(start, end)
        case "definition":
            part.masks.append((end - 1, ":"))
            return end
        case "columns":
            header = [(start, found.end("header") - 1)] if found["header"] else []
            return part.blank(start, read_columns(draft, start + len(found["header"] or ""), _read_cell, header))
        case "grid":
            return part.blank(start, read_grid(draft, start, _read_cell))
        case "role":
            return part.hole(
                start, end, partial(sphinx.role, draft, found["role_name"], start, *found.span("role_text"), end)
            )
        case "template":
            return _template(part, found)
        case "variable" if not found[0].startswith("{{#"):
            return part.hole(start, end, partial(draft.atom, start, start + 2, end - 2, end))
        case "maths" if not (found[0][0] == "$" and part.is_alone(start, end)):
            return part.hole(start, end, partial(draft.atom, start, start + 2, end - 2, end))
        case "verbatim":
            return _verbatim(part, found)
    return part.remove(start, end)


def _read_cell(draft: Draft, start: int) -> int:
    from plainsense.markup.markdown import read_dialect

    return read_dialect(draft, start, replace(MARKDOWN, has_indented_code=False))


def _fence(part: Part, found: re.Match[str], mark: str, info: str) -> int:
    source, ticks, start = part.draft.source, found[mark], found.start(mark)
    if part.directives and not found[info].strip() and ticks.startswith(part.directives[-1]):
        part.directives.pop()
        return part.blank(start, found.end())
    directive = _DIRECTIVE.match(source, found.start(info), found.end())
    if directive and (directive[1] in sphinx.PROSE_DIRECTIVES or ":" in directive[1]):
        part.directives.append(ticks)
        return _directive_head(part, start, directive, found.end())
    indent = start - found.start()
    closer = rf"\n[ \t]{{0,{indent + 3}}}{ticks[0]}{{{len(ticks)},}}[ \t]*$"
    if indent and source.startswith(("\n ", "\n\t"), found.end()):
        closer += r"|(?=\n[^\s`~])"  # The list item that holds it has ended.
    closed = part.draft.find(closer, found.end()) if indent else re.compile(closer, re.M).search(source, found.end())
    if closed and directive and directive[1] == "eval-rst":
        from plainsense.markup import rst

        read_lines(part.draft, lines_of(source, found.end(), closed.start()), rst.read_part)
    return part.blank(start, closed.end() if closed else len(source))


def _directive_head(part: Part, start: int, directive: re.Match[str], line_end: int) -> int:
    """Leave a directive's argument if it is prose, and mask its options."""
    argument = directive.end() if sphinx.PROSE_DIRECTIVES.get(directive[1]) else line_end
    part.masks.append((start, "#".ljust(argument - start)))
    options = _OPTIONS.match(part.draft.source, line_end)
    if not options or not options[0]:
        return argument
    return part.blank(line_end, options.end())


def _colons(part: Part, found: re.Match[str]) -> int:
    """MyST's colon fences, Pandoc's divs and the admonitions of Docusaurus, Starlight and VitePress."""
    source, start = part.draft.source, found.end() - len(found[0].lstrip())
    if directive := _DIRECTIVE.match(source, found.start("label"), found.end()):
        if directive[1] in sphinx.VERBATIM_DIRECTIVES and (closer := part.draft.find(r"^[ \t]*:::+", found.end())):
            return part.blank(start, closer.end())
        if directive[1] in sphinx.PROSE_DIRECTIVES:
            return _directive_head(part, start, directive, found.end())
    title = re.match(r"\s*[\w-]+(?:\[(.*)\]|[ ]+([^{:\s][^{]*))", found["label"])
    if not title or not title.lastindex:
        return part.blank(start, found.end())
    title_start, title_end = (found.start("label") + edge for edge in title.span(title.lastindex))
    part.masks.append((start, "#".ljust(title_start - start)))
    return part.blank(title_end, found.end())


def _admonition(part: Part, found: re.Match[str]) -> int:
    """A list item whose content is set in by four has the same shape, and a heading in it takes the title."""
    start = found.start("bangs")
    title_start, title_end = found.span("title") if found["title"] else (found.end(), found.end())
    if title_start - start < 5 + bool(found["title"]):
        part.masks.append((start, "-   #".ljust(found.end() - start)[: found.end() - start]))
    else:
        part.masks.append((start, "-   #".ljust(title_start - start)))
        part.blank(title_end, found.end())
    part.admonitions.update((found.start(), start))
    return found.end()


def _template(part: Part, found: re.Match[str]) -> int:
    """Hugo's shortcodes and Liquid's tags."""
    start, end = found.span()
    if verbatim := _VERBATIM_TAG.match(found[0]):
        closer = part.draft.find(rf"\{{[{{<%-]+\s*(?:/|end)\s*{verbatim[1]}\s*[->%}}]+", end)
        if closer and verbatim[1] == "comment":
            part.draft.switch(end, closer.start())
        end = closer.end() if closer else end
    elif noun := _NOUN_TAG.match(found[0]):
        return part.hole(start, end, partial(part.draft.named_atom, noun[1], start, end))
    return part.remove(start, end)


def _verbatim(part: Part, found: re.Match[str]) -> int:
    """Comments and raw elements, which run on over blank lines."""
    start, is_comment = found.start(), found[0] == "<!--"
    closer = part.draft.find("-->" if is_comment else rf"(?i)</{found[0][1:]}\s*>", found.end())
    if not closer:
        return part.hole(start, found.end()) if is_comment else found.end()
    return (part.comment if is_comment else part.remove)(start, closer.end())


def _stand_in(found: re.Match[str]) -> str:
    """An ASCII character that has the same effect on emphasis."""
    character = found[0]
    return " " if character.isspace() else "x" if character.isalnum() else ","


MARKDOWN = Dialect(marks(f"{_INLINE_MARKS}|{VERBATIM_MARKS}"), mask)
