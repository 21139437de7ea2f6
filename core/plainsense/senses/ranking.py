"""Choose a word's sense."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from plainsense.examples.knowledge import Knowledge
from plainsense.examples.ranker import Evidence, softmax
from plainsense.examples.records import Record
from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Sense
from plainsense.lexicon.glossary import Glossary
from plainsense.senses.vectors import sense_matrix
from plainsense.senses.words import Word
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse

SURE = 0.7


class Context(NamedTuple):
    """The document around a sentence."""

    name: str | None
    sentences: Sequence[Sentence]
    index: int


@dataclass(frozen=True, slots=True)
class Choice:
    word: Word
    senses: list[tuple[Sense, float]]  # likeliest first; empty where a person said that none fits
    reason: Evidence
    record: Record | None = None  # a person's decision on this very word

    @property
    def is_sure(self) -> bool:
        return not self.senses or self.senses[0][1] >= SURE


class SenseChooser:
    def __init__(self, knowledge: Knowledge, glossary: Glossary, parse: Callable[[Sentence], Parse]) -> None:
        self._knowledge, self._glossary, self._parse = knowledge, glossary, parse

    def inventory(self, word: Word) -> list[Sense]:
        """All that a person may choose from."""
        return [*self._glossary.senses(word.lemma, word.pos), *dictionary.senses(word.lemma, word.pos)]

    def choose(self, parse: Parse, word: Word, context: Context) -> Choice:
        anchor = parse.sentence.spans[word.tokens[0]].start
        record = self._knowledge.own.final(parse.sentence.text, "sense", anchor, context.name)
        if record and record.answer:
            chosen = [(sense, 1.0) for sense in self.inventory(word) if record.answer.sense in (sense.id, sense.wordnet)]
            if chosen or record.verdict == "no-sense":
                return Choice(word, chosen, Evidence("decision", 1), record)
        if own := self._glossary.senses(word.lemma, word.pos):
            return Choice(word, [(sense, 1 / len(own)) for sense in own], Evidence("glossary", 1))
        logits = sense_matrix(word.lemma, word.pos) @ parse.encoding["senses"][word.head].astype(np.float32)
        ranked = zip(dictionary.senses(word.lemma, word.pos), softmax(logits.tolist()), strict=True)
        return Choice(word, sorted(ranked, key=lambda entry: -entry[1]), Evidence("encoder", 1))
