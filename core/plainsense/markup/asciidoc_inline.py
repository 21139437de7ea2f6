"""AsciiDoc's inline markup. Attributes are never expanded: each stands in as a noun."""

import re

from plainsense.markup.draft import Draft
from plainsense.markup.elements import ENTITY, entity

_CHARACTERS = {
    **dict.fromkeys(("empty", "blank", "zwsp", "wj"), ""),
    **dict.fromkeys(("sp", "nbsp"), " "),
    **dict(
        zip(
            "apos quot lsquo rsquo ldquo rdquo deg plus vbar amp lt gt startsb endsb caret asterisk tilde backslash "
            "backtick endash emdash".split(),
            "'\"‘’“”°+|&<>[]^*~\\`–—",
            strict=True,
        )
    ),
}
# No pair may hold another opening mark of its own kind, so a mark that is never closed costs only a short search.
_INLINE = re.compile(
    rf"""(?=[\\\n+`"'\[*_\#^~<({{&$]|[a-z][a-z0-9]{{1,19}}+:)(?:
    \\(?P<escaped>[*_`\#+{{<\[\]^~|(&])
    |\n(?P<comment>//.*+\n?)(?P<more>(?://.*+\n?)*+)|\n(?P<condition>(?:ifn?def|ifeval|endif)::.*+\n?)
    |(?<=[ ])(?P<line_break>\+)(?=[ ]*+(?:\n|\Z))
    |(?P<quote>["'])`(?P<quoted>[^\s`](?:[^`]|(?<!["'])`(?!["']))*+)`(?P=quote)
    |(?<=\w)(?P<apostrophe>`')
    |(?P<anchor>\[\[\[?[\w:.-]++(?:,[^\[\]]*+)?\]\]\]?|\(\(\([^()]*+\)\)\))
    |\(\((?P<indexed>[^()]++)\)\)
    |(?:\[[\w\#.%][^\[\]\n]{{0,99}}+\])?(?:
        (?P<double>\+\+\+|(?<!\bC)\+\+|\$\$|``|\*\*|__|\#\#)(?P<anywhere>(?:(?!(?P=double))[\s\S])++)(?P=double)
        |(?<!\w)(?P<single>[+`*_\#])(?P<words>(?!\s)(?:
            `\+[^`]*+(?<=\+)`|(?!(?P=single))[\s\S]|(?<=\w)(?P=single)(?=\w)|(?<=\s)(?P=single)(?=\s))++)(?<!\s)(?P=single)(?!\w)
        |(?P<raised>[\^~])(?P<script>[^\s^~]++)(?P=raised))
    |<<(?P<reference>[^\s<>,][^<>,]*+)(?:,\s*+(?P<label>[^<>]*+))?>>
    |\{{(?P<attribute>\w[\w:-]*+)\}}(?P<path>[^\s\[{{]{{0,300}}+\[(?P<attribute_label>[^\[\]]++)\])?
    |(?P<entity>{ENTITY})
    |\b(?P<macro>[a-z][a-z0-9]++):(?P<target>(?!:)[^\s\[]{{0,300}}+)\[(?P<content>(?:\\\]|[^\[\]]|\[[^\[\]]*+\])*+)\])""",
    re.VERBOSE,
)
_LINKS = frozenset({"link", "xref", "mailto", "http", "https", "ftp", "irc", "indexterm2"})
_LABEL = re.compile(r'"([^"]*+)"|((?:[^,^]|,(?!\s*+\w++=)|\^(?!$))*+)')
_COMMENT_LINE = re.compile(r".++\n?")


def write_inline(draft: Draft, start: int, end: int, depth: int = 0) -> None:
    if depth and draft.too_deep(start, end, depth):
        return
    for found in _INLINE.finditer(draft.source, start, end):
        draft.text(start, found.start())
        _markup(draft, found, depth + 1)
        start = found.end()
    draft.text(start, end)


def _markup(draft: Draft, found: re.Match[str], depth: int) -> None:
    start, end = found.span()
    if found["double"] or found["single"]:
        inner = found.span("anywhere" if found["double"] else "words")
        if (found["double"] or found["single"])[0] in "+$`":
            _code(draft, start, *inner, end)
        else:
            _span(draft, start, *inner, end, depth)
    elif found["macro"]:
        _macro(draft, found, depth)
    elif found["attribute"]:
        _attribute(draft, found, depth)
    elif found["reference"] and not found["label"]:
        draft.atom(start, *found.span("reference"), end)
    elif group := next((name for name in ("label", "indexed", "script") if found[name]), None):
        _span(draft, start, *found.span(group), end, depth)
    elif found["quote"]:
        marks = "“”" if found["quote"] == '"' else "‘’"
        draft.put(marks[0], start, start + 2)
        _span(draft, start, start + 2, end - 2, end, depth)
        draft.put(marks[1], end - 2, end)
    elif found["comment"] or found["condition"]:
        draft.space(start, start + 1)
        for line in _COMMENT_LINE.finditer(draft.source, start + 1, end):
            draft.comment(*line.span())
    elif found["entity"]:
        entity(draft, start, end)
    elif found["anchor"]:
        draft.hide(start, end)
    else:
        draft.put(found["escaped"] or ("’" if found["apostrophe"] else " "), start, end)


def _span(draft: Draft, start: int, inner_start: int, inner_end: int, end: int, depth: int) -> None:
    write_inline(draft, inner_start, inner_end, depth)
    draft.inline(start, inner_start, inner_end, end)


def _code(draft: Draft, start: int, inner_start: int, inner_end: int, end: int) -> None:
    source = draft.source
    is_literal = inner_end - inner_start > 2 and source[inner_start] == source[inner_end - 1] == "+"
    draft.atom(start, inner_start + is_literal, inner_end - is_literal, end)


def _attribute(draft: Draft, found: re.Match[str], depth: int) -> None:
    start, end = found.span()
    character = _CHARACTERS.get(found["attribute"])
    if found["path"] and character is None:
        _link(draft, found, "attribute_label", depth)
    elif character is None:
        draft.atom(start, start + 1, end - 1, end)
    else:
        name_end = found.end("attribute") + 1
        draft.put(character, start, name_end) if character else draft.hide(start, name_end)
        write_inline(draft, name_end, end, depth)


def _macro(draft: Draft, found: re.Match[str], depth: int) -> None:
    name, (start, end) = found["macro"], found.span()
    if name in ("footnote", "footnoteref"):
        with draft.aside(start, end):
            write_inline(draft, *found.span("content"), depth)
    elif name in ("indexterm", "anchor"):
        draft.hide(start, end)
    elif name.startswith("cite"):
        draft.citation(start, end)
    elif name in _LINKS and found["content"].strip():
        _link(draft, found, "content", depth)
    elif name in ("image", "icon"):
        draft.named_atom(name, start, end)
    else:
        draft.atom(start, *found.span("target" if found["target"] and name != "pass" else "content"), end)


def _link(draft: Draft, found: re.Match[str], group: str, depth: int) -> None:
    label = _LABEL.match(draft.source, *found.span(group))
    inner_start, inner_end = label.span(label.lastindex or 0) if label else found.span(group)
    _span(draft, found.start(), inner_start, inner_end, found.end(), depth)
