"""MDX: Markdown with imports, JSX and expressions, which are masked before the Markdown is parsed."""

import re
from collections.abc import Iterator
from functools import partial

from plainsense.markup import markdown, markdown_dialects
from plainsense.markup.braces import braced
from plainsense.markup.draft import Draft
from plainsense.markup.ignoring import Insertion, Place
from plainsense.markup.markdown_dialects import VERBATIM_MARKS, Dialect, Part, marks

_MODULE = r"""(?P<module>import[ ]*+(?:[{*"']|[\w$]++(?:,[ ]*+[{*]|[ ]++from[ ]*+["'])|type[ ]+\{)
    |export[ ]++(?:[{*]|(?:const|let|var|default|function|class|async)\b))|"""
_JSX = r"""|(?P<anchor>\{\#[\w-]++\})|(?P<expression>\{)
    |(?P<tag></?(?P<name>[A-Za-z][\w.-]*+(?=[\s/>])|(?=>)))"""
_SCRIPT = re.compile(
    r"""[{}]|"(?:[^"\\\n]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'|(?<!`)`(?:[^`\\]|\\[\s\S])++`(?!`)"""
    r"|/\*(?:[^*/]|\*(?!/)|/(?!\*))*+\*/"
)
_IN_TAG = re.compile(r"""(?:"(?:[^"\n]|\n(?![ \t]*+\n))*+"|'[^'\n]*+'|[\w \t=:./$-]|\n(?![ \t]*+[\n#*+\d-]))*+""")
_IN_MODULE = re.compile(r"(?:[^{\n]|\n(?![ \t]*+\n)|\n(?=\s*+[\])]|\s*\n[ \t]+\S))*+")
_COMMENT = re.compile(r"\{\s*+/\*.*\*/\s*+\}", re.DOTALL)
_SPACE = re.compile(r"""\{(["']) \1\}""")
_AFTER_BLOCK = re.compile(r"(?:^|[\n>])[ \t]*\n[ \t]*$|^\s*$")


def read_part(draft: Draft, start: int) -> int:
    return markdown.read_dialect(draft, start, _MDX)


def ignore_comments(place: Place) -> Iterator[Insertion]:
    return markdown.ignore_comments(place, "{{/* {} */}}")


def _mask(part: Part, found: re.Match[str]) -> int:
    match found.lastgroup:
        case "module":
            return _module(part, found)
        case "expression":
            return _expression(part, found.start())
        case "tag":
            return _tag(part, found)
    return markdown_dialects.mask(part, found)


def _skip_script(draft: Draft, position: int, plain: re.Pattern[str]) -> int:
    """Pass over what `plain` matches, and over anything between braces."""
    while True:
        position = draft.match_end(plain, position)
        group = draft.source.startswith("{", position) and braced(draft, position, len(draft.source), _SCRIPT)
        if not group:
            return position
        position = group[3]


def _module(part: Part, found: re.Match[str]) -> int:
    before = part.draft.source[max(found.start() - 200, part.start) : found.start()]
    if before[:-1].rpartition("\n")[2].strip():  # A wrapped sentence can start a line with these words too.
        return found.start() + 1
    return part.blank(found.start(), _skip_script(part.draft, found.start(), _IN_MODULE))


def _expression(part: Part, start: int) -> int:
    draft = part.draft
    group = braced(draft, start, len(draft.source), _SCRIPT)
    if not group:
        return part.hole(start, start + 1)
    end = group[3]
    if _COMMENT.fullmatch(draft.source, start, end):
        return part.comment(start, end)
    if _SPACE.fullmatch(draft.source, start, end):
        return part.hole(start, end, partial(draft.space, start, end))
    if part.is_alone(start, end) and _starts_block(part, start):
        return part.blank(start, end)
    return part.hole(start, end, partial(draft.atom, *group))


def _tag(part: Part, found: re.Match[str]) -> int:
    draft, start, name = part.draft, found.start(), found["name"]
    end = _skip_script(draft, found.end(), _IN_TAG)
    if not draft.source.startswith(">", end):
        draft.searched_to_end = True
        return part.hole(start, found.end())
    end += 1
    if part.is_alone(start, end):
        return part.blank(start, end)
    if not name[:1].islower():
        if draft.source[end - 2] == "/" and name:
            return part.hole(start, end, partial(draft.named_atom, name, start, end))
        name = _component(part, name, start, end)
    part.tags.setdefault(start, (name, end))
    return part.hole(start, end)


def _component(part: Part, name: str, start: int, end: int) -> str:
    """The HTML element that a component acts as: a block if it fills a line, and otherwise a span."""
    closer = f"</{name}>"
    if _starts_block(part, start):
        line = part.draft.source[end : part.draft.line_end(end)].rstrip()
        if line.endswith(closer) and line.count(closer) == 1:
            part.tags[end + len(line) - len(closer)] = "section", end + len(line)
            return "section"
    return f"component-{name}"


def _starts_block(part: Part, start: int) -> bool:
    return bool(_AFTER_BLOCK.search(part.draft.source[max(start - 80, part.start) : start]))


_MDX = Dialect(marks(VERBATIM_MARKS + _JSX, _MODULE), _mask, has_indented_code=False)
