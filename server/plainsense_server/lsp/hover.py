"""Hovers: a word's sense, and what its phrase modifies."""

import re
from collections.abc import Callable, Iterator

from lsprotocol import types

from plainsense.attachments.contests import label_extent, quoted
from plainsense.attachments.flags import Flag
from plainsense.examples.records import Record
from plainsense.lexicon.dictionary import POS_NAMES
from plainsense.senses.words import acronym_of
from plainsense_server.lsp.cursor import Cursor
from plainsense_server.lsp.server import Server
from plainsense_server.wording import answer_of, percent, why

_ALTERNATIVES = 2
_LEAST_ALTERNATIVE = 0.02
_MARKUP = re.compile(r"[\\`*\[\]<>~|&$]|(?<![^\W_])_|_(?![^\W_])|(?<=\w):(?=//)|(?<=www)\.|@")


class _Style:
    """Markdown or plain text. Every line starts with our own words, so only inline markup needs escaping."""

    def __init__(self, *, is_markdown: bool) -> None:
        self.text: Callable[[str], str] = (lambda text: _MARKUP.sub(r"\\\g<0>", text)) if is_markdown else str
        self._bold = "**" if is_markdown else ""

    def strong(self, text: str) -> str:
        return f"{self._bold}{self.text(text)}{self._bold}"

    def items(self, entries: list[tuple[str, float]]) -> str:
        return "\n".join(f"- {percent(chance)} {self.text(' '.join(text.split()))}" for text, chance in entries)


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def _hover(params: types.HoverParams) -> types.Hover | None:
        kind = (server.supports("text_document.hover.content_format") or [types.MarkupKind.PlainText])[0]
        style = _Style(is_markdown=kind == types.MarkupKind.Markdown)
        if server.overlay and (shown := server.overlay.hover(params)):
            value = "\n\n".join(style.text(" ".join(line.split())) for line in shown[0])
            return types.Hover(contents=types.MarkupContent(kind=kind, value=value), range=shown[1])
        cursor = Cursor.at(server, params.text_document.uri, params.position)
        if cursor is None:
            return None
        cursor.document.project.refresh()
        sense, phrase = [*_sense(cursor, style)], [*_phrase(cursor, style)]
        parts = [*(phrase + sense if cursor.flags else sense + phrase), *_decisions(cursor, style)]
        tokens = cursor.choice.word.tokens if cursor.choice else (cursor.token,)
        whole = cursor.buffer.positions.range(*cursor.place.span(tokens[0], tokens[-1]))
        return (
            types.Hover(contents=types.MarkupContent(kind=kind, value="\n\n".join(parts)), range=whole)
            if parts
            else None
        )


def _sense(cursor: Cursor, style: _Style) -> Iterator[str]:
    if (choice := cursor.choice) is None:
        return
    headword = acronym_of(cursor.parse, choice.word) or choice.word.lemma.replace("_", " ")
    title = f"{style.strong(headword)} ({POS_NAMES[choice.word.pos]})"
    glosses = [(sense.gloss, chance) for sense, chance in choice.senses]
    if not glosses:
        yield f"{title}: no listed sense fits."
    elif not choice.is_sure:
        yield f"{title}: not sure. Likeliest, going by {style.text(why(choice.reason))}:\n{style.items(glosses[:2])}"
    else:
        yield f"{title}: {style.text(' '.join(glosses[0][0].split()))}"
        chance = min(glosses[0][1], 0.99 if choice.reason.source == "encoder" else 1)
        others = [entry for entry in glosses[1 : 1 + _ALTERNATIVES] if entry[1] >= _LEAST_ALTERNATIVE]
        if choice.reason.source == "dictionary":
            yield "Its only listed sense."
        else:
            alternatives = f" Otherwise:\n{style.items(others)}" if others else ""
            yield f"{percent(chance)} sure, going by {style.text(why(choice.reason))}.{alternatives}"


def _phrase(cursor: Cursor, style: _Style) -> Iterator[str]:
    for flag in cursor.flags:
        yield from _flag(cursor, flag, style)
    if not cursor.flags and (attachment := cursor.attachment):
        site, parse = attachment.site, cursor.parse
        head = style.strong(parse.text(*label_extent(parse, attachment.head)))
        phrase, chance = (
            style.text(quoted(parse, site.first, site.last)),
            percent(attachment.confidence(attachment.head)),
        )
        yield f"“{phrase}” modifies {head}: {chance} sure, going by {style.text(why(attachment.reason))}."


def _flag(cursor: Cursor, flag: Flag, style: _Style) -> Iterator[str]:
    site = flag.contest.site
    if flag.record is None or flag.record.verdict != "reading":
        phrase = style.text(quoted(cursor.parse, site.first, site.last))
        readings = style.items([(each.meaning, each.probability) for each in flag.readings])
        yield f"“{phrase}” has two readings, ranked by {style.text(why(flag.reason))}:\n{readings}"
    if flag.is_cleared and flag.record is None:
        yield "Not flagged, because the same wording was accepted elsewhere in the project."


def _decisions(cursor: Cursor, style: _Style) -> Iterator[str]:
    project = cursor.document.project
    where = project.name_of(project.store.path) if cursor.document.name else str(project.store.path)

    def line(record: Record) -> str:
        return style.text(" ".join(f"Recorded by {record.annotator}: {answer_of(record)}. {record.note}".split()))

    yield from map(line, cursor.records[-3:])
    if cursor.records:
        yield f"Saved in {style.text(where or '')}. To undo it, use the quick-fix “Forget this decision”."
