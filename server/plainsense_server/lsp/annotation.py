"""The commands of annotation mode. docs/annotating.md lists them; each takes a URI, a place, and perhaps a value."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec
from lsprotocol import types

from plainsense.corpus.agreement import is_disputed
from plainsense.corpus.items import KINDS, Item, PhraseItem, Value, WordItem, decision_on, items_in, key_of
from plainsense.corpus.queue import DISPUTED
from plainsense.engine.compounds import word_of
from plainsense.engine.deciding import token_draft
from plainsense.engine.document import Document
from plainsense.errors import PlainsenseError
from plainsense.examples.records import Record, Verdict
from plainsense.examples.store import FOLDER, writing
from plainsense.files import read_text, replace_file, stamp
from plainsense_server.lsp import diagnostics
from plainsense_server.lsp.annotation_mode import Mode, Step
from plainsense_server.lsp.annotation_views import COMMAND, View, selected, state_of
from plainsense_server.lsp.commands import changing
from plainsense_server.lsp.positions import Positions
from plainsense_server.lsp.server import Server, path_of

_SECONDS_BETWEEN_LOOKS = 0.3
_Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class _Position(msgspec.Struct):
    line: _Count
    character: _Count


class _Range(msgspec.Struct):
    start: _Position
    end: _Position
    topic: str | None = None  # tells apart a word and the phrase that it opens


@dataclass(frozen=True)
class _Call:
    mode: Mode
    uri: str
    where: _Range | None
    value: object

    @property
    def selection(self) -> tuple[Document, int, int]:
        server, path = self.mode.server, path_of(self.uri)
        buffer = server.buffers.get(self.uri)
        document = buffer.document if buffer else self.mode.queue.documents.get(path)
        if document is None or self.where is None:
            raise PlainsenseError("There is nothing to annotate here.")
        positions = Positions(document.lines, server.encoding)
        start, end = (
            positions.offset(types.Position(at.line, at.character)) for at in (self.where.start, self.where.end)
        )
        return document, start, end

    @property
    def items(self) -> list[Item]:
        document, start, _ = self.selection
        topic = self.where and self.where.topic
        return [item for item in self.mode.items_at(document, start) if topic in (None, item.topic)]

    @property
    def item(self) -> Item:
        if not (items := self.items):
            raise PlainsenseError(
                "There is no item here. Put the cursor on a word or a phrase, or go to the next item."
            )
        return items[0]


def register(server: Server) -> None:
    for name, act in _ACTIONS.items():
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
            items = _Call(mode, uri, where, None).items if where and uri in server.buffers else []
            return state_of(mode, items[0] if items else None)


def _handler(server: Server, act: Callable[[_Call], Awaitable[Item | None]]) -> Callable[..., Any]:
    async def handle(*arguments: Any) -> dict[str, Any]:
        with changing(server):
            uri, where, value = _parsed(arguments)
            mode = _mode(server, uri)
            await mode.catch_up()
            return await _show(mode, await act(_Call(mode, uri, where, value)))

    return handle


def _parsed(arguments: Sequence[Any]) -> tuple[str, _Range | None, object]:
    uri, where, value = [*arguments, None, None, None][:3]
    if isinstance(where, dict) and "line" in where:
        where = {"start": where, "end": where}
    return msgspec.convert(uri or "", str), None if where is None else msgspec.convert(where, _Range), value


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
    elif not await _open(server, location := mode.location(item)):
        server.tell(f"{item.document.name or location.uri}, line {location.range.start.line + 1}: {item.question}")
    return state


async def _open(server: Server, location: types.Location) -> bool:
    params = types.ShowDocumentParams(uri=location.uri, take_focus=True, selection=location.range)
    shown = server.supports("window.show_document.support") and await server.window_show_document_async(params)
    return bool(shown and shown.success)


async def _ask(server: Server, question: str, titles: Sequence[str]) -> int | None:
    items = [types.MessageActionItem(title=title) for title in titles]
    message = question.replace("](", "]\u200b(")  # VS Code would make a link of it.
    params = types.ShowMessageRequestParams(type=types.MessageType.Info, message=message, actions=items)
    chosen = await server.window_show_message_request_async(params)
    return titles.index(chosen.title) if chosen and chosen.title in titles else None


def _record(mode: Mode, item: Item, drafts: Sequence[Record]) -> None:
    mode.steps.append(Step(key_of(item), [record.id for record in mode.project.record(drafts)]))


def _draft(mode: Mode, item: Item, answer: Value | Verdict) -> Record:
    draft, earlier = item.draft(answer, is_blind=mode.is_blind), decision_on(item)
    if earlier and not mode.is_blind:  # The engine now just repeats that answer.
        draft = msgspec.structs.replace(draft, suggested=earlier.suggested)
    if mode.only == DISPUTED and is_disputed(mode.project.knowledge.own.at(*key_of(item))):
        draft = msgspec.structs.replace(draft, kind="adjudication")
    return draft


async def _answer(mode: Mode, item: Item, answer: Value | Verdict) -> Item | None:
    _record(mode, item, [_draft(mode, item, answer)])
    return await mode.next()


def _suggestion(mode: Mode, item: Item) -> Value:
    if mode.is_blind:
        raise PlainsenseError("Blind mode has no suggestions to accept. Pick a choice by its number.")
    return item.ranked[0].value


async def _accept(call: _Call) -> Item | None:
    return await _answer(call.mode, item := call.item, _suggestion(call.mode, item))


async def _pick(call: _Call) -> Item | None:
    choices = call.mode.choices(item := call.item)
    if call.value is None:
        titles = [f"{number}. {choice.meaning}" for number, choice in enumerate(choices, 1)]
        if (index := await _ask(call.mode.server, item.question, titles)) is None:
            return item
    elif not 0 <= (index := msgspec.convert(call.value, int, strict=False) - 1) < len(choices):
        raise PlainsenseError(f"{item.question} Choose a number from 1 to {len(choices)}.")
    return await _answer(call.mode, item, choices[index].value)


async def _head(call: _Call) -> Item | None:
    mode, (document, start, _) = call.mode, call.selection
    if found := document.place_at(start):
        place, token = found
        for item in items_in(document, place, document.parse(place), mode.queue.annotator):
            if isinstance(item, PhraseItem) and key_of(item) == mode.current:
                return await _answer(mode, item, token)
    raise PlainsenseError("Go to a phrase first, and then put the cursor on its head in the same sentence.")


async def _none(call: _Call) -> Item | None:
    return await _answer(call.mode, item := call.item, "no-sense" if item.topic == "sense" else "no-head")


async def _ambiguous(call: _Call) -> Item | None:
    return await _answer(call.mode, call.item, "ambiguous")


async def _sentence(call: _Call) -> Item | None:
    mode, (document, start, _) = call.mode, call.selection
    place = (document.place_at(start) or (call.item.place,))[0]
    items = items_in(document, place, document.parse(place), mode.queue.annotator)
    if waiting := [item for item in items if item.is_ambiguous and mode.is_open(item)]:
        _record(mode, waiting[0], [_draft(mode, item, _suggestion(mode, item)) for item in waiting])
    return await mode.next()


async def _skip(call: _Call) -> Item | None:
    call.mode.queue.skip(key := key_of(call.item))
    call.mode.steps.append(Step(key))
    return await call.mode.next()


async def _next(call: _Call) -> Item | None:
    return await call.mode.next()


async def _undo(call: _Call) -> Item | None:
    mode = call.mode
    if not mode.steps:
        raise PlainsenseError("There is nothing to undo. “Forget this decision” removes an older one.")
    mode.project.forget(mode.steps[-1].ids)
    mode.queue.skip(key := mode.steps.pop().key, undo=True)
    await mode.catch_up()
    return mode.queue.item(key) or await mode.next()


async def _span(call: _Call) -> Item | None:
    mode, (document, start, end) = call.mode, call.selection
    verdict: Verdict = "compound"
    if found := selected(document, start, end):
        place, tokens = found
        if word_of(document.parse(place), tokens, mode.project.senses.inventory) is None:
            raise PlainsenseError("No dictionary has these words or their head. Use “Define this term” instead.")
    elif compound := next((item for item in call.items if item.tokens[1:]), None):
        place, tokens, verdict = compound.place, compound.tokens, "separate"
    else:
        raise PlainsenseError("Select the words of a compound in one sentence, or put the cursor on one to split it.")
    [record] = mode.project.record([token_draft(document.name, place.sentence, tokens, verdict, "annotation")])
    mode.steps.append(Step((record.sentence, "sense", record.key[2]), [record.id]))
    return next(iter(mode.items_at(document, place.span(tokens[0])[0])), None) or await mode.next()


async def _note(call: _Call) -> Item | None:
    mode, item = call.mode, call.item
    if call.value is None:
        if mode.noting:
            mode.noting.cancel()
            await asyncio.wait([mode.noting])
        mode.noting = mode.server.spawn(_take_note(mode, item, mode.project.root / FOLDER / ".note.tmp"))
    else:
        _keep_note(mode, item, msgspec.convert(call.value, str))
    return item


def _keep_note(mode: Mode, item: Item, text: str) -> None:
    if note := text.strip():
        _record(
            mode,
            item,
            [token_draft(item.document.name, item.place.sentence, item.tokens, "note", "annotation", note=note)],
        )


async def _take_note(mode: Mode, item: Item, path: Path) -> None:
    """The protocol has no way to ask for text, so the note is typed into a file, and kept whenever that is saved."""
    server, start = mode.server, types.Position(line=0, character=0)
    with changing(server), writing(mode.project.root, path):
        replace_file(path, b"")
    try:
        seen = stamp(path)
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)  # The command's own move to the item goes first.
        server.tell(f"Type the note in {path}, and save it.")
        await _open(server, types.Location(uri=path.as_uri(), range=types.Range(start=start, end=start)))
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if (now := stamp(path)) and now != seen:
                seen = now
                with changing(server):
                    _keep_note(mode, item, read_text(path))
    finally:
        path.unlink(missing_ok=True)


async def _only(call: _Call) -> Item | None:
    mode = call.mode
    if call.value is not None:
        mode.only = "_".join(msgspec.convert(call.value, str).lower().split())
        return await mode.next()
    here = call.items if call.where and call.uri in mode.server.buffers else []
    lemmas = {
        f"the word “{each.word.lemma}”": f"lemma:{each.word.lemma}" for each in here if isinstance(each, WordItem)
    }
    limits = {"everything": "", **lemmas, **{kind: kind for kind in (*KINDS, *[DISPUTED] * (not mode.is_blind))}}
    if (index := await _ask(mode.server, "Annotate only…", [*limits])) is not None:
        mode.only = [*limits.values()][index]
    return await mode.next()


_ACTIONS = {
    act.__name__.removeprefix("_"): act
    for act in (_accept, _pick, _head, _none, _ambiguous, _sentence, _skip, _next, _undo, _span, _note, _only)
}
