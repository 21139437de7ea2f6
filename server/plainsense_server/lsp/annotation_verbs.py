"""What each command of annotation mode does; it gives the item to show next. docs/annotating.md lists them."""

import asyncio
from dataclasses import dataclass
from typing import Annotated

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
from plainsense_server.lsp.annotation_mode import Mode, Step
from plainsense_server.lsp.annotation_notes import keep_note, take_note
from plainsense_server.lsp.annotation_views import selected
from plainsense_server.lsp.positions import Positions
from plainsense_server.lsp.server import path_of

_Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class _Position(msgspec.Struct):
    line: _Count
    character: _Count


class Range(msgspec.Struct):
    start: _Position
    end: _Position
    topic: str | None = None  # tells apart a word and the phrase that it opens


@dataclass(frozen=True)
class Call:
    mode: Mode
    uri: str
    where: Range | None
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


def _draft(mode: Mode, item: Item, answer: Value | Verdict) -> Record:
    draft, earlier = item.draft(answer, is_blind=mode.is_blind), decision_on(item)
    if earlier and not mode.is_blind:  # The engine now just repeats that answer.
        draft = msgspec.structs.replace(draft, suggested=earlier.suggested)
    if mode.only == DISPUTED and is_disputed(mode.project.knowledge.own.at(*key_of(item))):
        draft = msgspec.structs.replace(draft, kind="adjudication")
    return draft


async def _answer(mode: Mode, item: Item, answer: Value | Verdict) -> Item | None:
    mode.record(item, [_draft(mode, item, answer)])
    return await mode.next()


def _suggestion(mode: Mode, item: Item) -> Value:
    if mode.is_blind:
        raise PlainsenseError("Blind mode has no suggestions to accept. Pick a choice by its number.")
    return item.ranked[0].value


async def _accept(call: Call) -> Item | None:
    return await _answer(call.mode, item := call.item, _suggestion(call.mode, item))


async def _pick(call: Call) -> Item | None:
    choices = call.mode.choices(item := call.item)
    if call.value is None:
        titles = [f"{number}. {choice.meaning}" for number, choice in enumerate(choices, 1)]
        if (index := await call.mode.server.ask(item.question, titles)) is None:
            return item
    elif not 0 <= (index := msgspec.convert(call.value, int, strict=False) - 1) < len(choices):
        raise PlainsenseError(f"{item.question} Choose a number from 1 to {len(choices)}.")
    return await _answer(call.mode, item, choices[index].value)


async def _head(call: Call) -> Item | None:
    mode, (document, start, _) = call.mode, call.selection
    if found := document.place_at(start):
        place, token = found
        for item in items_in(document, place, document.parse(place), mode.queue.annotator):
            if isinstance(item, PhraseItem) and key_of(item) == mode.current:
                return await _answer(mode, item, token)
    raise PlainsenseError("Go to a phrase first, and then put the cursor on its head in the same sentence.")


async def _none(call: Call) -> Item | None:
    return await _answer(call.mode, item := call.item, "no-sense" if item.topic == "sense" else "no-head")


async def _ambiguous(call: Call) -> Item | None:
    return await _answer(call.mode, call.item, "ambiguous")


async def _sentence(call: Call) -> Item | None:
    mode, (document, start, _) = call.mode, call.selection
    place = (document.place_at(start) or (call.item.place,))[0]
    items = items_in(document, place, document.parse(place), mode.queue.annotator)
    if waiting := [item for item in items if item.is_ambiguous and mode.is_open(item)]:
        mode.record(waiting[0], [_draft(mode, item, _suggestion(mode, item)) for item in waiting])
    return await mode.next()


async def _skip(call: Call) -> Item | None:
    call.mode.queue.skip(key := key_of(call.item))
    call.mode.steps.append(Step(key))
    return await call.mode.next()


async def _next(call: Call) -> Item | None:
    return await call.mode.next()


async def _undo(call: Call) -> Item | None:
    mode = call.mode
    if not mode.steps:
        raise PlainsenseError("There is nothing to undo. “Forget this decision” removes an older one.")
    mode.project.forget(mode.steps[-1].ids)
    mode.queue.skip(key := mode.steps.pop().key, undo=True)
    await mode.catch_up()
    return mode.queue.item(key) or await mode.next()


async def _span(call: Call) -> Item | None:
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


async def _note(call: Call) -> Item | None:
    mode, item = call.mode, call.item
    if call.value is None:
        if mode.noting:
            mode.noting.cancel()
            await asyncio.wait([mode.noting])
        mode.noting = mode.server.spawn(take_note(mode, item))
    else:
        keep_note(mode, item, msgspec.convert(call.value, str))
    return item


async def _only(call: Call) -> Item | None:
    mode = call.mode
    if call.value is not None:
        mode.only = "_".join(msgspec.convert(call.value, str).lower().split())
        return await mode.next()
    here = call.items if call.where and call.uri in mode.server.buffers else []
    lemmas = {
        f"the word “{each.word.lemma}”": f"lemma:{each.word.lemma}" for each in here if isinstance(each, WordItem)
    }
    limits = {"everything": "", **lemmas, **{kind: kind for kind in (*KINDS, *[DISPUTED] * (not mode.is_blind))}}
    if (index := await mode.server.ask("Annotate only…", [*limits])) is not None:
        mode.only = [*limits.values()][index]
    return await mode.next()


VERBS = {
    act.__name__.removeprefix("_"): act
    for act in (_accept, _pick, _head, _none, _ambiguous, _sentence, _skip, _next, _undo, _span, _note, _only)
}
