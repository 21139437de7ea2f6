"""Quick-fixes. Each is an edit, a command of the server's, or both, so that none needs code in the client."""

import asyncio
from collections.abc import Iterator
from typing import Any

import msgspec
from lsprotocol import types

from plainsense.attachments.flags import Flag
from plainsense.engine.deciding import attachment_draft, sense_draft
from plainsense.engine.document import Document, Place
from plainsense.engine.rewriting import Rewrite, rewrites
from plainsense.examples.records import Record
from plainsense.markup import ignore_edit
from plainsense_server.lsp import commands
from plainsense_server.lsp.cursor import Cursor
from plainsense_server.lsp.diagnostics import diagnostic
from plainsense_server.lsp.server import Buffer, Server
from plainsense_server.wording import answer_of

_MOST_FLAGS = 4
_LISTED_SENSES = 3
_LONGEST_TITLE = 140
_QUICK_FIX = types.CodeActionKind.QuickFix


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=[_QUICK_FIX]))
    async def _actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        buffer, only = server.buffers.get(params.text_document.uri), params.context.only
        if buffer is None or (only and not {_QUICK_FIX.value, ""} & {getattr(kind, "value", kind) for kind in only}):
            return []
        document = buffer.document
        document.project.refresh()
        flags = list(_flags_in(document, *buffer.positions.offsets(params.range)))[:_MOST_FLAGS]
        offers = await asyncio.to_thread(lambda: [rewrites(document, *each) for each in flags]) if flags else []
        if buffer.document is not document:
            return []
        actions = [
            action
            for (place, flag), offered in zip(flags, offers, strict=True)
            for action in _flag_actions(server, buffer, place, flag, offered)
        ]
        if cursor := Cursor.at(server, buffer.uri, params.range.start):
            actions += _forget_actions(cursor)
            # Otherwise a light bulb would follow the cursor to every word.
            if params.context.trigger_kind != types.CodeActionTriggerKind.Automatic:
                actions += _sense_actions(cursor)
        return actions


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
        yield types.CodeAction(title="Ignore with a comment", kind=_QUICK_FIX, edit=edit, diagnostics=fixes)


def _changed_part(old: str, new: str) -> str:
    """A long sentence is shown from just before the place where it differs."""
    if len(new) <= _LONGEST_TITLE:
        return new
    words = new.split()
    same = next((at for at, (one, other) in enumerate(zip(old.split(), words, strict=False)) if one != other), 0)
    shown = "… " * (same > 3) + " ".join(words[max(same - 3, 0) :])
    return shown if len(shown) <= _LONGEST_TITLE else shown[:_LONGEST_TITLE].rpartition(" ")[0] + " …"


def _forget_actions(cursor: Cursor) -> Iterator[types.CodeAction]:
    me = cursor.document.project.annotator if cursor.records else None
    for record in reversed(cursor.records):
        whose = "" if record.annotator == me else f" (by {record.annotator})"
        title = f"Forget this decision: {answer_of(record)}{whose}"
        yield command_action(title, commands.FORGET, cursor.buffer.uri, record.id)


def _sense_actions(cursor: Cursor) -> Iterator[types.CodeAction]:
    if (choice := cursor.choice) is None:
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


def recording(title: str, uri: str, draft: Record, **fields: Any) -> types.CodeAction:
    """The command carries the whole record, so it stays right whatever happens to the text meanwhile."""
    return command_action(title, commands.RECORD, uri, [msgspec.to_builtins(draft)], **fields)


def command_action(title: str, command: str, *arguments: object, **fields: Any) -> types.CodeAction:
    call = types.Command(title=title, command=command, arguments=list(arguments))
    return types.CodeAction(title=title, kind=_QUICK_FIX, command=call, **fields)


def text_edit(server: Server, buffer: Buffer, start: int, end: int, text: str) -> types.WorkspaceEdit:
    """It names the buffer's version where the client allows, so that it cannot land on text that has changed."""
    edit = types.TextEdit(range=buffer.positions.range(start, end), new_text=text)
    if not server.supports("workspace.workspace_edit.document_changes"):
        return types.WorkspaceEdit(changes={buffer.uri: [edit]})
    version = types.OptionalVersionedTextDocumentIdentifier(uri=buffer.uri, version=buffer.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(text_document=version, edits=[edit])])
