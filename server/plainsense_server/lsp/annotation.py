"""Switch annotation mode, and run its commands. Each takes a URI, a place, and perhaps a value."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import msgspec

from plainsense.corpus.items import Item, key_of
from plainsense.corpus.queue import DISPUTED
from plainsense_server.lsp import diagnostics
from plainsense_server.lsp.annotation_mode import Mode
from plainsense_server.lsp.annotation_verbs import VERBS, Call, Range
from plainsense_server.lsp.annotation_views import COMMAND, View, state_of
from plainsense_server.lsp.commands import changing
from plainsense_server.lsp.server import Server


def register(server: Server) -> None:
    for name, act in VERBS.items():
        server.command(f"{COMMAND}.{name}")(_handler(server, act))

    @server.command(COMMAND)
    async def _switch(*arguments: Any) -> dict[str, Any]:
        with changing(server):
            uri, _, value = _parsed(arguments)
            if _wanted(value, is_on=server.overlay is not None):
                mode = _mode(server, uri)
                return await _show(mode, await mode.next())
            _set(server, None)
            return state_of(None, None)

    @server.command(f"{COMMAND}.blind")
    async def _blind(*arguments: Any) -> dict[str, Any]:
        with changing(server):
            uri, _, value = _parsed(arguments)
            mode = _mode(server, uri, is_blind=_wanted(value, is_on=server.is_blind))
            return await _show(mode, await mode.next())

    @server.command(f"{COMMAND}.status")
    async def _status(*arguments: Any) -> dict[str, Any]:
        with changing(server):
            uri, where, _ = _parsed(arguments)
            if (mode := _running(server)) is None:
                return state_of(None, None)
            await mode.catch_up()
            items = Call(mode, uri, where, None).items if where and uri in server.buffers else []
            return state_of(mode, items[0] if items else None)


def _handler(server: Server, act: Callable[[Call], Awaitable[Item | None]]) -> Callable[..., Any]:
    async def handle(*arguments: Any) -> dict[str, Any]:
        with changing(server):
            uri, where, value = _parsed(arguments)
            mode = _mode(server, uri)
            await mode.catch_up()
            return await _show(mode, await act(Call(mode, uri, where, value)))

    return handle


def _parsed(arguments: Sequence[Any]) -> tuple[str, Range | None, object]:
    uri, where, value = [*arguments, None, None, None][:3]
    if isinstance(where, dict) and "line" in where:
        where = {"start": where, "end": where}
    return msgspec.convert(uri or "", str), None if where is None else msgspec.convert(where, Range), value


def _wanted(value: object, *, is_on: bool) -> bool:
    return not is_on if value is None else msgspec.convert(value, bool)


def _running(server: Server) -> Mode | None:
    return server.overlay.mode if isinstance(server.overlay, View) else None


def _mode(server: Server, uri: str, *, is_blind: bool | None = None) -> Mode:
    """Started anew for another project, another annotator, or a change of blindness."""
    old = _running(server)
    project = old.project if old and not uri else server.project_of(uri)
    project.refresh()
    is_blind = server.is_blind if is_blind is None else is_blind
    if old and (old.project, old.annotator, old.is_blind) == (project, project.annotator, is_blind):
        return old
    mode = Mode(server, project, is_blind=is_blind, only=old.only if old and old.only != DISPUTED else "")
    if old and (old.project, old.annotator) == (project, project.annotator):
        mode.steps = old.steps
    _set(server, mode)
    return mode


def _set(server: Server, mode: Mode | None) -> None:
    if old := _running(server):
        old.stop()
    server.overlay, server.is_blind = View(mode) if mode else None, mode is not None and mode.is_blind
    diagnostics.announce(server, [*server.buffers.values()])
    server.refresh_hints()


async def _show(mode: Mode, item: Item | None) -> dict[str, Any]:
    server, state = mode.server, state_of(mode, item)
    mode.current = key_of(item) if item else None
    server.refresh_hints()
    if item is None:
        server.tell(f"No open item is left{f' for “{mode.only}”' * bool(mode.only)}: {state['decided']:,} decided.")
    elif not await server.reveal(location := mode.location(item)):
        server.tell(f"{item.document.name or location.uri}, line {location.range.start.line + 1}: {item.question}")
    return state
