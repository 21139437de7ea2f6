"""AsciiDoc's blocks. A part is one block with the attributes and the title above it."""

import re
from collections.abc import Iterator

from plainsense.markup.asciidoc_inline import write_inline
from plainsense.markup.draft import Draft
from plainsense.markup.gathering import lines_of, read_lines, trimmed
from plainsense.markup.ignoring import NEXT_LINE, Insertion, Place
from plainsense.markup.prose import Kind

_LINE = re.compile(
    r"""(?P<delimiter>(?P<marks>-{4,}+|\.{4,}+|\+{4,}+|/{4,}+|={4,}+|\*{4,}+|_{4,}+|~{4,}+|--|[|,:!]={3,}+)[ \t]*+$
        |```.*+)
    |(?P<comment>//.*+)
    |(?P<condition>(?:ifn?def|ifeval|endif)::[^\s\[]*+\[.*+)
    |(?P<attributes>\[(?:\[[^\[\]\n]*+\]|(?:"[^"\n]*+"|[^\[\]\n])*+)\][ \t]*+$)
    |(?P<nothing>:!?\w[\w-]*+!?:(?=\s|\Z)(?:.*[\\][ \t]*+\n)*+.*+|\w[\w-]*+::[^\s\[]*+\[.*\][ \t]*+$
        |(?:\+|'{3,}+|<{3,}+|---|\*\*\*)[ \t]*+$)
    |(?P<heading>(?:={1,6}|\#{1,6})[ \t]++(?=\S))
    |(?P<title>\.(?=[^\s.]))
    |(?P<item>[ \t]*+(?:-|\*{1,9}+|\.{1,9}+|•|\d{1,9}+\.|[a-zA-Z]\.|[ivxIVX]{1,5}+\)|<(?:\d++|\.)>)[ \t]++(?=\S)
        (?:\[[ x*]\][ ]++)?)
    |(?P<admonition>(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):[ \t]++)
    |(?P<described>[ \t]*+(?P<term>(?:[^\n:;`]|`[^`\n]*+`|:(?!:)|;(?!;))++)(?::{2,4}+|;;)(?=\s|\Z))""",
    re.VERBOSE | re.MULTILINE,
)
_BLANK_LINES = re.compile(r"(?:[^\S\n]*+(?:\n|\Z))*+")
_TO_BLANK_LINE = re.compile(r".*+(?:\n(?![-=*_|]{2,}+=*+[ \t]*+$|\+[ \t]*+$)[^\S\n]*+\S.*+)*+", re.MULTILINE)
_NEXT_LINE = re.compile(r"\n[^\S\n]*+\S.*+")
_UNDERLINE = re.compile(r"\n(=++|-++|~++|\^++|\+++)[ \t]*+$", re.MULTILINE)
_TRAILING_MARKS = re.compile(r"(?<=\S)[ \t]++=++[ \t]*+$|$", re.MULTILINE)
_VERBATIM_STYLE = re.compile(
    r"\[(?:source|listing|literal|pass|comment|stem|latexmath|asciimath|plantuml|ditaa|graphviz|mermaid|wavedrom|,)"
    r"(?![\w=-])"
)
_PROSE_STYLE = re.compile(r"\[(?:normal|quote|verse|example|sidebar|NOTE|TIP|IMPORTANT|WARNING|CAUTION)\b")
_CELL_SPECIFIER = r"(?<!\S)(?:\d*+(?:\.\d++)?[*+])?[<^>]?(?:\.[<^>])?[adehlmsv]?"
_SEPARATORS = {
    **{mark: re.compile(rf"(?P<comment>^//.*+)|(?:{_CELL_SPECIFIER})?(?<!\\)[{mark}]", re.MULTILINE) for mark in "|!"},
    **{mark: re.compile(rf'(?P<comment>(?<![^\n{mark}])[ ]*+"[^"]*+")|[{mark}\n]') for mark in ",:"},
}
_ENDS_ANY_PARAGRAPH = ("delimiter", "attributes", "nothing")


def read_part(draft: Draft, start: int) -> int:
    source, style = draft.source, ""
    is_first = start == 0
    start = draft.match_end(_BLANK_LINES, start)
    while (line := _LINE.match(source, start)) and line.lastgroup in ("attributes", "title", "comment"):
        if line.lastgroup == "attributes":
            style += line[0]
        elif line.lastgroup == "comment":
            draft.switch(*line.span())
        else:
            _write(draft, line.end(), draft.line_end(start), "heading")
        start = draft.match_end(_BLANK_LINES, draft.line_end(start))
    end = _block(draft, start, line, style)
    if is_first and source.startswith("= ", start):  # The author and the revision follow the document's title.
        for _ in range(2):
            if (following := _NEXT_LINE.match(source, end)) and not _LINE.match(source, end + 1):
                end = end if following[0].rstrip().endswith(".") else following.end()
    return min(end + 1, len(source))


def ignore_comments(place: Place) -> Iterator[Insertion]:
    yield place.line_start, f"// {NEXT_LINE}\n"


def _block(draft: Draft, start: int, line: re.Match[str] | None, style: str) -> int:
    """Read the block that begins with this line, and return the end of its last line."""
    source, end = draft.source, draft.line_end(start)
    match line and line.lastgroup:
        case "delimiter" if line:
            return _delimited(draft, line, style)
        case "condition" | "nothing" if line:
            return line.end()
        case "heading" if line:
            marks = _TRAILING_MARKS.search(source, line.end(), end)
            _write(draft, line.end(), marks.start() if marks else end, "heading")
            return end
    if _VERBATIM_STYLE.search(style):
        return draft.match_end(_TO_BLANK_LINE, start)
    if line and line["term"]:
        _write(draft, *line.span("term"), "heading")
    if line:
        return _paragraph(draft, line.end(), "paragraph" if line["admonition"] else "item")
    if source.startswith((" ", "\t"), start) and not _PROSE_STYLE.search(style):
        return draft.match_end(_TO_BLANK_LINE, start)
    underline = _UNDERLINE.match(source, end)
    if underline and abs(len(underline[1]) - len(source[start:end].rstrip())) < 2:
        _write(draft, start, end, "heading", fixed_width=True)
        return underline.end()
    return _paragraph(draft, start, "paragraph")


def _paragraph(draft: Draft, start: int, kind: Kind) -> int:
    source, end = draft.source, draft.line_end(start)
    while following := _NEXT_LINE.match(source, end):
        line = _LINE.match(source, end + 1)
        if line and line.lastgroup in _ENDS_ANY_PARAGRAPH:
            break
        # A list needs a blank line after a paragraph, but that is often left out after a colon.
        is_listed = line and line.lastgroup in ("item", "described")
        if is_listed and (kind == "item" or source[max(start, end - 3) : end].rstrip().endswith(":")):
            break
        end = following.end()
    _write(draft, start, end, kind)
    return end


def _write(draft: Draft, start: int, end: int, kind: Kind, *, fixed_width: bool = False) -> None:
    write_inline(draft, start, end)
    draft.finish(kind, fixed_width=fixed_width)


def _delimited(draft: Draft, line: re.Match[str], style: str) -> int:
    """Pass over a verbatim block or read a table. The delimiters of other blocks only part paragraphs."""
    marks = line["marks"] or "```"
    is_table = marks[0] in _SEPARATORS
    is_verbatim = (marks[0] in "-.+/`" and marks != "--") or _VERBATIM_STYLE.search(style)
    if not is_table and not is_verbatim:
        return line.end()
    closer = draft.find(rf"\n{re.escape(marks)}[ \t]*$", line.end())
    inner_end, end = closer.span() if closer else (draft.match_end(_TO_BLANK_LINE, line.start()),) * 2
    if is_table:
        _table(draft, line.end(), inner_end, "," if re.search(r'format="?csv', style) else marks[0])
    elif marks[0] == "/":
        draft.switch(line.start(), end)
    return end


def _table(draft: Draft, start: int, end: int, mark: str) -> None:
    specifier = ""
    for separator in _SEPARATORS[mark].finditer(draft.source, start, end):
        if not separator["comment"]:
            if not specifier.endswith(("l|", "m|")):
                _cell(draft, start, separator.start())
            start, specifier = separator.end(), separator[0]
    if not specifier.endswith(("l|", "m|")):
        _cell(draft, start, end)


def _cell(draft: Draft, start: int, end: int) -> None:
    source = draft.source
    start, end = trimmed(source, start, end)
    if source.find("\n", start, end) >= 0 or source.startswith("//", start, end):
        read_lines(draft, [trimmed(source, *line) for line in lines_of(source, start, end)], read_part, "cell")
    elif start < end:
        is_quoted = end - start > 1 and source[start] == source[end - 1] == '"'
        _write(draft, start + is_quoted, end - is_quoted, "cell")
