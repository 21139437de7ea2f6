"""reStructuredText, with Sphinx's roles and directives.

A part is one paragraph, table or piece of explicit markup, at whatever indent, so nesting costs nothing.
"""

import re
from collections.abc import Iterator

from plainsense.markup import sphinx
from plainsense.markup.draft import Draft
from plainsense.markup.gathering import lines_of, read_lines, trimmed
from plainsense.markup.grids import read_columns, read_grid
from plainsense.markup.ignoring import NEXT_PARAGRAPH, Insertion, Place
from plainsense.markup.prose import Kind

_BULLET = r"(?:[-*+•‣⁃]|(?:\d{1,9}|\#|[A-Za-z]|[ivx]{2,5})[.)]|\((?:\d{1,9}|\#|[A-Za-z]|[ivx]{2,5})\))(?:[ \t]++|$)"
_FIELD = r":(?P<field>[^:\s`][^:\n`]*+(?::[^:\s`]++)*+):(?:[ \t]++|$)"
_OPTION = r"(?:--?|/)\w[\w-]*+(?:[ =][\w<>|-]++)?(?:,[ ](?:--?|/)\w[\w-]*+(?:[ =][\w<>|-]++)?)*+[ ]{2,}+(?=\S)"
_ADORNMENT = r"(?P<adornment>(?P<ornament>[!-/:-@\[-`{-~])(?P=ornament){2,}+[ \t]*+$|(?:==|--)[ \t]*+$)"
_MARKER = re.compile(
    rf"""(?P<bullet>{_BULLET})|(?P<fielded>{_FIELD})|(?P<option>{_OPTION})|(?P<line>\|(?:[ \t]++|$))
    |(?P<footnote>\.\.[ \t]++\[[^\]\s]++\](?:[ \t]++|$))
    |(?P<directive>\.\.[ \t]++(?P<name>\w[\w.+-]*+(?::[\w.+-]++)*+)[ ]?::(?:[ \t]++|$))
    |(?P<comment>\.\.(?=\s|\Z)|__[ ])|(?P<doctest>>>>(?=\s))
    |(?P<grid>\+[-=]{{2}}[-=+]*+[ \t]*+$)|(?P<columns>=++(?:[ ]++=++)++[ \t]*+$)|{_ADORNMENT}""",
    re.VERBOSE | re.MULTILINE,
)
_LINE = re.compile(r"(?:[^\S\n]*+\n)*+(?P<indent>[^\S\n]*+)(?P<text>.*+)")
_NEXT_LINE = re.compile(r"\n(?P<indent>[^\S\n]*+)(?P<text>\S.*+)")
_TO_BLANK_LINE = re.compile(r".*+(?:\n[^\S\n]*+\S.*+)*+")
_ARGUMENT = re.compile(r"(?:.*[\\,(][ \t]*+\n(?=[ \t]++\S))*+.*+")
_VERSION = re.compile(r"\S*+[ \t]*+")
_CSV_CELL = re.compile(r'\s*+(?:"((?:[^"]|"")*+)"|([^,\n]++))')
_FIELDS_WITHOUT_PROSE = frozenset({"type", "rtype", "vartype", "meta", "tocdepth", "orphan", "nosearch", "template"})

_OPENS, _CLOSES = r"(?<![\w*`|\\])", r"(?![\w*`])"
_ROLE = r"[A-Za-z][\w.+-]{0,40}+(?::[\w.+-]{1,40}+){0,3}+"
_INLINE = re.compile(
    rf"""(?=[\\`*:|\[_])(?:\\(?P<escaped>.)
    |{_OPENS}(?:``(?P<literal>(?:[^`]|`(?!`)|`(?=``))++)``
        |(?::(?P<role>{_ROLE}):|(?P<target>_))?`(?P<interpreted>[^\s`][^`]*+)`(?:(?P<link>__?)|:(?P<suffix>{_ROLE}):)?
        |(?P<stars>\*\*?)(?P<stressed>[^\s*](?:\\.|[^*])*+)(?<!\s)(?P=stars){_CLOSES}
        |\|(?P<substitution>[^\s|][^|]*+)(?<!\s)\|_{{0,2}}{_CLOSES}
        |\[(?P<note>[\w\#*.-]++)\]_)
    |(?<=[^\W_])(?P<reference>__?)(?![\w*`(=]))""",
    re.VERBOSE | re.DOTALL,
)
_ADDRESS = re.compile(r"(?:^|(?<=\S)\s++)<[^<>]*+>$")
_LAST_WORD = re.compile(r"(?<![\w./=-])[^\W_][\w.-]*+$")


def read_part(draft: Draft, start: int) -> int:
    line = _LINE.match(draft.source, start)
    if not line or not line["text"]:
        return len(draft.source)
    end = _construct(draft, line.start("indent"), line.start("text"))
    return min(draft.line_end(end) + 1, len(draft.source))


def ignore_comments(place: Place) -> Iterator[Insertion]:
    """A comment cannot stand inside a paragraph, so it switches off the whole of the next one."""
    block, before = place.block, place.before_block
    if block.kind == "cell" and block.has_fixed_width:
        return
    comment = f".. {NEXT_PARAGRAPH}\n\n"
    if re.fullmatch(rf"\s*(?:{_BULLET})+", before):  # Between two items it would split the list.
        yield block.start, comment + re.sub(r"\S", " ", before)
        return
    start = block.start - len(before)
    above = re.search(r"^[ \t]*([^\w\s])\1{2,}[ \t]*\r?\n\Z", place.source[max(start - 300, 0) : start], re.MULTILINE)
    if block.kind == "heading" and above:
        start -= len(above[0])
    yield start, before[: len(before) - len(before.lstrip())] + comment


def _construct(draft: Draft, line_start: int, start: int) -> int:
    """Read what begins at `start`, and return an offset on its last line."""
    source = draft.source
    kind: Kind = "paragraph"
    margin = None  # Once a marker is met, the lines that are set in further than this belong to it.
    while marker := _MARKER.match(source, start):
        column = _width(source[line_start:start])
        match marker.lastgroup:
            case "comment":
                return _comment(draft, marker, column, kind)
            case "doctest":
                return draft.match_end(_TO_BLANK_LINE, start)
            case "grid":
                return read_grid(draft, line_start if margin is None else start, read_part)
            case "columns":
                return read_columns(draft, line_start, read_part)
            case "adornment":
                return start
            case "directive":
                return _directive(draft, marker, line_start, column)
            case "fielded" if marker["field"].split()[0] in _FIELDS_WITHOUT_PROSE:
                return _indented_end(draft, start, column)
            case "bullet" if kind == "item" and source[start] == "-":  # A list-table's row.
                kind = "cell"
            case "bullet" | "fielded" | "option":
                kind = "item"
        margin, start = column, marker.end()
        if marker.lastgroup != "bullet":
            break
    return _paragraph(draft, line_start, start, kind, margin)


def _comment(draft: Draft, marker: re.Match[str], column: int, kind: Kind) -> int:
    source, end = draft.source, draft.line_end(marker.start())
    if source[marker.end() : end].strip() or _NEXT_LINE.match(source, end):  # An empty one takes nothing with it.
        end = _indented_end(draft, end, column)
        draft.switch(marker.start(), end)
    line = _LINE.match(source, end)
    if (
        kind != "paragraph"
        and line
        and _width(line["indent"]) == column
        and not _MARKER.match(source, line.start("text"))
    ):
        return _paragraph(draft, line.start("indent"), line.start("text"), kind, column - 1)  # The item's own text.
    return end


def _paragraph(draft: Draft, line_start: int, start: int, kind: Kind, margin: int | None) -> int:
    source, end = draft.source, draft.line_end(start)
    column = _width(source[line_start:start])
    first_end = end
    while line := _NEXT_LINE.match(source, end):
        indent, marker = _width(line["indent"]), _MARKER.match(source, line.start("text"))
        marked = marker.lastgroup if marker else None
        if marked == "adornment" and end == first_end and margin is None:
            _inline(draft, start, end)
            draft.finish("heading", fixed_width=True)
            return line.end()
        if indent != column if margin is None else indent <= margin:
            if margin is None and indent > column and end == first_end and not source[start:end].rstrip().endswith(":"):
                kind = "heading"  # A definition's term.
            break
        if marked and not _is_wrapped(marked, source[start:end] if marked == "bullet" and end - start < 9999 else ""):
            break
        end, column = line.end(), indent
    start, text_end = trimmed(source, start, end)
    is_literal = source.endswith("::", start, text_end)
    if is_literal:
        text_end -= 2 if text_end - start == 2 or source[text_end - 3].isspace() else 1
    _inline(draft, start, text_end)
    draft.finish(kind)
    return _literal_end(draft, end, column, margin) if is_literal else end


def _is_wrapped(marked: str, before: str) -> bool:
    """Whether a line that looks marked is the paragraph's own. A list needs a blank line, but it is often left out."""
    return marked == "option" or (marked == "bullet" and not before.rstrip().endswith(":") and bool(before.strip()))


def _literal_end(draft: Draft, end: int, column: int, margin: int | None) -> int:
    first = _LINE.match(draft.source, end)
    if not first or not first["text"]:
        return end
    indent = _width(first["indent"])
    if indent == column and first["text"][0] in ">$%#":
        return draft.match_end(_TO_BLANK_LINE, first.start("text"))
    return _indented_end(draft, end, indent - 1 if margin is not None and margin + 3 < indent <= column else column)


def _directive(draft: Draft, marker: re.Match[str], line_start: int, column: int) -> int:
    source, name, start = draft.source, marker["name"].lower(), marker.end()
    kind = sphinx.PROSE_DIRECTIVES.get(name)
    if name in sphinx.VERSION_DIRECTIVES:
        return _paragraph(draft, line_start, draft.match_end(_VERSION, start), "paragraph", column)
    if name == "csv-table":
        kind = "heading"
    head_end = _paragraph(draft, line_start, start, kind, column) if kind else draft.match_end(_ARGUMENT, start)
    end = _options(draft, head_end, column)
    if name == "csv-table":
        body, end = end, _indented_end(draft, end, column)
        for cell in _CSV_CELL.finditer(source, body, end):
            lines = [trimmed(source, *line) for line in lines_of(source, *cell.span(cell.lastindex or 0))]
            read_lines(draft, lines, read_part, "cell")
    return _indented_end(draft, end, column) if name in sphinx.VERBATIM_DIRECTIVES else end


def _options(draft: Draft, end: int, column: int) -> int:
    """Pass over a directive's options, of which only a caption is prose."""
    while (line := _NEXT_LINE.match(draft.source, end)) and (indent := _width(line["indent"])) > column:
        option = _MARKER.match(draft.source, line.start("text"))
        if not option or not option["field"]:
            break
        end = line.end()
        while (more := _NEXT_LINE.match(draft.source, end)) and _width(more["indent"]) > indent:
            end = more.end()
        if option["field"] == "caption":
            _inline(draft, option.end(), end)
            draft.finish("heading")
    return end


def _indented_end(draft: Draft, start: int, column: int) -> int:
    """The end of the lines after this one that are set in further than `column`."""
    end = draft.line_end(start)
    while (line := _LINE.match(draft.source, end)) and line["text"] and _width(line["indent"]) > column:
        end = line.end()
    return end


def _width(text: str) -> int:
    return len(text.expandtabs())


def _inline(draft: Draft, start: int, end: int) -> None:
    for found in _INLINE.finditer(draft.source, start, end):
        draft.text(start, found.start())
        if found["reference"]:
            word = _LAST_WORD.search(draft.source, max(start, found.start() - 80), found.start())
            draft.inline(word.start(), word.start(), *found.span()) if word else draft.text(*found.span())
        else:
            _markup(draft, found)
        start = found.end()
    draft.text(start, end)


def _markup(draft: Draft, found: re.Match[str]) -> None:
    start, end = found.span()
    if found["escaped"]:
        draft.hide(start, end) if found["escaped"].isspace() else draft.put(found["escaped"], start, end)
    elif found["literal"] or found["substitution"]:
        draft.atom(start, *found.span("literal" if found["literal"] else "substitution"), end)
    elif found["stressed"]:
        _inline(draft, *found.span("stressed"))
        draft.inline(start, *found.span("stressed"), end)
    elif found["note"]:
        draft.citation(start, end) if found["note"][0].isalpha() else draft.hide(start, end)
    elif found["link"] or found["target"]:
        address = _ADDRESS.search(found["interpreted"])
        inner_start, inner_end = found.span("interpreted")
        if address and not address.start():
            draft.atom(start, inner_start + 1, inner_end - 1, end)
        else:
            inner_end = inner_start + address.start() if address else inner_end
            draft.text(inner_start, inner_end)
            draft.inline(start, inner_start, inner_end, end)
    else:
        sphinx.role(draft, found["role"] or found["suffix"] or "code", start, *found.span("interpreted"), end)
