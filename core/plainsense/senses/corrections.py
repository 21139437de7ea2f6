"""What a project's sense decisions teach about other sentences. Each is an instance and a pattern at once."""

import math
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from plainsense.examples.decisions import Decisions
from plainsense.examples.ranker import Evidence
from plainsense.examples.records import Record
from plainsense.lexicon import dictionary
from plainsense.lexicon.thesaurus import similarity
from plainsense.senses.experts import Expert, Instance, train_expert
from plainsense.senses.patterns import Example, PatternTable, window_of
from plainsense.senses.tagged import OPEN_CLASSES, Tagged, Use
from plainsense.senses.vectors import Vector, unit, word_vector
from plainsense.senses.words import Word
from plainsense.syntax.encoder import MOST_TOKENS
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse

ENOUGH = 10  # decisions on a word for it to get an expert
_MOST = 300  # The latest so many teach.
_MOST_COMPARED = 5
NO_SENSE = ""
_SOURCE = "project examples"
_trainer = ThreadPoolExecutor(1, "word-experts")


class Lesson(NamedTuple):
    sense: str  # its label, or NO_SENSE
    suggested: str | None
    use: Use
    vector: Vector
    cues: dict[str, float]
    excerpt: str


class Precedent(NamedTuple):
    """The decision on the most similar context."""

    lesson: Lesson
    closeness: float  # 0 where the contexts differ, 1 where they are as good as the same


@dataclass(frozen=True, slots=True)
class Lessons:
    """All that was decided about one word."""

    lessons: Sequence[Lesson]
    patterns: PatternTable
    expert: Future[Expert] | None

    def precedent(self, parse: Parse, use: Use) -> Precedent:
        vector, cues = unit(word_vector(parse, use.word.head)), _cues(parse, use)
        cosines = np.stack([lesson.vector for lesson in self.lessons]) @ vector
        shared = [sum(cues[word] * each.cues[word] for word in cues if word in each.cues) for each in self.lessons]
        found = [
            (_overlap(cues, self.lessons[at].cues) * _ramp(cosines[at], 0.3, 0.7), cosines[at], at)
            for at in np.argsort(-cosines - shared, kind="stable")[:_MOST_COMPARED].tolist()
        ]
        # The vector alone cannot tell: the corrected word's is like those of the sense that it was mistaken for.
        closeness, _, at = max((max(alike, 0.6 * _ramp(cosine, 0.97, 1)), cosine, at) for alike, cosine, at in found)
        return Precedent(self.lessons[at], _ramp(closeness, 0.25, 0.6))

    def evidence(self, parse: Parse, use: Use) -> Iterator[tuple[str, Evidence]]:
        """With the label of the sense that it supports. It waits for an expert in training."""
        for pattern in self.patterns.matches(window_of(use))[:1]:
            yield pattern.sense, Evidence(f"{_SOURCE}:pattern", 1, f"the pattern “{pattern.text(use.word.lemma)}”")
        if self.expert:
            example = f"{len(self.lessons)} decisions on this word"
            for sense, share in self.expert.result().votes(use, unit(word_vector(parse, use.word.head))).items():
                yield sense, Evidence(f"{_SOURCE}:expert", share, example)


class Corrections:
    """What it teaches depends on the present records alone, not on the order or the process in which they came."""

    def __init__(self, decisions: Decisions, parse: Callable[[Sentence], Parse]) -> None:
        self._decisions, self._parse = decisions, parse
        self._known: dict[str, tuple[list[Record], Lessons | None]] = {}
        self._lock = threading.Lock()

    def about(self, key: str) -> Lessons | None:
        records = self._records(key)
        return self._lessons(key, records) if records or key in self._known else None

    def study(self, key: str) -> None:
        """Prepare what `about` returns, off the caller's thread."""
        _trainer.submit(self._lessons, key, self._records(key))

    def _records(self, key: str) -> list[Record]:
        records = [record for record in self._decisions.about(key) if record.topic == "sense"]
        return sorted(records, key=lambda record: (record.time, record.id))[-_MOST:]

    def _lessons(self, key: str, records: list[Record]) -> Lessons | None:
        with self._lock:
            if key not in self._known or self._known[key][0] != records:
                lessons = [lesson for record in records if (lesson := self._lesson(key, record))]
                self._known[key] = records, _learn(lessons) if lessons else None
            return self._known[key][1]

    def _lesson(self, key: str, record: Record) -> Lesson | None:
        sentence, id = record.as_sentence(), (record.answer and record.answer.sense) or NO_SENSE
        tokens = record.tokens_in(sentence)
        if not tokens or len(sentence.spans) > MOST_TOKENS:
            return None
        lemma, _, pos = key.rpartition(".")
        parse, word = self._parse(sentence), Word(tokens, lemma, pos)
        use, sense = Use(Tagged.of_parse(parse), word), dictionary.sense(id)
        vector, suggested = unit(word_vector(parse, word.head)), record.suggested.sense if record.suggested else None
        return Lesson(sense.label if sense else id, suggested, use, vector, _cues(parse, use), excerpt(parse, word))


def excerpt(parse: Parse, word: Word) -> str:
    """The word with a few on each side, in quotation marks."""
    first, last = max(word.tokens[0] - 3, 0), min(word.tokens[-1] + 3, len(parse.heads) - 1)
    text = parse.text(first, last).strip(",; ")
    return f"“{'… ' * (first > 0)}{text}{' …' * (last < len(parse.heads) - 1)}”"


def _learn(lessons: Sequence[Lesson]) -> Lessons:
    patterns = PatternTable.of(Example(window_of(lesson.use), lesson.sense) for lesson in lessons)
    instances = [Instance(lesson.use, [lesson.sense], lesson.vector) for lesson in lessons]
    # An expert that has seen one sense would answer with it everywhere.
    is_enough = len(lessons) >= ENOUGH and len(patterns.senses) > 1
    return Lessons(lessons, patterns, _trainer.submit(train_expert, instances) if is_enough else None)


def _cues(parse: Parse, use: Use) -> dict[str, float]:
    """The sentence's other words, weighted by how closely they bear on this one. The weights have length 1."""
    tagged, head, cues = use.tagged, use.word.head, dict[str, float]()
    for token, lemma in enumerate(tagged.lemmas):
        is_name = tagged.classes[token] == "NAME" and not parse.sentence.spans[token].code
        if (tagged.is_content(token) or is_name) and token not in use.word.tokens:
            link = token if parse.heads[token] == head else head if parse.heads[head] == token else None
            weight = 0.6 if abs(token - head) <= 3 else 0.3
            if link is not None:
                weight = 1.6 if parse.relations[link] in ("compound", "amod") else 1.0
            key = f"{lemma}.{OPEN_CLASSES.get(tagged.classes[token], 'n')}"
            cues[key] = max(weight, cues.get(key, 0))
    length = math.hypot(*cues.values())
    return {key: weight / length for key, weight in cues.items()}


def _overlap(cues: dict[str, float], others: dict[str, float]) -> float:
    """A cosine in which a synonym or a kindred word counts in part."""
    return sum(
        weight * max((other * similarity(word, key) for key, other in others.items()), default=0)
        for word, weight in cues.items()
    )


def _ramp(value: float, low: float, high: float) -> float:
    return min(max((float(value) - low) / (high - low), 0), 1)
