"""LaTeX. A part runs to the next blank line, so an unclosed brace or dollar sign affects only its own paragraph.

Macros are never expanded and files are never included.
"""

import re
from collections.abc import Iterator

from plainsense.markup import latex_macros as macros
from plainsense.markup.braces import braced
from plainsense.markup.draft import Draft
from plainsense.markup.ignoring import NEXT_LINE, Insertion, Place
from plainsense.markup.prose import Inline, Kind

_WRAP = r"\n(?![ \t]*+\n)"
_TOKEN = re.compile(
    rf"""(?=[\\%${{}}&~`'\n-])(?:(?P<blank>\n(?:[ \t]*+\n)++)
    |(?P<comment>%.*+(?:{_WRAP}[ \t]*+)?)
    |(?P<display>\$\$(?:[^$\n]|{_WRAP})++\$\$|\\[\[(](?:[^\\\n]|\\[^\[\]()\n]|\\?{_WRAP})*+\\[\])])
    |(?P<maths>\$(?:[^$\\\n]|\\.|{_WRAP})++\$)
    |(?P<verb>\\(?:verb\*?|lstinline(?:\[[^\[\]\n]*+\])?|mintinline\{{\w++\}})
        (?P<mark>[^\sA-Za-z{{\[*])(?P<code>(?:(?!(?P=mark)).){{0,999}}+)(?P=mark))
    |(?P<accent>\\(?:['"`^~=.]|[cvuHkr](?=\{{))(?:[A-Za-z]|\{{\\?[A-Za-z]\}}))
    |(?P<environment>\\(?P<edge>begin|end)[ ]*+\{{(?P<name>[\w*-]++)\}})
    |(?P<macro>\\(?P<word>[A-Za-z]++|.|(?={_WRAP}))(?:(?<=[A-Za-z\\])\*)?)
    |(?P<group>\{{)|(?P<stray>[}}$\\])|(?P<column>&)|(?P<ligature>~|``?|''|---?))""",
    re.VERBOSE,
)
_LIGATURES = {"~": " ", "`": "‘", "``": "“", "''": "”", "--": "–", "---": "—"}
_IN_DEFINITION = re.compile(r"[{}]|\\.|%.*+")
_IN_GROUP = re.compile(r"[{}]|\\verb([^\w\s]).{0,99}?\1|\\(?:url|href)\{[^{}\n]*+\}|\\.|%.*+|(?P<stop>\n[ \t]*+\n)")
_PLAIN_GROUP = re.compile(r"\{[^{}\\\n]*+\}")  # An address may hold a percent sign.
_OPTION = re.compile(rf"\[((?:[^\[\]\n]|{_WRAP})*+)\]|\([lr]{{1,2}}\)(?=\{{)")
_BEFORE_ARGUMENT = re.compile(rf"[ \t]*+(?:%.*+)?(?:{_WRAP}[ \t]*+)?(?=[{{\[])|")
_DEFINED_NAME = re.compile(r"[ ]*+\\[A-Za-z@]++(?:\#\d)*+")
_SETTING = re.compile(r"[ ]*+=?[ ]*+-?[\d.]++[ ]?(?:pt|em|ex|mm|cm|in|bp|\\[a-z]++)\b|=-?\d++")
_DECLARATIONS = re.compile(r"(?:\s*+\\(?:em|it|bf|s[lcf]|rm|(tt(?:family)?)|[a-z]+(?:shape|series|family))\b)++\s*+")
_ROW = re.compile(r"[ \t]*+\n?(?:[^\n\\&%$]|\\[^\\\n])*+&")
_IN_PREAMBLE = re.compile(r"\\[\\%]|%.*+|\\title\b")


def read_part(draft: Draft, start: int) -> int:
    walk = _Walk(draft)
    end = walk.read(start, len(draft.source))
    walk.finish("paragraph")
    return end


def ignore_comments(place: Place) -> Iterator[Insertion]:
    yield place.line_above(f"% {NEXT_LINE}")


class _Walk:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.source = draft.source
        self.kind: Kind = "paragraph"
        self.depth = 0

    def read(self, start: int, end: int) -> int:
        """Read up to a blank line or `end`, and return where that was."""
        while token := _TOKEN.search(self.source, start, end):
            self.draft.text(start, token.start())
            if token.lastgroup == "blank":
                return token.end()
            start = min(self._token(token, end), end)
        self.draft.text(start, end)
        return end

    def finish(self, next_kind: Kind) -> None:
        self.draft.finish(self.kind)
        self.kind = next_kind

    def _inside(self, group: Inline) -> None:
        self.depth += 1
        if not self.draft.too_deep(group[0], group[3], self.depth):
            self.read(group[1], group[2])
        self.depth -= 1

    def _token(self, token: re.Match[str], limit: int) -> int:
        draft, (start, end) = self.draft, token.span()
        match token.lastgroup:
            case "macro":
                return self._macro(token["word"] or " ", start, end, limit)
            case "environment":
                return self._environment(token, limit)
            case "group" if group := braced(draft, start, limit, _IN_GROUP):
                declarations = _DECLARATIONS.match(self.source, end, group[2])
                inner_start = declarations.end() if declarations else group[1]
                self._span((start, inner_start, *group[2:]), is_atom=bool(declarations and declarations[1]))
                return group[3]
            case "comment":
                draft.comment(start, end)
            case "maths":
                draft.atom(start, start + 1, end - 1, end)
            case "display":
                draft.atom(start, start + 2, end - 2, end)
            case "verb":
                draft.atom(start, *token.span("code"), end)
            case "accent":
                draft.put(macros.accented(token[0]), start, end)
            case "ligature":
                draft.put(_LIGATURES[token[0]], start, end)
            case "column":
                self.kind = "cell"
                self.finish("cell")
            case _:
                draft.hide(start, end)
        return end

    def _span(self, span: Inline, *, is_atom: bool) -> None:
        if is_atom:
            self.draft.begin_atom()
        self._inside(span)
        if is_atom:
            self.draft.end_atom()
        self.draft.inline(*span)

    def _arguments(
        self, position: int, limit: int, count: int, tokens: re.Pattern[str] = _IN_GROUP
    ) -> tuple[list[Inline], int]:
        """Up to `count` arguments in braces, and where they end. Options in brackets are passed over."""
        groups: list[Inline] = []
        while len(groups) < count:
            start = self.draft.match_end(_BEFORE_ARGUMENT, position)
            if option := _OPTION.match(self.source, start, limit):
                position = option.end()
                continue
            if plain := _PLAIN_GROUP.match(self.source, start, limit):
                groups.append((start, start + 1, plain.end() - 1, plain.end()))
            elif self.source.startswith("{", start, limit) and (group := braced(self.draft, start, limit, tokens)):
                groups.append(group)
            else:
                break
            position = groups[-1][3]
        return groups, position

    def _after_option(self, position: int, limit: int) -> int:
        option = _OPTION.match(self.source, position, limit)
        return option.end() if option else position

    def _macro(self, name: str, start: int, end: int, limit: int) -> int:
        draft = self.draft
        if name == "documentclass" and (body := draft.find(r"\\begin[ ]*\{document\}", end)):
            return self._preamble(end, min(body.end(), limit))
        if name in macros.MACROS:
            return self._known_macro(name, start, end, limit)
        if name == "item":
            self.finish("item")
            if label := _OPTION.match(self.source, draft.match_end(_BEFORE_ARGUMENT, end), limit):
                self._heading((label.start(), label.start() + 1, label.end() - 1, end := label.end()))
        elif name == "\\":
            end = self._after_option(end, limit)
            ends_row = self.kind == "cell" or _ROW.match(self.source, end, limit)
            self.finish("cell") if ends_row else draft.space(start, end)
        elif name in macros.SPACES:
            draft.space(start, end)
        elif name == "iffalse" and (closer := draft.find(r"\\(?:fi|else)\b", end)):
            draft.hide(start, end := min(closer.end(), limit))
        elif printed := macros.character(name):
            draft.put(printed, start, end := end + 2 * self.source.startswith("{}", end, limit))
        else:
            return self._unknown_macro(name, start, end, limit)
        return end

    def _known_macro(self, name: str, start: int, end: int, limit: int) -> int:
        draft, (role, count) = self.draft, macros.MACROS[name]
        if role == "definition":
            if defined := _DEFINED_NAME.match(self.source, end, limit):
                end, count = defined.end(), max(count - 1, 1)
            end = self._arguments(end, limit, count, _IN_DEFINITION)[1]
            draft.hide(start, end)
            return end
        groups, end = self._arguments(end, limit, count)
        if role == "break":
            self.finish(self.kind)
        elif role == "hidden" or len(groups) < count:
            draft.hide(start, end)
        elif role == "citation":
            draft.citation(start, end)
        elif role == "heading":
            self._heading(groups[-1])
        elif role == "aside":
            self._aside(start, groups[-1])
        elif role == "atom" and name != "texttt":
            draft.atom(start, *groups[-1][1:])
        else:
            self._span((start, *groups[-1][1:]), is_atom=role == "atom")
        return end

    def _unknown_macro(self, name: str, start: int, end: int, limit: int) -> int:
        """A macro of the author's own is a noun, unless it is given several words, which are then prose."""
        if setting := _SETTING.match(self.source, end, limit):
            self.draft.hide(start, setting.end())
            return setting.end()
        groups: list[Inline] = []
        while self.source.startswith(("{", "["), end, limit) and (more := self._arguments(end, limit, 1))[0]:
            groups += more[0]
            end = more[1]
        prose = [group for group in groups if re.search(r"\w,?\s+[\w\\$]", self.source[group[1] : group[2]])]
        if prose:
            self._inside(prose[0])
            self.draft.inline(start, *prose[0][1:3], end)
            for group in prose[1:]:
                self._aside(group[0], group)
        elif name.startswith("if") or not name.isalpha():
            self.draft.hide(start, end)
        elif groups and _PLAIN_GROUP.match(self.source, groups[-1][0]) and groups[-1][1] < groups[-1][2]:
            self.draft.atom(start, *groups[-1][1:])
        else:
            self.draft.named_atom(name, start, end)
        return end

    def _heading(self, group: Inline) -> None:
        kind = self.kind
        self.finish("heading")
        self._inside(group)
        self.finish(kind)

    def _aside(self, start: int, group: Inline) -> None:
        kind, self.kind = self.kind, "paragraph"
        with self.draft.aside(start, group[3]):
            self._inside(group)
        self.kind = kind

    def _preamble(self, start: int, end: int) -> int:
        """Of all that comes before the document, only the title is prose."""
        self.finish("paragraph")
        while found := _IN_PREAMBLE.search(self.source, start, end):
            start = found.end()
            if found[0] == r"\title":
                start = self._known_macro("title", *found.span(), end)
            else:
                self.draft.switch(*found.span())
        return end

    def _environment(self, token: re.Match[str], limit: int) -> int:
        draft, name, (start, end) = self.draft, token["name"], token.span()
        family = name.rstrip("*")
        if token["edge"] == "end":
            self.finish("paragraph")
            return limit if name == "document" else end
        is_opaque = family in macros.VERBATIM or family in macros.MATHS
        closer = draft.find(rf"\\end[ ]*\{{{re.escape(name)}\}}", end) if is_opaque else None
        if closer and family in macros.MATHS:
            draft.named_atom("formula", start, min(closer.end(), limit))
        else:
            self.finish("cell" if name in macros.TABLES else "paragraph")
        if closer:
            return closer.end()
        groups, end = self._arguments(self._after_option(end, limit), limit, macros.ENVIRONMENT_ARGUMENTS.get(name, 0))
        if not groups and self.source.startswith("{", end, limit):  # A frame's or a box's title.
            groups, end = self._arguments(end, limit, 1)
            for group in groups:
                self._heading(group)
        return end
