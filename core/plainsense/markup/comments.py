"""Comments and docstrings in source code, which Pygments finds.

Comments are read as Markdown with Javadoc's tags, and Python's docstrings as reStructuredText.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import Any

from pygments.lexers import find_lexer_class_by_name, find_lexer_class_for_filename, get_lexer_by_name
from pygments.token import Comment, Error, String
from pygments.util import ClassNotFound

from plainsense.markup import markdown, markdown_dialects, rst
from plainsense.markup.draft import SWITCH, Draft, match_end
from plainsense.markup.formats import Format
from plainsense.markup.gathering import dedented, lines_of, read_lines, trimmed
from plainsense.markup.ignoring import NEXT_LINE, NEXT_PARAGRAPH, Insertion, Place
from plainsense.markup.markdown_dialects import VERBATIM_MARKS, Dialect, Part, marks
from plainsense.markup.prose import Span

_LANGUAGE_IDS = {"shellscript": "bash", "javascriptreact": "jsx", "typescriptreact": "tsx", "objective-cpp": "objc++"}
_NOT_CODE = frozenset({"text", "markdown", "restructuredtext", "tex", "html", "xml"})
# Their lexers can start afresh between two definitions. Any other language is lexed whole after each edit.
_RESTARTABLE = frozenset({"python", "c", "cpp", "csharp", "java", "javascript", "typescript", "go", "rust", "kotlin"})
_PART_SIZE = 2000
_BETWEEN_DEFINITIONS = re.compile(r"[;}][ \t]*+\n(?:[ \t]*+\n)++|\n[ \t]*+\n(?=[ \t]*+(?:def |class |async def |@))")
_PROBE = "x\n"

_OPENER = re.compile(r"""\s*+(?:[rRuU]?(?:\"\"\"|''')|<!--|--\[\[|=begin|\{-\|?|\(\*+|<\#|\#=|/\*+[!<]?)""")
_CLOSER = re.compile(r"""(?:\"\"\"|'''|-->|\]\]|=end|-\}|\*\)|\#>|=\#|\*/)\s*+\Z""")
_LINE_MARK = re.compile(r"""[ \t]*+(?://++[!<]?|\#++[:']?|--++[ ]?[|^]?|;++|%++|!++|'++|"|(?i:rem)\b)?""")
_STAR = re.compile(r"[ \t]*+\*++(?=\s|$)|")
_NOT_PROSE = re.compile(
    r"""(?:[-=*\#/~_+ ]{4,}|(?:!/|noqa|nolint|NOLINT|NOSONAR|SPDX-|-\*-|eslint|prettier-|@ts-|clang-format
        |shellcheck[ ]|(?:type|pragma|pylint|pyright|mypy|ruff|fmt|isort|go|vim|rubocop|coding):|\+build).*
    |\#[ ]*+(?:include|define|if|endif).*|[\w.\[\]]++[ ][-+|]?=[ ].*|[\w.]++\(.*[,(){]|.*(?:\);|[ )]\{)
    |[})\]][\w ;,{)]*+
    |(?:return|break|continue)\b.*;|(?:def|class|if|elif|for|while)[ ].*[\])=].*:|(?:from[ ]\S++[ ])?import[ ]\S++)""",
    re.VERBOSE,
)
_TAG = re.compile(
    r"""[@\\](?:(?:t?param|arg|throws?|exception|property|retval|template)(?:\[[\w, ]++\])?[ ]++(?:\{.*?\}[ ]++)?\S++
        |(?:returns?|brief|details|note|warning|deprecated|remarks?|summary|description|todo)\b(?:[ ]\{.*?\})?
        |(?P<bare>[a-z]++\b.*))(?:[ ]++-)?[ ]*+
    |(?:TODO|FIXME|XXX|NOTE)(?:\(.*?\))?:[ ]*+""",
    re.VERBOSE,
)
_ROLE = re.compile(r":\w++:`")
_ENTRY = re.compile(r"\*{0,2}+[\w.]++(?:[ ]\(.*?\))?:[ ]++(?=\S)")
_INLINE_TAGS = r"""|(?P<javadoc>\{@\w++[ \n]*+(?P<content>[^{}]*+)\})
    |(?P<reference><(?:see|paramref|typeparamref)[ ]\w++="(?P<target>[^"\n]*+)"[ ]*+/>|<c>(?P<c>[^<]*+)</c>)
    |(?P<section></?(?:summary|remarks|param|typeparam|returns|exception|value|para)\b[^<>]*+>)"""


@lru_cache(maxsize=256)
def source_format(file_name: str, language_id: str) -> Format | None:
    """The format for comments in a programming language that Pygments knows by this file name or id."""
    try:
        lexer: Any = find_lexer_class_for_filename(file_name) if file_name else None
        lexer = lexer or find_lexer_class_by_name(_LANGUAGE_IDS.get(language_id, language_id))
    except ClassNotFound:
        return None
    return Format(lexer.aliases[0], "comments") if lexer.aliases and lexer.aliases[0] not in _NOT_CODE else None


def read_part(draft: Draft, start: int) -> int:
    end, comments = _lex_part(draft, start)
    for lines, is_docstring in _paragraphs(draft.source, comments):
        reader = rst.read_part if is_docstring else _read_comment
        read_lines(draft, list(_prose_lines(draft, lines, is_docstring)), reader)
    return end


def ignore_comments(place: Place) -> Iterator[Insertion]:
    before = place.before_block
    if opener := re.search(r"/\*|<!--|\"\"\"|'''", before):
        form = {"/*": "/* {} */", "<!--": "<!-- {} -->"}.get(opener[0], "# {}")
        indent = before[: len(before) - len(before.lstrip())]
        yield place.block.start - len(before), f"{indent}{form.format(NEXT_PARAGRAPH)}\n"
    elif mark := re.search(r"(?<!\S)(?://+!?|[#;%!*]+|--)(?=\s|$)", before):
        yield place.line_above(f"{mark[0]} {NEXT_LINE}")
    else:
        yield place.line_above(f".. {NEXT_LINE}")


@cache
def _lexer(name: str) -> Any:
    return get_lexer_by_name(name)


def _lex_part(draft: Draft, start: int) -> tuple[int, list[tuple[int, int, bool]]]:
    """Where the part ends, and its comments. A part that would end in a string or a comment is made longer."""
    source, name, size = draft.source, draft.format.name, _PART_SIZE
    while True:
        cut = _BETWEEN_DEFINITIONS.search(source, start + size) if name in _RESTARTABLE else None
        text = source[start : cut.end()] if cut else source[start:]
        end = start + len(text)
        comments, is_open = [], text.rfind("/*") > text.rfind("*/") and name != "python"
        for offset, token, value in _lexer(name).get_tokens_unprocessed(text + (_PROBE if cut else "\n")):
            if (is_docstring := _classify(token)) is not None and offset < len(text):
                comments.append((start + offset, min(start + offset + len(value), end), is_docstring))
            if offset + len(value) > len(text) or token is Error:
                is_open |= token in String or token in Comment or value in ("`", '"')
        if not cut or not is_open:
            return end, comments
        size = 2 * len(text)


@cache
def _classify(token: Any) -> bool | None:
    """True for a docstring, False for a comment, and None for code."""
    if token in String.Doc:
        return True
    is_directive = any(token in kind for kind in (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang))
    return False if token in Comment and not is_directive else None


def _paragraphs(source: str, comments: Iterable[tuple[int, int, bool]]) -> Iterator[tuple[list[Span], bool]]:
    """The lines of each comment without its marks. Line comments that follow each other are one."""
    run: list[Span] = []
    for start, end, is_docstring in _joined(source, comments):
        opener = _OPENER.match(source, start, end)
        between = source[run[-1][1] : start] if run else ""
        if run and (opener or between.strip() or between.count("\n") > 1):
            yield _run(source, run)
            run = []
        start, end = trimmed(source, start, end)
        if not opener:
            run += [(match_end(_LINE_MARK, source, *line), line[1]) for line in lines_of(source, start, end)]
            continue
        closer = _CLOSER.search(source, max(opener.end(), end - 4), end)
        first, *rest = lines_of(source, opener.end(), closer.start() if closer else end)
        is_docstring = is_docstring and opener[0][-1] in "\"'"
        if is_docstring and source[max(start - 80, 0) : start].rstrip().endswith(("(", "[", ",", "=", "\\")):
            continue  # Pygments takes any string that starts a line for a docstring.
        if not is_docstring:
            rest = [(match_end(_STAR, source, *line), line[1]) for line in rest]
        yield [trimmed(source, *first), *dedented(source, rest)], is_docstring
    if run:
        yield _run(source, run)


def _run(source: str, lines: list[Span]) -> tuple[list[Span], bool]:
    """A comment that starts with `#:`, or uses a role, is written for Sphinx as a docstring is."""
    is_for_sphinx = source.endswith("#:", 0, lines[0][0]) or _ROLE.search(source, lines[0][0], lines[-1][1])
    return dedented(source, lines), bool(is_for_sphinx)


def _joined(source: str, comments: Iterable[tuple[int, int, bool]]) -> list[tuple[int, int, bool]]:
    """Some lexers give one comment as several tokens."""
    joined: list[tuple[int, int, bool]] = []
    for start, end, is_docstring in comments:
        if joined and joined[-1][1] == start and _is_unfinished(source, *joined[-1][:2]):
            joined[-1] = joined[-1][0], end, is_docstring
        elif start < end and (not joined or joined[-1][1] <= start):
            joined.append((start, end, is_docstring))
    return joined


def _is_unfinished(source: str, start: int, end: int) -> bool:
    if _OPENER.match(source, start, end):
        return not _CLOSER.search(source, max(start + 2, end - 4), end)
    return source[end - 1] != "\n"


def _prose_lines(draft: Draft, lines: list[Span], is_docstring: bool) -> Iterator[Span]:
    """The lines without code, pragmas and the names of parameters. An empty range parts two paragraphs."""
    source, entry_indent = draft.source, None
    for line_start, line_end in lines:
        start, end = trimmed(source, line_start, line_end)
        indent = start - line_start
        if SWITCH.search(source, start, end) and not any(map(str.isalnum, source[start:end].split("plainsense-")[0])):
            draft.switch(start, end)
            continue
        tag = _TAG.match(source, start, end) or (is_docstring and indent and _ENTRY.match(source, start, end))
        if tag:
            yield start, start
            yield tag.end(), end
            entry_indent = indent
        elif not is_docstring and end - start < 500 and _NOT_PROSE.fullmatch(source, start, end):
            yield start, start
        elif entry_indent is not None and indent > entry_indent:
            yield start, end
        else:
            yield line_start, max(end, line_start)
            entry_indent = None


def _mask(part: Part, found: re.Match[str]) -> int:
    start, end = found.span()
    if found.lastgroup == "section":
        part.tags[start] = "section", end
        return part.hole(start, end)
    if found.lastgroup in ("javadoc", "reference"):
        inner = next(found.span(name) for name in ("content", "target", "c") if found[name] is not None)
        return part.hole(start, end, partial(part.draft.atom, start, *inner, end))
    return markdown_dialects.mask(part, found)


_read_comment = partial(markdown.read_dialect, dialect=Dialect(marks(VERBATIM_MARKS + _INLINE_TAGS), _mask))
