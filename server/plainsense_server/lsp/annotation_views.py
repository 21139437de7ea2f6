"""What annotation mode shows in place of the writer's hovers, inlay hints and quick-fixes."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from lsprotocol import types

from plainsense.corpus.items import Item, PhraseItem, key_of
from plainsense.engine.document import Document, Place
from plainsense.examples.records import Key, Record
from plainsense_server.lsp import disagreements, fixes, glossary
from plainsense_server.lsp.actions import Request, command_action
from plainsense_server.lsp.annotation_mode import Mode
from plainsense_server.lsp.server import Buffer, Server
from plainsense_server.wording import answer_of, percent

COMMAND = "plainsense.annotate"
_NUMBERED = 9  # as many as there are keys for
_HINTED_CHOICES = 3
_MOST_HINTED = 200  # sentences; Neovim asks for a whole document's hints after every answer


@dataclass(frozen=True)
class View:
    mode: Mode

    def hover(self, params: types.HoverParams) -> tuple[list[str], types.Range] | None:
        """Lines of plain text."""
        mode, buffer = self.mode, self.mode.server.buffers.get(params.text_document.uri)
        mode.project.refresh()
        if not (buffer and (items := mode.items_at(buffer.document, buffer.positions.offset(params.position)))):
            return None
        item, lines = items[0], []
        for number, option in enumerate(mode.proposed(item)[:_NUMBERED], 1):
            lines.append(f"{number} · {option.meaning}" + f" ({percent(option.probability)})" * (not mode.is_blind))
        if more := len(mode.choices(item)) - len(lines):
            lines.append(f"… and {more} more to pick from.")
        sentence, _, anchor = key = key_of(item)
        for record in (each for other in (key, (sentence, "note", anchor)) for each in self._records(other)):
            verb = {"adjudication": "Adjudicated", "note": "Noted"}.get(record.kind, "Answered")
            said = record.note if record.kind == "note" else f"{answer_of(record)}. {record.note}"
            lines.append(f"{verb} by {record.annotator}: {said}")
        return [item.question, *lines, self._progress], mode.location(item).range

    async def hints(self, server: Server, buffer: Buffer, start: int, end: int) -> list[types.InlayHint]:
        """Before each item: ○ open, ✓ decided, ≠ in dispute, and ▶ with its choices for the one shown last."""
        mode, document, positions = self.mode, buffer.document, buffer.positions
        places = [*document.places_in(start, end)] if document.project is mode.project else []
        shown = next(
            (at for at, place in enumerate(places) if mode.current and place.sentence.text == mode.current[0]), 0
        )
        places = places[max(shown - _MOST_HINTED // 2, 0) :][:_MOST_HINTED]
        await mode.catch_up()
        if unread := [place.sentence for place in places if mode.queue.is_unread(place.sentence)]:
            await mode.read(unread)
        hints = []
        for place in places:
            for key, state in mode.queue.states(place.sentence):
                if start <= (offset := place.to_source(key[2], key[2] + 1)[0]) <= end:
                    label = self._label(key, state)
                    tooltip = "; ".join(map(answer_of, self._records(key))) or f"open {key[1]}"
                    hints.append(types.InlayHint(position=positions.position(offset), label=label, tooltip=tooltip))
        return hints

    def actions(self, request: Request) -> Iterator[types.CodeAction]:
        mode, buffer = self.mode, request.buffer
        yield from disagreements.on_disputes(request)
        items = mode.items_at(buffer.document, request.start)
        for item in items:
            yield from self._answers(request, item)
        if items and not mode.is_blind:
            yield _action(request, "Accept the whole sentence", "sentence")
        yield from _spans(request, items)
        if mode.steps:
            yield _action(request, "Undo the last answer", "undo")
        yield _action(request, f"Next item ({self._progress})", "next")
        if mode.only:
            yield _action(request, f"Annotate everything, not only {mode.only.removeprefix('lemma:')}", "only", "")
        yield _action(request, "Annotate only one word or kind…", "only")
        yield from fixes.on_decisions(request)
        yield from glossary.on_terms(request)
        yield _action(request, "Leave blind mode" if mode.is_blind else "Annotate blind", "blind", not mode.is_blind)
        yield _action(request, "Stop annotating", "", False)

    def _answers(self, request: Request, item: Item) -> Iterator[types.CodeAction]:
        mode, span = self.mode, item.place.span(item.tokens[0], item.tokens[-1])
        words = f"“{' '.join(item.parse.words[token] for token in item.tokens)}{' …' * isinstance(item, PhraseItem)}”"

        def action(title: str, verb: str, *value: object) -> types.CodeAction:
            return _action(request, title, verb, *value, span=span, topic=item.topic)

        proposed = mode.proposed(item)[:_NUMBERED]
        for number, option in enumerate(proposed, 1):
            if number == 1 and not mode.is_blind:
                yield action(f"Accept: {option.meaning}", "accept")
            else:
                yield action(f"Pick {number}: {option.meaning}", "pick", number)
        if len(mode.choices(item)) > len(proposed):
            yield action(f"Pick another {'sense' if item.topic == 'sense' else 'head'} for {words}…", "pick")
        yield action(f"None fits {words}", "none")
        yield action(f"Truly ambiguous: {words}", "ambiguous")
        yield action(f"Skip {words}", "skip")
        yield action(f"Add a note on {words}…", "note")

    def _label(self, key: Key, state: str) -> str:
        if key == self.mode.current and state != "decided" and (item := self.mode.queue.item(key)):
            options = enumerate(self.mode.proposed(item)[:_HINTED_CHOICES], 1)
            words = item.parse.words
            gists = ((n, words[each.value] if isinstance(each.value, int) else each.meaning) for n, each in options)
            return "▶ " + " · ".join(f"{n} {textwrap.shorten(gist, 36, placeholder='…')}" for n, gist in gists) + " ▸"
        return {"open": "○", "decided": "✓", "disputed": "≠"}[state]

    def _records(self, key: Key) -> list[Record]:
        records = self.mode.project.knowledge.own.at(*key)
        return [record for record in records if self.mode.queue.annotator in (None, record.annotator)]

    @property
    def _progress(self) -> str:
        decided, total = self.mode.queue.progress(self.mode.only)
        return f"{decided:,} of {total:,} decided"


def state_of(mode: Mode | None, item: Item | None) -> dict[str, Any]:
    """What every command returns."""
    if mode is None:
        return {"on": False, "blind": False, "only": "", "decided": 0, "total": 0, "reading": False, "item": None}
    state = {"on": True, "blind": mode.is_blind, "only": mode.only.removeprefix("lemma:"), "reading": mode.is_reading}
    state |= mode.queue.progress(mode.only)._asdict()
    if item is None:
        return state | {"item": None}
    location, choices = mode.location(item), [choice.meaning for choice in mode.choices(item)]
    where = {"uri": location.uri, "range": location.range}
    return state | {"item": where | {"kind": item.kind, "question": item.question, "choices": choices}}


def to_start(request: Request) -> Iterator[types.CodeAction]:
    if request.cursor and not request.is_automatic:
        yield _action(request, "Start annotating", "", True)
        yield _action(request, "Start annotating blind", "blind", True)


def selected(document: Document, start: int, end: int) -> tuple[Place, tuple[int, ...]] | None:
    """Two words or more, in one sentence."""
    found = [
        (place, tokens)
        for place in islice(document.places_in(start, end), 3)
        for spans in [[place.span(at, at) for at in range(len(place.sentence.spans))]]
        if (tokens := tuple(at for at, (first, last) in enumerate(spans) if first < end and start < last))
    ]
    return found[0] if len(found) == 1 and len(found[0][1]) > 1 else None


def _spans(request: Request, items: Sequence[Item]) -> Iterator[types.CodeAction]:
    if found := selected(request.buffer.document, request.start, request.end):
        place, tokens = found
        yield _action(
            request,
            f"One compound: “{place.sentence.text[slice(*place.sentence.extent(tokens[0], tokens[-1]))]}”",
            "span",
        )
    for item in (item for item in items if item.topic == "sense"):
        first, last, parse = item.tokens[0], item.tokens[-1], item.parse
        for wider in () if found else ((first - 1, last), (first, last + 1)):
            if all(0 <= at < len(parse.words) and parse.pos[at] not in ("PUNCT", "DET") for at in wider):
                yield _action(request, f"One compound: “{parse.text(*wider)}”", "span", span=item.place.span(*wider))
        if last > first:
            start = item.place.span(first)[0]
            yield _action(request, f"Separate words: “{parse.text(first, last)}”", "span", span=(start, start))


def _action(
    request: Request,
    title: str,
    verb: str,
    *value: object,
    span: tuple[int, int] | None = None,
    topic: str | None = None,
) -> types.CodeAction:
    where = request.buffer.positions.range(*span or (request.start, request.end))
    place = {"start": where.start, "end": where.end, "topic": topic}
    return command_action(title, f"{COMMAND}.{verb}".rstrip("."), request.buffer.uri, place, *value)
