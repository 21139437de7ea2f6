"""Score the engine against a project's decisions. It learns from all but those on the sentence under test."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plainsense.corpus.agreement import is_disputed
from plainsense.corpus.documents import decided_places
from plainsense.corpus.items import phrases_in
from plainsense.corpus.labels import Label, label_from
from plainsense.engine.compounds import recorded_word
from plainsense.engine.document import Document, Place
from plainsense.engine.project import Project
from plainsense.examples.records import Record
from plainsense.lexicon import dictionary

FOLDS = 100
"""With more sentences than this, they are held out a hundredth at a time, because the engine learns again each time."""


class Outcome(NamedTuple):
    record: Record
    kind: str  # "sense", a kind of phrase, or "unseen" where the engine finds no phrase
    answer: str | None  # the engine's: a sense id, or the head's word
    is_right: bool


def answered(project: Project) -> list[Record]:
    """The prevailing senses and readings. An item in dispute has no answer yet."""
    own = project.knowledge.own
    sentences = dict.fromkeys(record.sentence for record in project.store.records.values())
    settled = (record for sentence in sentences for record in own.settled(sentence, None))
    return [each for each in settled if each.verdict in ("sense", "reading") and not is_disputed(own.at(*each.key))]


def evaluate(project: Project, records: Sequence[Record]) -> Iterator[Outcome]:
    by_sentence: dict[str, list[Record]] = {}
    for record in records:
        by_sentence.setdefault(record.sentence, []).append(record)
    places = [*decided_places(project, records)]
    for fold in (places[start::FOLDS] for start in range(min(FOLDS, len(places)))):
        with _without(project, [place.sentence.text for _, place in fold]):
            for document, place in fold:
                for record in by_sentence[place.sentence.text]:
                    if label := label_from(record, place.sentence):
                        judge = _sense if label.topic == "sense" else _attachment
                        yield judge(document, place, record, label)


@contextlib.contextmanager
def _without(project: Project, sentences: Sequence[str]) -> Iterator[None]:
    """Everyone's records on these sentences, in the project's own file and in those that it names."""
    knowledge = project.knowledge
    own, checked = (
        [each for text in sentences for each in base.on(text)] for base in (knowledge.own, knowledge.checked)
    )
    knowledge.update([], checked)
    try:
        yield
    finally:
        knowledge.update(checked, own=False)
        knowledge.update(own)


def _sense(document: Document, place: Place, record: Record, label: Label) -> Outcome:
    word = recorded_word(place.sentence, record)
    if word is None or not document.project.senses.inventory(word):
        return Outcome(record, "sense", None, False)
    chosen = next((sense for sense, _ in document.sense(place, document.parse(place), word).senses), None)
    right = {sense.id if (sense := dictionary.sense(id)) else id for id in label.senses}
    return Outcome(record, "sense", chosen.id if chosen else None, chosen is not None and chosen.id in right)


def _attachment(document: Document, place: Place, record: Record, label: Label) -> Outcome:
    parse = document.parse(place)
    item = next((each for each in phrases_in(document, place, parse) if each.site.anchor == label.anchor), None)
    if item is None:
        return Outcome(record, "unseen", None, False)
    head = next(iter(item.chances))
    return Outcome(record, item.kind, parse.words[head], head == label.head)
