"""Bring a corpus into a project: its text as documents, and its people's labels as decisions."""

import os
import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath

import msgspec

from plainsense.attachments.contests import phrase_contest
from plainsense.corpus.documents import own_document
from plainsense.corpus.formats import exchange
from plainsense.corpus.items import phrases_in
from plainsense.corpus.labels import Label, Labelled, Text
from plainsense.engine.compounds import word_of
from plainsense.engine.deciding import token_draft
from plainsense.engine.document import Document, Place
from plainsense.engine.project import Project
from plainsense.errors import PlainsenseError
from plainsense.examples.decisions import substance
from plainsense.examples.records import Answer, Record
from plainsense.files import MOST_BYTES, read_text, replace_file, require_inside
from plainsense.lexicon import dictionary
from plainsense.markup import FORMATS
from plainsense.syntax.encoder import MOST_TOKENS
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse


@dataclass(frozen=True, slots=True)
class Imported:
    document: Path
    is_new: bool
    sentences: int
    added: int  # decisions; those that the project already had are not added again


def read_corpus(path: Path, format: str, left_out: list[str]) -> list[Text]:
    """All of it is checked before anything is stored."""
    try:
        texts = [Text(text.name, [*text.sentences]) for text in exchange(format).read(path, left_out)]
        for entry in (entry for text in texts for entry in text.sentences):
            for label in entry.labels:
                _check(label, entry.sentence)
            left_out += [f"sentences of more than {MOST_TOKENS} tokens"] * (len(entry.sentence.spans) > MOST_TOKENS)
    except ValueError as error:
        raise PlainsenseError(f"{path}: cannot be read as {format}: {error}") from error
    kept = (Text(name, [each for each in own if len(each.sentence.spans) <= MOST_TOKENS]) for name, own, _ in texts)
    return [text for text in kept if text.sentences]


def _check(label: Label, sentence: Sentence) -> None:
    tokens = (label.anchor, *label.tokens, label.head, label.suggested)
    if not label.tokens or not all(0 <= at < len(sentence.spans) for at in tokens if isinstance(at, int)):
        raise ValueError(f"a label points outside the sentence “{sentence.text[:80]}”")
    if (label.verdict == "reading" and label.head is None) or (label.verdict == "sense" and not label.senses):
        raise ValueError(f"a label has no head or sense in the sentence “{sentence.text[:80]}”")


def import_text(project: Project, text: Text, folder: Path, annotator: str) -> Imported:
    """Text that the project lacks is written to `folder`. `annotator` signs the labels that name nobody."""
    entries = [*text.sentences]
    content = "".join(f"{entry.sentence.text}\n\n" for entry in entries)
    if len(content.encode()) > MOST_BYTES:
        raise PlainsenseError(f"{text.name} is larger than the limit of {MOST_BYTES // 10**6} MB for a document")
    own = _known_path(project, text.name, entries)
    path = own or _free_path(folder, text.name, content)
    name, is_new = project.name_of(path), not path.exists()
    require_inside(path, project.root)
    # Any place will do: a phrase's examples depend on its sentence alone.
    document = Document.of_text(project, "Imported text", FORMATS["text"], name)
    known = {_essence(record) for record in project.store.records.values()}
    records, parses = [], project.parser.parse_all(entry.sentence for entry in entries if _needs_parse(entry))
    for entry in entries:
        given = [msgspec.structs.replace(record, document=record.document if own else name) for record in entry.records]
        if not (own or any(record.kind == "tokens" for record in given)):
            tokens, nodes = range(len(entry.sentence.spans)), () if entry.tree_by is None else tuple(entry.nodes)
            draft = token_draft(name, entry.sentence, tokens, "tokens", "import", nodes=nodes)
            given.insert(0, msgspec.structs.replace(draft, annotator=entry.tree_by or annotator))
        if _needs_parse(entry):
            place = document.places[0]._replace(sentence=entry.sentence)
            given += _records(document, place, next(parses), entry.labels[::-1], annotator)
        for record in given:
            is_known = record.id in project.store.records or record.id in project.store.retracted
            if not (is_known or (record not in entry.records and _essence(record) in known)):
                known.add(_essence(record))
                records.append(record)
    if is_new:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, content.encode())
    if records:
        project.store.add(records)
        project.refresh()
    return Imported(path, is_new, len(entries), sum(record.kind != "tokens" for record in records))


def _needs_parse(entry: Labelled) -> bool:
    return any(label.annotator is not None for label in entry.labels)


def _known_path(project: Project, name: str, entries: Sequence[Labelled]) -> Path | None:
    """The project's file of that name, if it has all the sentences. An export then comes back to where it was made."""
    document, wanted = own_document(project, name), {entry.sentence.text for entry in entries}
    is_same = document and wanted <= {place.sentence.text for place in document.places}
    return project.root / name if is_same else None


def _free_path(folder: Path, name: str, content: str) -> Path:
    """No file is overwritten, and no name in a corpus leads out of the folder."""
    stem = re.sub(r"[^\w.-]+", "_", PurePosixPath(name).name.removesuffix(".txt")).strip(".")[:100] or "text"
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.txt" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path) or _holds(path, content))


def _holds(path: Path, content: str) -> bool:
    return path.is_file() and read_text(path).split() == content.split()


def _essence(record: Record) -> Hashable:
    is_adjudication, is_tokens = record.kind == "adjudication", record.kind == "tokens"
    whose = record.document if is_tokens else record.annotator
    return record.key, whose, is_adjudication, substance(record.answer), tuple(record.note.split())


def _records(
    document: Document, place: Place, parse: Parse, labels: Sequence[Label], annotator: str
) -> Iterator[Record]:
    sentence, phrases = place.sentence, {item.site.anchor: item for item in phrases_in(document, place, parse)}

    def answer(value: str | int, anchor: int) -> Answer:
        if isinstance(value, str):
            sense = dictionary.sense(value)
            return Answer("sense", sense=sense.id if sense else value, meaning=sense.gloss if sense else "")
        site = phrases[anchor].site if anchor in phrases else None
        meaning = phrase_contest(parse, site, [value]).options[0].meaning if site else f"“{parse.words[value]}”"
        return Answer("reading", head=sentence.extent(value, value), meaning=meaning)

    for label in (label for label in labels if label.annotator is not None):
        draft = token_draft(document.name, sentence, label.tokens, label.verdict, "import", note=label.note)
        value = label.senses[0] if label.senses else label.head
        given = (
            draft.answer
            if value is None
            else msgspec.structs.replace(answer(value, label.anchor), also=label.senses[1:])
        )
        fields: dict[str, object] = {}
        if label.topic == "sense":
            sense = dictionary.sense(label.senses[0]) if label.senses else None
            word = word_of(parse, label.tokens, document.project.senses.inventory)
            known = f"{sense.lemma}.{sense.pos}" if sense else word.key if word else f"{parse.lower[label.anchor]}.n"
            fields["word"] = label.word or known
        elif label.topic == "attachment":
            fields["spans"] = (sentence.extent(label.tokens[0], label.tokens[-1]),)
            if (item := phrases.get(label.anchor)) and label.head is not None and item.takes(label.head):
                taught = item.draft(label.head, is_blind=True)
                given, fields["construction"] = taught.answer, taught.construction
        yield msgspec.structs.replace(
            draft,
            annotator=label.annotator or annotator,
            kind="adjudication" if label.is_adjudication else label.verdict,
            anchor=sentence.extent(label.anchor, label.anchor),
            answer=given,
            suggested=None if label.suggested is None else answer(label.suggested, label.anchor),
            **fields,
        )
