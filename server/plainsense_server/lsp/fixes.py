"""The writer's quick-fixes: on a flag, on a decision and on a word's sense."""

import asyncio
from collections.abc import Iterator
from typing import Any

import msgspec
from lsprotocol import types

from plainsense.attachments.flags import Flag
from plainsense.engine.deciding import attachment_draft, sense_draft
from plainsense.engine.document import Document, Place
from plainsense.engine.rewriting import Rewrite, rewrites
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
    near = (place for place in document.places if place.block.start <= end and start <= place.block.end)
    touched = [place for place in near if place.span()[0] <= end and start <= place.span()[1]]
    for place in touched[: 2 * _MOST_FLAGS]:
        for flag in document.flags_at(place):
            first, last = place.span(flag.contest.site.first, flag.contest.site.last)
            if first <= end and start <= last:
                yield place, flag


def _flag_actions(
    server: Server, buffer: Buffer, place: Place, flag: Flag, offered: list[Rewrite | None]
) -> Iterator[types.CodeAction]:
    document, contest = buffer.document, flag.contest
    fixes = [diagnostic(buffer, place, flag)] if document.is_shown(place, flag) else None
    for rewrite in filter(None, offered):
        edit = text_edit(server, buffer, rewrite.start, rewrite.end, rewrite.text)
        title = f"Rewrite: “{_changed_part(place.sentence.text, rewrite.sentence)}”"
        yield recording(title, buffer.uri, rewrite.draft, edit=edit, diagnostics=fixes)
    decided = flag.record.answer if flag.record and flag.record.clears_flag else None
    choices: list[tuple[str, Any]] = [(f"I mean: {reading.meaning}", reading.head) for reading in flag.readings]
    for title, answer in (*choices, ("Clear as written", "clear")):
        draft = attachment_draft(document.name, contest, answer, flag.readings[0].head, "quick-fix")
        if draft.answer != decided:
            yield recording(title, buffer.uri, draft, diagnostics=fixes)
    if fixes and (insertion := ignore_edit(document.prose, place.span(contest.site.first)[0])):
        edit = text_edit(server, buffer, insertion[0], *insertion)
        yield types.CodeAction(title="Ignore with a comment", kind=QUICK_FIX, edit=edit, diagnostics=fixes)


def _changed_part(old: str, new: str) -> str:
    """A long sentence is shown from just before the place where it differs."""
    if len(new) <= _LONGEST_TITLE:
        return new
    words = new.split()
    same = next((at for at, (one, other) in enumerate(zip(old.split(), words, strict=False)) if one != other), 0)
    shown = "… " * (same > 3) + " ".join(words[max(same - 3, 0) :])
    return shown if len(shown) <= _LONGEST_TITLE else shown[:_LONGEST_TITLE].rpartition(" ")[0] + " …"


def on_decisions(request: Request) -> Iterator[types.CodeAction]:
    if (cursor := request.cursor) is None:
        return
    me = cursor.document.project.annotator if cursor.records else None
    for record in reversed(cursor.records):
        whose = "" if record.annotator == me else f" (by {record.annotator})"
        title = f"Forget this decision: {answer_of(record)}{whose}"
        yield command_action(title, commands.FORGET, cursor.buffer.uri, record.id)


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
    for draft in drafts[:_LISTED_SENSES]:
        yield recording(f"Choose another sense: {answer_of(draft)}", uri, draft)
    if len(drafts) > _LISTED_SENSES:
        title = f"Choose another sense… ({len(drafts) - _LISTED_SENSES} more)"
        yield command_action(title, commands.CHOOSE, uri, msgspec.to_builtins(drafts[_LISTED_SENSES:]))
