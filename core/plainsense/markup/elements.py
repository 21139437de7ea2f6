"""Angle-bracket markup: one tolerant walk for HTML, DITA, DocBook and the tags inside Markdown.

Nothing is fetched or expanded: an entity that HTML does not define stands in as a noun.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import unescape
from html.entities import html5
from typing import Literal, NamedTuple

from plainsense.markup.draft import Draft
from plainsense.markup.ignoring import NEXT_LINE, THIS_LINE, Insertion, Place
from plainsense.markup.prose import Kind

Role = Literal[
    "paragraph",
    "heading",
    "item",
    "cell",
    "inline",  # The sentence runs through it.
    "link",  # Inline, but a noun when it is empty, since its text then comes from elsewhere.
    "quote",  # Inline, between quotation marks.
    "atom",
    "space",
    "hidden",  # No prose, and the sentence around it goes on.
    "skipped",  # No prose, and it ends the block.
    "aside",  # Prose of its own in the middle of a sentence.
]

ENTITY = r"&(?:\#\d{1,7}|\#[xX][0-9a-fA-F]{1,6}|[A-Za-z_][\w.-]{0,60});"
# A tag cannot hold "<" outside quotes, so one that is half typed never swallows the next.
# Nor does a quotation or a template's tag run on to a line that starts with one.
_WRAP = r"\n(?!\s*+<)"
_VALUE = rf"""=\s*+(?:"(?:[^"\n]++|{_WRAP})*+"|'(?:[^'\n]++|{_WRAP})*+')?"""
_TAG = rf"<(?P<closing>/?)(?P<name>[A-Za-z_][\w:.-]*+)[^<>=]*+(?:{_VALUE}[^<>=]*+){{0,99}}+>"
_TOKEN = re.compile(
    rf"""{_TAG}|(?P<entity>{ENTITY})|(?P<opener><!--|<!\[CDATA\[|<\?)
    |(?P<declaration><![A-Za-z\[](?:"[^"]*+"|'[^']*+'|[^<>\["']++){{0,99}}+[>\[]?|\]\s*+>|%[\w.-]++;(?=\s))
    |(?P<variable>\{{\{{(?:[^{{}}\n]|{_WRAP})*+\}}\}})|(?P<statement>\{{%(?:[^{{}}\n]|{_WRAP})*+\}})
    |(?P<unfinished></?[A-Za-z][\w:.-]*+(?:\s++[\w:-]++=(?:"[^"<\n]*+"?)?)*+)""",
    re.VERBOSE,
)
_MARK = re.compile(r"[<&\]{%]")
_CLOSERS = {"<!--": "-->", "<![CDATA[": r"\]\]>", "<?": ">"}
_KINDS: dict[Role, Kind] = {"heading": "heading", "item": "item", "cell": "cell"}
_IN_SENTENCE = frozenset({"inline", "link", "quote", "atom", "space", "hidden", "aside"})
_KEY = re.compile(r"""\s(?:conkeyref|keyref|conref|linkend)=["'](?:[^"'\s]*[/#])?([\w.-]+)["']""")
"""What an empty element refers to, which tells a writer more than the element's name."""
_MAX_OPEN = 200


@dataclass(frozen=True)
class Vocabulary:
    """What a language's elements do to prose."""

    roles: Mapping[str, Role]
    other: Role
    void: frozenset[str] = frozenset()
    """Elements that have no end tag."""
    raw: frozenset[str] = frozenset()
    """Elements whose content is not markup."""


def roles(names: Mapping[Role, str]) -> dict[str, Role]:
    return {name: role for role, listed in names.items() for name in listed.split()}


class _Element(NamedTuple):
    name: str
    role: Role
    start: int
    inner_start: int
    kind: Kind


class Elements:
    """Follows the open elements, and writes the prose among them to a draft."""

    def __init__(self, draft: Draft, vocabulary: Vocabulary) -> None:
        self.draft = draft
        self.vocabulary = vocabulary
        self.muted = 0
        self._open: list[_Element] = []
        self._in_doctype = False

    def read(self, start: int, end: int, *, in_parts: bool = False) -> int:
        """Read a range of tags and text. In parts, stop at a tag from which reading can begin afresh."""
        source, position, first = self.draft.source, start, start
        while mark := _MARK.search(source, position, end):
            position = mark.end()
            if token := _TOKEN.match(source, mark.start(), end):
                self._text(start, token.start())
                if in_parts and token.start() > first and self._is_fresh_start(token, start):
                    return token.start()
                start = position = self._token(token, end)
        self._text(start, end)
        return end

    def finish(self, kind: Kind = "paragraph") -> None:
        """End the block, and all that is still open."""
        while self._open:
            self._leave(self._open.pop(), None)
        self.draft.finish(kind)

    def tag(self, name: str, start: int, end: int) -> None:
        source = self.draft.source
        name = name.lower()
        if name not in self.vocabulary.roles:
            name = name.rpartition(":")[2]
        if source[start + 1] == "/":
            self._close(name, start, end)
            return
        role = self.vocabulary.roles.get(name, self.vocabulary.other)
        kind = self._kind()
        if self.muted:
            role = "hidden"
        if role not in _IN_SENTENCE:
            self.draft.finish(kind)
            kind = _KINDS.get(role, kind)
            if self._open and self._open[-1].name == name and name in ("p", "li", "dt", "dd", "td", "th"):
                self._open.pop()
        element = _Element(name, role, start, end, kind)
        self._enter(element)
        if source[end - 2] == "/" or name in self.vocabulary.void:
            self._leave(element, (end, end))
            return
        self._open.append(element)
        if len(self._open) > _MAX_OPEN:  # Old pages leave tags open by the thousand; the oldest are forgotten.
            self._leave(self._open.pop(0), None)

    def _is_fresh_start(self, token: re.Match[str], text_start: int) -> bool:
        """Whether a block opens at the start of a line, inside nothing that has an effect on it."""
        if token["closing"] != "" or self.muted or self._kind() != "paragraph":
            return False
        if self.vocabulary.roles.get(token["name"].lower(), "inline") in _IN_SENTENCE:
            return False
        is_first_on_line = self.draft.source[text_start : token.start()].rstrip(" \t").endswith("\n")
        return is_first_on_line and not any(element.role == "aside" for element in self._open)

    def _kind(self) -> Kind:
        return self._open[-1].kind if self._open else "paragraph"

    def _text(self, start: int, end: int) -> None:
        if start < end and not self.muted:
            self.draft.text(start, end)

    def _token(self, token: re.Match[str], limit: int) -> int:
        draft, (start, end) = self.draft, token.span()
        if name := token["name"]:
            if name.lower() in self.vocabulary.raw and not token["closing"] and not token[0].endswith("/>"):
                closer = draft.find(rf"(?i)</{name.lower()}\s*>", end)
                end = min(closer.end(), limit) if closer else end
                draft.hide(start, end)
            else:
                self.tag(name, start, end)
        elif opener := token["opener"]:
            closer = draft.find(_CLOSERS[opener], end)
            if not closer or closer.end() > limit:
                return end
            if opener == "<![CDATA[":
                self._text(end, closer.start())
            else:
                draft.comment(start, closer.end())
            return closer.end()
        elif self.muted:
            pass
        elif token["entity"]:
            entity(draft, start, end)
        elif token["variable"]:
            draft.atom(start, start + 2, end - 2, end)
        elif token[0].startswith("<!"):
            self._in_doctype |= token[0].endswith("[")
            draft.searched_to_end |= not token[0].endswith(("[", ">"))
            draft.hide(start, end)
        elif token["declaration"] and not self._in_doctype:
            draft.text(start, end)
        else:
            draft.hide(start, end)
        return end

    def _close(self, name: str, start: int, end: int) -> None:
        for index in reversed(range(len(self._open))):
            if self._open[index].name == name:
                while len(self._open) > index + 1:
                    self._leave(self._open.pop(), None)
                self._leave(self._open.pop(), (start, end))
                return
        if self.vocabulary.roles.get(name, self.vocabulary.other) in _IN_SENTENCE:
            self.draft.hide(start, end)
        elif name != "p":  # It closes an element of an earlier part, and with it all that is open.
            self.finish(self._kind())
        elif not self.muted:
            self.draft.finish(self._kind())

    def _enter(self, element: _Element) -> None:
        match element.role:
            case "atom":
                self.draft.begin_atom()
            case "hidden" | "skipped":
                self.muted += 1
            case "aside":
                self.draft.suspend()
            case "space":
                self.draft.space(element.start, element.inner_start)
            case "quote":
                self.draft.put("“", element.start, element.inner_start)

    def _leave(self, element: _Element, end_tag: tuple[int, int] | None) -> None:
        draft, role = self.draft, element.role
        inner_end, end = end_tag or (element.inner_start, element.inner_start)
        if role in ("hidden", "skipped"):
            self.muted -= 1
            draft.hide(element.start, end)
        elif role == "aside":
            draft.resume()
            draft.hide(element.start, end)
        elif role not in _IN_SENTENCE:
            draft.finish(element.kind)
        elif role in ("atom", "link") and end_tag and inner_end == element.inner_start:
            key = _KEY.search(draft.source, element.start, element.inner_start)
            draft.named_atom(key[1] if key else element.name, element.start, end)
        else:
            if role == "quote" and inner_end < end:
                draft.put("”", inner_end, end)
            draft.inline(element.start, element.inner_start, inner_end, end)
        if role == "atom":
            draft.end_atom()


def entity(draft: Draft, start: int, end: int) -> None:
    written = draft.source[start:end]
    if written[1] == "#" or written[1:] in html5:
        draft.put(unescape(written), start, end)
    else:
        draft.atom(start, start + 1, end - 1, end)


def read_blocks(draft: Draft, start: int, vocabulary: Vocabulary) -> int:
    elements = Elements(draft, vocabulary)
    end = elements.read(start, len(draft.source), in_parts=True)
    elements.finish()
    return end


def ignore_comments(place: Place) -> Iterator[Insertion]:
    yield place.line_above(f"<!-- {NEXT_LINE} -->")
    yield from place.within_line(f"<!-- {THIS_LINE} -->")
