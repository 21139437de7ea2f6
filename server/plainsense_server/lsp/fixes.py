"""The writer's quick-fixes: on a flag, on a decision and on a word's sense."""

import asyncio
import textwrap
from collections.abc import Iterator
from itertools import islice

import msgspec
from lsprotocol import types

from plainsense.attachments.flags import Flag, Reading
from plainsense.engine.deciding import attachment_draft, sense_draft
from plainsense.engine.document import Document, Place
from plainsense.engine.rewriting import Rewrite, rewrites
from plainsense.examples.records import Record
from plainsense.markup import ignore_edit
from plainsense_server.lsp import commands
from plainsense_server.lsp.actions import QUICK_FIX, Request, command_action, recording, text_edit
from plainsense_server.lsp.diagnostics import diagnostic
from plainsense_server.lsp.server import Buffer, Server
from plainsense_server.wording import answer_of

_MOST_FLAGS = 4
_LISTED_SENSES = 3
_LONGEST_TITLE = 140


async def on_flags(request: Request) -> list[types.CodeAction]:
    document = request.buffer.document
    flags = list(_flags_in(document, request.start, request.end))[:_MOST_FLAGS]
    offers = await asyncio.to_thread(lambda: [rewrites(document, *each) for each in flags]) if flags else []
    return [
        action
        for (place, flag), offered in zip(flags, offers, strict=True)
        if request.buffer.document is document
        for action in _flag_actions(request.server, request.buffer, place, flag, offered)
    ]


def _flags_in(document: Document, start: int, end: int) -> Iterator[tuple[Place, Flag]]:
    for place in islice(document.places_in(start, end), 2 * _MOST_FLAGS):
        for flag in document.flags_at(place):
            first, last = place.span(flag.contest.site.first, flag.contest.site.last)
            if first <= end and start <= last:
                yield place, flag


def _flag_actions(
    server: Server, buffer: Buffer, place: Place, flag: Flag, offered: list[Rewrite | None]
) -> list[types.CodeAction]:
    actions = [rewriting(server, buffer, place, rewrite) for rewrite in offered if rewrite]
    actions += filter(None, (deciding(buffer, flag, reading) for reading in (*flag.readings, None)))
    if buffer.document.is_shown(place, flag):
        if insertion := ignore_edit(buffer.document.prose, place.span(flag.contest.site.first)[0]):
            edit = text_edit(server, buffer, insertion[0], *insertion)
            actions.append(types.CodeAction(title="Ignore with a comment", kind=QUICK_FIX, edit=edit))
        for action in actions:
            action.diagnostics = [diagnostic(buffer, place, flag)]
    return actions


def rewriting(server: Server, buffer: Buffer, place: Place, rewrite: Rewrite) -> types.CodeAction:
    title = f"Rewrite: “{_changed_part(place.sentence.text, rewrite.sentence)}”"
    edit = text_edit(server, buffer, rewrite.start, rewrite.end, rewrite.text)
    return recording(title, buffer.uri, rewrite.draft, edit=edit)


def deciding(buffer: Buffer, flag: Flag, reading: Reading | None) -> types.CodeAction | None:
    """With no reading, the phrase is clear as written. None if that very decision stands already."""
    name, suggested = buffer.document.name, flag.readings[0].head
    draft = attachment_draft(name, flag.contest, reading.head if reading else "clear", suggested, "quick-fix")
    if flag.record and flag.record.clears_flag and flag.record.answer == draft.answer:
        return None
    return recording(f"I mean: {reading.meaning}" if reading else "Clear as written", buffer.uri, draft)


def forgetting(buffer: Buffer, record: Record) -> types.CodeAction:
    whose = "" if record.annotator == buffer.document.project.annotator else f" (by {record.annotator})"
    return command_action(f"Forget this decision: {answer_of(record)}{whose}", commands.FORGET, buffer.uri, record.id)


def _changed_part(old: str, new: str) -> str:
    """A long sentence is shown from just before the place where it differs."""
    if len(new) <= _LONGEST_TITLE:
        return new
    words = new.split()
    same = next((at for at, (one, other) in enumerate(zip(old.split(), words, strict=False)) if one != other), 0)
    shown = "… " * (same > 3) + " ".join(words[max(same - 3, 0) :])
    return shown if len(shown) <= _LONGEST_TITLE else shown[:_LONGEST_TITLE].rpartition(" ")[0] + " …"


def on_decisions(request: Request) -> list[types.CodeAction]:
    return [forgetting(request.buffer, record) for record in reversed(request.cursor.records if request.cursor else ())]


def on_senses(request: Request) -> Iterator[types.CodeAction]:
    if request.is_automatic or (cursor := request.cursor) is None or (choice := cursor.choice) is None:
        return
    document, uri = cursor.document, cursor.buffer.uri
    ranked = [sense for sense, _ in choice.senses]
    suggested = ranked[0] if ranked else None
    others = list(dict.fromkeys([*ranked, *document.project.senses.inventory(choice.word)]))[
        bool(ranked) and choice.is_sure :
    ]
    drafts = [
        sense_draft(document.name, cursor.place.sentence, choice.word, each, suggested, "quick-fix") for each in others
    ]
    listed = 0 if cursor.flags else _LISTED_SENSES  # A flag's menu is long enough.
    for draft in drafts[:listed]:
        yield recording(textwrap.shorten(f"Choose another sense: {answer_of(draft)}", _LONGEST_TITLE), uri, draft)
    if rest := drafts[listed:]:
        title = "Choose another sense…" + f" ({len(rest)} more)" * bool(listed)
        yield command_action(title, commands.CHOOSE, uri, msgspec.to_builtins(rest))
