"""Gather code actions. Each is an edit, a command of the server's, or both, so that none needs code in the client."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from lsprotocol import types

from plainsense.examples.records import Record
from plainsense_server.lsp import commands
from plainsense_server.lsp.cursor import Cursor
from plainsense_server.lsp.server import Buffer, Server

QUICK_FIX = types.CodeActionKind.QuickFix


@dataclass(frozen=True, slots=True)
class Request:
    server: Server
    buffer: Buffer
    start: int
    end: int
    cursor: Cursor | None  # at `start`, if a token stands there
    is_automatic: bool  # Nobody asked. Offer little, or a light bulb will follow the cursor to every word.


Provider = Callable[[Request], Iterable[types.CodeAction] | Awaitable[Iterable[types.CodeAction]]]


def register(server: Server, providers: Sequence[Provider]) -> None:
    """Call while initializing."""
    has_literals = server.supports("text_document.code_action.code_action_literal_support") is not None
    options = types.CodeActionOptions(code_action_kinds=[QUICK_FIX]) if has_literals else None

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)
    async def _actions(params: types.CodeActionParams) -> Sequence[types.CodeAction | types.Command]:
        buffer, only = server.buffers.get(params.text_document.uri), params.context.only
        if buffer is None or (only and not {QUICK_FIX.value, ""} & {getattr(kind, "value", kind) for kind in only}):
            return []
        document = buffer.document
        document.project.refresh()
        cursor = Cursor.at(server, buffer.uri, params.range.start)
        is_automatic = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
        request = Request(server, buffer, *buffer.positions.offsets(params.range), cursor, is_automatic)
        actions: list[types.CodeAction] = []
        for provide in [server.overlay.actions] if server.overlay else providers:
            offered = provide(request)
            actions += await offered if isinstance(offered, Awaitable) else offered
            if buffer.document is not document:
                return []
        return actions if has_literals else [call for action in actions if (call := as_command(server, action))]


def as_command(server: Server, action: types.CodeAction) -> types.Command | None:
    """For a client that takes nothing else. None if the action has an edit, and the client lets us make none."""
    if action.edit is None:
        return action.command
    if not server.supports("workspace.apply_edit"):
        return None
    return types.Command(title=action.title, command=commands.APPLY, arguments=[action.edit, action.command])


def recording(title: str, uri: str, draft: Record, **fields: Any) -> types.CodeAction:
    """The command carries the whole record, so it stays right whatever happens to the text meanwhile."""
    return command_action(title, commands.RECORD, uri, [msgspec.to_builtins(draft)], **fields)


def command_action(title: str, command: str, *arguments: object, **fields: Any) -> types.CodeAction:
    call = types.Command(title=title, command=command, arguments=list(arguments))
    return types.CodeAction(title=title, kind=QUICK_FIX, command=call, **fields)


def text_edit(server: Server, buffer: Buffer, start: int, end: int, text: str) -> types.WorkspaceEdit:
    """It names the buffer's version where the client allows, so that it cannot land on text that has changed."""
    edit = types.TextEdit(range=buffer.positions.range(start, end), new_text=text)
    if not server.supports("workspace.workspace_edit.document_changes"):
        return types.WorkspaceEdit(changes={buffer.uri: [edit]})
    version = types.OptionalVersionedTextDocumentIdentifier(uri=buffer.uri, version=buffer.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(text_document=version, edits=[edit])])
